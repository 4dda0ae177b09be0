/* Long games of Crawl, in which a wizard keeps the hero alive and in the dungeon. */
#ifndef TESTS_SUPPORT_LONG_CRAWL_H
#define TESTS_SUPPORT_LONG_CRAWL_H

#include "tests/support/test.h"

/* A change that is made just before a turn, and that the recording is not told of. */
struct planting {
    uint32_t turn;    /* 0 for none */
    const char *path; /* NULL for a stray draw */
    int64_t gain;
};

/* Records so many turns by the game's default bot, and leaves the game unfinished. */
void record_crawl(const char *path, uint64_t seed, uint32_t turns, struct planting planting);

#endif
