/* The flags of `karst sim` that say who plays what. */
#ifndef CLI_COMMANDS_FLAGS_COMPARISON_H
#define CLI_COMMANDS_FLAGS_COMPARISON_H

#include "cli/commands/flags/args.h"
#include "sim/comparison.h"

/* Reads the game, the set-up's flags, --bot or --versus, --max-turns and --on-illegal. */
enum karst_status read_comparison(struct comparison *comparison, const struct args *args,
                                  struct karst_error *error);

#endif
