#include "sim/net/swarm.h"

#include "core/setup.h"

enum { MOST_KINDS = 5, MOST_FAULTS = 10, LATEST_MS = 25000 };

static int64_t one_of(struct karst_dice *dice, const int *choices, size_t count)
{
    return choices[dice_between(dice, 0, (int64_t)count - 1)];
}

/* Half of the faults begin just as the one before does, or while its election is going on. That is
 * how a host and its successor die together, or a host in the middle of a join. */
static void draw_times(struct fault *fault, const struct fault *before, struct karst_dice *dice)
{
    static const int latest_ms[] = {1, 4000, LATEST_MS, LATEST_MS},
                     longest_ms[] = {500, 3000, 5000, 15000};
    static const int after_ms[] = {0, 0, 2900, 3100};
    int64_t latest = one_of(dice, latest_ms, COUNT(latest_ms));
    int64_t from_ms = dice_between(dice, 0, latest);
    int64_t follows_ms = one_of(dice, after_ms, COUNT(after_ms));
    follows_ms += dice_between(dice, 0, 500);
    if (dice_between(dice, 0, 1) && before)
        from_ms = before->from_us / MILLISECOND_US + follows_ms;
    int64_t longest = one_of(dice, longest_ms, COUNT(longest_ms));
    fault->from_us = from_ms * MILLISECOND_US;
    fault->until_us = fault->from_us + dice_between(dice, 50, longest) * MILLISECOND_US;
}

static enum karst_status draw_fault(struct scenario *scenario, enum network_fault_kind kind,
                                    struct karst_dice *dice, struct karst_error *error)
{
    int nodes = scenario->setup.seats;
    struct fault *fault = &scenario->faults[scenario->fault_count++];
    bool is_by_chance = kind <= FAULT_NOISE || kind == FAULT_REORDER;
    *fault = (struct fault){.kind = kind};
    if (!is_by_chance && kind != FAULT_SPLIT)
        fault->node = (int)dice_between(dice, 0, nodes - 1);
    draw_times(fault, fault > scenario->faults ? fault - 1 : NULL, dice);
    if (is_by_chance)
        fault->value = dice_between(dice, 1, 16) * PER_MILLION / 20;
    else if (kind == FAULT_CUT)
        fault->other = (fault->node + (int)dice_between(dice, 1, nodes - 1)) % nodes;
    else if (kind == FAULT_SPLIT)
        fault->nodes = (unsigned)dice_between(dice, 1, seats_below(nodes) - 1);
    else if (kind == FAULT_SPIKE || kind == FAULT_NARROW)
        fault->value = INT64_C(25) << dice_between(dice, 1, 7);
    else if (kind == FAULT_DRIFT)
        fault->value = dice_between(dice, -10, 10) * PER_MILLION / 1000;
    else if ((kind == FAULT_CRASH || kind == FAULT_LEAVE || kind == FAULT_FREEZE) &&
             dice_between(dice, 0, 1))
        fault->node = FAULT_THE_HOST;
    if (kind == FAULT_LATE || (kind == FAULT_CRASH && dice_between(dice, 0, 3) == 0))
        fault->until_us = PARTY_NEVER;
    uint32_t last_turn = (uint32_t)(scenario->setup.game->tick_hz * LATEST_MS / 1000);
    return kind == FAULT_TAMPER
               ? scenario_draw_tampering(&scenario->setup, last_turn, dice, fault, error)
               : KARST_OK;
}

/* Each run has a few kinds of fault, several times over. */
static enum karst_status draw_faults(struct scenario *scenario, struct karst_dice *dice,
                                     struct karst_error *error)
{
    static const int pool[] = {FAULT_LOSS,  FAULT_FADE,   FAULT_ECHO,    FAULT_NOISE, FAULT_CUT,
                               FAULT_SPLIT, FAULT_CRASH,  FAULT_CRASH,   FAULT_CRASH, FAULT_LEAVE,
                               FAULT_TALK,  FAULT_TAMPER, FAULT_REORDER, FAULT_SPIKE, FAULT_NARROW,
                               FAULT_DRIFT, FAULT_FREEZE, FAULT_LATE,    FAULT_LATE,  FAULT_FLOOD};
    enum network_fault_kind kinds[MOST_KINDS] = {0};
    int kind_count = (int)dice_between(dice, 1, MOST_KINDS);
    for (int i = 0; i < kind_count; i++)
        kinds[i] = (enum network_fault_kind)one_of(dice, pool, COUNT(pool));
    int64_t count = min64(dice_between(dice, kind_count, MOST_FAULTS),
                          SCENARIO_MAX_FAULTS - scenario->fault_count);
    enum karst_status status = KARST_OK;
    for (int i = 0; i < count && status == KARST_OK; i++) {
        enum network_fault_kind kind = kinds[i % kind_count];
        if (scenario->setup.seats > 1 || (kind != FAULT_CUT && kind != FAULT_SPLIT))
            status = draw_fault(scenario, kind, dice, error);
    }
    return status;
}

enum karst_status net_swarm_draw(struct scenario *scenario, uint64_t seed,
                                 struct karst_error *error)
{
    static const int latencies_ms[] = {1, 10, 50, 50, 100, 150},
                     losses_percent[] = {0, 1, 5, 5, 10};
    const struct karst_game *game = scenario->setup.game;
    unsigned swarm = scenario->swarm;
    scenario->swarm = 0;

    /* Every draw is made whether or not it is used, so that fixing one leaves the rest alone. */
    struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_RADIO), 1);
    int seats = (int)dice_between(&dice, min64(max64(2, game->min_seats), game->max_seats),
                                  game->max_seats);
    int64_t latency_us = one_of(&dice, latencies_ms, COUNT(latencies_ms)) * MILLISECOND_US;
    int64_t jitter_us = dice_between(&dice, 0, latency_us / 3);
    int64_t loss = one_of(&dice, losses_percent, COUNT(losses_percent)) * PER_MILLION / 100;
    int extra_nodes = (int)max64(0, dice_between(&dice, -2, 3));

    if (swarm & SWARM_PLAYERS && setup_seats(&scenario->setup, seats, error) != KARST_OK)
        return KARST_REFUSED;
    if (swarm & SWARM_LATENCY) {
        scenario->latency_us = latency_us;
        scenario->jitter_us = jitter_us;
    }
    if (swarm & SWARM_LOSS)
        scenario->loss = loss;
    if (swarm & SWARM_CROWD && scenario->setup.seats == game->max_seats)
        scenario->extra_nodes = extra_nodes;
    return swarm & SWARM_FAULTS ? draw_faults(scenario, &dice, error) : KARST_OK;
}
