#include "cli/play/resume.h"

#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "replay/session/resume.h"

/* How many of its last turns a game retells. Those of a large one take longer to play. */
static uint32_t told_turns(const struct seek *past)
{
    return past->setup.game->hash_every > 1 ? 200 : 2000;
}

struct wanted_game {
    const struct karst_game *game;
    bool may_be_over;
};

/* Whether `play --resume` with no file would want this recording. One that is damaged counts, so
 * that the user hears of it instead of landing in some older game. */
static bool can_go_on(const char *path, const void *context)
{
    const struct wanted_game *wanted = context;
    struct playback p;
    bool suits = playback_open(&p, path, catalog_games(), RUN_QUIET) &&
                 (!wanted->game || wanted->game == p.run.game);
    if (suits && !wanted->may_be_over) {
        suits = !p.is_batch && !playback_is_party(&p) && playback_game(&p, 0);
        p.skips_rules = p.skips_digest = true;
        playback_drain(&p);
        suits &= !p.ended;
    }
    playback_close(&p, NULL);
    return suits;
}

enum karst_status resume_find_latest(const struct karst_game *game, bool may_be_over,
                                     struct path *path, struct karst_error *error)
{
    enum karst_status status =
        store_find_latest(can_go_on, &(struct wanted_game){game, may_be_over}, path, error);
    if (status == KARST_OK && !path->text[0])
        return fail(error, KARST_REFUSED,
                    "no recording is left unfinished; name a file, or begin a game with: %s play",
                    program_words());
    return status;
}

static enum karst_status fail_with_trouble(const struct seek *past, struct karst_error *error)
{
    struct karst_error cause;
    enum karst_status status = seek_trouble(past, &cause);
    return fail(error, status, "%s; go on from the last good turn with --at %" PRIu32,
                cause.message, past->turns);
}

/* Goes to the turn that is asked for, so that nothing is written for a request that cannot be met.
 * What lies beyond that turn may be damaged: that is how turns are rescued. A game that just goes
 * on is only scanned, since catching up will play its last turns and writes nothing until it has.
 */
static enum karst_status survey(const struct resume_plan *plan, struct seek *past,
                                struct karst_error *error)
{
    const char *path = plan->path.text;
    int64_t at = plan->at;
    enum karst_status status;
    if ((status = seek_open(past, path, catalog_games(), plan->number, error)) ||
        (status = seek_scan(past, error)))
        return status;
    bool just_goes_on =
        !plan->branches && !past->playback.is_batch && past->status == KARST_UNFINISHED;
    if (!just_goes_on && (status = seek_to(past, at < 0 ? RUN_MAX_TURNS : (uint32_t)at,
                                           told_turns(past) + 1, error)))
        return status;
    int64_t good = just_goes_on ? past->turns : past->playback.run.turn;
    if (at != good && seek_trouble(past, NULL) != KARST_OK)
        return fail_with_trouble(past, error);
    if (at > good)
        return fail(error, KARST_REFUSED, "%s has only %" PRId64 " turn%s", path, good,
                    text_plural(good));
    if (at < 0 && past->playback.ended)
        return fail(error, KARST_REFUSED,
                    "the game in %s is over; branch from an earlier turn with --at TURN", path);
    if (!plan->branches && playback_is_party(&past->playback))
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

enum karst_status resume_open(const struct resume_plan *plan, struct seek *past,
                              struct local_game *game, struct karst_error *error)
{
    *game = (struct local_game){0};
    enum karst_status status = survey(plan, past, error);
    if (status != KARST_OK)
        return status;
    const struct playback *p = &past->playback;
    bool branches = plan->branches || p->is_batch;

    struct request request = {.setup = past->setup};
    struct note note = {p->note.flags | (branches ? NOTE_BRANCHED : 0), -1};
    status =
        branches ? reseat(&request, plan, p->note, error) : keep_seats(&request, plan->bot, error);
    if (status == KARST_OK)
        status = local_game_open(game, &request, note, error);
    if (status != KARST_OK)
        return status;
    struct writer *writer = &game->recording.writer;
    return branches ? store_create(plan->destination, request.setup.game, writer, error)
                    : writer_resume(writer, plan->path.text, error);
}

enum karst_status resume_begin(struct seek *past, struct local_game *game, struct display *display,
                               struct karst_error *error)
{
    enum karst_status status = local_game_attach(game, display, error);
    if (status != KARST_OK)
        return status;
    bool branches = game->recording.writer.size == 0;
    uint32_t turn = branches ? past->playback.run.turn : past->turns;
    uint32_t told = turn > told_turns(past) ? told_turns(past) : turn + 1;
    if (turn > told_turns(past))
        display_say(display, SAID_NOTICE,
                    "(These are the last %s turns of %s. See them all with: %s replay %s)",
                    GROUPED(told_turns(past)), GROUPED(turn), program_words(),
                    QUOTED(past->playback.path));
    status = branches ? session_branch(&game->session, past, turn, told, error)
                      : session_resume(&game->session, past, told, error);
    return status == KARST_DIVERGED && past->turns < turn ? fail_with_trouble(past, error) : status;
}
