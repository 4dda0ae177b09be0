/* The levels of Crawl's dungeon. CRAWL_SEEDS says how many seeds to go through. */
#include "core/dice.h"
#include "core/games/crawl/levels/catalogue.h"
#include "core/games/crawl/levels/plan.h"
#include "tests/support/level_promises.h"
#include "tests/support/test.h"

enum { RULES = 1 };

static int seed_count(void)
{
    const char *given = getenv("CRAWL_SEEDS");
    return given ? (int)strtol(given, NULL, 10) : 100;
}

static struct karst_dice dice_of(int seed, uint32_t turn)
{
    return karst_dice_open(karst_dice_key(seed, DICE_RULES), turn);
}

static struct crawl_level made(int seed, int number)
{
    struct crawl_level level = {0};
    struct karst_dice dice = dice_of(seed, 0);
    crawl_make_level(&level, number, RULES, &dice);
    return level;
}

static const struct crawl_level_file *file_of(int seed, int number)
{
    struct karst_dice dice = dice_of(seed, 0);
    struct karst_stream stream;
    return crawl_file_of_level(number, RULES, karst_stream_open(&stream, &dice, STREAM_PLAN));
}

static bool is_file(int seed, int number, const char *name)
{
    return strcmp(file_of(seed, number)->name, name) == 0;
}

static struct crawl_level made_from(int seed, const char *name)
{
    for (int number = 0; number < LEVELS; number++)
        if (is_file(seed, number, name))
            return made(seed, number);
    fail_msg("seed %d has no %s", seed, name);
}

static int count_terrain(const struct crawl_level *level, int terrain)
{
    int count = 0;
    for (int square = 0; square < SQUARES; square++)
        count += level->terrain[square] == terrain;
    return count;
}

static int count_monsters(const struct crawl_level *level, const char *name)
{
    int count = 0;
    for (int i = 0; i < MAX_MONSTERS; i++)
        count += level->monsters[i].kind != MONSTER_NONE &&
                 (!name || level->monsters[i].kind == crawl_monster_named(name));
    return count;
}

/* What the shipped files hold to, besides the promises. Only the quarry has a place that takes more
 * than walking, so a hero who is teleported is never stranded. */
static const char *unfairness(const struct crawl_level *level, bool is_quarry)
{
    int up = crawl_find_terrain(level->terrain, TERRAIN_STAIRS_UP);
    for (int i = 0; i < count_monsters(level, NULL); i++) {
        const struct crawl_creature *monster = &level->monsters[i];
        if (monster->mood != MOOD_PEACEFUL &&
            (monster->mood != MOOD_DOZING || square_distance(monster->square, up) < 2))
            return "a monster lies in wait";
    }
    bool reached[SQUARES];
    level_flood(level, PASS_SOMEHOW, reached);
    for (int square = 0; square < SQUARES && !is_quarry; square++)
        if (!reached[square] && terrain_allows(level->terrain[square], PASS_WALK))
            return "some floor is cut off";
    return level->item_count < 2 ? "it is bare, like a last resort" : NULL;
}

TEST(every_level_of_every_seed_can_be_finished)
{
    for (int seed = 0; seed < seed_count(); seed++)
        for (int number = 0; number < LEVELS; number++) {
            struct crawl_level level = made(seed, number);
            const char *fault = level_broken_promise(&level, number);
            if (!fault)
                fault = unfairness(&level, is_file(seed, number, "quarry"));
            if (fault)
                fail_msg("seed %d, level %d (%s): %s", seed, number, file_of(seed, number)->name,
                         fault);
        }
}

static void surround(struct crawl_level *level, int square, int terrain)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        level->terrain[square_next(square, direction)] = (uint8_t)terrain;
}

TEST(the_checker_finds_each_kind_of_broken_promise)
{
    const struct crawl_level good = made(1, 0), bottom = made(1, MAIN_LEVELS - 1);
    int down = crawl_find_terrain(good.terrain, TERRAIN_STAIRS_DOWN);
    struct crawl_level level = good;
    surround(&level, down, TERRAIN_WATER);
    assert_string_equal(level_broken_promise(&level, 0), "some stairs cannot be reached");
    level = good;
    level.terrain[5] = TERRAIN_FLOOR;
    assert_string_equal(level_broken_promise(&level, 0), "the border is open");
    level = good;
    level.monsters[0].square = (uint16_t)down;
    assert_string_equal(level_broken_promise(&level, 0), "a monster is on the stairs");
    level.monsters[0].square = level.monsters[1].square;
    assert_string_equal(level_broken_promise(&level, 0), "a monster is where it cannot be");
    assert_string_equal(level_broken_promise(&good, LEVELS - 1), "the stairs are the wrong ones");
    assert_string_equal(level_broken_promise(&bottom, LEVELS - 1),
                        "the prize is missing or out of place");
    level = bottom;
    for (int i = 0; i < level.item_count; i++)
        if (level.items[i].kind == ITEM_PRIZE)
            surround(&level, level.items[i].square, TERRAIN_CHASM);
    assert_string_equal(level_broken_promise(&level, MAIN_LEVELS - 1),
                        "the prize cannot be reached");
}

TEST(a_level_depends_on_its_seed_and_number_alone)
{
    struct karst_dice dice = dice_of(7, 4321);
    for (int number = LEVELS - 1; number >= 0; number--) {
        struct crawl_level late = {0}, early = made(7, number), other = made(8, number);
        karst_below(&dice, 6);
        crawl_make_level(&late, number, RULES, &dice);
        assert_memory_equal(late.terrain, early.terrain, sizeof late.terrain);
        assert_memory_equal(late.monsters, early.monsters, sizeof late.monsters);
        assert_memory_equal(late.items, early.items, sizeof late.items);
        assert_memory_not_equal(other.items, early.items, sizeof early.items);
    }
}

TEST(the_first_level_is_gentle)
{
    for (int seed = 0; seed < seed_count(); seed++) {
        struct crawl_level level = made(seed, 0);
        bool reached[SQUARES];
        level_flood(&level, PASS_WALK | PASS_OPEN, reached);
        assert_true(reached[crawl_find_terrain(level.terrain, TERRAIN_STAIRS_DOWN)]);
        assert_int_equal(count_terrain(&level, TERRAIN_SECRET_DOOR), 0);
        for (int trap = TERRAIN_FIRST_TRAP; trap < TERRAIN_KINDS; trap++)
            assert_int_equal(count_terrain(&level, trap), 0);
    }
}

TEST(special_levels_move_about_and_about_half_are_ordinary)
{
    enum { SEEDS = 200 };
    int ordinary = 0;
    for (int seed = 0; seed < SEEDS; seed++)
        for (int number = 0; number < MAIN_LEVELS; number++)
            ordinary += is_file(seed, number, "ordinary") || is_file(seed, number, "cave_mouth");
    assert_near((double)ordinary / (SEEDS * MAIN_LEVELS), 0.5, 0.06);

    for (const struct crawl_level_file *file = crawl_special_levels; file->name; file++) {
        int seen = 0;
        for (int number = file->first; number <= file->last; number++) {
            int here = 0;
            for (int seed = 0; seed < SEEDS; seed++)
                here += file_of(seed, number) == file;
            assert_true(here > 0 || number == CAVE_MOUTH_DEPTH - 1);
            seen += here;
        }
        assert_near(100.0 * seen / SEEDS, file->chance, file->chance == 100 ? 0 : 15);
    }
}

struct level_tally {
    double levels, monsters, food, floor, lit, terrain[TERRAIN_KINDS];
};

static struct level_tally tally_ordinary(int first, int last)
{
    struct level_tally sum = {0};
    for (int seed = 0; seed < 60; seed++)
        for (int number = first; number <= last; number++) {
            if (!is_file(seed, number, "ordinary"))
                continue;
            struct crawl_level level = made(seed, number);
            sum.levels++;
            sum.monsters += count_monsters(&level, NULL);
            for (int i = 0; i < level.item_count; i++)
                sum.food += crawl_item_kinds[level.items[i].kind].class == CLASS_FOOD;
            for (int square = 0; square < SQUARES; square++) {
                sum.terrain[level.terrain[square]]++;
                sum.lit +=
                    level.terrain[square] == TERRAIN_FLOOR && squares_have(&level.lit, square);
            }
        }
    sum.floor = sum.terrain[TERRAIN_FLOOR];
    return sum;
}

TEST(deeper_levels_are_darker_and_busier)
{
    struct level_tally top = tally_ordinary(0, 1), deep = tally_ordinary(11, 14);
    require(top.lit / top.floor > 0.9 && deep.lit / deep.floor < 0.6);
    require(deep.monsters / deep.levels > top.monsters / top.levels + 3);
    require(top.food >= top.levels && deep.food >= deep.levels);
    for (int terrain = TERRAIN_ROCK; terrain < TERRAIN_KINDS; terrain++)
        if (deep.terrain[terrain] == 0 && terrain != TERRAIN_CAVE_MOUTH)
            fail_msg("no ordinary level has any %s", crawl_terrains[terrain].name);
}

/* A build that fails is silently tried again, so a mistake in a file could otherwise hide. */
static void assert_mostly_builds(const char *name, const char *text, int number)
{
    enum { TRIES = 40 };
    char words[256];
    int failed = 0;
    for (int seed = 0; seed < TRIES; seed++) {
        struct karst_dice dice = dice_of(seed, 0);
        struct crawl_level level;
        struct karst_text why = KARST_TEXT(words);
        struct crawl_plan plan = crawl_plan_for(number, text, strlen(text));
        struct crawl_chance chance = {&dice, level_depth(number), RULES};
        if (!crawl_try_build(&level, &plan, chance, &why) && ++failed > TRIES / 10)
            fail_msg("%s:%s", name, words);
    }
}

TEST(every_shipped_file_builds_nearly_every_time)
{
    int levels = 0, rooms = 0;
    assert_mostly_builds("ordinary", file_of(0, 0)->text, 9);
    for (const struct crawl_level_file *file = crawl_special_levels; file->name; file++, levels++)
        assert_mostly_builds(file->name, file->text, file->last);
    for (const struct crawl_level_file *file = crawl_themed_rooms; file->name; file++, rooms++)
        assert_mostly_builds(
            file->name, test_format("%srooms 3\ncorridors\nstairs up\nstairs down\n", file->text),
            9);
    require(levels >= 8 && rooms >= 8);
}

TEST(a_file_that_never_works_still_gives_each_level_what_it_needs)
{
    for (int number = 0; number < LEVELS; number++) {
        struct karst_dice dice = dice_of(0, 0);
        struct crawl_chance chance = {&dice, level_depth(number), RULES};
        struct crawl_plan plan = crawl_plan_for(number, "room", 4);
        struct crawl_level level;
        assert_false(crawl_try_build(&level, &plan, chance, NULL));
        crawl_build(&level, &plan, chance);
        assert_null(level_broken_promise(&level, number));
    }
}

TEST(the_named_places_have_their_people)
{
    for (int seed = 0; seed < 10; seed++) {
        struct crawl_level town = made_from(seed, "town"), fort = made_from(seed, "fortress");
        struct crawl_level well = made(seed, LEVELS - 1), hall = made(seed, MAIN_LEVELS - 1);
        int for_sale = 0;
        for (int i = 0; i < town.item_count; i++)
            for_sale += (town.items[i].flags & ITEM_FOR_SALE) != 0;
        require(for_sale >= 10 && count_monsters(&town, "peddler") > 0);
        require(count_monsters(&fort, "Castellan") == 1 &&
                count_terrain(&fort, TERRAIN_WATER) > 99);
        require(count_monsters(&well, "Old Mother Tufa") == 1);
        require(count_monsters(&hall, "Sluice King") == 1);
    }
}

/* ---- The quarry ------------------------------------------------------------------------------ */

/* Whether a boulder can be rolled into the chasm while the others stay still. If so that is done.
 * `tried` has a bit for each direction in which it has left each square. */
static bool roll_into_chasm(struct crawl_level *level, int boulder, uint8_t tried[SQUARES])
{
    bool reached[SQUARES];
    level_flood(level, PASS_WALK | PASS_OPEN, reached);
    for (int direction = NORTH; direction < DIRECTIONS; direction += 2) {
        int ahead = square_next(boulder, direction), terrain = level->terrain[ahead];
        int behind = square_next(boulder, (direction + 4) % DIRECTIONS);
        if (!reached[behind] || tried[boulder] >> direction & 1 ||
            (terrain != TERRAIN_FLOOR && terrain != TERRAIN_CHASM))
            continue;
        tried[boulder] |= (uint8_t)(1 << direction);
        /* The flood starts from the stairs up, so they stand for the hero. */
        int hero = crawl_find_terrain(level->terrain, TERRAIN_STAIRS_UP);
        level->terrain[hero] = TERRAIN_FLOOR;
        level->terrain[boulder] = TERRAIN_STAIRS_UP;
        level->terrain[ahead] = terrain == TERRAIN_CHASM ? TERRAIN_FLOOR : TERRAIN_BOULDER;
        if (terrain == TERRAIN_CHASM || roll_into_chasm(level, ahead, tried))
            return true;
        level->terrain[ahead] = TERRAIN_FLOOR;
        level->terrain[boulder] = TERRAIN_BOULDER;
        level->terrain[hero] = TERRAIN_STAIRS_UP;
    }
    return false;
}

static int items_out_of_reach(const struct crawl_level *level, unsigned passage)
{
    bool reached[SQUARES];
    int count = 0;
    level_flood(level, passage, reached);
    for (int i = 0; i < level->item_count; i++)
        count += !level->items[i].carrier && !reached[level->items[i].square];
    return count;
}

/* Rolls in whichever boulders will go, for as long as any will. */
static void fill_chasm(struct crawl_level *level)
{
    for (int square = 0; square < SQUARES; square++)
        if (level->terrain[square] == TERRAIN_BOULDER &&
            roll_into_chasm(level, square, (uint8_t[SQUARES]){0}))
            square = 0;
}

TEST(the_quarry_can_be_solved_and_need_not_be)
{
    for (int seed = 0; seed < 8; seed++) {
        struct crawl_level level = made_from(seed, "quarry"), spoilt = level;
        bool reached[SQUARES];
        level_flood(&level, PASS_WALK, reached);
        assert_true(reached[crawl_find_terrain(level.terrain, TERRAIN_STAIRS_DOWN)]);
        assert_int_equal(items_out_of_reach(&level, PASS_SOMEHOW), 5);
        fill_chasm(&level);
        assert_int_equal(items_out_of_reach(&level, PASS_WALK | PASS_OPEN), 0);

        for (int i = 0; i < 2; i++)
            spoilt.terrain[crawl_find_terrain(spoilt.terrain, TERRAIN_BOULDER)] = TERRAIN_RUBBLE;
        fill_chasm(&spoilt);
        assert_int_equal(items_out_of_reach(&spoilt, PASS_SOMEHOW), 5);
    }
}
