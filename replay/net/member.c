#include "replay/net/member.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/game.h"
#include "core/setup.h"
#include "replay/session/options.h"

#define SYNC_EVERY_US NET_SECOND
#define EXTENSION ".karst"

/* ---- The recording --------------------------------------------------------------------------- */

static enum karst_status open_recording(struct karst_net *net, const struct net_record *record,
                                        struct karst_error *error)
{
    struct writer *writer = &net->recording.writer;
    enum karst_status status = KARST_OK;
    if (net->is_loading)
        status = writer_resume(writer, net->path, error);
    else if (net->path)
        status = writer_create(writer, net->path, net->is_device, error);
    else if ((status = net->plan.create(net->plan.context, writer, error)) == KARST_OK &&
             !(net->path = strdup(writer->path)))
        status = fail_memory(error);
    /* A newcomer cannot tell how its world's seed came about. */
    bool is_chosen = net->plan.seed_chosen || !record->is_founder;
    net->recording.note = (struct note){is_chosen ? NOTE_SEED_CHOSEN : 0, -1};
    net->is_worth_keeping = net->is_loading;
    net->synced_size = 0;
    return status;
}

/* The world that the member ends up in keeps the path, and hunt.karst gives way as
 * hunt-apart-1.karst. A copy that it never got to play in is not kept. */
static enum karst_status set_aside(struct karst_net *net, const struct karst_session *session,
                                   struct karst_error *error)
{
    struct writer *writer = &net->recording.writer;
    struct stat file;
    net->is_device = stat(net->path, &file) == 0 && !S_ISREG(file.st_mode);
    bool keeps = (net->is_worth_keeping || !session->is_catching_up) && !net->is_device;
    free(net->kept_path);
    net->kept_path = NULL;
    enum karst_status status = keeps ? writer_commit(writer, error) : KARST_OK;
    syncer_finish(&net->syncer);
    if (!keeps)
        writer_discard(writer);
    writer_close(writer);
    if (!keeps || status != KARST_OK)
        return status;

    size_t length = strlen(net->path), size = length + 32;
    if (length > strlen(EXTENSION) &&
        strcmp(net->path + length - strlen(EXTENSION), EXTENSION) == 0)
        length -= strlen(EXTENSION);
    if (!(net->kept_path = malloc(size)))
        return fail_memory(error);
    unsigned number = 0;
    do
        snprintf(net->kept_path, size, "%.*s-apart-%u" EXTENSION, (int)length, net->path, ++number);
    while (access(net->kept_path, F_OK) == 0);
    if (rename(net->path, net->kept_path) != 0)
        return fail(error, KARST_SYSTEM, "cannot rename %s: %s", net->path, strerror(errno));
    return KARST_OK;
}

static enum karst_status take_record(void *context, const struct net_record *record,
                                     struct karst_error *error)
{
    struct karst_net *net = context;
    if (record->kind == NET_RECORD_CLOSED)
        return set_aside(net, record->session, error);
    enum karst_status status =
        record->kind == NET_RECORD_OPENED ? open_recording(net, record, error) : KARST_OK;
    /* Nobody will ever compare logs with a member that has no transport. */
    bool is_needless = !net->plan.options.send &&
                       (record->kind == NET_RECORD_NOTE || record->kind == NET_RECORD_SEAT);
    if (status == KARST_OK && !is_needless && !net->is_loading)
        net_recording_take(&net->recording, record);
    return status;
}

enum karst_status member_load(struct karst_net *net, struct karst_error *error)
{
    if (!net->must_load)
        return KARST_OK;
    const struct karst_game *games[] = {net->plan.setup.game, NULL};
    struct playback playback;
    net->must_load = false;
    net->is_loading = true;
    if (playback_open(&playback, net->path, games, RUN_QUIET))
        net_recording_load(net->node, &playback);
    net->is_loading = false;
    net->status = playback_close(&playback, &net->error);
    if (net->status == KARST_OK && !net_loaded(net->node))
        net->status =
            fail(&net->error, KARST_REFUSED, "%s stops before its game begins", net->path);
    if (net->status == KARST_OK)
        net_recording_take(&net->recording, &(struct net_record){NET_RECORD_OPENED,
                                                                 .session = net_loaded(net->node)});
    else
        error_say(error, "%s", net->error.message);
    return net->status;
}

static enum karst_status save(struct karst_net *net, int64_t now_us, struct karst_error *error)
{
    struct writer *writer = &net->recording.writer;
    if (!writer->path)
        return KARST_OK;
    enum karst_status status = writer_flush(writer, error);
    if (status != KARST_OK || writer->size == net->synced_size || net->syncer.is_busy ||
        (net->synced_size > 0 && now_us - net->synced_us < SYNC_EVERY_US))
        return status;
    net->synced_us = now_us;
    net->synced_size = writer->size;
    int failure = syncer_start(&net->syncer, writer->fd);
    return failure
               ? fail(error, KARST_SYSTEM, "cannot write %s: %s", writer->path, strerror(failure))
               : KARST_OK;
}

/* ---- Opening and closing --------------------------------------------------------------------- */

/* The time at which it began, so that the member which has been there longest hosts. */
static uint64_t make_id(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec) & INT64_MAX;
}

static enum karst_status start(struct karst_net *net, struct karst_error *error)
{
    const struct member_plan *plan = &net->plan;
    struct net_config config = {plan->setup,
                                plan->options,
                                .id = make_id(),
                                .store = spool_store(&net->spool),
                                .record =
                                    plan->create || plan->resumed || net->path ? take_record : NULL,
                                .record_context = net};
    memcpy(config.key, plan->key, sizeof config.key);
    randombytes_buf(config.entropy, sizeof config.entropy);
    net->must_load = plan->resumed;
    if (plan->resumed && !(net->path = strdup(plan->resumed)))
        return fail_memory(error);
    return net_open(&net->node, &config, error);
}

static enum karst_status hand_over(enum karst_status status, struct karst_net **net)
{
    if (status != KARST_OK) {
        karst_net_close(*net);
        *net = NULL;
    }
    return status;
}

enum karst_status member_create(const struct member_plan *plan, struct karst_net **net,
                                struct karst_error *error)
{
    if (!(*net = calloc(1, sizeof **net)))
        return fail_memory(error);
    (*net)->plan = *plan;
    return hand_over(start(*net, error), net);
}

static enum karst_status read_options(struct karst_net *net, const struct karst_game *game,
                                      const struct karst_net_options *given,
                                      struct karst_error *error)
{
    struct member_plan *plan = &net->plan;
    struct karst_net_options *options = &plan->options;
    struct karst_options known;
    if (given &&
        table_adopt(given, options, sizeof *options, "karst_net_options", NULL) != KARST_OK)
        return fail(error, KARST_REFUSED,
                    "the options need .size = sizeof(struct karst_net_options)");
    enum karst_status status = options_read(game, options->game_options, &net->game, &known,
                                            &plan->setup, &net->file, error);
    if (status != KARST_OK)
        return status;
    if (options->resumes && !known.path)
        return fail(error, KARST_REFUSED, "a member that resumes needs the .path of its recording");
    if (options->send && (!options->passphrase || !*options->passphrase))
        return fail(error, KARST_REFUSED, "a member that has a transport needs a .passphrase");
    if (known.path && !options->resumes && access(known.path, F_OK) == 0)
        return fail(error, KARST_REFUSED, WRITER_EXISTS, known.path);
    plan->seed_chosen = true;
    plan->resumed = options->resumes ? known.path : NULL;
    if (known.path && !options->resumes && !(net->path = strdup(known.path)))
        return fail_memory(error);
    return options->send ? party_derive_key(options->passphrase, plan->key, error) : KARST_OK;
}

enum karst_status karst_net_open(const struct karst_game *game,
                                 const struct karst_net_options *options, struct karst_net **net,
                                 struct karst_error *error)
{
    if (!(*net = calloc(1, sizeof **net)))
        return fail_memory(error);
    enum karst_status status = read_options(*net, game, options, error);
    return hand_over(status ? status : start(*net, error), net);
}

void karst_net_close(struct karst_net *net)
{
    if (!net)
        return;
    syncer_finish(&net->syncer);
    writer_commit(&net->recording.writer, NULL);
    net_close(net->node);
    writer_close(&net->recording.writer);
    buffer_free(&net->file);
    free(net->path);
    free(net->kept_path);
    sodium_memzero(net->plan.key, sizeof net->plan.key);
    free(net);
}

/* ---- The rest of karst.h --------------------------------------------------------------------- */

void karst_net_leave(struct karst_net *net)
{
    net_leave(net->node);
}

void karst_net_receive(struct karst_net *net, const struct karst_address *from, const void *bytes,
                       size_t size, int64_t now_us)
{
    if (member_load(net, NULL) == KARST_OK && net->status == KARST_OK)
        net_receive(net->node, from, bytes, size, now_us);
}

enum karst_status karst_net_update(struct karst_net *net, int64_t now_us, int64_t *next_us,
                                   struct karst_error *error)
{
    member_load(net, NULL);
    if (next_us)
        *next_us = now_us + NET_SECOND;
    if (net->status == KARST_OK) {
        struct karst_error saving;
        net->status = net_update(net->node, now_us, next_us, &net->error);
        enum karst_status saved = save(net, now_us, &saving);
        if (saved != KARST_OK && net->status == KARST_OK)
            net->status = fail(&net->error, saved, "%s", saving.message);
    }
    if (net->status != KARST_OK) {
        net_abort(net->node);
        error_say(error, "%s", net->error.message);
    }
    return net->status;
}

enum karst_status karst_net_add_player(struct karst_net *net, const char *name,
                                       const struct karst_input *character, int *player,
                                       struct karst_error *error)
{
    struct karst_player who;
    int unwanted;
    enum karst_status status = setup_player(&who, name, "", error);
    return status ? status
                  : net_add_player(net->node, &who, character, player ? player : &unwanted, error);
}

void karst_net_remove_player(struct karst_net *net, int player)
{
    net_remove_player(net->node, player);
}

int karst_net_seat(const struct karst_net *net, int player)
{
    return net_seat(net->node, player);
}

enum karst_status karst_net_input(struct karst_net *net, int player,
                                  const struct karst_input *input, struct karst_error *error)
{
    return net_input(net->node, player, input, error);
}

enum karst_status karst_net_say(struct karst_net *net, int player, const char *words,
                                struct karst_error *error)
{
    return net_say(net->node, player, words, error);
}

enum karst_status karst_net_pause(struct karst_net *net, bool paused, struct karst_error *error)
{
    return net_pause(net->node, paused, error);
}

enum karst_status karst_net_move(struct karst_net *net, uint32_t world, struct karst_error *error)
{
    return net_move(net->node, world, error);
}

struct karst_session *karst_net_confirmed(const struct karst_net *net)
{
    return net_confirmed(net->node);
}

struct karst_session *karst_net_predicted(const struct karst_net *net)
{
    return net_predicted(net->node);
}

void karst_net_info(const struct karst_net *net, struct karst_net_info *info)
{
    struct karst_net_info whole = net_info(net->node);
    whole.size = (size_t)min64((int64_t)info->size, sizeof whole);
    memcpy(info, &whole, whole.size);
}
