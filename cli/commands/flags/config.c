#include "cli/commands/flags/config.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/file_setting.h"
#include "cli/base/ini.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/headings.h"
#include "core/game.h"
#include "core/spelling.h"

const struct flag board_flags[] = {
    {"board", "URL", "post finished games to this score board, or to none", 0},
    {0},
};

const struct flag remember_flags[] = {
    {"remember", NULL, "keep this nick, skin, board and radio for next time", 0},
    {0},
};

/* The flags that the user's file can hold, as keys outside any game's section. */
static const char *const saved_keys[] = {"nick",        "skin",   "board", "port",    "band",
                                         "module",      "sf",     "bw",    "freq",    "power",
                                         "antenna-dbi", "preset", "cr",    "channel", NULL};

struct saved_flags {
    char values[COUNT(saved_keys)][512];
    uint64_t lines[COUNT(saved_keys)];
};

/* What a file says about one game. */
struct settings_file {
    struct karst_setup setup;
    uint64_t lines[KARST_MAX_SETTINGS]; /* where each setting is; 0 if nowhere */
    char preset[KARST_MAX_NAME + 1];
    uint64_t preset_line;
    const char *path;
    const struct karst_game *other_game; /* whose section was passed over; or NULL */
    struct karst_error unused;           /* why an entry may have been meant, but was passed over */
    struct saved_flags *flags;           /* only when reading the user's file */
    bool names_game;                     /* one of its sections is this game's */
    struct buffer strays; /* from sections that may be other games': u64 line, and three strings */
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

static enum karst_status take_setting(struct settings_file *file, const struct ini_entry *entry,
                                      struct karst_error *error)
{
    if (strcmp(entry->key, "rules") == 0) {
        struct karst_setup trial = file->setup;
        if (setup_preset(&trial, entry->value, SETUP_LIVE, error) != KARST_OK)
            return KARST_REFUSED;
        char name[2 * KARST_MAX_NAME];
        struct karst_text text = TEXT(name);
        karst_say(&text, "%s", entry->value);
        text_tidy(name);
        return keep_text(&(struct ini_entry){"", entry->key, name, entry->line}, file->preset,
                         sizeof file->preset, &file->preset_line, error);
    }
    int index;
    if (setup_find(file->setup.game, entry->key, &index, error) != KARST_OK)
        return KARST_REFUSED;
    struct karst_value before = file->setup.settings[index], *after = &file->setup.settings[index];
    if (file_setting_set(&file->setup, entry->key, entry->value, file->path, error) != KARST_OK)
        return KARST_REFUSED;
    if (file->lines[index] && (before.number != after->number || before.out_of != after->out_of))
        return given_twice(entry, file->lines[index], error);
    file->lines[index] = entry->line;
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

/* Notes the first entry that is passed over only because its section may be another game's. */
static enum karst_status pass_over(struct settings_file *file, const struct ini_entry *entry)
{
    if (!file->unused.message[0])
        error_say(&file->unused,
                  "%s:%" PRIu64 ": '%s' is not used, since [%s] is no game that karst has loaded; "
                  "settings for this game go under [%s]",
                  file->path, entry->line, entry->key, entry->section, file->setup.game->name);
    return KARST_OK;
}

/* The index in saved_keys of what was typed, or -1. */
static int find_saved_key(struct guess *guess)
{
    for (int i = 0; saved_keys[i]; i++)
        if (guess_offer(guess, saved_keys[i]) || spelling_same(guess->typed, saved_keys[i]))
            return i;
    return -1;
}

/* The user's file is shared by all games, loaded or not, so it may hold other games' settings. */
static enum karst_status take_user_entry(struct settings_file *file, const struct ini_entry *entry,
                                         struct karst_error *error)
{
    const struct karst_game *game = file->setup.game, *owner = heading_game(entry->section);
    struct guess guess = {.typed = entry->key};
    int saved = find_saved_key(&guess);
    if (saved >= 0)
        return keep_text(entry, file->flags->values[saved], sizeof file->flags->values[saved],
                         &file->flags->lines[saved], error);
    if (!game || (owner && strcmp(owner->name, game->name) != 0))
        return KARST_OK;
    if (!owner && heading_may_be_game(entry->section))
        return has_setting(game, entry) ? pass_over(file, entry) : KARST_OK;
    if (owner || has_setting(game, entry))
        return take_setting(file, entry, error);
    for (const struct karst_game *const *other = catalog_games(); *other; other++)
        if (has_setting(*other, entry))
            return KARST_OK;
    return guess.nearest ? guess_refuse(&guess, "setting", error)
                         : take_setting(file, entry, error);
}

/* Whether a key is one of the game's, or near enough to be a slip for one. */
static bool is_near_setting(const struct karst_game *game, const struct ini_entry *entry)
{
    struct guess guess = {.typed = entry->key};
    for (int i = 0; i < game_setting_count(game); i++)
        guess_offer(&guess, game->settings[i].key);
    return guess.nearest || has_setting(game, entry);
}

static enum karst_status take_entry(void *context, const struct ini_entry *entry,
                                    struct karst_error *error)
{
    struct settings_file *file = context;
    if (file->flags)
        return take_user_entry(file, entry, error);
    const struct karst_game *game = file->setup.game, *owner = heading_game(entry->section);
    if (owner && strcmp(owner->name, game->name) != 0) {
        file->other_game = owner;
        return KARST_OK;
    }
    file->names_game |= owner != NULL;
    if (owner || !heading_may_be_game(entry->section))
        return take_setting(file, entry, error);
    struct guess guess = {.typed = entry->section};
    guess_offer(&guess, game->name);
    if (guess.nearest)
        return guess_refuse(&guess, "game", error);
    put_bytes(&file->strays, &entry->line, sizeof entry->line);
    put_bytes(&file->strays, entry->section, strlen(entry->section) + 1);
    put_bytes(&file->strays, entry->key, strlen(entry->key) + 1);
    put_bytes(&file->strays, entry->value, strlen(entry->value) + 1);
    return file->strays.failed ? fail_memory(error) : KARST_OK;
}

/* A file with a section for this game is parted by game, so its other sections are not ours. */
static enum karst_status take_strays(struct settings_file *file, struct karst_error *error)
{
    for (size_t at = 0; at < file->strays.size;) {
        const char *stray = (const char *)file->strays.data + at;
        struct ini_entry entry = {.section = stray + sizeof entry.line};
        memcpy(&entry.line, stray, sizeof entry.line);
        entry.key = strchr(entry.section, '\0') + 1;
        entry.value = strchr(entry.key, '\0') + 1;
        at += (size_t)(strchr(entry.value, '\0') + 1 - stray);
        if (file->names_game || !is_near_setting(file->setup.game, &entry)) {
            pass_over(file, &entry);
        } else if (take_setting(file, &entry, error) != KARST_OK) {
            error_prefix(error, "%s:%" PRIu64, file->path, entry.line);
            return KARST_REFUSED;
        }
    }
    return KARST_OK;
}

static bool is_title(const char *line)
{
    return heading_is_title(line, saved_keys);
}

static enum karst_status read_file(const char *path, struct settings_file *file,
                                   struct karst_error *error)
{
    struct lines lines;
    file->path = path;
    enum karst_status status = lines_open(&lines, path, error);
    if (status == KARST_OK)
        status = ini_read(&lines, path, (struct ini_visitor){take_entry, is_title, file}, error);
    if (status == KARST_OK)
        status = take_strays(file, error);
    buffer_free(&file->strays);
    lines_close(&lines);
    file->path = NULL;
    return status;
}

static enum karst_status apply_file(const struct settings_file *file, struct karst_setup *setup,
                                    enum setup_use use, bool has_preset, struct karst_error *error)
{
    if (file->unused.message[0])
        notify("%s.", file->unused.message);
    if (file->preset_line && !has_preset && setup_preset(setup, file->preset, use, error))
        return KARST_REFUSED;
    for (int i = 0; i < KARST_MAX_SETTINGS; i++)
        if (file->lines[i])
            setup_copy_setting(setup, &file->setup, i);
    return KARST_OK;
}

enum karst_status config_apply(const char *path, struct karst_setup *setup, enum setup_use use,
                               bool has_preset, struct karst_error *error)
{
    struct settings_file file = {.setup = *setup};
    enum karst_status status = read_file(path, &file, error);
    if (status != KARST_OK)
        return status;
    bool has_effect = file.preset_line;
    for (int i = 0; i < KARST_MAX_SETTINGS; i++)
        has_effect |= file.lines[i] != 0;
    if (!has_effect && file.other_game)
        notify("%s changes nothing: its settings are for %s, and this game is %s.", path,
               file.other_game->name, setup->game->name);
    else if (!has_effect && file.unused.message[0])
        return fail(error, KARST_REFUSED, "%s", file.unused.message);
    else if (!has_effect)
        notify("%s changes nothing: it has no line of KEY = VALUE.", path);
    return apply_file(&file, setup, use, has_preset, error);
}

static enum karst_status read_user_file(struct settings_file *file, struct karst_error *error)
{
    struct path path;
    if (store_path(HOME_CONFIG, "config", &path, NULL) != KARST_OK || access(path.text, F_OK) != 0)
        return KARST_OK;
    return read_file(path.text, file, error);
}

enum karst_status config_recall_settings(struct karst_setup *setup, struct karst_error *error)
{
    struct saved_flags unused = {0};
    struct settings_file file = {.setup = *setup, .flags = &unused};
    enum karst_status status = read_user_file(&file, error);
    return status == KARST_OK ? apply_file(&file, setup, SETUP_LIVE, false, error) : status;
}

/* The flags read from the user's file. A command's `struct args` points into this. */
static struct saved_flags recalled;

/* Returns a quote character that preserves the value, or 0 if no line of the file can hold it. */
static char quote_for(const char *value)
{
    if (strpbrk(value, "\r\n") || strlen(value) >= sizeof recalled.values[0])
        return '\0';
    return (char)(!strchr(value, '"') ? '"' : !strchr(value, '\'') ? '\'' : '\0');
}

/* Whether the command line itself gave this flag. */
static bool is_on_command_line(const struct args *args, int index)
{
    return args_has(args, saved_keys[index]) &&
           args_text(args, saved_keys[index]) != recalled.values[index];
}

struct replaced_lines {
    const struct args *args;
    struct buffer numbers; /* a u64 each, in order */
};

static enum karst_status note_if_replaced(void *context, const struct ini_entry *entry,
                                          struct karst_error *error)
{
    struct replaced_lines *replaced = context;
    int saved = find_saved_key(&(struct guess){.typed = entry->key});
    if (saved >= 0 && is_on_command_line(replaced->args, saved))
        put_u64(&replaced->numbers, entry->line);
    return replaced->numbers.failed ? fail_memory(error) : KARST_OK;
}

/* Copies the lines that no given flag replaces. They are found afresh, since the file may have
 * changed while the command ran. */
static enum karst_status copy_other_lines(const struct args *args, const char *path,
                                          struct buffer *others, struct karst_error *error)
{
    struct replaced_lines replaced = {.args = args};
    struct lines lines;
    enum karst_status status = lines_open(&lines, path, error);
    if (status == KARST_OK)
        status = ini_read(&lines, path, (struct ini_visitor){note_if_replaced, is_title, &replaced},
                          error);
    lines_close(&lines);

    if (status == KARST_OK && (status = lines_open(&lines, path, error)) == KARST_OK) {
        struct cursor numbers = cursor_over(replaced.numbers.data, replaced.numbers.size);
        for (uint64_t next = get_u64(&numbers); lines_next(&lines) == LINE_READY;) {
            if (lines.number == next) {
                next = get_u64(&numbers);
            } else {
                put_bytes(others, lines.line, lines.length);
                put_u8(others, '\n');
            }
        }
        lines_close(&lines);
    }
    buffer_free(&replaced.numbers);
    return others->failed ? fail_memory(error) : status;
}

/* Puts the given flags at the top of the user's file, and keeps its other lines as they are. */
static enum karst_status remember(const struct args *args, struct karst_error *error)
{
    struct path path;
    struct output output;
    struct buffer others = {0};
    enum karst_status status = store_prepare(HOME_CONFIG, "config", &path, error);
    if (status == KARST_OK && access(path.text, F_OK) == 0)
        status = copy_other_lines(args, path.text, &others, error);
    if (status == KARST_OK)
        status = output_open(&output, path.text, true, error);
    if (status == KARST_OK) {
        for (int i = 0; saved_keys[i]; i++) {
            const char *value = args_text(args, saved_keys[i]);
            if (is_on_command_line(args, i))
                fprintf(output.file, "%s = %c%s%c\n", saved_keys[i], quote_for(value), value,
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
    recalled = (struct saved_flags){0};
    enum karst_status status = read_user_file(&(struct settings_file){.flags = &recalled}, error);
    for (int i = 0; saved_keys[i] && status == KARST_OK; i++) {
        if (args_has(args, "remember") && is_on_command_line(args, i) &&
            !quote_for(args_text(args, saved_keys[i])))
            return fail(
                error, KARST_REFUSED,
                "this --%s cannot be remembered: it must fit a line, with one kind of quote at most",
                saved_keys[i]);
        if (recalled.lines[i])
            args_suggest(args, saved_keys[i], recalled.values[i]);
    }
    return status;
}

enum karst_status config_conclude(const struct args *args, enum karst_status status,
                                  struct karst_error *error)
{
    if (status == KARST_OK && args_has(args, "remember"))
        return remember(args, error);
    for (int i = 0; saved_keys[i] && status == KARST_REFUSED; i++) {
        char quoted[32];
        struct path path;
        struct karst_text text = TEXT(quoted);
        karst_say(&text, "'%s'", recalled.values[i]);
        if (args_text(args, saved_keys[i]) == recalled.values[i] &&
            strstr(error->message, quoted) &&
            store_path(HOME_CONFIG, "config", &path, NULL) == KARST_OK)
            error_prefix(error, "%s:%" PRIu64, path.text, recalled.lines[i]);
    }
    return status;
}
