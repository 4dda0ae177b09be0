/* The language of Crawl's level files. */
#include "core/dice.h"
#include "core/games/crawl/levels/script.h"
#include "tests/support/level_promises.h"
#include "tests/support/shell.h"

/* Three lines, which make a floor from (1,1) to (40,10) with stairs in its last row. */
#define YARD \
    "terrain floor at rect (1,1) to (40,10)\nstairs up at (39,10)\nstairs down at (40,10)\n"

/* NULL if the file is accepted. */
static const char *refusal_of(const char *text, size_t size)
{
    static const struct karst_game game = {.rules_version = 1};
    char words[512];
    struct karst_text why = KARST_TEXT(words);
    struct karst_dice dice = karst_dice_open(0, 0);
    return crawl_check_level_file(&game, 0, text, size, &dice, &why) ? NULL
                                                                     : test_format("%s", words);
}

static void assert_refused(const char *text, const char *start)
{
    const char *why = refusal_of(text, strlen(text));
    if (!why || strncmp(why, start, strlen(start)) != 0)
        fail_msg("%.300s\nshould give: %s\nbut gives:   %s", text, start, why ? why : "a level");
}

static struct crawl_level level;
static int depth;

static void build_seed(const char *text, int seed)
{
    const char *why = refusal_of(text, strlen(text));
    if (why)
        fail_msg("%s\nis refused: %s", text, why);
    struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_RULES), 0);
    memset(&level, 0, sizeof level);
    depth = crawl_make_own_level(&level, text, strlen(text), 1, &dice);
    assert_null(level_broken_promise(&level, 0));
}

static void build(const char *text)
{
    build_seed(text, 0);
}

static int terrain_at(int x, int y)
{
    return level.terrain[square_at(x, y)];
}

static int count_of(int terrain)
{
    int count = 0;
    for (int square = 0; square < SQUARES; square++)
        count += level.terrain[square] == terrain;
    return count;
}

static int selected(const char *selection)
{
    build(test_format(YARD "terrain moss at %s\n", selection));
    return count_of(TERRAIN_MOSS);
}

static const char *monster_name(int index)
{
    return crawl_monster_kinds[level.monsters[index].kind].name;
}

static char *repeated(const char *piece, int count)
{
    size_t length = strlen(piece);
    char *text = test_defer(free, calloc(count * length + 1, 1));
    for (int i = 0; i < count; i++)
        memcpy(text + i * length, piece, length + 1);
    return text;
}

/* ---- Features -------------------------------------------------------------------------------- */

TEST(a_level_has_a_name_a_greeting_a_depth_and_flags)
{
    build(YARD);
    require(depth == 1 && level.flags == 0 && !level.name[0] && !level.greeting[0]);
    build(
        "name \"Zoë's #1 <b>\"\ngreeting \"100%s  李雷\"\ndepth 9\nno teleport\nno wanderers\n" YARD);
    assert_string_equal(level.name, "Zoë's #1 <b>");
    assert_string_equal(level.greeting, "100%s  李雷");
    require(depth == 9 && level.flags == (LEVEL_NO_TELEPORT | LEVEL_NO_WANDERERS));
    build(YARD "no digging\n0%: name \"Not this\"");
    require(level.flags == LEVEL_NO_DIGGING && !level.name[0]);
}

TEST(a_door_is_lit_if_the_floor_beside_it_is)
{
    build("map at (5,3), lit\n/<>+\nend\nmap at (15,0)\n./\nend\n");
    require(squares_have(&level.lit, square_at(5, 3)) && squares_have(&level.lit, square_at(8, 3)));
    require(terrain_at(21, 3) == TERRAIN_DOORWAY && !squares_have(&level.lit, square_at(21, 3)));
}

TEST(a_map_is_drawn_with_its_legend_and_marks)
{
    static const uint8_t row[] = {
        TERRAIN_STAIRS_UP,   TERRAIN_STAIRS_DOWN, TERRAIN_WALL,        TERRAIN_WALL,
        TERRAIN_FLOOR,       TERRAIN_CORRIDOR,    TERRAIN_DOORWAY,     TERRAIN_OPEN_DOOR,
        TERRAIN_CLOSED_DOOR, TERRAIN_LOCKED_DOOR, TERRAIN_SECRET_DOOR, TERRAIN_FOUNTAIN,
        TERRAIN_WATER,       TERRAIN_CHASM,       TERRAIN_BARS,        TERRAIN_BOULDER,
        TERRAIN_RUBBLE,      TERRAIN_MOSS,        TERRAIN_COLUMN,      TERRAIN_FLOOR};
    build(
        "map at (5,3), lit\n   <>-|.#/'+*?{~:=0,\"8Q\n   ^q\nend\nitem at each Q\nboulder at (2,1)");
    assert_memory_equal(&level.terrain[square_at(5, 3)], row, sizeof row);
    require(terrain_at(5, 4) >= TERRAIN_FIRST_TRAP && terrain_at(7, 4) == TERRAIN_BOULDER);
    require(level.item_count == 2 && level.items[1].square == square_at(6, 4));
    require(terrain_at(4, 2) == TERRAIN_WALL && terrain_at(3, 2) == TERRAIN_ROCK);
    require(squares_have(&level.lit, square_at(9, 3)));

    build("map\n<..>\nend");
    require(terrain_at(38, 10) == TERRAIN_STAIRS_UP && crawl_squares_count(&level.lit) == 0);
    build(test_format("map\n%s\n|<>%s|\n%s%s\nend", repeated("-", 80), repeated(".", 76),
                      repeated("|\n", 18), repeated("-", 80)));
    assert_int_equal(terrain_at(1, 1), TERRAIN_STAIRS_UP);
}

TEST(a_mirrored_map_takes_its_points_with_it)
{
    struct crawl_squares corners = {0};
    for (int seed = 0; seed < 30; seed++) {
        build_seed("map mirrored\n<...\n...>\nend\nfountain at (1,0)", seed);
        int up = crawl_find_terrain(level.terrain, TERRAIN_STAIRS_UP);
        assert_int_equal(abs(crawl_find_terrain(level.terrain, TERRAIN_FOUNTAIN) - up), 1);
        squares_add(&corners, up);
    }
    assert_int_equal(crawl_squares_count(&corners), 4);
}

TEST(selections_select)
{
    assert_int_equal(selected("(3,4)"), 1);
    assert_int_equal(terrain_at(3, 4), TERRAIN_MOSS);
    assert_int_equal(selected("rect (6,5) to (2,3)"), 15);
    assert_int_equal(selected("line (2,2) to (10,6)"), 9);
    assert_int_equal(terrain_at(6, 4), TERRAIN_MOSS);
    assert_int_equal(selected("floor"), 398);
    assert_int_equal(selected("everywhere"), 78 * 19 - 2);
    assert_int_equal(selected("not floor"), 78 * 19 - 400);
    assert_int_equal(selected("grow (5,5)"), 9);
    assert_int_equal(selected("grow (1,1) by 3"), 16);
    assert_int_equal(selected("grow stairs up within floor"), 4);
    assert_int_equal(selected("random floor"), 1);
    assert_int_equal(selected("0% of floor"), 0);
    assert_in_range(selected("(25% of floor)"), 70, 130);
    assert_int_equal(selected("grow (5,5) plus grow (6,5)"), 12);
    assert_int_equal(selected("grow (5,5) within grow (6,5)"), 6);
    assert_int_equal(selected("grow (5,5) minus grow (6,5) plus (6,5)"), 4);
    assert_int_equal(selected("grow (5,5) minus (grow (6,5) plus (4,5))"), 2);
}

TEST(a_flood_keeps_to_one_terrain_and_a_reach_goes_where_the_hero_can)
{
    const char *cut = YARD "terrain water at line (5,1) to (5,10)\nterrain rubble at (1,1)\n";
    build(test_format("%sterrain moss at flood (2,2)", cut));
    assert_int_equal(count_of(TERRAIN_MOSS), 39);
    build(test_format("%sterrain moss at reach (2,2)", cut));
    assert_int_equal(count_of(TERRAIN_MOSS), 40);
}

TEST(regions_are_named_and_blocks_work_in_them)
{
    build(YARD
          "region Nook = rect (2,2) to (3,3)\nregion nook = NOOK plus (4,2)\n"
          "in nook:\n  terrain moss at here\n  light\n  repeat 5: item wand\nend\ndarken (4,2)");
    require(count_of(TERRAIN_MOSS) == 5 && crawl_squares_count(&level.lit) == 4);
    for (int i = 0; i < 5; i++)
        assert_int_equal(level.terrain[level.items[i].square], TERRAIN_MOSS);
}

TEST(chances_and_repeats_fall_as_they_say)
{
    build(YARD "repeat 200:\n 25%: fountain\n else: boulder\nend");
    assert_in_range(count_of(TERRAIN_FOUNTAIN), 30, 70);
    assert_int_equal(count_of(TERRAIN_FOUNTAIN) + count_of(TERRAIN_BOULDER), 200);
    build(YARD "0%:\n boulder\nelse:\n 100%:\n  fountain\n end\n fountain\nend\nrepeat 0: boulder");
    require(count_of(TERRAIN_FOUNTAIN) == 2 && count_of(TERRAIN_BOULDER) == 0);
    unsigned counts = 0;
    for (int seed = 0; seed < 30; seed++) {
        build_seed(YARD "repeat 2 to 4: repeat 2: fountain", seed);
        counts |= 1U << count_of(TERRAIN_FOUNTAIN);
    }
    assert_int_equal(counts, 1 << 4 | 1 << 6 | 1 << 8);
}

TEST(a_list_deals_every_entry_before_any_comes_again)
{
    unsigned firsts = 0;
    for (int seed = 0; seed < 20; seed++) {
        build_seed(YARD "shuffle kinds = moss, \"rubble\",\n  deep water\n"
                        "shuffle spots = (1,1), (2,1), (3,1), (4,1), (5,1), rect (6,1) to (6,1)\n"
                        "repeat 6: terrain pick kinds at pick spots",
                   seed);
        require(count_of(TERRAIN_MOSS) == 2 && count_of(TERRAIN_WATER) == 2);
        assert_int_equal(count_of(TERRAIN_RUBBLE), 2);
        firsts |= 1U << terrain_at(1, 1);
    }
    assert_int_equal(__builtin_popcount(firsts), 3);
}

TEST(monsters_go_by_name_or_letter)
{
    build(YARD "terrain water at (9,9)\nmonster CAVE  Rat at (2,2)\nmonster awake sluice king\n"
               "monster D, peaceful\nmonster blind eel\nmonster \"peddler\" dozing\n"
               "monster stranglecap\nmonster\nmonster stray cur pack awake at (20,5)");
    require(!strcmp(monster_name(0), "cave rat") && level.monsters[0].square == square_at(2, 2));
    require(level.monsters[0].mood == MOOD_DOZING && level.monsters[4].mood == MOOD_DOZING);
    require(!strcmp(monster_name(1), "the Sluice King") &&
            level.monsters[1].mood == MOOD_WANDERING);
    require(crawl_monster_kinds[level.monsters[2].kind].letter == 'D');
    require(level.monsters[2].mood == MOOD_PEACEFUL && level.monsters[3].square == square_at(9, 9));
    assert_string_equal(monster_name(5), "stranglecap");
    assert_int_equal(crawl_monster_kinds[level.monsters[6].kind].depth, 1);
    require(!strcmp(monster_name(8), "stray cur") && level.monsters[8].mood == MOOD_WANDERING);
}

TEST(items_go_by_name_or_class)
{
    build(YARD "item +2 Mattock, cursed at (2,2)\nitem 12 arrows for sale\nitem scroll\n"
               "item 3 potions of haste\nitem 70 to 72 gold\nitem wand of sparks +4\n"
               "item -1 buckler\nitem any\nitem miner’s pasty");
    const struct crawl_item *items = level.items;
    require(items[0].kind == crawl_item_named("mattock") && items[0].square == square_at(2, 2));
    require(items[0].bonus == 2 && items[0].flags == ITEM_CURSED);
    require(items[1].count == 12 && items[1].flags == ITEM_FOR_SALE);
    assert_int_equal(crawl_item_kinds[items[2].kind].class, CLASS_SCROLL);
    require(items[3].kind == crawl_item_named("potion of haste") && items[3].count == 3);
    require(items[4].kind == ITEM_GOLD && items[4].count >= 70 && items[4].count <= 72);
    require(items[5].bonus == 4 && items[6].bonus == -1 && items[6].flags == 0);
    assert_int_equal(level.item_count, 9);
    assert_int_equal(items[8].kind, crawl_item_named("miner's pasty"));
}

TEST(every_name_in_the_tables_can_be_written_bare)
{
    for (int kind = FIRST_MONSTER; kind < crawl_monster_kind_count; kind++) {
        build(
            test_format(YARD "terrain water at (1,1)\nmonster %s", crawl_monster_kinds[kind].name));
        assert_int_equal(level.monsters[0].kind, kind);
    }
    for (int kind = ITEM_MEAT; kind < crawl_item_kind_count; kind++) {
        char name[64];
        struct karst_text text = KARST_TEXT(name);
        if (!crawl_item_kinds[kind].name)
            continue;
        crawl_say_item(&text, &(struct crawl_seen_item){(uint8_t)kind, (uint8_t)kind, .count = 1},
                       ARTICLE_NONE);
        build(test_format(YARD "item %s", name));
        assert_int_equal(level.items[0].kind, kind);
    }
    for (int kind = TERRAIN_FOUNTAIN; kind < TERRAIN_KINDS; kind++) {
        build(test_format(YARD "terrain %s at (2,2)", crawl_terrains[kind].name));
        assert_int_equal(terrain_at(2, 2), kind);
    }
}

TEST(traps_and_doors_are_of_a_given_kind_or_any)
{
    build(YARD "trap flame jet at (2,2)\ntrap at each line (3,3) to (4,3)\ndoor secret at (5,5)\n"
               "terrain wall at line (9,1) to (9,10)\ndoor locked\ndoor at (7,7)");
    assert_string_equal(crawl_terrains[terrain_at(2, 2)].name, "flame jet");
    require(terrain_at(3, 3) >= TERRAIN_FIRST_TRAP && terrain_at(4, 3) >= TERRAIN_FIRST_TRAP);
    require(terrain_at(5, 5) == TERRAIN_SECRET_DOOR && terrain_is_door(terrain_at(7, 7)));
    assert_int_equal(square_x(crawl_find_terrain(level.terrain, TERRAIN_LOCKED_DOOR)), 9);
}

TEST(terrain_never_buries_anything)
{
    build(YARD "monster olm at (2,2)\nitem ring at (3,2)\nterrain moss at (3,2)\n"
               "terrain wall at everywhere");
    require(terrain_at(2, 2) == TERRAIN_FLOOR && terrain_at(3, 2) == TERRAIN_MOSS);
    require(count_of(TERRAIN_FLOOR) == 1 && terrain_at(39, 10) == TERRAIN_STAIRS_UP);
}

TEST(rooms_are_placed_filled_and_joined)
{
    for (int seed = 0; seed < 20; seed++) {
        build_seed("depth 16\nroom 5 by 3 at (4,4), lit, doors locked:\n stairs up at (4,2)\nend\n"
                   "room 3 to 4 by 2, dark, aside, doors secret: stairs down\ncorridors",
                   seed);
        require(terrain_at(8, 6) == TERRAIN_STAIRS_UP &&
                crawl_squares_count(&level.lit) == 5 * 3 + 1);
        require(count_of(TERRAIN_LOCKED_DOOR) == 1 && count_of(TERRAIN_SECRET_DOOR) == 1);
        assert_in_range(count_of(TERRAIN_FLOOR), 19, 21);
    }
    build("themed room\nrooms 6\ncorridors\nstairs up\nstairs down\nstock food");
    require(count_of(TERRAIN_CORRIDOR) > 40 && level.item_count >= 1);
    build("map\n<A          B>\nend\ncorridor from A to B");
    assert_true(count_of(TERRAIN_CORRIDOR) >= 10);
}

TEST(caverns_and_mazes_are_in_one_piece)
{
    static const char *const kinds[] = {"cavern", "maze"};
    for (int seed = 0; seed < 20; seed++) {
        build_seed(test_format("%s rect (11,3) to (51,15)\nstairs up\nstairs down\n"
                               "terrain moss at reach stairs up",
                               kinds[seed % 2]),
                   seed);
        require(count_of(TERRAIN_FLOOR) == 0 && count_of(TERRAIN_MOSS) > 40);
        if (seed % 2)
            assert_int_equal(count_of(TERRAIN_MOSS) + 2, 2 * 21 * 7 - 1);
    }
}

TEST(stock_gives_what_is_asked_for)
{
    build(YARD "stock gold");
    require(level.monsters[0].kind == MONSTER_NONE && level.items[0].kind == ITEM_GOLD);
    build(YARD "stock");
    require(level.monsters[2].kind != MONSTER_NONE && level.item_count >= 7);
}

/* ---- What people really type ----------------------------------------------------------------- */

TEST(untidy_files_give_the_same_level)
{
    static const char *const untidy[] = {
        "name \"Hall\"\r\nmap\r\n  <.A.\r\n  ..\">\r\nend\r\n50%: item -1 cudgel at A\r\n",
        "name \"Hall\"\rmap\r  <.A.\r  ..\">\rend\r50%: item -1 cudgel at A",
        ("\xef\xbb\xbf\n\n# Mine\nNAME \"Hall\" # so\nMap:\n\n\t<.a. \n        ..\">\t\n END # map\n"
         "\t50 % :  Item  CUDGEL,-1 AT A\n\n"),
        "name\u00a0“Hall”\nmap\n\u00a0<.A.\n ..”>\nend\n50%: item –1 “cudgel” at A\n",
    };
    for (int seed = 0; seed < 4; seed++) {
        build_seed("name \"Hall\"\nmap\n<.A.\n..\">\nend\n50%: item -1 cudgel at A\n", seed);
        const struct crawl_level clean = level;
        for (int i = 0; i < LENGTH(untidy); i++) {
            build_seed(untidy[i], seed);
            assert_string_equal(level.name, clean.name);
            assert_memory_equal(level.terrain, clean.terrain, sizeof clean.terrain);
            assert_memory_equal(level.items, clean.items, sizeof clean.items);
        }
    }
}

TEST(a_mistake_gets_its_line_and_column)
{
    static const char *const mistakes[][2] = {
        {"monstr olm", "4:1: there is no statement \"monstr\"; did you mean \"monster\"?"},
        {"monster cave rta", "4:9: there is no monster \"cave rta\"; did you mean \"cave rat\"?"},
        {"monster troll", "4:9: there is no monster \"troll\"; did you mean \"bridge troll\"?"},
        {"monster Z", "4:9: no monster that is met at random has the letter Z"},
        {"monster olm awake now",
         "4:19: expected at, awake, dozing, peaceful or pack, not \"now\""},
        {"item potion of heeling", "4:6: there is no item \"potion of heeling\"; did you mean "
                                   "\"potion of healing\"?"},
        {"item xyzzy", "4:6: there is no item \"xyzzy\"; try a name"},
        {"item cudgel +31", "4:14: expected a number from 0 to 30, not \"31\""},
        {"item prize", "4:6: a dungeon of one level has no prize"},
        {"terrain cave mouth at (2,2)", "4:9: a dungeon of one level has no caverns"},
        {"terrain lava at (2,2)", "4:9: there is no terrain \"lava\""},
        {"terrain moss", "4:13: expected \"at\" before the end of the line"},
        {"trap moss", "4:6: there is no trap \"moss\""},
        {"fountain at 3,4", "4:13: expected a place, such as (12,3), not \"3\""},
        {"fountain at (3 4)", "4:16: expected \",\", not \"4\""},
        {"fountain at (99999999999999999999,4)", "4:14: expected a number from 0 to 79"},
        {"fountain at (0,4)", "4:13: this is square (0,4) of the level, which runs from"},
        {"fountain at X", "4:13: there is no mark, region or terrain \"X\"; draw it"},
        {"fountain fountain", "4:10: expected the end of the line"},
        {"region floor = (1,1)", "4:8: \"floor\" already has a meaning"},
        {"name \"Zoë\" é", "4:12: expected the end of the line, not \"é\""},
        {"name \"Hall", "4:6: this text has no closing quote"},
        {"name \"a\x1b[2J\"", "4:6: text must be UTF-8, with no tab or other control"},
        {"\x1b[2J", "4:1: expected a statement, such as map or monster here"},
        {"101%: boulder", "4:1: expected a number from 0 to 100"},
        {"50% boulder", "4:5: expected \":\""},
        {"repeat 5 to 2: boulder", "4:13: expected a number from 5 to 200"},
        {"\r\n\r  repeat 2:\n boulder", "6:3: this block has no \"end\""},
        {"50%:\n boulder", "4:1: this block has no \"end\""},
        {"end", "4:1: there is no block to end"},
        {"boulder\nelse: boulder", "5:1: \"else\" must follow a chance"},
        {"0%: repeat 0: item spoon", "4:20: there is no item \"spoon\""},
        {"shuffle a = olm, olf\n0%: monster pick a", "4:18: there is no monster \"olf\""},
        {"shuffle a = pick a", "4:13: a list cannot pick from a list"},
        {"item pick a", "4:11: there is no list \"a\""},
        {"map\n ...\n .@.\nend", "6:3: a map is drawn with letters and"},
        {"map\n...", "4:1: this map has no \"end\""},
        {"map\nend", "4:1: this map is blank"},
        {"map at (77,3)\n.....\nend", "4:1: this map would go over the edge"},
        {"map at (77,3)\n...\nend", "5:3: only a wall can be on the edge"},
        {"monster olm at (60,3)", "4:1: there is no square here that this monster can be on"},
        {"maze moss", "4:1: this selects no square"},
        {"room 5 by 5 at (3,3)", "4:1: there is no space for this room"},
        {"corridor (3,3) to (60,3)", "4:1: no corridor can be dug"},
        {"stairs up", "4:1: the level already has a stairway up"},
        {"terrain stairs down at (2,2)", "4:1: the level has one stairway down too many"},
    };
    for (int i = 0; i < LENGTH(mistakes); i++)
        assert_refused(test_format(YARD "%s", mistakes[i][0]), mistakes[i][1]);
}

TEST(a_level_with_no_way_through_is_refused)
{
    assert_refused("", "1:1: the level has no stairway up");
    assert_refused("map\n<..\nend", "1:1: the level has no stairway down");
    for (const char *barrier = "|~:=8 "; *barrier; barrier++)
        assert_refused(test_format("map\n<.%c.>\nend", *barrier), "2:5: there is no way through");
    for (const char *barrier = "+*?0^"; *barrier; barrier++)
        build(test_format("map\n<.%c.>\nend", *barrier));
    assert_refused("room: stairs up\nroom: stairs down", "2:7: there is no way through");

    const char *seldom = "map\n<A>\nend\n95%: terrain wall at A";
    assert_contains(refusal_of(seldom, strlen(seldom)), "of 32 trial builds worked");
    for (int seed = 0; seed < 30; seed++) {
        build_seed("map\n<A>\nend\n50%: terrain wall at A", seed);
        assert_int_equal(count_of(TERRAIN_FLOOR), 1);
    }
}

static const char *numbered(const char *before, const char *after, int count)
{
    const char *text = YARD;
    for (int i = 0; i < count; i++)
        text = test_format("%s%s%d%s\n", text, before, i, after);
    return text;
}

static const char *rooms_in_rows(int count)
{
    const char *text = YARD;
    for (int i = 0; i < count; i++)
        text = test_format("%sroom 1 by 1 at (%d,15)\n", text, 2 + 2 * i);
    return text;
}

TEST(each_limit_can_be_reached_and_not_passed)
{
    const char *cases[][3] = {
        {test_format(YARD "%s", repeated("\n", MAX_LEVEL_FILE - (int)strlen(YARD))),
         repeated("\n", MAX_LEVEL_FILE + 1), "1:1: a level file may have 32768 bytes"},
        {test_format(YARD "%sboulder", repeated("9%: ", MAX_NESTING)),
         test_format(YARD "%sboulder", repeated("9%: ", 8000)), "4:53: this is nested more"},
        {test_format(YARD "light %shere", repeated("not ", MAX_NESTING - 1)),
         test_format(YARD "light %s", repeated("(", 30000)), "4:19: this is nested more"},
        {YARD "repeat 200: fountain", YARD "repeat 201: fountain", "4:8: expected a number"},
        {YARD "repeat 100: repeat 10: light",
         test_format(YARD "%slight", repeated("repeat 200: ", 11)),
         "4:37: this could take too long"},
        {YARD "repeat 3: corridors", YARD "0%: repeat 4: corridors", "4:15: this could take too"},
        {YARD "repeat 64: monster olm", YARD "repeat 65: monster olm",
         "4:12: a level can hold 64 monsters"},
        {YARD "item ring at each rect (1,1) to (40,5)", YARD "item at each floor",
         "4:1: a level can hold 200 items"},
        {rooms_in_rows(MAX_ROOMS), rooms_in_rows(25), "28:1: a level can have 24 rooms"},
        {numbered("region r", " = here", MAX_REGIONS), numbered("region r", " = here", 41),
         "44:8: a file may have 40 regions"},
        {numbered("shuffle s", " = a", MAX_LISTS), numbered("shuffle s", " = a", 9),
         "12:1: a file may have 8 lists"},
        {test_format(YARD "shuffle s = %sa", repeated("a,", MAX_ENTRIES - 1)),
         test_format(YARD "shuffle s = %sa", repeated("a,", 32)), "4:77: a list may have 32"},
        {test_format(YARD "name \"%s\"", repeated("n", 31)),
         test_format(YARD "name \"%s\"", repeated("é", 16)), "4:6: this text has 32 bytes"},
        {test_format(YARD "greeting \"%s\"", repeated("g", 159)),
         test_format(YARD "greeting \"%s\"", repeated("g", 160)), "4:10: this text has 160"},
        {test_format(YARD "map\n%send", repeated("|\n", 21)),
         test_format(YARD "map\n%send", repeated("|\n", 22)), "26:1: a map may be 80 wide and 21"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        build(cases[i][0]);
        assert_refused(cases[i][1], cases[i][2]);
    }
}

TEST(the_example_is_the_manuals_and_any_part_of_it_is_safe)
{
    const char *example = file_text(source_path("examples/mill.level"));
    assert_contains(file_text(source_path("docs/crawl-levels.md")), example);
    build(example);
    assert_string_equal(level.name, "The Dry Mill");
    for (size_t size = 1; size < strlen(example); size++) {
        char *cut = memcpy(test_defer(free, malloc(size)), example, size);
        const char *why = refusal_of(cut, size);
        require(!why || strtol(why, NULL, 10) > 0);
    }
}
