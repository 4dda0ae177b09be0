/* What the terminal knows of one game: how to draw it, and what its keys mean. */
#ifndef CLI_TERM_RENDERER_H
#define CLI_TERM_RENDERER_H

#include "cli/screen.h"
#include "cli/term/canvas.h"

enum { RENDERER_SKINS = 2 };

/* All that a picture is made from. */
struct sight {
    const void *memory;
    const struct scene *scene;
    int skin;
    const char *draft; /* the input that is being typed, or "" */
    const void *state; /* NULL unless a replay is asked to reveal what was hidden */
};

struct skin {
    const char *name;
    bool is_printed; /* the transcript and nothing else, as a printing terminal gives it */
};

struct extent {
    int width, height;
};

/* A member marked optional may be NULL. */
struct renderer {
    const struct karst_game *game;
    struct skin skins[RENDERER_SKINS];
    bool hides_inputs; /* the picture shows what they did, and they would crowd the log */

    /* Its memory starts zeroed, and learns from events alone. */
    size_t memory_size;
    void (*begin)(void *memory, const struct karst_setup *setup); /* optional */
    /* The inputs of a turn have come, and its events are next. */
    void (*next_turn)(void *memory);
    /* Returns how many lines of the event's words the picture makes needless. */
    int (*hear)(void *memory, const struct karst_event *event);
    /* Optional: somebody pressed a key, and so has seen the picture. */
    void (*seen)(void *memory);

    /* A few words for the title bar. */
    void (*caption)(const struct sight *sight, struct karst_text *text);
    /* How much of a box the picture wants, at its top left. */
    struct extent (*measure)(const struct sight *sight, struct box box);
    void (*draw)(const struct sight *sight, struct box box);
    /* Optional: what goes beside the picture. */
    void (*draw_facts)(const struct sight *sight, struct box box);
    /* Optional: why a skin cannot be shown in a box, or NULL if it can. */
    const char *(*hindrance)(int skin, struct box box);

    /* Optional: the line that a key stands for, or NULL. Without this, inputs are typed out. */
    const char *(*line_for)(int key);
    /* The most useful keys, as "KEY what it does", with a tab between two. */
    const char *(*hints)(const struct sight *sight);
    const char *keys, *legend; /* for the page of help */
};

extern const struct renderer wumpus_renderer, delve_renderer;

#endif
