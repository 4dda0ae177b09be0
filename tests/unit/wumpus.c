/* The rules of the hunt. */
#include "core/games/wumpus/wumpus.h"
#include "core/setup.h"
#include "replay/scores/standings.h"
#include "tests/support/games.h"

/* The hunter in room 1, which leads to 2, 5 and 8. */
static struct run *staged(const char *settings, int seats, uint64_t seed, int wumpus)
{
    struct run *run =
        test_run(&wumpus_game, test_format("pits=0 bats=0 %s", settings), seats, seed);
    test_set(run, "room", 1);
    test_set(run, "wumpus", wumpus);
    return run;
}

static const char *after(struct run *run, const char *line)
{
    assert_ok(test_type(run, line));
    return run_over(run) ? run_outcome(run) : "playing";
}

static void kill_wumpus(struct run *run)
{
    test_set(run, "room", 1);
    test_set(run, "wumpus", 2);
    after(run, "s 2");
}

TEST(each_way_to_end)
{
    assert_string_equal(after(staged("", 1, 0, 2), "m 2"), "eaten");
    assert_string_equal(after(staged("", 1, 0, 4), "s 2 3 4 5 1"), "won");
    assert_string_equal(after(staged("", 1, 0, 20), "s 2 3 4 5 1"), "shot_self");
    assert_string_equal(after(staged("", 1, 0, 20), "s 2 1"), "shot_self");
    assert_string_equal(after(staged("arrows=1", 1, 0, 20), "s 2"), "out_of_arrows");
    assert_string_equal(after(staged("", 1, 0, 20), "climb"), "climbed_out");
    assert_string_equal(after(staged("wumpus_moves=0", 1, 0, 3), "s 2"), "playing");
    struct run *run = staged("pits=1", 1, 0, 20);
    test_set(run, "pits[0]", 5);
    assert_string_equal(after(run, "m 5"), "pit");
    assert_int_equal(test_type(run, "climb"), KARST_REFUSED);
}

TEST(a_woken_wumpus_takes_any_tunnel)
{
    int eaten_after_miss = 0, eaten_on_entry = 0;
    for (int seed = 0; seed < 600; seed++) {
        eaten_after_miss += !strcmp(after(staged("wumpus_moves=1", 1, seed, 2), "s 5"), "eaten");
        eaten_on_entry +=
            !strcmp(after(staged("startle=yes wumpus_moves=3/4", 1, seed, 2), "m 2"), "eaten");
    }
    assert_near(eaten_after_miss, 200, 40);
    assert_near(eaten_on_entry, 150, 40);
}

TEST(the_smell_carries_as_far_as_it_is_set_to)
{
    static const int distance_from_1[] = {[2] = 1, [3] = 2, [12] = 3, [13] = 4};
    for (int smell = 1; smell <= 3; smell++) {
        for (int room = 2; room <= 13; room++) {
            const struct wumpus_view *seen =
                run_observe(staged(test_format("smell=%d", smell), 1, 0, room), 0);
            if (distance_from_1[room])
                assert_int_equal(seen->wumpus_near, distance_from_1[room] <= smell);
        }
    }
}

TEST(bats_give_up_after_five_carries)
{
    int roosted = 0;
    for (int seed = 0; seed < 50; seed++) {
        struct run *run = test_run(&wumpus_game, "pits=0 bats=18", 1, seed);
        const struct wumpus_view *seen = run_observe(run, 0);
        after(run, test_format("m %d", seen->exits[0]));
        int carries = 0;
        for (int i = 0; i < run->events->count; i++)
            carries += run->events->list[i].kind == WUMPUS_CARRIED;
        assert_in_range(carries, test_event(run, WUMPUS_ROOSTED) ? 5 : 0, 5);
        roosted += test_event(run, WUMPUS_ROOSTED) != NULL;
    }
    assert_true(roosted > 10);
}

TEST(the_thousandth_cave_has_exactly_the_set_hazards)
{
    struct run *run = test_run(&wumpus_game, "depth=0 pits=3 bats=4", 1, 5);
    for (int cave = 1; cave <= 1000; cave++) {
        uint32_t rooms = 1U << test_get(run, "room") | 1U << test_get(run, "wumpus");
        for (int i = 0; i < 7; i++)
            rooms |= 1U << test_get(
                         run, test_format(i < 3 ? "pits[%d]" : "bats[%d]", i < 3 ? i : i - 3));
        assert_int_equal(seats_count(rooms), 9);
        kill_wumpus(run);
        assert_int_equal(test_event(run, WUMPUS_REVEALED)->count, 2 + 7);
    }
    assert_int_equal(test_get(run, "hunters[0].kills"), 1000);
    assert_int_equal(test_get(run, "hunters[0].arrows"), 5);
}

TEST(hunters_take_whole_caves_in_turn_and_the_best_decides_the_outcome)
{
    struct run *run = staged("depth=2 wumpus_moves=0", 3, 0, 20);
    after(run, "s 2");
    assert_int_equal(run_due(run), seat_bit(0));
    kill_wumpus(run);
    assert_int_equal(run_due(run), seat_bit(1));
    kill_wumpus(run);
    test_set(run, "room", 1);
    test_set(run, "wumpus", 2);
    after(run, "m 2");
    assert_int_equal(run_due(run), seat_bit(0));
    assert_int_equal(test_get(run, "hunters[0].arrows"), 5 - 2 + 1);
    kill_wumpus(run);
    kill_wumpus(run);
    assert_string_equal(run_outcome(run), "won");

    struct standing rows[KARST_MAX_SEATS];
    assert_int_equal(standings_of(run, rows), 3);
    assert_true(rows[0].seat == 1 && rows[1].seat == 0 && rows[2].seat == 2);
}

TEST(a_dropped_hunter_climbs_out_alone)
{
    struct run *run = test_run(&wumpus_game, "", 3, 0);
    assert_ok(run_apply(run, &(struct step){.kind = STEP_LEAVE, .seat = 1}, &test_error));
    assert_int_equal(run_due(run), seat_bit(0));
    assert_ok(run_apply(run, &(struct step){.kind = STEP_LEAVE, .seat = 0}, &test_error));
    assert_int_equal(run_due(run), seat_bit(2));
    assert_non_null(test_event(run, WUMPUS_DEALT));
}

static enum karst_status settle(const char *settings)
{
    struct karst_setup setup;
    if (setup_begin(&setup, &wumpus_game, SETUP_LIVE, &test_error) ||
        setup_assign(&setup, settings, &test_error))
        return KARST_REFUSED;
    return setup_settle(&setup, &test_error);
}

TEST(settings_play_or_are_refused)
{
    static const char *const good[] = {"rooms=10 tunnels=5 pits=4 bats=4", "pits=0 bats=0",
                                       "rooms=11 tunnels=3",
                                       "rooms=1000 tunnels=25 smell=3 range=16", "tunnels=2"};
    static const char *const bad[] = {"arrows=0",
                                      "bats=-3",
                                      "rooms=10 pits=5 bats=5",
                                      "rooms=10 tunnels=6",
                                      "cave=dodecahedron rooms=30",
                                      "startle=maybe"};
    for (size_t i = 0; i < COUNT(good); i++) {
        struct run *run = test_run(&wumpus_game, good[i], 2, i);
        while (!run_over(run)) {
            struct step step = test_random_turn(run);
            assert_ok(run_apply(run, &step, &test_error));
        }
    }
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_int_equal(settle(bad[i]), KARST_REFUSED);
}
