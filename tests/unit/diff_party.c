/* Parties that really diverge, in the radio simulator. tests/bench/diff_party.c runs many more. */
#include "core/games/delve/bots/simple.h"
#include "core/games/delve/state.h"
#include "core/games/wumpus/wumpus.h"
#include "tests/support/tampering.h"

TEST(tamperings_are_traced_to_their_turn_seat_and_cause)
{
    const struct karst_game *games[] = {&wumpus_game, &delve_game};
    for (size_t i = 0; i < COUNT(games); i++) {
        struct tamperings tally = tamper_with(games[i], 30);
        assert_int_equal(tally.explained, 30);
        assert_in_range(100 * tally.guessed / tally.of_fields, 95, 100);
    }
}

TEST(over_a_wire_one_recording_gives_the_full_answer)
{
    struct scenario scenario = party_scenario(&delve_game, 3);
    scenario.topology = TOPOLOGY_WIRE;
    assert_ok(scenario_add_fault(&scenario, "tamper:2:3:draw", &test_error));
    assert_true(party_diverges(&scenario, 1));
    for (int seat = 0; seat < 3; seat++) {
        const struct diff *diff = party_diff(&scenario, seat, 1);
        assert_false(diff->searched);
        assert_int_equal(diff->blame, seat_bit(2));
        assert_string_equal(diff->mismatch.site.draw.function, "stray_draw");
    }
}

/* Each of these is an extra rule, which runs after Delve's own turn. */
static void (*house_rule)(struct delve *delve, struct karst_dice *dice);

static void apply_with_house_rule(void *state, const struct karst_input *inputs,
                                  struct karst_dice *dice, struct karst_events *events)
{
    delve_game.apply(state, inputs, dice, events);
    house_rule(state, dice);
}

static bool is_hurt(const struct delve_actor *player)
{
    return player->hp > 0 && player->hp < 20;
}

static void mend_by_luck(struct delve *delve, struct karst_dice *dice)
{
    if (is_hurt(&delve->seen.players[0]) && karst_below(dice, 4) == 0)
        delve->seen.players[0].hp++;
}

static void mend_steadily(struct delve *delve, struct karst_dice *dice)
{
    (void)dice;
    delve->seen.players[0].hp += is_hurt(&delve->seen.players[0]);
}

static bool check_no_attacks(const void *state, int seat, const struct karst_input *input,
                             struct karst_text *why)
{
    char line[32];
    if (!delve_game.check(state, seat, input, why))
        return false;
    delve_game.format(input, (struct karst_text[]){TEXT(line)});
    return seat == 1 || !strstr(line, "attack");
}

/* A party of two, in which seat 1 has another build. Its bot takes that for Delve all the same. */
static struct scenario scenario_with(const struct karst_game *other)
{
    struct scenario scenario = party_scenario(&delve_game, 2);
    scenario.rules[1] = other;
    return scenario;
}

static struct scenario play_against(const struct karst_game *other)
{
    struct scenario scenario = scenario_with(other);
    for (uint64_t seed = 0; !party_diverges(&scenario, seed); seed++)
        require(seed < 10);
    return scenario;
}

TEST(a_rule_that_draws_differently_is_traced_to_its_function)
{
    struct karst_game other = delve_game;
    other.apply = apply_with_house_rule;
    house_rule = mend_by_luck;
    struct scenario scenario = play_against(&other);
    for (int first = 0; first < 2; first++) {
        const struct diff *diff = party_diff(&scenario, first, 2);
        assert_int_equal(diff->cause, CAUSE_DRAWS);
        assert_int_equal(diff->blame, seat_bit(1));
        assert_string_equal(diff->mismatch.site.draw.function, "mend_by_luck");
    }
}

TEST(a_rule_that_draws_alike_is_traced_to_its_field)
{
    struct karst_game other = delve_game;
    other.apply = apply_with_house_rule;
    house_rule = mend_steadily;
    struct scenario scenario = play_against(&other);
    for (int count = 1; count <= 2; count++) {
        const struct diff *diff = party_diff(&scenario, 0, count);
        assert_int_equal(diff->cause, CAUSE_STATE);
        assert_int_equal(diff->blame, seat_bit(1));
        assert_string_equal(DIFF_FIELD(diff, diff->changes[0].field), "players[0].hp");
        assert_int_equal(diff->changes[0].values[1], diff->changes[0].values[0] + 1);
    }
}

TEST(a_rule_that_forbids_an_input_is_named_as_other_rules)
{
    struct karst_game other = delve_game;
    other.check = check_no_attacks;
    struct scenario scenario = play_against(&other);
    for (int count = 1; count <= 2; count++) {
        const struct diff *diff = party_diff(&scenario, 0, count);
        assert_int_equal(diff->cause, CAUSE_RULES);
        assert_int_equal(diff->blame, seat_bit(1));
    }
}

TEST(a_referee_that_agrees_with_nobody_blames_nobody_but_still_finds_the_field)
{
    struct karst_game other = delve_game;
    other.apply = apply_with_house_rule;
    house_rule = mend_by_luck;
    struct scenario scenario = scenario_with(&other);
    scenario.rules[0] = &other;
    assert_ok(scenario_add_fault(&scenario, "tamper:1:9:players[1].coin=7", &test_error));
    const struct diff *diff = NULL;
    for (uint64_t seed = 0; !diff || !diff->isolated || diff->turn != 9; seed++) {
        require(seed < 30);
        diff = party_diverges(&scenario, seed) ? party_diff(&scenario, 0, 2) : NULL;
    }
    assert_int_equal(diff->blame, 0);
    assert_string_equal(DIFF_FIELD(diff, diff->changes[0].field), "players[1].coin");
}
