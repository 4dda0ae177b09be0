/* karst sim --versus, and the settings with which Delve's balance is swept. */
#include "sim/stats.h"
#include "tests/support/shell.h"

#define CONTEST "karst sim delve --versus veteran,greedy,random --games 200 "
#define PIG "karst --load \"$KARST_BUILD\"/pig.so "

TEST(each_bot_is_first_as_often_as_it_wins_from_each_seat)
{
    const char *sim =
        "karst --load \"$KARST_BUILD\"/frogs.so sim frogs --set turns=2 --games 300 --json";
    json_t *first = sh_json("%s --players bot:hungry,bot:random", sim);
    json_t *second = sh_json("%s --players bot:random,bot:hungry", sim);
    json_t *line = sh_json("%s --versus random,hungry | tail -1", sim);
    double wins = json_number_at(first, "outcomes.a_won.count") +
                  json_number_at(second, "outcomes.b_won.count");
    double draws = json_number_at(first, "outcomes.drawn.count") +
                   json_number_at(second, "outcomes.drawn.count");
    assert_string_equal(json_text_at(line, "bot"), "hungry");
    assert_int_equal(json_number_at(line, "games"), 600);
    assert_near(json_number_at(line, "alone.rate"), wins / 600, 1e-9);
    assert_near(json_number_at(line, "rate"), (wins + draws) / 600, 1e-9);
    require(json_number_at(line, "low") < (wins + draws) / 600);
    require(json_number_at(line, "high") > (wins + draws) / 600);
}

TEST(a_bot_against_itself_gains_nothing_by_its_seat)
{
    json_t *line = sh_json(PIG "sim pig --versus random,random --games 101 --json");
    assert_near(json_number_at(line, "rate"), 0.5, 1e-9);
}

TEST(the_results_are_the_same_on_any_threads_and_from_shards)
{
    const char *whole = sh_ok(CONTEST "--threads 1");
    assert_contains(whole, "veteran");
    assert_string_equal(sh_ok(CONTEST "--threads 3"), whole);
    sh_ok(CONTEST "--shard 0/2 --json > 0 && " CONTEST "--shard 1/2 --json > 1");
    assert_string_equal(sh_ok("karst merge 1 0"), whole);
}

TEST(a_contest_is_recorded_plotted_and_played_to_a_precision)
{
    sh_ok(CONTEST "--sweep loot=0,1 --record a.karst --plot a.svg");
    assert_int_equal(json_number_at(sh_json("karst verify a.karst --json"), "games"), 1200);
    assert_contains(file_text("a.svg"), "bot=greedy");
    json_t *line = sh_json("karst sim wumpus --versus nose,wild --precision 1%% --json");
    assert_near(json_number_at(line, "high") - json_number_at(line, "low"), 0.015, 0.005);
}

TEST(a_bot_that_forfeits_comes_last)
{
    json_t *line = sh_json("karst sim delve --versus 'random,exec:yes nonsense' --games 2 "
                           "--on-illegal lose --json");
    assert_near(json_number_at(line, "alone.rate"), 1, 0);
}

TEST(a_contest_that_cannot_be_held_is_refused)
{
    assert_contains(sh_trouble("karst sim crawl --versus random,random"), "does not rank");
    assert_contains(sh_trouble("karst sim delve --versus greedy"), "2 to 4 bots");
    assert_contains(sh_trouble("karst sim delve --versus greedy,vetran"), "veteran");
    assert_contains(sh_trouble(CONTEST "--bot greedy"), "does not go with --bot");
}

static struct estimate rate_of(const int64_t counts[4])
{
    struct tally tally;
    assert_ok(tally_open(&tally, 1, &test_error));
    for (uint64_t trial = 0; trial < 400; trial++) {
        require(tally.columns - tally.sample_columns == 1);
        tally_add(&tally, &counts[trial % 4], trial);
    }
    struct estimate rate = stats_clustered_rate(&tally, 0, 2);
    tally_close(&tally);
    return rate;
}

TEST(games_of_one_seed_count_for_less_if_they_go_alike)
{
    assert_near(rate_of((int64_t[]){0, 0, 2, 2}).high, stats_rate(200, 400).high, 1e-12);
    assert_near(rate_of((int64_t[]){0, 1, 1, 2}).high, stats_rate(400, 800).high, 1e-12);
}

static double delve_figure(const char *settings, const char *path)
{
    return json_number_at(
        sh_json("karst sim delve --bot pathfinder --games 2000 --json --set '%s'", settings), path);
}

TEST(each_of_delves_settings_moves_its_own_figure)
{
    const char *weak = "monsters=8 monster_health=1 monster_damage=1";
    assert_int_equal(delve_figure(weak, "metrics.kills.max"), 8);
    assert_near(delve_figure("loot=0", "metrics.haul.max"), 0, 0);
    assert_near(delve_figure("shrines=1/3", "metrics.shrines.mean"), 1.0 / 3, 0.04);
    double usual = delve_figure("depth=1", "outcomes.wiped.rate");
    require(delve_figure("monster_health=200", "outcomes.wiped.rate") > usual + 0.1);
    require(delve_figure("monster_damage=200", "outcomes.wiped.rate") > usual + 0.1);
}

TEST(delves_added_settings_change_nothing_at_their_defaults)
{
    sh_ok("karst sim delve --games 20 --record a.karst && karst sim delve --games 20 --record "
          "b.karst --set 'monsters=0 monster_health=100 monster_damage=100 loot=0.7 shrines=3/5' "
          "&& cmp a.karst b.karst");
    assert_contains(sh_ok("karst sim delve --games 1 --json --set monsters=2"), "monsters");
    assert_lacks(sh_ok("karst sim delve --games 1 --json"), "monsters");
}
