/* The level files that karst ships, and which of them a seed's dungeon uses. */
#ifndef CRAWL_LEVELS_CATALOGUE_H
#define CRAWL_LEVELS_CATALOGUE_H

#include "core/games/crawl/level.h"

struct crawl_level_file {
    const char *name, *text;
    size_t size;
    uint8_t first, last; /* the levels that it may be, by number; or of a themed room, its depths */
    uint8_t chance;      /* the percentage of dungeons that have it; or a themed room's weight */
    uint8_t since;       /* the rules version that added it, or 0 for the first */
};

/* Each list ends with a zeroed entry. */
extern const struct crawl_level_file crawl_special_levels[], crawl_themed_rooms[];

/* `dice` are the seed's STREAM_PLAN. */
const struct crawl_level_file *crawl_file_of_level(int number, int rules, struct karst_dice *dice);
/* A themed room that suits the depth and is not yet `used`, to which it is added; or NULL. */
const struct crawl_level_file *crawl_pick_theme(struct crawl_chance chance, uint64_t *used);

#endif
