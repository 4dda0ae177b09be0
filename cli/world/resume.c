#include "cli/world/resume.h"

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "replay/session/recording.h"
#include "replay/session/resume.h"

const struct karst_game *world_game_of(const char *path)
{
    struct playback p;
    const struct karst_game *game =
        playback_open(&p, path, catalog_games(), RUN_QUIET) ? p.run.game : NULL;
    playback_close(&p, NULL);
    return game && game->tick_hz ? game : NULL;
}

/* What lies beyond the turn that is asked for may be damaged: that is how turns are rescued. */
static enum karst_status seek_branch_turn(const struct resume_plan *resume, struct seek *past,
                                          struct karst_error *error)
{
    uint32_t turn = resume->at < 0 ? RUN_MAX_TURNS : (uint32_t)resume->at;
    enum karst_status status;
    if ((status = seek_open(past, resume->path.text, catalog_games(), resume->number, error)) ||
        (status = seek_to(past, turn, 0, error)) ||
        (turn > past->turns && (status = seek_trouble(past, error))) ||
        (resume->at >= 0 && (status = seek_check_turn(past, turn, error))))
        return status;
    if (run_over(&past->playback.run))
        return fail(error, KARST_REFUSED,
                    "the game is over by then; branch from an earlier turn with --at TURN");
    return KARST_OK;
}

/* A branch is played on one machine, so its players have no party's keys. */
static enum karst_status write_branch(struct seek *past, struct destination destination,
                                      struct path *path, struct karst_error *error)
{
    struct karst_setup setup = past->setup;
    for (int seat = 0; seat < setup.seats; seat++)
        setup.players[seat].has_key = false;
    struct karst_session session = {0};
    struct recording recording = {.note = {past->playback.note.flags | NOTE_BRANCHED, -1}};
    enum karst_status status;
    if (!(status = session_open(&session, &setup, error)) &&
        !(status = store_create(destination, setup.game, &recording.writer, error))) {
        karst_say((struct karst_text[]){TEXT(path->text)}, "%s", recording.writer.path);
        recording_attach(&recording, &session);
        status = session_branch(&session, past, past->playback.run.turn, 0, error);
    }
    session_close(&session);
    writer_close(&recording.writer);
    return status;
}

enum karst_status world_branch(const struct resume_plan *resume, struct path *path,
                               struct karst_error *error)
{
    if (resume->players)
        return fail(error, KARST_REFUSED,
                    "a game in real time keeps its players; leave --players out");
    struct seek past = {0};
    enum karst_status status = seek_branch_turn(resume, &past, error);
    if (status == KARST_OK)
        status = write_branch(&past, resume->destination, path, error);
    seek_close(&past);
    return status;
}

/* The first person's, in a recording that does not say; or else the first. */
static int own_seat(const struct playback *p)
{
    FOR_EACH_SEAT (seat, p->note.seat < 0 ? p->run.present : 0)
        if (!p->run.setup.players[seat].bot[0])
            return seat;
    return p->note.seat >= 0 ? p->note.seat : seats_first(p->run.present);
}

static void recall_players(struct world_plan *plan, const struct playback *p, const char *bot,
                           bool keeps_bots)
{
    const struct karst_player *roster = p->run.setup.players;
    int own = own_seat(p);
    /* Its bots keep no argument, and one that this karst lacks is left to leave. */
    FOR_EACH_SEAT (seat, keeps_bots && own >= 0 ? p->run.present & ~seat_bit(own) : 0) {
        const struct karst_bot *found;
        if (roster[seat].bot[0] &&
            bot_named(catalog_bots(p->run.game), roster[seat].bot, &found, NULL) == KARST_OK)
            plan->players[++plan->player_count] =
                (struct planned_player){roster[seat], found->name, seat};
    }
    if (own >= 0)
        plan->players[0] = (struct planned_player){roster[own], bot, p->note.seat < 0 ? own : -1};
    plan->player_count += own >= 0;
}

enum karst_status world_recall(struct world_plan *plan, const char *bot, bool keeps_bots,
                               struct karst_error *error)
{
    struct playback p;
    plan->player_count = 0;
    if (playback_open(&p, plan->resumed, catalog_games(), RUN_QUIET) && playback_game(&p, 0)) {
        plan->request = (struct request){.setup = p.run.setup, .seed_chosen = true};
        plan->request.setup.file = NULL;
        p.skips_rules = p.skips_digest = true;
        bool is_shared = false;
        while (playback_next(&p))
            is_shared |= p.record.type == RECORD_NET_NOTE;
        if (p.note.seat >= 0 || !is_shared || keeps_bots)
            recall_players(plan, &p, bot, keeps_bots);
    }
    bool is_over = p.ended || p.is_batch, has_game = p.run.game;
    enum karst_status status = playback_close(&p, error);
    if (status == KARST_OK && !has_game)
        return fail(error, KARST_REFUSED,
                    "%s holds no game, and one in real time goes on only from its recording",
                    plan->resumed);
    if (status == KARST_OK && is_over)
        return fail(error, KARST_REFUSED,
                    "that game is over; branch from an earlier turn with: %s play --resume %s "
                    "--at TURN",
                    program_words(), QUOTED(plan->resumed));
    return status;
}
