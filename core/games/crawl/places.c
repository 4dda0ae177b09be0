/* Where creatures are: adding, moving and removing them within a level. */
#include <string.h>

#include "core/games/crawl/rules.h"

enum { BLINK_RANGE = 6 };

void crawl_index_monsters(struct crawl *game)
{
    const struct crawl_creature *monsters = this_level(game)->monsters;
    memset(game->occupants, 0, sizeof game->occupants);
    game->living = 0;
    for (int i = 0; i < MAX_MONSTERS; i++) {
        if (monsters[i].kind != MONSTER_NONE) {
            game->occupants[monsters[i].square] = (uint8_t)(i + 1);
            game->living |= UINT64_C(1) << i;
        }
    }
}

void crawl_index_level(struct crawl *game)
{
    game->opaque = game->mapped = (struct crawl_squares){0};
    for (int square = 0; square < SQUARES; square++)
        if (!terrain_allows(this_level(game)->terrain[square], PASS_SIGHT))
            squares_add(&game->opaque, square);
    game->rays_are_stale = true;
    crawl_index_monsters(game);
}

void crawl_set_terrain(struct crawl *game, int square, int terrain)
{
    this_level(game)->terrain[square] = (uint8_t)terrain;
    squares_remove(&game->opaque, square);
    if (!terrain_allows(terrain, PASS_SIGHT))
        squares_add(&game->opaque, square);
    squares_remove(&game->mapped, square);
    game->rays_are_stale = true;
}

bool crawl_is_free_for(const struct crawl *game, int kind, int square)
{
    return !game->occupants[square] && square != game->hero.body.square &&
           terrain_allows(game->levels[game->level].terrain[square], crawl_passage_of(kind));
}

void crawl_put(struct crawl *game, struct crawl_creature *creature, int square)
{
    if (is_hero(creature)) {
        uint16_t *trail = game->hero.trail;
        memmove(trail + 1, trail, (TRAIL_LENGTH - 1) * sizeof *trail);
        trail[0] = creature->square;
        game->rays_are_stale = true;
    } else {
        game->occupants[creature->square] = 0;
        game->occupants[square] = (uint8_t)(1 + creature - this_level(game)->monsters);
    }
    creature->square = (uint16_t)square;
}

/* The nearest free square that is in line with another, or NOWHERE. */
static int free_square_near(const struct crawl *game, int kind, int square)
{
    const uint8_t *terrain = game->levels[game->level].terrain;
    int farther = NOWHERE;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = square_next(square, direction);
        if (crawl_is_free_for(game, kind, next))
            return next;
        if (farther == NOWHERE && terrain_allows(terrain[next], PASS_FLY) &&
            crawl_is_free_for(game, kind, square_next(next, direction)))
            farther = square_next(next, direction);
    }
    return farther;
}

struct crawl_creature *crawl_spawn_near(struct crawl *game, struct crawl_creature monster,
                                        int square)
{
    monster.square = (uint16_t)free_square_near(game, monster.kind, square);
    if (monster.square == NOWHERE || game->living == UINT64_MAX)
        return NULL;
    struct crawl_creature *vacant = &this_level(game)->monsters[__builtin_ctzll(~game->living)];
    *vacant = monster;
    crawl_index_monsters(game);
    return vacant;
}

void crawl_dismiss(struct crawl *game, struct crawl_creature *monster)
{
    struct crawl_level *level = this_level(game);
    /* What would sink or fall is flung to the hero's feet, since it may be the hero's own. */
    int square = terrain_allows(level->terrain[monster->square], PASS_WALK)
                     ? monster->square
                     : game->hero.body.square;
    for (struct crawl_item *item = level->items; item < level->items + level->item_count; item++) {
        if (item->carrier == 1 + monster - level->monsters) {
            item->carrier = 0;
            item->square = (uint16_t)square;
        }
    }
    game->occupants[monster->square] = 0;
    game->living &= ~(UINT64_C(1) << (monster - level->monsters));
    *monster = (struct crawl_creature){0};
}

int crawl_random_destination(struct crawl_turn *turn, int kind, int from, bool is_nearby)
{
    struct crawl *game = turn->game;
    const uint8_t *terrain = this_level(game)->terrain;
    struct crawl_squares choices =
        crawl_reachable(terrain, PASS_SOMEHOW | crawl_passage_of(kind), from);
    if (is_nearby) {
        struct crawl_squares in_line;
        crawl_cast_rays(terrain, from, &in_line);
        crawl_squares_intersect(&choices, &in_line);
    }
    FOR_EACH_SQUARE (square, &choices) {
        int distance = square_distance(square, from);
        bool is_in_range =
            is_nearby ? distance > 1 && distance <= BLINK_RANGE : distance > BLINK_RANGE;
        if (!is_in_range || !crawl_is_free_for(game, kind, square) ||
            terrain[square] >= TERRAIN_FIRST_TRAP)
            squares_remove(&choices, square);
    }
    return crawl_random_square(turn->dice, &choices);
}

bool crawl_displace(struct crawl_turn *turn, struct crawl_creature *creature, bool is_nearby)
{
    struct crawl *game = turn->game;
    if (!is_nearby && this_level(game)->flags & LEVEL_NO_TELEPORT)
        return false;
    int square = crawl_random_destination(turn, creature->kind, creature->square, is_nearby);
    if (square == NOWHERE)
        return false;
    crawl_put(game, creature, square);
    creature->timers[EFFECT_HOLD] = 0;
    return true;
}

bool crawl_multiply(struct crawl *game, struct crawl_creature *monster, int health)
{
    if (monster->fertility == 0)
        return false;
    struct crawl_creature young = *monster;
    young.fertility--;
    young.energy = 0;
    young.health = (int16_t)health;
    if (!crawl_spawn_near(game, young, monster->square))
        return false;
    monster->fertility--;
    return true;
}
