#include "cli/board/routes.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/board/score_page.h"
#include "cli/web/replay_page.h"
#include "replay/text/json.h"

#define GAMES "/games"

/* The line is ended, for those who ask from a shell. */
static void reply_json(struct http_request *request, unsigned status, json_t *value)
{
    http_reply_json(request, status, value);
    put_u8(&request->reply.bytes, '\n');
}

void route_refuse(struct http_request *request, unsigned status, const char *format, ...)
{
    char reason[1024];
    struct karst_text text = TEXT(reason);
    TEXT_SAY_REST(&text, format);
    const char *accepted = http_request_header(request, "Accept");
    if (http_request_reads(request) && accepted && strstr(accepted, "text/html")) {
        score_page_refuse(http_reply_page(request), request->path, reason);
        request->reply.status = status;
        return;
    }
    bool for_now = status == MHD_HTTP_TOO_MANY_REQUESTS || status >= MHD_HTTP_INTERNAL_SERVER_ERROR;
    reply_json(request, status,
               json_pack("{s:s, s:o}", "status", for_now ? "later" : "refused", "reason",
                         json_of_text(reason)));
}

/* The cause names our files, so only whoever runs the board is told it. */
static void reply_trouble(struct http_request *request, const struct karst_error *error)
{
    notify("karst serve: %s", error->message);
    route_refuse(request, MHD_HTTP_INTERNAL_SERVER_ERROR,
                 "the board has trouble with its disk or memory");
}

/* Links are relative to the board's URL, which a proxy may have put under any path. */
static void add_links(json_t *game)
{
    const char *digest = json_string_value(json_object_get(game, "digest"));
    if (!digest)
        return;
    json_object_set_new(game, "replay", json_sprintf("games/%s", digest));
    json_object_set_new(game, "recording", json_sprintf("games/%s.karst", digest));
}

static bool is_wanted(const struct leaderboard *leaderboard, const struct http_request *request)
{
    const char *game = http_request_query(request, "game");
    const char *preset = http_request_query(request, "preset");
    return (!game || strcasecmp(game, leaderboard->game->name) == 0) &&
           (!preset || strcasecmp(preset, leaderboard->preset) == 0);
}

/* Of those that the request wants, the first with a row, or else the first; or NULL. */
static const struct leaderboard *first_wanted(const struct score_store *store,
                                              const struct http_request *request)
{
    const struct leaderboard *first = NULL;
    for (size_t i = 0; i < store->leaderboard_count; i++) {
        const struct leaderboard *leaderboard = &store->leaderboards[i];
        if (is_wanted(leaderboard, request) &&
            (!first || (first->count == 0 && leaderboard->count > 0)))
            first = leaderboard;
    }
    return first;
}

static void refuse_leaderboard(const struct score_store *store, struct http_request *request)
{
    char known[512];
    struct karst_text text = TEXT(known);
    for (size_t i = 0; i < store->leaderboard_count; i++) {
        text_separate(&text, i, store->leaderboard_count, "and");
        karst_say(&text, "%s %s", store->leaderboards[i].game->name, store->leaderboards[i].preset);
    }
    route_refuse(request, MHD_HTTP_NOT_FOUND, "there is no such game and preset; there are %s",
                 known);
}

static json_t *scores_json(const struct score_store *store, const struct http_request *request)
{
    json_t *list = json_array();
    for (size_t i = 0; i < store->leaderboard_count; i++) {
        if (!is_wanted(&store->leaderboards[i], request))
            continue;
        json_t *leaderboard = json_of_leaderboard(&store->leaderboards[i]),
               *rows = json_object_get(leaderboard, "rows");
        for (size_t row = 0; row < json_array_size(rows); row++)
            add_links(json_array_get(rows, row));
        json_array_append_new(list, leaderboard);
    }
    return json_pack("{s:o}", "ladders", list);
}

static void show_scores(struct score_store *store, struct http_request *request, bool as_page)
{
    pthread_mutex_lock(&store->lock);
    const struct leaderboard *shown = first_wanted(store, request);
    if (!shown) {
        refuse_leaderboard(store, request);
    } else if (as_page) {
        score_page_write(http_reply_page(request), store, shown);
    } else {
        reply_json(request, MHD_HTTP_OK, scores_json(store, request));
    }
    pthread_mutex_unlock(&store->lock);
}

static json_t *receipt_json(const struct score_store *store, const struct entry *entry,
                            const char *status)
{
    json_t *receipt = json_pack("{s:s}", "status", status);
    json_object_update_new(receipt, json_of_places(store, entry));
    add_links(receipt);
    return receipt;
}

static void admit(struct score_store *store, const struct entry *entry,
                  struct http_request *request)
{
    struct karst_error error;
    switch (score_store_add(store, entry, &error)) {
    case ADMISSION_NEW:
        reply_json(request, MHD_HTTP_CREATED, receipt_json(store, entry, "accepted"));
        break;
    case ADMISSION_KNOWN:
        reply_json(request, MHD_HTTP_OK, receipt_json(store, entry, "known"));
        break;
    case ADMISSION_SEED_TAKEN:
        route_refuse(request, MHD_HTTP_CONFLICT,
                     "another game on its seed is on the board already");
        break;
    case ADMISSION_BLANK_NAME:
        route_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT, "a player's name is blank");
        break;
    case ADMISSION_FULL:
        route_refuse(request, MHD_HTTP_INSUFFICIENT_STORAGE,
                     "the board is full, until whoever runs it raises its --quota");
        break;
    case ADMISSION_FAILED:
        reply_trouble(request, &error);
        break;
    }
}

static void take_game(struct score_store *store, struct http_request *request, int64_t replay_ms)
{
    struct entry entry;
    struct karst_error error;
    enum karst_status status =
        entry_receive(&entry, &request->body, catalog_games(), replay_ms, &error);
    if (status == KARST_OK)
        admit(store, &entry, request);
    else if (status == KARST_REFUSED)
        route_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT, "%s", error.message);
    else
        reply_trouble(request, &error);
    entry_close(&entry);
}

static void give_recording(const char *path, struct http_request *request)
{
    struct entry entry;
    struct karst_error error;
    if (entry_read(&entry, path, catalog_games(), &error) == KARST_OK) {
        http_reply_bytes(request, MHD_HTTP_OK, "application/octet-stream", entry.copy.pending.data,
                         entry.copy.pending.size);
    } else {
        error_prefix(&error, "%s", path);
        reply_trouble(request, &error);
    }
    entry_close(&entry);
}

static void give_replay(const char *path, bool as_json, struct http_request *request)
{
    struct replay_request replay = {.paths = {path}};
    struct replay_frames frames;
    struct karst_error error;
    if (replay_frames_open(&frames, &replay, catalog_games(), catalog_ui, &error) ||
        replay_page_answer(&frames, REPLAY_ON_BOARD, request, as_json, &error))
        reply_trouble(request, &error);
    replay_frames_close(&frames);
}

static void give_game(const struct score_store *store, struct http_request *request)
{
    const char *name = request->path + strlen(GAMES "/"), *suffix = name + strcspn(name, "./");
    char digest[DIGEST_HEX_SIZE + 1];
    struct karst_text text = TEXT(digest);
    karst_say(&text, "%.*s", (int)(suffix - name), name);
    const char *path = score_store_find(store, digest);
    if (path && access(path, F_OK) != 0)
        route_refuse(request, MHD_HTTP_NOT_FOUND,
                     "the board has lost this game's file; posting the game again restores it");
    else if (path && (!suffix[0] || strcmp(suffix, "/frames") == 0))
        give_replay(path, suffix[0], request);
    else if (path && strcmp(suffix, ".karst") == 0)
        give_recording(path, request);
    else
        route_refuse(request, MHD_HTTP_NOT_FOUND, "there is no such game on this board");
}

static bool names_game(const struct http_request *request)
{
    return strncmp(request->path, GAMES "/", strlen(GAMES "/")) == 0;
}

static bool posts_game(const struct http_request *request)
{
    return strcmp(request->method, "POST") == 0 && strcmp(request->path, GAMES) == 0;
}

bool route_is_heavy(const struct http_request *request)
{
    return posts_game(request) || (http_request_reads(request) && names_game(request));
}

void route_answer(struct score_store *store, struct http_request *request, int64_t replay_ms)
{
    bool is_page = strcmp(request->path, "/") == 0, is_upload = strcmp(request->path, GAMES) == 0;
    bool is_scores = is_page || strcmp(request->path, "/scores.json") == 0;
    if (posts_game(request)) {
        take_game(store, request, replay_ms);
    } else if (http_request_reads(request) && names_game(request)) {
        give_game(store, request);
    } else if (http_request_reads(request) && is_scores) {
        show_scores(store, request, is_page);
    } else {
        bool exists = is_upload || is_scores || names_game(request);
        route_refuse(request, exists ? MHD_HTTP_METHOD_NOT_ALLOWED : MHD_HTTP_NOT_FOUND,
                     "a board answers GET /, GET /scores.json, GET /games/DIGEST and POST /games");
        request->reply.allow = !exists ? NULL : is_upload ? "POST" : "GET, HEAD";
    }
}
