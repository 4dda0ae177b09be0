/* What each of karst's HTTP servers needs: a socket to listen on, and replies with safe headers. */
#ifndef CLI_WEB_HTTP_H
#define CLI_WEB_HTTP_H

#include <jansson.h>
#include <microhttpd.h>

#include "core/bytes.h"
#include "core/text.h"

struct listener {
    int fd;        /* for MHD_OPTION_LISTEN_SOCKET; the daemon then closes it */
    bool is_local; /* only this machine can connect */
    char url[320]; /* "http://HOST:PORT", by an address that others can reach if they may */
};

/* Listens where a person asked: at ADDR:PORT, [IPV6]:PORT, ADDR or PORT. ADDR is loopback if it is
 * left out, and "lan" stands for every address. Port 0 is any that is free. */
enum karst_status http_listen(struct listener *listener, const char *where, int usual_port,
                              struct karst_error *error);

/* A copy of some bytes with the safe headers, for a caller that adds more; or NULL. */
struct MHD_Response *http_response(const char *type, const void *bytes, size_t size);

/* Each of these queues a reply, and is what an access handler returns. */

enum MHD_Result http_send(struct MHD_Connection *connection, unsigned status, const char *type,
                          const void *bytes, size_t size);
/* Frees the page. */
enum MHD_Result http_send_page(struct MHD_Connection *connection, unsigned status,
                               struct buffer *page);
/* Releases the value. */
enum MHD_Result http_send_json(struct MHD_Connection *connection, unsigned status, json_t *value);
/* One line of plain text. */
enum MHD_Result http_send_text(struct MHD_Connection *connection, unsigned status,
                               const char *format, ...) KARST_PRINTF(3, 4);

/* Parts of a request, or NULL. */
const char *http_header(struct MHD_Connection *connection, const char *name);
const char *http_query(struct MHD_Connection *connection, const char *name);
/* A query's whole number of 0 or more; `otherwise` if it is missing or is anything else. */
int64_t http_query_number(struct MHD_Connection *connection, const char *name, int64_t otherwise);

#endif
