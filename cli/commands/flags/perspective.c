#include "cli/commands/flags/perspective.h"

const struct flag perspective_flags[] = {
    {"seat", "N", "see only what this seat saw, counting from 0", 0},
    {"reveal", NULL, "tell also what the players could not see", 0},
    {0},
};

enum karst_status read_perspective(const struct args *args, struct perspective *perspective,
                                   struct karst_error *error)
{
    int64_t seat = 0;
    enum karst_status status = args_whole(args, "seat", 0, KARST_MAX_SEATS - 1, &seat, error);
    *perspective =
        (struct perspective){args_has(args, "seat"), (int)seat, args_has(args, "reveal")};
    return status;
}
