/* A game on the terminal, live or replayed: its title bar, its picture and its log, laid out for
 * whatever room there is, and a page of text that can cover them. */
#ifndef REPLAY_TERM_LAYOUT_H
#define REPLAY_TERM_LAYOUT_H

#include "replay/screen/screen.h"
#include "replay/term/log.h"

/* It starts zeroed. */
struct layout {
    const char *wanted_skin; /* of any game's, or NULL */

    /* A copy of the latest scene. */
    struct scene scene;
    struct party_panel party;
    struct welcome welcome;
    char question[256];

    struct log log, page;
    bool page_is_open;
    bool log_is_open; /* in place of a picture that fills the screen */
    bool hides_inputs;
    bool in_inputs;         /* the latest line was one of a turn's inputs */
    const char *skin_fault; /* why the skin could not be shown when last drawn, or NULL */
};

/* These three are as in struct screen. */
void layout_begin(struct layout *layout, const struct karst_ui *ui);
void layout_say(struct layout *layout, enum line_kind kind, const char *line);
void layout_show(struct layout *layout, const struct scene *scene);
/* Empties the log and the page, which frees all that a layout holds. */
void layout_clear(struct layout *layout);

/* The scene's picture, if there is one to draw. */
struct picture *layout_picture(const struct layout *layout);
/* Whether the picture has the screen to itself. */
bool layout_is_filled(const struct layout *layout);
void layout_set_skin(struct layout *layout, int skin);
/* The skin that Tab would change to, or -1 if there is no other. */
int layout_next_skin(const struct layout *layout);

/* Empties the page, adds lines to it, and opens it at its top. */
void layout_new_page(struct layout *layout);
void layout_write_page(struct layout *layout, const char *format, ...) KARST_PRINTF(2, 3);
void layout_open_page(struct layout *layout);
/* Whether the page or the log covers the screen; and taking either away. */
bool layout_is_covered(const struct layout *layout);
void layout_close_page(struct layout *layout);

/* Deals with the keys that scroll, change the skin and close the page; false for any other. */
bool layout_press(struct layout *layout, int key);

/* Says so and returns true if the terminal is too small, or else if the page or the log covers it.
 */
bool layout_draw_cover(struct layout *layout, struct karst_box screen);
/* Whether the screen is so low that every row counts. */
bool layout_is_compact(struct karst_box screen);
void layout_draw_title(const struct layout *layout, struct karst_box row, const char *corner);
void layout_draw_game(struct layout *layout, struct karst_box box);
/* As many as fit of some hints, written as a game's are. The last always has its place. */
void layout_draw_hints(struct karst_pen *pen, const char *hints);

#endif
