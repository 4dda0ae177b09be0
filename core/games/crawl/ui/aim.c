#include "core/games/crawl/ui/aim.h"

bool crawl_is_in_danger(const struct crawl_seen_hero *hero)
{
    return 3 * hero->health <= hero->max_health;
}

const struct crawl_seen_monster *crawl_nearest_threat(const struct crawl_view *view)
{
    for (int i = 0; i < view->monster_count; i++)
        if (crawl_is_threat(&view->monsters[i]))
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

/* How far a verb can do harm. */
static int reach_of(int verb)
{
    if (verb == VERB_ZAP || verb == VERB_THROW)
        return verb == VERB_ZAP ? WAND_RANGE : THROW_RANGE;
    return verb == VERB_ATTACK || verb == VERB_KICK;
}

const struct crawl_seen_monster *crawl_first_in_line(const struct crawl_view *view, int verb,
                                                     int direction)
{
    int square = view->hero.square;
    for (int step = 0; step < reach_of(verb); step++) {
        square = square_next(square, direction);
        if (crawl_seen_at(view, square) || !square_is_inner(square) ||
            !terrain_allows(view->terrain[square], PASS_FLY))
            return crawl_seen_at(view, square);
    }
    return NULL;
}

int crawl_usual_direction(const struct crawl_view *view, int verb)
{
    return reach_of(verb) ? crawl_aim(view, reach_of(verb)) : NO_DIRECTION;
}

static int mean_damage(const struct crawl_item_kind *kind)
{
    return kind->power.count * (kind->power.sides + 1);
}

/* Above 0 for any missile. One with a special effect is kept for the player to choose, and one that
 * lacks its launcher is the last resort. */
static int worth_of(const struct crawl_view *view, const struct crawl_seen_item *item)
{
    if (look_class(item->look) != CLASS_MISSILE)
        return 0;
    const struct crawl_item_kind *missile = &crawl_item_kinds[item->look];
    int launched = 0;
    for (int slot = 0; slot < PACK_SLOTS; slot++) {
        const struct crawl_item_kind *held = &crawl_item_kinds[view->pack[slot].look];
        if (view->pack[slot].flags & ITEM_IN_USE && held->slot == SLOT_LAUNCHER &&
            held->ammunition == missile->ammunition)
            launched = mean_damage(held);
    }
    if (missile->ammunition && !launched)
        return 1;
    return missile->extra.count ? 2 : 2 + mean_damage(missile) + launched;
}

bool crawl_best_shot(const struct crawl_view *view, struct crawl_command *shot,
                     struct karst_text *why)
{
    *shot = (struct crawl_command){.verb = VERB_THROW, .direction = crawl_aim(view, THROW_RANGE)};
    for (int slot = 1; slot < PACK_SLOTS; slot++)
        if (worth_of(view, &view->pack[slot]) > worth_of(view, &view->pack[shot->slot]))
            shot->slot = slot;
    if (worth_of(view, &view->pack[shot->slot]) == 0)
        return karst_say(why, "You have nothing to shoot.");
    if (shot->direction == NO_DIRECTION)
        return karst_say(why, "No monster is in a straight line from you, and in range.");
    return true;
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
