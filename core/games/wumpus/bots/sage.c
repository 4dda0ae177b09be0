#include "core/games/wumpus/bots/sage.h"

#include "core/games/wumpus/bots/advice.h"
#include "core/games/wumpus/bots/inference.h"
#include "core/games/wumpus/bots/plan.h"

/* With no depth limit and no danger, the game would never end unless the bot climbed out. */
enum { KILLS_ENOUGH = 100 };

struct sage {
    struct beliefs beliefs;
    struct beliefs amended;
    struct endgame_cache cache;
};

static enum karst_status open_sage(void *memory, const struct karst_setup *setup, int seat,
                                   const char *argument, struct karst_error *error)
{
    (void)seat, (void)argument, (void)error;
    inference_begin(&((struct sage *)memory)->beliefs, setup->settings);
    return KARST_OK;
}

static void on_event(void *memory, const struct karst_event *event)
{
    inference_on_event(&((struct sage *)memory)->beliefs, event);
}

/* A wizard's edit changes the view without an event. The change is applied to a copy of the
 * beliefs, since what the sage knows later must not depend on whether it was asked now. */
static const struct beliefs *beliefs_with(struct sage *sage, const struct wumpus_view *view)
{
    if (inference_matches_view(&sage->beliefs, view))
        return &sage->beliefs;
    sage->amended = sage->beliefs;
    inference_on_view(&sage->amended, view);
    return &sage->amended;
}

static enum karst_status choose(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)seat, (void)dice, (void)error;
    struct sage *sage = memory;
    const struct wumpus_view *seen = view;
    if (sage->beliefs.rules.depth == 0 && seen->kills >= KILLS_ENOUGH)
        wumpus_input(input, WUMPUS_CLIMB);
    else
        plan_turn(beliefs_with(sage, seen), &sage->cache, input);
    return KARST_OK;
}

static void advise(void *memory, const void *view, struct karst_text *text)
{
    advice_say(beliefs_with(memory, view), text);
}

const struct karst_bot sage_bot = {
    .size = sizeof(struct karst_bot),
    .name = "sage",
    .help = "works out the odds for every room, and plays them",
    .memory_size = sizeof(struct sage),
    .open = open_sage,
    .event = on_event,
    .choose = choose,
    .advise = advise,
};
