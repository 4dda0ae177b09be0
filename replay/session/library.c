/* The sessions of karst.h: the driver, the recorder and playback behind one small door. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "core/setup.h"
#include "recorder/writer.h"
#include "replay/playback/verify.h"
#include "replay/text/transcript.h"

enum { MAX_GAMES = 32 };

struct karst_session {
    struct karst_game tables[MAX_GAMES]; /* the caller's, brought up to our size */
    const struct karst_game *games[MAX_GAMES + 1];
    struct playback playback; /* its run is the game, whether or not there is a file to read */
    struct writer writer;
    bool replays, unsynced;
};

const struct karst_game *const *karst_games(void)
{
    static const struct karst_game *const games[] = {&wumpus_game, &delve_game, NULL};
    return games;
}

const struct karst_game *karst_game_named(const char *name)
{
    const struct karst_game *game;
    return game_named(karst_games(), name, &game, NULL) == KARST_OK ? game : NULL;
}

enum karst_status karst_save(struct karst_session *session, struct karst_error *error)
{
    return writer_commit(&session->writer, error);
}

void karst_close(struct karst_session *session)
{
    if (!session)
        return;
    karst_save(session, NULL);
    writer_close(&session->writer);
    playback_close(&session->playback, NULL);
    free(session);
}

static enum karst_status begin(const struct karst_game *const *games,
                               struct karst_session **session, struct karst_error *error)
{
    struct karst_session *made = *session = calloc(1, sizeof *made);
    if (!made)
        return fail_memory(error);
    enum karst_status status =
        sodium_init() < 0 ? fail(error, KARST_SYSTEM, "libsodium cannot start") : KARST_OK;
    for (int i = 0; games[i] && status == KARST_OK; i++) {
        if (i == MAX_GAMES)
            return fail(error, KARST_REFUSED, "a list holds at most %d games", MAX_GAMES);
        made->games[i] = &made->tables[i];
        status = game_adopt(games[i], &made->tables[i], error);
    }
    return status;
}

static enum karst_status hand_over(enum karst_status status, struct karst_session **session)
{
    if (status != KARST_OK) {
        karst_close(*session);
        *session = NULL;
    }
    return status;
}

static enum karst_status save(struct karst_session *session, struct karst_error *error)
{
    if (run_over(&session->playback.run))
        writer_end(&session->writer, &session->playback.run, END_FINISHED);
    return (session->unsynced ? writer_flush : writer_commit)(&session->writer, error);
}

static enum karst_status start(struct karst_session *session, const struct karst_options *options,
                               struct karst_error *error)
{
    struct karst_setup setup;
    if (setup_begin(&setup, session->games[0], SETUP_LIVE, error) ||
        (options->preset && setup_preset(&setup, options->preset, SETUP_LIVE, error)) ||
        (options->settings && setup_assign(&setup, options->settings, error)) ||
        (options->seats && setup_seats(&setup, options->seats, error)) ||
        setup_settle(&setup, error))
        return KARST_REFUSED;
    for (int seat = 0; options->names && seat < setup.seats; seat++)
        if (setup_player(&setup.players[seat], options->names[seat], "", error) != KARST_OK)
            return KARST_REFUSED;
    setup.seed = options->seed;
    session->unsynced = options->unsynced;

    struct run *run = &session->playback.run;
    enum karst_status status = run_open(run, &setup, RUN_WITH_EVENTS, error);
    if (status != KARST_OK)
        return status;
    run_start(run);
    if (!options->path || (status = writer_create(&session->writer, options->path, false, error)))
        return status;
    writer_game(&session->writer, run, (struct note){NOTE_SEED_CHOSEN, -1});
    return save(session, error);
}

enum karst_status karst_create(const struct karst_game *game, const struct karst_options *options,
                               struct karst_session **session, struct karst_error *error)
{
    struct karst_options known = {0};
    *session = NULL;
    if (options && (options->size == 0 || options->size > sizeof known))
        return fail(error, KARST_REFUSED, "the options need .size = sizeof(struct karst_options)");
    if (options)
        memcpy(&known, options, options->size);
    enum karst_status status = begin((const struct karst_game *[]){game, NULL}, session, error);
    return hand_over(status == KARST_OK ? start(*session, &known, error) : status, session);
}

static enum karst_status trouble(const struct playback *p, struct karst_error *error)
{
    bool sound = p->status == KARST_OK || p->status == KARST_UNFINISHED;
    return sound ? KARST_OK : fail(error, p->status, "%s", p->error.message);
}

enum karst_status karst_replay(const char *path, const struct karst_game *const *games,
                               uint64_t number, struct karst_session **session,
                               struct karst_error *error)
{
    enum karst_status status = begin(games, session, error);
    if (status != KARST_OK)
        return hand_over(status, session);
    struct playback *p = &(*session)->playback;
    playback_open(p, path, (*session)->games, RUN_WITH_EVENTS);
    p->path = NULL; /* it is the caller's, and need not last */
    playback_game(p, number);
    (*session)->replays = true;
    return hand_over(trouble(p, error), session);
}

enum karst_status karst_resume(const char *path, const struct karst_game *const *games,
                               struct karst_session **session, struct karst_error *error)
{
    enum karst_status status = karst_replay(path, games, 0, session, error);
    if (status != KARST_OK)
        return status;
    struct playback *p = &(*session)->playback;
    (*session)->replays = false;
    status = writer_resume(&(*session)->writer, path, error);
    if (status == KARST_OK && !playback_drain(p))
        status = trouble(p, error);
    if (status == KARST_OK && (p->ended || p->is_batch || playback_is_party(p)))
        status = fail(error, KARST_REFUSED, "%s is not an unfinished game of one machine", path);
    return hand_over(status == KARST_OK ? save(*session, error) : status, session);
}

enum karst_status karst_parse(const struct karst_session *session, int seat, const char *line,
                              struct karst_input *input, struct karst_error *error)
{
    const struct run *run = &session->playback.run;
    if (input_parse(run->game, line, input, error) != KARST_PARSED)
        return KARST_REFUSED;
    return run_check(run, seat, input, error);
}

static enum karst_status take(struct karst_session *session, const struct step *step,
                              struct karst_error *error)
{
    if (session->replays)
        return fail(error, KARST_REFUSED, "a replay takes its steps from karst_next()");
    enum karst_status status = run_apply(&session->playback.run, step, error);
    if (status != KARST_OK || !session->writer.path)
        return status;
    writer_step(&session->writer, &session->playback.run, step);
    return save(session, error);
}

enum karst_status karst_play(struct karst_session *session, const struct karst_input *inputs,
                             struct karst_error *error)
{
    struct step step = {.kind = STEP_TURN};
    FOR_EACH_SEAT (seat, karst_due(session))
        step.inputs[seat] = inputs[seat];
    return take(session, &step, error);
}

enum karst_status karst_join(struct karst_session *session, int seat, const char *name,
                             struct karst_error *error)
{
    struct step step = {.kind = STEP_JOIN, .seat = seat};
    enum karst_status status = setup_player(&step.player, name, "", error);
    return status == KARST_OK ? take(session, &step, error) : status;
}

enum karst_status karst_leave(struct karst_session *session, int seat, struct karst_error *error)
{
    return take(session, &(struct step){.kind = STEP_LEAVE, .seat = seat}, error);
}

enum karst_status karst_next(struct karst_session *session, bool *stepped,
                             struct karst_error *error)
{
    struct playback *p = &session->playback;
    *stepped = false;
    if (!session->replays)
        return fail(error, KARST_REFUSED, "only a replay has a next step");
    while (!*stepped && playback_next(p))
        *stepped = p->record.type == RECORD_STEP;
    return trouble(p, error);
}

const struct karst_setup *karst_setup_of(const struct karst_session *session)
{
    return &session->playback.run.setup;
}

const void *karst_state(const struct karst_session *session)
{
    return session->playback.run.state;
}

const void *karst_view(struct karst_session *session, int seat)
{
    return run_observe(&session->playback.run, seat);
}

uint32_t karst_turn(const struct karst_session *session)
{
    return session->playback.run.turn;
}

unsigned karst_due(const struct karst_session *session)
{
    return run_due(&session->playback.run);
}

const char *karst_outcome(const struct karst_session *session)
{
    return run_outcome(&session->playback.run);
}

uint64_t karst_hash(const struct karst_session *session)
{
    return run_hash(&session->playback.run);
}

void karst_digest(const struct karst_session *session, uint8_t digest[32])
{
    run_digest(&session->playback.run, digest);
}

enum karst_status karst_field(const struct karst_session *session, const char *path, int64_t *value,
                              struct karst_error *error)
{
    const struct run *run = &session->playback.run;
    uint32_t index;
    enum karst_status status = fields_find(&run->fields, path, &index, error);
    if (status == KARST_OK)
        *value = field_get(fields_at(&run->fields, index), run->state);
    return status;
}

const struct karst_event *karst_event_at(const struct karst_session *session, int index)
{
    const struct karst_events *events = session->playback.run.events;
    return index >= 0 && index < events->count ? &events->list[index] : NULL;
}

char *karst_words(const struct karst_session *session, const struct karst_event *event, char *words,
                  size_t size)
{
    const struct run *run = &session->playback.run;
    if (size == 0)
        return words;
    struct names names;
    struct karst_text text = text_over(words, size);
    names_escape(&names, &run->setup);
    run->game->words(event, names.of, seats_count(run->seated), &text);
    return words;
}

enum karst_status karst_verify(const char *path, const struct karst_game *const *games,
                               struct karst_report *report, struct karst_error *error)
{
    struct karst_session *session;
    if (report->size != sizeof *report)
        return fail(error, KARST_REFUSED, "the report needs .size = sizeof(struct karst_report)");
    *report = (struct karst_report){.size = sizeof *report};
    enum karst_status status = begin(games, &session, error);
    if (status == KARST_OK) {
        struct playback *p = &session->playback;
        playback_open(p, path, session->games, RUN_QUIET);
        struct verdict verdict = verify_file(p, NULL);
        report->games = verdict.games;
        report->turns = verdict.turns;
        if (verdict.has_digest)
            memcpy(report->digest, verdict.digest, sizeof report->digest);
        if ((status = p->status) != KARST_OK)
            error_say(error, "%s", p->error.message);
    }
    karst_close(session);
    return status;
}
