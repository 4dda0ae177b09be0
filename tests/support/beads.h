/* Beads: the smallest game in real time in which players get in each other's way. They take beads
 * from one pile, at 20 turns a second, and an empty pile refuses. */
#ifndef TESTS_SUPPORT_BEADS_H
#define TESTS_SUPPORT_BEADS_H

#include "core/karst.h"

struct beads {
    int turns_left, pile, wind;
    bool is_here[KARST_MAX_SEATS];
    int held[KARST_MAX_SEATS];
};

/* An input of one byte takes so many. One of two bytes is a character, which brings its second. */
#define TAKE(count) (&(const struct karst_input){1, {count}})

/* Its settings are `turns` and `pile`. */
extern const struct karst_game beads_game;

#endif
