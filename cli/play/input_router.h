/* Makes sense of a screen's answers, alone or in a party: each is an input, half of one, a request
 * for help, a request to quit, or a command for the caller. */
#ifndef CLI_PLAY_INPUT_ROUTER_H
#define CLI_PLAY_INPUT_ROUTER_H

#include "cli/play/display.h"

/* Set the first two, and leave the rest zeroed. */
struct input_router {
    const struct display *display;
    const char *commands; /* the caller's own, as lines for `help`; or NULL */

    char half[256];     /* the start of an input, whose rest has been asked for */
    char question[256]; /* and how it was asked for */
};

enum route {
    ROUTE_NOTHING, /* a blank line, help, or half an input */
    ROUTE_INPUT,   /* that the rules accept from this seat now */
    ROUTE_REFUSED, /* `error` says why, for the caller to say */
    ROUTE_COMMAND, /* `hint`, or anything else after a slash: the caller's to deal with */
    ROUTE_QUIT,
};

/* Reads an answer for a seat. `run` is NULL in a lobby, where all but commands is refused. */
enum route router_read(struct input_router *router, const struct run *run, int seat,
                       const struct answer *answer, struct karst_input *input,
                       struct karst_error *error);
/* For a scene: how the rest of an input is being asked for, or NULL. */
const char *router_question(const struct input_router *router);

#endif
