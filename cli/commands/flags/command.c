#include "cli/commands/flags/command.h"

const struct flag json_flags[] = {{"json", NULL, "print JSON, for programs", 0}, {0}};
const struct flag output_flags[] = {
    {"output", "FILE", "write to this file", 'o'},
    {"force", NULL, "replace the file if it exists", 0},
    {0},
};
const struct flag game_flags[] = {{"game", "N", "which game of a batch, from 0", 0}, {0}};
const struct flag global_flags[] = {
    {"load", "FILE", "add the game in a shared object", 0},
    {"help", NULL, "show this help", 'h'},
    {0},
};

const struct flag *command_flag(const struct command *command, int index)
{
    for (int list = 0; list <= COMMAND_MAX_FLAG_LISTS; list++) {
        const struct flag *flag =
            list < COMMAND_MAX_FLAG_LISTS ? command->flags[list] : global_flags;
        for (; flag && flag->name; flag++)
            if (index-- == 0)
                return flag;
    }
    return NULL;
}
