/* The self-check, on our games and on a hunt with one flaw at a time. */
#include "replay/playback/self_check.h"

#include "cli/base/catalog.h"
#include "core/games/wumpus/state.h"
#include "tests/support/wander.h"

static enum karst_status check_game(struct run *run, bool wanders, uint32_t turns)
{
    struct self_check self_check = {0};
    enum karst_status status = self_check_begin(&self_check, run, &test_error);
    while (status == KARST_OK && !run_over(run) && run->turn < turns) {
        struct step step = wanders ? wander_turn(run, 0) : test_random_turn(run);
        assert_ok(run_apply(run, &step, &test_error));
        status = self_check_follow(&self_check, run, &step, &test_error);
    }
    self_check_close(&self_check);
    return status;
}

TEST(our_games_pass)
{
    for (const struct karst_game *const *game = catalog_games(); *game; game++) {
        struct run *run = test_run(*game, "", (*game)->max_seats, 0);
        for (uint64_t seed = 0; seed < 50; seed++) {
            test_restart(run, seed);
            assert_ok(check_game(run, false, 100));
        }
    }
}

/* Each of these flaws is added to the hunt's own turn. */
static void (*flaw)(struct wumpus *w, struct karst_dice *dice, struct karst_events *events);

static void apply_flawed(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                         struct karst_events *events)
{
    wumpus_apply(state, inputs, dice, events);
    flaw(state, dice, events);
}

static const char *fault_of_flaw(void)
{
    static struct karst_game flawed;
    flawed = wumpus_game;
    flawed.apply = apply_flawed;
    assert_int_equal(check_game(test_run(&flawed, "", 1, 1), true, 20), KARST_DIVERGED);
    return test_error.message;
}

/* A game of one lists no second hunter, so that is a place to hide state in. */
static void tire_unlisted(struct wumpus *w, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    if (++w->hunters[1].walked == 7)
        w->hunters[0].arrows--;
}

static void draw_unlisted(struct wumpus *w, struct karst_dice *dice, struct karst_events *events)
{
    (void)events;
    if (++w->hunters[1].walked == 3)
        karst_below(dice, 6);
}

static void heed_listeners(struct wumpus *w, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice;
    w->hunters[0].walked += events != NULL;
}

static void overfill_quiver(struct wumpus *w, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    w->hunters[0].arrows++;
}

TEST(unlisted_state_is_caught_once_it_matters)
{
    flaw = tire_unlisted;
    assert_contains(fault_of_flaw(), "turn 7 fails the self-check: hunters[0].arrows is 4, but 5");
    flaw = draw_unlisted;
    assert_contains(fault_of_flaw(), "turn 3 fails the self-check: it makes 1 draw, but 0");
    assert_contains(test_error.message, "the field list misses some state");
}

TEST(a_rule_that_depends_on_listeners_is_caught)
{
    flaw = heed_listeners;
    assert_contains(fault_of_flaw(), "turn 1 fails the self-check: hunters[0].walked is 2, but 1");
    assert_contains(test_error.message, "KARST_EMIT");
    assert_lacks(test_error.message, "field list");
}

static void walk_backwards(struct wumpus *w, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    w->hunters[0].walked = (uint32_t)-2;
}

TEST(a_field_that_leaves_its_range_is_caught)
{
    flaw = overfill_quiver;
    assert_contains(fault_of_flaw(), "hunters[0].arrows is 6, outside its listed range of 0 to 5");
    flaw = walk_backwards;
    assert_contains(fault_of_flaw(), "hunters[0].walked is -2, outside");
}
