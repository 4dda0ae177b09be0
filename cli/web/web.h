/* karst in a browser: all that the commands need of it. Built with WEB=0, these say so and fail. */
#ifndef CLI_WEB_WEB_H
#define CLI_WEB_WEB_H

#include <stdio.h>

#include "cli/base/request.h"
#include "cli/commands/flags/args.h"
#include "cli/play/screen.h"

#if WITH_WEB

/* Serves the page where --web says, and prints its URL. */
enum karst_status web_open(const char *address, const char *skin, struct loop *loop,
                           struct screen **screen, struct karst_error *error);

/* Serves the viewer for one or two recordings, as --web, --game and --at say, until Ctrl-C. */
enum karst_status web_replay(const struct args *args, const char *const *paths, int count,
                             struct karst_error *error);
/* The viewer as one file, for a playback with events that is at turn 0. The playback's own trouble
 * is left in it. A long game is cut to the turns around `at`. */
enum karst_status web_export(struct playback *p, uint32_t at, FILE *out, struct karst_error *error);

#else

#define WEB_LEFT_OUT(error)    \
    fail(error, KARST_REFUSED, \
         "this karst was built with WEB=0, so it has no web page; build it again with plain make")
#define web_open(address, skin, loop, screen, error) WEB_LEFT_OUT(error)
#define web_replay(args, paths, count, error) ((void)(paths), WEB_LEFT_OUT(error))
#define web_export(p, at, out, error) ((void)(p), (void)(at), (void)(out), WEB_LEFT_OUT(error))

#endif

#endif
