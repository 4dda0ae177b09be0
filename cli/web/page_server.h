/* The private server behind --web. All of its paths begin with a random token, and it answers only
 * its own page. */
#ifndef CLI_WEB_PAGE_SERVER_H
#define CLI_WEB_PAGE_SERVER_H

#include "cli/web/http_server.h"

enum { PAGE_TOKEN_BYTES = 16 };

struct page_server {
    /* Set these two first. answer() gets each request that has passed the guards, with its path
     * after the token, and the object of a POST or NULL. If it neither replies nor holds the
     * request, the reply is 404. */
    void (*answer)(void *context, struct http_request *request, const char *path, json_t *posted);
    void *context;

    /* Private. */
    struct http_server http;
    struct loop_ticker hold_timer;
    char token[2 * PAGE_TOKEN_BYTES + 1];
    struct http_request *held;
};

/* Listens at an address as listener_open() takes it, and prints the URL, with a skin in it unless
 * that is NULL. From here on Ctrl-C is a request to quit. Close the server whatever happens. */
enum karst_status page_server_open(struct page_server *server, const char *address,
                                   const char *skin, struct loop *loop, struct karst_error *error);
/* Turns the loop for a moment, if replies are still on their way out. */
void page_server_close(struct page_server *server);

/* Long polling: keeps a request waiting until page_server_release(), or for some seconds at most.
 * answer() then gets it again, with `was_suspended` set. */
void page_server_hold(struct page_server *server, struct http_request *request);
void page_server_release(struct page_server *server);

/* Replies with one line of plain text. */
void page_server_refuse(struct http_request *request, unsigned status, const char *line);

#endif
