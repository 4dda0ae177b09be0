/* A board's server, with the limits that let it face strangers.
 *
 * The loop's thread moves all bytes. Whatever needs a replay or the disk queues for a worker
 * thread, so the page stays quick, and only one upload is unpacked at a time. */
#ifndef CLI_BOARD_BOARD_SERVER_H
#define CLI_BOARD_BOARD_SERVER_H

#include "replay/scores/score_store.h"

struct board_limits {
    int64_t per_minute; /* uploads and replays, for each address */
    int64_t replay_ms;  /* of processor time, for one upload */
    int64_t timeout_s;  /* to send a whole request, and again to take the reply */
    bool proxied;       /* take addresses from X-Forwarded-For */
};

/* Serves on a listening socket, which it closes, until interrupted(). */
enum karst_status board_serve(struct score_store *store, int listener, struct board_limits limits,
                              struct karst_error *error);

#endif
