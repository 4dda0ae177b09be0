/* Makes the player's view from the state. */
#include <string.h>

#include "core/games/crawl/rules.h"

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
    seen->conditions = crawl_conditions_of(&hero->body);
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
