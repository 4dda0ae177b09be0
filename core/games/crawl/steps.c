/* The hero's single steps, and what is done to doors, boulders and traps on the way. */
#include "core/games/crawl/rules.h"

enum { KICK_NOISE = 8 };

void crawl_open(struct crawl_turn *turn, int square)
{
    if (this_level(turn->game)->terrain[square] == TERRAIN_LOCKED_DOOR) {
        crawl_reveal_square(turn, square);
        TELL(turn, RATTLED, 0);
        return;
    }
    crawl_set_terrain(turn->game, square, TERRAIN_OPEN_DOOR);
    if (!turn->is_long)
        TELL(turn, OPENED, 0);
}

void crawl_close(struct crawl_turn *turn, int square)
{
    struct crawl *game = turn->game;
    if (game->occupants[square] || this_level(game)->known_items[square]) {
        TELL(turn, JAMMED, 0);
        return;
    }
    crawl_set_terrain(game, square, TERRAIN_CLOSED_DOOR);
    TELL(turn, CLOSED, 0);
}

void crawl_kick(struct crawl_turn *turn, int square)
{
    struct crawl *game = turn->game;
    int terrain = this_level(game)->terrain[square], known = this_level(game)->known[square];
    if (game->occupants[square]) {
        crawl_hero_attacks(turn, monster_at(game, square));
    } else if (terrain == TERRAIN_SECRET_DOOR) {
        crawl_reveal_square(turn, square);
        TELL(turn, FOUND, .detail = terrain);
    } else if (!terrain_allows(terrain, PASS_OPEN | PASS_FORCE | PASS_BREAK)) {
        TELL(turn, STUBBED, 0);
    } else if (one_in(turn, terrain == TERRAIN_BOULDER ? 6 : 3)) {
        crawl_set_terrain(game, square,
                          terrain == TERRAIN_BOULDER ? TERRAIN_FLOOR : TERRAIN_DOORWAY);
        crawl_make_noise(game, KICK_NOISE);
        TELL(turn, BROKE, .detail = known);
    } else {
        TELL(turn, KICKED, .detail = known);
    }
}

/* True if the boulder has left its square. */
static bool push(struct crawl_turn *turn, int square, int direction)
{
    struct crawl *game = turn->game;
    const struct crawl_level *level = this_level(game);
    int beyond = square_next(square, direction), terrain = level->terrain[beyond];
    bool fills = terrain == TERRAIN_WATER || terrain == TERRAIN_CHASM;
    bool is_cluttered = false;
    for (int i = 0; i < level->item_count; i++)
        is_cluttered |= level->items[i].square == beyond;
    if (direction % 2 || (terrain != TERRAIN_FLOOR && !fills) || game->occupants[beyond] ||
        is_cluttered) {
        TELL(turn, STRAINED, 0);
        return false;
    }
    crawl_set_terrain(game, square, TERRAIN_FLOOR);
    crawl_set_terrain(game, beyond, fills ? TERRAIN_FLOOR : TERRAIN_BOULDER);
    crawl_tell(turn, fills ? EVENT_FILLED : EVENT_PUSHED, (struct crawl_news){.detail = terrain});
    return true;
}

/* A trap that is known is stepped around, by a hero who has the wits for it. */
static void meet_trap(struct crawl_turn *turn, int square)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    struct crawl_creature *hero = &game->hero.body;
    int trap = level->terrain[square];
    if (level->known[square] == trap && !hero->timers[EFFECT_CONFUSE]) {
        if (!turn->is_long)
            TELL(turn, SKIRTED, .detail = trap);
        return;
    }
    crawl_reveal_square(turn, square);
    TELL(turn, SPRANG, .detail = trap);
    crawl_affect(turn, hero, crawl_terrains[trap].power,
                 (struct crawl_source){.cause = CAUSE_TERRAIN + trap});
}

static void walk_to(struct crawl_turn *turn, int square)
{
    struct crawl *game = turn->game;
    crawl_put(game, &game->hero.body, square);
    crawl_meet_items(turn);
    int terrain = this_level(game)->terrain[square];
    if (terrain >= TERRAIN_FIRST_TRAP)
        meet_trap(turn, square);
    else if (game->is_own_level && terrain == TERRAIN_STAIRS_DOWN)
        crawl_take_stairs(turn);
    else
        crawl_search(turn, 1, game->gear.traits & WATCHFUL ? 1 : 6);
}

int crawl_steer(struct crawl_turn *turn, int direction)
{
    bool strays = turn->game->hero.body.timers[EFFECT_CONFUSE] && one_in(turn, 2);
    return strays ? (int)karst_below(turn->dice, DIRECTIONS) : direction;
}

void crawl_strike(struct crawl_turn *turn, int direction)
{
    struct crawl *game = turn->game;
    struct crawl_creature *monster =
        monster_at(game, square_next(game->hero.body.square, crawl_steer(turn, direction)));
    if (monster)
        crawl_hero_attacks(turn, monster);
    else
        TELL(turn, SWUNG, 0);
}

void crawl_step(struct crawl_turn *turn, int direction)
{
    struct crawl *game = turn->game;
    const struct crawl_level *level = this_level(game);
    direction = crawl_steer(turn, direction);
    int from = game->hero.body.square, square = square_next(from, direction);
    int terrain = level->terrain[square];
    struct crawl_creature *monster = monster_at(game, square);

    if (monster && monster->mood != MOOD_PEACEFUL) {
        crawl_hero_attacks(turn, monster);
    } else if (level->known[square] == TERRAIN_LOCKED_DOOR) {
        crawl_kick(turn, square);
    } else if (terrain_allows(terrain, PASS_OPEN | PASS_FORCE)) {
        crawl_open(turn, square);
    } else if (!terrain_allows(terrain, PASS_WALK | PASS_BREAK)) {
        TELL(turn, BUMPED, 0);
    } else if (game->hero.body.timers[EFFECT_HOLD]) {
        TELL(turn, STRUGGLED, 0);
    } else if (terrain != TERRAIN_BOULDER || push(turn, square, direction)) {
        if (monster) {
            TELL(turn, PASSED, .who = monster);
            crawl_put(game, monster, from);
        }
        walk_to(turn, square);
    }
}
