/* What `karst sim` and `karst check` share for a loaded game that crashes or hangs. */
#ifndef CLI_COMMANDS_FLAGS_TIMEOUT_H
#define CLI_COMMANDS_FLAGS_TIMEOUT_H

#include "cli/commands/flags/args.h"

extern const struct flag timeout_flags[];

enum karst_status read_timeout(const struct args *args, int64_t *limit_ms,
                               struct karst_error *error);
/* Writes the command again for a shell, with just the flags in a list that ends with NULL. */
void say_command(struct karst_text *text, const struct args *args, const char *const *flags);

#endif
