/* diff on games played at one machine. Parties are in tests/e2e/diff_party.c. */
#include "core/games/wumpus/state.h"
#include "core/setup.h"
#include "recorder/writer.h"
#include "tests/support/shell.h"
#include "tests/support/wander.h"

/* Twenty turns of seed 1. From `turn` on the hunter makes other moves, or has other arrows. */
static void record(const char *path, const struct karst_game *game, uint32_t turn, int arrows)
{
    struct run *run = test_run(game, "", 1, 1);
    struct writer writer;
    assert_ok(writer_create(&writer, path, true, &test_error));
    writer_game(&writer, run, (struct note){.seat = -1});
    while (run->turn < 20) {
        struct step step = wander_turn(run, 0), usual = step;
        if (run->turn + 1 == turn && arrows > 0)
            test_set(run, "hunters[0].arrows", arrows);
        for (uint64_t whim = 1; run->turn + 1 == turn && arrows == 0 && whim < 99 &&
                                input_equal(step.inputs, usual.inputs);
             whim++)
            step = wander_turn(run, whim);
        assert_ok(run_apply(run, &step, &test_error));
        writer_step(&writer, run, &step);
    }
    assert_ok(writer_flush(&writer, &test_error));
    writer_close(&writer);
}

static json_t *differs(const char *files, const char *cause, int turn)
{
    assert_int_equal(sh("karst diff %s", files).status, 1);
    json_t *json = sh_json("karst diff %s --json", files);
    assert_true(json_is_false(json_at(json, "same")));
    assert_string_equal(json_text_at(json, "cause"), cause);
    assert_int_equal(json_number_at(json, "turn"), turn);
    return json;
}

TEST(one_game_is_the_same_as_itself)
{
    wander_record("a", 20);
    assert_contains(sh_ok("karst diff a a a"), "The 3 recordings are the same game: 20 turns");
    assert_contains(sh_ok("karst diff a"), "a holds no divergence");
    assert_contains(sh_ok("karst diff a a --json"),
                    "{\"same\": true, \"turn\": null, \"cause\": null, \"fields\": [], "
                    "\"blame\": [], \"draws\": null, \"complete\": null");
}

TEST(another_set_up_is_named_part_by_part)
{
    sh_ok("karst play --seed 1 -o a < /dev/null; karst play delve --seed 1 -o c < /dev/null;"
          "karst play --seed 18446744073709551615 --set arrows=2 -o b < /dev/null");
    json_t *json = differs("a a b", "setup", 0);
    assert_string_equal(json_text_at(json, "fields.0.b"), "18446744073709551615");
    assert_string_equal(json_text_at(json, "fields.1.path"), "arrows");
    assert_int_equal(json_number_at(json, "fields.1.b"), 2);
    assert_string_equal(json_text_at(differs("a c", "setup", 0), "fields.0.b"), "delve");
}

TEST(other_rules_are_named_even_if_this_build_lacks_them)
{
    static struct karst_game newer;
    newer = wumpus_game;
    newer.rules_version = 7;
    wander_record("a", 20);
    record("b", &newer, 0, 0);
    assert_int_equal(json_number_at(differs("a b", "rules", 0), "fields.0.b"), 7);
    assert_contains(sh("karst diff b a").out, "rules_version  7  1");
    assert_contains(sh_trouble("karst diff b b"), "7");
}

TEST(other_inputs_and_a_shorter_log_are_told_apart)
{
    wander_record("a", 20);
    wander_record("short", 4);
    record("b", &wumpus_game, 9, 0);
    json_t *json = differs("a b", "input", 9);
    assert_string_equal(json_text_at(json, "fields.0.path"), "inputs[0]");
    assert_string_not_equal(json_text_at(json, "fields.0.a"), json_text_at(json, "fields.0.b"));
    differs("a short", "length", 5);
    differs("short a b", "length", 5);
    assert_contains(sh("karst diff a short").out, "short stops after turn 4, and a goes on.");
}

TEST(a_changed_state_is_found_from_its_hash)
{
    wander_record("a", 20);
    record("b", &wumpus_game, 9, 2);
    json_t *json = differs("b a", "state", 9);
    assert_string_equal(json_text_at(json, "fields.0.path"), "hunters[0].arrows");
    assert_int_equal(json_number_at(json, "fields.0.a"), 2);
    assert_int_equal(json_number_at(json, "fields.0.b"), 5);
    assert_true(json_is_false(json_at(json, "complete")));
    assert_contains(sh("karst diff a b").out, "hunters[0].arrows: 5 in a, 2 in b");
    assert_contains(sh("karst diff b").out, "hunters[0].arrows: 2 in b, 5 in this build");
}

TEST(a_build_that_agrees_with_nobody_says_so)
{
    record("a", &wumpus_game, 9, 2);
    record("b", &wumpus_game, 9, 3);
    assert_int_equal(json_number_at(differs("a b", "state", 9), "referee_alone_from"), 9);
    assert_contains(sh("karst diff a b").out, "agrees with nobody");
    assert_contains(sh_ok("karst diff a a"), "agrees with nobody");
}

TEST(damage_is_reported_as_damage_even_after_a_difference)
{
    wander_record("a", 20);
    record("b", &wumpus_game, 9, 0);
    struct buffer bytes = file_read("b");
    bytes.data[bytes.size - 12] ^= 4;
    file_write("b", bytes.data, bytes.size);
    assert_contains(sh_trouble("karst diff a b"), "b is damaged: byte ");
    assert_contains(sh_trouble("karst diff a gone"), "gone: cannot be read");
    assert_contains(sh_trouble("karst diff a a --game 1"), "there is no game 1");
}

TEST(games_of_two_batches_are_compared_by_number)
{
    sh_ok("karst sim wumpus --games 9 --bot nose --record a;"
          "karst sim wumpus --games 9 --bot nose --record b --seed 1");
    assert_contains(sh_ok("karst diff a a --game 8"), "the same game");
    assert_string_equal(json_text_at(differs("a b --game 8", "setup", 0), "fields.0.path"), "seed");
}
