/* Registers Quest: its rules, screen and bots. */
#include "core/builtin.h"

const struct builtin quest_builtin = {
    .plugin = {.size = sizeof(struct karst_plugin),
               .versions = (const struct karst_game *const[]){NULL}}};
