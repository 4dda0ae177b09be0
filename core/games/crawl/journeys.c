/* The long commands: run, travel, explore, search and rest. Each takes at least one step if it can,
 * and stops as soon as anything new is seen or felt, or while a threat is in sight. */
#include "core/games/crawl/rules.h"

enum { MOST_STEPS = 400, SEARCH_RANGE = 2, SEARCH_TIMES = 3 };
enum { PASS_EASILY = PASS_WALK | PASS_OPEN };

static bool is_threatened(struct crawl *game)
{
    struct crawl_seen_monster seen;
    for (uint64_t rest = game->noticed; rest; rest &= rest - 1)
        if (crawl_see_monster(game, &this_level(game)->monsters[__builtin_ctzll(rest)], &seen) &&
            crawl_is_threat(&seen, game->hero.body.square))
            return true;
    return false;
}

/* Lets the time of a step pass, and says whether to take another. */
static bool goes_on(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    crawl_pass_time(turn);
    return ++turn->steps < MOST_STEPS && !turn->is_disturbed && is_playing(game) &&
           !is_threatened(game);
}

/* The hostile monster that the player knows to be on a square, or NULL. */
static const struct crawl_creature *foe_at(struct crawl *game, int square)
{
    const struct crawl_creature *monster = monster_at(game, square);
    bool is_noticed = monster && game->noticed >> (game->occupants[square] - 1) & 1;
    return is_noticed && monster->mood != MOOD_PEACEFUL ? monster : NULL;
}

/* A long command never starts a fight with what the player can see. */
static bool advance(struct crawl_turn *turn, int square)
{
    struct crawl *game = turn->game;
    const struct crawl_creature *foe = foe_at(game, square);
    if (foe) {
        TELL(turn, BLOCKED, .who = foe);
        return false;
    }
    crawl_step(turn, crawl_direction_to(game->hero.body.square, square));
    return goes_on(turn) && !game->hero.body.timers[EFFECT_CONFUSE];
}

/* Takes the next step of a route. A door may take several, and stays on the route meanwhile. The
 * route ends if anything puts the hero off it. */
static bool follow(struct crawl_turn *turn, struct crawl_route *route)
{
    const struct crawl_creature *hero = &turn->game->hero.body;
    int from = hero->square, square = route->squares[route->length - 1];
    bool more = advance(turn, square);
    route->length -= hero->square == square;
    return more && (hero->square == square || hero->square == from);
}

/* Tries the easy ways first: around monsters, and with no door to force. */
static bool plan(struct crawl *game, struct crawl_search search, struct crawl_route *route)
{
    const struct crawl_level *level = this_level(game);
    int from = game->hero.body.square;
    struct crawl_squares foes = {0};
    for (uint64_t rest = game->noticed; rest; rest &= rest - 1) {
        int square = level->monsters[__builtin_ctzll(rest)].square;
        if (foe_at(game, square))
            squares_add(&foes, square);
    }
    search.terrain = level->known;
    search.passage = PASS_EASILY;
    search.avoided = game->noticed ? &foes : NULL;
    if (crawl_find_route(&search, from, route))
        return true;
    search.passage = PASS_EASILY | PASS_FORCE;
    search.avoided = NULL;
    return crawl_find_route(&search, from, route);
}

static bool plan_to(struct crawl *game, int square, struct crawl_route *route)
{
    struct crawl_squares goals = {0};
    squares_add(&goals, square);
    return plan(game, (struct crawl_search){.goals = &goals}, route);
}

/* Of the squares that the player knows a way to, the one nearest to another. */
static int nearest_reachable(struct crawl *game, int goal)
{
    int best = game->hero.body.square;
    struct crawl_squares reach = crawl_reachable(this_level(game)->known, PASS_EASILY, best);
    FOR_EACH_SQUARE (square, &reach)
        if (square_distance(square, goal) < square_distance(best, goal))
            best = square;
    return best;
}

void crawl_travel(struct crawl_turn *turn, int square)
{
    struct crawl_route route;
    if (!plan_to(turn->game, square, &route) &&
        !plan_to(turn->game, nearest_reachable(turn->game, square), &route))
        TELL(turn, LOST, 0);
    while (route.length > 0 && follow(turn, &route))
        continue;
}

/* ---- Exploring ------------------------------------------------------------------------------- */

static bool is_worth_a_visit(const struct crawl_level *level, int square)
{
    bool is_worth = squares_have(&level->unvisited, square);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        is_worth |= level->known[square_next(square, direction)] == TERRAIN_UNSEEN;
    return is_worth;
}

/* The prize or the stairs, if the player knows no way there; or else NOWHERE. */
static int hidden_way_on(struct crawl *game)
{
    const struct crawl_level *level = this_level(game);
    int ways[] = {NOWHERE, crawl_find_terrain(level->terrain, TERRAIN_STAIRS_DOWN),
                  crawl_find_terrain(level->terrain, TERRAIN_STAIRS_UP)};
    for (int i = 0; i < level->item_count && !game->is_own_level; i++)
        if (level->items[i].kind == ITEM_PRIZE)
            ways[0] = level->items[i].square;
    struct crawl_squares reach =
        crawl_reachable(level->known, PASS_EASILY | PASS_FORCE, game->hero.body.square);
    for (int i = 0; i < LENGTH(ways); i++)
        if (ways[i] != NOWHERE && !squares_have(&reach, ways[i]))
            return ways[i];
    return NOWHERE;
}

/* When all that is known has been explored and a way on is still hidden, the hero follows the
 * draught from it, to the secret door or the boulder that hides it. So nobody is ever stuck. False
 * if there is no need. */
static bool follow_draught(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    const struct crawl_level *level = this_level(game);
    struct crawl_route route;
    struct crawl_squares goals = {0};
    int goal = hidden_way_on(game);
    if (goal == NOWHERE)
        return false;
    squares_add(&goals, goal);
    struct crawl_search search = {level->terrain, PASS_SOMEHOW & ~PASS_BREAK, .goals = &goals};
    if (!crawl_find_route(&search, game->hero.body.square, &route)) {
        search.passage = PASS_SOMEHOW;
        if (!crawl_find_route(&search, game->hero.body.square, &route))
            return false;
    }
    for (bool more = true; more && route.length > 0;) {
        int square = route.squares[route.length - 1], terrain = level->terrain[square];
        if (!terrain_allows(terrain, PASS_SEARCH | PASS_BREAK)) {
            more = follow(turn, &route);
        } else if (turn->steps > 0 && !turn->is_disturbed) {
            TELL(turn, DRAUGHT, .detail = level->known[square]);
            more = false;
        } else if (terrain == TERRAIN_SECRET_DOOR) {
            crawl_keep_searching(turn, MOST_STEPS);
            more = false;
        } else {
            do
                crawl_kick(turn, square);
            while (goes_on(turn));
            more = false;
        }
    }
    return true;
}

void crawl_explore(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    struct crawl_search search = {.goals = &level->unvisited, .explores = true};
    struct crawl_route route;
    route.length = 0;
    do {
        if ((route.length > 0 && is_worth_a_visit(level, route.squares[0])) ||
            plan(game, search, &route))
            continue;
        if (!follow_draught(turn)) {
            level->is_explored = true;
            TELL(turn, EXPLORED, 0);
            /* It takes a turn even so, or a bot that only explores would never run out of time. */
            if (turn->steps == 0)
                crawl_keep_searching(turn, 1);
        }
        return;
    } while (follow(turn, &route));
}

/* ---- Running --------------------------------------------------------------------------------- */

static bool is_open(const struct crawl_level *level, int square)
{
    return terrain_allows(level->known[square], PASS_WALK);
}

/* The one way on along a corridor, or NO_DIRECTION at a fork or an end. */
static int corridor_bend(const struct crawl_level *level, int square, int previous)
{
    int found = NO_DIRECTION;
    /* The straight directions come first, and a diagonal counts only if it is not beside one. */
    for (int i = 0; i < DIRECTIONS; i++) {
        int direction = i < DIRECTIONS / 2 ? 2 * i : 2 * i - DIRECTIONS + 1;
        int next = square_next(square, direction);
        bool is_beside =
            direction % 2 && (is_open(level, square_next(square, direction - 1)) ||
                              is_open(level, square_next(square, (direction + 1) % DIRECTIONS)));
        if (next == previous || is_beside || !terrain_allows(level->known[next], PASS_EASILY))
            continue;
        if (found != NO_DIRECTION)
            return NO_DIRECTION;
        found = direction;
    }
    return found;
}

/* Whether a door, stairs or the like has come alongside. */
static bool passes_something(const struct crawl_level *level, int square, int heading)
{
    for (int direction = 0; direction < DIRECTIONS; direction += 2) {
        int known = level->known[square_next(square, direction)];
        if (direction % (DIRECTIONS / 2) != heading % (DIRECTIONS / 2) &&
            known >= TERRAIN_CORRIDOR && known <= TERRAIN_FOUNTAIN)
            return true;
    }
    return level->known[square] >= TERRAIN_DOORWAY && level->known[square] <= TERRAIN_FOUNTAIN;
}

void crawl_run(struct crawl_turn *turn, int direction)
{
    struct crawl *game = turn->game;
    const struct crawl_level *level = this_level(game);
    for (;;) {
        int previous = game->hero.body.square, square = square_next(previous, direction);
        if (!advance(turn, square) || game->hero.body.square != square)
            return;
        if (level->known[square] == TERRAIN_CORRIDOR)
            direction = corridor_bend(level, square, previous);
        else if (passes_something(level, square, direction))
            return;
        if (direction == NO_DIRECTION || !is_open(level, square_next(square, direction)))
            return;
    }
}

/* ---- Staying put ----------------------------------------------------------------------------- */

void crawl_keep_searching(struct crawl_turn *turn, int turns)
{
    do
        crawl_search(turn, SEARCH_RANGE, SEARCH_TIMES);
    while (goes_on(turn) && --turns > 0);
}

void crawl_rest(struct crawl_turn *turn)
{
    const struct crawl_creature *hero = &turn->game->hero.body;
    for (bool is_well = false; !is_well;) {
        crawl_search(turn, 1, SEARCH_TIMES);
        if (!goes_on(turn))
            return;
        is_well = hero->health == hero->max_health || turn->game->hero.food < FOOD_WEAK;
        for (int effect = 0; effect < CONDITIONS; effect++)
            is_well &= crawl_effects[effect].is_welcome || !hero->timers[effect];
    }
    if (hero->health == hero->max_health)
        TELL(turn, RESTED, 0);
}
