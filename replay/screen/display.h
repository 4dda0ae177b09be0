/* What a screen is told of a game, alone or in a party: its transcript, its picture and notices.
 *
 * People who share a screen and keep secrets from each other have a viewpoint each, and the screen
 * shows one at a time. The others keep their lines until they are shown again. */
#ifndef REPLAY_SCREEN_DISPLAY_H
#define REPLAY_SCREEN_DISPLAY_H

#include <stdio.h>

#include "core/session.h"
#include "replay/screen/screen.h"

/* The game as some of its seats see it. */
struct viewpoint {
    struct display *display;
    struct transcript transcript;
    struct picture picture;
    struct buffer backlog; /* its latest lines, each as a u8 kind and a string with its NUL */
};

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct display {
    struct screen *screen;
    /* Add it to the game's session. At turn 0 it needs display_begin() to have been called. */
    struct session_listener listener;
    const struct karst_session *session; /* if set, the display is silent while it catches up */

    /* Private. */
    struct viewpoint common, own[KARST_MAX_SEATS];
    struct viewpoint *shown;
    unsigned own_seats;
    struct buffer parting; /* lines to print once the screen has closed */
};

/* Takes over a screen, which display_close() closes before it writes the lasting notices. */
void display_open(struct display *display, struct screen *screen);
void display_close(struct display *display, FILE *parting);
/* Lets the screen say, as it closes, why the game cannot go on. */
void display_fail(struct display *display, const struct karst_error *failure);

/* A new game is about to be told. Show a scene before the loop is turned again. */
enum karst_status display_begin(struct display *display, const struct karst_setup *setup,
                                const struct karst_ui *ui, struct note note,
                                struct karst_error *error);
/* In real time: the screen's player now has this seat, or with -1 is an onlooker. */
void display_take_seat(struct display *display, int seat);
/* For chat, and for the end of a game that the rules did not end. */
const struct transcript *display_transcript(const struct display *display);
/* The picture of the latest scene. */
const struct picture *display_picture(const struct display *display);
/* Says a notice or a refusal. It may have several lines, and is escaped. */
void display_say(const struct display *display, enum line_kind kind, const char *format, ...)
    KARST_PRINTF(3, 4);
/* Says a notice, and a link unless that is NULL. Both are escaped already. A full screen would lose
 * them and break the link, so there they are printed when it closes. `context` is the display.
 */
void display_say_lasting(void *context, const char *line, const char *link);

/* The scene for a run: `seat` is asked for its input, unless it is -1. */
struct scene display_scene(struct display *display, struct run *run, int seat);

/* Whether the screen must be handed over before this seat is asked. */
bool display_needs_hand_over(const struct display *display, int seat);
/* Clears the screen, and gives the scene that asks for the seat's player. */
struct scene display_hand_over(struct display *display, struct run *run, int seat);
/* Shows a seat's own viewpoint, or with -1 the one that everybody may see. */
void display_switch(struct display *display, int seat);

#endif
