/* The server of live play.
 *
 *     GET                                the page
 *     GET state?after=S&log=N&bitmaps=B  how things stand
 *     GET recording                      {"path"}, of the latest game
 *     GET socket?id=I&nick=NAME&log=N&bitmaps=B   in real time: see visitors.h
 *     POST line                          {"ticket", "line"}; an empty line ends a hand-over
 *     POST key                           {"ticket", "key", "skin"}, for the game's key()
 *     POST key_up                        {"ticket", "key"}, for its key_up()
 *     POST agree                         {"ticket", "agrees"}, to a confirmation; false also takes
 *                                        back half an input
 *     POST players                       {"ticket", "list"}, as --players, for the set-up form
 *     POST begin                         {"ticket", "players", "rules", "seed", "wizard"}
 *
 * The state has the log from entry N and the bitmaps from number B. The request for it is held
 * while S is the current serial. With `columns`, `rows` and `touch`, it has a picture that fills
 * the screen drawn to suit that page.
 *
 * A post may have "turn", if it is meant for that turn only, and "manner", which is "typed" or
 * "pressed" if a person can be asked to confirm it. It is answered {"refusal"}, which is
 * null if it was taken, with "ignored" for a key that the game has no use for, and "opens" for
 * one that asks for the page's "help" or "line". A person's mistake,
 * such as a bad seed, is not the page's, so its status is 200.
 *
 * The page keeps nothing that matters, so a reload is just a first visit. A post counts only if it
 * bears the current ticket, which it uses up: sent twice, by a retry or a second tap, it plays
 * once. When the screen changes hands all that was shown is erased here, and "erasures" rises,
 * which makes the page erase its own copy. */
#include "cli/web/web.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/web/page.h"
#include "cli/web/visitors.h"
#include "replay/text/json.h"

/* How long closing waits for a page to come and see the end. */
enum { LINGER_US = 300000, LINGER_FOR_OUTCOME_US = 30000000 };

struct web_site {
    struct web_screen web;
    struct page_server server;
    struct visitors visitors;
};

static void get_state(struct web_site *site, struct http_request *request)
{
    struct web_screen *web = &site->web;
    if (http_request_number(request, "after", -1) == web->serial && !request->was_suspended) {
        page_server_hold(&site->server, request);
        return;
    }
    struct page_room room = {(int)min64(http_request_number(request, "columns", 0), INT_MAX),
                             (int)min64(http_request_number(request, "rows", 0), INT_MAX),
                             http_request_number(request, "touch", 0) == 1,
                             (int)min64(http_request_number(request, "width", 0), INT_MAX),
                             (int)min64(http_request_number(request, "height", 0), INT_MAX)};
    http_reply_json(request, MHD_HTTP_OK,
                    web_screen_state(web, http_request_number(request, "log", 0),
                                     http_request_number(request, "bitmaps", 0), room));
}

/* In real time each browser has a seat of its own, so none may read or post as the first. */
static void answer(void *context, struct http_request *request, const char *path, json_t *posted)
{
    struct web_site *site = context;
    struct web_screen *web = &site->web;
    bool is_real_time = web->screen.visitors;
    json_t *reply = NULL;
    unsigned status =
        posted && !is_real_time ? web_screen_post(web, path, posted, true, &reply) : 0;
    if (reply)
        http_reply_json(request, status, reply);
    else if (posted)
        return;
    else if (strcmp(path, "") == 0)
        page_app(http_reply_page(request), "karst", catalog_games(), NULL);
    else if (strcmp(path, "recording") == 0)
        http_reply_json(request, MHD_HTTP_OK,
                        json_pack("{s:o}", "path", json_of_text(web->recording.text)));
    else if (strcmp(path, "state") == 0 && is_real_time)
        http_reply_json(request, MHD_HTTP_OK, json_pack("{s:b}", "use_socket", true));
    else if (strcmp(path, "state") == 0)
        get_state(site, request);
    else if (strcmp(path, "socket") == 0 && is_real_time)
        visitors_admit(&site->visitors, request);
}

static void free_site(struct web_site *site)
{
    visitors_close(&site->visitors);
    page_server_close(&site->server);
    web_screen_close(&site->web);
    free(site);
}

static void close_site(struct screen *screen)
{
    struct web_site *site = (struct web_site *)screen;
    struct web_screen *web = &site->web;
    bool end_unseen = web->scene.outcome && web->serial_shown < web->serial && !screen->visitors;
    web_screen_say_closed(web);
    for (int64_t since_us = loop_now_us(screen->loop); web->serial_shown < web->serial;) {
        int64_t until_us =
            since_us + (end_unseen && !interrupted() ? LINGER_FOR_OUTCOME_US : LINGER_US);
        if (loop_now_us(screen->loop) >= until_us)
            break;
        loop_once_until(screen->loop, until_us);
    }
    free_site(site);
}

enum karst_status web_open(const char *address, const char *skin, struct loop *loop,
                           struct screen **screen, struct karst_error *error)
{
    struct web_site *site = calloc(1, sizeof *site);
    if (!site)
        return fail_memory(error);
    site->server.answer = answer;
    site->server.context = site;
    enum karst_status status = web_screen_open(&site->web, loop, close_site)
                                   ? page_server_open(&site->server, address, skin, loop, error)
                                   : fail_memory(error);
    site->web.server = &site->server;
    visitors_open(&site->visitors, &site->web);
    if (status == KARST_OK)
        *screen = &site->web.screen;
    else
        free_site(site);
    return status;
}
