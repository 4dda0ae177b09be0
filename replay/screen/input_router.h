/* Makes sense of a screen's answers, alone or in a party: each is an input, half of one, a request
 * for help, a request to quit, or a command for the caller. An input that the game's screen takes
 * for a slip is held back until its player agrees to it. */
#ifndef REPLAY_SCREEN_INPUT_ROUTER_H
#define REPLAY_SCREEN_INPUT_ROUTER_H

#include "replay/screen/display.h"

/* Set the first three, and leave the rest zeroed. */
struct input_router {
    const struct display *display;
    const char *commands; /* the caller's own, as lines for `help`; or NULL */
    bool is_wizard;       /* the game's inputs for wizards are allowed */

    char half[256];             /* the start of an input, whose rest has been asked for */
    char question[256];         /* and how it was asked for */
    struct karst_input doubted; /* an input that is held back */
    char confirmation[256];     /* and what its player must agree to */
};

enum route {
    ROUTE_NOTHING, /* a blank line, help, or an input that is not complete or not confirmed */
    ROUTE_INPUT,   /* that the rules accept from this seat now */
    ROUTE_REFUSED, /* `error` says why, for the caller to say */
    ROUTE_COMMAND, /* `hint`, or what follows a slash and is no input: for the caller */
    ROUTE_QUIT,
};

/* Reads an answer for a seat. `run` is NULL in a lobby, where all but commands is refused. */
enum route router_read(struct input_router *router, const struct run *run, int seat,
                       const struct answer *answer, struct karst_input *input,
                       struct karst_error *error);
/* Whether it holds half an input, or one that awaits agreement; and forgetting that. */
bool router_is_pending(const struct input_router *router);
void router_cancel(struct input_router *router);
/* Puts in a scene what is being asked, and the commands. */
void router_describe(const struct input_router *router, struct scene *scene);

#endif
