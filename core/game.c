#include "core/game.h"

#include <string.h>

#include "core/spelling.h"

enum karst_status game_named(const struct karst_game *const *games, const char *name,
                             const struct karst_game **game, struct karst_error *error)
{
    struct guess guess = {.typed = name};
    const struct karst_game *newest = NULL, *alike = NULL;
    for (; *games; games++) {
        bool is_alike = spelling_same(name, (*games)->name) || spelling_same(name, (*games)->title);
        const struct karst_game **found = guess_offer(&guess, (*games)->name) ? &newest
                                          : is_alike                          ? &alike
                                                                              : NULL;
        if (found && (!*found || (*games)->rules_version > (*found)->rules_version))
            *found = *games;
    }
    newest = newest ? newest : alike;
    if (!newest) {
        guess_refuse(&guess, "game", error);
        if (error && !guess.nearest) {
            struct karst_text text = {error->message, sizeof error->message,
                                      strlen(error->message)};
            karst_say(&text, ", or add a game of your own with --load FILE.so");
        }
        return KARST_REFUSED;
    }
    *game = newest;
    return KARST_OK;
}

enum karst_status game_versioned(const struct karst_game *const *games, const char *name,
                                 uint32_t rules_version, const struct karst_game **game,
                                 struct karst_error *error)
{
    for (const struct karst_game *const *each = games; *each; each++) {
        if (strcmp((*each)->name, name) == 0 && (*each)->rules_version == rules_version) {
            *game = *each;
            return KARST_OK;
        }
    }
    const struct karst_game *newest;
    if (game_named(games, name, &newest, NULL) != KARST_OK)
        return fail(error, KARST_UNSUPPORTED,
                    "this is a game of '%s', which is not built in; add it with --load", name);
    return fail(error, KARST_UNSUPPORTED,
                "this needs %s rules version %u, and this karst has rules version %u", name,
                (unsigned)rules_version, (unsigned)newest->rules_version);
}

int game_setting_count(const struct karst_game *game)
{
    int count = 0;
    while (game->settings && game->settings[count].key)
        count++;
    return count;
}

bool is_identifier(const char *name)
{
    size_t length = name ? strlen(name) : 0;
    return length > 0 && length <= KARST_MAX_NAME &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

static bool are_identifiers(const char *const *names, int min, int max)
{
    int count = 0;
    for (; names && names[count]; count++)
        if (!is_identifier(names[count] + (names[count][0] == '-')))
            return false;
    return count >= min && count <= max;
}

static bool has_name(const char *const *names, const char *name)
{
    return guess_among(name, names, "", &(int){0}, NULL) == KARST_OK;
}

static bool settings_are_whole(const struct karst_game *game)
{
    for (int i = 0; i < game_setting_count(game); i++) {
        const struct karst_setting *setting = &game->settings[i];
        if (!is_identifier(setting->key) || !setting->help || !setting->standard ||
            (setting->type == KARST_CHOICE && !are_identifiers(setting->choices, 1, INT16_MAX)))
            return false;
    }
    for (const struct karst_preset *preset = game->presets; preset && preset->name; preset++)
        if (!is_identifier(preset->name) || !preset->help || !preset->settings)
            return false;
    return true;
}

int game_file_setting(const struct karst_game *game)
{
    for (int i = 0; game->settings && game->settings[i].key; i++)
        if (game->settings[i].type == KARST_FILE)
            return i;
    return -1;
}

static bool files_are_whole(const struct karst_game *game)
{
    int only = game_file_setting(game);
    for (int i = only; i >= 0 && game->settings[i].key; i++) {
        const struct karst_setting *setting = &game->settings[i];
        if (setting->type == KARST_FILE && (i != only || !setting->standard || *setting->standard ||
                                            setting->max < 1 || setting->max > KARST_MAX_FILE))
            return false;
    }
    return true;
}

bool game_is_same(const struct karst_game *a, const struct karst_game *b)
{
    return strcmp(a->name, b->name) == 0 && a->rules_version == b->rules_version;
}

enum karst_status table_adopt(const void *table, void *copy, size_t size, const char *type,
                              struct karst_error *error)
{
    size_t given = *(const size_t *)table;
    if (given > size)
        return fail(error, KARST_UNSUPPORTED, "its struct %s was built for a karst newer than %s",
                    type, KARST_VERSION);
    if (given < sizeof given)
        return fail(error, KARST_REFUSED, "the table needs .size = sizeof(struct %s)", type);
    memset(copy, 0, size);
    memcpy(copy, table, given);
    memcpy(copy, &size, sizeof size);
    return KARST_OK;
}

enum karst_status game_adopt(const struct karst_game *table, struct karst_game *game,
                             struct karst_error *error)
{
    enum karst_status status = table_adopt(table, game, sizeof *game, "karst_game", error);
    if (status != KARST_OK)
        return status;
    const struct {
        bool met;
        const char *need;
    } needs[] = {
        {is_identifier(game->name), "a .name of up to 32 lower-case letters, digits and _"},
        {game->title, "a .title"},
        {game->rules_version > 0, "a .rules_version of 1 or more"},
        {1 <= game->min_seats && game->min_seats <= game->max_seats &&
             game->max_seats <= KARST_MAX_SEATS,
         ".min_seats and .max_seats from 1 to 8"},
        {game->state_size > 0 && game->state_size <= INT32_MAX, "a .state_size"},
        {are_identifiers(game->outcomes, 1, KARST_MAX_OUTCOMES), "1 to 16 lower-case .outcomes"},
        {game->events && game->words, ".events and .words"},
        {game->start && game->fields, ".start and .fields"},
        {game->due && game->check && game->apply, ".due, .check and .apply"},
        {game->outcome && game->random, ".outcome and .random"},
        {game->parse && game->format, ".parse and .format"},
        {game_setting_count(game) <= KARST_MAX_SETTINGS, "at most 32 .settings"},
        {settings_are_whole(game), "a lower-case name, help and values in each setting and preset"},
        {!game->observe == !game->view_size && !game->observe == !game->view_fields,
         "all or none of .view_size, .observe and .view_fields"},
        {!game->metrics == !game->measure && are_identifiers(game->metrics, 0, KARST_MAX_METRICS),
         "both or neither of .measure and up to 16 lower-case .metrics"},
        {!game->scores == !game->score && are_identifiers(game->scores, 0, KARST_MAX_SCORES),
         "both or neither of .score and up to 4 lower-case .scores"},
        {!game->presets || (game->presets->settings && !*game->presets->settings),
         "a first preset that changes nothing"},
        {!has_name(game->outcomes, "unfinished") && !has_name(game->outcomes, "forfeit") &&
             !has_name(game->metrics, "turns"),
         "other names than unfinished, forfeit and turns, which a simulation adds"},
        {game->tick_hz >= 0 && game->tick_hz <= 120, "a .tick_hz of 120 at most"},
        {!game->feats == !game->earned, "both or neither of .feats and .earned"},
        {!game->action_count == !game->action, "both or neither of .action_count and .action"},
        {game->is_for_wizards || !game->wizard_help, "an .is_for_wizards with its .wizard_help"},
        {files_are_whole(game),
         "at most one file among its settings, with a .standard of \"\" and a .max of 1 to 1048576"},
        {game->added_settings >= 0 && game->added_settings <= game_setting_count(game),
         "no more .added_settings than it has .settings"},
    };
    for (size_t i = 0; i < COUNT(needs); i++)
        if (!needs[i].met)
            return fail(error, KARST_REFUSED, "the game table needs %s", needs[i].need);
    return KARST_OK;
}
