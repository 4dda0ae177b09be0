#include "tests/support/tampering.h"

#include <sodium.h>

#include "cli/base/catalog.h"
#include "replay/playback/seek.h"
#include "tests/support/bench.h"

static const char *const paths[] = {"seat0.karst", "seat1.karst", "seat2.karst", "seat3.karst"};

struct scenario party_scenario(const struct karst_game *game, int seats)
{
    struct karst_setup setup = test_setup(game, "", seats, 0);
    return scenario_plain(&setup, catalog_bots(game), catalog_default_bot(game)->name);
}

bool party_diverges(const struct scenario *scenario, uint64_t seed)
{
    struct world *world;
    struct run_result result;
    struct run_keep keep = {0};
    require(sodium_init() >= 0);
    assert_ok(world_open(&world, &test_error));
    assert_ok(radio_run(world, scenario, seed, &result, &keep, &test_error));
    for (int seat = 0; seat < scenario->setup.seats; seat++)
        file_write(paths[seat], keep.recordings[seat].data, keep.recordings[seat].size);
    run_keep_free(&keep);
    world_close(world);
    return result.ending == RUN_DIVERGED;
}

static struct diff *diff_of(const struct scenario *scenario, int first, int count)
{
    static const char *chosen[COUNT(paths)];
    for (int i = 0; i < count; i++)
        chosen[i] = paths[(first + i) % scenario->setup.seats];
    struct diff *diff;
    struct diff_request request = {.paths = chosen, .count = count, .games = catalog_games()};
    assert_ok(diff_recordings(&request, &diff, &test_error));
    return diff;
}

static void release_diff(void *diff)
{
    diff_free(diff);
}

const struct diff *party_diff(const struct scenario *scenario, int first, int count)
{
    return test_defer(release_diff, diff_of(scenario, first, count));
}

/* Picks a change that the state allows, by looking at the same party left alone. */
static struct fault pick_tampering(int seats, struct karst_dice *dice, uint32_t *index)
{
    struct seek seek;
    assert_ok(seek_open(&seek, paths[0], catalog_games(), 0, &test_error));
    assert_ok(seek_scan(&seek, &test_error));
    struct fault fault = {.kind = FAULT_TAMPER, .until_us = PARTY_NEVER};
    fault.node = (int)karst_below(dice, seats);
    fault.turn = 1 + karst_below(dice, seek.turns);
    assert_ok(seek_to(&seek, fault.turn - 1, 0, &test_error));
    struct run *run = &seek.playback.run;
    for (bool done = karst_below(dice, 8) == 0; !done;) {
        *index = karst_below(dice, run->fields.count);
        struct field field = fields_at(&run->fields, *index);
        int64_t value = field_get(field, run->state), low = max64(field.span->min, value - 64);
        int64_t high = min64(field.span->max, value + 64);
        fault.value = low + karst_below(dice, (uint32_t)(high - low + 1));
        done = fault.value != value && run_set(run, *index, fault.value, NULL) == KARST_OK;
        field_path(field, fault.path);
    }
    seek_close(&seek);
    return fault;
}

static bool has_change(const struct diff *diff, size_t among, const struct fault *fault,
                       uint32_t field)
{
    int side = diff->sides[1]->seat == fault->node;
    for (size_t i = 0; i < among && i < diff->change_count; i++)
        if (diff->changes[i].field == field && diff->changes[i].values[side] == fault->value)
            return true;
    return false;
}

static bool places(const struct diff *diff, const struct fault *fault)
{
    return diff->turn == fault->turn && diff->blame == seat_bit(fault->node) &&
           diff->cause == (fault->path[0] ? CAUSE_STATE : CAUSE_DRAWS);
}

static void judge(const struct scenario *scenario, uint64_t seed, uint32_t field,
                  struct tamperings *tally)
{
    const struct fault *fault = &scenario->faults[0];
    struct diff *all = diff_of(scenario, 0, scenario->setup.seats);
    bool explained = places(all, fault) &&
                     (fault->path[0] ? has_change(all, 1, fault, field)
                                     : strcmp(all->mismatch.site.function, "stray_draw") == 0);
    diff_free(all);

    double began = cpu_s();
    struct diff *alone = diff_of(scenario, fault->node + 1, 1);
    double took = cpu_s() - began;
    bool guessed =
        places(alone, fault) && (!fault->path[0] || has_change(alone, SIZE_MAX, fault, field));
    diff_free(alone);

    tally->diverged++;
    tally->explained += explained;
    tally->of_fields += fault->path[0] != 0;
    tally->guessed += fault->path[0] && guessed;
    tally->slowest_s = took > tally->slowest_s ? took : tally->slowest_s;
    char spelled[FAULT_MAX_TEXT];
    fault_format(fault, (struct karst_text[]){TEXT(spelled)});
    if (!explained || !guessed)
        printf("    missed from %s: %d seats, run seed %d, %s\n", explained ? "one" : "all",
               scenario->setup.seats, (int)seed, spelled);
}

struct tamperings tamper_with(const struct karst_game *game, int divergences)
{
    struct tamperings tally = {0};
    for (uint64_t seed = 0; tally.diverged < divergences; seed++) {
        require(seed < 4 * (uint64_t)divergences);
        struct scenario scenario = party_scenario(game, 2 + (int)(seed % 3));
        scenario.loss = seed % 2 ? PER_MILLION / 5 : 0;
        scenario.topology = seed % 5 ? TOPOLOGY_MESH : TOPOLOGY_CHAIN;
        assert_false(party_diverges(&scenario, seed));
        struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_COSMETIC), 0);
        uint32_t field = 0;
        scenario.faults[scenario.fault_count++] =
            pick_tampering(scenario.setup.seats, &dice, &field);
        if (party_diverges(&scenario, seed))
            judge(&scenario, seed, field, &tally);
    }
    return tally;
}
