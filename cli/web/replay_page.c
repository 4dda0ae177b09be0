#include "cli/web/replay_page.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/report/diff/report.h"
#include "cli/web/page.h"
#include "cli/web/page_server.h"

static const struct clip_size short_clip = {.lead_in = 40, .max_frames = 100, .max_bytes = 1 << 20};
static const struct clip_size long_clip = {
    .lead_in = 200, .max_frames = 2000, .max_bytes = 6 << 20};

enum karst_status replay_page_open(struct replay_page *page, const struct web_replay *replay,
                                   enum replay_use use, struct karst_error *error)
{
    *page = (struct replay_page){.use = use, .count = replay->paths[1] ? 2 : 1};
    struct diff_request request = {
        .paths = replay->paths, .count = 2, .games = catalog_games(), .game = replay->number};
    enum karst_status status =
        page->count == 2 ? diff_recordings(&request, &page->diff, error) : KARST_OK;
    const struct diff *diff = page->diff;
    for (int i = 0; i < page->count && status == KARST_OK; i++) {
        struct viewer_options options = {.path = replay->paths[i],
                                         .games = catalog_games(),
                                         .number = replay->number,
                                         .find_ui = catalog_ui,
                                         .perspective = replay->perspective,
                                         .is_compared = diff,
                                         .evidence = diff ? diff->known[i] : NULL};
        status = replay_frames_open(&page->sides[i], options, error);
    }
    page->at = replay->has_at ? replay->at : diff && diff->cause != CAUSE_NONE ? diff->turn : 0;
    return status;
}

void replay_page_close(struct replay_page *page)
{
    for (int i = 0; i < page->count; i++)
        replay_frames_close(&page->sides[i]);
    diff_free(page->diff);
    *page = (struct replay_page){0};
}

/* The caller releases the JSON, whatever happens. */
static enum karst_status make_json(struct replay_page *page, uint32_t at, json_t **whole,
                                   struct karst_error *error)
{
    json_t *recordings = json_array(), *clips = json_array();
    enum karst_status status = KARST_OK;
    for (int i = 0; i < page->count && status == KARST_OK; i++) {
        struct replay_frames *side = &page->sides[i];
        json_t *clip;
        status = replay_frames_clip(side, at, page->use == REPLAY_SERVED ? short_clip : long_clip,
                                    &clip, error);
        if (json_array_append_new(clips, clip) ||
            json_array_append_new(recordings,
                                  replay_frames_summary(side, page->use != REPLAY_ON_BOARD)))
            status = fail_memory(error);
    }
    *whole = json_pack("{s:I, s:b, s:o?, s:o, s:o}", "at", (json_int_t)at, "is_served",
                       page->use != REPLAY_EXPORTED, "difference",
                       page->diff ? json_of_diff(page->diff) : NULL, "recordings", recordings,
                       "clips", clips);
    return *whole ? status : fail_memory(error);
}

static void write_document(const struct replay_page *page, const json_t *whole,
                           struct buffer *document)
{
    const struct karst_game *const games[] = {page->sides[0].viewer.run->game, NULL};
    page_app(document, "karst replay", games, whole);
}

enum karst_status replay_page_answer(struct replay_page *page, struct http_request *request,
                                     bool as_json, struct karst_error *error)
{
    int64_t at = least(http_request_number(request, "at", page->at), RUN_MAX_TURNS);
    json_t *whole;
    enum karst_status status = make_json(page, (uint32_t)at, &whole, error);
    if (status == KARST_OK && as_json)
        http_reply_json(request, MHD_HTTP_OK, json_incref(whole));
    else if (status == KARST_OK)
        write_document(page, whole, http_reply_page(request));
    json_decref(whole);
    return status;
}

/* ---- karst export ---------------------------------------------------------------------------- */

enum karst_status web_export(const struct web_replay *replay, FILE *out, struct karst_error *error)
{
    struct replay_page page;
    struct buffer document = {0};
    json_t *whole = NULL;
    const struct seek *seek = &page.sides[0].viewer.seek;
    enum karst_status status;
    if (!(status = replay_page_open(&page, replay, REPLAY_EXPORTED, error)) &&
        !(status = make_json(&page, page.at, &whole, error)) &&
        !(status = seek_trouble(seek, error)) && !(status = seek_check_turn(seek, page.at, error)))
        write_document(&page, whole, &document);
    if (document.failed)
        status = fail_memory(error);
    else if (status == KARST_OK && fwrite(document.data, 1, document.size, out) != document.size)
        status = fail(error, KARST_SYSTEM, "cannot write the page: %s", strerror(errno));
    buffer_free(&document);
    json_decref(whole);
    replay_page_close(&page);
    return status;
}

/* ---- karst replay --web ---------------------------------------------------------------------- */

struct replay_server {
    const struct web_replay *replay;
    struct replay_page page;
    int64_t opened_size; /* of the recordings together; -1 if they are not open */
};

/* A recording only ever grows, so its size tells whether the game has gone on. */
static enum karst_status open_if_changed(struct replay_server *server, struct karst_error *error)
{
    int64_t size = 0;
    struct stat file;
    for (size_t i = 0; i < COUNT(server->replay->paths) && server->replay->paths[i]; i++)
        size += stat(server->replay->paths[i], &file) == 0 ? file.st_size : 0;
    if (size == server->opened_size)
        return KARST_OK;
    replay_page_close(&server->page);
    enum karst_status status =
        replay_page_open(&server->page, server->replay, REPLAY_SERVED, error);
    server->opened_size = status == KARST_OK ? size : -1;
    return status;
}

/* A reload shows what has been recorded since, but asking for frames does not look. */
static void answer(void *context, struct http_request *request, const char *path, json_t *posted)
{
    struct replay_server *server = context;
    bool as_json = strcmp(path, "frames") == 0, stays = as_json && server->opened_size >= 0;
    if (posted || (path[0] && !as_json))
        return;
    struct karst_error error;
    if ((!stays && open_if_changed(server, &error) != KARST_OK) ||
        replay_page_answer(&server->page, request, as_json, &error) != KARST_OK)
        page_server_refuse(request, MHD_HTTP_GONE, error.message);
}

/* What there is of a damaged game is shown first, and its trouble is the command's afterwards. */
enum karst_status web_serve_replay(const struct web_replay *replay, const char *address,
                                   const char *skin, struct karst_error *error)
{
    struct loop loop = LOOP(&system_clock);
    struct replay_server server = {.replay = replay, .opened_size = -1};
    struct page_server http = {.answer = answer, .context = &server};
    enum karst_status status = open_if_changed(&server, error);
    if (status == KARST_OK)
        status = page_server_open(&http, address, skin, &loop, error);
    while (status == KARST_OK && !interrupted())
        loop_once(&loop);
    page_server_close(&http);
    if (status == KARST_OK && server.page.count == 1)
        status = seek_trouble(&server.page.sides[0].viewer.seek, error);
    replay_page_close(&server.page);
    return status;
}
