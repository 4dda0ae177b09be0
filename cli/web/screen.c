/* The screen that is a page.
 *
 *     GET                     the page
 *     GET state?after=S&log=N how things stand, and the log from entry N; held while S is current
 *     POST line               {"ticket", "line"}, and "turn" if it is meant for that turn only
 *     POST begin              {"ticket", "players", "rules", "seed"}
 *
 * A post is answered {"refusal"}, which is null if it was taken. A person's slip, such as a bad
 * seed, is no fault of the page's, so its status is 200.
 *
 * The page keeps nothing that matters, so a reload is just a first visit. A post counts only if it
 * bears the current ticket, which it uses up: sent twice, by a retry or a second tap, it plays
 * once. Requests are served only while the loop turns, when the game is at rest. */
#include <stdlib.h>
#include <string.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "cli/web/offer.h"
#include "cli/web/page.h"
#include "cli/web/scribe.h"
#include "cli/web/server.h"
#include "cli/web/web.h"
#include "replay/scores/high_scores.h"
#include "replay/text/json.h"

/* How long closing waits for a page to come and see the end. */
enum { LINGER_MS = 300, LINGER_FOR_OUTCOME_MS = 30000 };

struct web {
    struct screen screen;
    struct server server;
    struct scribe scribe;

    json_t *standing;     /* game, scene, party, standings, board, offer, closed */
    int64_t serial;       /* rises with every change */
    int64_t serial_shown; /* the latest that any page has had */
    int64_t ticket;
    int64_t turn;
    bool is_over;

    struct request *offered; /* what the set-up form would fill in, or NULL */
    bool owes_ticket;
    struct loop_source source;
};

static void changed(struct web *web)
{
    web->serial++;
    server_release(&web->server);
}

/* Takes the value over. */
static void publish(struct web *web, const char *key, json_t *value)
{
    if (json_equal(value, json_object_get(web->standing, key))) {
        json_decref(value);
        return;
    }
    json_object_set_new(web->standing, key, value);
    changed(web);
}

/* ---- Requests -------------------------------------------------------------------------------- */

static enum MHD_Result get_state(struct web *web, const struct visit *visit)
{
    if (http_query_number(visit->connection, "after", -1) == web->serial && !visit->was_held)
        return server_hold(&web->server, visit);
    json_t *state =
        json_pack("{s:I, s:I, s:I, s:o}", "serial", (json_int_t)web->serial, "ticket",
                  (json_int_t)web->ticket, "logged", (json_int_t)web->scribe.count, "log",
                  scribe_entries(&web->scribe, http_query_number(visit->connection, "log", 0)));
    json_object_update(state, web->standing);
    web->serial_shown = web->serial;
    return http_send_json(visit->connection, MHD_HTTP_OK, state);
}

static unsigned take_line(struct web *web, json_t *body, struct karst_error *why)
{
    const char *line;
    json_int_t turn = web->turn;
    if (json_unpack(body, "{s:s, s?I}", "line", &line, "turn", &turn) != 0)
        return fail(why, MHD_HTTP_BAD_REQUEST, "a line is a string, and a turn a whole number");
    if (strlen(line) > TEXT_MAX_LINE || strpbrk(line, "\r\n"))
        return fail(why, MHD_HTTP_BAD_REQUEST, "send one line, of at most %d bytes", TEXT_MAX_LINE);
    if (!screen_is_asked(&web->screen) || web->offered)
        return fail(why, MHD_HTTP_OK, "nobody is to play just now");
    if (turn != web->turn)
        return fail(why, MHD_HTTP_CONFLICT, "that turn is over");
    screen_answer_line(&web->screen, "", line);
    web->owes_ticket = true;
    return MHD_HTTP_OK;
}

static unsigned take_game(struct web *web, json_t *body, struct karst_error *why)
{
    if (!web->offered || !screen_is_asked(&web->screen))
        return fail(why, MHD_HTTP_OK, "a game is under way");
    if (offer_accept(web->offered, body, why) == KARST_OK)
        screen_answer(&web->screen, ANSWER_GAME);
    return MHD_HTTP_OK;
}

static enum MHD_Result post(struct web *web, const struct visit *visit,
                            unsigned (*take)(struct web *, json_t *, struct karst_error *))
{
    struct karst_error why = {""};
    unsigned status = json_integer_value(json_object_get(visit->body, "ticket")) == web->ticket
                          ? take(web, visit->body, &why)
                          : fail(&why, MHD_HTTP_CONFLICT, "that is not the current ticket");
    json_t *refusal = json_of_text(why.message[0] ? why.message : NULL);
    return http_send_json(visit->connection, status, json_pack("{s:o}", "refusal", refusal));
}

static enum MHD_Result answer(void *context, const struct visit *visit)
{
    struct web *web = context;
    if (!visit->body && strcmp(visit->path, "") == 0) {
        struct buffer page = {0};
        page_app(&page, "karst", NULL);
        return http_send_page(visit->connection, MHD_HTTP_OK, &page);
    }
    if (!visit->body && strcmp(visit->path, "state") == 0)
        return get_state(web, visit);
    if (visit->body && strcmp(visit->path, "line") == 0)
        return post(web, visit, take_line);
    if (visit->body && strcmp(visit->path, "begin") == 0)
        return post(web, visit, take_game);
    return http_send_text(visit->connection, MHD_HTTP_NOT_FOUND, "There is no such page.");
}

/* Only once the round of requests is over, so that no page sees a new ticket with the old scene. */
static void use_ticket(struct web *web)
{
    web->ticket++;
    changed(web);
}

/* ---- The screen ------------------------------------------------------------------------------ */

static void serve(void *context, struct loop *loop)
{
    (void)loop;
    struct web *web = context;
    if (web->owes_ticket)
        use_ticket(web);
    web->owes_ticket = false;
}

static void begin(struct screen *screen, const struct karst_ui *ui)
{
    (void)ui;
    struct web *web = (struct web *)screen;
    scribe_begin(&web->scribe);
    publish(web, "standings", json_null());
}

static void clear(struct screen *screen)
{
    struct web *web = (struct web *)screen;
    for (size_t i = 0; i < COUNT(web->scribe.entries); i++) {
        json_decref(web->scribe.entries[i]);
        web->scribe.entries[i] = NULL;
    }
    changed(web);
}

static void add_event(struct screen *screen, const struct karst_game *game,
                      const struct karst_event *event)
{
    struct web *web = (struct web *)screen;
    scribe_event(&web->scribe, game, event);
    changed(web);
}

static void say(struct screen *screen, enum line_kind kind, const char *line)
{
    struct web *web = (struct web *)screen;
    scribe_say(&web->scribe, kind, line);
    changed(web);
}

static json_t *json_of_member(const struct panel_member *member)
{
    return json_pack("{s:s, s:b, s:b, s:b, s:o, s:o}", "name", SAFE(member->name), "is_self",
                     member->is_self, "playing", member->playing, "awaited", member->awaited,
                     "silent_s",
                     member->silent_ms < 0 ? json_null() : json_integer(member->silent_ms / 1000),
                     "rssi_dbm", member->has_signal ? json_integer(member->rssi_dbm) : json_null());
}

static json_t *json_of_party(const struct party_panel *party)
{
    if (!party)
        return json_null();
    json_t *members = json_array();
    for (int i = 0; i < party->member_count; i++)
        json_array_append_new(members, json_of_member(&party->members[i]));
    return json_pack("{s:o, s:s, s:s, s:I, s:I}", "members", members, "status", SAFE(party->status),
                     "link", SAFE(party->link), "airtime_allowed_ms",
                     (json_int_t)party->airtime_allowed_ms, "airtime_left_ms",
                     (json_int_t)party->airtime_left_ms);
}

static json_t *json_of_scene(const struct scene *scene)
{
    return json_pack("{s:I, s:o, s:o, s:o, s:o, s:o}", "turn", (json_int_t)scene->turn, "due",
                     json_of_seats(scene->due), "seat",
                     scene->seat < 0 ? json_null() : json_integer(scene->seat), "question",
                     json_of_text(scene->question), "outcome", json_of_text(scene->outcome),
                     "picture", scribe_picture(scene->picture));
}

static void show(struct screen *screen, const struct scene *scene)
{
    struct web *web = (struct web *)screen;
    web->turn = scene->turn;
    web->is_over = scene->outcome;
    publish(web, "game", scene->setup ? scribe_game(scene->setup) : json_null());
    publish(web, "scene", scene->setup ? json_of_scene(scene) : json_null());
    publish(web, "party", json_of_party(scene->party));
}

static void free_web(struct web *web)
{
    loop_remove(web->screen.loop, &web->source);
    server_close(&web->server);
    scribe_close(&web->scribe);
    json_decref(web->standing);
    free(web);
}

static void close_screen(struct screen *screen)
{
    struct web *web = (struct web *)screen;
    bool end_unseen = web->is_over && web->serial_shown < web->serial;
    publish(web, "closed", json_true());
    for (int64_t since_us = loop_now_us(screen->loop); web->serial_shown < web->serial;) {
        int64_t linger_ms = end_unseen && !interrupted() ? LINGER_FOR_OUTCOME_MS : LINGER_MS;
        if (loop_now_us(screen->loop) >= since_us + 1000 * linger_ms)
            break;
        loop_once_until(screen->loop, since_us + 1000 * linger_ms);
    }
    free_web(web);
}

/* ---- Between games --------------------------------------------------------------------------- */

static void conclude(struct screen *screen, const struct run *run)
{
    publish((struct web *)screen, "standings", scribe_standings(run));
}

/* The user's own best games of this kind; null if the recordings cannot be read. */
static json_t *json_of_board(const struct karst_game *game)
{
    const struct karst_game *const games[] = {game, NULL};
    struct high_scores scores = {0};
    struct listing listing;
    struct playback p = {0};
    bool ok = !listing_open(&listing, NULL, 0, NULL) && !high_scores_open(&scores, games, NULL);
    listing_oldest_first(&listing);
    for (size_t i = 0; ok && i < listing.count;)
        i += high_scores_add_some(&scores, listing.files[i].path, &p, 1000);
    json_t *board = ok ? json_of_high_scores(&scores, false) : json_null();
    high_scores_close(&scores);
    listing_free(&listing);
    return board;
}

static void offer(struct screen *screen, struct request *request)
{
    struct web *web = (struct web *)screen;
    web->offered = request;
    if (request)
        publish(web, "board", json_of_board(request->setup.game));
    publish(web, "offer", request ? offer_form(request) : json_null());
    if (!request)
        use_ticket(web);
}

enum karst_status web_open(const char *address, const char *skin, struct loop *loop,
                           struct screen **screen, struct karst_error *error)
{
    struct web *web = calloc(1, sizeof *web);
    if (!web)
        return fail_memory(error);
    web->screen = (struct screen){.loop = loop,
                                  .is_watched = true,
                                  .draws_pictures = true,
                                  .clear = clear,
                                  .begin = begin,
                                  .event = add_event,
                                  .say = say,
                                  .show = show,
                                  .conclude = conclude,
                                  .offer = offer,
                                  .close = close_screen};
    web->server = (struct server){.answer = answer, .context = web, .loop = loop};
    web->source = (struct loop_source){.serve = serve, .context = web};
    web->serial = web->ticket = 1;
    web->standing = json_pack("{s:n, s:n, s:n, s:n, s:n, s:n, s:b}", "game", "scene", "party",
                              "standings", "board", "offer", "closed", false);
    enum karst_status status =
        web->standing ? server_open(&web->server, address, skin, error) : fail_memory(error);
    loop_add(loop, &web->source);
    if (status == KARST_OK)
        *screen = &web->screen;
    else
        free_web(web);
    return status;
}
