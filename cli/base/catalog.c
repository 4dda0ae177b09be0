#include "cli/base/catalog.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "core/game.h"
#include "core/games/delve/bots/simple.h"
#include "core/games/delve/delve.h"
#include "core/games/wumpus/bots/sage.h"
#include "core/games/wumpus/bots/simple.h"
#include "core/random_bot.h"
#include "core/text.h"
#include "sim/bots/exec.h"

enum { MAX_GAMES = 16 };

static const struct karst_game *games[MAX_GAMES + 1]; /* empty until one is loaded */
static const struct bot *const bots[] = {
    &nose_bot,       &blind_bot,   &wild_bot,   &sage_bot, &greedy_bot,
    &pathfinder_bot, &veteran_bot, &random_bot, &exec_bot, NULL};

const struct karst_game *const *catalog_games(void)
{
    return games[0] ? games : karst_games();
}

const struct bot *const *catalog_bots(void)
{
    return bots;
}

const struct bot *catalog_default_bot(const struct karst_game *game)
{
    for (const struct bot *const *bot = bots; *bot; bot++)
        if ((*bot)->game == game)
            return *bot;
    return &random_bot;
}

void catalog_sketch(const struct karst_game *game, const void *view, const char *const *names,
                    struct karst_text *text)
{
    if (game == &delve_game)
        delve_draw(view, names, text);
}

static enum karst_status add(const struct karst_game *table, struct karst_error *error)
{
    static struct karst_game loaded[MAX_GAMES];
    int count = 0;
    for (const struct karst_game *const *known = catalog_games(); *known; known++)
        games[count++] = *known;
    if (count == MAX_GAMES)
        return fail(error, KARST_REFUSED, "there is room for %d games in all", MAX_GAMES);
    struct karst_game *game = &loaded[count];
    const struct karst_game *twin;
    enum karst_status status = game_adopt(table, game, error);
    if (status != KARST_OK)
        return status;
    if (game_versioned(games, game->name, game->rules_version, &twin, NULL) == KARST_OK)
        return fail(error, KARST_REFUSED, "there is already a game '%s' with rules version %u",
                    game->name, (unsigned)game->rules_version);
    games[count] = game;
    return KARST_OK;
}

enum karst_status catalog_load(const char *path, struct karst_error *error)
{
    /* dlopen() would look for a name without a slash among the system's libraries. */
    char local[TEXT_MAX_LINE];
    struct karst_text text = TEXT(local);
    karst_say(&text, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *object = dlopen(local, RTLD_NOW | RTLD_LOCAL);
    if (!object)
        return fail(error, KARST_SYSTEM, "%s", dlerror());
    const struct karst_game *table = dlsym(object, "karst_game_table");
    enum karst_status status =
        table ? add(table, error)
              : fail(error, KARST_REFUSED, "it does not define karst_game_table");
    if (status != KARST_OK) {
        error_prefix(error, "%s", path);
        dlclose(object);
    }
    return status;
}
