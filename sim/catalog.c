/* Screens and bots are matched to rules by name and rules version, never by address. */
#include "sim/catalog.h"

#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "core/builtin_list.h"
#include "core/game.h"
#include "replay/view/picture.h"
#include "sim/bots/exec.h"

enum { MAX_BOTS = 32, MAX_SKINS = 64 };

/* One rules version of one game. */
struct catalog_entry {
    struct karst_game table; /* of a loaded game, brought up to our size */
    struct karst_ui ui;
    struct karst_bot bot_tables[MAX_BOTS];
    int own_bots;
    const struct karst_bot *bots[MAX_BOTS + 3];
};

static const struct karst_bot *const general_bots[] = {&random_bot, &exec_bot, NULL};
static const struct karst_game *games[CATALOG_MAX_GAMES + 1];
static struct catalog_entry entries[CATALOG_MAX_GAMES];
static int game_count;
static const char *skins[MAX_SKINS + 1] = {"plain"};

static enum karst_status add_skin(const char *name, struct karst_error *error)
{
    int count = names_count(skins);
    if (count == MAX_SKINS)
        return fail(error, KARST_REFUSED, "there is room for %d skins in all", MAX_SKINS);
    if (guess_among(name, skins, "skin", &(int){0}, NULL) != KARST_OK)
        skins[count] = name;
    return KARST_OK;
}

static struct catalog_entry *entry_of(const struct karst_game *game)
{
    for (int i = 0; i < game_count; i++)
        if (strcmp(games[i]->name, game->name) == 0 &&
            games[i]->rules_version == game->rules_version)
            return &entries[i];
    return NULL;
}

static enum karst_status add_game(const struct karst_game *table, struct karst_error *error)
{
    if (game_count == CATALOG_MAX_GAMES)
        return fail(error, KARST_REFUSED, "there is room for %d rules versions in all",
                    CATALOG_MAX_GAMES);
    struct catalog_entry *entry = &entries[game_count];
    enum karst_status status = game_adopt(table, &entry->table, error);
    if (status != KARST_OK)
        return status;
    if (entry_of(&entry->table))
        return fail(error, KARST_REFUSED, "there is already a game '%s' with rules version %u",
                    table->name, (unsigned)table->rules_version);
    memcpy(entry->bots, general_bots, sizeof general_bots);
    games[game_count++] = builtin_is_table(table) ? table : &entry->table;
    return KARST_OK;
}

static enum karst_status add_bot(struct catalog_entry *entry, const struct karst_bot *table,
                                 struct karst_error *error)
{
    if (entry->own_bots == MAX_BOTS)
        return fail(error, KARST_REFUSED, "a game has at most %d bots", MAX_BOTS);
    struct karst_bot *bot = &entry->bot_tables[entry->own_bots];
    const struct karst_bot *twin;
    enum karst_status status = bot_adopt(table, bot, error);
    if (status != KARST_OK)
        return status;
    if (bot_named(entry->bots, bot->name, &twin, NULL) == KARST_OK)
        return fail(error, KARST_REFUSED, "%s has a bot called '%s' already", entry->table.name,
                    bot->name);
    entry->bots[entry->own_bots++] = bot;
    memcpy(entry->bots + entry->own_bots, general_bots, sizeof general_bots);
    return KARST_OK;
}

/* A screen that is loaded later takes the place of an earlier one. */
static enum karst_status add_ui(struct catalog_entry *entry, const struct karst_ui *table,
                                struct karst_error *error)
{
    enum karst_status status = picture_adopt_ui(table, &entry->ui, error);
    for (const struct karst_skin *skin = entry->ui.skins; !status && skin && skin->name; skin++)
        status = add_skin(skin->name, error);
    if (status == KARST_OK && entry->ui.script_skin)
        status = add_skin(entry->ui.script_skin, error);
    return status;
}

/* `first` is the first entry that came with the plug-in. */
static bool serves(const struct karst_plugin *plugin, int first, int index)
{
    uint32_t version = games[index]->rules_version;
    return (plugin->game ? strcmp(plugin->game, games[index]->name) == 0 : index >= first) &&
           version >= plugin->oldest_rules &&
           (!plugin->newest_rules || version <= plugin->newest_rules);
}

/* `table` is the shared object's karst_game_table, or NULL. */
static enum karst_status add_plugin(const struct karst_plugin *plugin,
                                    const struct karst_game *table, struct karst_error *error)
{
    int first = game_count, served = 0;
    enum karst_status status = KARST_OK;
    for (const struct karst_game *const *game = plugin->versions; game && *game && !status;
         game++) {
        status = add_game(*game, error);
        table = table == *game ? NULL : table;
    }
    if (table && status == KARST_OK)
        status = add_game(table, error);
    for (int i = 0; i < game_count && status == KARST_OK; i++) {
        if (!serves(plugin, first, i))
            continue;
        served++;
        status = plugin->ui ? add_ui(&entries[i], plugin->ui, error) : KARST_OK;
        for (const struct karst_bot *const *bot = plugin->bots; bot && *bot && !status; bot++)
            status = add_bot(&entries[i], *bot, error);
    }
    if (status != KARST_OK || served > 0)
        return status;
    if (plugin->game)
        return fail(
            error, KARST_REFUSED,
            "it is for a version of '%s' that karst does not have; --load those rules first",
            plugin->game);
    return fail(error, KARST_REFUSED,
                "it has no rules in karst_game_table or karst_plugin_table, and names no .game");
}

static void add_builtins(void)
{
    for (const struct karst_plugin *const *builtin = builtins; *builtin; builtin++) {
        enum karst_status status = add_plugin(*builtin, NULL, NULL);
        assert(status == KARST_OK);
        (void)status;
    }
}

const struct karst_game *const *catalog_games(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, add_builtins);
    return games;
}

const struct karst_bot *const *catalog_bots(const struct karst_game *game)
{
    catalog_games();
    const struct catalog_entry *entry = entry_of(game);
    return entry ? entry->bots : general_bots;
}

const struct karst_bot *catalog_default_bot(const struct karst_game *game)
{
    return catalog_bots(game)[0];
}

const struct karst_ui *catalog_ui(const struct karst_game *game)
{
    catalog_games();
    const struct catalog_entry *entry = entry_of(game);
    return entry && entry->ui.draw ? &entry->ui : NULL;
}

const char *const *catalog_skins(void)
{
    catalog_games();
    return skins;
}

static enum karst_status add_object(void *object, struct karst_error *error)
{
    const struct karst_game *game = dlsym(object, "karst_game_table");
    const struct karst_plugin *table = dlsym(object, "karst_plugin_table");
    if (!game && !table)
        return fail(error, KARST_REFUSED,
                    "it does not define karst_game_table or karst_plugin_table");
    struct karst_plugin plugin = {0};
    enum karst_status status =
        table ? table_adopt(table, &plugin, sizeof plugin, "karst_plugin", error) : KARST_OK;
    return status == KARST_OK ? add_plugin(&plugin, game, error) : status;
}

/* The object is never closed, since some of it may have been added before a fault was found. */
enum karst_status karst_load(const char *path, struct karst_error *error)
{
    /* dlopen() would look for a name without a slash among the system's libraries. */
    char local[TEXT_MAX_LINE];
    struct karst_text text = TEXT(local);
    karst_say(&text, "%s%s", strchr(path, '/') ? "" : "./", path);
    catalog_games();
    void *object = dlopen(local, RTLD_NOW | RTLD_LOCAL);
    if (!object)
        return fail(error, KARST_SYSTEM, "%s", dlerror());
    enum karst_status status = add_object(object, error);
    if (status != KARST_OK)
        error_prefix(error, "%s", path);
    return status;
}

const struct karst_game *const *karst_catalog(void)
{
    return catalog_games();
}

const struct karst_bot *const *karst_catalog_bots(const struct karst_game *game)
{
    return catalog_bots(game);
}
