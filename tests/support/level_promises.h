/* What core/games/crawl/level.h promises of a level, checked without any of the game's searches. */
#ifndef TESTS_SUPPORT_LEVEL_PROMISES_H
#define TESTS_SUPPORT_LEVEL_PROMISES_H

#include "core/games/crawl/level.h"

/* Marks every square that can be reached from the stairs up. */
void level_flood(const struct crawl_level *level, unsigned passage, bool reached[SQUARES]);
/* The first promise that a level of this number breaks, or NULL. A person's own is like level 0. */
const char *level_broken_promise(const struct crawl_level *level, int number);

#endif
