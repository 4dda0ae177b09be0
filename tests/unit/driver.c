/* Dice, fields and the turn driver, through the hunt. */
#include "core/game.h"
#include "core/games/wumpus/wumpus.h"
#include "core/setup.h"
#include "tests/support/games.h"

TEST(dice_are_even_within_a_turn_and_across_turns)
{
    enum { DRAWS = 360000 };
    int pairs[2][36] = {{0}};
    uint64_t key = karst_dice_key(7, DICE_RULES);
    for (uint32_t turn = 0; turn < 2 * DRAWS; turn += 2) {
        struct karst_dice dice = karst_dice_open(key, turn), next = karst_dice_open(key, turn + 1);
        uint32_t first = karst_below(&dice, 6);
        pairs[0][6 * first + karst_below(&dice, 6)]++;
        pairs[1][6 * first + karst_below(&next, 6)]++;
    }
    for (int i = 0; i < 36; i++) {
        assert_near(pairs[0][i], DRAWS / 36.0, 400);
        assert_near(pairs[1][i], DRAWS / 36.0, 400);
    }
}

TEST(a_large_bound_is_not_biased)
{
    /* Scaling alone would make a half of these multiples of three, not a third. */
    struct karst_dice dice = karst_dice_open(1, 0);
    int multiples = 0;
    for (int i = 0; i < 30000; i++)
        multiples += karst_below(&dice, 3U << 30) % 3 == 0;
    assert_near(multiples, 10000, 350);
    assert_int_equal(dice.draws, 30000);
}

TEST(a_refused_step_changes_nothing)
{
    struct run *run = test_run(&wumpus_game, "", 2, 1);
    uint8_t before[DIGEST_SIZE], after[DIGEST_SIZE];
    run_digest(run, before);
    struct step out_of_turn = test_random_turn(run);
    out_of_turn.inputs[1] = out_of_turn.inputs[0];
    const struct step refused[] = {
        out_of_turn,
        {.kind = STEP_TURN},
        {.kind = STEP_JOIN, .seat = 2},
        {.kind = STEP_LEAVE, .seat = 3},
        {.kind = STEP_HINT, .seat = 3},
        {.kind = STEP_EDIT, .path = "rom", .value = 1},
        {.kind = STEP_EDIT, .path = "room", .value = 21},
        {.kind = STEP_EDIT, .path = "pits[0]", .value = test_get(run, "bats[1]")},
    };
    for (size_t i = 0; i < COUNT(refused); i++)
        assert_int_equal(run_apply(run, &refused[i], NULL), KARST_REFUSED);
    run_digest(run, after);
    assert_memory_equal(before, after, DIGEST_SIZE);
}

TEST(every_field_and_a_stray_draw_change_the_hash)
{
    struct run *run = test_run(&wumpus_game, "rooms=30", 3, 2);
    uint64_t hash = run_hash(run);
    for (uint32_t i = 0; i < run->fields.count; i++) {
        struct field field = fields_at(&run->fields, i);
        int64_t value = field_get(field, run->state);
        field_put(field, run->state, value == field.span->min ? value + 1 : value - 1);
        assert_true(run_hash(run) != hash);
        field_put(field, run->state, value);
    }
    struct run *twin = test_run(&wumpus_game, "rooms=30", 3, 2);
    twin->stray_draws = 1;
    assert_ok(test_type(run, "climb"));
    assert_ok(test_type(twin, "climb"));
    assert_true(run_hash(run) != run_hash(twin));
}

TEST(a_snapshot_restores_and_a_bad_one_changes_nothing)
{
    struct run *run = test_run(&wumpus_game, "rooms=40 depth=0", 4, 3);
    struct run *twin = test_run(&wumpus_game, "rooms=40 depth=0", 4, 3);
    while (!run_over(run)) {
        uint8_t room[256];
        struct buffer snapshot = BUFFER(room);
        run_snapshot(run, &snapshot);
        uint64_t hash = run_hash(twin);
        assert_int_equal(run_restore(twin, room, snapshot.size - 1, NULL), KARST_DAMAGED);
        assert_true(run_hash(twin) == hash);

        struct step step = test_random_turn(run);
        assert_ok(run_restore(twin, room, snapshot.size, &test_error));
        assert_ok(run_apply(twin, &step, &test_error));
        assert_ok(run_apply(run, &step, &test_error));
        assert_true(run_hash(twin) == run_hash(run));
        test_restart(twin, 3);
    }
    assert_true(run->turn > 5);
}

TEST(an_older_and_shorter_table_is_adopted)
{
    struct karst_game older = wumpus_game, adopted;
    older.size = offsetof(struct karst_game, feats);
    assert_ok(game_adopt(&older, &adopted, &test_error));
    assert_true(!adopted.feats && adopted.score);
    older.apply = NULL;
    assert_int_equal(game_adopt(&older, &adopted, &test_error), KARST_REFUSED);
    assert_contains(test_error.message, ".apply");
    older.size = sizeof older + 8;
    assert_int_equal(game_adopt(&older, &adopted, NULL), KARST_UNSUPPORTED);
}

TEST(old_rules_are_found_by_version_and_new_games_get_the_newest)
{
    struct karst_game newer = wumpus_game;
    newer.rules_version = 2;
    const struct karst_game *const games[] = {&wumpus_game, &newer, NULL}, *game;
    assert_ok(game_named(games, "Wumpus", &game, &test_error));
    assert_ptr_equal(game, &newer);
    assert_ok(game_versioned(games, "wumpus", 1, &game, &test_error));
    assert_ptr_equal(game, &wumpus_game);
}
