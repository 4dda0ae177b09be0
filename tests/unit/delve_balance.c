/* Delve's odds, and how its bots fare. */
#include "core/games/delve/bots/simple.h"
#include "core/games/delve/state.h"
#include "core/match.h"
#include "tests/support/games.h"

enum { OUTCOMES = DELVE_WIPED + 1 };

struct results {
    double percent[OUTCOMES];
    double means[KARST_MAX_METRICS];
    int median_turns;
};

static struct results simulate(const char *bot, int seats, int depth, int games)
{
    static const struct karst_bot *const bots[] = {&greedy_bot, &pathfinder_bot, &veteran_bot,
                                                   NULL};
    struct karst_setup setup = test_setup(&delve_game, test_format("depth=%d", depth), seats, 0);
    struct match match;
    assert_ok(
        match_open(&match, &setup, bots, (const char *[]){bot, bot, bot, bot}, NULL, &test_error));
    struct results results = {0};
    int lasting[DELVE_MAX_DEPTH * (DELVE_ROOM_TURNS + 1)] = {0};
    for (int game = 0; game < games; game++) {
        assert_ok(match_play(&match, dice_game_seed(0, game), &test_error));
        results.percent[match.outcome] += 100.0 / games;
        for (int i = 0; delve_game.metrics[i]; i++)
            results.means[i] += (double)match_metrics(&match)[i] / games;
        lasting[match.run.turn]++;
    }
    match_close(&match);
    for (int over = lasting[0]; 2 * over < games;)
        over += lasting[++results.median_turns];
    return results;
}

static double mean(const struct results *results, const char *metric)
{
    int index;
    assert_ok(guess_among(metric, delve_game.metrics, "metric", &index, &test_error));
    return results->means[index];
}

/* The table was measured on the engine of catacomms, whose design Delve follows. */
TEST(greedy_and_pathfinder_match_the_reference_table)
{
    static const struct {
        const char *bot;
        int seats, median_turns;
        double percent[OUTCOMES];
    } table[] = {
        {"greedy", 1, 9, {65.5, 15.1, 19.4}},  {"greedy", 2, 13, {66.5, 18.1, 15.5}},
        {"greedy", 3, 16, {67.9, 20.2, 11.9}}, {"greedy", 4, 18, {70.3, 21.0, 8.7}},
        {"pathfinder", 1, 8, {76.2, 0, 23.8}}, {"pathfinder", 2, 11, {84.2, 0, 15.8}},
        {"pathfinder", 3, 14, {90.2, 0, 9.8}}, {"pathfinder", 4, 15, {92.2, 0, 7.8}},
    };
    for (size_t i = 0; i < COUNT(table); i++) {
        int seats = table[i].seats;
        struct results results = simulate(table[i].bot, seats, 1, 60000 / seats);
        for (int outcome = 0; outcome < OUTCOMES; outcome++)
            assert_near(results.percent[outcome], table[i].percent[outcome], 1.5);
        assert_near(results.median_turns, table[i].median_turns, 1);
    }
}

TEST(veteran_wipes_less_and_brings_more_home)
{
    for (int seats = 1; seats <= DELVE_MAX_PLAYERS; seats++) {
        struct results veteran = simulate("veteran", seats, 1, 1000);
        struct results pathfinder = simulate("pathfinder", seats, 1, 1000);
        require(veteran.percent[DELVE_WIPED] < pathfinder.percent[DELVE_WIPED] / 2);
        require(veteran.percent[DELVE_CLEARED] > 70);
        veteran = simulate("veteran", seats, DELVE_MAX_DEPTH, 300);
        pathfinder = simulate("pathfinder", seats, DELVE_MAX_DEPTH, 1000);
        require(mean(&veteran, "haul") > 3 * mean(&pathfinder, "haul"));
        require(mean(&veteran, "coin") > 3 * mean(&pathfinder, "coin"));
        require(mean(&veteran, "items") > 3 * mean(&pathfinder, "items"));
    }
}

/* What some rooms held, for three players. */
struct census {
    double rooms, shrines, with_rare, with_named;
    double monsters, species[DELVE_PLAYER];
    double purses, coin, items, kinds[DELVE_KINDS], tiers[DELVE_TIERS];
    bool names[DELVE_NOUNS + 1][DELVE_ADJECTIVES];
};

static struct census count_rooms(int room, int rooms)
{
    struct karst_setup setup = test_setup(&delve_game, "depth=9", 3, 0);
    struct census census = {.rooms = rooms, .monsters = 3.0 * rooms};
    for (int i = 0; i < rooms; i++) {
        struct karst_dice dice = karst_dice_open(karst_dice_key((uint64_t)i, DICE_RULES), 0);
        struct delve state = {.seen.room = (uint8_t)(room - 1)};
        delve_start(&state, &setup, &dice, NULL);
        census.shrines += state.seen.shrine_at != 0;
        census.with_rare += state.rare_made > 0;
        census.with_named += state.named_made > 0;
        for (int j = 0; j < setup.seats; j++) {
            const struct delve_loot *loot = &state.loot[j];
            census.species[state.seen.monsters[j].species]++;
            census.purses += loot->coin > 0;
            census.coin += loot->coin;
            census.items += loot->item.noun > 0;
            census.kinds[loot->item.kind]++;
            census.tiers[loot->item.tier] += loot->item.noun > 0;
            census.names[loot->item.noun][loot->item.adjective] = true;
        }
    }
    return census;
}

TEST(loot_and_shrines_come_at_their_exact_odds)
{
    struct census census = count_rooms(1, 200000);
    assert_near(census.shrines / census.rooms, 0.60, 0.004);
    assert_near(census.with_rare / census.rooms, 0.0647, 0.002);
    assert_near(census.with_named / census.rooms, 0.0392, 0.0015);
    assert_near(census.purses / census.monsters, 0.7 * 0.3, 0.002);
    assert_near(census.items / census.monsters, 0.7 * 0.7, 0.002);

    /* The mean monster has 12 health, which it adds to the tier roll. */
    static const double tiers[] = {0.708, 0.220, 0.045, 0.027};
    static const double kinds[] = {0, 0.62 / 3, 0.20 / 3, 0.18 / 3, 1.0 / 3, 1.0 / 3};
    for (int tier = 0; tier < DELVE_TIERS; tier++)
        assert_near(census.tiers[tier] / census.items, tiers[tier], 0.003);
    for (int kind = DELVE_BLADE; kind < DELVE_KINDS; kind++)
        assert_near(census.kinds[kind] / census.items, kinds[kind], 0.003);
    assert_near(census.coin / census.purses, 4.5 + 6 * (tiers[1] + 2 * tiers[2] + 3 * tiers[3]),
                0.05);
    for (int noun = 1; noun <= DELVE_NOUNS; noun++)
        for (int adjective = 0; adjective < DELVE_ADJECTIVES; adjective++)
            require(census.names[noun][adjective]);
}

TEST(deeper_rooms_have_worse_monsters_and_better_loot)
{
    static const int weakest[] = {0,           DELVE_RAT,   DELVE_RAT,  DELVE_GOBLIN, DELVE_GOBLIN,
                                  DELVE_HOUND, DELVE_HOUND, DELVE_OGRE, DELVE_OGRE,   DELVE_OGRE};
    for (int room = 1; room <= DELVE_MAX_DEPTH; room++) {
        struct census census = count_rooms(room, 20000);
        double health = 0;
        for (int species = DELVE_RAT; species <= DELVE_OGRE; species++) {
            double share = species < weakest[room] ? 0 : 1.0 / (DELVE_PLAYER - weakest[room]);
            assert_near(census.species[species] / census.monsters, share, share / 30);
            health += share * delve_species[species].health;
        }
        double named = (15 + health + 6 * (room - 1)) / 1000;
        assert_near(census.tiers[DELVE_NAMED] / census.items, named, 0.005);
    }
}
