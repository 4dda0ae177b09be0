#include "core/games/wumpus/bots/simple.h"

#include "core/games/wumpus/state.h"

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

/* A bot's fast loop, with a faster one still for plain hunts that are not logged. That one keeps
 * the view on its stack, so that the compiler can leave out whatever the bot does not look at. */
#define HUNTER_LOOP(policy)                                                             \
    static match_player policy##_general_loop;                                          \
    FAST_LOOP(policy##_general_loop, WUMPUS_ENGINE, .choose = (policy))                 \
    __attribute__((flatten)) enum karst_status policy##_loop(struct match *match,       \
                                                             struct karst_error *error) \
    {                                                                                   \
        static const struct karst_game game = {WUMPUS_PLAIN_ENGINE};                    \
        static const struct karst_bot bot = {.choose = (policy)};                       \
        if (match->log || !wumpus_is_plain(match->run.state))                           \
            return policy##_general_loop(match, error);                                 \
        struct wumpus_view view = {0};                                                  \
        return match_loop(match, &game, &bot, &view, NULL, error);                      \
    }

HUNTER_LOOP(blind)
HUNTER_LOOP(nose)
HUNTER_LOOP(wild)

const struct karst_bot blind_bot = {sizeof blind_bot, "blind",
                                    "walks down any tunnel, and never shoots", .choose = blind};
const struct karst_bot nose_bot = {
    sizeof nose_bot, "nose", "walks until it smells the wumpus, then guesses", .choose = nose};
const struct karst_bot wild_bot = {sizeof wild_bot, "wild", "shoots at random half of the time",
                                   .choose = wild};
