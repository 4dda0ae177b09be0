/* One try at building a level from a file. level.h has the functions that try until it works. */
#ifndef CRAWL_LEVELS_PLAN_H
#define CRAWL_LEVELS_PLAN_H

#include "core/games/crawl/level.h"

enum { BUILD_TRIES = 32 };

/* A file, and what the dungeon needs of the level besides a way up. */
struct crawl_plan {
    const char *text;
    size_t size;
    bool is_own; /* a person's file */
    bool has_way_down, has_cave_mouth, has_prize;
};

struct crawl_plan crawl_plan_for(int number, const char *text, size_t size);
/* False if this build does not keep the promises of level.h. `why` may be NULL. */
bool crawl_try_build(struct crawl_level *level, const struct crawl_plan *plan,
                     struct crawl_chance chance, struct karst_text *why);
/* If no try works, the level is one bare room that has what it needs. */
void crawl_build(struct crawl_level *level, const struct crawl_plan *plan,
                 struct crawl_chance chance);

#endif
