/* A room of Delve, drawn in letters or in pixels, and the lists that go beside it. */
#ifndef CLI_TERM_DELVE_ROOM_H
#define CLI_TERM_DELVE_ROOM_H

#include "cli/term/renderer.h"
#include "core/games/delve/art.h"

enum { SKIN_LETTERS, SKIN_TILES };

/* The art is made for a dark ground, so it brings its own. */
enum { GROUND = 0x121212, WOUNDED_GROUND = 0x870000 };

/* The damage taken in the latest turn. It is the renderer's whole memory. */
struct wounds {
    int players[DELVE_MAX_PLAYERS], monsters[DELVE_MAX_PLAYERS];
};

struct extent room_measure(const struct sight *sight, struct box box);
void room_draw(const struct sight *sight, struct box box);
const char *room_hindrance(int skin, struct box box);
/* The tile is DELVE_SMALL or DELVE_LARGE columns wide, and half as many rows high. */
void room_draw_picture(struct delve_picture picture, int32_t ground, struct box tile);
/* How a picture's letter is written. */
struct ink room_ink(struct delve_picture picture, const struct canvas *canvas);

void roster_draw(const struct sight *sight, struct box box);

#endif
