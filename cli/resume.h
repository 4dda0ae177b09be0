/* Going on from a recording: in the same file, or from some turn of it in a new one. */
#ifndef CLI_RESUME_H
#define CLI_RESUME_H

#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "cli/session.h"

struct resumption {
    struct path path;
    struct playback past; /* ready for session_begin() */
};

/* Opens the session and its writer as --resume, --at and the rest ask. Close both the session and
 * `past` whatever happens. */
enum karst_status resume_open(struct resumption *from, struct session *session,
                              const struct args *args, struct karst_error *error);

#endif
