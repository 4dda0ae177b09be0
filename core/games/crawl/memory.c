/* The player's map: what is put on it by sight, by searching and by magic. */
#include "core/games/crawl/rules.h"

static void map_square(struct crawl_level *level, int square)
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

/* The player of a single step sees the screen anyway, so only a long command needs telling of
 * items and terrain. */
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
        if (monster->mood != MOOD_PEACEFUL && (is_news(turn) || crawl_can_see(game, monster)))
            TELL(turn, NOTICED, .who = monster);
    }
    game->noticed = noticed;

    struct crawl_squares covered = map_items(turn), unmapped = game->view.in_sight;
    crawl_squares_subtract(&unmapped, &game->mapped);
    game->mapped = game->view.in_sight;
    crawl_squares_subtract(&game->mapped, &covered);
    FOR_EACH_SQUARE (square, &unmapped) {
        int terrain = level->terrain[square];
        if (level->known[square] != terrain) {
            if ((terrain_is_stairs(terrain) || terrain == TERRAIN_FOUNTAIN) && is_news(turn))
                TELL(turn, SIGHTED, .detail = terrain);
            map_square(level, square);
        }
        if (!squares_have(&covered, square)) {
            level->known_items[square] = ITEM_NONE;
            squares_remove(&level->unvisited, square);
        }
    }
    squares_remove(&level->unvisited, game->hero.body.square);
}

bool crawl_search(struct crawl_turn *turn, int distance, int times)
{
    struct crawl_level *level = this_level(turn->game);
    int x = square_x(turn->game->hero.body.square), y = square_y(turn->game->hero.body.square);
    bool has_found = false;
    for (int row = greater(0, y - distance); row <= lesser(y + distance, MAP_HEIGHT - 1); row++) {
        int last = square_at(lesser(x + distance, MAP_WIDTH - 1), row);
        for (int square = square_at(greater(0, x - distance), row); square <= last; square++) {
            int terrain = level->terrain[square];
            if (level->known[square] == terrain || level->known[square] == TERRAIN_UNSEEN ||
                (terrain != TERRAIN_SECRET_DOOR && terrain < TERRAIN_FIRST_TRAP) ||
                !one_in(turn, times))
                continue;
            crawl_reveal_square(turn, square);
            TELL(turn, FOUND, .detail = terrain);
            has_found = true;
        }
    }
    return has_found;
}

void crawl_map_level(struct crawl_turn *turn)
{
    struct crawl_level *level = this_level(turn->game);
    struct crawl_squares open = {0};
    for (int square = 0; square < SQUARES; square++) {
        if (level->terrain[square] == TERRAIN_SECRET_DOOR)
            crawl_reveal_square(turn, square);
        if (crawl_terrains[level->terrain[square]].passage)
            squares_add(&open, square);
    }
    crawl_squares_grow(&open);
    FOR_EACH_SQUARE (square, &open) {
        if (level->known[square] == TERRAIN_UNSEEN &&
            terrain_allows(level->terrain[square], PASS_WALK))
            squares_add(&level->unvisited, square);
        map_square(level, square);
    }
}

void crawl_map_all_items(struct crawl *game)
{
    struct crawl_level *level = this_level(game);
    for (const struct crawl_item *item = level->items; item < level->items + level->item_count;
         item++) {
        if (item->carrier)
            continue;
        if (!level->known_items[item->square] && !(item->flags & ITEM_FOR_SALE))
            squares_add(&level->unvisited, item->square);
        level->known_items[item->square] = game->looks[item->kind];
    }
}
