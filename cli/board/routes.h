/* What a board answers to each request, apart from any network. docs/board.md lists the routes. */
#ifndef CLI_BOARD_ROUTES_H
#define CLI_BOARD_ROUTES_H

#include "cli/board/score_store.h"

struct question {
    const char *method, *path;
    const char *game, *preset; /* from the query, or NULL */
    uint32_t at;               /* the turn at which a replay opens */
    struct buffer body;
    int64_t replay_ms; /* the most that judging it may take */
};

struct reply {
    unsigned status; /* 0 while there is none */
    const char *type;
    struct buffer bytes;
    const char *allow;  /* the methods that the path takes, after another one */
    int64_t retry_in_s; /* or 0 */
};

/* Only such a question has a use for its body. */
bool route_posts_game(const struct question *question);
/* Whether a question needs the disk or a replay. Those are for the hall's own thread; any thread
 * may answer the rest. */
bool route_is_heavy(const struct question *question);
void route_answer(struct hall *hall, const struct question *question, struct reply *reply);

/* Says no: for now if the status is 429 or 5xx, and otherwise for good. */
void reply_no(struct reply *reply, unsigned status, const char *format, ...) KARST_PRINTF(3, 4);

#endif
