/* The page that shows one recording, or two side by side, and the frames that it asks for. */
#ifndef CLI_WEB_REPLAY_PAGE_H
#define CLI_WEB_REPLAY_PAGE_H

#include "cli/web/http_server.h"
#include "cli/web/web.h"
#include "replay/diff/diff.h"
#include "replay/view/replay_frames.h"

enum replay_use {
    REPLAY_SERVED,   /* to this user: the clips are short, and so quick to make */
    REPLAY_ON_BOARD, /* to strangers: the clips are long, as requests are limited, and no file is
                        named */
    REPLAY_EXPORTED, /* with one long clip, and no way to get more */
};

/* It points into itself, so it must not be moved. A zeroed one may be closed. */
struct replay_page {
    enum replay_use use;
    uint32_t at; /* the turn to show unless a request names another */
    int count;
    struct replay_frames sides[2];
    struct diff *diff; /* NULL with one recording */
};

/* What `replay` points to must outlive the page. Close it whatever happens. */
enum karst_status replay_page_open(struct replay_page *page, const struct web_replay *replay,
                                   enum replay_use use, struct karst_error *error);
void replay_page_close(struct replay_page *page);

/* Replies with the document or, for the route `frames`, with just its JSON. Both take ?at=TURN. */
enum karst_status replay_page_answer(struct replay_page *page, struct http_request *request,
                                     bool as_json, struct karst_error *error);

#endif
