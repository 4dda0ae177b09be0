/* A socket for an HTTP server to listen on, and the URL that reaches it. */
#ifndef CLI_WEB_LISTENER_H
#define CLI_WEB_LISTENER_H

#include "core/text.h"

struct listener {
    int fd;
    bool is_local; /* only this machine can connect */
    char url[320]; /* "http://HOST:PORT", by an address that others can reach if they may */
};

/* Listens where a person asked: at ADDR:PORT, [IPV6]:PORT, ADDR or PORT. ADDR is loopback if it is
 * left out, and "lan" stands for every address. Port 0 is any that is free. */
enum karst_status listener_open(struct listener *listener, const char *where, int usual_port,
                                struct karst_error *error);

#endif
