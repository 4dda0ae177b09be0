#include "sim/bots/sage.h"

#include "sim/bots/sage/advice.h"
#include "sim/bots/sage/plan.h"

/* Where the caves never run out and hold no danger, nothing else would end the game. */
enum { KILLS_ENOUGH = 100 };

struct sage {
    struct lore lore;
    struct lore amended;
    struct sieges sieges;
};

static enum karst_status open_sage(void *memory, const struct karst_setup *setup, int seat,
                                   const char *argument, struct karst_error *error)
{
    (void)seat, (void)argument, (void)error;
    lore_open(&((struct sage *)memory)->lore, setup->settings);
    return KARST_OK;
}

static void hear(void *memory, const struct karst_event *event)
{
    lore_hear(&((struct sage *)memory)->lore, event);
}

/* A wizard's edit changes the view without an event. That goes into a copy, since what sage knows
 * later must not depend on whether it was asked now. */
static const struct lore *lore_with(struct sage *sage, const struct wumpus_view *view)
{
    if (lore_agrees(&sage->lore, view))
        return &sage->lore;
    sage->amended = sage->lore;
    lore_see(&sage->amended, view);
    return &sage->amended;
}

static enum karst_status choose(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)seat, (void)dice, (void)error;
    struct sage *sage = memory;
    const struct wumpus_view *seen = view;
    if (sage->lore.rules.depth == 0 && seen->kills >= KILLS_ENOUGH)
        wumpus_input(input, WUMPUS_CLIMB);
    else
        plan_turn(lore_with(sage, seen), &sage->sieges, input);
    return KARST_OK;
}

static void advise(void *memory, const void *view, struct karst_text *text)
{
    advice_say(lore_with(memory, view), text);
}

const struct bot sage_bot = {
    .name = "sage",
    .game = &wumpus_game,
    .help = "works out the odds for every room, and plays them",
    .memory_size = sizeof(struct sage),
    .open = open_sage,
    .hear = hear,
    .choose = choose,
    .advise = advise,
};
