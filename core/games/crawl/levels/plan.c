#include "core/games/crawl/levels/plan.h"

#include <string.h>

#include "core/games/crawl/levels/catalogue.h"
#include "core/games/crawl/levels/script.h"

/* A file is accepted if so many of BUILD_TRIES trial builds work. */
enum { GOOD_TRIALS = 8 };

struct crawl_plan crawl_plan_for(int number, const char *text, size_t size)
{
    return (struct crawl_plan){
        .text = text,
        .size = size,
        .has_way_down = number != MAIN_LEVELS - 1 && number != LEVELS - 1,
        .has_cave_mouth = number == CAVE_MOUTH_DEPTH - 1,
        .has_prize = number == MAIN_LEVELS - 1,
    };
}

/* ---- Building -------------------------------------------------------------------------------- */

/* The one square of some stairs; or NOWHERE, which is a fault if they are wanted. */
static int find_stairs(struct crawl_script *script, int stairs, bool is_wanted)
{
    const uint8_t *terrain = script->site->level->terrain;
    const char *name = crawl_terrains[stairs].name;
    int square = crawl_find_terrain(terrain, stairs);
    int at = stairs == TERRAIN_STAIRS_DOWN ? script->way_down_at : 0;
    if (square == NOWHERE && is_wanted)
        FAULT(&script->reader, at, "the level has no %s; draw one on a map, or add \"stairs %s\"",
              name, stairs == TERRAIN_STAIRS_UP ? "up" : "down");
    else if (square && (!is_wanted || memchr(terrain + square + 1, stairs, SQUARES - square - 1)))
        FAULT(&script->reader, at, "the level has one %s too many", name);
    return square;
}

static int find_prize(struct crawl_script *script, bool is_wanted)
{
    const struct crawl_level *level = script->site->level;
    int square = NOWHERE, count = 0;
    for (int i = 0; i < level->item_count; i++)
        if (level->items[i].kind == ITEM_PRIZE) {
            square = level->items[i].square;
            count++;
        }
    if (count != is_wanted)
        FAULT(&script->reader, 0, "the prize must be at the bottom of the dungeon, and only there");
    return square;
}

static void check_way_through(struct crawl_script *script, const struct crawl_plan *plan)
{
    int goals[3], up = find_stairs(script, TERRAIN_STAIRS_UP, true);
    goals[0] = find_stairs(script, TERRAIN_STAIRS_DOWN, plan->has_way_down);
    goals[1] = find_stairs(script, TERRAIN_CAVE_MOUTH, plan->has_cave_mouth);
    goals[2] = find_prize(script, plan->has_prize);
    if (script->reader.has_failed)
        return;
    struct crawl_squares reached = crawl_reachable(script->site->level->terrain, PASS_SOMEHOW, up);
    for (int i = 0; i < LENGTH(goals); i++)
        if (goals[i] != NOWHERE && !squares_have(&reached, goals[i]))
            FAULT(
                &script->reader, script->way_down_at,
                "there is no way through: (%d,%d) cannot be reached from the stairs up at (%d,%d)",
                square_x(goals[i]), square_y(goals[i]), square_x(up), square_y(up));
}

bool crawl_try_build(struct crawl_level *level, const struct crawl_plan *plan,
                     struct crawl_chance chance, struct karst_text *why)
{
    struct crawl_site site;
    struct crawl_script script;
    crawl_clear_site(&site, level, chance);
    crawl_open_script(&script, &site, plan->text, plan->size, why);
    script.is_live = true;
    script.is_own = plan->is_own;
    if (crawl_run_script(&script))
        check_way_through(&script, plan);
    crawl_finish_site(&site);
    return !script.reader.has_failed;
}

static void build_last_resort(struct crawl_level *level, const struct crawl_plan *plan,
                              struct crawl_chance chance)
{
    enum { LEFT = 30, TOP = 8, WIDTH = 20, HEIGHT = 5 };
    struct crawl_site site;
    crawl_clear_site(&site, level, chance);
    crawl_add_room(&site, (struct crawl_room_plan){WIDTH, HEIGHT, square_at(LEFT, TOP),
                                                   .lighting = LIGHTING_LIT});
    int far_end = square_at(LEFT + WIDTH - 2, TOP + HEIGHT / 2);
    crawl_paint(&site, square_at(LEFT + 1, TOP + HEIGHT / 2), TERRAIN_STAIRS_UP);
    if (plan->has_way_down)
        crawl_paint(&site, far_end, TERRAIN_STAIRS_DOWN);
    if (plan->has_cave_mouth)
        crawl_paint(&site, square_at(LEFT + WIDTH / 2, TOP), TERRAIN_CAVE_MOUTH);
    if (plan->has_prize)
        crawl_place_item(&site, crawl_new_item(chance, ITEM_PRIZE), far_end);
    crawl_finish_site(&site);
}

void crawl_build(struct crawl_level *level, const struct crawl_plan *plan,
                 struct crawl_chance chance)
{
    for (int i = 0; i < BUILD_TRIES; i++)
        if (crawl_try_build(level, plan, chance, NULL))
            return;
    build_last_resort(level, plan, chance);
}

void crawl_make_level(struct crawl_level *level, int number, int rules, struct karst_dice *dice)
{
    struct karst_stream stream;
    const struct crawl_level_file *file =
        crawl_file_of_level(number, rules, karst_stream_open(&stream, dice, STREAM_PLAN));
    struct crawl_plan plan = crawl_plan_for(number, file->text, file->size);
    struct karst_dice *own_dice = karst_stream_open(&stream, dice, number);
    crawl_build(level, &plan, (struct crawl_chance){own_dice, level_depth(number), rules});
}

/* ---- People's own files ---------------------------------------------------------------------- */

static struct crawl_plan own_plan(const char *text, size_t size)
{
    return (struct crawl_plan){text, size, .is_own = true, .has_way_down = true};
}

/* Reads a file through without building it. Gives its depth, or 0 if it has a mistake. */
static int proofread(const struct crawl_plan *plan, int rules, struct karst_text *why)
{
    struct crawl_site site = {.chance.rules = rules};
    struct crawl_script script;
    crawl_open_script(&script, &site, plan->text, plan->size, why);
    script.is_own = plan->is_own;
    return crawl_run_script(&script) ? script.depth : 0;
}

int crawl_make_own_level(struct crawl_level *level, const char *text, size_t size, int rules,
                         struct karst_dice *dice)
{
    struct karst_stream stream;
    struct crawl_plan plan = own_plan(text, size);
    struct crawl_chance chance = {karst_stream_open(&stream, dice, STREAM_OWN_LEVEL),
                                  proofread(&plan, rules, NULL), rules};
    crawl_build(level, &plan, chance);
    return chance.depth;
}

bool crawl_check_level_file(const struct karst_game *game, int setting, const char *text,
                            size_t size, struct karst_dice *dice, struct karst_text *why)
{
    (void)setting;
    struct crawl_plan plan = own_plan(text, size);
    int rules = (int)game->rules_version, depth = proofread(&plan, rules, why);
    if (depth == 0)
        return false;

    struct crawl_level level;
    char words[256];
    struct karst_text first_fault = KARST_TEXT(words);
    int good = 0;
    for (int i = 0; i < BUILD_TRIES && good < GOOD_TRIALS; i++)
        good += crawl_try_build(&level, &plan, (struct crawl_chance){dice, depth, rules},
                                first_fault.length ? NULL : &first_fault);
    if (good == GOOD_TRIALS)
        return true;
    karst_say(why, "%s", words);
    if (good > 0)
        karst_say(why, " (only %d of %d trial builds worked)", good, BUILD_TRIES);
    return false;
}
