/* The characters that people have played, as their recordings have them. Nothing else is stored. */
#ifndef CLI_WORLD_CHARACTER_H
#define CLI_WORLD_CHARACTER_H

#include "core/karst.h"

struct past_character {
    char name[KARST_MAX_NAME + 1];
    struct karst_input input;
    char haul[200]; /* what the game says that it has; or "" */
};

struct character_search {
    const struct karst_game *game;
    const char *name;  /* or NULL, for whoever last played at this karst's own screen */
    const char *first; /* a recording to look in before those of the data folder, or NULL */
    size_t most_games; /* to look through */
};

/* Finds a person in the latest recording that they played in through this karst, as they were when
 * they left it. */
bool character_find(struct character_search search, struct past_character *found);

#endif
