/* The numbered list of actions, for learning agents, and the random bot's choice among them. */
#include "core/games/crawl/rules.h"

static const uint8_t aimed_verbs[] = {VERB_MOVE, VERB_RUN, VERB_KICK, VERB_CLOSE};
static const struct crawl_command plain_commands[] = {
    {.verb = VERB_EXPLORE}, {.verb = VERB_WAIT},   {VERB_SEARCH, .number = USUAL_SEARCH},
    {.verb = VERB_REST},    {.verb = VERB_PICKUP}, {VERB_PICKUP, .number = 1},
    {.verb = VERB_DOWN},    {.verb = VERB_UP},     {.verb = VERB_DRINK},
};

enum { USE, DROP, THROW, USES };
enum {
    FIRST_PLAIN = LENGTH(aimed_verbs) * DIRECTIONS,
    FIRST_ITEM = FIRST_PLAIN + LENGTH(plain_commands),
    ACTIONS = FIRST_ITEM + PACK_SLOTS * USES,
};

static inline struct crawl_command numbered(const struct crawl_view *view, int index)
{
    if (index < FIRST_PLAIN)
        return (struct crawl_command){aimed_verbs[index / DIRECTIONS],
                                      .direction = index % DIRECTIONS};
    if (index < FIRST_ITEM)
        return plain_commands[index - FIRST_PLAIN];
    int slot = (index - FIRST_ITEM) / USES, use = (index - FIRST_ITEM) % USES;
    if (view->pack[slot].look == ITEM_NONE) /* every use is refused, so none need be aimed */
        return (struct crawl_command){VERB_DROP, .slot = slot};
    int verb = use == USE    ? crawl_verb_for(&view->pack[slot])
               : use == DROP ? VERB_DROP
                             : VERB_THROW;
    int direction = crawl_verbs[verb].takes & TAKES_DIRECTION ? crawl_aim(view, WAND_RANGE) : NORTH;
    return (struct crawl_command){verb, slot, .direction = greater(direction, NORTH)};
}

int crawl_action_count(const struct karst_setup *setup)
{
    (void)setup;
    return ACTIONS;
}

void crawl_action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)seat;
    crawl_encode(numbered(view, index), input);
}

/* It leans to exploring and going down, and never leaves, so that random games reach some depth. */
void crawl_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    enum { TRIES = 16 };
    static const uint8_t among[] = {DIRECTIONS, DIRECTIONS, FIRST_ITEM, ACTIONS};
    (void)seat;
    struct crawl_command command = {.verb = VERB_EXPLORE};
    for (int try = 0; try < TRIES; try++) {
        uint32_t group = karst_below(dice, LENGTH(among) + 1);
        if (group == LENGTH(among))
            break;
        struct crawl_command choice = numbered(view, (int)karst_below(dice, among[group]));
        bool leaves = choice.verb == VERB_UP && ((const struct crawl_view *)view)->level == 0;
        if (!leaves && crawl_allows(view, choice, NULL)) {
            command = choice;
            break;
        }
    }
    crawl_encode(command, input);
}
