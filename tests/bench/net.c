/* The goals of real-time play, on the simulator's clock: eight members at 50 ms give or take 15,
 * with 5% loss, playing Quest. */
#include "tests/support/bench.h"

#define NET "karst net --loss 5%% --json "
#define AN_HOUR_IN "--set seconds=0 --set goal=none --seconds 3610 --fault late:7@3600"

TEST(inputs_and_traffic)
{
    json_t *json = sh_json(NET);
    goal_at_most("ms until one's own input shows, 99th percentile",
                 json_number_at(json, "own_input_ms.p99"), 50);
    goal_at_most("ms until another guest's shows, median",
                 json_number_at(json, "remote_input_ms.median"), 160);
    goal_at_most("bytes a second to and from a guest, 99th percentile",
                 json_number_at(json, "bytes_per_guest_second.p99"), 4000);
}

TEST(losing_the_host)
{
    json_t *json = sh_json(NET "--runs 100 --seconds 20 --fault crash:host@10");
    goal_at_most("ms until play goes on, median", json_number_at(json, "migration_ms.median"),
                 4000);
    goal_at_most("ms until play goes on, 99th percentile", json_number_at(json, "migration_ms.p99"),
                 5000);
}

TEST(joining_a_world_an_hour_old)
{
    json_t *json = sh_json(NET "--runs 6 " AN_HOUR_IN);
    goal_at_most("ms until the newcomer plays, at most", json_number_at(json, "join_ms.max"), 3000);
    goal_at_most("runs in which anybody was held up", json_number_at(json, "violations"), 0);
}

static double hours_verified(void *unused)
{
    (void)unused;
    sh_ok("karst verify hour/seat0.karst || [ $? = 3 ]");
    return 1;
}

/* The simulator counts no time for work, and a newcomer's work is to play the hour. */
TEST(playing_an_hour_to_catch_up)
{
    sh_ok(NET "--runs 1 --save hour " AN_HOUR_IN);
    goal_at_most("ms of processor time", 1000 / scaled_rate(hours_verified, NULL), 1000);
}
