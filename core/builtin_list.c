#include "core/builtin_list.h"

#include <string.h>

#define GAME(name) extern const struct karst_plugin name##_plugin;
#include "games.inc"
#undef GAME

#define GAME(name) &name##_plugin,
const struct karst_plugin *const builtins[] = {
#include "games.inc"
    NULL};
#undef GAME

const struct karst_plugin *builtin_of(const struct karst_game *game)
{
    for (const struct karst_plugin *const *builtin = builtins; *builtin; builtin++)
        for (const struct karst_game *const *own = (*builtin)->versions; *own; own++)
            if (strcmp((*own)->name, game->name) == 0 && (*own)->apply == game->apply &&
                (*own)->rules_version == game->rules_version)
                return *builtin;
    return NULL;
}

bool builtin_is_table(const struct karst_game *game)
{
    const struct karst_plugin *builtin = builtin_of(game);
    for (const struct karst_game *const *own = builtin ? builtin->versions : NULL; own && *own;
         own++)
        if (*own == game)
            return true;
    return false;
}
