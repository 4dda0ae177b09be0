/* The bots' loops of karst_loop.h, against the turn driver. */
#include "core/match.h"
#include "sim/catalog.h"
#include "tests/support/games.h"

enum { GAMES = 40 };

static void release_match(void *match)
{
    match_close(match);
    free(match);
}

static struct match *match_of(const struct run *run, const struct karst_bot *bot)
{
    const char *names[] = {bot->name, bot->name, bot->name};
    struct match *match = test_defer(release_match, calloc(1, sizeof *match));
    assert_ok(match_open(match, &run->setup, (const struct karst_bot *const[]){bot, NULL}, names,
                         NULL, &test_error));
    return match;
}

static void play_by_the_turn_driver(struct run *run, struct match *match, uint64_t seed,
                                    struct buffer *log)
{
    for (test_restart(run, seed); !run_over(run) && run->turn < match->max_turns;) {
        struct step step = {.kind = STEP_TURN};
        FOR_EACH_SEAT (seat, run_due(run))
            assert_ok(agent_choose(&match->agents[seat], run, &step.inputs[seat], &test_error));
        inputs_encode(step.inputs, run_due(run), log);
        assert_ok(run_apply(run, &step, &test_error));
    }
}

static void expect_the_same_games(struct run *run, const struct karst_bot *bot, uint32_t max_turns)
{
    struct match *match = match_of(run, bot);
    uint64_t seeds[GAMES];
    int64_t rows[GAMES][KARST_ROW_WIDTH] = {{0}};
    for (size_t i = 0; i < GAMES; i++)
        seeds[i] = dice_game_seed(7, i);
    match->max_turns = max_turns;
    assert_int_equal(match_play_many(match, GAMES, seeds, rows), GAMES);

    struct buffer log = {0}, expected = {0};
    match->log = &log;
    for (size_t i = 0; i < GAMES; i++) {
        expected.size = 0;
        play_by_the_turn_driver(run, match, seeds[i], &expected);
        int64_t row[KARST_ROW_WIDTH] = {run->game->outcome(run->state), run->turn};
        run->game->measure(run->state, row + KARST_ROW_METRICS);
        assert_memory_equal(rows[i], row, sizeof row);

        match->logs_all = i % 2;
        assert_ok(match_play(match, seeds[i], &test_error));
        assert_int_equal(run_hash(&match->run), run_hash(run));
        assert_int_equal(log.size, match->logs_all ? expected.size : 0);
        assert_true(log.size == 0 || memcmp(log.data, expected.data, log.size) == 0);
    }
    buffer_free(&log);
    buffer_free(&expected);
}

TEST(every_loop_plays_the_same_games_as_the_turn_driver)
{
    static const struct {
        const char *game, *settings;
        int seats;
    } cases[] = {{"wumpus", "", 1},
                 {"wumpus", "pits=1 bats=5 startle=yes", 1},
                 {"wumpus", "smell=2", 2},
                 {"delve", "depth=9", 3}};
    int loops = 0;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const struct karst_game *game = karst_game_named(cases[i].game);
        struct run *run = test_run(game, cases[i].settings, cases[i].seats, 0);
        for (const struct karst_bot *const *bot = catalog_bots(game); *bot; bot++) {
            for (uint32_t max_turns = 3; (*bot)->loop && max_turns <= 3000; max_turns *= 1000)
                expect_the_same_games(run, *bot, max_turns);
            loops += (*bot)->loop != NULL;
        }
    }
    assert_int_equal(loops, 3 * COUNT(cases));
}

TEST(a_loop_that_was_made_for_another_bot_plays_nothing)
{
    const struct karst_game *game = karst_game_named("wumpus");
    static struct karst_bot bot; /* It must outlast the match. */
    bot = *karst_bot_named(game, "blind");
    bot.loop = karst_bot_named(game, "nose")->loop;
    struct match *match = match_of(test_run(game, "", 1, 0), &bot);
    assert_int_equal(match_play_many(match, 1, &(uint64_t){1}, &match->row), 0);
    assert_ok(match_play(match, 1, &test_error));
    assert_int_not_equal(match->outcome, KARST_PLAYING);
}

TEST(a_bot_that_follows_the_game_cannot_have_a_loop)
{
    const struct karst_game *game = karst_game_named("wumpus");
    struct karst_bot bot = *karst_bot_named(game, "sage"), copy;
    bot.loop = karst_bot_named(game, "nose")->loop;
    assert_int_equal(bot_adopt(&bot, &copy, &test_error), KARST_REFUSED);
    assert_contains(test_error.message, "has a .loop");
}
