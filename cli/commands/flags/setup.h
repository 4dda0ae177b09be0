/* The SETUP flags, which say what game to play. */
#ifndef CLI_COMMANDS_FLAGS_SETUP_H
#define CLI_COMMANDS_FLAGS_SETUP_H

#include "cli/base/request.h"
#include "cli/commands/flags/args.h"

/* --seed, --rules, --config, --set, --players */
extern const struct flag setup_flags[];

/* Reads the SETUP flags for a game. Without --players there are `seats` people, or as near that as
 * the game allows. */
enum karst_status read_setup_flags(struct request *request, const struct args *args,
                                   const char *game, enum setup_use use, int seats,
                                   struct karst_error *error);

#endif
