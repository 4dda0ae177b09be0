/* Stopping in every way there is, and going on. */
#include <signal.h>
#include <unistd.h>

#include "tests/support/hunts.h"

TEST(a_resumed_game_is_the_unbroken_one)
{
    const char *whole = play_typing(HUNT, "--seed 4 -o whole.karst").out;
    struct ran stopped = play_typing(HUNT_TO_TURN_4 "quit\nm 9\n", "--seed 4");
    assert_contains(stopped.err, "Saved at turn 4. Go on with: karst play --resume ");
    play_typing("climb\n", "--seed 5");
    assert_string_equal(play_typing(HUNT_FROM_TURN_5, "--resume").out, whole);
    sh_ok("cmp whole.karst %s", rest_of_line(stopped.err, "karst play --resume "));
    assert_contains(sh_trouble("karst play --resume"), "no recording is left unfinished");
    assert_contains(sh_trouble("karst play --resume whole.karst"), "is over");
}

TEST(a_game_of_bots_cut_anywhere_resumes_to_the_same_bytes)
{
    sh_ok("karst play --seed 4 --players bot:sage,bot:nose --set depth=1 -o whole.karst");
    struct buffer whole = file_read("whole.karst");
    int resumed = 0;
    for (size_t size = 0; size < whole.size; size += 7) {
        file_write("cut.karst", whole.data, size);
        struct ran ran = sh("karst play --resume cut.karst && cmp cut.karst whole.karst");
        if (ran.status != 0)
            require(resumed == 0 && strstr(ran.err, "before any game begins"));
        resumed += ran.status == 0;
    }
    assert_true(resumed > 20);
}

static void stop_with(int signal, int status)
{
    sh_ok("rm -f keys a.karst out; mkfifo keys");
    file_put("typed", HUNT_TO_TURN_4);
    pid_t game = sh_start("exec karst play --seed 4 -o a.karst < keys > out 2> err");
    sh_start("exec > keys; cat typed; exec sleep 600");
    await_text("out", "drop you in room 18");
    assert_contains(sh_trouble("karst play --resume a.karst"), "another karst");
    kill(game, signal);
    assert_int_equal(sh_wait(game), status);
    play_typing(HUNT_FROM_TURN_5, "--resume a.karst");
    assert_string_equal(digest_of("a.karst"), digest_after(HUNT, "--seed 4"));
}

TEST(whatever_was_shown_survives_a_signal)
{
    stop_with(SIGKILL, 128 + SIGKILL);
    stop_with(SIGINT, 0);
    stop_with(SIGHUP, 0);
}

TEST(a_branch_leaves_its_source_alone)
{
    play_typing(HUNT, "--seed 4 -o a.karst");
    const char *digest = digest_of("a.karst");
    play_typing(HUNT_FROM_TURN_5, "--resume a.karst --at 4 -o same.karst");
    assert_string_equal(digest_of("same.karst"), digest);
    assert_contains(play_typing("climb\n", "--resume a.karst --at 4 -o other.karst").out,
                    "daylight");
    assert_contains(sh_trouble("karst play --resume a.karst --at 11 -o no.karst"), "only 10 turns");
    assert_contains(sh_trouble("karst play --resume a.karst --at 1 -o a.karst --force"),
                    "file of its own");
    assert_contains(sh_trouble("karst play --resume a.karst --at 1 --seed 2"),
                    "--seed cannot change");
    assert_string_equal(digest_of("a.karst"), digest);
    assert_int_not_equal(access("no.karst", F_OK), 0);
}

TEST(the_turns_before_damage_are_rescued)
{
    play_typing(HUNT_TO_TURN_4, "--seed 4 -o four.karst");
    play_typing(HUNT, "--seed 4 -o a.karst");
    struct buffer bytes = file_read("a.karst");
    size_t fifth = file_read("four.karst").size;
    bytes.data[fifth + 10] ^= 4;
    file_write("bad.karst", bytes.data, bytes.size);
    json_t *verdict = sh_json("karst verify --json bad.karst");
    assert_string_equal(json_text_at(verdict, "status"), "damaged");
    assert_int_equal((size_t)json_number_at(verdict, "offset"), fifth);
    assert_int_equal(sh("karst verify .").status, 2);
    assert_contains(sh_trouble("karst play --resume bad.karst"), "--at 4");
    play_typing(HUNT_FROM_TURN_5, "--resume bad.karst --at 4 -o rescued.karst");
    assert_string_equal(digest_of("rescued.karst"), digest_of("a.karst"));
}

TEST(a_file_is_replaced_only_by_force)
{
    file_put("mine", "precious");
    assert_contains(sh_trouble("karst play -o mine"), "--force");
    assert_contains(sh_trouble("karst play -o mine --force --set arrows=0"), "arrows");
    assert_string_equal(file_text("mine"), "precious");
    sh_ok("karst play -o mine --force && karst verify mine");
    assert_contains(sh_trouble("karst play -o nowhere/a.karst"), "cannot write nowhere/a.karst");
    assert_contains(sh_trouble("karst play -o /dev/full --force"), "No space left");
}

TEST(on_a_full_disk_every_turn_shown_is_in_the_file)
{
    const char *shown = sh_ok(
        "(ulimit -f 2; karst play delve --seed 1 --players 4 --bot veteran -o a.karst 2> err; echo $? > status) | cat");
    assert_string_equal(file_text("status"), "2\n");
    assert_contains(file_text("err"), "cannot write a.karst");
    assert_contains(shown, "veteran 4> ");
    assert_string_equal(sh_ok("karst replay a.karst"), shown);
}

TEST(a_recording_never_runs_a_command)
{
    file_put(
        "a.jsonl",
        "{\"game\": \"wumpus\", \"seed\": 1, \"players\": [\"ana\", {\"name\": \"bo\", \"bot\": \"exec:touch ran\"}]}");
    assert_contains(sh_trouble("karst import a.jsonl -o a.karst"), "a name alone");
    sh_trouble("karst play --bot 'exec:touch ran' -o a.karst");
    assert_int_equal(unlink("ran"), 0);
    assert_contains(sh_trouble("karst play --resume a.karst"), "exec:");
    assert_int_not_equal(access("ran", F_OK), 0);
}

TEST(nothing_replaces_a_recording_that_is_in_use)
{
    play_typing(HUNT, "--seed 4 -o a.karst");
    assert_contains(sh_trouble("karst export a.karst -o ./a.karst --force"), "file of its own");
    sh_start("sleep 600 | karst play -o live.karst > out");
    await_text("out", "Room");
    assert_contains(sh_trouble("karst export a.karst | karst import - -o live.karst --force"),
                    "another karst");
    sh_ok("karst verify a.karst live.karst");
}

TEST(closed_streams_do_not_reach_the_recording)
{
    sh_ok("karst play --seed 4 -o a.karst <&- && echo m 9 | karst play --resume a.karst >&- 2>&-");
    assert_string_equal(digest_of("a.karst"), digest_after("m 9\n", "--seed 4"));
}

TEST(resuming_picks_the_latest_of_a_game_and_hears_of_damage)
{
    sh_ok("karst play delve --seed 4 && karst play --seed 4");
    assert_contains(sh_ok("karst play delve --resume"), "Room 1 of 9");
    sh_ok("for f in .local/share/karst/wumpus-*; do printf 'not a record' >> $f; done");
    assert_contains(sh_trouble("karst play --resume"), "--at 0");
    struct ran ran = sh("karst inspect --turn 0 --json");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.out, "\"room\": 8");
}
