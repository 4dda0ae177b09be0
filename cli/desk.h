/* What stands between a screen and a game, alone or in a party: it tells the screen what happens,
 * and makes sense of the lines that come back. */
#ifndef CLI_DESK_H
#define CLI_DESK_H

#include "cli/screen.h"

struct desk {
    struct screen *screen;
    struct transcript transcript;
    const char *commands; /* the caller's own, as lines for `help`; or NULL */

    char half[256];     /* the start of an input, whose rest has been asked for */
    char question[256]; /* and how it was asked for */
};

void desk_open(struct desk *desk, struct screen *screen, const char *commands);
/* Tells turn 0 of a run with events. Later steps go to transcript_step(&desk->transcript, ...). */
void desk_begin(struct desk *desk, const struct run *run, struct note note);
/* Says a notice or a refusal. It may have several lines, and is escaped. */
void desk_say(const struct desk *desk, enum line_kind kind, const char *format, ...)
    KARST_PRINTF(3, 4);
/* The scene for a run: `seat` is asked for its input, unless it is -1. */
struct scene desk_scene(const struct desk *desk, struct run *run, int seat);

enum desk_reading {
    DESK_NOTHING, /* a blank line, help, or half an input */
    DESK_INPUT,   /* that the rules accept from this seat now */
    DESK_REFUSED, /* `error` says why, for the caller to say */
    DESK_COMMAND, /* `hint`, or anything else after a slash: the caller's to deal with */
    DESK_QUIT,
};

/* Reads a line for a seat. `run` is NULL in a lobby, where all but commands is refused. */
enum desk_reading desk_read(struct desk *desk, const struct run *run, int seat, const char *line,
                            struct karst_input *input, struct karst_error *error);
/* If a line is this command, in any case and with or without its slash: what follows it, exactly
 * as typed. Otherwise NULL. */
const char *desk_command(const char *line, const char *name);

#endif
