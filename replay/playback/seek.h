/* Going to any turn of a recording, backwards or forwards.
 *
 * The first seek scans the recording without running the rules, to check its checksums and to find
 * its keyframes and its last turn. Each seek then plays on from the nearest of these: where it is
 * already, a seek point that an earlier seek left in memory, a keyframe, or turn 0. No keyframe is
 * used while the session has a follower that needs every turn.
 *
 * A hash is checked the first time that its turn is played, so a divergence is found only by a seek
 * that passes through it. The keyframes are then given up, and the game is played from turn 0 to
 * find the first turn that is wrong. `turns` and `status` say what is known so far.
 *
 * A turn takes in all that follows its inputs: joins, leaves, edits, chat and the end. */
#ifndef REPLAY_PLAYBACK_SEEK_H
#define REPLAY_PLAYBACK_SEEK_H

#include "replay/playback/seek_point.h"

/* A seek points into itself, so it must not be moved. A zeroed one may be closed. */
struct seek {
    /* At the end of the turn last sought. It may be driven on from there with playback_next(), if
     * the session is given each step. */
    struct playback playback;
    struct karst_setup setup; /* as it was at turn 0 */
    unsigned moves;           /* counts the seeks so far */

    /* These are known after a scan. */
    uint32_t turns; /* the last that can be reached */
    /* KARST_OK or KARST_UNFINISHED; or else why nothing after `turns` can be reached. */
    enum karst_status status;
    struct karst_error trouble;

    /* Callers may set these before the first seek. */
    bool ignores_keyframes;
    bool lenient; /* go on past a hash or signature that is wrong */
    /* Called at turn 0 and after each record that is played, once the session has followed it. */
    void (*on_record)(void *context, struct playback *p);
    void *context;
    const struct karst_tracer
        *tracer;  /* gets the draws of the turn that is sought, and no others */
    void *before; /* room for the state one turn before that one; at turn 0, for its own */

    /* Private. */
    struct karst_session *session;
    unsigned follower_changes; /* the session's count when `points` was opened */
    struct seek_points points;
    struct seek_position start;
    struct record header;
    struct buffer keyframes;   /* a struct seek_position just before each, in order */
    uint8_t *played, *notable; /* a bit for each turn; NULL until the scan */
    uint64_t trouble_offset;
    bool must_restart; /* the followers are not where the playback is */
};

/* Opens game `number` of a file, at turn 0. One that is damaged or diverges later on still opens.
 * `path` must outlive the seek. */
enum karst_status seek_open(struct seek *seek, const char *path,
                            const struct karst_game *const *games, uint64_t number,
                            struct karst_error *error);
void seek_close(struct seek *seek);
/* Opens a replay session, whose bots and listeners then follow every seek. Close it first. */
void seek_open_session(struct seek *seek, struct karst_session *session);

/* Scans, unless that has been done. It leaves the playback where it is. */
enum karst_status seek_scan(struct seek *seek, struct karst_error *error);
/* Goes to the end of a turn, or to the last if there are fewer. The last `told` turns up to there
 * are all played, and the session is catching up on any before them. */
enum karst_status seek_to(struct seek *seek, uint32_t turn, uint32_t told,
                          struct karst_error *error);
/* Refuses a turn that is known to lie beyond the last. */
enum karst_status seek_check_turn(const struct seek *seek, uint32_t turn,
                                  struct karst_error *error);
/* The recording's trouble, with its path, as playback_close() gives it; or KARST_OK. */
enum karst_status seek_trouble(const struct seek *seek, struct karst_error *error);
/* Has the next seek give its followers turn 0 first, even if it could go on from where it is. */
void seek_restart_next(struct seek *seek);
/* Call this when a listener will learn something else from the same turns than it did before. */
void seek_forget_followers(struct seek *seek);

/* Finds the nearest turn after `turn` (direction 1) or before it (-1) with a notable event, or -1.
 * It may have to seek in order to look, and then does not come back. */
enum karst_status seek_notable(struct seek *seek, uint32_t turn, int direction, int64_t *found,
                               struct karst_error *error);

/* These are for code that drives the playback itself, and need a scan. */

/* The first of the `count` turns that end with `turn`, or 0 if there are not so many. */
static inline uint32_t first_of_last_turns(uint32_t turn, uint32_t count)
{
    return count > turn ? 0 : turn + 1 - count;
}

/* Goes to the last usable keyframe before a turn, or else to turn 0. No follower is told. */
void seek_to_keyframe(struct seek *seek, uint32_t turn);
/* Whether a seek has played the whole of a turn, and so checked its hashes. */
bool seek_has_played(const struct seek *seek, uint32_t turn);
/* Gives up the keyframes, and everything that was worked out from them. */
void seek_drop_keyframes(struct seek *seek);

#endif
