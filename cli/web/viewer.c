/* The replay viewer, served or written to a file. */
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/store.h"
#include "cli/commands/flags/files.h"
#include "cli/web/page_server.h"
#include "cli/web/replay_frames.h"
#include "cli/web/web.h"

enum { MAX_SIDES = 2 };

struct viewer {
    const struct args *args;
    const char *const *paths;
    int count;
    struct reel reel;
};

/* The recordings are read afresh each time, so a reload shows a game that has gone on since. */
static enum karst_status make_page(const struct viewer *viewer, struct reel reel,
                                   struct http_request *request, bool as_json,
                                   struct karst_error *error)
{
    struct playback sides[MAX_SIDES];
    int opened = 0;
    bool ready = true;
    for (; opened < viewer->count && ready; opened++) {
        struct playback *p = &sides[opened];
        ready = open_chosen_game(viewer->args, viewer->paths[opened], RUN_WITH_EVENTS, NULL, p);
    }
    if (ready && as_json)
        http_reply_json(request, MHD_HTTP_OK, reel_json(reel, sides, opened));
    else if (ready)
        reel_page(http_reply_page(request), reel, sides, opened);
    enum karst_status last = playback_close(&sides[--opened], ready ? NULL : error);
    while (opened > 0)
        playback_close(&sides[--opened], NULL);
    return ready ? KARST_OK : last;
}

static void answer(void *context, struct http_request *request, const char *path, json_t *posted)
{
    const struct viewer *viewer = context;
    if (posted || (path[0] && strcmp(path, "frames") != 0))
        return;
    struct reel reel = viewer->reel;
    reel.at = (uint32_t)least(http_request_number(request, "at", reel.at), RUN_MAX_TURNS);
    struct karst_error error;
    if (make_page(viewer, reel, request, path[0], &error) != KARST_OK)
        page_server_refuse(request, MHD_HTTP_GONE, error.message);
}

static enum karst_status compare(const struct viewer *viewer, struct diff **diff,
                                 struct karst_error *error)
{
    int64_t number = 0;
    if (args_whole(viewer->args, "game", 0, INT64_MAX, &number, error) != KARST_OK)
        return KARST_REFUSED;
    struct diff_request request = {
        .paths = viewer->paths, .count = viewer->count, .games = catalog_games(), .game = number};
    return diff_recordings(&request, diff, error);
}

static enum karst_status serve(struct viewer *viewer, struct karst_error *error)
{
    const struct diff *diff = viewer->reel.diff;
    int64_t at = diff && diff->cause != CAUSE_NONE ? diff->turn : 0;
    if (args_whole(viewer->args, "at", 0, RUN_MAX_TURNS, &at, error) != KARST_OK)
        return KARST_REFUSED;
    viewer->reel.at = (uint32_t)at;
    struct loop loop = LOOP(&system_clock);
    struct page_server server = {.answer = answer, .context = viewer};
    enum karst_status status = page_server_open(&server, args_text(viewer->args, "web"),
                                                args_text(viewer->args, "skin"), &loop, error);
    while (status == KARST_OK && !interrupted())
        loop_once(&loop);
    page_server_close(&server);
    return status;
}

/* What there is of a damaged game is shown first, and its trouble is the command's afterwards. */
static enum karst_status serve_one(struct viewer *viewer, struct karst_error *error)
{
    struct playback p;
    enum karst_status status = KARST_OK;
    if (open_chosen_game(viewer->args, viewer->paths[0], RUN_QUIET, NULL, &p)) {
        playback_drain(&p);
        status = serve(viewer, error);
    }
    enum karst_status played = playback_close(&p, status == KARST_OK ? error : NULL);
    return status == KARST_OK ? played : status;
}

enum karst_status web_replay(const struct args *args, const char *const *paths, int count,
                             struct karst_error *error)
{
    assert(count >= 1 && count <= MAX_SIDES);
    struct viewer viewer = {
        args, paths, count, {.paged = true, .reveal = args_has(args, "reveal")}};
    if (count == 1)
        return serve_one(&viewer, error);
    struct diff *diff = NULL;
    enum karst_status status = compare(&viewer, &diff, error);
    viewer.reel.diff = diff;
    if (status == KARST_OK)
        status = serve(&viewer, error);
    diff_free(diff);
    return status;
}

enum karst_status web_export(struct playback *p, uint32_t at, FILE *out, struct karst_error *error)
{
    struct buffer page = {0};
    reel_page(&page, (struct reel){.at = at}, p, 1);
    enum karst_status status = KARST_OK;
    if (page.failed)
        status = fail_memory(error);
    else if (at > p->run.turn)
        status = fail(error, KARST_REFUSED, "--at can be %" PRIu32 " at most: the game ends there",
                      p->run.turn);
    else if (fwrite(page.data, 1, page.size, out) != page.size)
        status = fail(error, KARST_SYSTEM, "cannot write the page: %s", strerror(errno));
    buffer_free(&page);
    return status;
}
