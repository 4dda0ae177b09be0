#include "cli/board/routes.h"

#include <microhttpd.h>
#include <string.h>
#include <strings.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/board/score_page.h"
#include "cli/web/reel.h"
#include "core/setup.h"
#include "replay/scores/high_scores.h"
#include "replay/scores/standings.h"
#include "replay/text/json.h"

#define HTML "text/html; charset=utf-8"
#define GAMES "/games"

static int put_json(const char *bytes, size_t size, void *buffer)
{
    put_bytes(buffer, bytes, size);
    return 0;
}

/* Releases the value. */
static void reply_json(struct reply *reply, unsigned status, json_t *value)
{
    reply->status = status;
    reply->type = "application/json";
    reply->bytes.size = 0;
    if (json_dump_callback(value, put_json, &reply->bytes, JSON_COMPACT) != 0)
        reply->bytes.failed = true;
    put_u8(&reply->bytes, '\n');
    json_decref(value);
}

void reply_no(struct reply *reply, unsigned status, const char *format, ...)
{
    char reason[1024];
    struct karst_text text = TEXT(reason);
    TEXT_SAY_REST(&text, format);
    bool for_now = status == MHD_HTTP_TOO_MANY_REQUESTS || status >= MHD_HTTP_INTERNAL_SERVER_ERROR;
    reply_json(reply, status,
               json_pack("{s:s, s:o}", "status", for_now ? "later" : "refused", "reason",
                         json_of_text(reason)));
}

/* The cause names our files, so it is for whoever runs the board. */
static void reply_trouble(struct reply *reply, const struct karst_error *error)
{
    notify("karst serve: %s", error->message);
    reply_no(reply, MHD_HTTP_INTERNAL_SERVER_ERROR,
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

static bool is_wanted(const struct ladder *ladder, const struct question *question)
{
    return (!question->game || strcasecmp(question->game, ladder->game->name) == 0) &&
           (!question->preset || strcasecmp(question->preset, ladder->preset) == 0);
}

/* Of those that the question wants, the first with a row, or else the first; or NULL. */
static const struct ladder *first_wanted(const struct hall *hall, const struct question *question)
{
    const struct ladder *first = NULL;
    for (size_t i = 0; i < hall->ladder_count; i++) {
        const struct ladder *ladder = &hall->ladders[i];
        if (is_wanted(ladder, question) && (!first || (first->count == 0 && ladder->count > 0)))
            first = ladder;
    }
    return first;
}

static void refuse_ladder(const struct hall *hall, struct reply *reply)
{
    char known[512];
    struct karst_text text = TEXT(known);
    for (size_t i = 0; i < hall->ladder_count; i++) {
        text_separate(&text, i, hall->ladder_count, "and");
        karst_say(&text, "%s %s", hall->ladders[i].game->name, hall->ladders[i].preset);
    }
    reply_no(reply, MHD_HTTP_NOT_FOUND, "there is no such game and preset; there are %s", known);
}

static json_t *scores_json(const struct hall *hall, const struct question *question)
{
    json_t *list = json_array();
    for (size_t i = 0; i < hall->ladder_count; i++) {
        if (!is_wanted(&hall->ladders[i], question))
            continue;
        json_t *ladder = ladder_json(&hall->ladders[i]), *rows = json_object_get(ladder, "rows");
        for (size_t row = 0; row < json_array_size(rows); row++)
            add_links(json_array_get(rows, row));
        json_array_append_new(list, ladder);
    }
    return json_pack("{s:o}", "ladders", list);
}

static void show_scores(struct hall *hall, const struct question *question, bool as_page,
                        struct reply *reply)
{
    pthread_mutex_lock(&hall->lock);
    const struct ladder *shown = first_wanted(hall, question);
    if (!shown) {
        refuse_ladder(hall, reply);
    } else if (as_page) {
        *reply = (struct reply){.status = MHD_HTTP_OK, .type = HTML};
        sheet_write(&reply->bytes, hall, shown);
    } else {
        reply_json(reply, MHD_HTTP_OK, scores_json(hall, question));
    }
    pthread_mutex_unlock(&hall->lock);
}

static json_t *receipt_json(const struct hall *hall, const struct entry *entry, const char *status)
{
    const struct run *run = &entry->game.run;
    struct standing standings[KARST_MAX_SEATS];
    json_t *places = json_array();
    for (int i = 0, count = standings_of(run, standings); i < count; i++) {
        int seat = standings[i].seat, place = hall_place(hall, run, seat);
        json_array_append_new(
            places, json_pack("{s:s, s:i, s:o}", "name", run->setup.players[seat].name, "seat",
                              seat, "place", place ? json_integer(place) : json_null()));
    }
    json_t *receipt =
        json_pack("{s:s, s:s, s:s, s:o, s:s}", "status", status, "game", run->game->name, "preset",
                  setup_preset_name(&run->setup), "places", places, "digest", entry->digest);
    add_links(receipt);
    return receipt;
}

static void admit(struct hall *hall, const struct entry *entry, struct reply *reply)
{
    struct karst_error error;
    switch (hall_admit(hall, entry, &error)) {
    case ADMISSION_NEW:
        reply_json(reply, MHD_HTTP_CREATED, receipt_json(hall, entry, "accepted"));
        break;
    case ADMISSION_KNOWN:
        reply_json(reply, MHD_HTTP_OK, receipt_json(hall, entry, "known"));
        break;
    case ADMISSION_SEED_TAKEN:
        reply_no(reply, MHD_HTTP_CONFLICT, "another game on its seed is on the board already");
        break;
    case ADMISSION_FULL:
        reply_no(reply, MHD_HTTP_INSUFFICIENT_STORAGE,
                 "the board is full, until whoever runs it raises its --quota");
        break;
    case ADMISSION_FAILED:
        reply_trouble(reply, &error);
        break;
    }
}

static void take_game(struct hall *hall, const struct question *question, struct reply *reply)
{
    struct entry entry;
    struct karst_error error;
    enum karst_status status = entry_receive(&entry, &question->body, question->replay_ms, &error);
    if (status == KARST_OK)
        admit(hall, &entry, reply);
    else if (status == KARST_REFUSED)
        reply_no(reply, MHD_HTTP_UNPROCESSABLE_CONTENT, "%s", error.message);
    else
        reply_trouble(reply, &error);
    entry_close(&entry);
}

static void give_recording(const char *path, struct reply *reply)
{
    struct entry entry;
    struct karst_error error;
    if (entry_read(&entry, path, &error) == KARST_OK) {
        *reply = (struct reply){.status = MHD_HTTP_OK, .type = "application/octet-stream"};
        put_bytes(&reply->bytes, entry.copy.pending.data, entry.copy.pending.size);
    } else {
        error_prefix(&error, "%s", path);
        reply_trouble(reply, &error);
    }
    entry_close(&entry);
}

static void give_replay(const char *path, uint32_t at, struct reply *reply)
{
    struct playback game;
    struct karst_error error;
    playback_open(&game, path, catalog_games(), RUN_WITH_EVENTS);
    if (playback_game(&game, 0)) {
        *reply = (struct reply){.status = MHD_HTTP_OK, .type = HTML};
        game.path = NULL; /* the page is not to show where we keep things */
        reel_page(&reply->bytes, (struct reel){.at = at, .paged = true}, &game, 1);
        game.path = path;
    }
    if (playback_close(&game, &error) != KARST_OK)
        reply_trouble(reply, &error);
}

static void give_game(const struct hall *hall, const struct question *question, struct reply *reply)
{
    const char *name = question->path + strlen(GAMES "/"), *suffix = name + strcspn(name, ".");
    char digest[DIGEST_HEX_SIZE + 1];
    struct karst_text text = TEXT(digest);
    karst_say(&text, "%.*s", (int)(suffix - name), name);
    const char *path = hall_find(hall, digest);
    if (path && !suffix[0])
        give_replay(path, question->at, reply);
    else if (path && strcmp(suffix, ".karst") == 0)
        give_recording(path, reply);
    else
        reply_no(reply, MHD_HTTP_NOT_FOUND, "there is no such game on this board");
}

static bool is_reading(const struct question *question)
{
    return strcmp(question->method, "GET") == 0 || strcmp(question->method, "HEAD") == 0;
}

static bool names_game(const struct question *question)
{
    return strncmp(question->path, GAMES "/", strlen(GAMES "/")) == 0;
}

bool route_posts_game(const struct question *question)
{
    return strcmp(question->method, "POST") == 0 && strcmp(question->path, GAMES) == 0;
}

bool route_is_heavy(const struct question *question)
{
    return route_posts_game(question) || (is_reading(question) && names_game(question));
}

void route_answer(struct hall *hall, const struct question *question, struct reply *reply)
{
    bool is_page = strcmp(question->path, "/") == 0, is_slot = strcmp(question->path, GAMES) == 0;
    bool is_scores = is_page || strcmp(question->path, "/scores.json") == 0;
    if (route_posts_game(question)) {
        take_game(hall, question, reply);
    } else if (is_reading(question) && names_game(question)) {
        give_game(hall, question, reply);
    } else if (is_reading(question) && is_scores) {
        show_scores(hall, question, is_page, reply);
    } else {
        bool exists = is_slot || is_scores || names_game(question);
        reply->allow = !exists ? NULL : is_slot ? "POST" : "GET, HEAD";
        reply_no(reply, exists ? MHD_HTTP_METHOD_NOT_ALLOWED : MHD_HTTP_NOT_FOUND,
                 "a board answers GET /, GET /scores.json, GET /games/DIGEST and POST /games");
    }
}
