/* The bots' loops of karst_loop.h, against the turn driver. */
#include "core/match.h"
#include "sim/catalog.h"
#include "sim/comparison.h"
#include "tests/support/games.h"

enum { GAMES = 40 };

static struct match *match_of(const struct run *run, const struct karst_bot *bot)
{
    return test_match(&run->setup, (const struct karst_bot *const[]){bot, NULL}, bot->name);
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
                 {"delve", "depth=9", 3},
                 {"quest", "seconds=5", 3}};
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
    assert_int_equal(loops, 3 * (COUNT(cases) - 1) + 1);
}

static void release_worker(void *worker)
{
    worker_close(worker);
    free(worker);
}

/* Tallies some games of three hunters, by worker_play_many() or else by the table alone. */
static struct buffer tally_hunts(bool by_loops)
{
    enum { FIRST = 5, END = FIRST + 2 * WORKER_GAMES_AT_ONCE + 7 };
    static const char *const bots[] = {"nose", "wild", "blind"};
    const struct karst_game *game = karst_game_named("wumpus");
    struct comparison *comparison = test_defer(free, calloc(1, sizeof *comparison));
    comparison->bots = catalog_bots(game);
    comparison->max_turns = 6;
    comparison->avoids_loops = !by_loops;
    for (size_t i = 0; i < COUNT(bots); i++)
        comparison->variants[comparison->variant_count++] =
            (struct variant){bots[i], test_setup(game, "", 1, 7), .specs = {bots[i]}};
    comparison_settle(comparison);

    struct worker *worker = test_defer(release_worker, calloc(1, sizeof *worker));
    struct tally tally;
    int64_t row[2 * COUNT(bots) * COMPARISON_MAX_WIDTH];
    assert_ok(worker_open(worker, comparison, NULL, &test_error));
    assert_ok(tally_open(&tally, comparison_group_count(COUNT(bots)) * comparison->width, NULL));
    for (uint64_t index; (index = FIRST + tally.count) < END;) {
        assert_int_equal(worker_play_many(worker, index, END, row, &tally) > 0, by_loops);
        if (!by_loops) {
            assert_ok(worker_play(worker, index, row, &test_error));
            tally_add(&tally, row, index);
        }
    }
    assert_true(tally_count(&tally, 0, comparison->unfinished) > 0);
    struct buffer encoded = {0};
    tally_encode(&tally, &encoded);
    tally_close(&tally);
    test_defer(free, encoded.data);
    return encoded;
}

TEST(a_comparison_has_the_same_tally_with_loops_as_without)
{
    struct buffer with = tally_hunts(true), without = tally_hunts(false);
    assert_int_equal(with.size, without.size);
    assert_memory_equal(with.data, without.data, with.size);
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

/* ---- A game in which the seats take turns, and which counts every input that it is given ----- */

enum { RELAY_SEATS = 3, RELAY_TURNS = 12 };

struct relay {
    int turn, inputs;
};

static void relay_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                        struct karst_events *events)
{
    (void)state, (void)setup, (void)dice, (void)events;
}

static void relay_fields(const void *state, const struct karst_setup *setup,
                         struct karst_fields *list)
{
    const struct relay *relay = state;
    (void)setup;
    KARST_FIELD(list, relay->turn, 0, RELAY_TURNS, "turn");
    KARST_FIELD(list, relay->inputs, 0, RELAY_TURNS * KARST_MAX_SEATS, "inputs");
}

static unsigned relay_due(const void *state)
{
    return seat_bit(((const struct relay *)state)->turn % RELAY_SEATS);
}

static bool relay_check(const void *state, int seat, const struct karst_input *input,
                        struct karst_text *why)
{
    (void)state, (void)seat, (void)input, (void)why;
    return true;
}

static void relay_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                        struct karst_events *events)
{
    struct relay *relay = state;
    (void)dice, (void)events;
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        relay->inputs += inputs[seat].size > 0;
    relay->turn++;
}

static int relay_outcome(const void *state)
{
    return ((const struct relay *)state)->turn < RELAY_TURNS ? KARST_PLAYING : 0;
}

static void relay_measure(const void *state, int64_t *metrics)
{
    metrics[0] = ((const struct relay *)state)->inputs;
}

static const struct karst_game relay_game = {.name = "relay",
                                             .rules_version = 1,
                                             .min_seats = RELAY_SEATS,
                                             .max_seats = RELAY_SEATS,
                                             .state_size = sizeof(struct relay),
                                             .start = relay_start,
                                             .fields = relay_fields,
                                             .due = relay_due,
                                             .check = relay_check,
                                             .apply = relay_apply,
                                             .outcome = relay_outcome,
                                             .measure = relay_measure};

/* Its memory is the size of the inputs that it gives. */
static enum karst_status runner(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)view, (void)seat, (void)dice, (void)error;
    *input = (struct karst_input){.size = *(const uint8_t *)memory};
    return KARST_OK;
}

KARST_LOOP(runner_loop, relay_game, runner)

static struct match *relay_match(const struct karst_game *game, uint8_t input_size, bool has_loop)
{
    static const struct karst_bot bot = {sizeof bot,       "runner",         "",
                                         .choose = runner, .memory_size = 1, .loop = runner_loop};
    struct match *match = match_of(test_run(game, "", RELAY_SEATS, 0), &bot);
    for (int seat = 0; seat < RELAY_SEATS; seat++)
        *(uint8_t *)match->agents[seat].memory = input_size;
    match->loop = has_loop ? match->loop : NULL;
    return match;
}

TEST(a_seat_that_is_not_due_has_an_empty_input)
{
    for (int has_loop = 0; has_loop < 2; has_loop++) {
        struct match *match = relay_match(&relay_game, 1, has_loop);
        assert_ok(match_play(match, 1, &test_error));
        assert_int_equal(match_metrics(match)[0], RELAY_TURNS);
    }
}

TEST(an_input_that_is_too_long_is_refused_whatever_check_says)
{
    for (int has_loop = 0; has_loop < 2; has_loop++) {
        assert_ok(match_play(relay_match(&relay_game, KARST_MAX_INPUT, has_loop), 1, &test_error));
        struct match *match = relay_match(&relay_game, KARST_MAX_INPUT + 1, has_loop);
        assert_int_equal(match_play(match, 1, &test_error), KARST_REFUSED);
        assert_contains(test_error.message, "the bot runner gave an illegal input for turn 1");
    }
}

TEST(a_loop_that_was_made_for_other_rules_plays_nothing)
{
    static struct karst_game games[3]; /* They must outlast the matches. */
    games[0] = games[1] = games[2] = relay_game;
    games[1].rules_version = 2;
    games[2].name = "marathon";
    for (size_t i = 0; i < COUNT(games); i++) {
        struct match *match = relay_match(&games[i], 1, true);
        assert_int_equal(match_play_many(match, 1, &(uint64_t){1}, &match->row), i == 0);
    }
}
