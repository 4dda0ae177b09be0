/* karst sim: its figures, its experiments and the games that it keeps. */
#include "tests/support/exact.h"

#define SIM "karst sim wumpus "

static int lines_in(const char *text)
{
    int lines = 0;
    for (; (text = strchr(text, '\n')); text++)
        lines++;
    return lines;
}

static const char *count_at(json_t *json, const char *path)
{
    return test_format("%.0f\n", json_number_at(json, path));
}

TEST(each_bot_agrees_with_the_exact_table)
{
    static const char *const bots[] = {"blind", "nose", "wild"};
    for (size_t i = 0; i < COUNT(bots); i++)
        assert_true(exact_worst_error(sh_json(SIM "--bot %s --games 300k --json", bots[i])) < 4);
}

TEST(intervals_cover_the_exact_figures)
{
    assert_near(exact_coverage("wild", 300, 2000), 0.95, 0.02);
}

TEST(the_defaults_and_the_table)
{
    json_t *line = sh_json(SIM "--json");
    assert_string_equal(json_text_at(line, "seed"), "0");
    assert_string_equal(json_text_at(line, "bot"), "nose");
    assert_int_equal(json_number_at(line, "games"), 100000);
    assert_int_equal(json_number_at(line, "outcomes.climbed_out.count"), 0);
    assert_near(json_number_at(line, "turns"), 1e5 * json_number_at(line, "metrics.turns.mean"),
                1e-3);
    const char *table = sh_ok(SIM "--histogram kills");
    assert_contains(table, "100,000 games of wumpus, bot nose, seed 0");
    assert_contains(table, test_format("%.2f to", 100 * json_number_at(line, "outcomes.won.low")));
    assert_contains(table, "kills   games  share");
}

TEST(threads_change_no_byte)
{
    static const int threads[] = {1, 2, 7};
    for (size_t i = 0; i < COUNT(threads); i++) {
        sh_ok(SIM "--bot nose --bot wild --games 9000 --json --record %zu.karst --per-game %zu.csv "
                  "--threads %d > %zu.json",
              i, i, threads[i], i);
        sh_ok("cmp 0.json %zu.json && cmp 0.karst %zu.karst && cmp 0.csv %zu.csv", i, i, i);
    }
    assert_int_equal(json_number_at(sh_json("karst verify --json 0.karst"), "games"), 18000);
}

/* Recordings replay through the game's table, so this checks both inlined loops against it. */
TEST(batches_replay_by_the_rules_of_live_play)
{
    static const char *const setups[] = {
        "--rules yob --set depth=0",
        "--set pits=0 --set bats=15",
        "--rules wump",
        "--set smell=3",
        "--players 3 --set depth=3",
        "--set rooms=11 --max-turns 3",
    };
    for (size_t i = 0; i < COUNT(setups); i++) {
        const char *command =
            test_format(SIM "%s --sweep bot=blind,nose,wild,random --games 300 --json", setups[i]);
        assert_string_equal(sh_ok("%s --record b --force", command), sh_ok("%s", command));
        json_t *verdict = sh_json("karst verify --json b");
        assert_string_equal(json_text_at(verdict, "status"), "ok");
        assert_int_equal(json_number_at(verdict, "games"), 1200);
    }
}

TEST(a_row_gives_the_seed_of_the_same_game_live)
{
    sh_ok(SIM "--games 9 --seed 18446744073709551615 --per-game rows.csv --record all.karst");
    json_t *game = sh_json("karst inspect --json all.karst --game 8");
    assert_contains(file_text("rows.csv"),
                    test_format("\n8,%s,nose,%s,%.0f,", json_text_at(game, "seed"),
                                json_text_at(game, "outcome"), json_number_at(game, "turns")));
    sh_ok("karst play --bot nose --set depth=1 --seed %s -o live.karst",
          json_text_at(game, "seed"));
    assert_string_equal(json_text_at(sh_json("karst inspect --json live.karst"), "hash"),
                        json_text_at(game, "hash"));
}

TEST(a_long_game_is_unfinished)
{
    json_t *all = sh_json(SIM "--games 2000 --where 'turns>3' --json");
    json_t *cut = sh_json(SIM "--games 2000 --max-turns 3 --json");
    assert_int_equal(json_number_at(cut, "metrics.turns.max"), 3);
    assert_string_equal(count_at(cut, "outcomes.unfinished.count"), count_at(all, "where.count"));
}

TEST(a_sweep_is_its_points_run_alone)
{
    sh_ok(SIM "--games 500 --sweep Arrows=1..5:2 --sweep wumpus-moves=0..1:25%% --json > all");
    assert_int_equal(lines_in(file_text("all")), 15);
    json_t *point = sh_json("sed -n 9p all");
    json_t *alone = sh_json(SIM "--games 500 --set arrows=3 --set wumpus_moves=3/4 --json");
    assert_string_equal(json_text_at(point, "sweep.wumpus_moves"), "3/4");
    json_object_set(point, "sweep", json_null());
    assert_true(json_equal(point, alone));

    assert_int_equal(json_number_at(sh_json(SIM "--games 9 --sweep players=2,4 --json"), "players"),
                     2);
    const char *csv = sh_ok(SIM "--games 9 --sweep rules=classic,yob --csv");
    assert_int_equal(lines_in(csv), 3);
    assert_contains(csv, ",outcomes.won.rate,");
}

TEST(bots_are_compared_on_the_same_caves)
{
    sh_ok(SIM "--games 3000 --bot nose --bot wild --json --per-game rows.csv > both");
    json_t *nose = sh_json("sed -n 1p both"), *wild = sh_json("sed -n 2p both");
    json_t *won = json_at(wild, "versus.outcomes.won");
    assert_near(json_number_at(won, "difference"),
                json_number_at(wild, "outcomes.won.rate") -
                    json_number_at(nose, "outcomes.won.rate"),
                1e-12);
    assert_string_equal(count_at(won, "gained"),
                        sh_ok("awk -F, '$3 == \"nose\" { lost = $4 != \"won\" } $3 == \"wild\" && "
                              "lost && $4 == \"won\" { n++ } END { print n }' rows.csv"));
    json_t *upsets = sh_json(SIM "--games 3000 --bot nose --bot wild --disagree --json");
    assert_int_equal(json_number_at(upsets, "where.count"),
                     json_number_at(won, "gained") + json_number_at(won, "lost"));

    struct ran kept = sh(SIM "--bot nose --bot wild --where 'nose.outcome!=won, 1.outcome=won' "
                             "--games 3000 --top 2 --record upsets.karst");
    assert_contains(kept.err, "--game 2 to 3: wild");
    json_t *loser = sh_json("karst inspect --json upsets.karst --game 1");
    json_t *winner = sh_json("karst inspect --json upsets.karst --game 3");
    assert_string_equal(json_text_at(loser, "seed"), json_text_at(winner, "seed"));
    assert_string_not_equal(json_text_at(loser, "outcome"), "won");
    assert_string_equal(json_text_at(winner, "outcome"), "won");
}

TEST(precision_stops_at_the_same_game_on_any_threads)
{
    json_t *line = sh_json(SIM "--precision 0.5%% --json --threads 1");
    assert_true(json_equal(line, sh_json(SIM "--precision .005 --json --threads 7")));
    double width =
        json_number_at(line, "outcomes.pit.high") - json_number_at(line, "outcomes.pit.low");
    assert_true(width <= 0.01 && width > 0.0098);
    assert_int_equal(json_number_at(sh_json(SIM "--precision 0.5%% --games 777 --json"), "games"),
                     777);
}

TEST(where_and_top_pick_the_right_games)
{
    sh_ok(SIM "--bot wild --games 20k --per-game all.csv");
    sh_ok(SIM "--bot wild --games 20k --where 'Outcome = shot-self, turns>9,turns<1,000' "
              "--per-game some.csv --record some.karst");
    assert_true(lines_in(file_text("some.csv")) > 20);
    assert_string_equal(sh_ok("awk -F, 'NR == 1 || ($4 == \"shot_self\" && $5 > 9)' all.csv"),
                        file_text("some.csv"));
    assert_string_equal(skip_lines(sh_ok(SIM "--bot wild --games 20k --top 40 --per-game -"), 1),
                        sh_ok("sed 1d all.csv | sort -t, -k5,5nr -k1,1n | sed -n 1,40p"));
    assert_string_equal(
        skip_lines(sh_ok(SIM "--bot wild --games 20k --top 7 --by -arrows --per-game -"), 1),
        sh_ok("sed 1d all.csv | sort -t, -k7,7n -k1,1n | sed -n 1,7p"));

    sh_ok("karst play --resume some.karst --game 3 --at 5 -o branch.karst");
    assert_string_equal(
        json_text_at(sh_json("karst inspect --json branch.karst --turn 5"), "hash"),
        json_text_at(sh_json("karst inspect --json some.karst --game 3 --turn 5"), "hash"));
    assert_contains(sh(SIM "--games 9 --where outcome=shot_self --record none").err, "holds none");
    sh_ok("karst verify none");
}

TEST(a_failing_bot_leaves_its_game_or_just_loses)
{
    struct ran ran = sh(SIM "--bot 'exec:read -r line' --games 5");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "karst: game 0 (seed ");
    assert_contains(ran.err, "To see that game so far: karst replay ");
    assert_string_equal(json_text_at(sh_json("karst inspect --json"), "players.0.bot"), "exec");

    json_t *line = sh_json(SIM "--bot 'exec:read -r line' --games 5 --on-illegal lose --json");
    assert_int_equal(json_number_at(line, "outcomes.forfeit.count"), 5);
}

TEST(files_are_not_replaced_unasked)
{
    static const char *const flags[] = {"record", "per-game", "plot", "checkpoint"};
    file_put("mine.png", "precious");
    for (size_t i = 0; i < COUNT(flags); i++) {
        assert_contains(sh_trouble(SIM "--games 9 --%s mine.png", flags[i]), "mine.png");
        assert_string_equal(file_text("mine.png"), "precious");
    }
    assert_contains(sh_trouble("ulimit -f 8; " SIM "--record big"), "cannot write big");
    assert_contains(sh_trouble("ulimit -f 8; " SIM "--per-game big.csv"), "cannot write big.csv");
}

TEST(mistakes_are_explained_before_any_game)
{
    static const char *const cases[][2] = {
        {"--bot noze", "'nose'"},
        {"--games 0", "--games"},
        {"--sweep arows=1..3", "'arrows'"},
        {"--sweep arrows", "KEY=A..B"},
        {"--sweep arrows=5..1", "runs upwards"},
        {"--sweep arrows=1,,2", "missing"},
        {"--sweep wumpus_moves=0..0.5", "needs a step"},
        {"--sweep pits=1..17", "17 pits"},
        {"--sweep pits=1,2 --sweep pits=3", "swept twice"},
        {"--sweep depth=1..999 --sweep rooms=20..99", "at most 10000 points"},
        {"--sweep bot=nose,wild --bot blind", "both given and swept"},
        {"--shard 4/4", "counts from 0"},
        {"--shard 0/2 --precision 1%", "give it --games"},
        {"--precision 0", "0.1%"},
        {"--where outcome=wun", "'won'"},
        {"--where 'outcome>won'", "no order"},
        {"--where turns", "not a condition"},
        {"--where wild.turns=1", "no bot here"},
        {"--disagree", "two bots"},
        {"--top 3", "--record"},
        {"--top 3 --by trns --record x", "'turns'"},
        {"--histogram trns", "'turns'"},
        {"--plot x.jpg", ".png or .svg"},
        {"--plot nowhere/x.png", "No such file"},
        {"--json --per-game -", "needs a file"},
        {"--json --csv", "one of"},
        {"--record x --checkpoint y", "--shard"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(sh_trouble(SIM "--games 1e12 %s", cases[i][0]), cases[i][1]);
}
