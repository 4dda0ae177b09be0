#include "cli/commands/flags/scenario.h"

#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/commands/flags/radio.h"
#include "cli/commands/flags/setup.h"
#include "core/game.h"
#include "core/number.h"
#include "replay/text/json.h"

enum { DEFAULT_PLAYERS = 3, MAX_HOURS = 100 };

const struct flag scenario_flags[] = {
    {"bot", "BOT", "who plays", 0},
    {"loss", "CHANCE", "that a receiver misses a frame, as 0.3 or 30%", 0},
    {"think", "MIN..MAX", "seconds before each input; 2..10 by default", 0},
    {"topology", "mesh|chain|bridge|wire", "who hears whom; all hear all by default", 0},
    {"hours", "N", "play games back to back for this long, rather than one", 0},
    {"patience", "SECONDS", "drop whoever holds up a turn for this long; 0, never, by default", 0},
    {"max-turns", "N", "a longer game counts as unfinished; 100,000 by default", 0},
    {"fault", "FAULT", "as crash:1@30..90, split:0+1@60..300 or talk:2; may be repeated", 0},
    {"tamper", "SPEC", "change one node's state: SEAT:TURN:PATH=VALUE or SEAT:TURN:draw", 0},
    {"swarm", NULL, "draw the faults, and all that no flag fixes, afresh for each run", 0},
    {0},
};

static enum karst_status refuse_flag(const char *flag, struct karst_error *error)
{
    error_prefix(error, "--%s", flag);
    return KARST_REFUSED;
}

static enum karst_status read_faults(struct scenario *scenario, const struct args *args,
                                     struct karst_error *error)
{
    int place = 0;
    for (const char *typed; (typed = args_each(args, "fault", &place));)
        if (strcmp(typed, "none") != 0 && scenario_add_fault(scenario, typed, error) != KARST_OK) {
            error_prefix(error, "--fault %.60s", typed);
            return KARST_REFUSED;
        }
    place = 0;
    for (const char *typed; (typed = args_each(args, "tamper", &place));) {
        char fault[TEXT_MAX_LINE];
        struct karst_text text = TEXT(fault);
        karst_say(&text, "tamper:%s", typed);
        if (scenario_add_fault(scenario, fault, error) != KARST_OK)
            return refuse_flag("tamper", error);
    }
    return KARST_OK;
}

static enum karst_status read_conditions(struct scenario *scenario, const struct args *args,
                                         struct karst_error *error)
{
    const char *loss = args_text(args, "loss"), *think = args_text(args, "think");
    const char *hours = args_text(args, "hours"), *patience = args_text(args, "patience");
    int topology = TOPOLOGY_MESH;
    int64_t millihours = 0, max_turns = scenario->max_turns;
    if (loss && chance_parse(loss, &scenario->loss, error))
        return refuse_flag("loss", error);
    if (think && span_parse(think, &scenario->think_min_us, &scenario->think_max_us, error))
        return refuse_flag("think", error);
    if (hours && number_decimal(hours, 3, 0, MAX_HOURS * 1000, &millihours, error))
        return refuse_flag("hours", error);
    if (patience && number_decimal(patience, 6, 0, HOUR_US, &scenario->patience_us, error))
        return refuse_flag("patience", error);
    if (args_choice(args, "topology", topology_names, &topology, error) ||
        args_whole(args, "max-turns", 1, RUN_MAX_TURNS, &max_turns, error))
        return KARST_REFUSED;
    scenario->max_turns = (uint32_t)max_turns;
    scenario->stop = interrupted;
    scenario->topology = (enum topology)topology;
    scenario->evening_us = millihours * (HOUR_US / 1000);
    scenario->radio = radio_on(&bands[0], &modules[MODULE_WAVESHARE]);
    if (radio_read_flags(&scenario->radio, args, error) || radio_settle(&scenario->radio, error))
        return KARST_REFUSED;
    return read_faults(scenario, args, error);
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
    fixed |= args_has(args, "players") || args_has(args, "tamper") ? SWARM_PLAYERS : 0;
    fixed |= args_has(args, "fault") ? SWARM_FAULTS | SWARM_PLAYERS : 0;
    fixed |= args_has(args, "think") ? SWARM_THINK : 0;
    fixed |= args_has(args, "topology") ? SWARM_TOPOLOGY : 0;
    fixed |= args_has(args, "patience") ? SWARM_PATIENCE : 0;
    return args_has(args, "swarm") ? SWARM_ALL & ~fixed : 0;
}

enum karst_status read_scenario_flags(struct radio_runs *runs, const struct args *args,
                                      struct karst_error *error)
{
    struct request request;
    struct scenario *scenario = &runs->scenario;
    const char *game = args->operand_count ? args->operands[0] : "delve";
    int place = 0;
    int64_t players;
    args_each(args, "bot", &place);
    bool second_bot = args_each(args, "bot", &place);
    if (second_bot && !args_has(args, "sweep"))
        return fail(error, KARST_REFUSED,
                    "radio takes one --bot; compare bots with --sweep bot=A,B");
    if (args_has(args, "players") &&
        number_whole(args_text(args, "players"), 0, INT64_MAX, &players, NULL) == KARST_OK &&
        (players < PARTY_MIN_SEATS || players > PARTY_MAX_SEATS))
        return fail(error, KARST_REFUSED, "a party has %d to %d players, not %" PRId64,
                    PARTY_MIN_SEATS, PARTY_MAX_SEATS, players);
    if (read_setup_flags(&request, args, game, SETUP_SIMULATED, DEFAULT_PLAYERS, error) ||
        setup_settle(&request.setup, error))
        return KARST_REFUSED;
    if (request.setup.game->max_seats < PARTY_MIN_SEATS)
        return fail(error, KARST_REFUSED, "%s is a game for one, and a party has %d to %d players",
                    request.setup.game->name, PARTY_MIN_SEATS, PARTY_MAX_SEATS);
    if (request.setup.file)
        return fail(error, KARST_REFUSED, PARTY_TAKES_NO_FILE);
    const char *bot = args_text(args, "bot");
    *scenario = scenario_plain(&request.setup, catalog_bots(request.setup.game),
                               bot ? bot : catalog_default_bot(request.setup.game)->name);
    scenario->swarm = swarm_draws(args);
    runs->seed = request.setup.seed;
    _Static_assert(sizeof runs->bots[0] == sizeof request.bots[0], "they are copied together");
    memcpy(runs->bots, request.bots, sizeof runs->bots);
    for (int seat = 0; seat < PARTY_MAX_SEATS; seat++) {
        const struct karst_bot *found;
        if (seat < request.setup.seats && runs->bots[seat][0])
            scenario->seat_bots[seat] = runs->bots[seat];
        if (bot_named(scenario->bots, scenario->seat_bots[seat], &found, error))
            return KARST_REFUSED;
    }
    return read_conditions(scenario, args, error) ? KARST_REFUSED : scenario_check(scenario, error);
}

/* ---- Words ----------------------------------------------------------------------------------- */

static void add_words(json_t *words, const char *flag, const char *value)
{
    json_array_append_new(words, json_sprintf("--%s", flag));
    if (value)
        json_array_append_new(words, json_of_text(value));
}

static void add_flags(json_t *words, const struct args *args, const struct flag *flags)
{
    for (const struct flag *flag = flags; flag->name; flag++) {
        bool repeats = strcmp(flag->name, "fault") == 0 || strcmp(flag->name, "tamper") == 0;
        int place = 0;
        for (const char *value; repeats && (value = args_each(args, flag->name, &place));)
            add_words(words, flag->name, value);
        if (!repeats && args_has(args, flag->name))
            add_words(words, flag->name, flag->value ? args_text(args, flag->name) : NULL);
    }
}

/* However they were given, settings are spelled out, so that the words need no file. */
static void add_settings(json_t *words, const struct karst_setup *setup)
{
    struct karst_setup plain;
    setup_begin(&plain, setup->game, SETUP_SIMULATED, NULL);
    for (int i = 0; i < game_setting_count(setup->game); i++) {
        char pair[TEXT_MAX_LINE];
        struct karst_text text = TEXT(pair);
        if (setup_say_changed(&text, setup, &plain, i))
            add_words(words, "set", pair);
    }
}

json_t *scenario_words(const struct radio_runs *runs, const struct args *args)
{
    const struct karst_setup *setup = &runs->scenario.setup;
    json_t *words = json_pack("[s]", setup->game->name);
    char seed[32];
    struct karst_text text = TEXT(seed);
    karst_say(&text, "%" PRIu64, runs->seed);
    add_settings(words, setup);
    if (runs->seed != 0)
        add_words(words, "seed", seed);
    if (args_has(args, "players"))
        add_words(words, "players", args_text(args, "players"));
    add_flags(words, args, radio_flags);
    add_flags(words, args, scenario_flags);
    return words;
}

void scenario_say_command(struct karst_text *text, json_t *words, const struct scenario *shrunk,
                          uint64_t run)
{
    bool has_players = false;
    karst_say(text, "%s radio", program_words());
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        has_players |= strcmp(word, "--players") == 0;
        if (strcmp(word, "--fault") == 0 || strcmp(word, "--tamper") == 0)
            i++;
        else
            karst_say(text, " %s", QUOTED(word));
    }
    if (!has_players && shrunk->setup.seats != DEFAULT_PLAYERS)
        karst_say(text, " --players %d", shrunk->setup.seats);
    karst_say(text, " --run %" PRIu64, run);
    for (int i = 0; i < shrunk->fault_count; i++) {
        char fault[FAULT_MAX_TEXT];
        struct karst_text spelled = TEXT(fault);
        fault_format(&shrunk->faults[i], &spelled);
        karst_say(text, " --fault %s", QUOTED(fault));
    }
    if (shrunk->fault_count == 0 && shrunk->swarm)
        karst_say(text, " --fault none");
}
