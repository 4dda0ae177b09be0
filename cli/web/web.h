/* karst in a browser: all that the commands need of it. Built with WEB=0, these say so and fail. */
#ifndef CLI_WEB_WEB_H
#define CLI_WEB_WEB_H

#include <stdio.h>

#include "cli/loop/loop.h"
#include "replay/screen/screen.h"
#include "replay/view/replay_frames.h"

#if WITH_WEB

/* Serves the page at the address that --web gave, and prints its URL. `skin` may be NULL. */
enum karst_status web_open(const char *address, const char *skin, struct loop *loop,
                           struct screen **screen, struct karst_error *error);
/* The same for the viewer, until Ctrl-C. */
enum karst_status web_serve_replay(const struct replay_request *replay, const char *address,
                                   const char *skin, struct karst_error *error);
/* Writes the viewer as one file. A long game is cut to the turns around `at`. */
enum karst_status web_export(const struct replay_request *replay, FILE *out,
                             struct karst_error *error);

#else

#define WEB_LEFT_OUT(error)    \
    fail(error, KARST_REFUSED, \
         "this karst was built with WEB=0, so it has no web page; build it again with plain make")
#define web_open(address, skin, loop, screen, error) WEB_LEFT_OUT(error)
#define web_serve_replay(replay, address, skin, error) ((void)(replay), WEB_LEFT_OUT(error))
#define web_export(replay, out, error) ((void)(replay), (void)(out), WEB_LEFT_OUT(error))

#endif

#endif
