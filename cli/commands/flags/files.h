/* The flags that name recordings: -o, --force and --game. */
#ifndef CLI_COMMANDS_FLAGS_FILES_H
#define CLI_COMMANDS_FLAGS_FILES_H

#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "replay/playback/playback.h"

struct destination read_destination(const struct args *args);

/* Opens a recording and goes to turn 0 of the game that --game asks for. `tracer` may be NULL.
 * Close the playback whatever happens: that gives the status. */
bool open_chosen_game(const struct args *args, const char *path, enum run_listen listen,
                      const struct karst_tracer *tracer, struct playback *p);

#endif
