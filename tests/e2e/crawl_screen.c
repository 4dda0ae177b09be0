/* Crawl in a real pseudo-terminal: what karst adds to a picture that fills the screen. The same
 * keys in a browser are in tests/web/crawl.js. */
#include "tests/support/pane.h"

#define CRAWL "karst play crawl --seed 1 --set level=hall.level --set role=warden -o game.karst"

/* The hero is at column 11 and row 7 of the screen, counted from 1. */
static struct pane *open_hall(void)
{
    file_put("hall.level",
             "no wanderers\nmap at (10,5), lit\n<.........\n..........\n.........>\nend\n");
    struct pane *pane = pane_open(80, 24, CRAWL);
    pane_await(pane, "│@·········│");
    return pane;
}

static void assert_played(const char *lines)
{
    sh_ok("printf '%s' | " CRAWL " --force -o plain.karst", lines);
    assert_string_equal(json_text_at(sh_json("karst verify --json game.karst"), "digest"),
                        json_text_at(sh_json("karst verify --json plain.karst"), "digest"));
}

TEST(clicks_and_the_number_pad_play_and_a_key_saves)
{
    struct pane *pane = open_hall();
    pane_type(pane,
              "\x1b[M /(\x1b[M#/("); /* a press and a release at once, at column 15 and row 8 */
    pane_await(pane, "│····@·····│");
    pane_press(pane, "KP3 KP6 KP5 KP9 S");
    pane_await(pane, "Save and leave?");
    pane_press(pane, "y");
    assert_int_equal(pane_finish(pane), 0);
    pane_await(pane, "Saved at turn 5");
    assert_played("travel 14 6\\nmove se\\nmove e\\nwait\\nmove ne\\n");
}

TEST(karsts_line_notices_help_and_questions_lie_over_the_picture_and_go_again)
{
    struct pane *pane = open_hall();
    pane_type(pane, "/frob\n");
    assert_contains(pane_await(pane, "There is no command"), "Depth 1");
    pane_press(pane, "l");
    assert_lacks(pane_await(pane, "│<@"), "There is no command");
    pane_press(pane, "?");
    pane_await(pane, "KEYS");
    pane_press(pane, "l");
    pane_await(pane, "│<@");
    pane_type(pane, "#move w\n<");
    pane_await(pane, "Leave the dungeon?");
    pane_press(pane, "l C-p");
    pane_await(pane, "Messages, the latest first");
    pane_press(pane, "C-c");
    assert_int_equal(pane_finish(pane), 0);
    assert_played("move e\\nmove w\\n");
}

TEST(half_a_typed_command_is_asked_about_until_it_is_finished_or_cancelled)
{
    struct pane *pane = open_hall();
    pane_type(pane, "/move e\n");
    pane_await(pane, "without the \"/\"");
    pane_type(pane, "#move\n");
    pane_await(pane, "Which way");
    pane_type(pane, "e\n");
    assert_lacks(pane_await(pane, "│<@"), "Which way");
    pane_type(pane, "#drop\n");
    pane_await(pane, "Which item");
    pane_press(pane, "Escape");
    pane_await(pane, "Depth 1");
    pane_press(pane, "l");
    pane_await(pane, "│<·@");
    pane_press(pane, "C-c");
    assert_int_equal(pane_finish(pane), 0);
    assert_played("move e\\nmove e\\n");
}

TEST(a_win_has_its_screen_the_standings_and_a_replay)
{
    struct pane *pane = open_hall();
    pane_press(pane, "l '>'");
    assert_contains(pane_await(pane, "p play again"), "You found the way");
    pane_press(pane, "PgUp");
    pane_await(pane, "Standings");
    pane_press(pane, "q q");
    assert_int_equal(pane_finish(pane), 0);

    pane = pane_open(80, 24, "karst replay game.karst");
    assert_contains(pane_await(pane, "turn 0 of 2"), "│@·········│");
    pane_press(pane, "l");
    assert_contains(pane_await(pane, "turn 1 of 2"), "│<@········│");
    pane_press(pane, "End");
    pane_await(pane, "You found the way");
}
