#include "core/games/crawl/bots/explorer.h"

#include "core/games/crawl/bots/choice.h"

enum { REST_PERCENT = 75, TURNS_A_LEVEL = 900 };

static bool take_prize(struct crawl_choice *choice)
{
    for (int i = 0; i < choice->view->underfoot_count; i++)
        if (choice->view->underfoot[i].look == ITEM_PRIZE &&
            __builtin_popcountll(choice->slots) < PACK_SLOTS)
            return crawl_choose(choice, (struct crawl_command){VERB_PICKUP, .number = i + 1},
                                "This is what you came for.");
    return false;
}

static bool recover(struct crawl_choice *choice)
{
    const struct crawl_view *view = choice->view;
    if (hero_is(choice, EFFECT_POISON) && view->hero.health <= 2 + view->depth / 2 &&
        crawl_choose_effect(choice, EFFECT_BIT(HEAL), "The poison is about to kill you."))
        return true;
    for (int i = 0; i < view->monster_count; i++)
        if (view->monsters[i].mood == MOOD_HUNTING &&
            square_distance(view->monsters[i].square, view->hero.square) == 1)
            return false;
    int enough = view->has_prize ? REST_PERCENT / 2 : REST_PERCENT;
    bool is_unwell = hero_is(choice, EFFECT_BLIND) || hero_is(choice, EFFECT_CONFUSE) ||
                     (health_percent(view) < enough && view->hero.food >= FOOD_WEAK);
    return is_unwell && crawl_choose(choice, (struct crawl_command){.verb = VERB_REST},
                                     "It is quiet, and you are not at your best.");
}

static bool go_on(struct crawl_choice *choice)
{
    const struct crawl_view *view = choice->view;
    bool climbs = (view->has_prize && !view->is_own_level) || view->level >= MAIN_LEVELS;
    bool is_behind = view->hero.food < FOOD_WEAK || view->time > TURNS_A_LEVEL * (view->depth + 1U);
    int goal = crawl_find_terrain(view->terrain, climbs ? TERRAIN_STAIRS_UP : TERRAIN_STAIRS_DOWN);
    int prize = climbs || view->level != MAIN_LEVELS - 1
                    ? NOWHERE
                    : crawl_find_terrain(view->items, ITEM_PRIZE);
    if (prize != NOWHERE)
        goal = prize;
    if (goal != NOWHERE && (climbs || is_behind || prize != NOWHERE || view->is_explored) &&
        crawl_knows_way(view, goal)) {
        const char *reason = climbs ? "The daylight is up there." : "The Pearl is farther on.";
        struct crawl_command command = {VERB_TRAVEL, .square = goal};
        if (goal == view->hero.square)
            command = (struct crawl_command){.verb = climbs ? VERB_UP : VERB_DOWN};
        if (crawl_choose(choice, command, reason))
            return true;
    }
    return crawl_choose(choice, (struct crawl_command){.verb = VERB_EXPLORE},
                        "There is more of this level to see.");
}

static struct crawl_choice decide(const struct crawl_view *view)
{
    struct crawl_choice choice = {.view = view};
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        choice.slots |= (uint64_t)(view->pack[slot].look != ITEM_NONE) << slot;
    (void)(take_prize(&choice) || crawl_choose_meal(&choice, FOOD_WEAK) ||
           crawl_choose_in_danger(&choice) || crawl_choose_meal(&choice, FOOD_HUNGRY) ||
           recover(&choice) || crawl_choose_chore(&choice) || crawl_choose_easy_prey(&choice) ||
           go_on(&choice));
    return choice;
}

static enum karst_status choose(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)memory, (void)seat, (void)dice, (void)error;
    crawl_encode(decide(view).command, input);
    return KARST_OK;
}

static void advise(void *memory, const void *view, struct karst_text *text)
{
    (void)memory;
    karst_say(text, "%s", decide(view).reason);
}

const struct karst_bot crawl_explorer = {
    .size = sizeof(struct karst_bot),
    .name = "explorer",
    .help = "explores each level, fights what it can, and goes for the Pearl",
    .choose = choose,
    .advise = advise,
};
