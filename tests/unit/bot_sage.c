/* The sage bot: its odds are right, it wins, and no setting or edit makes it fail. */
#include "core/games/wumpus/bots/inference.h"
#include "core/games/wumpus/bots/sage.h"
#include "core/match.h"
#include "tests/support/games.h"

static const struct karst_bot *const bots[] = {&sage_bot, NULL};

static const struct {
    const char *settings;
    int games;
} caves[] = {
    {"arrows=3", 300},
    {"wumpus_moves=3/4 startle=yes arrows=3", 300},
    {"cave=random smell=2 wumpus_moves=1/6", 500},
    {"cave=random smell=3 wumpus_moves=1 startle=yes depth=3", 200},
    {"wumpus_moves=0 range=1 arrows=99", 100},
    {"range=16 arrows=1", 100},
    {"pits=9 bats=9 arrows=2", 200},
    {"pits=0 bats=18 range=2", 200},
    {"rooms=10 tunnels=5 pits=4 bats=4", 200},
    {"rooms=11 tunnels=3 smell=2", 200},
    {"rooms=30 tunnels=2 bats=8 smell=3", 200},
    {"rooms=100 tunnels=4 pits=10 bats=20 arrows=20", 30},
    {"rooms=1000 range=16", 2},
    {"rooms=1000 tunnels=25 smell=3 range=16 pits=100 bats=100", 2},
};

static struct match *match_of(const char *settings, int seats)
{
    struct karst_setup setup = test_setup(&wumpus_game, settings, seats, 0);
    struct match *match = test_match(&setup, bots, "sage");
    match->max_turns = 100000;
    return match;
}

/* One hunter, turn by turn, with a second copy of the beliefs for the test to inspect. */
struct watch {
    struct run *run;
    struct agent *agent;
    struct beliefs *beliefs;
};

static struct watch watch_of(const char *settings)
{
    struct match *match = match_of(settings, 1);
    struct beliefs *beliefs = test_defer(free, calloc(1, sizeof *beliefs));
    inference_begin(beliefs, match->run.setup.settings);
    return (struct watch){&match->run, &match->agents[0], beliefs};
}

static void take_notes(struct watch watch)
{
    for (int i = 0; i < watch.run->events->count; i++)
        if (watch.run->events->list[i].audience)
            inference_on_event(watch.beliefs, &watch.run->events->list[i]);
}

static void restart(struct watch watch, uint64_t seed)
{
    test_restart(watch.run, seed);
    agent_begin(watch.agent, watch.run);
    take_notes(watch);
}

static void play(struct watch watch, const struct step *step)
{
    assert_ok(run_apply(watch.run, step, &test_error));
    agent_follow(watch.agent, watch.run);
    take_notes(watch);
    require(watch.run->turn < 100000);
}

static struct step choice(struct watch watch)
{
    struct step step = {.kind = STEP_TURN};
    assert_ok(agent_choose(watch.agent, watch.run, &step.inputs[0], &test_error));
    return step;
}

static void play_turn(struct watch watch)
{
    struct step step = choice(watch);
    play(watch, &step);
}

static const char *advice(struct watch watch)
{
    char said[2048];
    struct karst_text text = TEXT(said);
    sage_bot.advise(watch.agent->memory, run_observe(watch.run, 0), &text);
    return test_format("%s", said);
}

/* The count is exact: any compiler or processor that chose one move otherwise would change it. */
TEST(it_wins_97_classic_hunts_in_100_and_always_the_same_ones)
{
    struct match *match = match_of("", 1);
    int wins = 0, turns = 0;
    for (uint64_t game = 0; game < 20000; game++) {
        assert_ok(match_play(match, dice_game_seed(0, game), &test_error));
        wins += match->outcome == WUMPUS_WON;
        turns += (int)match->run.turn;
    }
    assert_in_range(wins, 19400, 20000);
    assert_string_equal(test_format("%d wins, %d turns", wins, turns), "19484 wins, 95141 turns");
}

static unsigned rooms_around(int room)
{
    return 1U << dodecahedron[room].exits[0] | 1U << dodecahedron[room].exits[1] |
           1U << dodecahedron[room].exits[2];
}

/* Tries every set of three rooms against the rooms entered and the draughts felt. */
static void assert_pit_odds(const struct beliefs *beliefs, unsigned entered, unsigned stood,
                            unsigned draughty)
{
    int deals = 0, with_pit[DODECAHEDRON_ROOMS + 1] = {0};
    for (int triple = 0; triple < 20 * 20 * 20; triple++) {
        int a = 1 + triple % 20, b = 1 + triple / 20 % 20, c = 1 + triple / 400;
        unsigned pits = 1U << a | 1U << b | 1U << c;
        bool fits = a < b && b < c && !(pits & entered);
        for (int room = 1; fits && room <= DODECAHEDRON_ROOMS; room++)
            fits = !(stood >> room & 1) || !(pits & rooms_around(room)) == !(draughty >> room & 1);
        deals += fits;
        with_pit[a] += fits, with_pit[b] += fits, with_pit[c] += fits;
    }
    for (int room = 1; room <= DODECAHEDRON_ROOMS; room++)
        assert_near((double)beliefs->pit[room] / CERTAIN, (double)with_pit[room] / deals, 1e-6);
}

TEST(its_odds_of_pits_are_those_of_trying_every_deal)
{
    struct watch watch = watch_of("pits=3 arrows=1");
    for (uint64_t seed = 0; seed < 200; seed++) {
        unsigned entered = 0, stood = 0, draughty = 0;
        for (restart(watch, seed); !run_over(watch.run); play_turn(watch)) {
            const struct wumpus_view *view = run_observe(watch.run, 0);
            for (int i = 0; i < watch.run->events->count; i++)
                if (watch.run->events->list[i].kind == WUMPUS_CARRIED)
                    entered |= 1U << watch.run->events->list[i].args[0];
            stood |= 1U << view->room;
            draughty |= (unsigned)view->pit_near << view->room;
            assert_pit_odds(watch.beliefs, entered | stood, stood, draughty);
        }
    }
}

static void assert_truth_is_possible(struct watch watch)
{
    const struct beliefs *beliefs = watch.beliefs;
    int64_t total = 0;
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        total += beliefs->wumpus[room];
    assert_int_equal(total, CERTAIN);
    require(beliefs->wumpus[test_get(watch.run, "wumpus")] > 0);
    if (beliefs->rules.pits)
        require(beliefs->pit[test_get(watch.run, "pits[0]")] > 0);
    require(beliefs->bats[test_get(watch.run, "bats[0]")] > 0);
}

/* A person who asks for hints may play anything, so some of the moves here are random. */
TEST(it_never_rules_out_the_truth_whoever_moves)
{
    for (size_t i = 0; i < COUNT(caves); i++) {
        struct watch watch = watch_of(caves[i].settings);
        for (int seed = 0; seed < caves[i].games; seed++) {
            for (restart(watch, seed); !run_over(watch.run);) {
                assert_truth_is_possible(watch);
                bool whim = seed % 2 && watch.run->turn % 3 == 1;
                struct step step = whim ? test_random_turn(watch.run) : choice(watch);
                play(watch, &step);
            }
        }
    }
}

TEST(the_wumpus_is_where_it_thinks_as_often_as_it_thinks)
{
    struct watch watch = watch_of("arrows=3");
    double expected = 0, found = 0;
    for (uint64_t seed = 0; seed < 20000; seed++) {
        for (restart(watch, seed); !run_over(watch.run) && !watch.beliefs->woken;)
            play_turn(watch);
        if (run_over(watch.run))
            continue;
        int likeliest = 1;
        for (int room = 2; room <= DODECAHEDRON_ROOMS; room++)
            if (watch.beliefs->wumpus[room] > watch.beliefs->wumpus[likeliest])
                likeliest = room;
        expected += (double)watch.beliefs->wumpus[likeliest] / CERTAIN;
        found += test_get(watch.run, "wumpus") == likeliest;
    }
    require(expected > 1000);
    assert_near(found / expected, 1, 0.08);
}

TEST(it_ends_every_game_in_any_cave_and_never_shoots_itself)
{
    for (size_t i = 0; i < COUNT(caves); i++) {
        struct match *match = match_of(caves[i].settings, 1 + (int)i % WUMPUS_MAX_HUNTERS);
        for (int seed = 0; seed < caves[i].games; seed++) {
            assert_ok(match_play(match, seed, &test_error));
            assert_int_not_equal(match->outcome, KARST_PLAYING);
            assert_int_not_equal(match->outcome, WUMPUS_SHOT_SELF);
        }
    }
}

TEST(it_climbs_out_of_caves_that_cannot_kill_it)
{
    struct match *match = match_of("depth=0 pits=0 bats=0 range=16 wumpus_moves=0 arrows=99", 1);
    assert_ok(match_play(match, 1, &test_error));
    assert_int_equal(match->outcome, WUMPUS_CLIMBED_OUT);
    assert_int_equal(test_get(&match->run, "hunters[0].kills"), 100);
}

static const char *const editable[] = {"room", "wumpus", "pits[0]", "bats[0]", "hunters[0].arrows"};

/* Sets a field at random, and returns whether the rules accepted a value that it did not have. */
static bool edit_field(struct watch watch, const char *path, struct karst_dice *dice)
{
    struct step step = {.kind = STEP_EDIT,
                        .value = 1 + karst_below(dice, watch.beliefs->rules.rooms)};
    snprintf(step.path, sizeof step.path, "%s", path);
    uint64_t before = run_hash(watch.run);
    if (run_apply(watch.run, &step, NULL) != KARST_OK)
        return false;
    agent_follow(watch.agent, watch.run);
    take_notes(watch);
    return run_hash(watch.run) != before;
}

TEST(it_plays_on_when_a_wizard_moves_things)
{
    int changes[COUNT(editable)] = {0};
    for (size_t i = 0; i < COUNT(caves); i++) {
        struct watch watch = watch_of(caves[i].settings);
        for (int seed = 0; seed < caves[i].games; seed++) {
            struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_COSMETIC), 0);
            for (restart(watch, seed); !run_over(watch.run); play_turn(watch)) {
                uint32_t field = karst_below(&dice, COUNT(editable));
                if (watch.run->turn < 30)
                    changes[field] += edit_field(watch, editable[field], &dice);
            }
        }
    }
    for (size_t field = 0; field < COUNT(editable); field++)
        if (changes[field] < 500)
            fail_msg("%s was changed only %d times", editable[field], changes[field]);
}

TEST(its_moves_do_not_depend_on_earlier_games_or_hints)
{
    for (size_t i = 0; i < 4; i++) {
        struct watch veteran = watch_of(caves[i].settings);
        for (uint64_t seed = 0; seed < 40; seed++) {
            for (restart(veteran, seed); !run_over(veteran.run); play_turn(veteran))
                advice(veteran);
            struct match *novice = match_of(caves[i].settings, 1);
            assert_ok(match_play(novice, seed, &test_error));
            assert_int_equal(run_hash(&novice->run), run_hash(veteran.run));
        }
    }
}

TEST(a_hint_gives_the_odds_of_every_room)
{
    struct watch watch = watch_of("");
    restart(watch, 1);
    play_turn(watch);
    assert_string_equal(advice(watch),
                        "The odds for each room (@ you are here, * next door, - ruled out):\n"
                        "  room       1     2     3     4     5    *6    @7    *8     9    10\n"
                        "  wumpus    7%    7%    7%    7%    7%     -     -     -    7%    7%\n"
                        "  pit      14%   14%   14%   14%   14%     -     -     -   14%   14%\n"
                        "  bats     14%   14%   14%   14%   14%     -     -     -   14%   14%\n"
                        "\n"
                        "  room      11    12    13    14    15    16   *17    18    19    20\n"
                        "  wumpus    7%    7%    7%    7%    7%     -     -     -    7%    7%\n"
                        "  pit      14%   14%   14%   14%   14%     -     -     -   14%   14%\n"
                        "  bats     14%   14%   14%   14%   14%     -     -     -   14%   14%");
}

TEST(a_hint_fits_the_screen_in_any_cave)
{
    for (size_t i = 0; i < COUNT(caves); i++) {
        struct watch watch = watch_of(caves[i].settings);
        restart(watch, 3);
        const char *said = advice(watch);
        int lines = 1, exits = 0;
        for (const char *at = said, *line = said; *at; at++) {
            require(at - line < 80);
            exits += at[0] == '*' && at[1] != ' ';
            if (*at == '\n')
                line = at + 1, lines++;
        }
        assert_in_range(lines, 5, 17);
        assert_int_equal(exits, watch.beliefs->map[watch.beliefs->room].exit_count);
    }
}
