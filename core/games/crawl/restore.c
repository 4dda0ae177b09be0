/* Checks a state whose fields were written from outside, and rebuilds what follows from them. */
#include <string.h>

#include "core/games/crawl/rules.h"

static bool is_cause(int cause)
{
    return cause < CAUSE_ITEM      ? cause < crawl_monster_kind_count
           : cause < CAUSE_TERRAIN ? cause - CAUSE_ITEM < crawl_item_kind_count &&
                                         crawl_item_kinds[cause - CAUSE_ITEM].name
                                   : cause == CAUSE_HUNGER || cause - CAUSE_TERRAIN < TERRAIN_KINDS;
}

static bool is_sound_item(const struct crawl *game, const struct crawl_item *item)
{
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    if (item->kind == ITEM_NONE)
        return item->count == 0 && item->flags == 0;
    return kind->name && kind->since <= game->rules && item->count > 0 &&
           (item->count == 1 || crawl_classes[kind->class].stacks) &&
           (kind->slot != SLOT_NONE || !(item->flags & ITEM_IN_USE));
}

static bool is_sound_creature(const struct crawl_level *level,
                              const struct crawl_creature *creature)
{
    return creature->max_health > 0 && creature->health <= creature->max_health &&
           terrain_allows(level->terrain[creature->square], PASS_FLY);
}

/* Rays and searches rely on the border to stop them. */
static bool is_sound_map(const struct crawl_level *level)
{
    for (int square = 0; square < SQUARES; square++)
        if (level->terrain[square] == TERRAIN_UNSEEN ||
            (!square_is_inner(square) &&
             (level->terrain[square] > TERRAIN_WALL || level->known[square] > TERRAIN_WALL)))
            return false;
    return crawl_find_terrain(level->terrain, TERRAIN_STAIRS_UP) != NOWHERE;
}

static bool is_blank(const struct crawl_level *level)
{
    static const struct crawl_level blank;
    return memcmp(level->terrain, blank.terrain, SQUARES) == 0 &&
           memcmp(level->known, blank.known, SQUARES) == 0 && level->item_count == 0 &&
           memcmp(level->monsters, blank.monsters, sizeof blank.monsters) == 0 &&
           memcmp(level->name, blank.name, sizeof blank.name) == 0 &&
           memcmp(level->greeting, blank.greeting, sizeof blank.greeting) == 0;
}

static bool is_sound_level(const struct crawl *game, const struct crawl_level *level)
{
    if (!level->is_made)
        return is_blank(level);
    if (!is_sound_map(level) || !crawl_is_plain_text(level->name, sizeof level->name) ||
        !crawl_is_plain_text(level->greeting, sizeof level->greeting))
        return false;
    struct crawl_squares taken = {0};
    for (int i = 0; i < MAX_MONSTERS; i++) {
        const struct crawl_creature *monster = &level->monsters[i];
        if (monster->kind == MONSTER_NONE)
            continue;
        if (is_hero(monster) || monster->health == 0 || !is_sound_creature(level, monster) ||
            squares_have(&taken, monster->square))
            return false;
        squares_add(&taken, monster->square);
    }
    for (int i = 0; i < level->item_count; i++) {
        const struct crawl_item *item = &level->items[i];
        bool has_place = item->carrier ? item->square == NOWHERE : square_is_inner(item->square);
        if (item->kind == ITEM_NONE || !is_sound_item(game, item) || !has_place ||
            item->flags & ITEM_IN_USE)
            return false;
    }
    return true;
}

/* A look is of its kind's class, and means that kind or nothing. */
static bool are_sound_looks(const struct crawl *game)
{
    for (int kind = 0; kind < crawl_item_kind_count; kind++) {
        const struct crawl_item_kind *row = &crawl_item_kinds[kind];
        int look = game->looks[kind], meaning = game->meanings[kind];
        bool fits = crawl_classes[row->class].is_disguised ? look_class(look) == row->class
                                                           : look == kind && meaning == kind;
        if (row->since <= game->rules && !fits)
            return false;
        if (meaning != ITEM_NONE &&
            (game->looks[meaning] != kind || !crawl_item_kinds[meaning].name))
            return false;
    }
    return true;
}

bool crawl_restore(void *state)
{
    struct crawl *game = state;
    const struct crawl_hero *hero = &game->hero;
    if (!this_level(game)->is_made || !is_hero(&hero->body) || !is_cause(game->cause) ||
        !is_cause(hero->poisoner) || !are_sound_looks(game))
        return false;
    if (is_playing(game) &&
        (hero->body.health == 0 || hero->body.energy < NORMAL_SPEED || game->time == MAX_TIME))
        return false;
    for (int number = 0; number < LEVELS; number++)
        if (!is_sound_level(game, &game->levels[number]))
            return false;
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        if (!is_sound_item(game, &hero->pack[slot]) || hero->pack[slot].carrier)
            return false;
    crawl_index_level(game);
    if (!is_sound_creature(this_level(game), &hero->body) || game->occupants[hero->body.square])
        return false;

    crawl_update_gear(game);
    crawl_look(game);
    game->noticed = crawl_monsters_noticed(game);
    crawl_update_view(game);
    return true;
}
