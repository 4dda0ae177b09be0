#include "core/games/crawl/bots/choice.h"

bool crawl_choose(struct crawl_choice *choice, struct crawl_command command, const char *reason)
{
    if (!crawl_allows(choice->view, command, NULL))
        return false;
    choice->command = command;
    choice->reason = reason;
    return true;
}

static bool choose_use(struct crawl_choice *choice, int slot, int direction, const char *reason)
{
    int verb = crawl_verb_for(&choice->view->pack[slot]);
    return crawl_choose(choice, (struct crawl_command){verb, slot, .direction = direction}, reason);
}

bool crawl_choose_effect(struct crawl_choice *choice, uint64_t effects, const char *reason)
{
    FOR_EACH_SLOT (slot, choice) {
        const struct crawl_item_kind *kind = &crawl_item_kinds[choice->view->pack[slot].kind];
        int effect = kind->power.effect;
        bool is_for_user =
            kind->class == CLASS_POTION || kind->class == CLASS_SCROLL || kind->class == CLASS_TOOL;
        if (is_for_user && effects >> effect & 1 && kind->reach == REACH_ONE &&
            !(effect < CONDITIONS && hero_is(choice, effect)) &&
            choose_use(choice, slot, 0, reason))
            return true;
    }
    return false;
}

bool crawl_choose_unknown(struct crawl_choice *choice, int class, int direction, const char *reason)
{
    FOR_EACH_SLOT (slot, choice) {
        const struct crawl_seen_item *item = &choice->view->pack[slot];
        if (item->kind == ITEM_NONE && look_class(item->look) == class &&
            choose_use(choice, slot, direction, reason))
            return true;
    }
    return false;
}

bool crawl_knows_way(const struct crawl_view *view, int square)
{
    struct crawl_squares goals = {0};
    struct crawl_route route;
    squares_add(&goals, square);
    struct crawl_search search = {view->terrain, PASS_WALK | PASS_OPEN | PASS_FORCE,
                                  .goals = &goals};
    return square == view->hero.square || (terrain_allows(view->terrain[square], PASS_WALK) &&
                                           crawl_find_route(&search, view->hero.square, &route));
}
