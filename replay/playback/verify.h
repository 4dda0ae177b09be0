/* Replays a whole recording from turn 0, checks each keyframe against the replay, and gives the
 * result. */
#ifndef REPLAY_PLAYBACK_VERIFY_H
#define REPLAY_PLAYBACK_VERIFY_H

#include <sodium.h>

#include "replay/playback/playback.h"

struct verdict {
    uint64_t games, turns;   /* that replayed well */
    bool has_digest;         /* it is ok or unfinished, and holds a game */
    bool has_wrong_keyframe; /* that is its only damage */
    /* For a batch: BLAKE2b-256 over "karst batch" and its games' digests, in order. */
    uint8_t digest[DIGEST_SIZE];
};

/* A function that is called at turn 0 and after each record. If it fails, so does the playback. */
struct watcher {
    enum karst_status (*look)(void *context, struct playback *p, struct karst_error *error);
    void *context;
};

/* Both take a playback that has just been opened, and leave the status in it. `watcher` may be
 * NULL. */
struct verdict verify_file(struct playback *p, const struct watcher *watcher);
struct verdict verify_game(struct playback *p, uint64_t number, const struct watcher *watcher);

/* verify_file() in three steps, for a caller that has verified a batch's first games elsewhere. */
struct verifier {
    struct verdict verdict;
    crypto_generichash_state digest;
};

void verifier_begin(struct verifier *verifier);
void verifier_add(struct verifier *verifier, uint64_t turns, const uint8_t digest[DIGEST_SIZE]);
/* Verifies the games that lie ahead of the playback, which must be those not yet added. */
struct verdict verifier_finish(struct verifier *verifier, struct playback *p,
                               const struct watcher *watcher);

#endif
