/* `karst radio` and `karst stash`, through the real program. */
#include "tests/support/shell.h"

TEST(results_are_the_same_on_any_threads_and_from_shards)
{
    const char *whole = sh_ok("karst radio --swarm --runs 30 --json --threads 1");
    assert_string_equal(sh_ok("karst radio --swarm --runs 30 --json --threads 3"), whole);
    sh_ok("for i in 0 1; do karst radio --swarm --runs 30 --json --shard $i/2 > $i.json; done");
    assert_string_equal(sh_ok("karst merge --json 0.json 1.json"), whole);

    json_t *line = sh_json("karst radio --runs 10 --loss 30%% --json");
    require(json_number_at(line, "finished") == 10 && json_number_at(line, "violations") == 0);
    require(json_number_at(line, "frames") > 3 * json_number_at(line, "turns"));
    require(json_number_at(line, "max_duty") > 0 && json_number_at(line, "max_duty") < 0.01);
    assert_near(json_number_at(line, "seconds_per_turn"), 9, 3);
    assert_near(json_number_at(line, "airtime_ms_per_player_turn"), 210, 60);
}

#define OLD_FILES "\"$KARST_SOURCE\"/tests/compat/1.0.0/stored/"

TEST(figures_that_mix_two_releases_say_so)
{
    sh_ok("cp " OLD_FILES "radio-shard.json old; cp " OLD_FILES "radio-checkpoint.json saved;"
          "for i in 0 1; do karst radio --runs 2 --json --shard $i/2 > $i.json; done");
    assert_lacks(sh_ok("karst merge 0.json 1.json 2>&1"), "1.0.0");
    assert_contains(sh_ok("karst merge old 1.json 2>&1"), "1.0.0 counted 1 of these 2 runs");
    assert_lacks(sh_ok("karst radio --runs 1 --checkpoint saved 2>&1"), "1.0.0");
    for (int runs = 2; runs <= 3; runs++)
        assert_contains(sh_ok("karst radio --runs %d --checkpoint saved 2>&1", runs),
                        test_format("1.0.0 counted 1 of these %d runs", runs));
}

TEST(saved_recordings_have_one_digest_and_all_signatures_and_fill_the_stash)
{
    assert_contains(sh_ok("karst stash"), "empty");
    sh_ok("karst radio --run 1 --players 'ana,Zoë,<b>' --fault crash:1@30..50 --save out");
    const char *digest = json_text_at(sh_json("karst verify --json out/seat0.karst"), "digest");
    for (int seat = 0; seat < 3; seat++) {
        json_t *verdict = sh_json("karst verify --json out/seat%d.karst", seat);
        assert_string_equal(json_text_at(verdict, "status"), "ok");
        assert_string_equal(json_text_at(verdict, "digest"), digest);
        assert_int_equal(json_array_size(json_at(verdict, "signed")), 3);
    }
    assert_contains(sh_trouble("karst radio --run 1 --save out"), "--force");
    assert_string_equal(sh_ok("karst stash --json out | wc -l | tr -d ' '"), "1\n");
    assert_string_equal(json_text_at(sh_json("karst stash --json out"), "digest"), digest);
    assert_contains(sh_ok("karst stash out/seat0.karst"), ">  ana");

    /* The last record is somebody's signature. */
    struct buffer file = file_read("out/seat0.karst");
    file_write("short.karst", file.data, file.size - 200);
    struct ran ran = sh("karst stash short.karst");
    assert_contains(ran.out, "empty");
    assert_contains(ran.err, "lacks a signature");
    assert_contains(sh_trouble("karst stash missing.karst"), "missing.karst");
}

TEST(a_tampering_that_is_caught_is_no_failure)
{
    static const char *const specs[] = {"1:3:draw", "0:2:players[2].hp=3"};
    for (size_t i = 0; i < COUNT(specs); i++) {
        const char *command = test_format("karst radio --runs 5 --tamper '%s' --json", specs[i]);
        sh_ok("%s", command);
        assert_int_equal(json_number_at(sh_json("%s", command), "diverged"), 5);
    }
    assert_contains(sh_trouble("karst radio --tamper '0:2:players[2].hp=999'"), "999");
    assert_contains(sh_trouble("karst radio --tamper '0:2:players[2].hq=1'"), "players[2].hp");
    assert_contains(sh("karst radio --runs 1 --tamper 1:999:draw").err, "ended before");
    assert_contains(sh_trouble("karst radio --tamper 3:2:draw"), "0 to 2");
    assert_contains(sh_trouble("karst radio --tamper 1:2"), "SEAT:TURN:draw");
}

TEST(a_violation_exits_with_1_and_its_command_repeats_it)
{
    const char *flags = "--swarm --seed 5 --runs 3 --fault talk:0@0..60 --fault bug:false-alarm";
    assert_int_equal(sh("karst radio %s", flags).status, 1);
    json_t *line = sh_json("karst radio %s --json", flags);
    const char *command = json_text_at(line, "failure.command");
    assert_lacks(command, "talk");
    assert_contains(sh("karst radio %s", flags).out, command);
    assert_string_equal(json_text_at(sh_json("%s --json", command), "failure.message"),
                        json_text_at(line, "failure.message"));
}

TEST(mistakes_are_refused_with_what_would_do)
{
    static const char *const cases[][2] = {
        {"--players 5", "2 to 4"},
        {"--bot greedy --bot random", "--sweep bot="},
        {"--tamper '1:999:players[0].hp=9999'", "9999"},
        {"--players 1", "2 to 4"},
        {"--loss 1.5", "--loss"},
        {"--think 9..2", "ends before"},
        {"--topology chian", "chain"},
        {"--fault crahs:1", "crash"},
        {"--fault cut:1", "cut:0-1"},
        {"--band as923 --sf 10", "--sf"},
        {"--save out", "--runs 1"},
        {"--bot gredy", "greedy"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(sh_trouble("karst radio %s", cases[i][0]), cases[i][1]);
}

TEST(a_channel_that_carries_nothing_stalls_without_blame)
{
    json_t *line = sh_json("karst radio --runs 2 --loss 1 --json");
    require(json_number_at(line, "stalled") == 2 && json_number_at(line, "violations") == 0);
    require(json_is_null(json_at(line, "seconds_per_turn")));
}

TEST(a_fault_that_did_not_fire_is_reported)
{
    const char *command = "karst radio --runs 3 --fault crash:1@30..40 --fault cut:0-1@9000";
    struct ran ran = sh("%s", command);
    assert_contains(ran.err, "cut:0-1@9000 did not fire in 3 of 3 runs");
    assert_lacks(ran.err, "crash");
    json_t *line = sh_json("%s --json", command);
    assert_int_equal(json_array_size(json_at(line, "unfired")), 1);
    assert_int_equal(json_number_at(line, "unfired.0.runs"), 3);
}

TEST(a_run_that_would_take_days_is_stopped_by_a_signal)
{
    const char *endless =
        "karst --load \"$KARST_BUILD/pig.so\" radio pig --set goal=1000 --hours 100 "
        "--topology wire --think 0 --runs 1";
    assert_int_equal(sh("timeout --foreground --preserve-status -k 20 2 %s", endless).status, 130);
    assert_int_equal(json_number_at(sh_json("%s --max-turns 9 --json", endless), "unfinished"), 1);
}

TEST(plots_show_a_sweep_or_one_run)
{
    assert_contains(sh_ok("karst radio --runs 3 --sweep loss=0,0.2 --plot sweep.svg"), "0.2");
    assert_contains(file_text("sweep.svg"), "seconds a turn");
    sh_ok("karst radio --runs 1 --loss 0.2 --plot run.svg");
    assert_contains(file_text("run.svg"), "node 2");
}
