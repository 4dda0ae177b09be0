/* A change that is planted between two of Crawl's hashes is traced to its turn and field. */
#include "cli/base/catalog.h"
#include "replay/diff/diff.h"
#include "tests/support/long_crawl.h"

enum { SEED = 3, TURNS = 400 };

static void release_diff(void *diff)
{
    diff_free(diff);
}

/* Of the file "planted", alone or after "honest". */
static const struct diff *diff_of(int count)
{
    static const char *const paths[] = {"honest", "planted"};
    struct diff_request request = {.paths = paths + 2 - count,
                                   .count = count,
                                   .games = catalog_games(),
                                   .budget = SEARCH_BUDGET / 3};
    struct diff *diff;
    assert_ok(diff_recordings(&request, &diff, &test_error));
    return test_defer(release_diff, diff);
}

static void expect_traced(struct planting planting, int count)
{
    record_crawl("planted", SEED, TURNS, planting);
    const struct diff *diff = diff_of(count);
    assert_int_equal(diff->cause, CAUSE_STATE);
    assert_int_equal(diff->turn, planting.turn);
    assert_int_equal(diff->change_count, 1);
    assert_string_equal(DIFF_FIELD(diff, diff->changes->field), planting.path);
    int planted = count - 1;
    assert_int_equal(diff->changes->values[planted] - diff->changes->values[!planted],
                     planting.gain);
}

TEST(a_field_that_the_turn_passes_over)
{
    record_crawl("honest", SEED, TURNS, (struct planting){0});
    assert_int_equal(karst_game_named("crawl")->hash_every, 64);
    expect_traced((struct planting){301, "hero.gold", 5000000}, 2);
    expect_traced((struct planting){320, "levels[2].known_items[900]", 3}, 1);
    expect_traced((struct planting){399, "levels[1].monsters[40].energy", 7}, 2);
}

/* The first turn from some turn on in which just one turn of game time passes, so that a condition
 * which is planted before it is still there after it. */
static uint32_t short_turn_from(uint32_t turn)
{
    struct karst_session *replay;
    int64_t before = 0, after = 0;
    record_crawl("honest", SEED, TURNS, (struct planting){0});
    assert_ok(karst_replay("honest", karst_games(), 0, &replay, &test_error));
    for (turn -= 2; after - before != 1;) {
        before = after;
        assert_ok(karst_seek(replay, ++turn, &test_error));
        assert_ok(karst_field(replay, "time", &after, &test_error));
    }
    karst_close(replay);
    return turn;
}

TEST(a_field_that_changes_what_the_turn_does)
{
    expect_traced((struct planting){short_turn_from(280), "hero.hasted", 3}, 1);
}

TEST(a_field_that_is_itself_again_before_the_next_hash)
{
    expect_traced((struct planting){short_turn_from(330), "hero.afraid", 3}, 1);
}

TEST(the_weights_of_a_sum_are_those_of_the_format)
{
    assert_int_equal(state_sum_gain(0, 0, 1716116681), 1);
    assert_int_equal(state_sum_gain(99999, 1626582967, 0), STATE_SUM_MODULUS - 1);
}

TEST(a_stray_draw)
{
    record_crawl("planted", SEED, TURNS, (struct planting){.turn = 333});
    const struct diff *diff = diff_of(1);
    assert_int_equal(diff->cause, CAUSE_DRAWS);
    assert_int_equal(diff->turn, 333);
}
