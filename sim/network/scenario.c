#include "sim/network/scenario.h"

#include <string.h>

#include "core/radio/settle.h"
#include "core/setup.h"

const char *const topology_names[] = {"mesh", "chain", "bridge", "wire", NULL};

int64_t dice_between(struct karst_dice *dice, int64_t low, int64_t high)
{
    return low + (int64_t)(karst_dice_bits(dice) % (uint64_t)(high - low + 1));
}

struct scenario scenario_plain(const struct karst_setup *setup, const struct karst_bot *const *bots,
                               const char *bot)
{
    struct scenario scenario = {.setup = *setup,
                                .bots = bots,
                                .seat_bots = {bot, bot, bot, bot},
                                .radio = radio_on(&bands[0], &modules[MODULE_WAVESHARE]),
                                .think_min_us = 2 * SECOND_US,
                                .think_max_us = 10 * SECOND_US,
                                .max_turns = 100000};
    radio_settle(&scenario.radio, NULL);
    return scenario;
}

enum karst_status scenario_add_fault(struct scenario *scenario, const char *typed,
                                     struct karst_error *error)
{
    if (scenario->fault_count == SCENARIO_MAX_FAULTS)
        return fail(error, KARST_REFUSED, "a run has at most %d faults", SCENARIO_MAX_FAULTS);
    if (fault_parse(typed, scenario->network, &scenario->faults[scenario->fault_count], error) !=
        KARST_OK)
        return KARST_REFUSED;
    scenario->fault_count++;
    return KARST_OK;
}

static enum karst_status check_field(const struct karst_setup *setup, const struct fault *fault,
                                     struct karst_error *error)
{
    struct run run;
    uint32_t field;
    enum karst_status status = run_open(&run, setup, RUN_QUIET, error);
    if (status == KARST_OK)
        status = fields_find(&run.fields, fault->path, &field, error);
    const struct field_span *span = status == KARST_OK ? fields_at(&run.fields, field).span : NULL;
    /* run_set() is called only for its error message. */
    if (span && (fault->value < span->min || fault->value > span->max))
        status = run_set(&run, field, fault->value, error);
    run_close(&run);
    return status;
}

enum karst_status scenario_check(const struct scenario *scenario, struct karst_error *error)
{
    int seats = scenario->setup.seats;
    bool is_radio = scenario->network == NETWORK_RADIO;
    if (is_radio && (seats < PARTY_MIN_SEATS || seats > PARTY_MAX_SEATS))
        return fail(error, KARST_REFUSED, "a party has %d to %d players, not %d", PARTY_MIN_SEATS,
                    PARTY_MAX_SEATS, seats);
    for (int i = 0; i < scenario->fault_count; i++) {
        const struct fault *fault = &scenario->faults[i];
        char spelled[FAULT_MAX_TEXT];
        struct karst_text text = TEXT(spelled);
        fault_format(fault, &text);
        if (fault_nodes(fault) & ~seats_below(seats))
            return fail(error, KARST_REFUSED, "%s: the seats of %d players are 0 to %d", spelled,
                        seats, seats - 1);
        if (fault->path[0] && check_field(&scenario->setup, fault, error) != KARST_OK)
            return KARST_REFUSED;
    }
    return is_radio ? party_check_radio(&scenario->radio, error) : KARST_OK;
}

/* ---- Swarms ---------------------------------------------------------------------------------- */

/* The run skips a tampering that would make the state invalid. */
enum karst_status scenario_draw_tampering(const struct karst_setup *setup, uint32_t last_turn,
                                          struct karst_dice *dice, struct fault *fault,
                                          struct karst_error *error)
{
    fault->from_us = 0;
    fault->until_us = PARTY_NEVER;
    fault->turn = (uint32_t)dice_between(dice, 1, last_turn);
    if (dice_between(dice, 0, 2) == 0)
        return KARST_OK;
    struct run run;
    if (run_open(&run, setup, RUN_QUIET, error) != KARST_OK)
        return KARST_SYSTEM;
    /* The span is drawn first, or else the longest arrays would be chosen nearly always. */
    const struct field_span *span =
        &run.fields.spans[dice_between(dice, 0, run.fields.span_count - 1)];
    field_path((struct field){span, (uint32_t)dice_between(dice, 0, span->count - 1)}, fault->path);
    int64_t low = max64(span->min, min64(span->max, 0));
    fault->value = dice_between(dice, low, low + min64(span->max - low, 9));
    run_close(&run);
    return KARST_OK;
}

static enum karst_status draw_fault(const struct scenario *scenario, enum network_fault_kind kind,
                                    struct karst_dice *dice, struct fault *fault,
                                    struct karst_error *error)
{
    /* Many faults begin in the lobby, and some outlast every timeout. */
    static const int latest_s[] = {15, 120, 120, 400}, longest_s[] = {10, 60, 200, 900};
    const struct karst_setup *setup = &scenario->setup;
    int seats = setup->seats;
    int64_t second_ms = party_beacon_us(&scenario->radio) / (60 * MILLISECOND_US);
    *fault = (struct fault){.kind = kind, .node = (int)dice_between(dice, 0, seats - 1)};
    int64_t latest_ms = second_ms * latest_s[dice_between(dice, 0, 3)];
    int64_t longest_ms = second_ms * longest_s[dice_between(dice, 0, 3)];
    fault->from_us = dice_between(dice, 0, latest_ms) * MILLISECOND_US;
    fault->until_us = fault->from_us + dice_between(dice, 100, longest_ms) * MILLISECOND_US;
    if (kind <= FAULT_NOISE)
        fault->value = dice_between(dice, 1, 16) * PER_MILLION / 20;
    else if (kind == FAULT_CUT || kind == FAULT_DROP)
        fault->other = (fault->node + (int)dice_between(dice, 1, seats - 1)) % seats;
    else if (kind == FAULT_SPLIT)
        fault->nodes = (unsigned)dice_between(dice, 1, seats_below(seats) - 1);
    else if (kind == FAULT_FAR)
        fault->value = dice_between(dice, 3, 50) * 100;
    else if (kind == FAULT_CALL)
        fault->from_us = 0;
    return kind == FAULT_TAMPER ? scenario_draw_tampering(setup, 16, dice, fault, error) : KARST_OK;
}

/* Each run has a few kinds of fault, several times over, which reaches corners that an even mix of
 * everything would not. */
static enum karst_status draw_faults(struct scenario *scenario, struct karst_dice *dice,
                                     struct karst_error *error)
{
    static const enum network_fault_kind pool[] = {
        FAULT_LOSS,  FAULT_LOSS, FAULT_FADE,   FAULT_ECHO,   FAULT_NOISE, FAULT_CUT,   FAULT_SPLIT,
        FAULT_SPLIT, FAULT_FAR,  FAULT_CRASH,  FAULT_CRASH,  FAULT_IDLE,  FAULT_LEAVE, FAULT_DROP,
        FAULT_CALL,  FAULT_TALK, FAULT_RIVALS, FAULT_TAMPER, FAULT_TEAR,  FAULT_TEAR};
    enum { MOST_KINDS = 5, MOST_FAULTS = 10 };
    enum network_fault_kind kinds[MOST_KINDS] = {0};
    int kind_count = (int)dice_between(dice, 1, MOST_KINDS);
    for (int i = 0; i < kind_count; i++)
        kinds[i] = pool[dice_between(dice, 0, COUNT(pool) - 1)];
    int64_t count = min64(dice_between(dice, kind_count, MOST_FAULTS),
                          SCENARIO_MAX_FAULTS - scenario->fault_count);
    for (int i = 0; i < count; i++)
        if (draw_fault(scenario, kinds[i % kind_count], dice,
                       &scenario->faults[scenario->fault_count++], error) != KARST_OK)
            return KARST_SYSTEM;
    return KARST_OK;
}

/* Whether a member may go for good without telling the others, so that the run needs a timeout. */
static bool needs_patience(const struct scenario *scenario)
{
    unsigned kinds = 0;
    for (int i = 0; i < scenario->fault_count; i++)
        kinds |= 1U << scenario->faults[i].kind;
    bool quits = kinds & (1U << FAULT_LEAVE | 1U << FAULT_DROP);
    bool cut_off = kinds & (1U << FAULT_LOSS | 1U << FAULT_FADE | 1U << FAULT_CUT |
                            1U << FAULT_SPLIT | 1U << FAULT_FAR);
    bool restarts = kinds & (1U << FAULT_CRASH | 1U << FAULT_TEAR);
    if (restarts && (quits || kinds & 1U << FAULT_TAMPER || scenario->evening_us))
        return true;
    return kinds & 1U << FAULT_CALL || (kinds & 1U << FAULT_LEAVE && cut_off) ||
           (quits && scenario->topology != TOPOLOGY_MESH);
}

/* A third of the draws give mesh nodes, and half of those the firmware that is not the usual one.
 * They have dice of their own, so that a run with another module is drawn as it always was. */
static void draw_node(struct radio *radio, unsigned swarm, struct karst_dice *dice)
{
    int64_t id = dice_between(dice, 0, MODULE_COUNT - 1);
    bool is_unusual = dice_between(dice, 0, 1);
    if (swarm & SWARM_MODULE && swarm & SWARM_NODES && id >= MODULE_FIRST_NODE)
        radio->module = &modules[id];
    if (radio->module->is_node && is_unusual)
        radio->firmware =
            radio->module->id == MODULE_MESHTASTIC ? MESHTASTIC_SIGNS : MESHCORE_LAST_TO_REST;
}

/* Draws until the band, the module and the protocol all allow the result. */
static void draw_radio(struct scenario *scenario, unsigned swarm, uint64_t key)
{
    enum { TRIES = 100 };
    struct karst_dice dice = karst_dice_open(key, 0), node_dice = karst_dice_open(key, 1);
    const struct radio *given = &scenario->radio;
    for (int i = 0; i < TRIES && swarm & SWARM_RADIO; i++) {
        const struct band *band = &bands[dice_between(&dice, 0, BAND_COUNT - 1)];
        const struct module *module = &modules[dice_between(&dice, 0, MODULE_FIRST_NODE - 1)];
        int sf = (int)dice_between(&dice, 7, 12);
        struct radio radio = radio_on(swarm & SWARM_BAND ? band : given->band,
                                      swarm & SWARM_MODULE ? module : given->module);
        radio.sf = swarm & SWARM_SF ? sf : given->sf;
        draw_node(&radio, swarm, &node_dice);
        if (radio_settle(&radio, NULL) == KARST_OK && party_check_radio(&radio, NULL) == KARST_OK) {
            scenario->radio = radio;
            return;
        }
    }
}

enum karst_status scenario_draw(struct scenario *scenario, uint64_t seed, struct karst_error *error)
{
    static const int think_s[][2] = {{2, 10}, {2, 10}, {0, 0}, {0, 2}, {1, 30}};
    static const enum topology topologies[] = {TOPOLOGY_MESH,   TOPOLOGY_MESH,  TOPOLOGY_MESH,
                                               TOPOLOGY_MESH,   TOPOLOGY_CHAIN, TOPOLOGY_CHAIN,
                                               TOPOLOGY_BRIDGE, TOPOLOGY_WIRE};
    const struct karst_game *game = scenario->setup.game;
    unsigned swarm = scenario->swarm;
    scenario->swarm = 0;
    if (!swarm)
        return KARST_OK;

    /* Every draw is made whether or not it is used, so that fixing one leaves the rest alone. */
    struct karst_dice dice = karst_dice_open(karst_dice_key(seed, DICE_RADIO), 1);
    int64_t fewest = max64(PARTY_MIN_SEATS, game->min_seats);
    int seats =
        (int)dice_between(&dice, fewest, max64(fewest, min64(PARTY_MAX_SEATS, game->max_seats)));
    uint64_t radio_key = karst_dice_bits(&dice);
    const int *think = think_s[dice_between(&dice, 0, COUNT(think_s) - 1)];
    enum topology topology = topologies[dice_between(&dice, 0, COUNT(topologies) - 1)];
    int64_t patience_us = dice_between(&dice, 60, 240) * SECOND_US;
    bool has_timeout = dice_between(&dice, 0, 1);

    if (swarm & SWARM_PLAYERS && setup_seats(&scenario->setup, seats, error) != KARST_OK)
        return KARST_REFUSED;
    draw_radio(scenario, swarm, radio_key);
    if (swarm & SWARM_THINK) {
        scenario->think_min_us = think[0] * SECOND_US;
        scenario->think_max_us = think[1] * SECOND_US;
    }
    if (swarm & SWARM_TOPOLOGY)
        scenario->topology = topology;
    if (swarm & SWARM_FAULTS && draw_faults(scenario, &dice, error) != KARST_OK)
        return KARST_SYSTEM;
    if (swarm & SWARM_PATIENCE)
        scenario->patience_us = has_timeout || needs_patience(scenario) ? patience_us : 0;
    return KARST_OK;
}
