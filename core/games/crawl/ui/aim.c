#include "core/games/crawl/ui/aim.h"

bool crawl_is_in_danger(const struct crawl_seen_hero *hero)
{
    return 3 * hero->health <= hero->max_health;
}

const struct crawl_seen_monster *crawl_nearest_threat(const struct crawl_view *view)
{
    for (int i = 0; i < view->monster_count; i++)
        if (crawl_is_threat(&view->monsters[i], view->hero.square))
            return &view->monsters[i];
    return NULL;
}

/* One that cannot come closer is left alone until the hero is beside it. */
const struct crawl_seen_monster *crawl_nearest_foe(const struct crawl_view *view)
{
    const struct crawl_seen_monster *foe = crawl_nearest_threat(view);
    for (int i = 0; !foe && i < view->monster_count; i++) {
        const struct crawl_seen_monster *monster = &view->monsters[i];
        bool stays = crawl_monster_kinds[monster->kind].traits & (ROOTED | STAYS_IN_WATER);
        if (monster->is_in_line && monster->mood != MOOD_PEACEFUL &&
            (!stays || square_distance(view->hero.square, monster->square) == 1))
            foe = monster;
    }
    return foe;
}

void crawl_confirm(const struct karst_frame *frame, const struct karst_input *input, bool is_typed,
                   struct karst_text *question)
{
    const struct crawl_view *view = frame->view;
    struct crawl_command command;
    if (!crawl_decode(input, &command))
        return;
    const struct crawl_seen_monster *target =
        crawl_first_in_line(view, command.verb, command.direction);
    const struct crawl_seen_item *ware =
        command.verb == VERB_PICKUP && command.number ? &view->underfoot[command.number - 1] : NULL;
    bool is_at_exit = view->level == 0 && view->terrain[view->hero.square] == TERRAIN_STAIRS_UP;
    if (command.verb == VERB_UP && is_at_exit && !view->has_prize) {
        karst_say(question, "Leave the dungeon%s? That ends the game.",
                  view->is_own_level ? "" : " without the Pearl");
    } else if (target && target->mood == MOOD_PEACEFUL) {
        karst_say(question, "Attack ");
        crawl_say_monster(question, target->kind, ARTICLE_THE);
        karst_say(question, ", who means you no harm?");
    } else if (ware && ware->flags & ITEM_FOR_SALE && !is_typed) {
        karst_say(question, "Buy ");
        crawl_say_item(question, ware, ARTICLE_A);
        karst_say(question, " for %d of your %d gold?", crawl_price(ware), view->hero.gold);
    } else if (command.verb == VERB_EXPLORE && !is_typed && crawl_is_in_danger(&view->hero)) {
        karst_say(question, "You are badly hurt, and could rest. Explore anyway?");
    }
}
