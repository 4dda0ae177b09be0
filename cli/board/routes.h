/* What a board answers to each request. docs/board.md lists the routes. */
#ifndef CLI_BOARD_ROUTES_H
#define CLI_BOARD_ROUTES_H

#include "cli/web/http_server.h"
#include "replay/scores/score_store.h"

/* Whether a request needs the disk or a replay. Only the store's own thread may answer those. */
bool route_is_heavy(const struct http_request *request);
/* `replay_ms` is the processor time that checking an upload may take. */
void route_answer(struct score_store *store, struct http_request *request, int64_t replay_ms);
/* The refusal is for now if the status is 429 or 5xx, and otherwise for good. */
void route_refuse(struct http_request *request, unsigned status, const char *format, ...)
    KARST_PRINTF(3, 4);

#endif
