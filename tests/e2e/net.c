/* karst net: its figures, its faults and checkers, and what it shares with karst radio. */
#include "tests/support/shell.h"

#define KARST "karst --load $KARST_BUILD/bats-20.so "
#define NET KARST "net bats "
#define FEW NET "--players 4 --runs 1 "

TEST(eight_members_on_a_lossy_network_meet_the_goals)
{
    json_t *json = sh_json(NET "--loss 5%% --runs 4 --seconds 40 --json");
    assert_int_equal(json_number_at(json, "finished"), 4);
    assert_int_equal(json_number_at(json, "stalled") + json_number_at(json, "diverged"), 0);
    assert_in_range(json_number_at(json, "turns"), 4 * 20 * 37, 4 * 20 * 40);
    assert_in_range(json_number_at(json, "bytes_per_guest_second.median"), 1000, 4000);
    assert_in_range(json_number_at(json, "own_input_ms.p99"), 0, 50);
    assert_in_range(json_number_at(json, "remote_input_ms.median"), 100, 160);
    assert_in_range(json_number_at(json, "rollback_turns.max"), 2, 20);
    assert_true(json_is_null(json_at(json, "join_ms")));
    assert_true(json_is_null(json_at(json, "migration_ms")));
    assert_true(json_is_null(json_at(json, "failure")));

    json = sh_json(
        NET "--loss 5%% --runs 4 --seconds 30 --fault late:7@5 --fault crash:host@10 --json");
    assert_in_range(json_number_at(json, "join_ms.max"), 200, 3000);
    assert_in_range(json_number_at(json, "migration_ms.median"), 3000, 4000);
    assert_in_range(json_number_at(json, "migration_ms.max"), 3000, 5000);
}

TEST(every_fault_fires_and_breaks_nothing)
{
    static const char *const faults[] = {
        "loss:0.5@5..9",
        "fade:0.3@5..15",
        "echo:0.2",
        "noise:0.2",
        "reorder:0.2",
        "cut:0-1@5..10",
        "cut:1-0@5..10",
        "split:0+1@5..12",
        "spike:1=400@5..9",
        "narrow:0=60@5..9",
        "drift:1=-10000",
        "drift:0=10000",
        "freeze:1@5..10",
        "freeze:host@5..10",
        "crash:1@5..8",
        "crash:host@5..12",
        "leave:1@5",
        "leave:host@5",
        "late:3@6",
        "flood:1@5..8",
        "talk:1",
        "crash:0@5 --fault crash:1@5",
        "late:3@6 --fault crash:0@6.3",
        "split:0+1@0..4",
        "late:3@5 --fault flood:3@5..14 --loss 10%",
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        json_t *json = sh_json(FEW "--seconds 28 --fault %s --json", faults[i]);
        if (json_number_at(json, "finished") != 1 || json_array_size(json_at(json, "unfired")) > 0)
            fail_msg("%s: %s", faults[i], sh(FEW "--seconds 28 --fault %s", faults[i]).out);
    }
    json_t *json = sh_json(FEW "--seconds 5 --fault crash:1@50 --json");
    assert_int_equal(json_array_size(json_at(json, "unfired")), 1);
}

TEST(each_planted_defect_is_found_alone_and_among_other_faults)
{
    static const struct {
        const char *name, *occasion; /* without which the defect lies still */
    } bugs[] = {
        {"disagreement", ""},
        {"lost-turn", "--fault cut:0-1@5..5.2 --fault crash:0@5.2"},
        {"input", ""},
        {"delay", "--fault freeze:1@5..6"},
        {"unnoticed", "--tamper 1:100:bats[0].caught=500"},
        {"false-alarm", ""},
        {"split", "--fault split:1@3..8"},
        {"memory", ""},
    };
    static const char *const company[] = {
        "", "--loss 5% --fault echo:0.1 --fault noise:0.1 --fault reorder:0.1 --fault talk:2 "
            "--fault drift:3=10000"};
    for (size_t i = 0; i < COUNT(bugs); i++) {
        for (size_t j = 0; j < COUNT(company); j++) {
            const char *command = test_format(NET "--players 4 --runs 3 --seconds 25 %s %s",
                                              bugs[i].occasion, company[j]);
            assert_int_equal(json_number_at(sh_json("%s --json", command), "violations"), 0);
            struct ran ran = sh("%s --fault bug:%s --json", command, bugs[i].name);
            if (ran.status != 1)
                fail_msg("bug:%s was not found by %s", bugs[i].name, command);
            assert_contains(ran.out, test_format("\"violation\": \"%s\"", bugs[i].name));
        }
    }
}

TEST(a_failure_is_shrunk_to_a_command_that_repeats_it)
{
    json_t *json =
        sh_json(FEW "--seconds 20 --fault echo:0.1 --fault bug:input@4 --fault talk:2 --json");
    const char *command = json_text_at(json, "failure.command");
    assert_contains(command, "bug:input");
    assert_lacks(command, "echo");
    assert_lacks(command, "talk");
    assert_int_equal(sh("%s", command).status, 1);
}

TEST(a_swarm_is_the_same_on_any_threads_and_in_shards)
{
    const char *whole = sh_ok(NET "--swarm --runs 12 --threads 1 --json");
    assert_contains(whole, "\"violations\": 0");
    sh_ok("for i in 0 1; do " NET "--swarm --runs 12 --shard $i/2 --json > $i.json; done");
    assert_string_equal(sh_ok(KARST "merge 0.json 1.json --json"), whole);
}

TEST(a_sweep_is_plotted_and_so_is_one_run)
{
    const char *csv = sh_ok(FEW "--seconds 10 --sweep latency=20,100 --csv --plot sweep.svg");
    assert_contains(csv, ",100,");
    assert_contains(file_text("sweep.svg"), "latency");
    sh_ok(FEW "--seconds 15 --fault crash:host@5 --plot run.svg");
    assert_contains(file_text("run.svg"), "host");
}

TEST(a_tampered_node_is_traced_to_its_turn_and_field_while_the_rest_play_on)
{
    for (int node = 0; node < 2; node++) {
        json_t *json = sh_json(
            FEW "--set seconds=20 --tamper %d:150:bats[2].caught=77 --save %d --json", node, node);
        assert_int_equal(json_number_at(json, "diverged"), 1);
        assert_int_equal(json_number_at(json, "violations"), 0);
        json = sh_json(KARST "verify %d/seat3.karst --json", node);
        assert_int_equal(json_number_at(json, "turns"), 400);
        json = sh_json(KARST "diff %d/seat%d.karst %d/seat3.karst --json", node, node, node);
        assert_int_equal(json_number_at(json, "turn"), 150);
        assert_string_equal(json_text_at(json, "fields.0.path"), "bats[2].caught");
    }
}

TEST(what_cannot_be_simulated_is_refused_with_the_reason)
{
    assert_contains(sh_trouble("karst net delve"), "karst radio");
    assert_contains(sh_trouble(KARST "radio bats"), "karst net");
    assert_contains(sh_trouble(NET "--latency -1"), "latency");
    assert_contains(sh_trouble(NET "--fault tear:1"), "freeze");
    assert_contains(sh_trouble(FEW "--fault crash:4"), "0 to 3");
    assert_contains(sh_trouble("karst radio --fault freeze:1"), "crash");
}
