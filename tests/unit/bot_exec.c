/* Users' own bots: the protocol, and every way in which a program can fail. */
#include <errno.h>
#include <pthread.h>
#include <sys/wait.h>

#include "core/games/wumpus/wumpus.h"
#include "core/match.h"
#include "sim/bots/exec.h"
#include "tests/support/games.h"
#include "tests/support/shell.h"

#define ON_TURN(action) "while read -r line; do case $line in *'\"turn\"'*) " action ";; esac; done"

static const struct karst_bot *const bots[] = {&exec_bot, NULL};

static struct match *match_of(const char *command, int seats, const char *limit_s)
{
    setenv("KARST_BOT_TIMEOUT", limit_s, 1);
    struct karst_setup setup = test_setup(&wumpus_game, "", seats, 0);
    return test_match(&setup, bots, test_format("exec:%s", command));
}

static const char *example(void)
{
    return test_format("python3 '%s'", source_path("examples/agent.py"));
}

static void assert_no_children(void)
{
    require(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

static json_t *message_at(int line)
{
    return sh_json("sed -n %dp heard", line);
}

TEST(a_bot_is_told_the_game_but_not_its_seed)
{
    struct match *match = match_of("tee heard | " ON_TURN("echo climb"), 1, "60");
    assert_ok(match_play(match, 7, &test_error));
    assert_int_equal(match->outcome, WUMPUS_CLIMBED_OUT);
    int64_t room = test_get(&match->run, "room");
    match_close(match);
    assert_no_children();

    assert_string_equal(sh_ok("cut -d'\"' -f4 heard | xargs"),
                        "begin event event event turn event event end\n");
    json_t *begin = message_at(1), *turn = message_at(5);
    assert_int_equal(json_number_at(begin, "protocol"), 1);
    assert_int_equal(json_number_at(begin, "players"), 1);
    assert_string_equal(json_text_at(begin, "game"), "wumpus");
    assert_string_equal(json_text_at(begin, "settings.wumpus_moves"), "9/16");
    /* This value must never change, since a bot's games depend on it. */
    assert_string_equal(json_text_at(begin, "seed"), "13926043388421028331");
    assert_string_equal(json_text_at(message_at(4), "event.kind"), "stands");
    assert_int_equal(json_number_at(turn, "view.room"), room);
    assert_int_equal(json_number_at(turn, "view.exits.2"), dodecahedron[room].exits[2]);
    assert_string_equal(json_text_at(message_at(8), "outcome"), "climbed_out");
    assert_int_equal(json_number_at(message_at(8), "score.arrows"), 5);
    assert_int_equal(json_number_at(message_at(8), "score.walked"), 0);
    assert_int_equal(json_number_at(message_at(8), "view.room"), room);
}

TEST(one_process_plays_every_seat_and_game_of_a_thread)
{
    struct match *match =
        match_of(test_format("echo >> starts; tee heard | %s", example()), 3, "60");
    int wins = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        assert_ok(match_play(match, seed, &test_error));
        wins += match->outcome == WUMPUS_WON;
    }
    match_close(match);
    assert_in_range(wins, 80, 100);
    assert_string_equal(file_text("starts"), "\n");
    assert_string_equal(sh_ok("grep -c '\"end\"' heard"), "300\n");
    assert_lacks(file_text("heard"), "stirred");
}

static void *play_some(void *match)
{
    for (uint64_t seed = 0; seed < 50; seed++)
        if (match_play(match, seed, NULL) != KARST_OK)
            return NULL;
    return match;
}

TEST(threads_have_a_process_each_and_play_alike)
{
    const char *command = test_format("echo >> starts; exec %s", example());
    struct match *ours = match_of(command, 1, "60"), *theirs = match_of(command, 1, "60");
    pthread_t thread;
    void *played;
    require(pthread_create(&thread, NULL, play_some, theirs) == 0);
    bool we_played = play_some(ours);
    require(pthread_join(thread, &played) == 0 && played && we_played);
    assert_int_equal(run_hash(&ours->run), run_hash(&theirs->run));
    assert_string_equal(file_text("starts"), "\n\n");
}

TEST(answers_may_be_typed_loosely_or_be_json)
{
    const char *answers[] = {"  CLIMB  # enough\\n", "\\n\\nclimb\\r\\n", "\\357\\273\\277climb\\n",
                             "{\"input\": \"Climb\", \"why\": 1}\\n"};
    for (size_t i = 0; i < COUNT(answers); i++) {
        struct match *match = match_of(test_format(ON_TURN("printf '%s'"), answers[i]), 1, "60");
        assert_ok(match_play(match, 1, &test_error));
        assert_int_equal(match->outcome, WUMPUS_CLIMBED_OUT);
    }
}

TEST(each_fault_is_named_and_the_next_game_is_played)
{
    const struct {
        const char *fault, *message;
    } faults[] = {
        {"exit 3", "exited with status 3"},
        {"kill -9 $$", "was killed by signal 9"},
        {"echo hello; cat > /dev/null", "answered 'hello', which is no input"},
        {"echo shoot; cat > /dev/null", "Through which rooms?"},
        {"printf '\\033[2J\\n'; cat > /dev/null", "answered '\\x1b[2J'"},
        {"echo '{\"move\": 1}'; cat > /dev/null", "{\"input\": \"...\"}"},
        {"yes | tr -d '\\n'", "longer than 4096 bytes"},
        {"cat /dev/zero", "zero byte"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        const char *command = test_format("if [ ! -e failed%zu ]; then : > failed%zu; %s; fi; %s",
                                          i, i, faults[i].fault, ON_TURN("echo climb"));
        struct match *match = match_of(command, 2, "60");
        assert_int_equal(match_play(match, 1, &test_error), KARST_REFUSED);
        assert_contains(test_error.message, faults[i].message);
        assert_lacks(test_error.message, "\033");
        assert_no_children();
        assert_ok(match_play(match, 2, &test_error));
        match_close(match);
    }
}

TEST(a_hang_is_cut_short)
{
    const char *hangs[][2] = {
        {"sleep 600", "gave no answer for 0.1 s"},
        {"printf climb; sleep 600", "end each answer with a newline"},
        {"yes ''", "gave no answer"},
    };
    for (size_t i = 0; i < COUNT(hangs); i++) {
        assert_int_equal(match_play(match_of(hangs[i][0], 1, "0.1"), 1, &test_error),
                         KARST_REFUSED);
        assert_contains(test_error.message, hangs[i][1]);
        assert_no_children();
    }
}

TEST(a_bot_that_never_reads_cannot_block_karst)
{
    struct match *match = match_of("yes climb", 1, "0.3");
    int games = 0;
    while (games < 100000 && match_play(match, 1, &test_error) == KARST_OK)
        games++;
    assert_in_range(games, 0, 99999);
    assert_contains(test_error.message, "KARST_BOT_TIMEOUT");
}

TEST(what_a_bot_started_is_stopped_with_it)
{
    sh_ok("mkfifo held");
    pid_t reader = sh_start("cat held");
    struct match *match = match_of("exec 3> held; sleep 600 & " ON_TURN("echo climb"), 1, "60");
    assert_ok(match_play(match, 1, &test_error));
    match_close(match);
    assert_int_equal(sh_wait(reader), 0);
}

TEST(a_game_lost_to_an_illegal_input_still_ends)
{
    struct match *match = match_of("tee heard | " ON_TURN("echo move 99"), 1, "60");
    for (int game = 0; game < 2; game++) {
        assert_int_equal(match_play(match, 1, &test_error), KARST_REFUSED);
        assert_contains(test_error.message, "No tunnel leads from here to room 99");
    }
    match_close(match);
    assert_contains(sh_ok("sed -n 6p heard"), "\"outcome\": null");
}

TEST(a_command_that_cannot_run_is_not_the_bots_fault)
{
    struct match *match = match_of("./no-such-bot 2> /dev/null", 1, "60");
    assert_int_equal(match_play(match, 1, &test_error), KARST_SYSTEM);
    assert_contains(test_error.message, "was not found");

    struct agent agent;
    assert_int_equal(agent_open(&agent, bots, "exec", &match->run.setup, 0, &test_error),
                     KARST_REFUSED);
    assert_contains(test_error.message, "needs a command");
    setenv("KARST_BOT_TIMEOUT", "soon", 1);
    assert_int_equal(agent_open(&agent, bots, "exec:cat", &match->run.setup, 0, &test_error),
                     KARST_REFUSED);
    assert_contains(test_error.message, "KARST_BOT_TIMEOUT");
}
