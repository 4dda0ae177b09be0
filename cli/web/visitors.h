/* The pages of a game in real time. Each has a WebSocket, and a screen of its own: the first has
 * the server's, and each later one is offered to the owner as another player.
 *
 * A page names itself by `id`, which it keeps over a reload. It sends what it would otherwise post,
 * as {"path", ...} with no ticket, and {"path": "room", "columns", "rows", "touch", "width",
 * "height", "hidden"}. Whenever its screen has changed it is sent the parts of the state that have,
 * with the drawings abridged, and "answers" to its messages. A page that is slow or hidden misses
 * frames, and holds nobody up. */
#ifndef CLI_WEB_VISITORS_H
#define CLI_WEB_VISITORS_H

#include "cli/web/web_screen.h"
#include "cli/web/websocket.h"

enum { MAX_VISITORS = KARST_MAX_SEATS, MAX_HELD_KEYS = 16 };

struct visitor {
    struct web_screen own;  /* of any but the first */
    struct web_screen *web; /* NULL in an empty place */
    char id[KARST_MAX_NAME + 1];
    struct websocket socket;
    int64_t away_since_us;

    int64_t serial, logged, bitmaps; /* what it has been sent */
    json_t *sent, *answers;
    struct page_room room;
    bool is_hidden;
    int held_keys[MAX_HELD_KEYS], held_count;
};

/* It must not be moved. */
struct visitors {
    struct visitor all[MAX_VISITORS];
    struct loop_source source;
};

void visitors_open(struct visitors *visitors, struct web_screen *first);
void visitors_close(struct visitors *visitors);
/* Answers a request for a socket. */
void visitors_admit(struct visitors *visitors, struct http_request *request);

#endif
