#include "cli/web/web_screen.h"

#include <stdlib.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/web/party_json.h"
#include "replay/text/json.h"

static void changed(struct web_screen *web)
{
    web->serial++;
    if (web->server)
        page_server_release(web->server);
}

/* Takes the value over. */
static void publish(struct web_screen *web, const char *key, json_t *value)
{
    if (!json_equal(value, json_object_get(web->published, key)))
        changed(web);
    json_object_set_new(web->published, key, value);
}

/* Two pages may differ in size, so the scene is fitted for each. */
json_t *web_screen_state(struct web_screen *web, int64_t log, int64_t bitmaps,
                         struct page_room room)
{
    json_t *scene = json_copy(json_object_get(web->published, "scene"));
    if (picture_fills_screen(web->scene.picture))
        json_object_set_new(scene, "picture",
                            page_model_picture(&web->model, web->scene.picture, room));
    json_t *state =
        json_pack("{s:I, s:I, s:I, s:I, s:o, s:o}", "serial", (json_int_t)web->serial, "ticket",
                  (json_int_t)web->ticket, "erasures", (json_int_t)web->erasures, "logged",
                  (json_int_t)web->model.logged, "log", page_model_log(&web->model, log), "bitmaps",
                  json_of_bitmaps(&web->model.bitmaps, bitmaps));
    json_object_update(state, web->published);
    json_object_set_new(state, "scene", scene);
    web->serial_shown = web->serial;
    return state;
}

/* A picture that fills the screen is drawn when it is sent, to the page's size. This one only shows
 * whether it has changed, which in real time it has. */
static json_t *json_of_picture(struct web_screen *web, const struct picture *picture)
{
    if (!picture_fills_screen(picture) || !picture->setup.game->tick_hz)
        return page_model_picture(&web->model, picture, (struct page_room){0});
    changed(web);
    return json_null();
}

/* ---- Posts ----------------------------------------------------------------------------------- */

static enum answer_manner manner_of(const json_t *posted)
{
    const char *manner = json_string_value(json_object_get(posted, "manner"));
    if (!manner)
        return MANNER_UNATTENDED;
    return strcmp(manner, "typed") == 0 ? MANNER_TYPED : MANNER_PRESSED;
}

/* Each of these gives an HTTP status, and says in `why` if it refuses the post. */

static unsigned take_line(struct web_screen *web, json_t *posted, struct karst_error *why)
{
    const char *line;
    if (json_unpack(posted, "{s:s}", "line", &line) != 0)
        return fail(why, MHD_HTTP_BAD_REQUEST, "a line is a string");
    if (strlen(line) > TEXT_MAX_LINE || strpbrk(line, "\r\n"))
        return fail(why, MHD_HTTP_BAD_REQUEST, "send one line, of at most %d bytes", TEXT_MAX_LINE);
    if (web->form.request || !screen_is_asked(&web->screen))
        return fail(why, MHD_HTTP_OK, "nobody is to play just now");
    if (web->scene.is_hand_over && line[0] && !text_command(line, "quit"))
        return fail(why, MHD_HTTP_OK, "the screen is being handed over");
    screen_answer_line(&web->screen, manner_of(posted), "", line);
    web->is_ticket_used = true;
    return MHD_HTTP_OK;
}

static unsigned take_key(struct web_screen *web, json_t *posted, struct karst_error *why)
{
    struct picture *picture = web->scene.picture;
    int key, skin = 0;
    if (json_unpack(posted, "{s:i, s?i}", "key", &key, "skin", &skin) != 0 || skin < 0)
        return fail(why, MHD_HTTP_BAD_REQUEST, "a key and a skin are whole numbers");
    if (!picture || !web->scene.setup)
        return MHD_HTTP_OK;
    if (web->scene.confirmation && screen_is_asked(&web->screen)) {
        screen_answer(&web->screen, key == 'y' || key == 'Y' ? ANSWER_AGREE : ANSWER_CANCEL);
        web->is_ticket_used = true;
        return MHD_HTTP_OK;
    }
    picture->frame.skin = skin < picture_skin_count(picture) ? skin : 0;
    struct karst_input input;
    enum karst_key_use use = picture_key(picture, key, &input);
    if (use == KARST_KEY_IGNORED && key == 'p' && web->scene.setup->game->tick_hz) {
        screen_answer_line(&web->screen, manner_of(posted), "", "/pause");
        web->is_ticket_used = true;
    }
    if (use == KARST_KEY_IGNORED)
        return MHD_HTTP_OK;
    json_object_set_new(json_object_get(web->published, "scene"), "picture",
                        json_of_picture(web, picture));
    web->is_ticket_used = true;
    web->opens = use == KARST_KEY_OPENS_HELP      ? "help"
                 : use == KARST_KEY_OPENS_LINE    ? "line"
                 : use == KARST_KEY_OPENS_PLAYERS ? "party"
                                                  : NULL;
    if (use == KARST_KEY_QUITS)
        screen_answer(&web->screen, ANSWER_QUIT);
    if (use != KARST_KEY_PLAYS && use != KARST_KEY_ASKS_HINT)
        return MHD_HTTP_OK;
    if (web->form.request || !screen_is_asked(&web->screen))
        return fail(why, MHD_HTTP_OK, "nobody is to play just now");
    if (use == KARST_KEY_PLAYS)
        screen_answer_input(&web->screen, manner_of(posted), &input);
    else
        screen_answer_line(&web->screen, manner_of(posted), "", "/hint");
    return MHD_HTTP_OK;
}

static unsigned take_key_up(struct web_screen *web, json_t *posted, struct karst_error *why)
{
    struct karst_input input;
    int key;
    if (json_unpack(posted, "{s:i}", "key", &key) != 0)
        return fail(why, MHD_HTTP_BAD_REQUEST, "a key is a whole number");
    web->is_ticket_used = web->scene.setup && picture_key_up(web->scene.picture, key, &input) &&
                          screen_is_asked(&web->screen);
    if (web->is_ticket_used)
        screen_answer_input(&web->screen, MANNER_UNATTENDED, &input);
    return MHD_HTTP_OK;
}

static unsigned take_agreement(struct web_screen *web, json_t *posted, struct karst_error *why)
{
    int agrees;
    if (json_unpack(posted, "{s:b}", "agrees", &agrees) != 0)
        return fail(why, MHD_HTTP_BAD_REQUEST, "an agreement is true or false");
    web->is_ticket_used =
        (web->scene.confirmation || web->scene.question) && screen_is_asked(&web->screen);
    if (web->is_ticket_used)
        screen_answer(&web->screen, agrees ? ANSWER_AGREE : ANSWER_CANCEL);
    return MHD_HTTP_OK;
}

static unsigned take_players(struct web_screen *web, json_t *posted, struct karst_error *why)
{
    const char *list;
    if (json_unpack(posted, "{s:s}", "list", &list) != 0)
        return fail(why, MHD_HTTP_BAD_REQUEST, "a list of players is a string");
    if (!web->form.request)
        return fail(why, MHD_HTTP_OK, "a game is under way");
    web->is_ticket_used = setup_form_seat(&web->form, list, why) == KARST_OK;
    publish(web, "offer", json_of_setup_form(&web->form));
    return MHD_HTTP_OK;
}

static unsigned take_game(struct web_screen *web, json_t *posted, struct karst_error *why)
{
    if (!web->form.request || !screen_is_asked(&web->screen))
        return fail(why, MHD_HTTP_OK, "a game is under way");
    web->is_ticket_used = setup_form_accept(&web->form, posted, why) == KARST_OK;
    if (web->is_ticket_used)
        screen_answer(&web->screen, ANSWER_GAME);
    return MHD_HTTP_OK;
}

unsigned web_screen_post(struct web_screen *web, const char *path, json_t *posted,
                         bool needs_ticket, json_t **reply)
{
    static const struct {
        const char *path;
        unsigned (*take)(struct web_screen *web, json_t *posted, struct karst_error *why);
    } routes[] = {{"line", take_line},       {"key", take_key},         {"key_up", take_key_up},
                  {"agree", take_agreement}, {"players", take_players}, {"begin", take_game}};
    size_t route = 0;
    while (route < COUNT(routes) && strcmp(path, routes[route].path) != 0)
        route++;
    *reply = NULL;
    if (route == COUNT(routes))
        return MHD_HTTP_NOT_FOUND;

    struct karst_error why = {""};
    const json_t *ticket = json_object_get(posted, "ticket");
    const json_t *turn = needs_ticket ? json_object_get(posted, "turn") : NULL;
    unsigned status;
    web->opens = NULL;
    if (needs_ticket && (web->is_ticket_used || json_integer_value(ticket) != web->ticket))
        status = fail(&why, MHD_HTTP_CONFLICT, "that is not the current ticket");
    else if (turn && !json_is_integer(turn))
        status = fail(&why, MHD_HTTP_BAD_REQUEST, "a turn is a whole number");
    else if (turn && json_integer_value(turn) != web->scene.turn)
        status = fail(&why, MHD_HTTP_CONFLICT, "that turn is over");
    else
        status = routes[route].take(web, posted, &why);
    const char *refusal = why.message[0] ? why.message : NULL;
    json_t *ignored = !refusal && !web->is_ticket_used ? json_true() : NULL;
    *reply = json_pack("{s:o, s:o*, s:s*}", "refusal", json_of_text(refusal), "ignored", ignored,
                       "opens", web->opens);
    return status;
}

/* ---- Scores ---------------------------------------------------------------------------------- */

static void stop_scoring(struct web_screen *web)
{
    high_scores_close(&web->scores);
    summary_task_close(&web->scoring);
    listing_free(&web->recordings);
    web->recordings = (struct listing){0};
    web->recordings_done = 0;
}

/* True once the recording is done with. One that cannot count is not replayed. */
static bool score_some(struct web_screen *web, const char *path)
{
    enum { RECORDS_A_PIECE = 32 };
    struct summary_task *task = &web->scoring;
    if (!task->is_open)
        summary_task_open(task, path, web->scored);
    if (task->summary.ruled_out[0])
        high_scores_pass_over(&web->scores, &task->summary);
    else if (summary_task_continue(task, RECORDS_A_PIECE))
        high_scores_add(&web->scores, &task->summary, path);
    else
        return false;
    summary_task_close(task);
    return true;
}

/* Only a little is replayed in each round, so that a full data folder does not hold up the loop.
 * The game just played comes last wherever it was recorded, which makes it the latest. */
static void go_on_scoring(struct web_screen *web, struct loop *loop)
{
    enum { PIECES_A_ROUND = 8 };
    size_t listed = web->recordings.count;
    bool has_played = web->recording.text[0];
    for (int piece = 0; web->recordings_done < listed + has_played; piece++) {
        if (piece == PIECES_A_ROUND) {
            loop_wake_at(loop, 0);
            return;
        }
        const char *path = web->recordings_done < listed
                               ? web->recordings.files[web->recordings_done].path
                               : web->recording.text;
        web->recordings_done += score_some(web, path);
    }
    publish(web, "board", json_of_high_scores(&web->scores, false));
    const char *unranked = web->scores.latest_unranked;
    publish(web, "unranked", json_of_text(has_played && *unranked ? unranked : NULL));
    stop_scoring(web);
}

/* The next ticket comes out only at the start of a round, when the screen's owner has dealt with
 * the answer. So no page sees a new ticket with the old scene. */
static void prepare(void *context, struct loop *loop)
{
    struct web_screen *web = context;
    if (web->is_ticket_used) {
        web->is_ticket_used = false;
        web->ticket++;
        changed(web);
    }
    if (web->scores.games)
        go_on_scoring(web, loop);
}

/* ---- The screen ------------------------------------------------------------------------------ */

static void forget_scene(struct web_screen *web)
{
    web->scene = (struct scene){0};
    publish(web, "scene", json_null());
    changed(web);
}

static void begin(struct screen *screen, const struct karst_ui *ui)
{
    struct web_screen *web = (struct web_screen *)screen;
    web->ui = ui;
    page_model_begin(&web->model);
    publish(web, "standings", json_null());
    forget_scene(web);
}

static void clear(struct screen *screen)
{
    struct web_screen *web = (struct web_screen *)screen;
    page_model_clear(&web->model);
    web->erasures++;
    forget_scene(web);
}

static void event(struct screen *screen, const struct karst_game *game,
                  const struct karst_event *event)
{
    struct web_screen *web = (struct web_screen *)screen;
    page_model_event(&web->model, game, event);
    changed(web);
}

static void say(struct screen *screen, enum line_kind kind, const char *line)
{
    struct web_screen *web = (struct web_screen *)screen;
    page_model_say(&web->model, kind, line);
    changed(web);
}

static json_t *json_of_scene(struct web_screen *web, const struct scene *scene)
{
    return json_pack("{s:I, s:o, s:o, s:o, s:o, s:o, s:o}", "turn", (json_int_t)scene->turn, "due",
                     json_of_seats(scene->due), "seat",
                     scene->seat < 0 ? json_null() : json_integer(scene->seat), "question",
                     json_of_text(scene->question), "confirmation",
                     json_of_text(scene->confirmation), "outcome", json_of_text(scene->outcome),
                     "picture", json_of_picture(web, scene->picture));
}

static void show(struct screen *screen, const struct scene *scene)
{
    struct web_screen *web = (struct web_screen *)screen;
    const struct karst_setup *setup = scene->setup;
    web->scene = *scene;
    publish(web, "game", setup ? page_model_game(setup, web->ui) : json_null());
    publish(web, "scene", setup ? json_of_scene(web, scene) : json_null());
    publish(web, "hand_over",
            setup && scene->is_hand_over ? json_string(SAFE(setup->players[scene->seat].name))
                                         : json_null());
    publish(web, "party", json_of_party(scene->party));
    publish(web, "welcome",
            scene->welcome ? json_pack("{s:o, s:o}", "name", json_of_text(scene->welcome->name),
                                       "haul", json_of_text(scene->welcome->haul))
                           : json_null());
    publish(web, "last",
            !setup && scene->picture
                ? json_pack("{s:o, s:o}", "game",
                            page_model_game(scene->picture->frame.setup, web->ui), "scene",
                            json_of_scene(web, scene))
                : json_null());
    if (scene->recording) {
        struct karst_text path = TEXT(web->recording.text);
        karst_say(&path, "%s", scene->recording);
    }
    publish(web, "commands", json_of_text(scene->commands));
}

static void conclude(struct screen *screen, const struct run *run)
{
    publish((struct web_screen *)screen, "standings", page_model_standings(run));
}

static void offer(struct screen *screen, struct request *request)
{
    struct web_screen *web = (struct web_screen *)screen;
    setup_form_offer(&web->form, request);
    publish(web, "offer", json_of_setup_form(&web->form));
    stop_scoring(web);
    if (!request)
        return;
    publish(web, "board", json_null());
    web->scored[0] = request->setup.game;
    if (listing_open(&web->recordings, NULL, 0, NULL) ||
        high_scores_open(&web->scores, web->scored, NULL))
        stop_scoring(web);
    listing_oldest_first(&web->recordings);
}

void web_screen_say_closed(struct web_screen *web)
{
    const char *failure = web->screen.failure.message;
    web->screen.wants_answer = false;
    publish(web, "closed", json_true());
    publish(web, "failure", json_of_text(*failure ? failure : NULL));
}

void web_screen_close(struct web_screen *web)
{
    loop_remove(web->screen.loop, &web->source);
    stop_scoring(web);
    page_model_clear(&web->model);
    json_decref(web->published);
}

bool web_screen_open(struct web_screen *web, struct loop *loop,
                     void (*close)(struct screen *screen))
{
    static const char *const parts[] = {"game",     "scene",    "last",      "hand_over",
                                        "party",    "commands", "standings", "board",
                                        "unranked", "offer",    "failure",   "welcome"};
    *web = (struct web_screen){.serial = 1, .ticket = 1};
    web->screen = (struct screen){.loop = loop,
                                  .is_watched = true,
                                  .draws_pictures = true,
                                  .has_setup_form = true,
                                  .has_key_ups = true,
                                  .is_away = true,
                                  .begin = begin,
                                  .clear = clear,
                                  .say = say,
                                  .event = event,
                                  .show = show,
                                  .conclude = conclude,
                                  .offer = offer,
                                  .close = close};
    web->source = (struct loop_source){.prepare = prepare, .context = web};
    web->published = json_pack("{s:b}", "closed", false);
    for (size_t i = 0; i < COUNT(parts); i++)
        json_object_set_new(web->published, parts[i], json_null());
    loop_add(loop, &web->source);
    return web->published;
}
