/* The private server behind --web. All of its paths begin with a random token, and it answers only
 * its own page. It has no thread: it runs on the event loop. */
#ifndef CLI_WEB_SERVER_H
#define CLI_WEB_SERVER_H

#include "cli/play/screen.h"
#include "cli/web/http.h"

enum { SERVER_MAX_CONNECTIONS = 64, SERVER_TOKEN_BYTES = 16 };

/* A request that has passed the guards. */
struct visit {
    struct MHD_Connection *connection;
    const char *path; /* after the token and its slash */
    json_t *body;     /* the object of a POST; NULL for a GET */
    bool was_held;
};

struct server {
    /* Set these three before server_open(). */
    enum MHD_Result (*answer)(void *context, const struct visit *visit);
    void *context;
    struct loop *loop;

    struct loop_source source;
    struct MHD_Daemon *daemon;
    char token[2 * SERVER_TOKEN_BYTES + 1];
    struct MHD_Connection *held[SERVER_MAX_CONNECTIONS];
    int held_count;
    int64_t release_ms;
    bool released; /* the daemon must be run to notice that, and gives no sign of it */
    int busy;      /* requests that have begun, and whose replies have not all gone */
};

/* Listens where --web says, and prints the URL. From here on Ctrl-C is a request to quit. A server
 * that is zeroed, or failed to open, may be closed. */
enum karst_status server_open(struct server *server, const char *address, const char *skin,
                              struct karst_error *error);
void server_close(struct server *server);

/* In place of a reply: keeps a visit waiting until server_release(), or for some seconds at most.
 * It is then put to answer() again, with `was_held` set. */
enum MHD_Result server_hold(struct server *server, const struct visit *visit);
void server_release(struct server *server);

#endif
