#include "cli/report/net.h"
#include "cli/base/catalog.h"
#include "cli/commands/flags/runs.h"
#include "cli/commands/flags/setup.h"

extern const struct command net_command;

enum { DEFAULT_RUNS = 20 };

static const struct flag link_quality_flags[] = {
    {"latency", "MS", "one way, between any two nodes; 50 by default", 0},
    {"jitter", "MS", "the most that is added to that or taken from it; 15 by default", 0},
    {"seconds", "N",
     "how long a run lasts; 120 by default, or in a swarm until its faults are past", 0},
    {0},
};

static enum karst_status read_game(struct request *request, const struct args *args,
                                   struct karst_error *error)
{
    const struct karst_game *const *usual = catalog_games();
    while (usual[1] && !(*usual)->tick_hz)
        usual++;
    if (read_setup_flags(request, args, args->operand_count ? args->operands[0] : (*usual)->name,
                         SETUP_SIMULATED, KARST_MAX_SEATS, error) ||
        setup_settle(&request->setup, error))
        return KARST_REFUSED;
    if (!request->setup.game->tick_hz)
        return fail(error, KARST_REFUSED, "%s is played by turns; try karst radio",
                    request->setup.game->name);
    return KARST_OK;
}

static enum karst_status read_scenario(struct network_runs *runs, const struct args *args,
                                       struct karst_error *error)
{
    struct request request;
    struct scenario *scenario = &runs->scenario;
    *scenario = net_scenario_plain();
    if (args_has(args, "swarm"))
        scenario->length_us = 0;
    scenario->swarm = SWARM_PLAYERS | SWARM_FAULTS | SWARM_CROWD |
                      (args_has(args, "loss") ? 0 : SWARM_LOSS) |
                      (args_has(args, "latency") || args_has(args, "jitter") ? 0 : SWARM_LATENCY);
    if (read_game(&request, args, error) ||
        args_decimal(args, "latency", 3, 0, 10 * SECOND_US, &scenario->latency_us, error) ||
        args_decimal(args, "jitter", 3, 0, 10 * SECOND_US, &scenario->jitter_us, error) ||
        args_decimal(args, "seconds", 6, SECOND_US, 100 * HOUR_US, &scenario->length_us, error))
        return KARST_REFUSED;
    return read_scenario_flags(runs, &request, args, error);
}

static const struct runs_command net_runs = {
    &net_command,
    &net_report,
    NETWORK_NET,
    DEFAULT_RUNS,
    KARST_MAX_SEATS,
    (const char *const[]){"latency", "jitter", "loss", "players", "seconds", "bot", "rules", "seed",
                          NULL},
    (const struct flag *const[]){link_quality_flags, scenario_flags, NULL},
    read_scenario,
    net_results_json,
};

static enum karst_status summarise(struct results *results, json_t *plan, const struct tally *tally,
                                   struct karst_error *error)
{
    return runs_summarise(&net_runs, results, plan, tally, error);
}

const struct report net_report = {"net",     "run",    summarise,
                                  net_print, net_plot, .verdict = network_verdict};

static enum karst_status simulate(struct args *args, struct karst_error *error)
{
    return runs_simulate(&net_runs, args, error);
}

const struct command net_command = {
    .name = "net",
    .topic = TOPIC_SIMULATE,
    .summary = "simulate a real-time world on a network, and check the protocol's guarantees",
    .usage = "[GAME] [--runs N] [--latency MS] [--loss CHANCE] [--swarm] [FLAG]...",
    .about =
        "Has bots play a game in real time through the real protocol, each on a node of its own, on "
        "a simulated network. It measures traffic, how soon inputs show, joining and the change of "
        "host. By default 8 play Quest for two minutes. There are 20 runs, and each depends only on the "
        "seed (0 by default) and its number.\n"
        "It exits with 1 if a run breaks a guarantee, and prints the command that repeats it. --plot "
        "draws the figures along a --sweep, or else who hosted when in one run.\n"
        "A fault is KIND[:ARGUMENT][@FROM[..UNTIL]], in seconds: loss:0.5, fade:0.3, echo:0.1, "
        "noise:0.1, reorder:0.1, spike:1=400, narrow:0=1000, cut:0-1, split:0+1, drift:1=-10000, "
        "freeze:1, crash:host, leave:1, late:7, flood:1, talk:1, tamper:SPEC or bug:delay.",
    .examples = "karst net --loss 5%\n"
                "karst net --fault crash:host@30 --fault late:7@60\n"
                "karst net --sweep latency=0..200:25 --plot latency.png\n"
                "karst --load ./bats.so net bats --swarm --runs 1000",
    .flags = {run_flags, link_quality_flags, scenario_flags, setup_flags, batch_flags,
              report_flags},
    .max_operands = 1,
    .run = simulate,
};
