/* Hidden hands and secret moves, in transcripts and at a shared terminal, with examples/frogs.c.
 * With seed 3, ana begins with a 3 and bo with a 4. */
#include "tests/support/pane.h"
#include "tests/support/shell.h"

#define FROGS "karst --load $KARST_BUILD/frogs.so "

TEST(a_transcript_tells_a_player_their_own_secrets_and_nobody_elses)
{
    const char *live =
        sh_ok("echo 3 swap | " FROGS "play frogs --seed 3 --players ana,bot:random -o a.karst");
    assert_contains(live, "ana> 3 swap\n");
    assert_string_equal(sh_ok(FROGS "replay a.karst"), live);

    sh_ok(FROGS "play frogs --seed 3 --bot random --set turns=40 -o bots.karst");
    const char *onlooker = sh_ok(FROGS "replay bots.karst");
    const char *revealed = sh_ok(FROGS "replay bots.karst --reveal");
    assert_contains(onlooker, "> (a secret move)\n");
    assert_contains(onlooker, " north\n");
    assert_lacks(onlooker, "swap");
    assert_lacks(onlooker, "You draw");
    assert_contains(revealed, " swap\n");
    assert_lacks(revealed, "secret move");
    assert_lacks(sh_ok(FROGS "export bots.karst --format txt"), "swap");
}

/* Whoever knows the rest of the state can try every hand until one gives the hash. */
TEST(an_exported_page_has_no_hash_of_a_state_with_secrets)
{
    if (!WITH_WEB)
        skip();
    sh_ok(FROGS "play frogs --seed 3 --bot random -o a.karst");
    const char *hash = json_text_at(sh_json(FROGS "inspect a.karst --turn 1 --json"), "hash");
    assert_contains(sh_ok(FROGS "export a.karst --format html --reveal"), hash);
    assert_lacks(sh_ok(FROGS "export a.karst --format html --seat 0"), hash);
}

TEST(people_who_share_a_pipe_are_told_only_what_all_may_know)
{
    const char *live = sh_ok("printf '3 swap\\n4 north\\n' | " FROGS
                             "play frogs --seed 3 --players ana,bo -o a.karst");
    assert_string_equal(live, "ana> (a secret move)\nbo> 4 north\nana snaps up a gnat, for 1.\n");
    assert_string_equal(sh_ok(FROGS "replay a.karst"), live);
}

static void await_blank_screen_for(struct pane *pane, const char *name)
{
    const char *screen = pane_await(pane, test_format("Pass the screen to %s", name));
    assert_lacks(screen, "swap");
    assert_lacks(screen, "You draw");
    assert_lacks(screen, "turns left");
}

TEST(the_full_screen_is_handed_over_blank)
{
    struct pane *pane = pane_open(80, 24, FROGS "play frogs --seed 3 --players ana,bo -o a.karst");
    await_blank_screen_for(pane, "ana");
    pane_press(pane, "Enter");
    assert_contains(pane_await(pane, "Your move, ana."), "▀");
    pane_press(pane, "3 x x Up");
    await_blank_screen_for(pane, "bo");
    pane_press(pane, "Enter 4 Up");
    await_blank_screen_for(pane, "ana");
    pane_press(pane, "Enter");
    const char *screen = pane_await(pane, "ana> 3 swap");
    assert_contains(screen, "bo> 4 north");
    assert_contains(screen, "You draw a 3.");
    pane_press(pane, "Down");
    await_blank_screen_for(pane, "bo");
    pane_press(pane, "Enter");
    screen = pane_await(pane, "Your move, bo.");
    assert_contains(screen, "ana> (a secret move)");
    assert_contains(screen, "You draw a 4.");
    assert_lacks(screen, "You draw a 3.");
    pane_press(pane, "q");
    assert_int_equal(pane_finish(pane), 0);
    assert_int_equal(json_number_at(sh_json(FROGS "verify a.karst --json"), "turns"), 1);
}

TEST(the_line_by_line_skin_is_handed_over_blank)
{
    struct pane *pane =
        pane_open(80, 40, FROGS "play frogs --seed 3 --players ana,bo --skin plain");
    await_blank_screen_for(pane, "ana");
    pane_type(pane, "\n");
    pane_await(pane, "turns left");
    pane_type(pane, "3 swap\n");
    await_blank_screen_for(pane, "bo");
    pane_type(pane, "quit\n");
    assert_int_equal(pane_finish(pane), 0);
}

TEST(the_viewer_lists_fields_and_dice_only_once_they_are_revealed)
{
    sh_ok("printf '4 swap\\n1 swap\\n' | " FROGS "play frogs --seed 1 --players ana,bo -o a.karst");
    struct pane *pane = pane_open(100, 40, FROGS "replay a.karst --at 1");
    pane_await(pane, "turn 1 of 1");
    pane_press(pane, "f");
    const char *strip = pane_await(pane, "r reveals them");
    pane_press(pane, "Enter");
    const char *both = test_format("%s%s", strip, pane_await(pane, "TURN 1"));
    assert_lacks(both, "hand[");
    assert_lacks(both, "below(");
    pane_press(pane, "Enter r");
    assert_contains(pane_await(pane, "below(4)"), "hand[0][0] 4→1");
}

TEST(one_person_among_bots_is_never_asked_to_hand_over)
{
    struct pane *pane =
        pane_open(80, 24, FROGS "play frogs --seed 3 --players ana,bot:hungry --set turns=2");
    pane_await(pane, "Your move, ana.");
    pane_press(pane, "Up");
    pane_await(pane, "turns left: 1");
    pane_press(pane, "Left");
    pane_await(pane, "Standings");
    pane_press(pane, "Enter");
    assert_int_equal(pane_finish(pane), 0);
}

TEST(a_narrow_terminal_has_the_panel_below_the_picture)
{
    struct pane *pane = pane_open(40, 32, FROGS "play frogs --seed 3 --players ana,bot:hungry");
    const char *screen = pane_await(pane, "Your move, ana.");
    assert_contains(screen, "\nB   0  hungry");
    assert_contains(screen, "(Type ? for help.)");
}
