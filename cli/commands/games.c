#include <inttypes.h>

#include "cli/base/catalog.h"
#include "cli/base/table.h"
#include "cli/commands/flags/args.h"
#include "core/game.h"
#include "core/setup.h"
#include "replay/text/json.h"

static const struct flag games_flags[] = {
    {"settings", NULL, "print a commented settings file, to edit and give to --config", 0},
    {"rules", "PRESET", "only the games that have this preset; --settings starts from it", 0},
    {0},
};

static const char *allowed(const struct karst_setting *setting, struct karst_text *text)
{
    if (setting->type == KARST_INTEGER && setting->max >= INT32_MAX)
        karst_say(text, "%" PRId64 " or more", setting->min);
    else if (setting->type == KARST_INTEGER)
        karst_say(text, "%" PRId64 " to %" PRId64, setting->min, setting->max);
    else if (setting->type == KARST_FILE)
        karst_say(text, "a file of up to %s bytes", GROUPED((uint64_t)setting->max));
    else if (setting->type != KARST_CHOICE)
        karst_say(text, setting->type == KARST_FLAG ? "yes or no" : "0 to 1");
    for (int i = 0, count = names_count(setting->choices); i < count; i++) {
        text_separate(text, i, count, "or");
        karst_say(text, "%s", setting->choices[i]);
    }
    return text->data;
}

/* Settings are commented out, so that those left alone can still follow from the others. */
static void print_settings_file(const struct karst_setup *setup, const char *preset)
{
    const struct karst_game *game = setup->game;
    printf("# Settings for %s. Take the # off a line to change it, and play with:\n"
           "#     %s play %s --config THIS-FILE\n\n[%s]\nrules = %s\n",
           game->title, program_words(), game->name, game->name, preset);
    for (int i = 0; i < game_setting_count(game); i++) {
        char range[256], value[KARST_MAX_NAME + 1];
        struct karst_text range_text = TEXT(range), value_text = TEXT(value);
        setup_format(setup, i, &value_text);
        printf("\n# %s (%s)\n# %s = %s\n", game->settings[i].help,
               allowed(&game->settings[i], &range_text), game->settings[i].key, value);
    }
}

static void print_section(const char *title, struct table *table)
{
    if (table->cells.size > 0)
        printf("\n  %s\n", title);
    table_print(table, "    ");
}

static void print_game(const struct karst_game *game)
{
    printf("%s%s%s: %s, for ", style(stdout, STYLE_BOLD), game->name, style(stdout, STYLE_PLAIN),
           game->title);
    if (game->min_seats < game->max_seats)
        printf("%d to ", game->min_seats);
    printf("%d player%s\n", game->max_seats, text_plural(game->max_seats));

    struct table table = {.align = "ll"};
    for (const struct karst_preset *preset = game->presets; preset && preset->name; preset++) {
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", preset->name);
        table_cell(&table, "%s", preset->help);
    }
    print_section("Presets, for --rules", &table);
    for (const struct karst_setting *setting = game->settings; setting && setting->key; setting++) {
        char range[256];
        struct karst_text text = TEXT(range);
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", setting->key);
        table_cell(&table, "%s", setting->help);
        table_row(&table, STYLE_DIM);
        table_cell(&table, " ");
        allowed(setting, &text);
        karst_say(&text, "; default %s", setting->live ? setting->live : setting->standard);
        if (setting->live)
            karst_say(&text, " in play, %s in a simulation", setting->standard);
        table_cell(&table, "%s", range);
    }
    print_section("Settings, for --set", &table);
    for (const struct karst_bot *const *bot = catalog_bots(game); *bot; bot++) {
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", (*bot)->name);
        table_cell(&table, "%s", (*bot)->help);
    }
    print_section("Bots, for --bot", &table);
    const struct karst_ui *ui = catalog_ui(game);
    printf("\n  Skins, for --skin\n    ");
    for (const struct karst_skin *skin = ui ? ui->skins : NULL; skin && skin->name; skin++)
        printf("%s, ", skin->name);
    printf("plain\n");
    if (ui && ui->script_skin)
        printf("    With --web, the picture is always %s.\n", ui->script_skin);
}

static json_t *game_json(const struct karst_setup *setup)
{
    static const char *const types[] = {"integer", "flag", "choice", "chance", "file"};
    const struct karst_game *game = setup->game;
    json_t *presets = json_object(), *settings = json_object(), *bots = json_object();
    for (const struct karst_preset *preset = setup_presets(game); preset->name; preset++)
        json_object_set_new(presets, preset->name, json_string(preset->help));
    for (int i = 0; i < game_setting_count(game); i++) {
        const struct karst_setting *setting = &game->settings[i];
        bool ranged = setting->type == KARST_INTEGER;
        json_object_set_new(
            settings, setting->key,
            json_pack("{s:s, s:s, s:o, s:o?, s:o?, s:o?}", "help", setting->help, "type",
                      types[setting->type], "default", json_of_setting(setup, i), "min",
                      ranged ? json_integer(setting->min) : NULL, "max",
                      ranged || setting->type == KARST_FILE ? json_integer(setting->max) : NULL,
                      "choices",
                      setting->choices
                          ? json_of_names(setting->choices, names_count(setting->choices))
                          : NULL));
    }
    for (const struct karst_bot *const *bot = catalog_bots(game); *bot; bot++)
        json_object_set_new(bots, (*bot)->name, json_string((*bot)->help));
    return json_pack("{s:s, s:s, s:I, s:i, s:i, s:o, s:o, s:o, s:o, s:o}", "game", game->name,
                     "title", game->title, "rules_version", (json_int_t)game->rules_version,
                     "min_players", game->min_seats, "max_players", game->max_seats, "presets",
                     presets, "settings", settings, "bots", bots, "outcomes",
                     json_of_names(game->outcomes, names_count(game->outcomes)), "metrics",
                     json_of_names(game->metrics, names_count(game->metrics)));
}

static enum karst_status describe(const struct args *args, const struct karst_game *game,
                                  struct karst_error *error)
{
    const char *preset =
        args_has(args, "rules") ? args_text(args, "rules") : setup_presets(game)->name;
    struct karst_setup setup;
    if (setup_begin(&setup, game, SETUP_LIVE, error) ||
        setup_preset(&setup, preset, SETUP_LIVE, error))
        return KARST_REFUSED;
    if (args_has(args, "json"))
        return print_json(stdout, game_json(&setup), error);
    if (args_has(args, "settings"))
        print_settings_file(&setup, preset);
    else
        print_game(game);
    return KARST_OK;
}

static bool has_preset(const struct karst_game *game, const char *preset)
{
    struct karst_setup trial = {.game = game};
    return !preset || setup_preset(&trial, preset, SETUP_LIVE, NULL) == KARST_OK;
}

static enum karst_status games(struct args *args, struct karst_error *error)
{
    const struct karst_game *const *all = catalog_games(), *game = all[0];
    if (args->operand_count > 0 && game_named(all, args->operands[0], &game, error) != KARST_OK)
        return KARST_REFUSED;
    if (args->operand_count > 0 || args_has(args, "settings"))
        return describe(args, game, error);
    const char *preset = args_text(args, "rules");
    bool has_any = false;
    for (; *all; all++) {
        if (!has_preset(*all, preset))
            continue;
        has_any = true;
        enum karst_status status = describe(args, *all, error);
        if (status != KARST_OK)
            return status;
        if (!args_has(args, "json"))
            printf("\n");
    }
    if (!has_any)
        return fail(error, KARST_REFUSED, "no game has a preset '%.64s'; %s games lists them",
                    preset, program_words());
    if (!args_has(args, "json"))
        printf("For a settings file to edit: %s games GAME --settings\n", program_words());
    return KARST_OK;
}

const struct command games_command = {
    .name = "games",
    .topic = TOPIC_PLAY,
    .summary = "list the games, with their presets, settings and bots",
    .usage = "[GAME] [FLAG]...",
    .about = "Lists every game, or one, with its presets, settings and bots.",
    .examples =
        "karst games\nkarst games wumpus --settings > cave.ini  # then: karst play --config cave.ini",
    .flags = {games_flags, json_flags},
    .max_operands = 1,
    .run = games,
};
