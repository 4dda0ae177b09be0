/* The protocol's guarantees and goals, through the simulator. */
#include <sodium.h>

#include "cli/base/catalog.h"
#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "replay/playback/playback.h"
#include "sim/network/simulator.h"
#include "tests/support/games.h"

static void close_world(void *world)
{
    world_close(world);
}

static struct scenario delvers(int seats, const char *settings, const char *faults)
{
    struct karst_setup setup = test_setup(&delve_game, settings, seats, 0);
    struct scenario scenario = scenario_plain(&setup, catalog_bots(setup.game), "greedy");
    for (char *fault = strtok(test_format("%s", faults), " "); fault; fault = strtok(NULL, " "))
        assert_ok(scenario_add_fault(&scenario, fault, &test_error));
    return scenario;
}

static struct world *open_world(void)
{
    struct world *world;
    require(sodium_init() >= 0);
    assert_ok(world_open(&world, &test_error));
    return test_defer(close_world, world);
}

struct sums {
    int64_t endings[RUN_ENDINGS];
    struct radio_result all;
};

/* Any violation fails the test. */
static struct sums play(const struct scenario *scenario, int runs)
{
    struct world *world = open_world();
    struct sums sums = {0};
    for (int run = 0; run < runs; run++) {
        struct radio_result result;
        assert_ok(radio_run(world, scenario, dice_game_seed(0, (uint64_t)run), &result, NULL,
                            &test_error));
        if (result.violation)
            fail_msg("run %d, %s: %s", run, violation_names[result.violation], result.why);
        sums.endings[result.ending]++;
        sums.all.turns += result.turns;
        sums.all.airtime_us += result.airtime_us;
        sums.all.playing_us += result.playing_us;
        sums.all.elapsed_us += result.elapsed_us;
        sums.all.drops += result.drops;
        sums.all.unsigned_games += result.unsigned_games;
        sums.all.lines_said += result.lines_said;
        sums.all.lines_heard += result.lines_heard;
        sums.all.longest_turn_us = max64(sums.all.longest_turn_us, result.longest_turn_us);
        sums.all.busiest_hour_us = max64(sums.all.busiest_hour_us, result.busiest_hour_us);
    }
    return sums;
}

TEST(one_room_meets_its_airtime_and_pace)
{
    static const struct {
        int percent, airtime_ms, seconds;
    } goals[] = {{0, 125, 9}, {30, 220, 12}};
    for (size_t i = 0; i < COUNT(goals); i++) {
        struct scenario scenario = delvers(3, "", "");
        scenario.loss = goals[i].percent * PER_MILLION / 100;
        struct sums sums = play(&scenario, 100);
        require(sums.endings[RUN_FINISHED] == 100 && sums.all.unsigned_games == 0);
        require(sums.all.airtime_us <= goals[i].airtime_ms * MILLISECOND_US * 3 * sums.all.turns);
        require(sums.all.playing_us <= goals[i].seconds * SECOND_US * sums.all.turns);
    }
}

TEST(games_finish_at_half_loss_and_along_a_chain)
{
    struct scenario scenario = delvers(3, "", "");
    scenario.loss = PER_MILLION / 2;
    assert_int_equal(play(&scenario, 50).endings[RUN_FINISHED], 50);
    scenario = delvers(4, "", "");
    scenario.loss = PER_MILLION / 10;
    scenario.topology = TOPOLOGY_CHAIN;
    assert_int_equal(play(&scenario, 50).endings[RUN_FINISHED], 50);
}

TEST(an_evening_keeps_its_pace_within_the_allowance)
{
    struct scenario scenario = delvers(3, "depth=9", "");
    scenario.evening_us = 3 * HOUR_US;
    struct sums sums = play(&scenario, 3);
    require(sums.all.elapsed_us <= 12 * SECOND_US * sums.all.turns);
    require(sums.all.busiest_hour_us > 34 * SECOND_US);
    scenario.loss = 3 * PER_MILLION / 10;
    require(play(&scenario, 3).all.longest_turn_us <= 90 * SECOND_US);
}

TEST(a_thousand_swarm_runs_break_nothing)
{
    struct scenario scenario = delvers(3, "", "");
    scenario.swarm = SWARM_ALL;
    struct sums sums = play(&scenario, 1000);
    require(sums.endings[RUN_DIVERGED] > 20 && sums.endings[RUN_ABANDONED] > 0 &&
            sums.all.drops > 100);
    assert_int_equal(sums.endings[RUN_STALLED], 0);

    scenario.setup = test_setup(&wumpus_game, "", 3, 0);
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++)
        scenario.seat_bots[seat] = "random";
    require(play(&scenario, 200).endings[RUN_FINISHED] > 100);
}

TEST(each_checker_fires_on_the_bug_that_is_planted_for_it)
{
    static const char *const triggers[VIOLATIONS] = {
        [VIOLATION_NONCE] = "crash:1@30..40",
        [VIOLATION_SECOND_INPUT] = "split:1@30..200 crash:1@60..70",
        [VIOLATION_CHAT] = "talk:0",
    };
    for (int bug = 1; bug < VIOLATIONS; bug++) {
        const char *trigger = triggers[bug] ? triggers[bug] : "";
        struct scenario sound = delvers(3, "", trigger);
        struct scenario buggy =
            delvers(3, "", test_format("%s bug:%s", trigger, violation_names[bug]));
        if (bug == VIOLATION_DUTY) {
            sound.evening_us = buggy.evening_us = HOUR_US;
            sound.think_max_us = buggy.think_max_us = 2 * SECOND_US;
        }
        play(&sound, 1);
        struct radio_result result;
        assert_ok(
            radio_run(open_world(), &buggy, dice_game_seed(0, 0), &result, NULL, &test_error));
        assert_string_equal(violation_names[result.violation], violation_names[bug]);
    }
}

TEST(a_failing_run_shrinks_to_the_faults_that_it_needs)
{
    struct scenario scenario =
        delvers(3, "", "echo:0.2 crash:1@30..40 talk:2@0..50 bug:nonce cut:0-2@5..20");
    struct radio_result result;
    assert_ok(radio_shrink(open_world(), &scenario, 1, &result, &test_error));
    require(result.violation == VIOLATION_NONCE && scenario.fault_count == 2);
    require(scenario.faults[0].kind == FAULT_CRASH && scenario.faults[1].kind == FAULT_BUG);
}

TEST(every_member_of_a_diverged_party_records_what_it_heard)
{
    struct world *world = open_world();
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct scenario scenario = delvers(4, "", test_format("tamper:%d:2:draw", (int)(seed % 4)));
        scenario.topology = (enum topology)(seed / 4 % 4);
        scenario.loss = (int64_t)(seed % 3) * PER_MILLION / 10;
        struct radio_result result;
        struct radio_keep keep = {0};
        assert_ok(radio_run(world, &scenario, seed, &result, &keep, &test_error));
        require(result.ending == RUN_DIVERGED && !result.violation);
        for (int seat = 0; seat < 4; seat++) {
            struct playback p;
            int heard = 0, evidence = 0;
            playback_open_bytes(&p, keep.recordings[seat].data, keep.recordings[seat].size,
                                catalog_games(), RUN_QUIET);
            p.lenient = true;
            for (playback_game(&p, 0); playback_next(&p);) {
                heard += p.record.type == RECORD_HEARD;
                evidence += p.record.type == RECORD_EVIDENCE;
            }
            require(p.ended && p.ending == END_DIVERGED && p.run.turn == 2 && heard > 0);
            require(scenario.topology == TOPOLOGY_WIRE ? evidence == 4 : evidence >= 1);
            playback_close(&p, NULL);
        }
        radio_keep_free(&keep);
    }
}

TEST(a_divergence_on_the_last_turn_reaches_everybody)
{
    struct world *world = open_world();
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct scenario scenario = delvers(4, "", "");
        struct radio_result result;
        assert_ok(radio_run(world, &scenario, seed, &result, NULL, &test_error));
        scenario =
            delvers(4, "", test_format("tamper:%d:%d:draw", (int)(seed % 4), (int)result.turns));
        assert_ok(radio_run(world, &scenario, seed, &result, NULL, &test_error));
        require(result.ending == RUN_DIVERGED && !result.violation);
    }
}

TEST(a_split_party_goes_on_at_most_on_the_side_of_the_lowest_seat)
{
    struct scenario scenario = delvers(4, "depth=9", "split:0+3@40..2000");
    scenario.patience_us = 60 * SECOND_US;
    struct sums sums = play(&scenario, 20);
    require(sums.endings[RUN_FINISHED] == 20 && sums.all.drops == 40);
}

TEST(a_recording_that_lost_whole_turns_catches_up_with_fresh_nonces)
{
    struct scenario scenario = delvers(3, "depth=9", "tear:1@90..100 tear:0@130..131");
    struct sums sums = play(&scenario, 40);
    require(sums.endings[RUN_FINISHED] == 40 && sums.all.unsigned_games == 0);
}

TEST(every_line_reaches_everybody_through_loss_and_the_smallest_frames)
{
    struct scenario scenario = delvers(3, "", "talk:0@0..400 talk:2@0..400");
    const struct band *band;
    assert_ok(band_find("as923", &band, &test_error));
    scenario.radio = radio_on(band, &modules[MODULE_WAVESHARE]);
    scenario.radio.sf = 9;
    assert_ok(radio_settle(&scenario.radio, &test_error));
    scenario.topology = TOPOLOGY_CHAIN;
    scenario.loss = PER_MILLION / 10;
    struct sums sums = play(&scenario, 20);
    require(radio_max_frame(&scenario.radio) < 64 && sums.endings[RUN_FINISHED] == 20);
    require(sums.all.lines_said > 20 && sums.all.lines_heard > sums.all.lines_said);

    scenario = delvers(3, "depth=9", "talk:0@0..60 talk:2@0..60 crash:2@35..50");
    scenario.topology = TOPOLOGY_CHAIN;
    scenario.loss = PER_MILLION / 10;
    sums = play(&scenario, 30);
    assert_int_equal(sums.all.lines_heard, 2 * sums.all.lines_said);
}
