/* An HTTP server as a source on the event loop, over libmicrohttpd. The page and the board each
 * have one. It never waits for a client, and it hangs up on one that is too slow. */
#ifndef CLI_WEB_HTTP_SERVER_H
#define CLI_WEB_HTTP_SERVER_H

#include <jansson.h>
#include <microhttpd.h>
#include <stdatomic.h>

#include "cli/loop/loop.h"
#include "core/bytes.h"
#include "core/text.h"

/* An older libmicrohttpd has other names for these. */
#if MHD_VERSION < 0x00095500
#error "karst needs libmicrohttpd 0.9.55 or later; `make WEB=0` builds without it"
#elif MHD_VERSION < 0x00097002
typedef int http_verdict;
#else
typedef enum MHD_Result http_verdict;
#endif
#ifndef MHD_HTTP_CONTENT_TOO_LARGE
#define MHD_HTTP_CONTENT_TOO_LARGE 413
#endif
#ifndef MHD_HTTP_UNPROCESSABLE_CONTENT
#define MHD_HTTP_UNPROCESSABLE_CONTENT 422
#endif

enum { HTTP_MAX_CONNECTIONS = 256 };

struct http_reply {
    unsigned status; /* 0 while there is none */
    const char *type;
    struct buffer bytes;
    const char *allow;  /* the methods that the path takes, or NULL */
    int64_t retry_in_s; /* or 0 */

    /* To switch to a WebSocket: what is called once the reply has gone, and its context. It gets
     * the request too, and must take away its deadline. */
    MHD_UpgradeHandler upgrade;
    void *upgraded;
    char accept[32];
};

/* A connection, and the request that it is making. */
struct http_request {
    struct MHD_Connection *connection; /* NULL if this slot is free */
    const char *method, *path;         /* NULL between requests */
    uint64_t stated_size;              /* of the body */
    struct buffer body;
    struct http_reply reply;
    bool was_suspended;
    struct http_request *next; /* for the owner's list of suspended requests */

    int64_t deadline_us;

    /* Private. */
    size_t held;
};

struct http_server {
    /* The owner sets these. The first two are called for the headers and after each piece of the
     * body, and may refuse a request by giving it a reply. The third gets each whole request that
     * has no reply yet, and either gives it one or suspends it. */
    void (*on_head)(void *context, struct http_request *request);
    void (*on_body)(void *context, struct http_request *request);
    void (*on_request)(void *context, struct http_request *request);
    void *context;
    unsigned max_connections, max_from_one_address; /* the second may be 0, for no limit */
    int64_t timeout_s; /* to send a whole request, and again to take the reply */

    atomic_size_t held; /* bytes of bodies and replies that are in memory */

    /* Private. */
    struct loop *loop;
    struct loop_source source;
    struct MHD_Daemon *daemon;
    int wake_pipe[2]; /* resuming a connection does not by itself end the loop's wait */
    struct http_request requests[HTTP_MAX_CONNECTIONS];
};

/* Takes over a listening socket. Close the server whatever happens, once nothing is suspended. */
enum karst_status http_server_open(struct http_server *server, int listener, struct loop *loop,
                                   struct karst_error *error);
void http_server_close(struct http_server *server);
/* Whether a request has begun whose reply has not all gone. */
bool http_server_is_busy(const struct http_server *server);

/* A suspended request belongs to the caller, and any one thread may use it and then resume it. If
 * it has no reply by then, on_request() gets it again. */
void http_suspend(struct http_request *request);
void http_resume(struct http_server *server, struct http_request *request);

/* Parts of a request, or NULL. */
const char *http_request_header(const struct http_request *request, const char *name);
const char *http_request_query(const struct http_request *request, const char *name);
/* A query's whole number of 0 or more; `otherwise` if it is missing or is anything else. */
int64_t http_request_number(const struct http_request *request, const char *name,
                            int64_t otherwise);
/* Whether the method is GET or HEAD. */
bool http_request_reads(const struct http_request *request);

/* These replace the reply. The first gives the buffer to write a page into, and the second releases
 * its value. */
struct buffer *http_reply_page(struct http_request *request);
void http_reply_json(struct http_request *request, unsigned status, json_t *value);
void http_reply_bytes(struct http_request *request, unsigned status, const char *type,
                      const void *bytes, size_t size);

#endif
