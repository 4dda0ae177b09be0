#include "cli/board/upload.h"

#include <curl/curl.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/board/entry.h"
#include "recorder/pack.h"

enum {
    CONNECT_MS = 3000,
    AFTER_GAME_MS = 8000, /* for all that is waiting, when a player is too */
    EACH_GAME_MS = 60000,
    GLANCE_MS = 10, /* between looks at the network, while a screen is kept alive */
    MAX_LABEL = 128,
    MAX_ANSWER = 16 << 10,
    HTTP_NOT_FOUND = 404,
    HTTP_NOT_ALLOWED = 405,
};

struct poster {
    const struct desk *desk; /* NULL: print */
    char url[1024];          /* the board's, ending with a slash; empty if there is none */
    struct path outbox;
    int64_t deadline_ms;
    char latest[DIGEST_HEX_SIZE]; /* of the game that has just been played */
    bool any_refused;
};

static void KARST_PRINTF(2, 3) tell(const struct poster *poster, const char *format, ...)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    TEXT_SAY_REST(&text, format);
    if (poster->desk)
        desk_say(poster->desk, SAID_NOTICE, "%s", SAFE(line));
    else
        printf("%s\n", SAFE(line));
}

/* One board has one spelling, and so one outbox. */
static enum karst_status read_url(struct poster *poster, const struct args *args,
                                  struct karst_error *error)
{
    const char *typed = args_text(args, "board");
    if (!typed || strcasecmp(typed, "none") == 0)
        return KARST_OK;
    CURLU *parts = curl_url();
    char *url = NULL;
    if (parts && curl_url_set(parts, CURLUPART_URL, typed, CURLU_GUESS_SCHEME) == CURLUE_OK) {
        curl_url_set(parts, CURLUPART_QUERY, NULL, 0);
        curl_url_set(parts, CURLUPART_FRAGMENT, NULL, 0);
        curl_url_get(parts, CURLUPART_URL, &url, CURLU_NO_DEFAULT_PORT);
    }
    bool is_web = url && (strstr(url, "http://") == url || strstr(url, "https://") == url);
    struct karst_text text = TEXT(poster->url);
    if (is_web && strlen(url) + 1 < sizeof poster->url)
        karst_say(&text, "%s%s", url, url[strlen(url) - 1] == '/' ? "" : "/");
    curl_free(url);
    curl_url_cleanup(parts);
    if (text.length > 0)
        return KARST_OK;
    return fail(error, KARST_REFUSED,
                "the board '%.200s' is not an http or https URL; give the one that karst serve "
                "prints, or none",
                typed);
}

enum karst_status post_check(const struct args *args, struct karst_error *error)
{
    return read_url(&(struct poster){0}, args, error);
}

static enum karst_status open_outbox(struct poster *poster, struct karst_error *error)
{
    char name[32];
    snprintf(name, sizeof name, "outbox/%016" PRIx64,
             short_hash(0, poster->url, strlen(poster->url)));
    enum karst_status status = store_path(HOME_STATE, name, &poster->outbox, error);
    return status == KARST_OK ? make_folders(poster->outbox.text, error) : status;
}

/* As DIGEST-NAME.karst, where NAME is what its owner knows the recording by. */
static enum karst_status enqueue(struct poster *poster, const char *path, struct karst_error *error)
{
    struct entry entry;
    enum karst_status status = entry_read(&entry, path, error);
    if (status == KARST_OK) {
        const char *slash = strrchr(path, '/');
        struct path queued;
        struct karst_text text = TEXT(queued.text);
        karst_say(&text, "%s/%s-%s.karst", poster->outbox.text, entry.digest,
                  safe_text((char[MAX_LABEL]){0}, MAX_LABEL, slash ? slash + 1 : path));
        status = entry_save(&entry, queued.text, error);
    }
    if (poster->desk)
        memcpy(poster->latest, entry.digest, sizeof poster->latest);
    entry_close(&entry);
    return status;
}

static size_t on_answer(char *bytes, size_t one, size_t size, void *context)
{
    struct buffer *answer = context;
    put_bytes(answer, bytes, one * size);
    return size; /* what does not fit is dropped, and what is left is then not JSON */
}

/* False if the player wants to quit. */
static bool pass_time(const struct poster *poster, CURLM *transfers)
{
    if (!poster->desk)
        return curl_multi_poll(transfers, NULL, 0, CONNECT_MS, NULL) == CURLM_OK;
    struct screen *screen = poster->desk->screen;
    return screen->wait(screen, NULL, 0, GLANCE_MS, NULL) != SCREEN_QUIT;
}

static CURLcode perform(const struct poster *poster, CURL *request)
{
    CURLM *transfers = curl_multi_init();
    if (!transfers)
        return CURLE_OUT_OF_MEMORY;
    curl_multi_add_handle(transfers, request);
    int running, unread;
    while (curl_multi_perform(transfers, &running) == CURLM_OK && running &&
           pass_time(poster, transfers))
        continue;
    const CURLMsg *done = curl_multi_info_read(transfers, &unread);
    CURLcode result = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(transfers, request);
    curl_multi_cleanup(transfers);
    return result;
}

/* The board's answer; or NULL, and `error` says why there is none. Redirects are not followed. */
static json_t *exchange(const struct poster *poster, const struct buffer *upload,
                        struct karst_error *error)
{
    char url[sizeof poster->url + sizeof "games"];
    snprintf(url, sizeof url, "%sgames", poster->url);
    uint8_t room[MAX_ANSWER];
    struct buffer answer = BUFFER(room);
    long limit_ms = (long)most(1, least(EACH_GAME_MS, poster->deadline_ms - clock_ms())), code = 0;
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/zstd");
    CURL *request = curl_easy_init();
    CURLcode result = CURLE_FAILED_INIT;
    if (request) {
        curl_easy_setopt(request, CURLOPT_URL, url);
        curl_easy_setopt(request, CURLOPT_USERAGENT, "karst/" KARST_VERSION);
        curl_easy_setopt(request, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(request, CURLOPT_POSTFIELDS, upload->data);
        curl_easy_setopt(request, CURLOPT_POSTFIELDSIZE, (long)upload->size);
        curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, on_answer);
        curl_easy_setopt(request, CURLOPT_WRITEDATA, &answer);
        curl_easy_setopt(request, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_MS);
        curl_easy_setopt(request, CURLOPT_TIMEOUT_MS, limit_ms);
        result = perform(poster, request);
        curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &code);
    }
    curl_easy_cleanup(request);
    curl_slist_free_all(headers);

    if (result == CURLE_ABORTED_BY_CALLBACK)
        error_say(error, "posting was interrupted");
    else if (result != CURLE_OK)
        error_say(error, "it cannot be reached (%s)", curl_easy_strerror(result));
    else
        error_say(error, "it does not answer as a karst board does (HTTP status %ld)", code);
    /* A wrong path below a board's URL gets its JSON, but that is no verdict on the game. */
    bool is_verdict = result == CURLE_OK && code != HTTP_NOT_FOUND && code != HTTP_NOT_ALLOWED;
    return is_verdict ? json_loadb((const char *)room, answer.size, 0, NULL) : NULL;
}

static const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void tell_places(const struct poster *poster, const json_t *answer, const char *label)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    const json_t *places = json_object_get(answer, "places");
    for (size_t i = 0; i < json_array_size(places); i++) {
        const json_t *row = json_array_get(places, i);
        json_int_t place = json_integer_value(json_object_get(row, "place"));
        text_separate(&text, i, json_array_size(places), "and");
        if (place > 0)
            karst_say(&text, "%s is number %" JSON_INTEGER_FORMAT, text_in(row, "name"), place);
        else
            karst_say(&text, "%s is outside the top 50", text_in(row, "name"));
    }
    tell(poster, "%s is on the board for %s, %s rules: %s.", label, text_in(answer, "game"),
         text_in(answer, "preset"), line);
    tell(poster, "Its replay: %s%s", poster->url, text_in(answer, "replay"));
}

/* KARST_OK once the board has taken the game, and KARST_REFUSED if it never will. */
static enum karst_status send_entry(const struct poster *poster, const struct entry *entry,
                                    const char *label, struct karst_error *error)
{
    struct buffer upload = {0};
    pack(entry->copy.pending.data, entry->copy.pending.size, &upload);
    enum karst_status status = KARST_SYSTEM;
    json_t *answer = NULL;
    if (upload.size > ENTRY_MAX_UPLOAD || entry->copy.pending.size > RECORD_MAX_UNPACKED)
        status = fail(error, KARST_REFUSED, "it is too long: a board takes 1 MiB, packed");
    else if (upload.failed)
        status = fail_memory(error);
    else
        answer = exchange(poster, &upload, error);
    buffer_free(&upload);

    const char *verdict = text_in(answer, "status"), *reason = text_in(answer, "reason");
    if (strcmp(verdict, "accepted") == 0 || strcmp(verdict, "known") == 0) {
        tell_places(poster, answer, label);
        status = KARST_OK;
    } else if (strcmp(verdict, "refused") == 0) {
        status = fail(error, KARST_REFUSED, "%s", reason);
    } else if (strcmp(verdict, "later") == 0) {
        error_say(error, "%s", reason);
    }
    json_decref(answer);
    return status;
}

/* False if the game has to go on waiting. */
static bool deliver(struct poster *poster, const char *path, struct karst_error *error)
{
    struct entry entry;
    enum karst_status status = entry_read(&entry, path, error);
    const char *file = strrchr(path, '/') + 1, *dash = strchr(file, '-');
    const char *name = dash ? dash + 1 : file;
    char label[MAX_LABEL] = "This game";
    if (strcmp(entry.digest, poster->latest) != 0)
        snprintf(label, sizeof label, "%.*s", (int)(strlen(name) - strlen(".karst")), name);
    /* One that cannot be judged here, for want of its --load perhaps, must not hold up the rest. */
    bool readable = status == KARST_OK;
    if (readable)
        status = send_entry(poster, &entry, label, error);
    entry_close(&entry);
    if (!readable && access(path, F_OK) == 0)
        tell(poster, "%s is passed over: %s.", path, error->message);
    else if (readable && status == KARST_REFUSED)
        tell(poster, "%s was refused: %s.", label, error->message);
    poster->any_refused |= status == KARST_REFUSED;
    if (readable && status != KARST_SYSTEM)
        unlink(path);
    return !readable || status != KARST_SYSTEM;
}

/* Oldest first, as a board takes only the first game on a seed. */
static enum karst_status empty_outbox(struct poster *poster, struct karst_error *error)
{
    struct listing outbox;
    enum karst_status status = listing_open(&outbox, (char *[]){poster->outbox.text}, 1, error);
    listing_oldest_first(&outbox);
    struct karst_error cause;
    size_t sent = 0;
    while (sent < outbox.count && deliver(poster, outbox.files[sent].path, &cause))
        sent++;
    size_t left = outbox.count - sent;
    if (left > 0)
        status = fail(error, KARST_SYSTEM,
                      "%.120s has not taken %zu game%s yet: %.160s. karst will post %s after your "
                      "next game there, or with: karst post --board %s",
                      poster->url, left, text_plural((int64_t)left), cause.message,
                      left == 1 ? "it" : "them", QUOTED(poster->url));
    else if (status == KARST_OK && sent == 0 && !poster->desk && !poster->any_refused)
        tell(poster, "No game is waiting for %s", poster->url);
    listing_free(&outbox);
    return status;
}

void post_game(const struct args *args, const char *path, const struct desk *desk)
{
    struct poster poster = {.desk = desk};
    struct karst_error error;
    enum karst_status status = read_url(&poster, args, &error);
    if (status == KARST_OK && !poster.url[0])
        return;
    if (status == KARST_OK)
        status = open_outbox(&poster, &error);
    if (status == KARST_OK)
        status = enqueue(&poster, path, &error);
    if (status != KARST_OK)
        tell(&poster, "This game is not posted: %s.", error.message);
    fflush(stdout); /* the standings do not wait for the network, even in a pipe */
    poster.deadline_ms = clock_ms() + AFTER_GAME_MS;
    if (status != KARST_SYSTEM && poster.url[0] && empty_outbox(&poster, &error) != KARST_OK)
        tell(&poster, "%s", error.message);
}

static enum karst_status enqueue_operands(struct poster *poster, const struct args *args,
                                          struct karst_error *error)
{
    struct listing named;
    enum karst_status status = listing_open(&named, args->operands, args->operand_count, error);
    listing_oldest_first(&named);
    for (size_t i = 0; i < named.count && status == KARST_OK; i++) {
        struct karst_error why;
        enum karst_status verdict = enqueue(poster, named.files[i].path, &why);
        if (verdict == KARST_SYSTEM)
            status = fail(error, verdict, "%s: %s", named.files[i].path, why.message);
        else if (verdict != KARST_OK)
            tell(poster, "%s is not posted: %s.", named.files[i].path, why.message);
        poster->any_refused |= verdict != KARST_OK;
    }
    listing_free(&named);
    return status;
}

enum karst_status post_operands(const struct args *args, struct karst_error *error)
{
    struct poster poster = {.deadline_ms = INT64_MAX};
    enum karst_status status = read_url(&poster, args, error);
    if (status == KARST_OK && !poster.url[0])
        return fail(error, KARST_REFUSED, "say which board with --board URL");
    if (status == KARST_OK)
        status = open_outbox(&poster, error);
    if (status == KARST_OK && args->operand_count > 0)
        status = enqueue_operands(&poster, args, error);
    if (status == KARST_OK)
        status = empty_outbox(&poster, error);
    return status == KARST_OK && poster.any_refused ? KARST_DIVERGED : status;
}
