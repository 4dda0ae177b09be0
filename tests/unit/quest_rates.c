/* Quest's damage, healing and drops over a long simulation, against the figures of docs/quest.md,
 * which are written out again here. */
#include <math.h>

#include "tests/support/quest.h"

static const struct expected {
    int health, armour, weapon;
    int percent[ITEM_KINDS];
} table[SPECIES] = {
    {25, 1, 1, {[FLASK] = 40, [MEAL] = 10}},
    {60, 2, 1, {[FLASK] = 50, [WEAPON(3)] = 20, [ARMOUR(2)] = 10}},
    {80, 2, 1, {[FLASK] = 50, [WEAPON(3)] = 10}},
    {90, 2, 1, {[FLASK] = 50, [ARMOUR(2)] = 20, [WEAPON(3)] = 10}},
    {110, 2, 2, {[FLASK] = 40, [ARMOUR(3)] = 10, [WEAPON(3)] = 20}},
    {100, 2, 6, {[FLASK] = 50, [ARMOUR(4)] = 20}},
    {150, 3, 2, {[FLASK] = 50, [ARMOUR(3)] = 10, [WEAPON(4)] = 10}},
    {200, 3, 2, {[MEAL] = 10, [FLASK] = 50, [ARMOUR(4)] = 20, [WEAPON(4)] = 15}},
    {200, 3, 3, {[FLASK] = 60, [ARMOUR(4)] = 15, [WEAPON(5)] = 15}},
    {200, 3, 3, {[FLASK] = 50, [ARMOUR(5)] = 20, [WEAPON(6)] = 10}},
    {250, 2, 4, {[FLASK] = 30, [ARMOUR(5)] = 35, [WEAPON(6)] = 30}},
    {250, 3, 3, {[MEAL] = 95}},
    {700, 6, 7, {[WEAPON(7)] = 100}},
};

/* A sum of samples, beside the sum of their means and of their variances. */
struct rate {
    double seen, mean, variance, count;
};

static void sample(struct rate *rate, double value, double mean, double variance)
{
    *rate = (struct rate){rate->seen + value, rate->mean + mean, rate->variance + variance,
                          rate->count + 1};
}

static bool agrees(struct rate rate)
{
    return fabs(rate.seen - rate.mean) <= 4 * sqrt(rate.variance) + 1e-6;
}

static void sample_blow(struct rate *rate, int damage, int weapon, int armour)
{
    double mean = 0, square = 0;
    for (int outcome = 0; outcome < 6 * 3 * 4; outcome++) {
        int value = weapon * (5 + outcome % 6) - armour * (1 + outcome / 6 % 3);
        value = value > 0 ? value : outcome / 18;
        mean += value / 72.0;
        square += value * value / 72.0;
    }
    assert_in_range(damage, 0, max64(10 * weapon - armour, 3));
    sample(rate, damage, mean, square - mean * mean);
}

static void sample_kill(struct rate drops[ITEM_KINDS], int species, int left)
{
    for (int item = FLASK; item < ITEM_KINDS; item++) {
        double chance =
            (item == FIRE_POTION && species != KILN_KING ? 5 : table[species].percent[item]) /
            100.0;
        sample(&drops[item], item == left, chance, chance * (1 - chance));
    }
}

static struct {
    struct rate dealt[SPECIES], taken[SPECIES], drops[SPECIES][ITEM_KINDS];
    int mends;
} rates;

/* A hero's health must be accounted for by the turn's events, or by one twenty-fifth. */
static void sample_turn(const struct run *run, const struct quest_hero before[HEROES])
{
    const struct quest *game = run->state;
    unsigned is_eventful = 0;
    for (int i = 0; i < run->events->count; i++) {
        const struct karst_event *event = &run->events->list[i];
        const struct quest_hero *hero = &before[event->seat];
        bool is_blow = event->kind == QUEST_STRUCK || event->kind == QUEST_WAS_STRUCK;
        int species = is_blow ? game->land.posts[event->args[0]].species : event->args[0];
        is_eventful |= seat_bit(event->seat);
        if (event->kind == QUEST_STRUCK)
            sample_blow(&rates.dealt[species], event->args[1], hero->weapon, table[species].armour);
        else if (event->kind == QUEST_WAS_STRUCK && hero->blaze_turns > 1)
            assert_int_equal(event->args[1], 0);
        else if (event->kind == QUEST_WAS_STRUCK)
            sample_blow(&rates.taken[species], event->args[1], table[species].weapon, hero->armour);
        else if (event->kind == QUEST_KILLED)
            sample_kill(rates.drops[species], species, event->args[1]);
        else if (event->kind == QUEST_TOOK && event->args[0] <= MEAL &&
                 game->heroes[event->seat].body.health < quest_full_health(hero))
            assert_int_equal(event->args[1], event->args[0] == FLASK ? 40 : 100);
    }
    FOR_EACH_SEAT (seat, run->present & ~is_eventful) {
        int full = 80 + 30 * (before[seat].armour - 1), health = game->heroes[seat].body.health;
        if (health != before[seat].body.health)
            assert_int_equal(health, min64(before[seat].body.health + full / 25, full));
        rates.mends += health != before[seat].body.health;
    }
}

static void play_turn(struct run *run, bool by_bots)
{
    struct quest_hero before[HEROES];
    memcpy(before, quest_hero(run, 0), sizeof before);
    if (by_bots)
        quest_bots_play(run);
    else
        quest_order(run, 0, "target 0");
    sample_turn(run, before);
}

/* The bots seldom meet some species, so each is also fought in single combat. */
static void duel(enum quest_species species, int kills)
{
    struct run *run = quest_field(1);
    struct quest_hero *hero = quest_hero(run, 0);
    for (int kill = 0; kill < kills; kill++) {
        struct quest_monster *monster = quest_post(run, 0, species, quest_field_spot(1, 0));
        assert_int_equal(monster->body.health, table[species].health);
        hero->armour = (uint8_t)(1 + kill % BEST_ARMOUR);
        for (int blow = 0; monster->body.health > 0; blow++) {
            hero->weapon = (uint8_t)min64(1 + blow, BEST_WEAPON);
            hero->body.reload_ms = 0;
            hero->body.health = (uint16_t)quest_full_health(hero);
            monster->nap_turns = monster->body.reload_ms = 0;
            play_turn(run, false);
        }
    }
}

TEST(damage_healing_and_drops_are_as_the_manual_says)
{
    for (uint64_t seed = 0; seed < (TEST_SANITIZED ? 1 : 6); seed++)
        for (struct run *run = test_run(&quest_game, "", HEROES, seed); !run_over(run);)
            play_turn(run, true);
    for (int species = 0; species < SPECIES; species++) {
        duel(species, 1000);
        require(rates.dealt[species].count > 500 && agrees(rates.dealt[species]));
        require(rates.taken[species].count > 20 && agrees(rates.taken[species]));
        for (int item = FLASK; item < ITEM_KINDS; item++)
            if (!agrees(rates.drops[species][item]))
                fail_msg("the %s leaves too many or too few of %s",
                         quest_monster_kinds[species].name, quest_item_names[item]);
    }
    require(rates.mends > 100);
}

TEST(a_rate_that_is_a_little_off_would_be_noticed)
{
    struct rate blows = {0}, drops[ITEM_KINDS] = {{0}};
    for (int i = 0; i < 2000; i++) {
        sample_blow(&blows, 5 * (5 + i % 6) - 2 * (1 + i / 6 % 3) - 1, 5, 3);
        sample_kill(drops, CRAB, i % 100 < 27 ? WEAPON(3) : NO_ITEM);
    }
    require(!agrees(blows) && !agrees(drops[WEAPON(3)]));
}
