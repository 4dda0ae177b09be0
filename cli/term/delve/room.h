/* A room of Delve, drawn in letters or in pixels, and the lists that go beside it. */
#ifndef CLI_TERM_DELVE_ROOM_H
#define CLI_TERM_DELVE_ROOM_H

#include "cli/term/renderer.h"
#include "core/delve/art.h"

enum { SKIN_LETTERS, SKIN_TILES };

/* The damage taken in the latest turn. It is the renderer's whole memory. */
struct wounds {
    int players[DELVE_MAX_PLAYERS], monsters[DELVE_MAX_PLAYERS];
};

struct extent room_measure(const struct sight *sight, struct box box);
void room_draw(const struct sight *sight, struct box box);
const char *room_hindrance(int skin, struct box box);
/* How a picture's letter is written. */
struct ink room_ink(struct delve_picture picture, const struct canvas *canvas);

void roster_draw(const struct sight *sight, struct box box);

#endif
