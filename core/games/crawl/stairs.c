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

/* A bit for each monster that is at the hero's heels. */
static uint64_t find_followers(struct crawl *game)
{
    uint64_t followers = 0;
    FOR_EACH_MONSTER (monster, game)
        if (square_distance(monster->square, game->hero.body.square) == 1 &&
            monster->mood == MOOD_HUNTING && !monster->timers[EFFECT_SLEEP] &&
            !monster->timers[EFFECT_HOLD] && !monster->timers[EFFECT_FRIGHTEN] &&
            !(kind_of(monster)->traits & (ROOTED | STAYS_IN_WATER)))
            followers |= UINT64_C(1) << (monster - this_level(game)->monsters);
    return followers;
}

/* Brings a monster from the level just left, with all that it carries, if there is room. */
static void bring_along(struct crawl *game, struct crawl_level *left, int index)
{
    struct crawl_level *level = this_level(game);
    int load = 0;
    for (int i = 0; i < left->item_count; i++)
        load += left->items[i].carrier == 1 + index;
    struct crawl_creature *follower =
        level->item_count + load <= MAX_FLOOR_ITEMS
            ? crawl_spawn_near(game, left->monsters[index], game->hero.body.square)
            : NULL;
    if (!follower)
        return;
    follower->goal = game->hero.body.square;
    left->monsters[index] = (struct crawl_creature){0};
    for (int i = left->item_count - 1; i >= 0; i--) {
        struct crawl_item item = left->items[i];
        if (item.carrier != 1 + index)
            continue;
        crawl_remove_item(left, i);
        item.carrier = (uint8_t)(1 + follower - level->monsters);
        crawl_lay_item(level, item, NOWHERE);
    }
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
    struct crawl_level *left = this_level(game);
    uint64_t followers = find_followers(game);
    crawl_enter_level(turn, number, arrival);
    for (; followers; followers &= followers - 1)
        bring_along(game, left, __builtin_ctzll(followers));
}
