/* Who did best in a game, by the game's own score columns. */
#ifndef REPLAY_SCORES_STANDINGS_H
#define REPLAY_SCORES_STANDINGS_H

#include "core/run.h"

struct standing {
    int seat;
    int place; /* from 1; equals share one */
    int64_t scores[KARST_MAX_SCORES];
    bool was_waiting; /* the game ended while it waited for its first turn, so it comes last */
};

/* Best first, and equals in seat order. Returns how many, which is 0 if the game keeps no score. */
int standings_of(const struct run *run, struct standing rows[KARST_MAX_SEATS]);
/* What a standing says beside its name, such as its haul; or nothing. */
void standing_note(const struct run *run, const struct standing *row, struct karst_text *text);
bool scores_had_turn(const struct run *run, int seat);
/* Negative if `a` ranks above `b`, and 0 if they are level. */
int scores_compare(const struct karst_game *game, const int64_t *a, const int64_t *b);
/* A column's name, without the sign that gives its order. */
const char *scores_column(const struct karst_game *game, int column);

#endif
