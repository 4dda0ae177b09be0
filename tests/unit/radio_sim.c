/* The protocol's guarantees and goals, through the simulator. */
#include <sodium.h>

#include "cli/base/catalog.h"
#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "core/radio/settle.h"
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
    struct run_result all;
};

/* Any violation fails the test. */
static struct sums play(const struct scenario *scenario, int runs)
{
    struct world *world = open_world();
    struct sums sums = {0};
    for (int run = 0; run < runs; run++) {
        struct run_result result;
        assert_ok(radio_run(world, scenario, dice_game_seed(0, (uint64_t)run), &result, NULL,
                            &test_error));
        if (result.violation)
            fail_msg("run %d, %s: %s", run, violation_names[result.violation], result.why);
        sums.endings[result.ending]++;
        sums.all.unfired |= result.unfired;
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

static struct run_result run_once(const struct scenario *scenario, uint64_t seed)
{
    struct run_result result;
    assert_ok(radio_run(open_world(), scenario, seed, &result, NULL, &test_error));
    return result;
}

static void tune(struct scenario *scenario, int sf, int patience_s)
{
    scenario->radio.sf = sf;
    scenario->patience_us = patience_s * SECOND_US;
    assert_ok(radio_settle(&scenario->radio, &test_error));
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

TEST(each_checker_fires_on_the_bug_that_is_planted_for_it_whatever_else_goes_on)
{
    static const char *const triggers[VIOLATIONS] = {
        [VIOLATION_NONCE] = "crash:1@30..40",
        [VIOLATION_SECOND_INPUT] = "split:1@30..200 crash:1@60..70",
        [VIOLATION_CHAT] = "talk:0",
    };
    static const char *const harmless[] = {"",          "echo:0.001", "noise:0.5", "loss:0.001",
                                           "fade:0.01", "cut:2-1@20", "far:2=300", "rivals"};
    for (int bug = 1; bug < RADIO_VIOLATIONS; bug++)
        for (size_t i = 0; i < COUNT(harmless); i++) {
            char *faults = test_format("%s %s", triggers[bug] ? triggers[bug] : "", harmless[i]);
            struct scenario sound = delvers(3, "", faults);
            struct scenario buggy =
                delvers(3, "", test_format("%s bug:%s", faults, violation_names[bug]));
            if (bug == VIOLATION_DUTY) {
                sound.evening_us = buggy.evening_us = HOUR_US;
                sound.think_max_us = buggy.think_max_us = 2 * SECOND_US;
            }
            play(&sound, 1);
            /* Some bugs show only if a crash comes at the right moment. */
            struct run_result result = {0};
            for (uint64_t run = 0; run < 4 && !result.violation; run++)
                result = run_once(&buggy, dice_game_seed(0, run));
            assert_string_equal(violation_names[result.violation], violation_names[bug]);
            require(!seats_have(result.unfired, buggy.fault_count - 1));
        }
}

TEST(a_seat_that_is_dropped_with_nothing_wrong_is_a_violation)
{
    static const char *const others[] = {"echo:0.1", "loss:0.3", "cut:0-2", "rivals", "bug:chat"};
    for (size_t i = 0; i < COUNT(others); i++) {
        struct scenario scenario = delvers(3, "", test_format("bug:stall %s", others[i]));
        scenario.patience_us = 60 * SECOND_US;
        assert_contains(run_once(&scenario, 0).why, "dropped node 1");
    }
}

TEST(a_bug_that_nothing_sets_off_has_not_fired)
{
    struct scenario scenario = delvers(3, "", "bug:nonce bug:duty bug:second-input bug:chat");
    assert_int_equal(run_once(&scenario, 0).unfired, 0xf);
}

TEST(a_stall_is_excused_by_what_stands_in_the_way)
{
    static const char *const obstacles[] = {
        "split:0 echo:1", "split:0@30 echo:1", "crash:1",     "crash:1@40",
        "idle:2",         "loss:0.99",         "far:2=90000", "cut:0-1 cut:2-1"};
    for (size_t i = 0; i < COUNT(obstacles); i++) {
        struct scenario scenario = delvers(3, "", obstacles[i]);
        assert_int_equal(play(&scenario, 2).endings[RUN_STALLED], 2);
    }
    struct scenario chain = delvers(3, "", "leave:1@60");
    chain.topology = TOPOLOGY_CHAIN;
    assert_int_equal(play(&chain, 1).endings[RUN_STALLED], 1);
}

TEST(each_kind_of_fault_fires_and_one_that_comes_too_late_does_not)
{
    static const char *const faults[] = {
        "loss:0.3",  "fade:0.5", "echo:0.5", "noise:0.5",       "cut:0-1",        "split:0",
        "far:2=900", "crash:1",  "tear:1",   "idle:1",          "leave:1",        "drop:0-2",
        "call:1",    "talk:1",   "rivals",   "tamper:1:2:draw", "bug:false-alarm"};
    _Static_assert(COUNT(faults) == RADIO_FAULT_KINDS, "one of each");
    struct scenario calm = delvers(3, "", "");
    struct run_result plain = run_once(&calm, 0);
    for (size_t i = 0; i < COUNT(faults); i++) {
        struct scenario early = delvers(3, "", test_format("%s@0..100", faults[i]));
        require(early.faults[0].kind == i);
        struct run_result result = run_once(&early, 0);
        if (result.unfired)
            fail_msg("%s did not fire", faults[i]);
        /* Only a copy of a frame leaves no trace. */
        require(i == FAULT_ECHO || i == FAULT_NOISE || i == FAULT_FAR ||
                result.elapsed_us != plain.elapsed_us || result.frames != plain.frames);
        struct scenario late = delvers(3, "", test_format("%s@9000..9100", faults[i]));
        require(i == FAULT_BUG || i == FAULT_TAMPER || run_once(&late, 0).unfired == 1);
    }
}

TEST(a_crash_between_joining_and_the_start_comes_just_after_the_start)
{
    struct scenario scenario = delvers(3, "", "idle:0@0..1 crash:0@0..2 crash:1@6..600");
    struct sums sums = play(&scenario, 20);
    require(sums.endings[RUN_FINISHED] == 20 && !seats_have(sums.all.unfired, 2));
}

TEST(the_swarm_draws_every_fault_band_module_and_spreading_factor)
{
    unsigned kinds = 0, band_set = 0, module_set = 0, sf_set = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct scenario scenario = delvers(3, "", "");
        scenario.swarm = SWARM_ALL;
        assert_ok(scenario_draw(&scenario, seed, &test_error));
        for (int i = 0; i < scenario.fault_count; i++)
            kinds |= 1U << scenario.faults[i].kind;
        band_set |= 1U << (scenario.radio.band - bands);
        module_set |= 1U << scenario.radio.module->id;
        sf_set |= 1U << (scenario.radio.sf - 7);
    }
    require(kinds == (1U << FAULT_BUG) - 1 && band_set == (1U << BAND_COUNT) - 1);
    require(module_set == (1U << MODULE_COUNT) - 1 && sf_set == 0x3f);
}

TEST(a_long_game_is_cut_off)
{
    struct scenario scenario = delvers(3, "depth=9", "");
    scenario.max_turns = 5;
    struct run_result result = run_once(&scenario, 0);
    require(result.ending == RUN_UNFINISHED && result.turns == 5 && !result.violation);
}

TEST(a_member_that_crashes_or_forgets_around_a_leaving_catches_up)
{
    static const char *const cases[] = {"leave:1@60 crash:1@60.05..90", "tear:0@62..90 leave:2@60",
                                        "tear:1@40..50 leave:1@60", "leave:1@60 tear:1@60.05..90"};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct scenario scenario = delvers(3, "", cases[i]);
        assert_int_equal(play(&scenario, 30).endings[RUN_FINISHED], 30);
    }
}

TEST(two_torn_disks_do_not_split_a_chain)
{
    struct scenario scenario = delvers(4, "", "tear:2@178..207 tear:1@95..194 call:2@4..34");
    scenario.setup = test_setup(&wumpus_game, "", 4, 0);
    scenario.bots = catalog_bots(&wumpus_game);
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++)
        scenario.seat_bots[seat] = "nose";
    scenario.topology = TOPOLOGY_CHAIN;
    assert_ok(band_find("eu433", &scenario.radio.band, &test_error));
    scenario.radio = radio_on(scenario.radio.band, scenario.radio.module);
    tune(&scenario, 7, 60);
    require(play(&scenario, 100).all.drops > 0);
}

TEST(sessions_that_share_a_tag_still_meet)
{
    struct scenario scenario =
        delvers(3, "", "crash:1@2.814..60.868 cut:1-2@6.384..451.222 crash:2@392.315..422.256");
    scenario.swarm = SWARM_ALL & ~(SWARM_FAULTS | SWARM_PLAYERS | SWARM_NODES);
    /* In this run, node 2's second session has the tag of node 0's. */
    assert_int_equal(run_once(&scenario, dice_game_seed(0, 68821)).ending, RUN_FINISHED);
}

TEST(a_speaker_whose_disk_lost_lines_is_still_heard)
{
    struct scenario scenario = delvers(3, "", "talk:1@0..100 tear:1@40..50");
    require(play(&scenario, 30).all.lines_heard > 300);
}

TEST(nobody_is_dropped_for_waiting_on_the_band_at_the_slowest_settings)
{
    for (int seats = 2; seats <= 4; seats++)
        for (enum topology topology = 0; topology <= TOPOLOGY_BRIDGE; topology++) {
            struct scenario scenario = delvers(seats, "", "");
            scenario.topology = topology;
            tune(&scenario, 12, 60);
            struct sums sums = play(&scenario, 5);
            require(sums.endings[RUN_FINISHED] == 5 && sums.all.drops == 0);
        }
}

TEST(one_who_talks_and_never_moves_is_dropped_even_while_waiting_for_airtime)
{
    struct scenario scenario = delvers(3, "", "idle:2 talk:2");
    tune(&scenario, 10, 60);
    struct sums sums = play(&scenario, 5);
    require(sums.endings[RUN_FINISHED] == 5 && sums.all.drops == 5);
}

TEST(steady_chat_holds_back_neither_the_start_nor_the_signatures_along_a_chain)
{
    struct scenario scenario = delvers(4, "", "talk:0 talk:1 talk:2 talk:3");
    scenario.topology = TOPOLOGY_CHAIN;
    struct sums sums = play(&scenario, 20);
    require(sums.endings[RUN_FINISHED] == 20 && sums.all.unsigned_games == 0);
}

TEST(a_chain_is_not_left_silent_because_its_ends_repeat_its_middle)
{
    struct scenario scenario = delvers(4, "", "split:0+1@60..200");
    scenario.topology = TOPOLOGY_CHAIN;
    assert_in_range(play(&scenario, 40).all.longest_turn_us / SECOND_US, 140, 240);
}

TEST(members_that_restarted_during_a_split_greet_the_other_side_when_it_heals)
{
    struct scenario scenario = delvers(4, "", "split:1+2@30..600 crash:1@40..50 crash:2@40..50");
    assert_int_equal(play(&scenario, 10).endings[RUN_FINISHED], 10);
}

TEST(chat_pauses_for_a_late_turn_on_a_crowded_channel)
{
    struct scenario scenario = delvers(4, "", "talk:0 talk:1 talk:2");
    const struct band *band;
    assert_ok(band_find("eu869", &band, &test_error));
    scenario.radio = radio_on(band, &modules[MODULE_RYLR896]);
    scenario.think_min_us = 0;
    scenario.think_max_us = 2 * SECOND_US;
    tune(&scenario, 12, 60);
    struct sums sums = play(&scenario, 50);
    require(sums.all.playing_us <= 55 * SECOND_US * sums.all.turns && sums.all.lines_heard > 1000);
}

TEST(swarm_runs_that_once_lost_a_healthy_member_finish)
{
    static const uint64_t runs[] = {52786, 149386, 202414};
    struct scenario scenario = delvers(3, "", "");
    scenario.swarm = SWARM_ALL & ~SWARM_NODES;
    for (size_t i = 0; i < COUNT(runs); i++) {
        struct run_result result = run_once(&scenario, dice_game_seed(0, runs[i]));
        require(result.ending == RUN_FINISHED && !result.violation);
    }
}

TEST(a_failing_run_shrinks_to_the_faults_that_it_needs)
{
    struct scenario scenario =
        delvers(3, "", "echo:0.2 crash:1@30..40 talk:2@0..50 bug:nonce cut:0-2@5..20");
    struct run_result result;
    assert_ok(scenario_shrink(&radio_simulator, &scenario, 1, &result, &test_error));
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
        struct run_result result;
        struct run_keep keep = {0};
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
        run_keep_free(&keep);
    }
}

TEST(a_divergence_on_the_last_turn_reaches_everybody)
{
    struct world *world = open_world();
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct scenario scenario = delvers(4, "", "");
        struct run_result result;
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
