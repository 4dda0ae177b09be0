/* The leaderboards and achievements that a set of recordings gives. */
#ifndef REPLAY_SCORES_HIGH_SCORES_H
#define REPLAY_SCORES_HIGH_SCORES_H

#include "replay/playback/playback.h"
#include "replay/scores/leaderboard.h"

/* Who first earned each of a game's feats. A name is empty if nobody has. */
struct achievements {
    struct {
        char name[KARST_MAX_NAME + 1];
        const char *path;
    } feats[KARST_MAX_FEATS];
};

struct high_scores {
    const struct karst_game *const *games;
    struct leaderboard *leaderboards; /* by game and then preset, custom rules last */
    size_t count;
    struct achievements *achievements; /* one for each of `games` */
    const char *latest_unranked;       /* why the game finished last does not count, or NULL */
    size_t skipped;                    /* recordings that could not be replayed */
    struct karst_error trouble;        /* with the last of those */

    /* Private. */
    struct buffer paths;
    uint8_t latest[DIGEST_SIZE];
    struct playback unfinished; /* of high_scores_add_some() */
};

/* Close them whatever happens, which leaves them zeroed. Zeroed ones may be closed. */
enum karst_status high_scores_open(struct high_scores *scores,
                                   const struct karst_game *const *games,
                                   struct karst_error *error);
void high_scores_close(struct high_scores *scores);

/* Replays a recording. Add the oldest first. `path` must outlive the scores. */
void high_scores_add(struct high_scores *scores, const char *path);
/* The same a piece at a time, for a caller with other work to do. It stops at the header of a game
 * that cannot count or is not among `games`, and notes no achievements and no trouble. Call it
 * until it gives true. */
bool high_scores_add_some(struct high_scores *scores, const char *path, int max_records);

/* The recording that a row came from, and whether that is the game that was finished last. */
const char *high_scores_path(const struct high_scores *scores, const struct score *row);
bool high_scores_is_latest(const struct high_scores *scores, const struct score *row);

/* The leaderboards that have a row. Each row has "latest" too, and if `with_files` "file". */
json_t *json_of_high_scores(const struct high_scores *scores, bool with_files);
/* [{"game", "name", "help", "earned_by", "file"}] */
json_t *json_of_achievements(const struct high_scores *scores);

#endif
