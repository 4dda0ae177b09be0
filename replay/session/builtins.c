/* karst.h: karst's own games and bots. */
#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "core/bot.h"
#include "core/builtin_list.h"
#include "core/game.h"

enum { MAX_VERSIONS = 64 };

static const struct karst_game *games[MAX_VERSIONS + 1];

static void list_games(void)
{
    size_t count = 0;
    for (const struct karst_plugin *const *builtin = builtins; *builtin; builtin++) {
        for (const struct karst_game *const *game = (*builtin)->versions; *game; game++) {
            assert(count < MAX_VERSIONS);
            games[count++] = *game;
        }
    }
}

const struct karst_game *const *karst_games(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_games);
    return games;
}

const struct karst_game *karst_game_named(const char *name)
{
    const struct karst_game *game;
    return game_named(karst_games(), name, &game, NULL) == KARST_OK ? game : NULL;
}

const struct karst_bot *karst_bot_named(const struct karst_game *game, const char *name)
{
    const struct karst_plugin *builtin = game ? builtin_of(game) : NULL;
    for (const struct karst_bot *const *bot = builtin ? builtin->bots : NULL; bot && *bot; bot++)
        if (strcmp((*bot)->name, name) == 0)
            return *bot;
    return strcmp(name, random_bot.name) == 0 ? &random_bot : NULL;
}
