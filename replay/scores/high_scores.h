/* The leaderboards and achievements that a set of recordings gives. */
#ifndef REPLAY_SCORES_HIGH_SCORES_H
#define REPLAY_SCORES_HIGH_SCORES_H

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
    char latest_unranked[REASON_SIZE]; /* why the game finished last does not count, or "" */
    size_t skipped;                    /* recordings that could not be replayed */
    struct karst_error trouble;        /* with the last of those */

    /* Private. */
    struct buffer paths;
    uint8_t latest[DIGEST_SIZE];
};

/* Close them whatever happens, which leaves them zeroed. Zeroed ones may be closed. */
enum karst_status high_scores_open(struct high_scores *scores,
                                   const struct karst_game *const *games,
                                   struct karst_error *error);
void high_scores_close(struct high_scores *scores);

/* Add the oldest recording first. `path` must outlive the scores. */
void high_scores_add(struct high_scores *scores, const struct summary *summary, const char *path);
/* Takes a recording that its header has ruled out as the latest, whether or not it was finished. */
void high_scores_pass_over(struct high_scores *scores, const struct summary *summary);

/* The recording that a row came from, and whether that is the game that was finished last. */
const char *high_scores_path(const struct high_scores *scores, const struct score *row);
bool high_scores_is_latest(const struct high_scores *scores, const struct score *row);

/* The leaderboards that have a row. Each row has "latest" too, and if `with_files` "file". */
json_t *json_of_high_scores(const struct high_scores *scores, bool with_files);
/* [{"game", "name", "help", "earned_by", "file"}] */
json_t *json_of_achievements(const struct high_scores *scores);

#endif
