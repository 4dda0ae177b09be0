/* A room of Delve, drawn in letters or in pixels, and the lists that go beside it. */
#ifndef CORE_GAMES_DELVE_UI_ROOM_H
#define CORE_GAMES_DELVE_UI_ROOM_H

#include "core/games/delve/art.h"

enum { SKIN_LETTERS, SKIN_TILES };

/* The art is made for a dark ground, so it brings its own. */
enum { GROUND = 0x121212, WOUNDED_GROUND = 0x870000 };

/* What happened in the latest turn. It is the screen's whole memory. */
struct last_turn {
    int player_wounds[DELVE_MAX_PLAYERS], monster_wounds[DELVE_MAX_MONSTERS];
    unsigned at_stairs; /* the seats that said descend or leave, and had to wait for the rest */
};

/* The seat whose move is being asked for, or -1. */
static inline int asked_seat(const struct karst_frame *frame)
{
    return frame->is_asked ? frame->seat : -1;
}

void room_measure(const struct karst_frame *frame, struct karst_box room, int *width, int *height);
void room_draw(const struct karst_frame *frame, struct karst_box box);
const char *room_skin_fault(const struct karst_frame *frame, struct karst_box room);
/* The tile is DELVE_SMALL or DELVE_LARGE columns wide, and half as many rows high. */
void room_draw_picture(struct delve_picture picture, int32_t ground, struct karst_box tile);
/* How a picture's letter is written in a box. */
struct karst_ink room_ink(struct delve_picture picture, struct karst_box box);

void roster_draw(const struct karst_frame *frame, struct karst_box box);

#endif
