#include "core/games/wumpus/bots/simple.h"

#include "core/games/wumpus/state.h"
#include "core/match.h"

static void down_any_tunnel(const struct wumpus_view *seen, enum wumpus_verb verb,
                            struct karst_dice *dice, struct karst_input *input)
{
    wumpus_input(input, verb);
    wumpus_input_add(input, seen->exits[karst_below(dice, seen->exit_count)]);
}

static enum karst_status blind(void *memory, const void *view, int seat, struct karst_dice *dice,
                               struct karst_input *input, struct karst_error *error)
{
    (void)memory, (void)seat, (void)error;
    down_any_tunnel(view, WUMPUS_MOVE, dice, input);
    return KARST_OK;
}

static enum karst_status nose(void *memory, const void *view, int seat, struct karst_dice *dice,
                              struct karst_input *input, struct karst_error *error)
{
    (void)memory, (void)seat, (void)error;
    const struct wumpus_view *seen = view;
    down_any_tunnel(seen, seen->wumpus_near ? WUMPUS_SHOOT : WUMPUS_MOVE, dice, input);
    return KARST_OK;
}

static enum karst_status wild(void *memory, const void *view, int seat, struct karst_dice *dice,
                              struct karst_input *input, struct karst_error *error)
{
    const struct wumpus_view *seen = view;
    if (karst_below(dice, 2) == 0)
        return blind(memory, view, seat, dice, input, error);
    wumpus_input(input, WUMPUS_SHOOT);
    for (int i = 0; i < seen->range; i++)
        wumpus_input_add(input, 1 + karst_below(dice, seen->rooms));
    return KARST_OK;
}

/* A bot's rush(), with a loop of its own for plain hunts that are not logged. That one keeps the
 * view on its stack, so that the compiler can leave out whatever the bot does not look at. */
#define HUNTER_RUSH(policy)                                                                    \
    MATCH_RUSH(rush_any_##policy, WUMPUS_ENGINE, .choose = (policy))                           \
    __attribute__((flatten)) static enum karst_status rush_##policy(struct match *match,       \
                                                                    struct karst_error *error) \
    {                                                                                          \
        static const struct karst_game game = {WUMPUS_PLAIN_ENGINE};                           \
        static const struct bot bot = {.choose = (policy)};                                    \
        if (match->log || !wumpus_is_plain(match->run.state))                                  \
            return rush_any_##policy(match, error);                                            \
        struct wumpus_view view = {0};                                                         \
        return match_loop(match, &game, &bot, &view, error);                                   \
    }

HUNTER_RUSH(blind)
HUNTER_RUSH(nose)
HUNTER_RUSH(wild)

const struct bot blind_bot = {"blind", &wumpus_game, "walks down any tunnel, and never shoots",
                              .choose = blind, .rush = rush_blind};
const struct bot nose_bot = {"nose", &wumpus_game, "walks until it smells the wumpus, then guesses",
                             .choose = nose, .rush = rush_nose};
const struct bot wild_bot = {"wild", &wumpus_game, "shoots at random half of the time",
                             .choose = wild, .rush = rush_wild};
