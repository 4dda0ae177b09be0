/* The rules of Quest, one at a time. */
#include "core/games/quest/route.h"
#include "core/games/quest/sight.h"
#include "core/games/quest/townsfolk.h"
#include "tests/support/quest.h"

#define SPOT quest_field_spot
#define assert_at(body, where) assert_int_equal(quest_distance((body).spot, where), 0)

static const char *go_to(struct quest_spot spot)
{
    return test_format("go %d %d", spot.x, spot.y);
}

static bool has_feat(const struct run *run, int seat, enum quest_feat feat)
{
    return quest_hero(run, seat)->feats >> feat & 1;
}

/* ---- Walking --------------------------------------------------------------------------------- */

TEST(a_hero_walks_at_120_ms_a_step_until_told_otherwise)
{
    struct run *run = quest_field(1);
    quest_order(run, 0, "walk e");
    quest_wait(run, 119);
    assert_at(quest_hero(run, 0)->body, SPOT(50, 0));
    quest_order(run, 0, "stop");
    quest_wait(run, 20);
    assert_at(quest_hero(run, 0)->body, SPOT(50, 0));
}

/* The steps from one tile to each other, by a plain breadth-first search; or -1. */
static void flood(const struct quest_land *land, struct quest_spot from, int steps[LAND_TILES])
{
    static struct quest_spot queue[LAND_TILES];
    memset(steps, -1, LAND_TILES * sizeof *steps);
    steps[quest_tile_number(queue[0] = from)] = 0;
    for (int next = 0, end = 1; next < end; next++) {
        for (int way = 0; way < WAYS; way++) {
            struct quest_spot spot = quest_next_spot(queue[next], way);
            if (quest_is_blocked(land, spot) || steps[quest_tile_number(spot)] >= 0)
                continue;
            steps[quest_tile_number(spot)] = steps[quest_tile_number(queue[next])] + 1;
            queue[end++] = spot;
        }
    }
}

static int walk_route(const struct quest_land *land, struct quest_body *body,
                      struct quest_spot goal)
{
    int steps = 0;
    for (int way; (way = quest_next_step(land, body, goal, ANY_DETOUR)) != NO_WAY &&
                  !quest_is_blocked(land, quest_next_spot(body->spot, way));
         steps++) {
        require(steps < LAND_TILES);
        body->spot = quest_next_spot(body->spot, way);
    }
    return steps;
}

TEST(a_route_is_as_short_as_any_and_ends_as_near_as_can_be_reached)
{
    static int steps[LAND_TILES];
    struct karst_dice dice = karst_dice_open(7, 0);
    int reached = 0, missed = 0;
    for (uint64_t seed = 0; seed < 3; seed++) {
        const struct quest_land *land = &((struct quest *)quest_world(1, seed)->state)->land;
        struct quest_spot from = land->posts[karst_below(&dice, MONSTERS)].home;
        from = seed > 0 ? quest_next_spot(land->checkpoints[AT_FOREST], SOUTH) : from;
        flood(land, from, steps);
        for (int trial = 0; trial < 60; trial++) {
            int x = (int)karst_below(&dice, LAND_WIDTH);
            struct quest_spot goal = {(int16_t)x, (int16_t)karst_below(&dice, LAND_HEIGHT)};
            struct quest_body body = {.spot = from};
            int taken = walk_route(land, &body, goal), nearest = LAND_TILES;
            for (int tile = 0; tile < LAND_TILES; tile++) {
                struct quest_spot spot = {(int16_t)(tile % LAND_WIDTH),
                                          (int16_t)(tile / LAND_WIDTH)};
                if (steps[tile] >= 0 && quest_distance(spot, goal) < nearest)
                    nearest = quest_distance(spot, goal);
            }
            assert_int_equal(taken, steps[quest_tile_number(body.spot)]);
            assert_int_equal(quest_distance(body.spot, goal), nearest);
            ++*(nearest ? &missed : &reached);
        }
    }
    require(reached > 10 && missed > 10);
}

TEST(every_door_takes_a_hero_who_goes_to_it)
{
    struct run *run = quest_world(1, 2);
    const struct quest_land *land = &((struct quest *)run->state)->land;
    struct quest_hero *hero = quest_hero(run, 0);
    require(land->door_count > 8);
    for (const struct quest_door *door = land->doors; door < land->doors + land->door_count;
         door++) {
        for (int way = 0; way < WAYS; way++)
            if (!quest_is_blocked(land, quest_next_spot(door->from, way)))
                hero->body.spot = quest_next_spot(door->from, way);
        quest_order(run, 0, go_to(door->from));
        assert_at(hero->body, door->to);
        assert_int_equal(test_event(run, QUEST_PASSED)->args[0], door->is_portal);
    }
    require(has_feat(run, 0, FEAT_PORTAL) && has_feat(run, 0, FEAT_CAVES));
}

/* ---- Monsters -------------------------------------------------------------------------------- */

TEST(the_weakest_never_start_a_fight_and_the_rest_do_when_a_hero_is_close)
{
    struct run *run = quest_field(1);
    struct quest_monster *vole = quest_post(run, 0, VOLE, SPOT(1, 0));
    struct quest_monster *far = quest_post(run, 1, SKELETON, SPOT(-4, 0));
    quest_wait(run, 100);
    require(vole->foe == NOBODY && far->foe == NOBODY);
    quest_order(run, 0, go_to(SPOT(-1, 0)));
    quest_await(run, QUEST_WAS_STRUCK);
    require(vole->foe == NOBODY && far->foe == 0);
}

TEST(a_hero_strikes_every_800_ms)
{
    struct run *run = quest_field(1);
    quest_post(run, 0, GOLEM, SPOT(5, 5));
    quest_order(run, 0, "target 0");
    quest_await(run, QUEST_STRUCK);
    for (int blow = 0; blow < 3; blow++)
        assert_int_equal(quest_await(run, QUEST_STRUCK), 16);
}

TEST(a_monster_goes_for_whoever_has_hurt_it_most)
{
    struct run *run = quest_field(2);
    struct quest_monster *golem = quest_post(run, 0, GOLEM, SPOT(1, 0));
    quest_hero(run, 1)->weapon = 5;
    quest_order(run, 0, "target 0");
    quest_await(run, QUEST_WAS_STRUCK);
    assert_int_equal(golem->foe, 0);
    quest_order(run, 1, "target 0");
    quest_await(run, QUEST_WAS_STRUCK);
    assert_int_equal(test_event(run, QUEST_WAS_STRUCK)->seat, 1);
}

TEST(monsters_take_a_free_side_each_and_a_fifth_waits)
{
    struct run *run = quest_field(1);
    const struct quest *game = run->state;
    quest_hero(run, 0)->blaze_turns = BLAZE_TURNS;
    for (int i = 0; i < 5; i++)
        quest_post(run, i, HOUND, SPOT(3, i % 3 - 1));
    quest_wait(run, 100);
    unsigned sides = 0, strikers = 0;
    for (int turn = 0; turn < 60; turn++) {
        quest_wait(run, 1);
        for (int i = 0; i < run->events->count; i++) {
            int index = run->events->list[i].args[0];
            strikers |= 1U << index;
            sides |= 1U << quest_way_to(SPOT(0, 0), game->monsters[index].body.spot);
        }
    }
    assert_int_equal(sides, 15);
    assert_int_equal(seats_count(strikers), 4);
}

TEST(a_hero_cannot_hide_on_a_monsters_own_tile)
{
    struct run *run = quest_field(1);
    struct quest_monster *king = quest_post(run, 0, KILN_KING, SPOT(0, 0));
    for (int turn = 0; turn < 200 && quest_hero(run, 0)->body.health > 0; turn++)
        quest_order(run, 0, go_to(king->body.spot));
    assert_int_equal(quest_hero(run, 0)->body.health, 0);
}

TEST(no_monster_notices_a_hero_who_has_just_stood_up)
{
    for (int trial = 0; trial < 3 * CHECKPOINTS; trial += TEST_SANITIZED ? 13 : 1) {
        struct run *run = quest_world(HEROES, (uint64_t)trial);
        for (int seat = 0; seat < HEROES; seat++)
            quest_order(run, seat, test_format("bring 1 1 %d 0", trial % CHECKPOINTS));
        for (int turn = 0; turn < 60 * TURNS_A_SECOND; turn++) {
            quest_wait(run, 1);
            assert_null(test_event(run, QUEST_WAS_STRUCK));
        }
    }
}

TEST(a_monster_gives_up_50_tiles_from_home_and_is_whole_again)
{
    struct run *run = quest_field(1);
    struct quest_monster *hound = quest_post(run, 0, HOUND, SPOT(-1, 0));
    struct quest_hero *hero = quest_hero(run, 0);
    hero->weapon = 3;
    quest_order(run, 0, "act");
    require(hound->body.health < 250);
    while (hound->mood == HUNTING) {
        hero->blaze_turns = BLAZE_TURNS;
        quest_order(run, 0,
                    quest_distance(hero->body.spot, hound->body.spot) < 6 ? "walk e" : "stop");
        require(hero->body.spot.x < FIELD_X + 60);
    }
    assert_in_range(quest_distance(hero->body.spot, SPOT(-1, 0)), 51, 52);
    assert_int_equal(hound->body.health, 250);
    quest_order(run, 0, "stop");
    quest_wait(run, 300);
    assert_at(hound->body, SPOT(-1, 0));
}

TEST(a_monster_can_be_outrun)
{
    struct run *run = quest_field(1);
    struct quest_monster *golem = quest_post(run, 0, GOLEM, SPOT(-2, 0));
    quest_await(run, QUEST_WAS_STRUCK);
    quest_order(run, 0, "walk e");
    quest_wait(run, 3 * TURNS_A_SECOND);
    require(golem->mood != HUNTING && has_feat(run, 0, FEAT_ESCAPE));
}

TEST(a_monster_returns_30_s_after_its_death)
{
    struct run *run = quest_field(1);
    struct quest_monster *vole = quest_post(run, 0, VOLE, SPOT(3, 0));
    quest_order(run, 0, "act");
    quest_await(run, QUEST_KILLED);
    quest_wait(run, 599);
    assert_int_equal(vole->body.health, 0);
    quest_wait(run, 1);
    assert_int_equal(vole->body.health, 25);
    assert_at(vole->body, SPOT(3, 0));
}

TEST(act_reaches_a_monster_within_3_tiles_and_no_further)
{
    struct run *run = quest_field(1);
    quest_post(run, 0, VOLE, SPOT(2, 2));
    assert_int_equal(quest_nearest_target(run->state, 0), -1);
    quest_post(run, 1, VOLE, SPOT(2, 1));
    assert_int_equal(quest_nearest_target(run->state, 0), 1);
    quest_post(run, 2, VOLE, SPOT(0, -1));
    quest_post(run, 3, VOLE, SPOT(0, 1));
    assert_int_equal(quest_nearest_target(run->state, 0), 3); /* which it faces */
}

/* ---- Health and items ------------------------------------------------------------------------ */

TEST(out_of_a_fight_a_twenty_fifth_comes_back_every_2_s_and_in_one_nothing_does)
{
    struct run *run = quest_field(1);
    struct quest_hero *hero = quest_hero(run, 0);
    hero->armour = 5;
    hero->body.health = 10;
    quest_wait(run, 10 * 40);
    assert_int_equal(hero->body.health, 10 + 10 * 8);
    hero->blaze_turns = BLAZE_TURNS;
    quest_post(run, 0, KILN_KING, SPOT(1, 0));
    quest_wait(run, BLAZE_TURNS - 1);
    assert_int_equal(hero->body.health, 90);
    quest_await(run, QUEST_WAS_STRUCK);
    require(hero->body.health < 90);
}

static bool takes(struct run *run, enum quest_item item)
{
    memset(((struct quest *)run->state)->items, 0, sizeof((struct quest){0}).items);
    quest_drop(run->state, SPOT(0, 0), item);
    quest_hero(run, 0)->calm_turns = 0;
    quest_wait(run, 1);
    return test_event(run, QUEST_TOOK);
}

TEST(an_item_is_taken_only_if_it_is_better)
{
    struct run *run = quest_field(1);
    struct quest_hero *hero = quest_hero(run, 0);
    require(takes(run, WEAPON(4)) && !takes(run, WEAPON(4)) && !takes(run, WEAPON(3)));
    require(takes(run, ARMOUR(6)) && !takes(run, ARMOUR(5)) && !takes(run, FLASK));
    assert_int_equal(hero->weapon * 1000 + hero->body.health, 4230);
    hero->body.health = 1;
    require(takes(run, FLASK) && hero->body.health == 41);
    require(takes(run, MEAL) && hero->body.health == 141);
    require(takes(run, MEAL) && hero->body.health == 230);
    require(takes(run, FIRE_POTION) && hero->blaze_turns == 15 * 20);
}

TEST(a_drop_lasts_14_s)
{
    struct run *run = quest_field(1);
    struct quest_spot spot;
    quest_drop(run->state, SPOT(5, 0), FLASK);
    quest_wait(run, 14 * 20 - 1);
    require(quest_find_target(run->state, 0, FIRST_ITEM_ID, &spot));
    quest_wait(run, 1);
    require(!quest_find_target(run->state, 0, FIRST_ITEM_ID, &spot));
}

TEST(a_chest_has_its_item_once_for_each_hero)
{
    struct run *run = quest_world(2, 3);
    struct quest_spot spot;
    for (int seat = 0; seat < 2; seat++) {
        quest_order(run, seat, "target 400");
        quest_await(run, QUEST_OPENED);
        assert_int_equal(quest_hero(run, seat)->weapon, 2);
        require(!quest_find_target(run->state, seat, FIRST_CHEST_ID, &spot));
    }
}

TEST(what_is_in_a_chest_goes_to_its_opener_and_not_to_a_fellow_on_the_same_tile)
{
    for (int phase = 0; phase < HEROES; phase++) {
        struct run *run = quest_world(2, 3);
        struct quest_spot chest = ((struct quest *)run->state)->land.chests[0].spot;
        quest_hero(run, 0)->body.spot = quest_hero(run, 1)->body.spot =
            quest_next_spot(chest, SOUTH);
        quest_wait(run, phase);
        quest_order(run, 1, "target 400");
        require(quest_hero(run, 0)->weapon == 1 && quest_hero(run, 1)->weapon == 2);
    }
}

TEST(a_hidden_chest_appears_when_all_its_guards_are_dead)
{
    struct run *run = quest_field(1);
    struct quest *game = run->state;
    for (int i = 0; i < 2; i++) {
        quest_post(run, i, VOLE, SPOT(2, i));
        game->land.posts[i].guards = PLAIN_CHESTS;
    }
    for (int i = 0; i < 2; i++) {
        require(!quest_chest_is_there(game, PLAIN_CHESTS));
        quest_order(run, 0, test_format("target %d", i));
        quest_await(run, QUEST_KILLED);
    }
    require(test_event(run, QUEST_UNCOVERED) && quest_chest_is_there(game, PLAIN_CHESTS));
}

TEST(the_townsfolk_say_their_lines_in_turn)
{
    struct run *run = quest_world(1, 4);
    for (int i = 0; i <= LINES_EACH; i++) {
        quest_order(run, 0, test_format("target %d", FIRST_PERSON_ID + REEVE));
        if (!test_event(run, QUEST_TALKED))
            quest_await(run, QUEST_TALKED);
        assert_int_equal(test_event(run, QUEST_TALKED)->args[1], i % LINES_EACH);
    }
    for (int i = 0; i < PEOPLE * LINES_EACH; i++)
        require(strlen(quest_townsfolk[i / LINES_EACH].lines[i % LINES_EACH]) > 10);
}

/* ---- Death, and characters ------------------------------------------------------------------- */

TEST(the_fallen_revive_at_the_last_checkpoint_with_their_gear)
{
    struct run *run = quest_world(1, 5);
    const struct quest_land *land = &((struct quest *)run->state)->land;
    struct quest_hero *hero = quest_hero(run, 0);
    assert_int_equal(test_type(run, "revive"), KARST_REFUSED);
    quest_order(run, 0, go_to(land->checkpoints[AT_NORTH_GATE]));
    quest_await(run, QUEST_LIT);
    hero->armour = 2;
    hero->body.spot = land->posts[MONSTERS - 1].home;
    quest_order(run, 0, "stop");
    quest_await(run, QUEST_DIED);
    struct quest_spot grave = hero->body.spot;
    quest_order(run, 0, "walk s");
    assert_at(hero->body, grave);
    quest_order(run, 0, "revive");
    assert_in_range(quest_distance(hero->body.spot, land->checkpoints[AT_NORTH_GATE]), 1, 3);
    assert_int_equal(hero->body.health, 110);
}

TEST(a_character_comes_with_its_player_and_an_impossible_one_is_refused)
{
    static const uint8_t impossible[][7] = {{DO_BRING, 8, 1},     {DO_BRING, 0, 1},
                                            {DO_BRING, 1, 7},     {DO_BRING, 1, 0},
                                            {DO_BRING, 1, 1, 20}, {DO_BRING, 1, 1, 0, 0, 0, 16}};
    struct run *first = quest_world(1, 6), *second = quest_world(1, 7);
    struct step step = {.kind = STEP_TURN, .inputs = {{.size = 7}}};
    for (size_t i = 0; i < COUNT(impossible); i++) {
        memcpy(step.inputs[0].bytes, impossible[i], 7);
        assert_int_equal(run_apply(second, &step, &test_error), KARST_REFUSED);
        assert_contains(test_error.message, "There is no such");
    }
    quest_order(first, 0, "bring 7 6 10 1025");
    quest_game.character(first->state, 0, &step.inputs[0]);
    quest_wait(second, 10);
    assert_ok(run_apply(second, &step, &test_error));
    const struct quest_hero *hero = quest_hero(second, 0);
    require(hero->weapon == 7 && hero->armour == 6 && hero->body.health == 230);
    require(hero->region == DESERT && has_feat(second, 0, FEAT_TALK));
    assert_int_equal(run_apply(second, &step, &test_error), KARST_REFUSED);
}

TEST(a_world_ends_with_the_king_or_the_clock_only_if_it_is_set_to)
{
    struct run *run = test_run(&quest_game, "seconds=3", 1, 0);
    quest_wait(run, 60);
    assert_string_equal(run_outcome(run), "time");
    run = test_run(&quest_game, "", 1, 0);
    test_set(run, "king_has_fallen", 1);
    assert_string_equal(run_outcome(run), "won");
    run = quest_world(1, 0);
    test_set(run, "king_has_fallen", 1);
    assert_null(run_outcome(run));
}

TEST(lines_are_read_as_people_type_them)
{
    static const char *const same[][2] = {{"n", "walk n"},
                                          {"walk north", "walk n"},
                                          {"Go West", "walk w"},
                                          {"go 12, 300", "go 12 300"},
                                          {"go to 12 300!", "go 12 300"},
                                          {"target 7", "target 7"}};
    static const char *const refused[] = {
        "go 170 3",   "go 1 99999999999999999999", "go -1 3",       "walk up",
        "target 548", "act now please x",          "bring 8 1 0 0", "fly"};
    struct karst_input input;
    char line[64];
    for (size_t i = 0; i < COUNT(same); i++) {
        assert_int_equal(input_parse(&quest_game, same[i][0], &input, NULL), KARST_PARSED);
        quest_format(&input, (struct karst_text[]){TEXT(line)});
        assert_string_equal(line, same[i][1]);
    }
    for (size_t i = 0; i < COUNT(refused); i++)
        if (input_parse(&quest_game, refused[i], &input, NULL) != KARST_MALFORMED)
            fail_msg("\"%s\" was not refused", refused[i]);
    assert_int_equal(input_parse(&quest_game, "go 12", &input, NULL), KARST_INCOMPLETE);
}
