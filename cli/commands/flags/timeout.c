#include "cli/commands/flags/timeout.h"

#include <string.h>

#include "cli/base/output.h"

enum { DEFAULT_LIMIT_MS = 5000, MAX_LIMIT_MS = 86400000 };

const struct flag timeout_flags[] = {
    {"timeout", "SECONDS", "how long one call to a loaded game may take; 5 by default, 0 for ever",
     0},
    {0},
};

enum karst_status read_timeout(const struct args *args, int64_t *limit_ms,
                               struct karst_error *error)
{
    *limit_ms = DEFAULT_LIMIT_MS;
    return args_decimal(args, "timeout", 3, 0, MAX_LIMIT_MS, limit_ms, error);
}

void say_command(struct karst_text *text, const struct args *args, const char *const *flags)
{
    karst_say(text, "%s %s %s", program_words(), args->command->name, QUOTED(args->operands[0]));
    for (int i = 0; i < args->count; i++) {
        const char *name = args->given[i].flag->name, *value = args->given[i].value;
        for (const char *const *flag = flags; *flag; flag++)
            if (strcmp(*flag, name) == 0)
                karst_say(text, " --%s%c%s", name, value[0] == '-' ? '=' : ' ', QUOTED(value));
    }
}
