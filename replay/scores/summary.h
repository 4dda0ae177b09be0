/* A summary is all that lists, leaderboards and achievements need of a recording. It takes a replay
 * from turn 0 to work one out. Of a batch, only the header is read. */
#ifndef REPLAY_SCORES_SUMMARY_H
#define REPLAY_SCORES_SUMMARY_H

#include "replay/playback/playback.h"

enum { REASON_SIZE = 48 };

struct summary {
    enum karst_status status; /* where the playback stopped */
    struct karst_error error;
    struct karst_setup setup; /* without its file's text; its game is NULL if that is not known */
    bool is_batch, has_begun, ended;
    enum ending ending;
    uint32_t turns;
    unsigned seated;
    int outcome;                 /* if it has ended; otherwise KARST_PLAYING */
    uint8_t digest[DIGEST_SIZE]; /* if it has ended */

    /* scores_ruled_out() and scores_unranked(), or "". The first is known from the header on. */
    char ruled_out[REASON_SIZE], unranked[REASON_SIZE];
    /* These are for a game that is ranked. */
    unsigned had_turn;
    int64_t scores[KARST_MAX_SEATS][KARST_MAX_SCORES];
    uint32_t feats[KARST_MAX_SEATS]; /* a bit each */
};

/* Opens a playback, which the caller must close, and begins its summary. */
void summary_begin(struct summary *summary, struct playback *p, const char *path,
                   const struct karst_game *const *games);
/* Replays up to so many more records. True once the summary is whole. */
bool summary_continue(struct summary *summary, struct playback *p, uint64_t max_records);
/* Fills in all but `ruled_out` and `feats`, from a playback that has gone as far as it goes. */
void summary_conclude(struct summary *summary, const struct playback *p);

/* The outcome's name, or NULL. */
const char *summary_outcome(const struct summary *summary);

/* The game must be known. The bytes are good only for the same build of the same rules. */
void summary_encode(const struct summary *summary, struct buffer *out);
/* False unless the bytes are just a summary of one of `games`. */
bool summary_decode(struct cursor in, const struct karst_game *const *games,
                    struct summary *summary);

#endif
