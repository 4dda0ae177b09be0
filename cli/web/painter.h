/* A painter works out all that the page draws of one game, so that the page needs none of its
 * rules. Like a screen, it gets a seat's events and observation and never the state. The shapes of
 * its JSON are in cli/web/page/types.d.ts. */
#ifndef CLI_WEB_PAINTER_H
#define CLI_WEB_PAINTER_H

#include <jansson.h>

#include "core/base.h"

struct painter {
    const struct karst_game *game;
    json_t *(*paint)(const void *memory, const void *view);

    /* Optional: what it remembers of a game. */
    size_t memory_size;
    void (*begin)(void *memory, const struct karst_setup *setup);
    void (*hear)(void *memory, const struct karst_event *event);

    /* Optional: what all of its pictures are made from. */
    json_t *(*art)(void);
    /* Bit K: the picture says all that events of kind K do, so they and their words are left out.
     */
    uint32_t pictured;
};

extern const struct painter wumpus_painter, delve_painter;

#endif
