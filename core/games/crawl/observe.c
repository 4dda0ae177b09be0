/* Makes the player's view from the state. Whatever is secret is left out here. */
#include <string.h>

#include "core/games/crawl/state.h"

static uint16_t conditions_of(const struct crawl_creature *creature)
{
    unsigned conditions = 0;
    for (int effect = 0; effect < CONDITIONS; effect++)
        conditions |= (unsigned)(creature->timers[effect] > 0) << effect;
    return (uint16_t)conditions;
}

bool crawl_see_monster(const struct crawl *game, const struct crawl_creature *monster,
                       struct crawl_seen_monster *seen)
{
    bool is_seen = crawl_can_see(game, monster);
    bool is_felt = monster->mood == MOOD_HUNTING &&
                   square_distance(monster->square, game->hero.body.square) == 1;
    if (!is_seen && !is_felt)
        return false;
    memset(seen, 0, sizeof *seen);
    seen->mood = monster->mood;
    seen->square = monster->square;
    seen->is_in_line = squares_have(&game->rays, monster->square);
    seen->health = HEALTH_SHARES;
    if (is_seen) {
        seen->kind = monster->kind;
        seen->health = (uint8_t)(1 + (monster->health * HEALTH_SHARES - 1) / monster->max_health);
        seen->conditions = conditions_of(monster);
    }
    return true;
}

struct crawl_seen_item crawl_see_item(const struct crawl *game, const struct crawl_item *item)
{
    int look = game->looks[item->kind];
    struct crawl_seen_item seen = {(uint8_t)look, game->meanings[look], item->bonus, item->flags,
                                   item->count};
    if (look_class(look) == CLASS_WAND && seen.kind != ITEM_NONE)
        seen.flags |= ITEM_KNOWN;
    if (!(seen.flags & ITEM_KNOWN)) {
        seen.flags &= (uint8_t)~ITEM_CURSED;
        seen.bonus = 0;
    }
    return seen;
}

static void see_hero(const struct crawl *game, struct crawl_seen_hero *seen)
{
    const struct crawl_hero *hero = &game->hero;
    seen->role = hero->role;
    seen->level = hero->level;
    seen->strength = hero->strength;
    seen->health = hero->body.health;
    seen->max_health = hero->body.max_health;
    seen->armour = (int16_t)crawl_hero_armour(game);
    seen->accuracy = (int16_t)crawl_hero_accuracy(game);
    seen->damage = (int16_t)crawl_hero_damage(game);
    seen->food = hero->food;
    seen->square = hero->body.square;
    seen->conditions = conditions_of(&hero->body);
    seen->weight = game->gear.weight;
    seen->capacity = crawl_capacity(game);
    seen->experience = hero->experience;
    seen->next_level_at = crawl_experience_to_leave(hero->level);
    seen->gold = hero->gold;
    seen->kills = hero->kills;
    seen->score = crawl_score(game);
    seen->traits = game->gear.traits;
}

/* The order goes by distance and then by square, since the monsters' own order is a secret. */
static void see_monsters(struct crawl *game, struct crawl_view *view)
{
    int ranks[MAX_MONSTERS], count = 0;
    memset(view->monsters, 0, sizeof view->monsters);
    FOR_EACH_MONSTER (monster, game) {
        struct crawl_seen_monster seen;
        if (!crawl_see_monster(game, monster, &seen))
            continue;
        int rank = square_distance(seen.square, view->hero.square) * SQUARES + seen.square;
        int at = count++;
        for (; at > 0 && ranks[at - 1] > rank; at--) {
            ranks[at] = ranks[at - 1];
            view->monsters[at] = view->monsters[at - 1];
        }
        ranks[at] = rank;
        view->monsters[at] = seen;
    }
    view->monster_count = (uint8_t)count;
}

static void see_items(struct crawl *game, struct crawl_view *view)
{
    const struct crawl_level *level = this_level(game);
    memset(view->pack, 0, sizeof view->pack);
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        if (game->hero.pack[slot].kind != ITEM_NONE)
            view->pack[slot] = crawl_see_item(game, &game->hero.pack[slot]);
    memset(view->underfoot, 0, sizeof view->underfoot);
    view->underfoot_count = 0;
    for (int i = level->item_count - 1; i >= 0 && view->underfoot_count < MAX_UNDERFOOT; i--)
        if (level->items[i].square == view->hero.square)
            view->underfoot[view->underfoot_count++] = crawl_see_item(game, &level->items[i]);
    memcpy(view->meanings, game->meanings, sizeof view->meanings);
}

void crawl_update_view(struct crawl *game)
{
    const struct crawl_level *level = this_level(game);
    struct crawl_view *view = &game->view;
    see_hero(game, &view->hero);
    view->time = game->time;
    view->outcome = game->outcome;
    view->cause = game->cause;
    view->level = game->level;
    view->depth = game->depth;
    view->deepest = game->deepest;
    view->rules = (uint8_t)game->rules;
    view->may_choose_role = game->may_choose_role;
    view->has_prize = game->gear.has_prize;
    view->is_own_level = game->is_own_level;
    view->is_explored = level->is_explored;
    memcpy(view->level_name, level->name, sizeof view->level_name);
    memcpy(view->terrain, level->known, sizeof view->terrain);
    memcpy(view->items, level->known_items, sizeof view->items);
    view->unvisited = level->unvisited;
    see_monsters(game, view);
    see_items(game, view);
}
