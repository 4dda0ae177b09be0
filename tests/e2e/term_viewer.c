/* The replay viewer, in a real pseudo-terminal. */
#include "tests/support/pane.h"
#include "tests/support/wander.h"

/* The hunter walks about, misses, and then walks into a pit. */
static void record_hunt(void)
{
    sh_ok("printf '20\\n19\\n11\\ns 10\\n10\\n2\\n3\\n' | karst play --seed 3 -o hunt.karst");
}

TEST(stepping_back_gives_the_screen_that_stepping_on_gave)
{
    static const int sizes[][2] = {{80, 24}, {120, 40}, {40, 12}};
    sh_ok("karst play delve --seed 4 --players 2 --bot pathfinder -o delve.karst");
    record_hunt();
    for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
        struct pane *pane = pane_open(sizes[i / 2][0], sizes[i / 2][1], "karst replay %s.karst",
                                      i % 2 ? "delve" : "hunt");
        pane_await(pane, "paused");
        pane_press(pane, "l Right l");
        const char *third = pane_await(pane, "turn 3 of");
        pane_press(pane, "End");
        pane_await(pane, "the end");
        pane_type(pane, "g4\nh");
        assert_string_equal(pane_await(pane, "turn 3 of"), third);
        pane_press(pane, "q");
        assert_int_equal(pane_finish(pane), 0);
    }
}

TEST(it_plays_skips_reveals_and_inspects_a_turn)
{
    record_hunt();
    struct pane *pane = pane_open(80, 24, "karst replay hunt.karst");
    assert_lacks(pane_await(pane, "turn 0 of 7"), "W!");
    pane_press(pane, "r");
    assert_contains(pane_await(pane, "revealed"), "W!");
    pane_press(pane, "r n f");
    const char *screen = pane_await(pane, "hunters[0].arrows 5→4");
    assert_contains(screen, "turn 4 of 7");
    assert_contains(screen, " @ wake");
    assert_lacks(screen, "W!");
    pane_press(pane, "Enter");
    pane_await(pane, "wake(rules.c:");
    pane_type(pane, "q99\n");
    pane_await(pane, "0 to 7");
    pane_press(pane, "+ + + Space");
    pane_await(pane, "the end");
    pane_press(pane, "t");
    pane_await(pane, "Step back to take over.");
}

TEST(taking_over_branches_into_a_new_recording)
{
    record_hunt();
    const char *before = sh_ok("cksum hunt.karst");
    struct pane *pane = pane_open(80, 24, "karst replay hunt.karst --at 1");
    pane_await(pane, "turn 1 of 7");
    pane_press(pane, "t");
    pane_await(pane, "5 move to 5");
    pane_type(pane, "s 16\n");
    pane_await(pane, "revealed");
    pane_press(pane, "C-c");
    assert_int_equal(pane_finish(pane), 0);
    assert_contains(sh_ok("karst replay"), "You have killed the wumpus!");
    assert_string_equal(sh_ok("cksum hunt.karst"), before);
}

TEST(a_long_recording_is_shown_up_to_its_damage)
{
    wander_record("long.karst", 6000);
    struct buffer file = file_read("long.karst");
    file.data[file.size - 200] ^= 1;
    file_write("long.karst", file.data, file.size);
    struct pane *pane = pane_open(80, 24, "karst replay long.karst --at 5000");
    assert_contains(pane_await(pane, "turn 5,000 of 5,9"), "@");
    pane_press(pane, "End");
    pane_await(pane, "Cannot go on");
    pane_press(pane, "q");
    assert_int_equal(pane_finish(pane), 2);
}

/* The hunter sees much of the cave early on, and then only goes to and fro. */
TEST(the_map_is_whole_after_a_long_jump)
{
    wander_then_pace("long.karst", 60, 5000);
    struct pane *pane = pane_open(80, 24, "karst replay long.karst --at 1990");
    pane_await(pane, "turn 1,990 of");
    pane_type(pane, "g3980\n");
    pane_await(pane, "turn 3,980 of");
    pane_type(pane, "g4900\n");
    const char *stepped = pane_await(pane, "turn 4,900 of");
    assert_string_equal(
        pane_await(pane_open(80, 24, "karst replay long.karst --at 4900"), "turn 4,900 of"),
        stepped);
}

TEST(a_game_with_no_screen_is_played_and_viewed_in_words)
{
    const char *load = test_format("--load %s/pig.so", getenv("KARST_BUILD"));
    struct pane *pane =
        pane_open(80, 24, "karst play pig %s --seed 1 --players 2 -o pig.karst", load);
    pane_await(pane, "for help");
    assert_true(pane_is_taken(pane));
    pane_type(pane, "roll\nquit\n");
    assert_int_equal(pane_finish(pane), 0);

    pane = pane_open(80, 24, "karst replay pig.karst %s", load);
    assert_lacks(pane_await(pane, "turn 0 of 1"), "> roll");
    pane_press(pane, "l f");
    assert_contains(pane_await(pane, "below(6)="), "> roll");
}
