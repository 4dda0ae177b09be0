/* The page that shows one recording or two, and the frames that it asks for. */
#ifndef CLI_WEB_REPLAY_PAGE_H
#define CLI_WEB_REPLAY_PAGE_H

#include "cli/web/http_server.h"
#include "replay/view/replay_frames.h"

/* Replies with the document or, for the route `frames`, with just its JSON. Both take ?at=TURN. */
enum karst_status replay_page_answer(struct replay_frames *frames, enum replay_use use,
                                     struct http_request *request, bool as_json,
                                     struct karst_error *error);

#endif
