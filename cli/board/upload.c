#include "cli/board/upload.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/board/outbox.h"
#include "recorder/pack.h"

enum {
    CONNECT_MS = 3000,
    EACH_GAME_MS = 60000,
    AT_EXIT_US = 8000000,
    NO_SOCKET_US = 100000, /* how often libcurl asks to be called while it has no socket */
    MAX_URL = 1024,
    MAX_PAUSE_S = 120,
    MAX_PAUSES = 10, /* for one game */
    MAX_ANSWER = 16 << 10,
    HTTP_NOT_FOUND = 404,
    HTTP_NOT_ALLOWED = 405,
};

struct uploader {
    struct upload_options options;
    struct loop_source source;
    char url[MAX_URL]; /* the board's, ending with a slash */
    struct path outbox;
    char latest[DIGEST_HEX_SIZE]; /* of the game that has just been played */
    int64_t posted_us;            /* of the latest uploader_post(), or 0 */
    bool any_refused;

    /* The outbox, oldest first, as a board takes only the first game on a seed. */
    struct listing waiting;
    size_t done;
    struct karst_error trouble; /* why the rest are still waiting; or empty */

    /* The transfer of waiting.files[done]. */
    CURLM *multi;
    CURL *transfer; /* NULL if there is none */
    struct curl_slist *headers;
    struct buffer packed, answer;
    char label[OUTBOX_MAX_LABEL];

    int64_t resume_us; /* when the pause that the board has asked for ends; 0 if there is none */
    int pauses;        /* for this game */
    bool has_paused;
};

static void KARST_PRINTF(2, 3) tell(const struct uploader *uploader, const char *format, ...)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    TEXT_SAY_REST(&text, format);
    uploader->options.say(uploader->options.context, SAFE(line), NULL);
}

/* Gives each board one spelling, and so one outbox. */
static enum karst_status read_url(const char *typed, char spelled[MAX_URL],
                                  struct karst_error *error)
{
    CURLU *parts = curl_url();
    char *url = NULL;
    if (parts && curl_url_set(parts, CURLUPART_URL, typed, CURLU_GUESS_SCHEME) == CURLUE_OK) {
        curl_url_set(parts, CURLUPART_QUERY, NULL, 0);
        curl_url_set(parts, CURLUPART_FRAGMENT, NULL, 0);
        curl_url_get(parts, CURLUPART_URL, &url, CURLU_NO_DEFAULT_PORT);
    }
    bool is_web = url && (strstr(url, "http://") == url || strstr(url, "https://") == url);
    struct karst_text text = text_over(spelled, MAX_URL);
    if (is_web && strlen(url) + 1 < MAX_URL)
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

/* ---- Sending --------------------------------------------------------------------------------- */

/* An answer that is too long is cut short, and so is not JSON. */
static size_t on_answer(char *bytes, size_t one, size_t size, void *context)
{
    struct buffer *answer = context;
    if (answer->size < MAX_ANSWER)
        put_bytes(answer, bytes, one * size);
    return size;
}

static void end_transfer(struct uploader *uploader)
{
    if (uploader->transfer)
        curl_multi_remove_handle(uploader->multi, uploader->transfer);
    curl_easy_cleanup(uploader->transfer);
    uploader->transfer = NULL;
    uploader->resume_us = 0;
    buffer_free(&uploader->packed);
    buffer_free(&uploader->answer);
    loop_remove(uploader->options.loop, &uploader->source);
}

/* Redirects are not followed. */
static enum karst_status begin_transfer(struct uploader *uploader, const struct buffer *recording,
                                        struct karst_error *error)
{
    pack(recording->data, recording->size, &uploader->packed);
    if (uploader->packed.size > ENTRY_MAX_UPLOAD || recording->size > RECORD_MAX_UNPACKED)
        return fail(error, KARST_REFUSED, "it is too long: a board takes 1 MiB, packed");
    CURL *transfer = uploader->transfer = curl_easy_init();
    if (!transfer || uploader->packed.failed)
        return fail_memory(error);
    char url[MAX_URL + sizeof "games"];
    snprintf(url, sizeof url, "%sgames", uploader->url);
    curl_easy_setopt(transfer, CURLOPT_URL, url);
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, "karst/" KARST_VERSION);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, uploader->headers);
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, uploader->packed.data);
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE, (long)uploader->packed.size);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, on_answer);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, &uploader->answer);
    curl_easy_setopt(transfer, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_MS);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS, (long)EACH_GAME_MS);
    const char *trusted = getenv("CURL_CA_BUNDLE"); /* which curl reads, but libcurl does not */
    if (trusted && *trusted)
        curl_easy_setopt(transfer, CURLOPT_CAINFO, trusted);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L); /* do not wait for a silent name server */
#endif
    if (curl_multi_add_handle(uploader->multi, transfer) != CURLM_OK)
        return fail_memory(error);
    loop_add(uploader->options.loop, &uploader->source);
    return KARST_OK;
}

/* Deals with a game that the board took (KARST_OK), never will (KARST_REFUSED), or may later. */
static void settle(struct uploader *uploader, enum karst_status verdict, const char *reason)
{
    end_transfer(uploader);
    uploader->pauses = 0;
    if (verdict == KARST_SYSTEM) {
        size_t left = uploader->waiting.count - uploader->done;
        error_say(&uploader->trouble,
                  "%.120s has not taken %zu game%s yet: %.160s. karst will post %s after your next "
                  "game there, or with: %s post --board %s",
                  uploader->url, left, text_plural((int64_t)left), reason,
                  left == 1 ? "it" : "them", program_words(), QUOTED(uploader->url));
        if (uploader->posted_us)
            tell(uploader, "%s", uploader->trouble.message);
        return;
    }
    if (verdict == KARST_REFUSED)
        tell(uploader, "%s was refused: %s.", uploader->label, reason);
    uploader->any_refused |= verdict == KARST_REFUSED;
    unlink(uploader->waiting.files[uploader->done++].path);
}

static void label_game(struct uploader *uploader, const char *path, const char *digest)
{
    struct karst_text label = TEXT(uploader->label);
    if (strcmp(digest, uploader->latest) == 0)
        karst_say(&label, "This game");
    else
        outbox_label(path, &label);
}

/* A game that cannot be replayed here, for want of its --load perhaps, must not hold up the rest.
 */
static void send_next(struct uploader *uploader)
{
    while (!uploader->transfer && !uploader->trouble.message[0] &&
           uploader->done < uploader->waiting.count) {
        const char *path = uploader->waiting.files[uploader->done].path;
        struct entry entry;
        struct karst_error why;
        enum karst_status status = entry_read(&entry, path, catalog_games(), &why);
        if (status == KARST_OK) {
            label_game(uploader, path, entry.digest);
            if ((status = begin_transfer(uploader, &entry.copy.pending, &why)) != KARST_OK)
                settle(uploader, status, why.message);
        } else {
            if (access(path, F_OK) == 0)
                tell(uploader, "%s is passed over: %s.", path, why.message);
            uploader->any_refused |= status == KARST_REFUSED;
            uploader->done++;
        }
        entry_close(&entry);
    }
}

/* Starts again from the oldest game, giving up any transfer that is under way. */
static enum karst_status send_outbox(struct uploader *uploader, struct karst_error *error)
{
    end_transfer(uploader);
    listing_free(&uploader->waiting);
    uploader->done = 0;
    uploader->trouble = (struct karst_error){""};
    enum karst_status status =
        listing_open(&uploader->waiting, (char *[]){uploader->outbox.text}, 1, error);
    listing_oldest_first(&uploader->waiting);
    if (status == KARST_OK)
        send_next(uploader);
    return status;
}

/* ---- The board's answer ---------------------------------------------------------------------- */

static const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void tell_places(const struct uploader *uploader, const json_t *answer)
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
        else if (json_is_false(json_object_get(row, "had_turn")))
            karst_say(&text, "%s never had a turn", text_in(row, "name"));
        else
            karst_say(&text, "%s is outside the top 50", text_in(row, "name"));
    }
    tell(uploader, "%s is on the board for %s, %s rules: %s.", uploader->label,
         text_in(answer, "game"), text_in(answer, "preset"), line);
    text = TEXT(line);
    karst_say(&text, "%s%s", uploader->url, text_in(answer, "replay"));
    uploader->options.say(uploader->options.context, "Its replay:", SAFE(line));
}

static enum karst_status read_answer(const struct uploader *uploader, CURLcode result,
                                     struct karst_error *why)
{
    if (result != CURLE_OK)
        return fail(why, KARST_SYSTEM, "it cannot be reached (%s)", curl_easy_strerror(result));
    long code = 0;
    curl_easy_getinfo(uploader->transfer, CURLINFO_RESPONSE_CODE, &code);
    /* A wrong path below a board's URL gets its JSON too, but that is no verdict on the game. */
    json_t *answer =
        code == HTTP_NOT_FOUND || code == HTTP_NOT_ALLOWED
            ? NULL
            : json_loadb((const char *)uploader->answer.data, uploader->answer.size, 0, NULL);
    const char *verdict = text_in(answer, "status");
    enum karst_status status = KARST_OK;
    if (strcmp(verdict, "accepted") == 0 || strcmp(verdict, "known") == 0)
        tell_places(uploader, answer);
    else if (strcmp(verdict, "refused") == 0)
        status = fail(why, KARST_REFUSED, "%s", text_in(answer, "reason"));
    else if (strcmp(verdict, "later") == 0)
        status = fail(why, KARST_SYSTEM, "%s", text_in(answer, "reason"));
    else
        status = fail(why, KARST_SYSTEM,
                      "it does not answer as a karst board does (HTTP status %ld)", code);
    json_decref(answer);
    return status;
}

/* Begins the pause that an answer asks for, unless that is too long or has come too often. */
static bool pause_as_asked(struct uploader *uploader, const char *reason)
{
    struct loop *loop = uploader->options.loop;
    curl_off_t pause_s = 0;
    curl_easy_getinfo(uploader->transfer, CURLINFO_RETRY_AFTER, &pause_s);
    if (pause_s <= 0 || pause_s > MAX_PAUSE_S || ++uploader->pauses > MAX_PAUSES)
        return false;
    if (!uploader->has_paused)
        tell(uploader, "The board asks for a pause (%s), so karst waits and goes on.", reason);
    uploader->has_paused = true;
    end_transfer(uploader);
    uploader->resume_us = loop_now_us(loop) + (int64_t)pause_s * 1000000;
    loop_add(loop, &uploader->source);
    return true;
}

/* ---- On the loop ----------------------------------------------------------------------------- */

static void prepare(void *context, struct loop *loop)
{
    const struct uploader *uploader = context;
    if (uploader->resume_us) {
        loop_wake_at(loop, uploader->resume_us);
        return;
    }
    struct loop_fd_sets sets = {.last = -1};
    long wait_ms = -1;
    curl_multi_fdset(uploader->multi, &sets.reads, &sets.writes, &sets.faults, &sets.last);
    curl_multi_timeout(uploader->multi, &wait_ms);
    loop_watch_sets(loop, &sets);
    if (sets.last < 0)
        loop_wake_at(loop, loop_now_us(loop) + NO_SOCKET_US);
    if (wait_ms >= 0)
        loop_wake_at(loop, loop_now_us(loop) + (int64_t)wait_ms * 1000);
}

static void serve(void *context, struct loop *loop)
{
    struct uploader *uploader = context;
    if (uploader->resume_us && loop_now_us(loop) >= uploader->resume_us) {
        end_transfer(uploader);
        send_next(uploader);
    }
    int running, unread;
    curl_multi_perform(uploader->multi, &running);
    const CURLMsg *done = curl_multi_info_read(uploader->multi, &unread);
    if (!done)
        return;
    struct karst_error why = {""};
    enum karst_status verdict = read_answer(uploader, done->data.result, &why);
    if (verdict == KARST_SYSTEM && pause_as_asked(uploader, why.message))
        return;
    settle(uploader, verdict, why.message);
    send_next(uploader);
}

static void wait_until(struct uploader *uploader, int64_t until_us)
{
    struct loop *loop = uploader->options.loop;
    while ((uploader->transfer || uploader->resume_us) && !interrupted() &&
           max64(loop_now_us(loop), uploader->resume_us) < until_us)
        loop_once_until(loop, until_us);
    if (uploader->transfer || uploader->resume_us)
        settle(uploader, KARST_SYSTEM,
               interrupted()         ? "posting was interrupted"
               : uploader->resume_us ? "it has asked for a pause"
                                     : "it has not answered");
}

enum karst_status uploader_open(struct uploader **opened, struct upload_options options,
                                struct karst_error *error)
{
    *opened = NULL;
    if (!options.url || strcasecmp(options.url, "none") == 0)
        return KARST_OK;
    struct uploader *uploader = calloc(1, sizeof *uploader);
    if (!uploader)
        return fail_memory(error);
    uploader->options = options;
    uploader->source =
        (struct loop_source){.prepare = prepare, .serve = serve, .context = uploader};
    uploader->multi = curl_multi_init();
    uploader->headers = curl_slist_append(NULL, "Content-Type: application/zstd");
    enum karst_status status = uploader->multi && uploader->headers
                                   ? read_url(options.url, uploader->url, error)
                                   : fail_memory(error);
    if (status == KARST_OK)
        *opened = uploader;
    else
        uploader_close(uploader);
    return status;
}

void uploader_post(struct uploader *uploader, const char *path)
{
    if (!uploader)
        return;
    fflush(stdout); /* the standings do not wait for the network, even in a pipe */
    uploader->posted_us = loop_now_us(uploader->options.loop);
    struct karst_error error;
    enum karst_status status = outbox_open(uploader->url, &uploader->outbox, &error);
    if (status == KARST_OK)
        status = outbox_add(&uploader->outbox, path, uploader->latest, &error);
    if (status != KARST_OK)
        tell(uploader, "This game is not posted: %s.", error.message);
    if (status != KARST_SYSTEM && send_outbox(uploader, &error) != KARST_OK)
        tell(uploader, "%s", error.message);
}

void uploader_close(struct uploader *uploader)
{
    if (!uploader)
        return;
    wait_until(uploader, uploader->posted_us + AT_EXIT_US);
    listing_free(&uploader->waiting);
    curl_slist_free_all(uploader->headers);
    curl_multi_cleanup(uploader->multi);
    free(uploader);
}

/* ---- karst post ------------------------------------------------------------------------------ */

static void print_line(void *context, const char *line, const char *link)
{
    (void)context;
    printf("%s%s%s\n", line, link ? " " : "", link ? link : "");
    fflush(stdout);
}

static enum karst_status enqueue_files(struct uploader *uploader, char *const *paths, int count,
                                       struct karst_error *error)
{
    struct listing named;
    enum karst_status status = listing_open(&named, paths, count, error);
    listing_oldest_first(&named);
    for (size_t i = 0; i < named.count && status == KARST_OK; i++) {
        struct karst_error why;
        enum karst_status verdict =
            outbox_add(&uploader->outbox, named.files[i].path, (char[DIGEST_HEX_SIZE]){0}, &why);
        if (verdict == KARST_SYSTEM)
            status = fail(error, verdict, "%s: %s", named.files[i].path, why.message);
        else if (verdict != KARST_OK)
            tell(uploader, "%s is not posted: %s.", named.files[i].path, why.message);
        uploader->any_refused |= verdict != KARST_OK;
    }
    listing_free(&named);
    return status;
}

enum karst_status upload_files(const char *url, char *const *paths, int count,
                               struct karst_error *error)
{
    struct loop loop = LOOP(&system_clock);
    struct uploader *uploader;
    enum karst_status status =
        uploader_open(&uploader, (struct upload_options){url, &loop, print_line, NULL}, error);
    if (!uploader && status == KARST_OK)
        outbox_print_others(NULL, NULL, stdout);
    if (!uploader)
        return status ? status : fail(error, KARST_REFUSED, "say which board with --board URL");
    status = outbox_open(uploader->url, &uploader->outbox, error);
    if (status == KARST_OK && count > 0)
        status = enqueue_files(uploader, paths, count, error);
    interrupt_catch();
    if (status == KARST_OK)
        status = send_outbox(uploader, error);
    wait_until(uploader, CLOCK_NEVER);
    bool others_wait =
        status == KARST_OK && outbox_print_others(&uploader->outbox, uploader->url, stdout);
    if (status == KARST_OK && uploader->trouble.message[0])
        status = fail(error, KARST_SYSTEM, "%s", uploader->trouble.message);
    else if (status == KARST_OK && uploader->any_refused)
        status = KARST_DIVERGED;
    else if (status == KARST_OK && uploader->done == 0 && !others_wait)
        tell(uploader, "No game is waiting for %s", uploader->url);
    uploader_close(uploader);
    return status;
}
