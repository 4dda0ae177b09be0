/* A board's HTTP server, and the limits that let it face strangers.
 *
 * One thread moves all bytes and never waits for a client. Whatever needs a replay or the disk
 * queues for a second thread, so the page stays quick, and only one upload is ever unpacked. */
#ifndef CLI_WEB_HTTP_SERVER_H
#define CLI_WEB_HTTP_SERVER_H

#include "cli/board/score_store.h"

struct gate_limits {
    int64_t per_minute; /* uploads and replays, for each address */
    int64_t replay_ms;
    int64_t timeout_s; /* to send a whole request, and again to take the reply */
    bool proxied;      /* go by X-Forwarded-For */
};

/* Serves on a listening socket, which it closes, until interrupted(). */
enum karst_status gate_serve(struct hall *hall, int listener, struct gate_limits limits,
                             struct karst_error *error);

#endif
