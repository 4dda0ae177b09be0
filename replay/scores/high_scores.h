/* The scores and achievements in a user's own recordings. */
#ifndef REPLAY_SCORES_HIGH_SCORES_H
#define REPLAY_SCORES_HIGH_SCORES_H

#include <jansson.h>

#include "cli/base/store.h"
#include "replay/scores/scores.h"

/* Who first earned each of a game's feats. A name is empty if nobody has. */
struct honours {
    struct {
        char name[KARST_MAX_NAME + 1];
        size_t source;
    } feats[KARST_MAX_FEATS];
};

struct ladders {
    struct listing listing; /* oldest first; a score's source is an index into it */
    struct ladder *ladders; /* those with a row, by game and then preset, custom rules last */
    size_t count;
    struct honours *honours;     /* one for each of catalog_games() */
    uint8_t latest[DIGEST_SIZE]; /* of the game that was finished last */
    size_t skipped;              /* recordings that could not be replayed */
    struct karst_error trouble;  /* with the last of those */
    const char *latest_unranked; /* why that one does not count, if it does not */
};

/* Replays the recordings in some files and folders, or with none in the data folder. Free the
 * ladders whatever happens. */
enum karst_status ladders_open(struct ladders *ladders, char *const *operands, int count,
                               struct karst_error *error);
void ladders_free(struct ladders *ladders);

bool ladders_is_latest(const struct ladders *ladders, const struct score *row);
/* {"game", "rules_version", "preset", "columns", "rows": [{"place", "name", "seat", "players",
 * "scores": {COLUMN: integer}, "turns", "outcome", "digest"}]} */
json_t *ladder_json(const struct ladder *ladder);
/* {"ladders": [the same, each row with "file" and "latest" too], "achievements": [...]} */
json_t *ladders_json(const struct ladders *ladders);

#endif
