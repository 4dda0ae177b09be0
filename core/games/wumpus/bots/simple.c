#include "core/games/wumpus/bots/simple.h"

#include "core/games/wumpus/state.h"

/* This is exits[door]. With no index that varies, a loop can keep the view in registers. */
static unsigned exit_behind(const struct wumpus_view *seen, unsigned door)
{
    const uint16_t *exits = seen->exits;
    uint64_t four =
        exits[0] | (uint64_t)exits[1] << 16 | (uint64_t)exits[2] << 32 | (uint64_t)exits[3] << 48;
    return seen->exit_count <= 4 ? (uint16_t)(four >> 16 * door) : exits[door];
}

static void down_any_tunnel(const struct wumpus_view *seen, enum wumpus_verb verb,
                            struct karst_dice *dice, struct karst_input *input)
{
    wumpus_input(input, verb);
    wumpus_input_add(input, exit_behind(seen, karst_below(dice, seen->exit_count)));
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

static const struct karst_game any_hunt = {WUMPUS_ENGINE}, plain_hunt = {WUMPUS_PLAIN_ENGINE};

/* A bot's loop, with a faster one still for plain hunts that are not logged. */
#define HUNTER_LOOP(policy)                                                         \
    KARST_LOOP(policy##_general_loop, any_hunt, policy)                             \
    __attribute__((flatten)) static size_t policy##_loop(struct karst_batch *batch) \
    {                                                                               \
        if (batch->log || !wumpus_is_plain(batch->state))                           \
            return policy##_general_loop(batch);                                    \
        struct wumpus_view view = {0};                                              \
        return karst_loop(batch, &plain_hunt, policy, &view);                       \
    }

HUNTER_LOOP(blind)
HUNTER_LOOP(nose)
HUNTER_LOOP(wild)

const struct karst_bot blind_bot = {sizeof blind_bot, "blind",
                                    "walks down any tunnel, and never shoots", .choose = blind,
                                    .loop = blind_loop};
const struct karst_bot nose_bot = {sizeof nose_bot, "nose",
                                   "walks until it smells the wumpus, then guesses", .choose = nose,
                                   .loop = nose_loop};
const struct karst_bot wild_bot = {sizeof wild_bot, "wild", "shoots at random half of the time",
                                   .choose = wild, .loop = wild_loop};
