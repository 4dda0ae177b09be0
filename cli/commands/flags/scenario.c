#include "cli/commands/flags/scenario.h"

#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "core/game.h"
#include "replay/text/json.h"

const struct flag scenario_flags[] = {
    {"bot", "BOT", "who plays", 0},
    {"loss", "CHANCE", "that a receiver misses what is sent, as 0.3 or 30%", 0},
    {"fault", "FAULT", "as crash:1@30..90, split:0+1@60..300 or talk:2; may be repeated", 0},
    {"tamper", "SPEC", "change one node's state: SEAT:TURN:PATH=VALUE or SEAT:TURN:draw", 0},
    {"swarm", NULL, "draw the faults, and all that no flag fixes, afresh for each run", 0},
    {0},
};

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

enum karst_status read_scenario_flags(struct network_runs *runs, const struct request *request,
                                      const struct args *args, struct karst_error *error)
{
    struct scenario *scenario = &runs->scenario;
    const char *bot = args_text(args, "bot"), *loss = args_text(args, "loss");
    int place = 0;
    args_each(args, "bot", &place);
    if (args_each(args, "bot", &place) && !args_has(args, "sweep"))
        return fail(error, KARST_REFUSED, "%s takes one --bot; compare bots with --sweep bot=A,B",
                    args->command->name);
    scenario->setup = request->setup;
    scenario->bots = catalog_bots(request->setup.game);
    scenario->stop = interrupted;
    scenario->swarm &= args_has(args, "players") || args_has(args, "tamper") ? ~SWARM_PLAYERS : ~0;
    scenario->swarm &= args_has(args, "fault") ? ~(SWARM_FAULTS | SWARM_PLAYERS) : ~0;
    scenario->swarm &= args_has(args, "swarm") ? ~0 : 0;
    runs->seed = request->setup.seed;
    _Static_assert(sizeof runs->bots == sizeof request->bots, "they are copied together");
    memcpy(runs->bots, request->bots, sizeof runs->bots);
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        const struct karst_bot *found;
        scenario->seat_bots[seat] = seat < request->setup.seats && runs->bots[seat][0]
                                        ? runs->bots[seat]
                                    : bot ? bot
                                          : catalog_default_bot(request->setup.game)->name;
        if (bot_named(scenario->bots, scenario->seat_bots[seat], &found, error))
            return KARST_REFUSED;
    }
    if (loss && chance_parse(loss, &scenario->loss, error))
        return refuse_flag("loss", error);
    return read_faults(scenario, args, error) ? KARST_REFUSED : scenario_check(scenario, error);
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

json_t *scenario_words(const struct network_runs *runs, const struct args *args,
                       const struct flag *const *flag_lists)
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
    for (; *flag_lists; flag_lists++)
        add_flags(words, args, *flag_lists);
    return words;
}

void scenario_say_command(struct karst_text *text, json_t *words, const struct scenario *shrunk,
                          int usual_players, uint64_t run)
{
    bool has_players = false;
    karst_say(text, "%s %s", program_words(), simulator_of(shrunk->network)->command);
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        has_players |= strcmp(word, "--players") == 0;
        if (strcmp(word, "--fault") == 0 || strcmp(word, "--tamper") == 0)
            i++;
        else
            karst_say(text, " %s", QUOTED(word));
    }
    if (!has_players && shrunk->setup.seats != usual_players)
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
