#include "cli/play/resume.h"

#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"

/* Whether `play --resume` with no file would want this recording. One that is damaged counts, so
 * that the user hears of it instead of landing in some older game. */
static bool can_go_on(const char *path, const struct karst_game *game, bool may_be_over)
{
    struct playback p;
    bool suits =
        playback_open(&p, path, catalog_games(), RUN_QUIET) && (!game || game == p.run.game);
    if (suits && !may_be_over) {
        suits = !p.is_batch && !playback_is_party(&p) && playback_game(&p, 0);
        playback_drain(&p);
        suits &= !p.ended;
    }
    playback_close(&p, NULL);
    return suits;
}

enum karst_status resume_find_latest(const struct karst_game *game, bool may_be_over,
                                     struct path *path, struct karst_error *error)
{
    struct listing listing;
    enum karst_status status = listing_open(&listing, NULL, 0, error);
    listing_oldest_first(&listing);
    size_t count = listing.count;
    while (count > 0 && !can_go_on(listing.files[count - 1].path, game, may_be_over))
        count--;
    if (status == KARST_OK)
        status =
            count > 0
                ? store_pick(listing.files[count - 1].path, path, error)
                : fail(
                      error, KARST_REFUSED,
                      "no recording is left unfinished; name a file, or begin a game with: karst play");
    listing_free(&listing);
    return status;
}

static bool open_past(const struct resume_plan *plan, struct playback *p)
{
    playback_open(p, plan->path.text, catalog_games(), RUN_QUIET);
    bool began = playback_game(p, plan->number);
    p->stop_turn = plan->at < 0 ? UINT32_MAX : (uint32_t)plan->at;
    return began;
}

/* Plays the recording through once, so that nothing is written for a request that cannot be met.
 * What lies beyond the turn asked for may be damaged: that is how turns are rescued. */
static enum karst_status survey(const struct resume_plan *plan, struct karst_error *error)
{
    const char *path = plan->path.text;
    int64_t at = plan->at;
    struct playback p;
    bool began = open_past(plan, &p);
    bool sound = began && playback_drain(&p), ended = p.ended, party = playback_is_party(&p);
    int64_t good = p.status == KARST_DIVERGED ? (int64_t)p.fault_turn - 1 : p.run.turn;
    enum karst_status status = playback_close(&p, error);
    if (!began)
        return status;
    if (!sound && at != good) {
        struct karst_error cause = *error;
        return fail(error, status, "%s; go on from the last good turn with --at %" PRId64,
                    cause.message, good);
    }
    if (at > good)
        return fail(error, KARST_REFUSED, "%s has only %" PRId64 " turn%s", path, good,
                    text_plural(good));
    if (at < 0 && ended)
        return fail(error, KARST_REFUSED,
                    "the game in %s is over; branch from an earlier turn with --at TURN", path);
    if (!plan->branches && party)
        return fail(error, KARST_REFUSED,
                    "that is a party's game: rejoin with %s party --resume %s, or go on with "
                    "bots by adding --at %" PRId64,
                    program_words(), QUOTED(path), good);
    return KARST_OK;
}

/* The same seats as before. A recording keeps only a bot's name, so --bot gives back the rest. */
static enum karst_status keep_seats(struct request *request, const char *spec,
                                    struct karst_error *error)
{
    bool used = !spec;
    for (int seat = 0; seat < request->setup.seats; seat++) {
        const char *bot = request->setup.players[seat].bot;
        bool meant =
            spec && *bot && strlen(bot) == strcspn(spec, ":") && !strncmp(spec, bot, strlen(bot));
        struct karst_text text = TEXT(request->bots[seat]);
        karst_say(&text, "%s", meant ? spec : bot);
        used |= meant;
    }
    return used ? KARST_OK
                : fail(error, KARST_REFUSED, "a bot can take over only in a branch: add --at TURN");
}

/* In a branch, people take over a game of bots, and bots stand in for the rest of a party. */
static enum karst_status reseat(struct request *request, const struct resume_plan *plan,
                                struct note note, struct karst_error *error)
{
    struct karst_setup *setup = &request->setup;
    const char *spec = plan->bot;
    int seats = setup->seats;
    bool all_bots = true;
    for (int seat = 0; seat < seats; seat++) {
        all_bots &= setup->players[seat].bot[0] != '\0';
        setup->players[seat].has_key = false;
    }
    enum karst_status status = KARST_OK;
    if (keep_seats(request, spec, NULL) == KARST_OK && !all_bots && note.seat < 0)
        spec = NULL; /* it was for a bot that has a seat already */
    if (plan->players) {
        status = request_players(request, plan->players, error);
        if (status == KARST_OK && setup->seats != seats)
            return fail(error, KARST_REFUSED, "that game has %d seat%s, so --players must too",
                        seats, text_plural(seats));
        note.seat = -1;
        all_bots = false;
    }
    for (int seat = 0; seat < seats && status == KARST_OK; seat++) {
        if (note.seat >= 0 ? seat == note.seat : all_bots)
            request->bots[seat][0] = setup->players[seat].bot[0] = '\0';
        if (note.seat >= 0 && seat != note.seat)
            status = request_bot(request, seat,
                                 spec ? spec : catalog_default_bot(setup->game)->name, error);
        else if (note.seat < 0 && spec && !request->bots[seat][0])
            status = request_bot(request, seat, spec, error);
    }
    return status;
}

enum karst_status resume_open(const struct resume_plan *plan, struct playback *past,
                              struct local_game *game, struct karst_error *error)
{
    *past = (struct playback){0};
    *game = (struct local_game){0};
    enum karst_status status = survey(plan, error);
    if (status != KARST_OK)
        return status;
    if (!open_past(plan, past))
        return fail(error, past->status, "%s", past->error.message);
    bool branches = plan->branches || past->is_batch;

    struct request request = {.setup = past->run.setup};
    struct note note = {past->note.flags | (branches ? NOTE_BRANCHED : 0), -1};
    status = branches ? reseat(&request, plan, past->note, error)
                      : keep_seats(&request, plan->bot, error);
    if (status == KARST_OK)
        status = local_game_open(game, &request, note, error);
    if (status != KARST_OK)
        return status;
    struct writer *writer = &game->recording.writer;
    return branches ? store_create(plan->destination, request.setup.game, writer, error)
                    : writer_resume(writer, plan->path.text, error);
}
