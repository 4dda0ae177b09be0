/* karst.h: opening and closing sessions, and their files. */
#include <stdlib.h>
#include <string.h>

#include "core/builtin_list.h"
#include "core/game.h"
#include "core/setup.h"
#include "replay/playback/verify.h"
#include "replay/session/options.h"
#include "replay/session/recording.h"
#include "replay/session/resume.h"

enum { MAX_GAMES = 32 };

/* A caller's list of games, with each table brought up to our size. */
struct game_list {
    struct karst_game tables[MAX_GAMES];
    const struct karst_game *games[MAX_GAMES + 1];
};

/* A session that has no file has none of this, and so is cheap to create and close. */
struct session_file {
    struct game_list list;      /* of a replay, or of a game that was resumed */
    struct seek seek;           /* of a replay */
    struct recording recording; /* of a game that is played */
};

static enum karst_status list_games(struct game_list *list, const struct karst_game *const *games,
                                    struct karst_error *error)
{
    enum karst_status status = start_sodium(error);
    for (int i = 0; games[i] && status == KARST_OK; i++) {
        if (i == MAX_GAMES)
            return fail(error, KARST_REFUSED, "a list holds at most %d games", MAX_GAMES);
        if ((status = game_adopt(games[i], &list->tables[i], error)) == KARST_OK)
            list->games[i] = builtin_is_table(games[i]) ? games[i] : &list->tables[i];
    }
    return status;
}

static void close_file(struct session_file *file)
{
    if (!file)
        return;
    writer_close(&file->recording.writer);
    seek_close(&file->seek);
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

/* Leaves the caller the session, or after a failure closes it and leaves NULL. */
static enum karst_status hand_over(enum karst_status status, struct karst_session **session)
{
    if (status != KARST_OK) {
        karst_close(*session);
        *session = NULL;
    }
    return status;
}

static enum karst_status record_to(struct karst_session *session, const char *path,
                                   struct note note, struct karst_error *error)
{
    if (!(session->file = calloc(1, sizeof *session->file)))
        return fail_memory(error);
    struct recording *recording = &session->file->recording;
    recording->note = note;
    recording_attach(recording, session);
    return writer_create(&recording->writer, path, false, error);
}

/* The session has not started. `bots` has one for each seat, or is NULL. */
static enum karst_status seat_bots(struct karst_session *session,
                                   const struct karst_bot *const *bots, struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    for (int seat = 0; status == KARST_OK && bots && seat < session->run->setup.seats; seat++) {
        struct karst_bot bot;
        struct agent agent = {.seat = seat};
        if (bots[seat] && (status = bot_adopt(bots[seat], &bot, error)) == KARST_OK &&
            (status = agent_seat(&agent, &bot, "", &session->run->setup, seat, error)) == KARST_OK)
            session_seat(session, agent);
    }
    return status;
}

/* ---- A new game ------------------------------------------------------------------------------ */

/* The session keeps a copy of a table that is not built in, since the caller's need not last. */
static enum karst_status open_game(struct karst_session *session, const struct karst_game *game,
                                   const struct karst_options *options, struct karst_options *known,
                                   struct karst_error *error)
{
    struct karst_game table;
    struct karst_setup setup;
    struct buffer file = {0};
    enum karst_status status = options_read(game, options, &table, known, &setup, &file, error);
    if (status == KARST_OK)
        status = session_open(session, &setup, error);
    buffer_free(&file);
    if (status != KARST_OK)
        return status;
    session->game_table = table;
    session->run->game = session->run->setup.game =
        builtin_is_table(game) ? game : &session->game_table;
    return KARST_OK;
}

static enum karst_status start(struct karst_session *session, const struct karst_game *game,
                               const struct karst_options *given, struct karst_error *error)
{
    struct karst_options known, *options = &known;
    enum karst_status status = open_game(session, game, given, options, error);
    if (status == KARST_OK)
        status = seat_bots(session, options->bots, error);
    if (status == KARST_OK && options->path)
        status = record_to(session, options->path, (struct note){NOTE_SEED_CHOSEN, -1}, error);
    if (status != KARST_OK)
        return status;
    karst_set_sync(session, options->unsynced ? KARST_SYNC_ON_SAVE : KARST_SYNC_EACH_STEP);
    return session_start(session, error);
}

enum karst_status karst_create(const struct karst_game *game, const struct karst_options *options,
                               struct karst_session **session, struct karst_error *error)
{
    if (!(*session = calloc(1, sizeof **session)))
        return fail_memory(error);
    return hand_over(start(*session, game, options, error), session);
}

/* ---- Opening a recording --------------------------------------------------------------------- */

/* Gives a session that has nothing but its file, at turn 0. */
static enum karst_status open_recording(const char *path, const struct karst_game *const *games,
                                        uint64_t number, struct karst_session **session,
                                        struct karst_error *error)
{
    struct session_file *file = calloc(1, sizeof *file);
    *session = file ? calloc(1, sizeof **session) : NULL;
    if (!*session) {
        free(file);
        return fail_memory(error);
    }
    (*session)->file = file;
    enum karst_status status = list_games(&file->list, games, error);
    if (status == KARST_OK)
        status = seek_open(&file->seek, path, file->list.games, number, error);
    file->seek.playback.path = NULL; /* it is the caller's, and need not last */
    return hand_over(status, session);
}

enum karst_status karst_replay(const char *path, const struct karst_game *const *games,
                               uint64_t number, struct karst_session **session,
                               struct karst_error *error)
{
    enum karst_status status = open_recording(path, games, number, session, error);
    if (status == KARST_OK) {
        struct session_file *file = (*session)->file;
        seek_open_session(&file->seek, *session);
        (*session)->file = file;
    }
    return status;
}

/* The writer locks the file first, so that it cannot grow while it is read. */
static enum karst_status resume(struct karst_session *session, const char *path,
                                const struct karst_bot *const *bots, struct karst_error *error)
{
    struct session_file *file = session->file;
    struct seek *past = &file->seek;
    const struct playback *p = &past->playback;
    enum karst_status status;
    if ((status = writer_resume(&file->recording.writer, path, error)) ||
        (status = seek_to(past, RUN_MAX_TURNS, 0, error)) || (status = seek_trouble(past, error)))
        return status;
    if (p->ended || p->is_batch || playback_is_party(p))
        return fail(error, KARST_REFUSED, "%s is not an unfinished game of one machine", path);
    status = session_open(session, &past->setup, error);
    session->file = file;
    if (status != KARST_OK || (status = seat_bots(session, bots, error)) != KARST_OK)
        return status;
    recording_attach(&file->recording, session);
    status = session_resume(session, past, 0, error);
    seek_close(past);
    return status;
}

enum karst_status karst_resume_with_bots(const char *path, const struct karst_game *const *games,
                                         const struct karst_bot *const bots[KARST_MAX_SEATS],
                                         struct karst_session **session, struct karst_error *error)
{
    enum karst_status status = open_recording(path, games, 0, session, error);
    return status == KARST_OK ? hand_over(resume(*session, path, bots, error), session) : status;
}

enum karst_status karst_resume(const char *path, const struct karst_game *const *games,
                               struct karst_session **session, struct karst_error *error)
{
    return karst_resume_with_bots(path, games, NULL, session, error);
}

/* ---- Replays --------------------------------------------------------------------------------- */

static enum karst_status refuse_unless_replay(const struct karst_session *session, const char *what,
                                              struct karst_error *error)
{
    return session_is_replay(session) ? KARST_OK
                                      : fail(error, KARST_REFUSED, "only a replay %s", what);
}

enum karst_status karst_next(struct karst_session *session, bool *stepped,
                             struct karst_error *error)
{
    *stepped = false;
    if (refuse_unless_replay(session, "has a next step", error) != KARST_OK)
        return KARST_REFUSED;
    struct playback *p = &session->file->seek.playback;
    while (!*stepped && playback_next(p))
        *stepped = p->record.type == RECORD_STEP;
    if (*stepped)
        return session_follow(session, &p->step, error);
    return playback_is_sound(p) ? KARST_OK : fail(error, p->status, "%s", p->error.message);
}

enum karst_status karst_last_turn(struct karst_session *session, uint32_t *turn,
                                  struct karst_error *error)
{
    *turn = 0;
    if (refuse_unless_replay(session, "has a last turn", error) != KARST_OK)
        return KARST_REFUSED;
    struct seek *seek = &session->file->seek;
    enum karst_status status = seek_scan(seek, error);
    *turn = seek->turns;
    return status == KARST_OK ? seek_trouble(seek, error) : status;
}

static enum karst_status check_reachable(const struct seek *seek, uint32_t turn,
                                         struct karst_error *error)
{
    enum karst_status trouble = turn > seek->turns ? seek_trouble(seek, error) : KARST_OK;
    return trouble == KARST_OK ? seek_check_turn(seek, turn, error) : trouble;
}

enum karst_status karst_seek(struct karst_session *session, uint32_t turn,
                             struct karst_error *error)
{
    if (refuse_unless_replay(session, "can seek", error) != KARST_OK)
        return KARST_REFUSED;
    struct seek *seek = &session->file->seek;
    enum karst_status status;
    if ((status = seek_scan(seek, error)) || (status = check_reachable(seek, turn, error)) ||
        (status = seek_to(seek, turn, 0, error)))
        return status;
    return check_reachable(seek, turn, error); /* it may have diverged on the way */
}

/* A branch is played on one machine, so its players have no party's keys. */
static enum karst_status open_branch(struct karst_session *branch, struct seek *past,
                                     const char *path, struct karst_error *error)
{
    struct karst_setup *setup = &branch->run->setup;
    memcpy(setup->players, past->setup.players, sizeof setup->players);
    for (int seat = 0; seat < setup->seats; seat++)
        setup->players[seat].has_key = false;
    struct note note = {past->playback.note.flags | NOTE_BRANCHED, -1};
    enum karst_status status = record_to(branch, path, note, error);
    return status == KARST_OK ? session_branch(branch, past, past->playback.run.turn, 0, error)
                              : status;
}

enum karst_status karst_branch(struct karst_session *replay, const char *path,
                               struct karst_session **branch, struct karst_error *error)
{
    *branch = NULL;
    uint32_t turn = replay->run->turn;
    enum karst_status status;
    if ((status = refuse_unless_replay(replay, "can be branched", error)) ||
        (status = karst_seek(replay, turn, error)) || (status = karst_clone(replay, branch, error)))
        return status;
    status = open_branch(*branch, &replay->file->seek, path, error);
    enum karst_status back = karst_seek(replay, turn, status == KARST_OK ? error : NULL);
    return hand_over(status == KARST_OK ? back : status, branch);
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
        struct playback *p = &file->seek.playback;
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
