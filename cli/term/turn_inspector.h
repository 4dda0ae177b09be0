/* What lay behind one turn of a replay: its inputs, the fields that it changed, and its dice. */
#ifndef CLI_TERM_TURN_INSPECTOR_H
#define CLI_TERM_TURN_INSPECTOR_H

#include "cli/term/layout.h"
#include "replay/playback/seek.h"

enum { WORKINGS_MAX_DRAWS = 500 };

struct workings {
    char inputs[1024];
    struct draw draws[WORKINGS_MAX_DRAWS]; /* the first of them */
    uint32_t draw_count;
};

/* Forgets the last turn, and returns the tracer for the next. */
struct tracer workings_begin(struct workings *workings);
/* Takes note of a line of the turn's transcript, if it is an input. */
void workings_hear(struct workings *workings, enum line_kind kind, const char *line);

/* As much as fits in a box; and all of it, on the layout's page. */
void workings_draw(const struct workings *workings, const struct seek *seek, struct karst_box box);
void workings_open_page(const struct workings *workings, const struct seek *seek,
                        struct layout *layout);

#endif
