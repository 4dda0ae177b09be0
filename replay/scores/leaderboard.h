/* A leaderboard: the best players of one rules version of one game, under one preset. */
#ifndef REPLAY_SCORES_LEADERBOARD_H
#define REPLAY_SCORES_LEADERBOARD_H

#include <jansson.h>

#include "replay/scores/summary.h"

enum { LEADERBOARD_ROWS = 50 };

/* One player of one game. */
struct score {
    char name[KARST_MAX_NAME + 1];
    int seat, seats;
    int64_t scores[KARST_MAX_SCORES];
    uint32_t turns;
    const char *outcome;
    uint8_t digest[DIGEST_SIZE];
    uint64_t source; /* the caller's number for the recording; of equals, the lower ranks first */
};

struct leaderboard {
    const struct karst_game *game;
    const char *preset; /* NULL for all custom rules together */
    int count;
    struct score rows[LEADERBOARD_ROWS];
};

/* An empty leaderboard for each preset of each game that keeps a score, and if `with_custom` one
 * more for each game's custom rules. The caller frees them. NULL if memory ran out. */
struct leaderboard *leaderboards_create(const struct karst_game *const *games, bool with_custom,
                                        size_t *count);
/* Adds each player of a ranked game who is good enough to the leaderboard that it belongs on. A
 * game that is there already is not added again. */
void leaderboards_add(struct leaderboard *leaderboards, size_t count, const struct summary *game,
                      uint64_t source);

/* {COLUMN: integer} */
json_t *json_of_scores(const struct karst_game *game, const int64_t *scores);
/* {"game", "rules_version", "preset", "columns", "rows": [{"place", "name", "seat", "players",
 * "scores": {COLUMN: integer}, "turns", "outcome", "digest"}]} */
json_t *json_of_leaderboard(const struct leaderboard *leaderboard);

#endif
