/* The flags that say whose side a recording is watched from. */
#ifndef CLI_COMMANDS_FLAGS_PERSPECTIVE_H
#define CLI_COMMANDS_FLAGS_PERSPECTIVE_H

#include "cli/commands/flags/args.h"
#include "replay/view/perspective.h"

/* --seat and --reveal */
extern const struct flag perspective_flags[];

enum karst_status read_perspective(const struct args *args, struct perspective *perspective,
                                   struct karst_error *error);

#endif
