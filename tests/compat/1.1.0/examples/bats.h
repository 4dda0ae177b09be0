/* The state of Bats, which bats.c plays and bats_window.c draws. */
#ifndef BATS_H
#define BATS_H

#include <karst.h>

enum { BATS = KARST_MAX_SEATS, MOTHS = 6 };
/* Places are in 240ths of a cell, which is the size of a bat. */
enum {
    CELL = 240,
    COLUMNS = 26,
    ROWS = 14,
    MAX_X = (COLUMNS - 1) * CELL,
    MAX_Y = (ROWS - 1) * CELL
};
enum { NORTH = 1, SOUTH = 2, EAST = 4, WEST = 8, ALL_WAYS = 15 };
enum { CAUGHT }; /* the event, with the bat's catch so far */

struct flier {
    int x, y, ways;
};

struct cave {
    int turns_left;
    struct bat {
        bool is_here, is_new;
        int caught;
        struct flier flier;
    } bats[BATS];
    struct flier moths[MOTHS];
};

static const int32_t bat_colours[BATS] = {0xff8787, 0x87d7ff, 0xafff87, 0xffaf5f,
                                          0xd7afff, 0x5fffd7, 0xff87d7, 0xd0d0d0};

#endif
