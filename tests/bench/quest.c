/* Quest's speed, size and memory, through the real program. */
#include "tests/support/bench.h"

#define EIGHT "--players 8 --bot hero --set goal=none "

static double turns_played(void *unused)
{
    enum { GAMES = 6 };
    (void)unused;
    return GAMES * json_number_at(
                       sh_json("karst sim quest --players 8 --games %d --threads 1 --json", GAMES),
                       "metrics.turns.mean");
}

TEST(eight_heroes)
{
    goal_at_least("Quest with eight heroes, turns a second", scaled_rate(turns_played, NULL),
                  100000);
    json_t *json = sh_json("karst sim quest --players 8 --games 100 --json");
    goal_at_least("worlds in 100 that they win", json_number_at(json, "outcomes.won.count"), 70);
    json = sh_json("karst sim quest --players 1 --games 100 --json");
    goal_at_least("and that one wins alone", json_number_at(json, "outcomes.won.count"), 30);
}

static double hours_verified(void *unused)
{
    (void)unused;
    sh_ok("karst verify hour/seat0.karst || [ $? = 3 ]");
    return 1;
}

TEST(an_hour_of_a_shared_world)
{
    sh_ok("karst net --runs 1 --seconds 3600 --set 'seconds=0 goal=none' --save hour");
    require(json_number_at(sh_json("karst verify hour/seat0.karst --json"), "turns") > 71900);
    goal_at_most("its recording, KiB", (double)file_read("hour/seat0.karst").size / 1024, 2048);
    goal_at_most("verifying it, s", 1 / scaled_rate(hours_verified, NULL), 1);
}

TEST(eight_hours)
{
    double playing[2], verifying[2];
    for (int i = 0; i < 2; i++) {
        playing[i] = peak_kib("karst play quest " EIGHT "--set seconds=%d -o %d.karst > /dev/null",
                              i ? 8 * 3600 : 3600, i);
        verifying[i] = peak_kib("karst verify %d.karst", i);
    }
    goal_at_most("memory to play them, over that for one", playing[1] / playing[0], 1.05);
    goal_at_most("and to verify them", verifying[1] / verifying[0], 1.05);
}
