/* Posting games, with karst post and after karst play. */
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/board/upload.h"
#include "tests/support/board.h"
#include "tests/support/clock.h"
#include "tests/support/hunts.h"
#include "tests/support/pane.h"

static const char *waiting(void)
{
    return sh_ok("find . -path '*/outbox/*' -type f | wc -l | tr -d ' \n'");
}

TEST(play_posts_after_the_standings_and_leaves_the_transcript_alone)
{
    struct served board = serve_board("");
    struct ran ran =
        play_typing("climb\n", test_format("--nick ana -o a.karst --board 127.0.0.1:%d --remember",
                                           board.port));
    assert_contains(ran.err,
                    "This game is on the board for wumpus, classic rules: ana is number 1.");
    assert_contains(ran.err, test_format("%sgames/%s", board.url, digest_of("a.karst")));
    assert_string_equal(ran.out, sh_ok("karst replay a.karst"));

    assert_contains(play_typing("climb\n", "").err, "ana is number 2");
    assert_contains(play_typing("climb\n", "--seed 4").err, "not posted: its seed was chosen");
    assert_lacks(play_typing("climb\n", "--board none").err, "on the board");
    assert_lacks(play_typing("", "").err, "posted");
    assert_string_equal(sh_ok("ls hall | wc -l | tr -d ' \n'"), "2");
    assert_string_equal(waiting(), "0");
    stop_board(board, SIGINT);
}

TEST(a_game_waits_for_a_board_that_is_away)
{
    int port;
    bind_loopback(&port);
    const char *flag = test_format("--board http://127.0.0.1:%d", port);
    struct ran ran = play_typing("climb\n", test_format("--nick ana -o a.karst %s", flag));
    assert_contains(ran.err, "cannot be reached");
    assert_contains(sh_trouble("karst post %s", flag), "has not taken 1 game yet");
    sh_ok("rm a.karst");

    struct served board = serve_board(test_format("--listen %d", port));
    ran = play_typing("climb\n", test_format("--nick bo %s/", flag));
    assert_contains(ran.err, "a.karst is on the board for wumpus, classic rules: ana is number 1");
    assert_contains(ran.err, "bo is number 2");
    assert_contains(sh_ok("karst post %s", flag), "No game is waiting");
    stop_board(board, SIGINT);
}

TEST(an_interrupt_while_a_board_is_silent_keeps_the_game)
{
    int port, silent = bind_loopback(&port);
    require(listen(silent, 1) == 0);
    file_put("typed", "climb\n");
    pid_t player = sh_start("exec karst play --board 127.0.0.1:%d < typed > out 2> err", port);
    require(poll(&(struct pollfd){silent, POLLIN, 0}, 1, 60000) == 1);
    assert_contains(file_text("out"), "climb");
    kill(player, SIGINT);
    assert_int_equal(sh_wait(player), 0);
    assert_contains(file_text("err"), "has not taken 1 game yet");
    assert_string_equal(waiting(), "1");
}

static void count_ticks(void *ticks, int64_t count)
{
    assert_int_equal(count, 1);
    ++*(int *)ticks;
}

static void keep_line(void *kept, const char *line, const char *link)
{
    (void)link;
    *(const char **)kept = test_format("%s", line);
}

TEST(the_loop_turns_while_a_board_is_silent_and_the_wait_at_exit_is_bounded)
{
    int port, silent = bind_loopback(&port), ticks = 0;
    require(listen(silent, 1) == 0);
    make_game("a.karst", (struct made){.seed = 1});
    struct skipping_clock clock = skipping_clock();
    struct loop loop = LOOP(&clock.clock);
    struct loop_ticker ticker = {.tick = count_ticks, .context = &ticks};
    loop_start_ticker(&loop, &ticker, 100000);
    const char *said = "";
    struct upload_options options = {test_format("127.0.0.1:%d", port), &loop, keep_line, &said};
    struct uploader *uploader;
    require(uploader_open(&uploader, options, NULL) == KARST_OK);

    uploader_post(uploader, "a.karst");
    while (ticks < 10)
        loop_once(&loop);
    assert_int_equal(poll(&(struct pollfd){silent, POLLIN, 0}, 1, 60000), 1);
    assert_string_equal(said, "");

    uploader_close(uploader);
    assert_int_equal(ticks, 80);
    assert_contains(said, "has not taken 1 game yet: it has not answered");
    assert_string_equal(waiting(), "1");
}

TEST(post_tells_refused_from_waiting)
{
    struct served board = serve_board("--rate 2");
    make_game("a.karst", (struct made){1, .names = {"ana", "\x1b[2J"}, .is_party = true});
    make_game("b.karst", (struct made){.seed = 1});
    make_game("c.karst", (struct made){2, .is_party = true});
    assert_contains(sh_ok("karst post a.karst --board %s", board.url), "\\x1b[2J is number");
    struct ran ran = sh("karst post b.karst --board %s", board.url);
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "b.karst was refused: another game on its seed");
    assert_string_equal(waiting(), "0");
    pid_t poster = sh_start("exec karst post c.karst --board %s > out 2> err", board.url);
    await_text("out", "asked too often");
    kill(poster, SIGINT);
    assert_int_equal(sh_wait(poster), 2);
    assert_contains(file_text("err"), "has not taken 1 game yet");
    assert_string_equal(waiting(), "1");
    assert_string_equal(sh_ok("grep -rl '" MADE_CHAT "' . | sort"), "./a.karst\n./c.karst\n");
    stop_board(board, SIGINT);
}

TEST(a_wrong_url_loses_nothing)
{
    struct served board = serve_board("");
    make_game("a.karst", (struct made){.seed = 1});
    assert_contains(sh_trouble("karst post a.karst --board %sscores.json", board.url),
                    "does not answer as a karst board does (HTTP status 404)");
    assert_string_equal(waiting(), "1");
    assert_contains(sh_trouble("karst post gone.karst --board %s", board.url), "gone.karst");
    assert_contains(sh_trouble("karst post a.karst"), "--board URL");
    assert_contains(sh_trouble("karst play -o b.karst --board file://$PWD/a.karst"),
                    "http or https");
    assert_contains(sh_trouble("karst post --board 'no such'"), "http or https");
    assert_int_not_equal(access("b.karst", F_OK), 0);
    stop_board(board, SIGINT);
}

TEST(post_waits_out_the_rate_limit)
{
    struct served board = serve_board("--rate 60");
    sh_ok("mkdir games");
    for (int seed = 1; seed <= 2; seed++)
        make_game(test_format("games/%d.karst", seed), (struct made){.seed = (uint64_t)seed});
    for (long status = 0; status != 429;) {
        struct board_answer answer = ask_board(board, "games/none", NULL, NULL);
        buffer_free(&answer.body);
        require((status = answer.status) != 0);
    }
    assert_contains(sh_ok("karst post games --board %s", board.url), "asks for a pause");
    assert_string_equal(sh_ok("ls hall | wc -l | tr -d ' \n'"), "2");
    assert_string_equal(waiting(), "0");
    stop_board(board, SIGINT);
}

TEST(games_that_wait_for_another_address_are_named_and_can_be_moved)
{
    int port;
    bind_loopback(&port);
    struct served board = serve_board("");
    make_game("a.karst", (struct made){.seed = 1});
    sh_trouble("karst post a.karst --board 127.0.0.1:%d", port);
    const char *said = sh_ok("karst post --board %s", board.url);
    assert_lacks(said, "No game is waiting");
    assert_contains(said, test_format("1 game is waiting for http://127.0.0.1:%d/", port));
    assert_contains(sh("karst post").out, "1 game is waiting");
    const char *advice = strstr(said, "has moved: ");
    require(advice);
    assert_contains(sh_ok("%s", advice + strlen("has moved: ")), "a.karst is on the board");
    assert_string_equal(waiting(), "0");
    stop_board(board, SIGINT);
}

TEST(the_full_screen_warns_of_climbing_and_leaves_the_replays_link_whole)
{
    struct served board = serve_board("");
    struct pane *pane =
        pane_open(120, 40, "karst play --players ana,bo -o a.karst --board %s", board.url);
    pane_await(pane, "end it for all");
    pane_type(pane, "climb");
    pane_await(pane, "That ends the game for everybody.");
    pane_type(pane, "\n");
    assert_lacks(pane_await(pane, "Its replay:"), "/games/");
    pane_press(pane, "Enter");
    assert_int_equal(pane_finish(pane), 0);
    const char *left = pane_await(pane, test_format("%sgames/%s", board.url, digest_of("a.karst")));
    assert_contains(left, "ana is number 1 and bo never had a turn");
    stop_board(board, SIGINT);
}
