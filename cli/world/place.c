#include "cli/world/place.h"

#include <inttypes.h>
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/play/await.h"
#include "cli/world/character.h"
#include "core/number.h"

#define STATUS_EVERY_US (250 * NET_MS)
#define PAUSED "Paused. Press p to go on."
#define COMMAND_HELP                                                          \
    "  /say WORDS    talk to the others\n"                                    \
    "  /who          who is here, and which world this is\n"                  \
    "  /world N      go to another world of the party, with your character\n" \
    "  /pause        stop the clock, or start it again, while you are alone\n"

/* Others are playing while a further page's character is looked for. */
enum { GAMES_SEARCHED_FOR_VISITOR = 16 };

void place_open(struct world_place *place, struct screen *screen)
{
    display_open(&place->display, screen);
    place->router = (struct input_router){&place->display, COMMAND_HELP, .is_wizard = false};
    place->is_stale = true;
}

void place_close(struct world_place *place)
{
    display_close(&place->display, stderr);
    session_close(&place->backdrop);
    *place = (struct world_place){0};
}

static int seat_of(const struct world_place *place)
{
    return karst_net_seat(place->net, place->player);
}

/* In a game with no secrets, whoever has no seat looks over the first player's shoulder. */
static int seat_shown(const struct world_place *place, const struct run *run)
{
    return seat_of(place) >= 0 || run->game->input_audience ? seat_of(place)
                                                            : seats_first(run->present);
}

/* ---- Who is there ---------------------------------------------------------------------------- */

static bool find_character(const struct world_place *place, const char *name,
                           struct past_character *found)
{
    return character_find(
        (struct character_search){place->net->plan.setup.game, name,
                                  place->net->recording.writer.path,
                                  place->is_own ? SIZE_MAX : GAMES_SEARCHED_FOR_VISITOR},
        found);
}

static struct welcome welcome_of(const struct past_character *character)
{
    struct welcome welcome;
    memcpy(welcome.name, character->name, sizeof welcome.name);
    karst_say((struct karst_text[]){TEXT(welcome.haul)}, "%s", character->haul);
    return welcome;
}

enum karst_status place_ask_name(struct world_place *place, struct karst_error *error)
{
    const struct karst_setup *setup = &place->net->plan.setup;
    struct past_character last;
    if (place->is_own && find_character(place, NULL, &last))
        place->welcome = welcome_of(&last);
    place->asks_name = true;
    place->player = -1;
    enum karst_status status;
    if ((status = session_open(&place->backdrop, setup, error)) ||
        (status = session_start(&place->backdrop, error)))
        return status;
    return display_begin(&place->display, setup, catalog_ui(setup->game), (struct note){.seat = 0},
                         error);
}

static bool is_taken(const struct world_place *place, const char *name)
{
    const struct karst_session *confirmed = karst_net_confirmed(place->net);
    FOR_EACH_SEAT (seat, confirmed ? confirmed->run->present : 0)
        if (strcmp(confirmed->run->setup.players[seat].name, name) == 0)
            return true;
    return false;
}

enum karst_status place_seat(struct world_place *place, const char *name, struct karst_error *error)
{
    struct karst_player who;
    struct past_character last;
    if (setup_player(&who, name, "", error) != KARST_OK)
        return KARST_REFUSED;
    if (is_taken(place, who.name))
        return fail(error, KARST_REFUSED, "Somebody here has that name already.");
    bool is_known =
        place->net->plan.setup.game->character && find_character(place, who.name, &last);
    if (net_add_player(place->net->node, &who, is_known ? &last.input : NULL, &place->player,
                       error)) {
        place->player = -1;
        return KARST_REFUSED;
    }
    place->welcome = is_known ? welcome_of(&last) : (struct welcome){.name = ""};
    place->asks_name = false;
    return KARST_OK;
}

/* ---- Telling --------------------------------------------------------------------------------- */

/* The picture hears of each confirmed turn before that turn's events. */
static void follow_turns(struct world_place *place, const struct run *run)
{
    for (; place->confirmed_turn < run->turn; place->confirmed_turn++)
        picture_next_turn(&place->display.common.picture);
}

static enum karst_status begin_picture(struct world_place *place, const struct run *run,
                                       struct karst_error *error)
{
    enum karst_status status = display_begin(&place->display, &run->setup, catalog_ui(run->game),
                                             (struct note){.seat = 0}, error);
    place->has_picture = status == KARST_OK;
    place->confirmed_turn = run->turn;
    display_take_seat(&place->display, seat_shown(place, run));
    for (int i = 0; place->has_picture && run->turn == 0 && i < run->events->count; i++)
        transcript_event(display_transcript(&place->display), run, &run->events->list[i]);
    return status;
}

enum karst_status place_tell(struct world_place *place, const struct karst_net_event *event,
                             struct karst_error *error)
{
    struct display *display = &place->display;
    const struct karst_session *confirmed = karst_net_confirmed(place->net);
    const struct run *run = confirmed ? confirmed->run : NULL;
    bool is_ours = event->player >= 0 && event->player == place->player;
    place->is_stale = true;
    if (run && !place->has_picture && begin_picture(place, run, error) != KARST_OK)
        return KARST_SYSTEM;
    place->has_picture = run;
    if (run) {
        follow_turns(place, run);
        display_take_seat(display, seat_shown(place, run));
    }
    if (event->kind == KARST_NET_GAME_EVENT && run) {
        transcript_event(display_transcript(display), run, event->game_event);
    } else if (event->kind == KARST_NET_CHAT && run) {
        transcript_chat(display_transcript(display), run->setup.players[event->seat].name,
                        event->words);
        picture_chat(&display->common.picture, event->seat, event->words);
    } else if (event->kind == KARST_NET_ENDED && run) {
        transcript_standings(display_transcript(display), run);
        if (display->screen->conclude)
            display->screen->conclude(display->screen, run);
    } else if (event->kind == KARST_NET_SEATED && is_ours && place->welcome.haul[0]) {
        display_say(display, SAID_NOTICE, "Welcome back, %s: %s.", place->welcome.name,
                    place->welcome.haul);
        place->welcome.haul[0] = '\0';
    } else if (event->kind == KARST_NET_REFUSED) {
        display_say(display, SAID_REFUSAL, "%s", is_ours ? event->words : "");
    } else if (place->is_in_party && !is_ours) {
        display_say(display, SAID_NOTICE, "%s", event->words);
    }
    return KARST_OK;
}

static void say_status(const struct world_place *place, struct karst_text *text)
{
    struct karst_net_info info = net_info(place->net->node);
    int others = info.members - 1;
    if (info.phase == KARST_NET_LOOKING)
        karst_say(text, "Looking for a world.");
    else if (info.phase == KARST_NET_JOINING)
        karst_say(text, "Joining world %" PRIu32 ": %d%%.", info.world, info.percent_copied);
    else if (info.phase == KARST_NET_ELECTING)
        karst_say(text, "Waiting for a host.");
    else if (info.phase == KARST_NET_GUEST)
        karst_say(text, "World %" PRIu32 ", %" PRId64 " ms to the host and back.", info.world,
                  (info.round_trip_us / NET_MS + 5) / 10 * 10);
    else if (info.phase == KARST_NET_HOST && others > 0)
        karst_say(text, "World %" PRIu32 ", hosted here for %d other%s.", info.world, others,
                  text_plural(others));
    else if (info.phase == KARST_NET_HOST)
        karst_say(text, "World %" PRIu32 ", %s.", info.world,
                  info.is_paused ? "paused" : "with no other machine yet");
}

static bool can_move(const struct world_place *place)
{
    return place->is_own && place->net->plan.options.send;
}

/* ---- Obeying --------------------------------------------------------------------------------- */

static enum karst_status list_players(struct world_place *place)
{
    const struct karst_session *confirmed = karst_net_confirmed(place->net);
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    size_t listed = 0;
    say_status(place, &text);
    FOR_EACH_SEAT (seat, confirmed ? confirmed->run->present : 0) {
        karst_say(&text, "%s", listed ? "" : "\nHere: ");
        text_separate(&text, listed++, (size_t)seats_count(confirmed->run->present), "and");
        karst_say(&text, "%s", confirmed->run->setup.players[seat].name);
    }
    karst_say(&text, "%s%s", listed ? "." : "",
              can_move(place) ? "\n/world N goes to another." : "");
    display_say(&place->display, SAID_NOTICE, "%s", words);
    return KARST_OK;
}

static enum karst_status change_world(struct world_place *place, const char *number,
                                      struct karst_error *error)
{
    int64_t world;
    if (!place->is_own)
        return fail(error, KARST_REFUSED, "Only whoever started this karst can change its world.");
    if (number_whole(number, 1, UINT16_MAX, &world, NULL) != KARST_OK)
        return fail(error, KARST_REFUSED, "Give the world's number, as in /world 2.");
    return karst_net_move(place->net, (uint32_t)world, error);
}

static enum karst_status toggle_pause(struct world_place *place, struct karst_error *error)
{
    bool pauses = !net_info(place->net->node).is_paused;
    if (karst_net_pause(place->net, pauses, error) != KARST_OK)
        return KARST_REFUSED;
    display_say(&place->display, SAID_NOTICE, pauses ? PAUSED : "Play goes on.");
    return KARST_OK;
}

static enum karst_status obey_command(struct world_place *place, const char *line,
                                      struct karst_error *error)
{
    const char *rest;
    if ((rest = text_command(line, "name")) && place->asks_name)
        return place_seat(place, rest, error);
    if ((rest = text_command(line, "say")))
        return karst_net_say(place->net, place->player, rest, error);
    if ((rest = text_command(line, "world")))
        return change_world(place, rest, error);
    if (text_command(line, "who"))
        return list_players(place);
    if (text_command(line, "pause"))
        return toggle_pause(place, error);
    return fail(error, KARST_REFUSED, "There is no command \"%.40s\" here. Try \"help\".", line);
}

/* Lines from a script wait until they can be played, so that none is lost. */
static bool is_ready_for_answer(const struct world_place *place)
{
    if (place->display.screen->is_watched || !place->is_person)
        return place->takes_lines;
    return place->takes_lines && seat_of(place) >= 0 &&
           net_inputs_unshown(place->net->node, place->player) == 0;
}

bool place_obey(struct world_place *place)
{
    struct screen *screen = place->display.screen;
    struct karst_session *predicted = karst_net_predicted(place->net);
    struct karst_error error;
    struct karst_input input;
    struct answer answer;
    if (!screen_take(screen, &answer))
        return true;
    place->is_stale = true;
    int seat = place->is_person && predicted ? seat_of(place) : -1;
    enum route route = router_read(&place->router, seat >= 0 ? predicted->run : NULL, seat, &answer,
                                   &input, &error);
    /* One input may wait out a pause, so that a key which was let go is not still held after it. */
    if (route == ROUTE_INPUT && net_info(place->net->node).is_paused && screen->is_watched &&
        (answer.manner != MANNER_UNATTENDED ||
         net_inputs_unshown(place->net->node, place->player) > 0)) {
        display_say(&place->display, SAID_NOTICE, "%s",
                    answer.manner == MANNER_UNATTENDED ? "" : PAUSED);
        return true;
    }
    if (route == ROUTE_REFUSED && seat < 0)
        error_say(&error,
                  place->is_person ? "You have no seat just now." : "You are only watching.");
    if (route == ROUTE_REFUSED ||
        (route == ROUTE_COMMAND && obey_command(place, answer.line, &error)) ||
        (route == ROUTE_INPUT && karst_net_input(place->net, place->player, &input, &error)))
        display_say(&place->display, SAID_REFUSAL, "%s", error.message);
    return route != ROUTE_QUIT;
}

/* ---- Showing --------------------------------------------------------------------------------- */

static void describe_party(const struct world_place *place, const struct run *run, const char *link,
                           struct party_panel *panel)
{
    *panel = (struct party_panel){.is_world = true,
                                  .world = can_move(place) ? net_info(place->net->node).world : 0};
    say_status(place, (struct karst_text[]){TEXT(panel->status)});
    karst_say((struct karst_text[]){TEXT(panel->link)}, "%s", link);
    FOR_EACH_SEAT (seat, run ? run->present : 0) {
        struct panel_member *member = &panel->members[panel->member_count++];
        *member =
            (struct panel_member){.is_self = seat == seat_of(place), .playing = true, .doing = ""};
        memcpy(member->name, run->setup.players[seat].name, sizeof member->name);
    }
}

void place_show(struct world_place *place, const char *link, int64_t now_us)
{
    struct screen *screen = place->display.screen;
    struct karst_session *predicted = place->has_picture ? karst_net_predicted(place->net) : NULL;
    struct run *run = predicted ? predicted->run : NULL;
    screen->wants_answer = is_ready_for_answer(place);
    place->is_stale |=
        run && (run->turn != place->shown_turn || net_info(place->net->node).last_rollback > 0);
    if (!place->is_stale && now_us - place->shown_us < STATUS_EVERY_US)
        return;
    place->is_stale = false;
    place->shown_us = now_us;

    struct scene scene = {.seat = -1};
    struct party_panel panel;
    if (run) {
        const struct run *confirmed = karst_net_confirmed(place->net)->run;
        follow_turns(place, confirmed);
        run = run_over(confirmed) ? karst_net_confirmed(place->net)->run : run;
        scene = display_scene(&place->display, run,
                              place->is_person && !run_over(confirmed) ? seat_of(place) : -1);
        scene.outcome = run_outcome(confirmed);
        scene.due = 0;
        place->shown_turn = run->turn;
    } else if (place->asks_name) {
        scene = display_scene(&place->display, place->backdrop.run, -1);
    }
    describe_party(place, run, link, &panel);
    router_describe(&place->router, &scene);
    bool has_list = place->is_in_party || picture_fills_screen(scene.picture);
    scene.party = (has_list && !scene.outcome) || !scene.setup ? &panel : NULL;
    scene.welcome = place->asks_name && !scene.outcome ? &place->welcome : NULL;
    scene.recording = place->net->recording.writer.path;
    screen->show(screen, &scene);
}
