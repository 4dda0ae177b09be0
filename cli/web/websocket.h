/* The server's end of a WebSocket, over wslay, on a connection that libmicrohttpd has upgraded. It
 * carries JSON, and never waits. */
#ifndef CLI_WEB_WEBSOCKET_H
#define CLI_WEB_WEBSOCKET_H

#include <wslay/wslay.h>

#include "cli/web/http_server.h"

/* Zeroed, it is closed. It must not be moved. */
struct websocket {
    bool is_new; /* it has just opened; its owner clears this */

    /* Private. */
    wslay_event_context_ptr events;
    struct MHD_UpgradeResponseHandle *handle;
    int fd, reads_left;
    json_t *inbox;
    int64_t heard_us;
};

/* Whether a request asks for a WebSocket of the version that there is. */
bool websocket_is_asked_for(const struct http_request *request);
/* Replies to such a request. Once the reply has gone the socket opens, in place of any before. */
void websocket_accept(struct websocket *socket, struct http_request *request);
/* Sends what it can, with a close code unless that is 0, and hangs up. */
void websocket_close(struct websocket *socket, uint16_t code);
bool websocket_is_open(const struct websocket *socket);

/* For a source on the loop. Serving closes a socket whose peer has gone, or has long been silent.
 */
void websocket_prepare(struct websocket *socket, struct loop *loop);
void websocket_serve(struct websocket *socket, struct loop *loop);

/* The next JSON object that has come, for the caller to release; or NULL. */
json_t *websocket_take(struct websocket *socket);
/* Whether all that was sent has been handed to the system. */
bool websocket_is_idle(const struct websocket *socket);
void websocket_send(struct websocket *socket, const json_t *value);

#endif
