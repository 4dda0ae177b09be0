/* A game on the screen, live or replayed: its title bar, its picture and its log, laid out for
 * whatever room there is, and a page of text that can cover them. */
#ifndef CLI_TERM_STAGE_H
#define CLI_TERM_STAGE_H

#include "cli/term/log.h"
#include "cli/term/renderer.h"

struct stage {
    const struct renderer *renderer; /* NULL for a game that has only its words */
    void *memory;
    const char *wanted_skin; /* of any game's, or NULL */
    int skin;

    /* A copy of the latest scene. Its view is NULL until there is one to draw. */
    struct scene scene;
    struct karst_setup setup;
    struct party_panel party;
    void *view;
    char question[256];

    struct log log, page;
    bool page_is_open;
    int needless_lines;
    bool hearing_inputs;
    const char *hindrance; /* why the skin could not be shown when last drawn, or NULL */
};

/* NULL if the game has none. */
const struct renderer *renderer_for(const struct karst_game *game);

/* These four are as in struct screen. A stage starts zeroed. */
void stage_begin(struct stage *stage, const struct karst_setup *setup);
void stage_hear(struct stage *stage, const struct karst_event *event);
void stage_say(struct stage *stage, enum line_kind kind, const char *line);
void stage_show(struct stage *stage, const struct scene *scene);
void stage_close(struct stage *stage);

/* The renderer, if there is a game for it to draw. */
const struct renderer *stage_renderer(const struct stage *stage);
struct sight stage_sight(const struct stage *stage);
bool stage_is_printed(const struct stage *stage);
void stage_set_skin(struct stage *stage, int skin);

/* Empties the page, adds lines to it, and opens it at its top. */
void stage_new_page(struct stage *stage);
void stage_write_page(struct stage *stage, const char *format, ...) KARST_PRINTF(2, 3);
void stage_open_page(struct stage *stage);

/* Deals with the keys that scroll, change the skin and close the page; false for any other. */
bool stage_press(struct stage *stage, int key);

/* Says so and returns true if the terminal is too small, or else if the page covers it. */
bool stage_draw_cover(struct stage *stage, struct box screen);
/* Whether the screen is so low that every row counts. */
bool stage_is_compact(struct box screen);
void stage_draw_title(const struct stage *stage, struct box row, const char *corner);
void stage_draw_game(struct stage *stage, const struct sight *sight, struct box box);
/* As many as fit of some hints, written as a renderer's are. The last always has its place. */
void stage_draw_hints(struct pen *pen, const char *hints);

#endif
