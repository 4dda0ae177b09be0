/* Choosing what to shoot, and at what, from the view: for the screen, the bot and the list of
 * actions. */
#include "core/games/crawl/commands.h"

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
        int terrain = view->terrain[square];
        if (crawl_seen_at(view, square) || !square_is_inner(square) ||
            (terrain != TERRAIN_UNSEEN && !terrain_allows(terrain, PASS_FLY)))
            return crawl_seen_at(view, square);
    }
    return NULL;
}

int crawl_aim(const struct crawl_view *view, int range)
{
    for (int i = 0; i < view->monster_count; i++) {
        const struct crawl_seen_monster *monster = &view->monsters[i];
        int direction = crawl_direction_to(view->hero.square, monster->square);
        if (direction != NO_DIRECTION && monster->mood != MOOD_PEACEFUL && monster->is_in_line &&
            square_distance(view->hero.square, monster->square) <= range &&
            crawl_first_in_line(view, VERB_ZAP, direction) == monster)
            return direction;
    }
    return NO_DIRECTION;
}

int crawl_usual_direction(const struct crawl_view *view, int verb)
{
    return reach_of(verb) ? crawl_aim(view, reach_of(verb)) : NO_DIRECTION;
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
            launched = double_mean(held->power);
    }
    if (missile->ammunition && !launched)
        return 1;
    return missile->extra.count ? 2 : 2 + double_mean(missile->power) + launched;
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
