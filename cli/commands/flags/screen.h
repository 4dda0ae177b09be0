/* The flags that choose a screen. */
#ifndef CLI_COMMANDS_FLAGS_SCREEN_H
#define CLI_COMMANDS_FLAGS_SCREEN_H

#include "cli/commands/flags/args.h"
#include "cli/play/open_screen.h"

/* --skin and --web */
extern const struct flag screen_flags[];

enum karst_status read_screen_flags(const struct args *args, struct screen_choice *choice,
                                    struct karst_error *error);

#endif
