/* The replay viewer, served or written to a file. */
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/store.h"
#include "cli/commands/flags/files.h"
#include "cli/web/reel.h"
#include "cli/web/server.h"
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
                                   struct buffer *page, struct karst_error *error)
{
    struct playback sides[MAX_SIDES];
    int opened = 0;
    bool ready = true;
    for (; opened < viewer->count && ready; opened++) {
        struct playback *p = &sides[opened];
        ready = open_chosen_game(viewer->args, viewer->paths[opened], RUN_WITH_EVENTS, NULL, p);
    }
    if (ready)
        reel_page(page, reel, sides, opened);
    enum karst_status last = playback_close(&sides[--opened], ready ? NULL : error);
    while (opened > 0)
        playback_close(&sides[--opened], NULL);
    return ready ? KARST_OK : last;
}

static enum MHD_Result answer(void *context, const struct visit *visit)
{
    const struct viewer *viewer = context;
    if (visit->body || visit->path[0])
        return http_send_text(visit->connection, MHD_HTTP_NOT_FOUND, "There is no such page.");
    struct reel reel = viewer->reel;
    reel.at = (uint32_t)least(http_query_number(visit->connection, "at", reel.at), RUN_MAX_TURNS);
    struct buffer page = {0};
    struct karst_error error;
    if (make_page(viewer, reel, &page, &error) != KARST_OK)
        return http_send_text(visit->connection, MHD_HTTP_GONE, "%s", error.message);
    return http_send_page(visit->connection, MHD_HTTP_OK, &page);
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
    struct server server = {.answer = answer, .context = viewer, .loop = &loop};
    enum karst_status status = server_open(&server, args_text(viewer->args, "web"),
                                           args_text(viewer->args, "skin"), error);
    while (status == KARST_OK && !interrupted())
        loop_once(&loop);
    server_close(&server);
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
