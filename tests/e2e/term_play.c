/* Playing on the full screen, in a real pseudo-terminal. In the hunt of seed 3 the hunter begins in
 * room 13, the wumpus is in 16, the pits are in 3 and 12, and the bats are in 4 and 17. */
#include "tests/support/hunts.h"
#include "tests/support/pane.h"

#define PLAY_HUNT "karst play --seed 3 -o game.karst"
#define PLAY_DELVE "karst play delve --seed 3 --nick ana -o game.karst"
#define CYAN "\x1b[36m"

static const int sizes[][2] = {{80, 24}, {120, 40}, {40, 12}};

static void assert_same_game(const char *command, const char *lines)
{
    sh_ok("printf '%s' | %s --force -o plain.karst", lines, command);
    assert_string_equal(digest_of("game.karst"), digest_of("plain.karst"));
}

TEST(a_hunt_is_played_to_its_end_at_every_size)
{
    for (size_t i = 0; i < COUNT(sizes); i++) {
        struct pane *pane = pane_open(sizes[i][0], sizes[i][1], PLAY_HUNT " --force");
        assert_contains(pane_await(pane, "@13"), "P?");
        pane_type(pane, "20\n");
        assert_contains(pane_await(pane, "@20"), "[13]");
        pane_type(pane, "m 7\n");
        pane_await(pane, "No tunnel leads");
        pane_type(pane, "16\n");
        assert_contains(pane_await(pane, "The game is over."), "W!");
        pane_press(pane, "Enter");
        assert_int_equal(pane_finish(pane), 0);
        assert_contains(pane_await(pane, "Standings"), "The wumpus was in room 16");
        assert_same_game(PLAY_HUNT, "20\\n16\\n");
    }
}

TEST(a_finished_game_offers_another_with_a_recording_of_its_own)
{
    struct pane *pane = pane_open(80, 24, PLAY_HUNT);
    pane_await(pane, "@13");
    pane_type(pane, "20\n16\n");
    pane_await(pane, "p play again");
    pane_press(pane, "p");
    pane_await(pane, "turn 0");
    pane_press(pane, "C-c");
    assert_int_equal(pane_finish(pane), 0);
    assert_lacks(pane_await(pane, "Saved at turn 0"), "game.karst");
    assert_same_game(PLAY_HUNT, "20\\n16\\n");
}

TEST(refused_chat_stays_on_the_line_to_be_shortened)
{
    struct pane *pane = pane_open(80, 24,
                                  "env KARST_PASSPHRASE='limestone and lantern oil' "
                                  "karst party --nick ana --listen 127.0.0.1:0");
    pane_await(pane, "You are ana");
    pane_type(pane, test_format("hello %0200d\n", 0));
    pane_await(pane, "200 bytes");
    pane_press(pane, "C-w");
    pane_type(pane, "again\n");
    pane_await(pane, "<ana> hello again");
}

TEST(the_arrow_is_drawn_as_it_is_composed_and_a_won_cave_is_revealed)
{
    struct pane *pane = pane_open(80, 24, PLAY_HUNT);
    assert_lacks(pane_await(pane, "@13"), "┃");
    pane_type(pane, "s 20 16");
    assert_contains(pane_await(pane, ">16<━━>20<"), "┃");
    pane_type(pane, " 1");
    pane_await(pane, "No tunnel from 16 to 1");
    pane_press(pane, "BSpace Enter");
    const char *screen = pane_await(pane, "Any key shows the next cave.");
    assert_contains(screen, "W!");
    assert_contains(screen, "B!");
    pane_press(pane, "Space");
    assert_lacks(pane_await(pane, "1 kill"), "W!");
}

TEST(the_1973_skin_prints_capitals_and_a_key_changes_skins)
{
    struct pane *pane = pane_open(80, 24, PLAY_HUNT " --skin 1973");
    pane_await(pane, "HUNT");
    pane_type(pane, "m 20\n");
    const char *screen = pane_await(pane, "SMELL OF WUMPUS.\n>");
    assert_contains(screen, "> MOVE 20\nROOM 20.");
    assert_null(strpbrk(screen, "abcdefghijklmnopqrstuvwxyz@"));
    pane_press(pane, "Tab");
    assert_contains(pane_await(pane, "@20"), "> move 20");
}

TEST(a_random_cave_shows_the_neighbourhood)
{
    struct pane *pane = pane_open(80, 24, PLAY_HUNT " --set rooms=50 --set tunnels=4 --set pits=6");
    assert_contains(pane_await(pane, "@21"), "unexplored");
    pane_type(pane, "8\n");
    assert_contains(pane_await(pane, "visited: 8 21"), "[21]");
}

TEST(delve_keys_are_the_lines_of_the_plain_skin_at_every_size)
{
    for (size_t i = 0; i < COUNT(sizes); i++) {
        struct pane *pane = pane_open(sizes[i][0], sizes[i][1], PLAY_DELVE " --force");
        assert_contains(pane_await(pane, "Your move."), "goblin");
        pane_press(pane, "h j k l Left Down Up Right H J K L S-Right C-Left d . '>'");
        pane_await(pane, "Nobody can descend");
        pane_press(pane, "q");
        assert_int_equal(pane_finish(pane), 0);
        assert_same_game(PLAY_DELVE, "w\\ns\\nn\\ne\\nw\\ns\\nn\\ne\\n"
                                     "a w\\na s\\na n\\na e\\na e\\ndrop\\nwait\\n");
    }
}

TEST(a_sentence_typed_or_pasted_moves_nobody)
{
    struct pane *pane = pane_open(80, 24, PLAY_DELVE);
    pane_await(pane, "Your move.");
    pane_type(pane, "\nhold the hall, Zoë.\n");
    pane_await(pane, "A delver cannot \"hold the hall, zoë.\"");
    pane_paste(pane, "look, a hound.");
    pane_await(pane, "> look, a hound.");
    pane_press(pane, "Escape");
    assert_contains(pane_await(pane, "Your move."), "turn 0\n");
}

TEST(tiles_help_and_wizardry_come_from_the_text_line)
{
    struct pane *pane = pane_open(80, 24, PLAY_DELVE " --wizard");
    pane_await(pane, "Your move.");
    pane_type(pane, "/tiles\n");
    pane_await(pane, "▀");
    assert_contains(pane_colours(pane), "48;5;");
    pane_type(pane, "/tiles\n/set players[0].hp 7\n");
    assert_lacks(pane_await(pane, " 7/20"), "▀");
    pane_type(pane, "/skin map\n");
    pane_await(pane, "The skins of Delve are letters and tiles.");
    pane_type(pane, "/show\n");
    assert_contains(pane_await(pane, "Esc back"), "players[0].hp=7");
    pane_type(pane, "l?");
    pane_await(pane, "H J K L");
    pane_type(pane, "l");
    assert_contains(pane_await(pane, "Your move."), "turn 0\n");
}

TEST(the_layout_follows_the_window)
{
    struct pane *pane = pane_open(80, 24, PLAY_HUNT);
    pane_await(pane, "╭");
    pane_resize(pane, 20, 6);
    pane_await(pane, "Too small");
    pane_resize(pane, 40, 12);
    pane_await(pane, "pit: 12? 14? 20?");
    pane_resize(pane, 120, 40);
    pane_await(pane, "14 ──────────────@13");
}

TEST(it_falls_back_without_utf8_colour_or_a_cursor)
{
    struct pane *pane = pane_open(80, 24, "LC_ALL=C NO_COLOR=1 " PLAY_HUNT);
    const char *screen = pane_await(pane, "14 --------@13");
    for (const char *at = screen; *at; at++)
        require((unsigned char)*at < 0x80);
    assert_lacks(pane_colours(pane), CYAN);

    pane = pane_open(80, 24, "LC_ALL=C karst play --seed 3");
    pane_await(pane, "14 --------@13");
    assert_contains(pane_colours(pane), CYAN);

    pane = pane_open(80, 24, "TERM=screen karst play delve --seed 3 --skin tiles");
    assert_contains(pane_await(pane, "Tiles need UTF-8 and 256 colours."), "# # # #");
    assert_contains(pane_colours(pane), CYAN);

    pane = pane_open(80, 24, "TERM=dumb karst play --seed 3");
    pane_await(pane, "Room 13.");
    assert_false(pane_is_taken(pane));
}

TEST(every_way_out_restores_the_terminal)
{
    static const struct {
        const char *signal;
        int status;
    } ways[] = {{"INT", 0}, {"TERM", 0}, {"QUIT", 128 + 3}, {"ABRT", 128 + 6}};
    for (size_t i = 0; i < COUNT(ways); i++) {
        struct pane *pane =
            pane_open(80, 24, "ulimit -c 0; sh -c 'echo $$ > pid; exec %s --force'", PLAY_DELVE);
        pane_await(pane, "Your move.");
        assert_true(pane_is_taken(pane));
        sh_ok("kill -%s $(cat pid)", ways[i].signal);
        assert_int_equal(pane_finish(pane), ways[i].status);
    }
}

TEST(ctrl_z_gives_the_terminal_back_until_fg)
{
    struct pane *pane = pane_open(80, 24, "PS1='ready ' sh -i");
    pane_await(pane, "ready");
    pane_type(pane, PLAY_HUNT "\n");
    pane_await(pane, "@13");
    pane_press(pane, "C-z");
    pane_await(pane, "Stopped");
    assert_false(pane_is_taken(pane));
    pane_paste(pane, "stty -g > stopped; fg");
    pane_press(pane, "Enter");
    pane_await(pane, "@13");
    sh_ok("cmp stopped pane*.before");
    pane_type(pane, "20\n");
    pane_await(pane, "@20");
    pane_press(pane, "C-c");
    pane_await(pane, "Saved at turn 1.");
}

TEST(an_arrow_key_strikes_what_is_in_the_way_and_loot_is_not_left_unasked)
{
    const char *delve = "karst play delve --seed 2 -o game.karst";
    struct pane *pane = pane_open(80, 24, "%s", delve);
    pane_await(pane, "Your move.");
    pane_press(pane, "Down Right Right Right l Right '<'");
    pane_await(pane, "There is loot on the floor. End the delve without it?");
    pane_press(pane, "'<'");
    pane_await_gone(pane, "There is loot");
    pane_press(pane, "'>' y");
    pane_await(pane, "room 2 of 9");
    pane_press(pane, "q");
    assert_int_equal(pane_finish(pane), 0);
    assert_same_game(delve, "s\\ne\\ne\\na e\\na e\\na e\\ndescend\\n");
}

TEST(a_shot_ends_at_escape_and_one_at_oneself_is_confirmed_in_any_skin)
{
    struct pane *pane = pane_open(40, 12, PLAY_HUNT " --skin 1973");
    pane_await(pane, "HELP.)");
    pane_type(pane, "s 20 13\n");
    pane_await(pane, "You are standing in room 13");
    pane_type(pane, "ns\n");
    pane_await(pane, "THROUGH WHICH ROOMS?");
    pane_press(pane, "Escape");
    pane_await_gone(pane, "THROUGH WHICH ROOMS?");
    pane_type(pane, "20\n");
    pane_await(pane, "> MOVE 20");
    pane_type(pane, "quit\n");
    assert_int_equal(pane_finish(pane), 0);
    assert_same_game(PLAY_HUNT, "20\\n");
}
