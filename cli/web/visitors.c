#include "cli/web/visitors.h"

#include <limits.h>
#include <string.h>

#define RELOAD_US INT64_C(3000000)  /* for which the first screen waits for its page */
#define DEPART_US INT64_C(15000000) /* after which a later page's player leaves */

enum { GOING_AWAY = 1001 /* a close code */, MAX_ANSWERS = 1024 };

/* ---- Sending --------------------------------------------------------------------------------- */

static void abridge_scene(json_t *changes, const json_t *sent, const struct karst_ui *ui)
{
    json_t *scene = json_object_get(changes, "scene");
    const json_t *drawings = json_object_get(scene, "picture");
    if (!json_is_array(drawings) || ui->script || !(scene = json_copy(scene)))
        return;
    const json_t *earlier = json_object_get(json_object_get(sent, "scene"), "picture");
    json_object_set_new(scene, "picture", json_of_abridged_drawings(drawings, earlier));
    json_object_set_new(changes, "scene", scene);
}

static void push(struct visitor *visitor)
{
    static const char *const always[] = {"log", "bitmaps", "answers"};
    struct web_screen *web = visitor->web;
    json_t *state = web_screen_state(web, visitor->logged, visitor->bitmaps, visitor->room);
    json_t *changes =
        json_pack("{s:o}", "answers", visitor->answers ? visitor->answers : json_array());
    const char *key;
    json_t *value;
    for (size_t i = 0; i < COUNT(always); i++)
        json_object_del(visitor->sent, always[i]);
    json_object_foreach (state, key, value)
        if (!json_equal(value, json_object_get(visitor->sent, key)))
            json_object_set(changes, key, value);
    abridge_scene(changes, visitor->sent, web->ui);
    websocket_send(&visitor->socket, changes);

    const json_t *bitmaps = json_object_get(state, "bitmaps");
    const json_t *last = json_array_get(bitmaps, json_array_size(bitmaps) - 1);
    if (last)
        visitor->bitmaps = json_integer_value(json_object_get(last, "number")) + 1;
    visitor->logged = web->model.logged;
    visitor->serial = web->serial;
    visitor->answers = NULL;
    json_decref(changes);
    json_decref(visitor->sent);
    visitor->sent = state;
}

static void prepare(void *context, struct loop *loop)
{
    struct visitors *visitors = context;
    for (struct visitor *visitor = visitors->all; visitor < visitors->all + MAX_VISITORS;
         visitor++) {
        if (!visitor->web)
            continue;
        if (websocket_is_idle(&visitor->socket) && !visitor->socket.is_new &&
            ((visitor->serial != visitor->web->serial && !visitor->is_hidden) || visitor->answers))
            push(visitor);
        websocket_prepare(&visitor->socket, loop);
        if (visitor->socket.is_new ||
            (visitor->held_count > 0 && !websocket_is_open(&visitor->socket)))
            loop_wake_at(loop, 0);
    }
}

/* ---- Receiving ------------------------------------------------------------------------------- */

static void note_held(struct visitor *visitor, int key, bool is_down)
{
    int at = 0;
    while (at < visitor->held_count && visitor->held_keys[at] != key)
        at++;
    if (at < visitor->held_count && !is_down)
        visitor->held_keys[at] = visitor->held_keys[--visitor->held_count];
    else if (at == visitor->held_count && is_down && at < MAX_HELD_KEYS)
        visitor->held_keys[visitor->held_count++] = key;
}

static int whole_number(const json_t *message, const char *name)
{
    return (int)max64(INT_MIN, min64(json_integer_value(json_object_get(message, name)), INT_MAX));
}

/* Gives the answer, or NULL for a message that has none. */
static json_t *obey(struct visitor *visitor, json_t *message)
{
    const char *path = json_string_value(json_object_get(message, "path"));
    json_t *answer = NULL;
    if (!path)
        return NULL;
    if (strcmp(path, "room") == 0) {
        visitor->room = (struct page_room){
            (int)max64(0, whole_number(message, "columns")),
            (int)max64(0, whole_number(message, "rows")), whole_number(message, "touch") == 1,
            whole_number(message, "width"), whole_number(message, "height")};
        visitor->is_hidden = whole_number(message, "hidden") == 1;
        visitor->serial = 0;
    } else if (strcmp(path, "key") == 0 || strcmp(path, "key_up") == 0) {
        note_held(visitor, whole_number(message, "key"), strcmp(path, "key") == 0);
    }
    web_screen_post(visitor->web, path, message, false, &answer);
    return answer;
}

/* One message a round, since the screen holds one answer. The keys that a page held when it went
 * are let go in the same way. */
static void take_message(struct visitor *visitor)
{
    if (visitor->web->screen.answer.kind != ANSWER_NONE)
        return;
    bool lets_go =
        visitor->held_count > 0 && (!websocket_is_open(&visitor->socket) || visitor->socket.is_new);
    json_t *message = lets_go
                          ? json_pack("{s:s, s:i}", "path", "key_up", "key", visitor->held_keys[0])
                          : websocket_take(&visitor->socket);
    json_t *answer = message ? obey(visitor, message) : NULL;
    if (answer && !lets_go && json_array_size(visitor->answers) < MAX_ANSWERS) {
        visitor->answers = visitor->answers ? visitor->answers : json_array();
        json_array_append(visitor->answers, answer);
    }
    json_decref(answer);
    json_decref(message);
}

static void forget_sent(struct visitor *visitor)
{
    json_decref(visitor->sent);
    json_decref(visitor->answers);
    visitor->sent = visitor->answers = NULL;
    visitor->serial = 0;
}

static void serve(void *context, struct loop *loop)
{
    struct visitors *visitors = context;
    const struct screen_visitors *owner = visitors->all[0].web->screen.visitors;
    for (struct visitor *visitor = visitors->all; owner && visitor < visitors->all + MAX_VISITORS;
         visitor++) {
        if (!visitor->web)
            continue;
        if (visitor->socket.is_new && visitor->held_count == 0) {
            visitor->socket.is_new = visitor->is_hidden = false;
            forget_sent(visitor);
        }
        websocket_serve(&visitor->socket, loop);
        take_message(visitor);
        visitor->web->screen.is_away = !websocket_is_open(&visitor->socket) || visitor->is_hidden;
        if (websocket_is_open(&visitor->socket))
            visitor->away_since_us = loop_now_us(loop);
        else if (visitor != visitors->all && loop_now_us(loop) - visitor->away_since_us > DEPART_US)
            owner->depart(owner->context, &visitor->web->screen);
    }
}

/* ---- Coming and going ------------------------------------------------------------------------ */

static void see_off(struct visitor *visitor)
{
    if (websocket_is_open(&visitor->socket) && visitor->serial != visitor->web->serial)
        push(visitor);
    websocket_close(&visitor->socket, GOING_AWAY);
    forget_sent(visitor);
}

static void close_own_screen(struct screen *screen)
{
    struct visitor *visitor = (struct visitor *)screen;
    web_screen_say_closed(&visitor->own);
    see_off(visitor);
    web_screen_close(&visitor->own);
    *visitor = (struct visitor){0};
}

static struct visitor *place_for(struct visitors *visitors, const char *id, const char *nick)
{
    struct visitor *first = visitors->all, *empty = NULL;
    struct loop *loop = first->web->screen.loop;
    for (struct visitor *each = first + MAX_VISITORS - 1; each >= first; each--) {
        if (each->web && strcmp(each->id, id) == 0)
            return each;
        empty = each->web ? empty : each;
    }
    /* A page that comes to an empty server is probably the first one's, opened anew. */
    bool is_somebody_else = nick || visitors->all[1].web;
    if (!first->id[0] ||
        loop_now_us(loop) - first->away_since_us > (is_somebody_else ? DEPART_US : RELOAD_US))
        return first;
    if (!empty)
        return NULL;
    const struct screen_visitors *owner = first->web->screen.visitors;
    empty->web = &empty->own;
    if (web_screen_open(empty->web, loop, close_own_screen) &&
        owner->arrive(owner->context, &empty->web->screen, nick))
        return empty;
    close_own_screen(&empty->web->screen);
    return NULL;
}

void visitors_admit(struct visitors *visitors, struct http_request *request)
{
    const char *id = http_request_query(request, "id");
    if (!websocket_is_asked_for(request) || !id || !*id || strlen(id) > KARST_MAX_NAME) {
        page_server_refuse(request, MHD_HTTP_BAD_REQUEST, "Ask for a WebSocket, with an id.");
        return;
    }
    struct visitor *visitor = place_for(visitors, id, http_request_query(request, "nick"));
    if (!visitor) {
        page_server_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE,
                           "This karst has no room for another player.");
        return;
    }
    memcpy(visitor->id, id, strlen(id) + 1);
    visitor->away_since_us = loop_now_us(visitor->web->screen.loop);
    visitor->logged = http_request_number(request, "log", 0);
    visitor->bitmaps = http_request_number(request, "bitmaps", 0);
    websocket_accept(&visitor->socket, request);
}

void visitors_open(struct visitors *visitors, struct web_screen *first)
{
    visitors->all[0].web = first;
    visitors->source =
        (struct loop_source){.prepare = prepare, .serve = serve, .context = visitors};
    loop_add(first->screen.loop, &visitors->source);
}

void visitors_close(struct visitors *visitors)
{
    struct visitor *first = visitors->all;
    loop_remove(first->web->screen.loop, &visitors->source);
    first->web->screen.visitors = NULL;
    see_off(first);
}
