#include <inttypes.h>
#include <string.h>

#include "cli/commands/flags/radio.h"
#include "cli/commands/flags/runs.h"
#include "cli/commands/flags/setup.h"
#include "cli/report/radio.h"
#include "core/number.h"
#include "core/radio/settle.h"

extern const struct command radio_command;

enum { DEFAULT_RUNS = 100, DEFAULT_PLAYERS = 3, MAX_HOURS = 100 };

static const struct flag pace_flags[] = {
    {"think", "MIN..MAX", "seconds before each input; 2..10 by default", 0},
    {"topology", "mesh|chain|bridge|wire", "who hears whom; all hear all by default", 0},
    {"hours", "N", "play games back to back for this long, rather than one", 0},
    {"patience", "SECONDS", "drop whoever holds up a turn for this long; 0, never, by default", 0},
    {"max-turns", "N", "a longer game counts as unfinished; 100,000 by default", 0},
    {0},
};

/* A plan's words have these in the order of release 1.0.0, whose shards must still merge. */
static const struct flag worded_flags[] = {
    {.name = "bot", .value = ""},
    {.name = "loss", .value = ""},
    {.name = "think", .value = ""},
    {.name = "topology", .value = ""},
    {.name = "hours", .value = ""},
    {.name = "patience", .value = ""},
    {.name = "max-turns", .value = ""},
    {.name = "fault", .value = ""},
    {.name = "tamper", .value = ""},
    {.name = "swarm"},
    {0},
};

static enum karst_status read_conditions(struct scenario *scenario, const struct args *args,
                                         struct karst_error *error)
{
    const char *think = args_text(args, "think");
    int topology = TOPOLOGY_MESH;
    int64_t millihours = 0, max_turns = scenario->max_turns;
    if (think && span_parse(think, &scenario->think_min_us, &scenario->think_max_us, error))
        return refuse_flag("think", error);
    if (args_decimal(args, "hours", 3, 0, MAX_HOURS * 1000, &millihours, error) ||
        args_decimal(args, "patience", 6, 0, HOUR_US, &scenario->patience_us, error) ||
        args_choice(args, "topology", topology_names, &topology, error) ||
        args_whole(args, "max-turns", 1, RUN_MAX_TURNS, &max_turns, error))
        return KARST_REFUSED;
    scenario->max_turns = (uint32_t)max_turns;
    scenario->topology = (enum topology)topology;
    scenario->evening_us = millihours * (HOUR_US / 1000);
    scenario->radio = radio_on(&bands[0], &modules[MODULE_WAVESHARE]);
    return radio_read_flags(&scenario->radio, args, error) ? KARST_REFUSED
                                                           : radio_settle(&scenario->radio, error);
}

/* A swarm draws whatever no flag has fixed. */
static unsigned swarm_draws(const struct args *args)
{
    unsigned fixed = 0;
    for (const struct flag *flag = radio_flags; flag->name; flag++)
        if (args_has(args, flag->name))
            fixed |= strcmp(flag->name, "band") == 0     ? SWARM_BAND
                     : strcmp(flag->name, "module") == 0 ? SWARM_MODULE
                     : strcmp(flag->name, "sf") == 0     ? SWARM_SF
                                                         : SWARM_RADIO;
    fixed |= args_has(args, "think") ? SWARM_THINK : 0;
    fixed |= args_has(args, "topology") ? SWARM_TOPOLOGY : 0;
    fixed |= args_has(args, "patience") ? SWARM_PATIENCE : 0;
    return SWARM_ALL & ~fixed;
}

static enum karst_status read_scenario(struct network_runs *runs, const struct args *args,
                                       struct karst_error *error)
{
    struct request request;
    int64_t players;
    if (args_has(args, "players") &&
        number_whole(args_text(args, "players"), 0, INT64_MAX, &players, NULL) == KARST_OK &&
        (players < PARTY_MIN_SEATS || players > PARTY_MAX_SEATS))
        return fail(error, KARST_REFUSED, "a party has %d to %d players, not %" PRId64,
                    PARTY_MIN_SEATS, PARTY_MAX_SEATS, players);
    if (read_setup_flags(&request, args, args->operand_count ? args->operands[0] : "delve",
                         SETUP_SIMULATED, DEFAULT_PLAYERS, error) ||
        setup_settle(&request.setup, error))
        return KARST_REFUSED;
    const struct karst_game *game = request.setup.game;
    if (game->max_seats < PARTY_MIN_SEATS)
        return fail(error, KARST_REFUSED, "%s is a game for one, and a party has %d to %d players",
                    game->name, PARTY_MIN_SEATS, PARTY_MAX_SEATS);
    if (game->tick_hz)
        return fail(error, KARST_REFUSED,
                    "%s is played in real time, for which LoRa is too slow; try karst net",
                    game->name);
    if (request.setup.file)
        return fail(error, KARST_REFUSED, PARTY_TAKES_NO_FILE);
    runs->scenario = scenario_plain(&request.setup, NULL, NULL);
    runs->scenario.swarm = swarm_draws(args);
    return read_conditions(&runs->scenario, args, error)
               ? KARST_REFUSED
               : read_scenario_flags(runs, &request, args, error);
}

static const struct runs_command radio_runs = {
    &radio_command,
    &radio_report,
    NETWORK_RADIO,
    DEFAULT_RUNS,
    DEFAULT_PLAYERS,
    (const char *const[]){"loss", "players", "topology", "think", "hours", "patience", "band",
                          "module", "sf", "bw", "power", "preset", "firmware", "bot", "rules",
                          "seed", NULL},
    (const struct flag *const[]){radio_flags, worded_flags, NULL},
    read_scenario,
    radio_results_json,
};

static enum karst_status summarise(struct results *results, json_t *plan, const struct tally *tally,
                                   struct karst_error *error)
{
    return runs_summarise(&radio_runs, results, plan, tally, error);
}

const struct report radio_report = {"radio",     "run",      summarise,
                                    radio_print, radio_plot, .verdict = network_verdict};

static enum karst_status simulate(struct args *args, struct karst_error *error)
{
    return runs_simulate(&radio_runs, args, error);
}

const struct command radio_command = {
    .name = "radio",
    .topic = TOPIC_RADIO,
    .summary = "simulate parties on a radio channel, and check the protocol's guarantees",
    .usage = "[GAME] [--runs N] [--loss CHANCE] [--swarm] [FLAG]...",
    .about =
        "Has bots play whole games through the real protocol, from the lobby to the signatures, "
        "on a simulated LoRa channel, and measures pace and airtime. By default three players "
        "play one room of delve on eu868 with Waveshare modules. There are 100 runs, and "
        "each depends only on the seed (0 by default) and its number.\n"
        "It exits with 1 if a run breaks a guarantee, and prints the command that repeats it. "
        "--plot draws pace and airtime along a --sweep, or else who sent when in one run.\n"
        "A fault is KIND[:ARGUMENT][@FROM[..UNTIL]], in seconds: loss:0.5, fade:0.3, echo:0.1, "
        "noise:0.1, cut:0-1, split:0+1, far:2=3000, crash:1, tear:1, idle:1, leave:1, drop:0-2, "
        "call:1, talk:1, rivals, tamper:SPEC or bug:stall.",
    .examples =
        "karst radio --loss 30%\n"
        "karst radio --sweep loss=0..0.5:0.1 --plot loss.png\n"
        "karst radio --module meshtastic --sweep preset=LongFast,MediumFast,ShortFast\n"
        "karst radio --set depth=9 --hours 3  # an evening\n"
        "karst radio --runs 1 --fault crash:1@30..90 --plot timeline.png\n"
        "karst radio --runs 1 --tamper '1:5:players[0].hp=3' --save out && karst diff out/*\n"
        "karst radio --swarm --runs 1000",
    .flags = {run_flags, scenario_flags, pace_flags, setup_flags, radio_flags, batch_flags,
              report_flags},
    .max_operands = 1,
    .run = simulate,
};
