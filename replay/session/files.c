/* karst.h: opening and closing sessions, and their files. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/builtin.h"
#include "core/game.h"
#include "core/setup.h"
#include "replay/playback/verify.h"
#include "replay/session/recording.h"

enum { MAX_GAMES = 32 };

/* A caller's list of games, with each table brought up to our size. */
struct game_list {
    struct karst_game tables[MAX_GAMES];
    const struct karst_game *games[MAX_GAMES + 1];
};

struct session_file {
    struct game_list list;
    struct playback playback;
    struct recording recording;
};

static enum karst_status list_games(struct game_list *list, const struct karst_game *const *games,
                                    struct karst_error *error)
{
    enum karst_status status =
        sodium_init() < 0 ? fail(error, KARST_SYSTEM, "libsodium cannot start") : KARST_OK;
    for (int i = 0; games[i] && status == KARST_OK; i++) {
        if (i == MAX_GAMES)
            return fail(error, KARST_REFUSED, "a list holds at most %d games", MAX_GAMES);
        status = game_adopt(games[i], &list->tables[i], error);
        list->games[i] = builtin_is_table(games[i]) ? games[i] : &list->tables[i];
    }
    return status;
}

static void close_file(struct session_file *file)
{
    if (!file)
        return;
    writer_close(&file->recording.writer);
    playback_close(&file->playback, NULL);
    free(file);
}

void karst_close(struct karst_session *session)
{
    if (!session)
        return;
    struct session_file *file = session->file;
    karst_save(session, NULL);
    session_close(session);
    close_file(file);
    free(session);
}

/* Gives the caller the session, which then owns the file; or after a failure closes both. */
static enum karst_status hand_over(enum karst_status status, struct karst_session **session,
                                   struct session_file *file)
{
    if (*session)
        (*session)->file = file;
    else
        close_file(file);
    if (status != KARST_OK) {
        karst_close(*session);
        *session = NULL;
    }
    return status;
}

static enum karst_status allocate(const struct karst_game *const *games,
                                  struct karst_session **session, struct session_file **file,
                                  struct karst_error *error)
{
    *session = calloc(1, sizeof **session);
    *file = calloc(1, sizeof **file);
    return *session && *file ? list_games(&(*file)->list, games, error) : fail_memory(error);
}

/* ---- A new game ------------------------------------------------------------------------------ */

static enum karst_status read_options(struct karst_setup *setup, const struct karst_game *game,
                                      const struct karst_options *options,
                                      struct karst_error *error)
{
    enum setup_use use = options->simulated ? SETUP_SIMULATED : SETUP_LIVE;
    if (setup_begin(setup, game, use, error) ||
        (options->preset && setup_preset(setup, options->preset, use, error)) ||
        (options->settings && setup_assign(setup, options->settings, error)) ||
        (options->seats && setup_seats(setup, options->seats, error)) || setup_settle(setup, error))
        return KARST_REFUSED;
    setup->seed = options->seed;
    for (int seat = 0; seat < setup->seats; seat++) {
        struct karst_player usual = setup->players[seat];
        struct karst_bot bot = {.name = ""};
        if ((options->bots && options->bots[seat] && bot_adopt(options->bots[seat], &bot, error)) ||
            setup_player(&setup->players[seat], options->names ? options->names[seat] : usual.name,
                         bot.name, error))
            return KARST_REFUSED;
    }
    return KARST_OK;
}

static enum karst_status start(struct karst_session *session, struct session_file *file,
                               const struct karst_options *options, struct karst_error *error)
{
    struct karst_setup setup;
    struct recording *recording = &file->recording;
    enum karst_status status = read_options(&setup, file->list.games[0], options, error);
    if (status == KARST_OK)
        status = session_open(session, &setup, error);
    for (int seat = 0; status == KARST_OK && options->bots && seat < setup.seats; seat++) {
        struct karst_bot bot;
        struct agent agent = {.seat = seat};
        if (options->bots[seat] &&
            (status = bot_adopt(options->bots[seat], &bot, error)) == KARST_OK &&
            (status = agent_seat(&agent, &bot, "", &session->run->setup, seat, error)) == KARST_OK)
            session_seat(session, agent);
    }
    if (status == KARST_OK && options->path) {
        recording->note = (struct note){NOTE_SEED_CHOSEN, -1};
        recording->sync = options->unsynced ? KARST_SYNC_ON_SAVE : KARST_SYNC_EACH_STEP;
        recording_attach(recording, session);
        status = writer_create(&recording->writer, options->path, false, error);
    }
    return status == KARST_OK ? session_start(session, error) : status;
}

enum karst_status karst_create(const struct karst_game *game, const struct karst_options *options,
                               struct karst_session **session, struct karst_error *error)
{
    struct karst_options known = {0};
    *session = NULL;
    if (!game)
        return fail(error, KARST_REFUSED, "there is no game to create: its table is NULL");
    if (options && table_adopt(options, &known, sizeof known, "karst_options", NULL) != KARST_OK)
        return fail(error, KARST_REFUSED, "the options need .size = sizeof(struct karst_options)");
    struct session_file *file;
    enum karst_status status =
        allocate((const struct karst_game *[]){game, NULL}, session, &file, error);
    return hand_over(status == KARST_OK ? start(*session, file, &known, error) : status, session,
                     file);
}

/* ---- Recordings ------------------------------------------------------------------------------ */

static enum karst_status trouble(const struct playback *p, struct karst_error *error)
{
    bool sound = p->status == KARST_OK || p->status == KARST_UNFINISHED;
    return sound ? KARST_OK : fail(error, p->status, "%s", p->error.message);
}

static enum karst_status open_playback(struct session_file *file, const char *path, uint64_t number,
                                       struct karst_error *error)
{
    struct playback *p = &file->playback;
    playback_open(p, path, file->list.games, RUN_WITH_EVENTS);
    p->path = NULL; /* it is the caller's, and need not last */
    playback_game(p, number);
    return trouble(p, error);
}

enum karst_status karst_replay(const char *path, const struct karst_game *const *games,
                               uint64_t number, struct karst_session **session,
                               struct karst_error *error)
{
    struct session_file *file;
    enum karst_status status = allocate(games, session, &file, error);
    if (status == KARST_OK && (status = open_playback(file, path, number, error)) == KARST_OK)
        session_open_replay(*session, &file->playback.run);
    return hand_over(status, session, file);
}

static enum karst_status resume(struct karst_session *session, struct session_file *file,
                                const char *path, struct karst_error *error)
{
    struct playback *p = &file->playback;
    enum karst_status status = open_playback(file, path, 0, error);
    if (status == KARST_OK)
        status = writer_resume(&file->recording.writer, path, error);
    if (status == KARST_OK && !playback_drain(p))
        status = trouble(p, error);
    if (status == KARST_OK && (p->ended || p->is_batch || playback_is_party(p)))
        status = fail(error, KARST_REFUSED, "%s is not an unfinished game of one machine", path);
    if (status != KARST_OK || (status = session_open(session, &p->run.setup, error)) != KARST_OK)
        return status;
    run_copy(session->run, &p->run);
    *session->run->events = *p->run.events;
    session->has_stepped = true;
    recording_attach(&file->recording, session);
    return recording_settle(&file->recording, session->run, error);
}

enum karst_status karst_resume(const char *path, const struct karst_game *const *games,
                               struct karst_session **session, struct karst_error *error)
{
    struct session_file *file;
    enum karst_status status = allocate(games, session, &file, error);
    return hand_over(status == KARST_OK ? resume(*session, file, path, error) : status, session,
                     file);
}

enum karst_status karst_next(struct karst_session *session, bool *stepped,
                             struct karst_error *error)
{
    *stepped = false;
    if (!session_is_replay(session))
        return fail(error, KARST_REFUSED, "only a replay has a next step");
    struct playback *p = &session->file->playback;
    while (!*stepped && playback_next(p))
        *stepped = p->record.type == RECORD_STEP;
    return *stepped ? session_follow(session, &p->step, error) : trouble(p, error);
}

enum karst_status karst_verify(const char *path, const struct karst_game *const *games,
                               struct karst_report *report, struct karst_error *error)
{
    struct karst_report found;
    if (table_adopt(report, &found, sizeof found, "karst_report", NULL) != KARST_OK)
        return fail(error, KARST_REFUSED, "the report needs .size = sizeof(struct karst_report)");
    found = (struct karst_report){.size = report->size};
    struct session_file *file = calloc(1, sizeof *file);
    enum karst_status status = file ? list_games(&file->list, games, error) : fail_memory(error);
    if (status == KARST_OK) {
        struct playback *p = &file->playback;
        playback_open(p, path, file->list.games, RUN_QUIET);
        struct verdict verdict = verify_file(p, NULL);
        found.games = verdict.games;
        found.turns = verdict.turns;
        if (verdict.has_digest)
            memcpy(found.digest, verdict.digest, sizeof found.digest);
        if ((status = p->status) != KARST_OK)
            error_say(error, "%s", p->error.message);
    }
    close_file(file);
    memcpy(report, &found, report->size);
    return status;
}
