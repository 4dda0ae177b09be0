/* Taking the hero from one level to another. */
#include <string.h>

#include "core/games/crawl/rules.h"

int crawl_level_below(const struct crawl *game)
{
    bool is_last =
        game->is_own_level || game->level == MAIN_LEVELS - 1 || game->level == LEVELS - 1;
    return is_last ? -1 : game->level + 1;
}

static void greet(struct crawl_turn *turn, const char *greeting)
{
    int32_t bytes[GREETING_SIZE];
    int count = 0;
    for (; greeting[count]; count++)
        bytes[count] = (uint8_t)greeting[count];
    if (count > 0 && turn->events)
        karst_emit(turn->events, EVENT_GREETED, 0, KARST_EVERYONE, bytes, count);
}

/* A monster that is on the hero's square makes way, or if there is no way is crushed. */
static void clear_square(struct crawl *game, int square)
{
    struct crawl_creature *monster = monster_at(game, square);
    if (!monster)
        return;
    struct crawl_squares reach =
        crawl_reachable(this_level(game)->terrain, PASS_SOMEHOW | PASS_FLY, square);
    int best = NOWHERE;
    FOR_EACH_SQUARE (other, &reach)
        if (crawl_is_free_for(game, monster->kind, other) &&
            (best == NOWHERE || square_distance(other, square) < square_distance(best, square)))
            best = other;
    if (best != NOWHERE)
        crawl_put(game, monster, best);
    else
        crawl_dismiss(game, monster);
}

void crawl_enter_level(struct crawl_turn *turn, int number, int terrain)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = &game->levels[number];
    struct crawl_creature *hero = &game->hero.body;
    bool is_new = !level->is_made, is_first = game->depth == 0 || game->is_own_level;
    if (is_new && !game->is_own_level)
        crawl_make_level(level, number, game->rules, turn->dice);
    level->is_made = true;
    if (!is_first)
        crawl_tell(turn, level_depth(number) < game->depth ? EVENT_CLIMBED : EVENT_DESCENDED,
                   (struct crawl_news){.number = level_depth(number), .detail = number});
    if (is_new)
        greet(turn, level->greeting);

    game->level = (uint8_t)number;
    if (!game->is_own_level)
        game->depth = (uint8_t)level_depth(number);
    game->deepest = (uint8_t)greater(game->deepest, game->is_own_level ? 1 : game->depth);
    crawl_index_level(game);
    hero->square = (uint16_t)crawl_find_terrain(level->terrain, terrain);
    if (terrain == TERRAIN_FLOOR || hero->square == NOWHERE)
        hero->square = (uint16_t)crawl_find_terrain(level->terrain, TERRAIN_STAIRS_UP);
    int landing = terrain == TERRAIN_FLOOR && !(level->flags & LEVEL_NO_TELEPORT)
                      ? crawl_random_destination(turn, MONSTER_HERO, hero->square, false)
                      : NOWHERE;
    if (landing != NOWHERE)
        hero->square = (uint16_t)landing;
    clear_square(game, hero->square);
    hero->timers[EFFECT_HOLD] = 0;
    memset(game->hero.trail, 0, sizeof game->hero.trail);
    game->noticed = 0;
    turn->has_arrived = true;
}

/* Takes off the level the monsters that are at the hero's heels, and gives how many. */
static int take_followers(struct crawl *game, struct crawl_creature followers[DIRECTIONS])
{
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct crawl_creature *monster =
            monster_at(game, square_next(game->hero.body.square, direction));
        if (!monster || monster->mood != MOOD_HUNTING || monster->timers[EFFECT_SLEEP] ||
            monster->timers[EFFECT_HOLD] || monster->timers[EFFECT_FRIGHTEN] ||
            kind_of(monster)->traits & (ROOTED | STAYS_IN_WATER))
            continue;
        followers[count++] = *monster;
        crawl_dismiss(game, monster);
    }
    return count;
}

void crawl_take_stairs(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    int terrain = this_level(game)->terrain[game->hero.body.square];
    int number = crawl_level_below(game), arrival = TERRAIN_STAIRS_UP;
    if (terrain == TERRAIN_CAVE_MOUTH && !game->is_own_level) {
        number = MAIN_LEVELS;
    } else if (terrain == TERRAIN_STAIRS_UP) {
        number = game->level == MAIN_LEVELS ? CAVE_MOUTH_DEPTH - 1 : game->level - 1;
        arrival = game->level == MAIN_LEVELS ? TERRAIN_CAVE_MOUTH : TERRAIN_STAIRS_DOWN;
    }
    if (number < 0) {
        bool has_won = game->is_own_level ? terrain != TERRAIN_STAIRS_UP : game->gear.has_prize;
        crawl_end_game(turn, has_won ? CRAWL_WON : CRAWL_ESCAPED, 0);
        return;
    }
    struct crawl_creature followers[DIRECTIONS];
    int count = take_followers(game, followers);
    crawl_enter_level(turn, number, arrival);
    for (int i = 0; i < count; i++) {
        followers[i].goal = game->hero.body.square;
        crawl_spawn_near(game, followers[i], game->hero.body.square);
    }
}
