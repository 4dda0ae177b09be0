/* One game's screen as one viewer has it: the game's struct karst_ui, its memory, and the frame
 * that it is drawn from. Every kind of screen, live or replayed, draws a game through one of these.
 *
 * A transcript feeds it events, and picture_look() gives it a view. Each function does something
 * sensible for a game that has no screen, or lacks that part of one. */
#ifndef REPLAY_VIEW_PICTURE_H
#define REPLAY_VIEW_PICTURE_H

#include "core/canvas.h"
#include "core/run.h"
#include "core/setup.h"

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct picture {
    const struct karst_ui *ui; /* all zeros if the game has none */
    void *memory;              /* ui->memory_size flat bytes, which may be saved and put back */
    struct karst_frame frame;  /* its view is NULL until picture_look() */

    /* Private. */
    struct karst_setup setup;
    struct names names;
    void *view;
    char draft[256];
};

/* Copies somebody's table, which may be older and so shorter than ours, and checks it. */
enum karst_status picture_adopt_ui(const struct karst_ui *table, struct karst_ui *ui,
                                   struct karst_error *error);

/* `ui` is an adopted table that outlives the picture, or NULL. */
enum karst_status picture_open(struct picture *picture, const struct karst_ui *ui,
                               const struct karst_setup *setup, struct karst_error *error);
void picture_close(struct picture *picture);
/* Forgets every event. */
void picture_restart(struct picture *picture);

/* How many turns of events its memory depends on, as a session_listener states it. */
uint32_t picture_history(const struct picture *picture);
void picture_next_turn(struct picture *picture);
/* True if the picture says all that the event's words would. */
bool picture_event(struct picture *picture, const struct karst_event *event);
/* `words` are raw. */
void picture_chat(struct picture *picture, int seat, const char *words);
/* Takes a copy of a seat's view, or of an onlooker's for -1. That clears the frame's `is_asked` and
 * `state`, which the caller may then set. */
void picture_look(struct picture *picture, struct run *run, int seat);
void picture_set_draft(struct picture *picture, const char *typed);

/* Whether there is anything to draw. A NULL picture has nothing. */
bool picture_is_drawn(const struct picture *picture);
/* Whether keys are moves, rather than letters for the prompt. */
bool picture_has_keys(const struct picture *picture);
bool picture_fills_screen(const struct picture *picture);

/* A game that names no skins has none. */
int picture_skin_count(const struct picture *picture);
/* The index of a skin, or -1. `name` may be NULL. */
int picture_find_skin(const struct picture *picture, const char *name);
bool picture_is_printed(const struct picture *picture);

/* How the picture goes into the room that there is. */
struct picture_fit {
    struct karst_frame frame; /* with the first skin, if the chosen one cannot be shown */
    const char *skin_fault;   /* and then why not */
    int width, height;        /* no more than the room's */
};

struct picture_fit picture_fit(const struct picture *picture, struct karst_box room);
/* Draws the picture at the top left of a box, and its side panel beside it. */
void picture_draw(const struct picture *picture, struct karst_box box);
void picture_caption(const struct picture *picture, struct karst_text *text);
const char *picture_hints(const struct picture *picture);
enum karst_key_use picture_key(struct picture *picture, int key, struct karst_input *input);
/* True if letting go of a key makes an input. */
bool picture_key_up(struct picture *picture, int key, struct karst_input *input);
/* What to ask before an input is played. It writes nothing if the input looks meant. */
void picture_confirm(const struct picture *picture, const struct karst_input *input, bool is_typed,
                     struct karst_text *question);

/* Calls every function of the table that draws or describes a frame, in every skin, and drops the
 * results. It is for finding what those functions do besides. */
void picture_exercise(const struct picture *picture);

#endif
