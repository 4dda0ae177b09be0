/* The screen that is a page: what it has to show, as JSON, and what a page may post to it. web.c
 * has the routes. */
#ifndef CLI_WEB_WEB_SCREEN_H
#define CLI_WEB_WEB_SCREEN_H

#include "cli/base/summaries.h"
#include "cli/web/page_server.h"
#include "cli/web/setup_form.h"
#include "replay/scores/high_scores.h"
#include "replay/screen/screen.h"
#include "replay/view/page_model.h"

struct web_screen {
    struct screen screen;
    struct loop_source source;
    struct page_server *server; /* whose held requests a change releases; or NULL */
    struct page_model model;

    json_t *published;    /* the rest of the state: cli/web/page/types.d.ts lists it */
    int64_t serial;       /* rises with every change */
    int64_t serial_shown; /* the latest that any page has had */
    int64_t erasures;
    int64_t ticket;
    bool is_ticket_used;
    const char *opens; /* what the key that is being taken asks of the page, or NULL */

    const struct karst_ui *ui;
    struct scene scene;    /* the latest, whose strings and party are no longer valid */
    struct path recording; /* the latest game's, or "" */
    struct setup_form form;

    /* The user's own best games of the kind that is offered, while they are being worked out. */
    const struct karst_game *scored[2];
    struct high_scores scores;
    struct summary_task scoring;
    struct listing recordings;
    size_t recordings_done;
};

/* Close it whatever happens. It must not be moved. */
bool web_screen_open(struct web_screen *web, struct loop *loop,
                     void (*close)(struct screen *screen));
void web_screen_close(struct web_screen *web);
/* Puts in the state that karst is stopping. */
void web_screen_say_closed(struct web_screen *web);

/* The state, with the log and the bitmaps from those numbers on. */
json_t *web_screen_state(struct web_screen *web, int64_t log, int64_t bitmaps,
                         struct page_room room);
/* Gives an HTTP status, and a reply unless there is no such path. */
unsigned web_screen_post(struct web_screen *web, const char *path, json_t *posted,
                         bool needs_ticket, json_t **reply);

#endif
