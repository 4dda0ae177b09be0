/* --help, for the program and for each command. */
#ifndef CLI_COMMANDS_FLAGS_HELP_H
#define CLI_COMMANDS_FLAGS_HELP_H

#include <stdio.h>

#include "cli/commands/flags/command.h"

void help_program(const struct command *const *commands, FILE *out);
void help_command(const struct command *command);
/* "-o, --output FILE" */
void help_spell_flag(const struct flag *flag, struct karst_text *text);

#endif
