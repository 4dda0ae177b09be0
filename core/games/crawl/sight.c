/* What the hero can see, and what the player's map keeps of it. */
#include "core/games/crawl/state.h"

void crawl_look(struct crawl *game)
{
    const struct crawl_level *level = this_level(game);
    const struct crawl_creature *hero = &game->hero.body;
    if (game->rays_are_stale)
        crawl_cast_rays(level->terrain, hero->square, &game->rays);
    game->rays_are_stale = false;

    struct crawl_squares *in_sight = &game->view.in_sight, bright = game->rays;
    *in_sight = (struct crawl_squares){0};
    squares_add(in_sight, hero->square);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        squares_add(in_sight, square_next(hero->square, direction));
    crawl_squares_intersect(&bright, &level->lit);
    if (hero->timers[EFFECT_BLIND] || squares_from(&bright, 0) == SQUARES)
        return;

    /* A ray cannot reach every square of a wall, so walls show by the light beside them. */
    FOR_EACH_SQUARE (square, &bright)
        if (!terrain_allows(level->terrain[square], PASS_SIGHT))
            squares_remove(&bright, square);
    crawl_squares_join(in_sight, &bright);
    crawl_squares_grow(&bright);
    crawl_squares_subtract(&bright, in_sight);
    FOR_EACH_SQUARE (square, &bright)
        if (!terrain_allows(level->terrain[square], PASS_SIGHT))
            squares_add(in_sight, square);
}

bool crawl_can_see(const struct crawl *game, const struct crawl_creature *creature)
{
    const struct crawl_creature *hero = &game->hero.body;
    if (creature == hero || hero->timers[EFFECT_SENSE])
        return true;
    if (!squares_have(&game->rays, creature->square) || hero->timers[EFFECT_BLIND])
        return false;
    uint32_t traits = kind_of(creature)->traits;
    if ((traits & INVISIBLE || creature->timers[EFFECT_VANISH]) &&
        !(game->gear.traits & SEES_UNSEEN))
        return false;
    return traits & GLOWS || squares_have(&game->view.in_sight, creature->square);
}

uint64_t crawl_monsters_noticed(struct crawl *game)
{
    uint64_t noticed = 0;
    struct crawl_seen_monster seen;
    FOR_EACH_MONSTER (monster, game)
        if (squares_have(&game->rays, monster->square) && crawl_see_monster(game, monster, &seen))
            noticed |= UINT64_C(1) << (monster - this_level(game)->monsters);
    return noticed;
}

void crawl_map_square(struct crawl_level *level, int square)
{
    int terrain = level->terrain[square], guise = crawl_terrains[terrain].guise;
    int known = level->known[square];
    if (known == terrain || (guise && known == guise))
        return;
    level->known[square] = (uint8_t)(guise ? guise : terrain);
    level->is_explored = false;
}

void crawl_reveal_square(struct crawl_turn *turn, int square)
{
    struct crawl_level *level = this_level(turn->game);
    if (level->terrain[square] == TERRAIN_SECRET_DOOR) {
        crawl_set_terrain(turn->game, square, TERRAIN_CLOSED_DOOR);
        level->is_explored = false;
    }
    level->known[square] = level->terrain[square];
}

/* The player of a single step sees the screen anyway, so only a long command needs telling. */
static bool is_news(const struct crawl_turn *turn)
{
    return turn->is_long && !turn->is_disturbed;
}

/* Gives the squares in sight that have an item. */
static struct crawl_squares map_items(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    struct crawl_squares covered = {0};
    for (int i = level->item_count - 1; i >= 0; i--) {
        const struct crawl_item *item = &level->items[i];
        int square = item->square;
        if (item->carrier || !squares_have(&game->view.in_sight, square) ||
            squares_have(&covered, square))
            continue;
        squares_add(&covered, square);
        if (level->known_items[square] == game->looks[item->kind])
            continue;
        level->known_items[square] = game->looks[item->kind];
        if (square == game->hero.body.square)
            continue;
        if (!(item->flags & ITEM_FOR_SALE)) {
            squares_add(&level->unvisited, square);
            level->is_explored = false;
        }
        if (is_news(turn))
            TELL(turn, SPOTTED, .item = item);
    }
    return covered;
}

void crawl_perceive(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    crawl_look(game);

    uint64_t noticed = crawl_monsters_noticed(game);
    for (uint64_t new = noticed & ~game->noticed; new; new &= new - 1) {
        const struct crawl_creature *monster = &level->monsters[__builtin_ctzll(new)];
        if (is_news(turn) && monster->mood != MOOD_PEACEFUL)
            TELL(turn, NOTICED, .who = monster);
    }
    game->noticed = noticed;

    struct crawl_squares covered = map_items(turn);
    FOR_EACH_SQUARE (square, &game->view.in_sight) {
        int terrain = level->terrain[square];
        if (level->known[square] != terrain) {
            if ((terrain_is_stairs(terrain) || terrain == TERRAIN_FOUNTAIN) && is_news(turn))
                TELL(turn, SIGHTED, .detail = terrain);
            crawl_map_square(level, square);
        }
        if (level->known_items[square] && !squares_have(&covered, square)) {
            level->known_items[square] = ITEM_NONE;
            squares_remove(&level->unvisited, square);
        }
    }
    squares_remove(&level->unvisited, game->hero.body.square);
}
