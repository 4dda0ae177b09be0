#include "cli/commands/flags/config.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/ini.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "core/game.h"

const struct flag remember_flags[] = {
    {"remember", NULL, "keep this nick, skin, board and radio for next time", 0},
    {0},
};

/* The flags that the user's file can hold, as keys outside any game's section. */
static const char *const kept[] = {"nick", "skin", "board", "port",  "band",        "module",
                                   "sf",   "bw",   "freq",  "power", "antenna-dbi", NULL};

struct kept_flags {
    char values[COUNT(kept)][512];
    uint64_t lines[COUNT(kept)];
};

/* What a file says about one game. */
struct sheet {
    struct karst_setup setup;
    uint64_t lines[KARST_MAX_SETTINGS]; /* where each setting is; 0 if nowhere */
    char preset[KARST_MAX_NAME + 1];
    uint64_t preset_line;
    struct kept_flags *flags; /* only when reading the user's file */
};

static enum karst_status given_twice(const struct ini_entry *entry, uint64_t first_line,
                                     struct karst_error *error)
{
    return fail(error, KARST_REFUSED,
                "%s has one value on line %" PRIu64 " and another on line %" PRIu64 "; keep one",
                entry->key, first_line, entry->line);
}

static enum karst_status keep_text(const struct ini_entry *entry, char *room, size_t size,
                                   uint64_t *line, struct karst_error *error)
{
    if (*line && strcmp(room, entry->value) != 0)
        return given_twice(entry, *line, error);
    if (strlen(entry->value) >= size)
        return fail(error, KARST_REFUSED, "%s is longer than %zu bytes", entry->key, size - 1);
    memcpy(room, entry->value, strlen(entry->value) + 1);
    *line = entry->line;
    return KARST_OK;
}

static enum karst_status take_setting(struct sheet *sheet, const struct ini_entry *entry,
                                      struct karst_error *error)
{
    if (strcmp(entry->key, "rules") == 0) {
        struct karst_setup trial = sheet->setup;
        if (setup_preset(&trial, entry->value, SETUP_LIVE, error) != KARST_OK)
            return KARST_REFUSED;
        char name[2 * KARST_MAX_NAME];
        struct karst_text text = TEXT(name);
        karst_say(&text, "%s", entry->value);
        text_tidy(name);
        return keep_text(&(struct ini_entry){"", entry->key, name, entry->line}, sheet->preset,
                         sizeof sheet->preset, &sheet->preset_line, error);
    }
    int index;
    if (setup_find(sheet->setup.game, entry->key, &index, error) != KARST_OK)
        return KARST_REFUSED;
    struct karst_value before = sheet->setup.settings[index],
                       *after = &sheet->setup.settings[index];
    if (setup_set(&sheet->setup, entry->key, entry->value, error) != KARST_OK)
        return KARST_REFUSED;
    if (sheet->lines[index] && (before.number != after->number || before.out_of != after->out_of))
        return given_twice(entry, sheet->lines[index], error);
    sheet->lines[index] = entry->line;
    return KARST_OK;
}

static bool has_setting(const struct karst_game *game, const struct ini_entry *entry)
{
    int index;
    struct karst_setup trial = {.game = game};
    return strcmp(entry->key, "rules") == 0
               ? setup_preset(&trial, entry->value, SETUP_LIVE, NULL) == KARST_OK
               : setup_find(game, entry->key, &index, NULL) == KARST_OK;
}

/* The user's file serves every game, loaded or not, so it may hold what this one has no use for. */
static enum karst_status take_users_entry(struct sheet *sheet, const struct ini_entry *entry,
                                          struct karst_error *error)
{
    const struct karst_game *game = sheet->setup.game;
    int index;
    if (guess_among(entry->key, kept, "setting", &index, error) == KARST_OK)
        return keep_text(entry, sheet->flags->values[index], sizeof sheet->flags->values[index],
                         &sheet->flags->lines[index], error);
    if (!game || (*entry->section && strcmp(entry->section, game->name) != 0))
        return KARST_OK;
    if (*entry->section || has_setting(game, entry))
        return take_setting(sheet, entry, error);
    for (const struct karst_game *const *other = catalog_games(); *other; other++)
        if (has_setting(*other, entry))
            return KARST_OK;
    bool near_a_flag = strstr(error->message, "did you mean");
    return near_a_flag ? KARST_REFUSED : take_setting(sheet, entry, error);
}

static enum karst_status take_entry(void *context, const struct ini_entry *entry,
                                    struct karst_error *error)
{
    struct sheet *sheet = context;
    if (sheet->flags)
        return take_users_entry(sheet, entry, error);
    const struct karst_game *game = sheet->setup.game;
    struct guess guess = {.typed = entry->section};
    if (!*entry->section || guess_offer(&guess, game->name))
        return take_setting(sheet, entry, error);
    /* Another game's section is passed over, unless it looks like a slip for this one's. */
    bool slip =
        guess.nearest && game_named(catalog_games(), entry->section, &game, NULL) != KARST_OK;
    return slip ? guess_refuse(&guess, "game", error) : KARST_OK;
}

static enum karst_status read_sheet(const char *path, struct sheet *sheet,
                                    struct karst_error *error)
{
    struct lines lines;
    enum karst_status status = lines_open(&lines, path, error);
    if (status == KARST_OK)
        status = ini_read(&lines, path, take_entry, sheet, error);
    lines_close(&lines);
    return status;
}

static enum karst_status apply_sheet(const struct sheet *sheet, struct karst_setup *setup,
                                     enum setup_use use, bool has_preset, struct karst_error *error)
{
    if (sheet->preset_line && !has_preset && setup_preset(setup, sheet->preset, use, error))
        return KARST_REFUSED;
    for (int i = 0; i < KARST_MAX_SETTINGS; i++)
        if (sheet->lines[i])
            setup->settings[i] = sheet->setup.settings[i];
    return KARST_OK;
}

enum karst_status config_apply(const char *path, struct karst_setup *setup, enum setup_use use,
                               bool has_preset, struct karst_error *error)
{
    struct sheet sheet = {.setup = *setup};
    enum karst_status status = read_sheet(path, &sheet, error);
    return status == KARST_OK ? apply_sheet(&sheet, setup, use, has_preset, error) : status;
}

static enum karst_status read_users_sheet(struct sheet *sheet, struct karst_error *error)
{
    struct path path;
    if (store_path(HOME_CONFIG, "config", &path, NULL) != KARST_OK || access(path.text, F_OK) != 0)
        return KARST_OK;
    return read_sheet(path.text, sheet, error);
}

enum karst_status config_recall_settings(struct karst_setup *setup, struct karst_error *error)
{
    struct kept_flags unused = {0};
    struct sheet sheet = {.setup = *setup, .flags = &unused};
    enum karst_status status = read_users_sheet(&sheet, error);
    return status == KARST_OK ? apply_sheet(&sheet, setup, SETUP_LIVE, false, error) : status;
}

/* What the user's file had. A command's arguments point into it. */
static struct kept_flags recalled;

/* The quote that keeps a value exactly, or 0 if a line of the file cannot hold it. */
static char quote_for(const char *value)
{
    if (strpbrk(value, "\r\n") || strlen(value) >= sizeof recalled.values[0])
        return '\0';
    return (char)(!strchr(value, '"') ? '"' : !strchr(value, '\'') ? '\'' : '\0');
}

/* Whether the command line itself gave this flag. */
static bool is_new(const struct args *args, int index)
{
    return args_has(args, kept[index]) && args_text(args, kept[index]) != recalled.values[index];
}

/* Puts the given flags at the top of the user's file, and keeps its other lines as they are. */
static enum karst_status remember(const struct args *args, struct karst_error *error)
{

    struct path path;
    struct output output;
    if (store_prepare(HOME_CONFIG, "config", &path, error) != KARST_OK)
        return KARST_SYSTEM;
    struct lines lines;
    struct buffer others = {0};
    bool existed = lines_open(&lines, path.text, NULL) == KARST_OK;
    while (existed && lines_next(&lines) == LINE_READY) {
        bool replaced = false;
        for (int i = 0; kept[i]; i++)
            replaced |= recalled.lines[i] == lines.number && is_new(args, i);
        put_bytes(&others, lines.line, replaced ? 0 : lines.length);
        put_bytes(&others, "\n", !replaced);
    }
    lines_close(&lines);

    enum karst_status status =
        others.failed ? fail_memory(error) : output_open(&output, path.text, true, error);
    if (status == KARST_OK) {
        for (int i = 0; kept[i]; i++) {
            const char *value = args_text(args, kept[i]);
            if (is_new(args, i))
                fprintf(output.file, "%s = %c%s%c\n", kept[i], quote_for(value), value,
                        quote_for(value));
        }
        if (others.size > 0)
            fwrite(others.data, 1, others.size, output.file);
        status = output_close(&output, KARST_OK, error);
    }
    buffer_free(&others);
    return status;
}

enum karst_status config_recall_flags(struct args *args, struct karst_error *error)
{
    recalled = (struct kept_flags){0};
    enum karst_status status = read_users_sheet(&(struct sheet){.flags = &recalled}, error);
    for (int i = 0; kept[i] && status == KARST_OK; i++) {
        if (args_has(args, "remember") && is_new(args, i) && !quote_for(args_text(args, kept[i])))
            return fail(
                error, KARST_REFUSED,
                "this --%s cannot be remembered: it must fit a line, with one kind of quote at most",
                kept[i]);
        if (recalled.lines[i])
            args_suggest(args, kept[i], recalled.values[i]);
    }
    return status;
}

enum karst_status config_conclude(const struct args *args, enum karst_status status,
                                  struct karst_error *error)
{
    if (status == KARST_OK && args_has(args, "remember"))
        return remember(args, error);
    for (int i = 0; kept[i] && status == KARST_REFUSED; i++) {
        char quoted[32];
        struct path path;
        struct karst_text text = TEXT(quoted);
        karst_say(&text, "'%s'", recalled.values[i]);
        if (args_text(args, kept[i]) == recalled.values[i] && strstr(error->message, quoted) &&
            store_path(HOME_CONFIG, "config", &path, NULL) == KARST_OK)
            error_prefix(error, "%s:%" PRIu64, path.text, recalled.lines[i]);
    }
    return status;
}
