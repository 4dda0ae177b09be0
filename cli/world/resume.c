#include "cli/world/resume.h"

#include <string.h>
#include <sys/stat.h>

#include "cli/base/catalog.h"

const struct karst_game *world_game_of(const char *path)
{
    struct playback p;
    const struct karst_game *game =
        playback_open(&p, path, catalog_games(), RUN_QUIET) ? p.run.game : NULL;
    playback_close(&p, NULL);
    return game && game->tick_hz ? game : NULL;
}

static enum karst_status choose_path(struct destination destination, const struct karst_game *game,
                                     struct path *path, struct karst_error *error)
{
    struct writer writer;
    enum karst_status status = store_create(destination, game, &writer, error);
    if (status != KARST_OK)
        return status;
    karst_say((struct karst_text[]){TEXT(path->text)}, "%s", writer.path);
    writer_close(&writer);
    struct stat file;
    if (stat(path->text, &file) == 0 && S_ISREG(file.st_mode))
        remove(path->text);
    return KARST_OK;
}

enum karst_status world_branch(const struct resume_plan *resume, struct path *path,
                               struct karst_error *error)
{
    struct karst_session *replay, *branch = NULL;
    uint32_t turn = (uint32_t)resume->at;
    if (resume->players)
        return fail(error, KARST_REFUSED,
                    "a game in real time keeps its players; leave --players out");
    enum karst_status status =
        karst_replay(resume->path.text, catalog_games(), resume->number, &replay, error);
    if (status == KARST_OK && resume->at < 0)
        status = karst_last_turn(replay, &turn, error);
    if (status == KARST_OK)
        status = karst_seek(replay, turn, error);
    if (status == KARST_OK && karst_outcome(replay))
        status = fail(error, KARST_REFUSED,
                      "the game is over by then; branch from an earlier turn with --at TURN");
    if (status == KARST_OK)
        status = choose_path(resume->destination, karst_setup_of(replay)->game, path, error);
    if (status == KARST_OK)
        status = karst_branch(replay, path->text, &branch, error);
    karst_close(branch);
    karst_close(replay);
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
    bool is_over = p.ended || p.is_batch;
    enum karst_status status = playback_close(&p, error);
    if (status == KARST_OK && is_over)
        return fail(error, KARST_REFUSED,
                    "the game in %s is over; branch from an earlier turn with karst play --at TURN",
                    plan->resumed);
    return status;
}
