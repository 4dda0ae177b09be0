/* Posting games to a board, as a source on the event loop.
 *
 * A game goes into that board's outbox on the disk before it is sent, and leaves only once the
 * board has taken or refused it. A board takes the same game twice without harm. One that asks for
 * a pause with Retry-After gets it. */
#ifndef CLI_BOARD_UPLOAD_H
#define CLI_BOARD_UPLOAD_H

#include "cli/base/output.h"
#include "cli/loop/loop.h"

/* NULL stands for no board, and then these functions do nothing. */
struct uploader;

struct upload_options {
    const char *url; /* as it was typed; NULL or "none" for no board */
    struct loop *loop;
    /* Gets each line of news, already escaped, from uploader_post() until uploader_close().
     * `link` is a URL that follows the line, or NULL. */
    void (*say)(void *context, const char *line, const char *link);
    void *context;
};

#if WITH_WEB

/* Refuses a URL that is not http or https. It sends nothing yet. */
enum karst_status uploader_open(struct uploader **opened, struct upload_options options,
                                struct karst_error *error);
/* Starts to post a finished game's recording, after any that are waiting, and returns at once. */
void uploader_post(struct uploader *uploader, const char *path);
/* Turns the loop until all is sent, Ctrl-C comes, or 8 seconds have passed since uploader_post().
 * What is unsent then stays in the outbox. */
void uploader_close(struct uploader *uploader);

/* Posts some recordings or folders, after whatever is waiting, and reports on stdout. It gives
 * KARST_DIVERGED if a game was refused. */
enum karst_status upload_files(const char *url, char *const *paths, int count,
                               struct karst_error *error);

#else

#define UPLOAD_LEFT_OUT "this karst was built with WEB=0, so it cannot post to a board"
#define uploader_post(uploader, path) ((void)(uploader), (void)(path))
#define uploader_close(uploader) ((void)(uploader))
#define upload_files(url, paths, count, error) fail(error, KARST_REFUSED, UPLOAD_LEFT_OUT)

static inline enum karst_status
uploader_open(struct uploader **opened, struct upload_options options, struct karst_error *error)
{
    (void)error;
    *opened = NULL;
    if (options.url)
        notify("(" UPLOAD_LEFT_OUT ")");
    return KARST_OK;
}

#endif

#endif
