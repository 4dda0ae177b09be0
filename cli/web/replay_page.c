#include "cli/web/replay_page.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/web/page.h"
#include "cli/web/page_server.h"
#include "cli/web/web.h"

static void write_document(const struct replay_frames *frames, const json_t *whole,
                           struct buffer *document)
{
    const struct karst_game *const games[] = {frames->sides[0].viewer.run->game, NULL};
    page_app(document, "karst replay", games, whole);
}

enum karst_status replay_page_answer(struct replay_frames *frames, enum replay_use use,
                                     struct http_request *request, bool as_json,
                                     struct karst_error *error)
{
    struct clip_request clip = {
        (uint32_t)min64(http_request_number(request, "at", frames->at), RUN_MAX_TURNS),
        (uint32_t)min64(http_request_number(request, "stride", 1), RUN_MAX_TURNS),
        !!http_request_query(request, "next") - !!http_request_query(request, "previous"),
        (int)min64(http_request_number(request, "seat", -1), KARST_MAX_SEATS) + 1};
    json_t *whole;
    enum karst_status status = replay_frames_at(frames, clip, use, &whole, error);
    if (status == KARST_OK && as_json)
        http_reply_json(request, MHD_HTTP_OK, json_incref(whole));
    else if (status == KARST_OK)
        write_document(frames, whole, http_reply_page(request));
    json_decref(whole);
    return status;
}

/* ---- karst export ---------------------------------------------------------------------------- */

static void tell_if_cut(const json_t *whole, uint32_t turns)
{
    const json_t *clip = json_array_get(json_object_get(whole, "clips"), 0);
    uint64_t first = (uint64_t)json_integer_value(json_object_get(clip, "first"));
    uint64_t count = json_array_size(json_object_get(clip, "frames"));
    if (count <= turns)
        notify("The page has room for turns %s to %s of %s; --at TURN chooses others.",
               GROUPED(first), GROUPED(first + count - 1), GROUPED(turns));
}

enum karst_status web_export(const struct replay_request *replay, FILE *out,
                             struct karst_error *error)
{
    struct replay_frames frames;
    struct buffer document = {0};
    json_t *whole = NULL;
    const struct seek *seek = &frames.sides[0].viewer.seek;
    enum karst_status status;
    if (!(status = replay_frames_open(&frames, replay, catalog_games(), catalog_ui, error)) &&
        !(status = replay_frames_at(&frames, (struct clip_request){.turn = frames.at},
                                    REPLAY_EXPORTED, &whole, error)) &&
        !(status = seek_check_turn(seek, frames.at, error)))
        write_document(&frames, whole, &document);
    if (document.failed)
        status = fail_memory(error);
    else if (status == KARST_OK && fwrite(document.data, 1, document.size, out) != document.size)
        status = fail(error, KARST_SYSTEM, "cannot write the page: %s", strerror(errno));
    if (status == KARST_OK) {
        tell_if_cut(whole, seek->turns);
        status = seek_trouble(seek, error);
    }
    buffer_free(&document);
    json_decref(whole);
    replay_frames_close(&frames);
    return status;
}

/* ---- karst replay --web ---------------------------------------------------------------------- */

struct replay_server {
    const struct replay_request *replay;
    struct replay_frames frames;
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
    replay_frames_close(&server->frames);
    enum karst_status status =
        replay_frames_open(&server->frames, server->replay, catalog_games(), catalog_ui, error);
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
        replay_page_answer(&server->frames, REPLAY_SERVED, request, as_json, &error) != KARST_OK)
        page_server_refuse(request, MHD_HTTP_GONE, error.message);
}

/* What there is of a damaged game is shown first, and its trouble is the command's afterwards. */
enum karst_status web_serve_replay(const struct replay_request *replay, const char *address,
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
    for (int i = 0; i < server.frames.count && status == KARST_OK && !server.frames.diff; i++)
        status = seek_trouble(&server.frames.sides[i].viewer.seek, error);
    replay_frames_close(&server.frames);
    return status;
}
