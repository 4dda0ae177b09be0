#include <inttypes.h>
#include <pthread.h>
#include <sodium.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/threads.h"
#include "replay/playback/self_check.h"
#include "replay/text/json.h"
#include "sim/in_order.h"
#include "sim/verify_threads.h"

static const struct flag verify_flags[] = {
    {"paranoid", NULL,
     "also rerun every turn from a snapshot, to catch state that the field list misses", 0},
    {0},
};

/* All that is reported of one recording. */
struct checked_file {
    const char *path;
    enum karst_status status;
    struct karst_error error;
    struct verdict verdict;
    uint64_t fault_offset, fault_game;
    uint32_t fault_turn;
    bool is_batch, is_party;
    unsigned signers, non_signers;
    struct karst_player players[KARST_MAX_SEATS];
};

struct verify_request {
    struct listing listing;
    int64_t game; /* -1 for all of them */
    int threads;
    bool paranoid, as_json;
    pthread_mutex_t batch_lock; /* one batch at a time gets the threads */
    enum karst_status worst;
};

static const char *status_name(const struct checked_file *file)
{
    bool unread = file->status == KARST_SYSTEM || file->status == KARST_REFUSED;
    return unread ? "unreadable" : karst_status_name(file->status);
}

static json_t *integer_if(bool applies, uint64_t value)
{
    return applies ? json_integer((json_int_t)value) : json_null();
}

static json_t *verdict_json(const struct checked_file *file)
{
    const struct verdict *verdict = &file->verdict;
    return json_pack("{s:o, s:s, s:I, s:I, s:o?, s:o, s:o, s:o?, s:o?, s:o}", "file",
                     json_of_text(file->path), "status", status_name(file), "games",
                     (json_int_t)verdict->games, "turns", (json_int_t)verdict->turns, "digest",
                     verdict->has_digest ? json_of_hex(verdict->digest, DIGEST_SIZE) : NULL, "turn",
                     integer_if(file->status == KARST_DIVERGED, file->fault_turn), "offset",
                     integer_if(file->status == KARST_DAMAGED, file->fault_offset), "signed",
                     file->is_party ? json_of_seats(file->signers) : NULL, "unsigned",
                     file->is_party ? json_of_seats(file->non_signers) : NULL, "message",
                     json_of_text(status_is_sound(file->status) ? NULL : file->error.message));
}

static void print_names(const char *lead, const struct checked_file *file, unsigned seats)
{
    FOR_EACH_SEAT (seat, seats) {
        printf("%s%s", lead, SAFE(file->players[seat].name));
        lead = ", ";
    }
}

static void print_verdict(const struct checked_file *file)
{
    const struct verdict *verdict = &file->verdict;
    enum style colour = file->status == KARST_OK           ? STYLE_GREEN
                        : file->status == KARST_UNFINISHED ? STYLE_YELLOW
                                                           : STYLE_RED;
    printf("%s: %s%s%s", SAFE(file->path), style(stdout, colour), status_name(file),
           style(stdout, STYLE_PLAIN));
    if (!verdict->has_digest) {
        if (file->is_batch && file->status == KARST_DIVERGED)
            printf(" in game %" PRIu64, file->fault_game);
        printf(": %s\n", SAFE(file->error.message));
        if (file->status == KARST_DAMAGED && !file->is_batch && verdict->games > 0)
            printf("  To rescue %s: %s play --resume %s --at %" PRIu64 " -o rescued.karst\n",
                   verdict->has_wrong_keyframe ? "every turn" : "the turns before it",
                   program_words(), QUOTED(file->path), verdict->turns);
        return;
    }
    char hex[2 * DIGEST_SIZE + 1];
    if (verdict->games != 1)
        printf(", %s games", GROUPED(verdict->games));
    printf(", %s turn%s, digest %s", GROUPED(verdict->turns), text_plural((int64_t)verdict->turns),
           sodium_bin2hex(hex, sizeof hex, verdict->digest, DIGEST_SIZE));
    if (file->is_party) {
        print_names("; signed by ", file, file->signers);
        print_names("; not signed by ", file, file->non_signers);
    }
    printf("\n");
}

static struct verdict verify_playback(struct verify_request *request, struct playback *p)
{
    if (request->game >= 0) {
        struct self_check self_check = {0};
        struct verdict verdict = verify_game(
            p, request->game, request->paranoid ? self_check_watcher(&self_check) : NULL);
        self_check_close(&self_check);
        return verdict;
    }
    if (!p->is_batch)
        return verify_on_threads(p, request->paranoid, 1);
    pthread_mutex_lock(&request->batch_lock);
    struct verdict verdict = verify_on_threads(p, request->paranoid, request->threads);
    pthread_mutex_unlock(&request->batch_lock);
    return verdict;
}

static void check_file(void *context, size_t index, void *result)
{
    struct verify_request *request = context;
    struct playback p;
    playback_open(&p, request->listing.files[index].path, catalog_games(), RUN_QUIET);
    struct verdict verdict = verify_playback(request, &p);
    struct checked_file *file = result;
    *file = (struct checked_file){.path = p.path,
                                  .status = p.status,
                                  .error = p.error,
                                  .verdict = verdict,
                                  .fault_offset = p.fault_offset,
                                  .fault_game = p.games - 1,
                                  .fault_turn = p.fault_turn,
                                  .is_batch = p.is_batch,
                                  .is_party = playback_is_party(&p),
                                  .signers = p.signers,
                                  .non_signers = p.run.present & ~p.signers};
    memcpy(file->players, p.run.setup.players, sizeof file->players);
    playback_close(&p, NULL);
}

static void report_file(void *context, size_t index, const void *result)
{
    (void)index;
    struct verify_request *request = context;
    const struct checked_file *file = result;
    enum karst_status status = status_is_sound(file->status) ? KARST_OK : file->status;
    if (!request->as_json)
        print_verdict(file);
    else if (print_json(stdout, verdict_json(file), NULL) != KARST_OK)
        status = KARST_SYSTEM;
    if (request->as_json && (status == KARST_SYSTEM || status == KARST_REFUSED))
        notify("karst: %s: %s", file->path, file->error.message);
    if (request->worst == KARST_OK || (request->worst == KARST_DIVERGED && status != KARST_OK))
        request->worst = status;
}

static enum karst_status verify(struct args *args, struct karst_error *error)
{
    struct verify_request request = {.game = -1,
                                     .paranoid = args_has(args, "paranoid"),
                                     .as_json = args_has(args, "json"),
                                     .batch_lock = PTHREAD_MUTEX_INITIALIZER};
    if (args_whole(args, "game", 0, INT64_MAX, &request.game, error) ||
        read_replay_threads(args, &request.threads, error))
        return KARST_REFUSED;
    enum karst_status status =
        listing_open(&request.listing, args->operands, args->operand_count, error);
    if (status == KARST_OK && request.listing.count == 0)
        status = fail(error, KARST_REFUSED, "there is no .karst file in %s", args->operands[0]);
    const struct jobs jobs = {request.listing.count, sizeof(struct checked_file), &request,
                              check_file, report_file};
    enum karst_status ran = jobs_run(&jobs, request.threads, error);
    listing_free(&request.listing);
    return status ? status : ran ? ran : request.worst;
}

const struct command verify_command = {
    .name = "verify",
    .topic = TOPIC_REPLAY,
    .summary = "check that recordings are whole and replay to their own hashes",
    .usage = "(FILE | DIR)...",
    .about =
        "Replays each recording and checks every checksum, hash, signature and keyframe. A file is ok; "
        "or unfinished, a valid beginning that can be resumed; or diverged, when its inputs "
        "do not give its hashes (exit 1); or damaged, unsupported or unreadable (exit 2).",
    .examples = "karst verify hunt.karst\n"
                "karst verify --json ~/.local/share/karst  # every game that you have played",
    .flags = {verify_flags, game_flags, thread_flags, json_flags},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = verify,
};
