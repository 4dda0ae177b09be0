#include "cli/play/local_game.h"

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/play/await.h"
#include "replay/screen/assist.h"

enum { BOT_PAUSE_US = 500000 };

enum karst_status local_game_open(struct local_game *game, struct request *request,
                                  struct note note, struct karst_error *error)
{
    *game = (struct local_game){.recording.note = note};
    struct karst_setup *setup = &request->setup;
    /* Only bots play a game in real time here, and far faster than a disk could follow. */
    game->recording.sync = setup->game->tick_hz ? KARST_SYNC_ON_SAVE : KARST_SYNC_EACH_STEP;
    const struct karst_bot *advisor = assist_advisor(catalog_bots(setup->game));
    enum karst_status status = setup_settle(setup, error);
    if (status == KARST_OK)
        status = session_open(&game->session, setup, error);
    for (int seat = 0; seat < setup->seats && status == KARST_OK; seat++) {
        const char *spec = request->bots[seat][0] || !advisor ? request->bots[seat] : advisor->name;
        struct agent agent;
        if (*spec && (status = agent_open(&agent, catalog_bots(setup->game), spec, setup, seat,
                                          error)) == KARST_OK)
            session_seat(&game->session, agent);
    }
    return status;
}

void local_game_close(struct local_game *game)
{
    bot_thread_close(&game->bot_thread);
    session_close(&game->session);
    writer_close(&game->recording.writer);
}

enum karst_status local_game_attach(struct local_game *game, struct display *display,
                                    struct karst_error *error)
{
    const struct karst_setup *setup = karst_setup_of(&game->session);
    game->display = display;
    struct karst_text commands = TEXT(game->commands);
    assist_help(&commands, setup->game, catalog_bots(setup->game), game->wizard);
    game->router = (struct input_router){display, game->commands, .is_wizard = game->wizard};
    session_listen(&game->session, &display->listener);
    recording_attach(&game->recording, &game->session);
    display->session = &game->session;
    return display_begin(display, setup, catalog_ui(setup->game), game->recording.note, error);
}

enum karst_status local_game_begin(struct local_game *game, struct display *display,
                                   struct karst_error *error)
{
    enum karst_status status = local_game_attach(game, display, error);
    return status == KARST_OK ? session_start(&game->session, error) : status;
}

/* How asking for a turn's inputs went. */
enum asking { ASKING_DONE, ASKING_AGAIN, ASKING_QUIT, ASKING_FAILED };

static void show(const struct local_game *game, struct scene scene)
{
    router_describe(&game->router, &scene);
    scene.recording = game->recording.writer.path;
    game->display->screen->show(game->display->screen, &scene);
}

/* Waits behind a blank screen until the seat's player is there. */
static enum asking hand_over(struct local_game *game, int seat)
{
    struct screen *screen = game->display->screen;
    struct answer answer;
    show(game, display_hand_over(game->display, game->session.run, seat));
    screen_await(screen, &answer);
    if (answer.kind == ANSWER_QUIT || text_command(answer.line, "quit"))
        return ASKING_QUIT;
    display_switch(game->display, seat);
    return ASKING_DONE;
}

/* Asks a person for an input. A wizard's edit may void those that others have given this turn. */
static enum asking ask(struct local_game *game, int seat, unsigned awaited,
                       struct karst_input *input, struct karst_error *error)
{
    struct display *display = game->display;
    struct run *run = game->session.run;
    if (display_needs_hand_over(display, seat) && hand_over(game, seat) == ASKING_QUIT)
        return ASKING_QUIT;
    for (;;) {
        struct scene scene = display_scene(display, run, seat);
        struct answer answer;
        scene.due = awaited;
        show(game, scene);
        screen_await(display->screen, &answer);
        enum route route = router_read(&game->router, run, seat, &answer, input, error);
        if (route == ROUTE_INPUT || route == ROUTE_QUIT)
            return route == ROUTE_INPUT ? ASKING_DONE : ASKING_QUIT;

        enum karst_status status = route == ROUTE_REFUSED ? KARST_REFUSED : KARST_OK;
        if (route == ROUTE_COMMAND)
            status = assist_obey(&game->session, display, seat, answer.line, game->wizard, error);
        if (status == KARST_REFUSED)
            display_say(display, SAID_REFUSAL, "%s", SAFE(error->message));
        else if (status != KARST_OK)
            return ASKING_FAILED;
        else if (route == ROUTE_COMMAND && text_command(answer.line, "set"))
            return ASKING_AGAIN;
    }
}

static void show_unasked(struct local_game *game)
{
    show(game, display_scene(game->display, game->session.run, -1));
}

/* Lets whoever is watching take in a turn that only bots play. */
static enum asking pause_for_bots(struct local_game *game)
{
    struct screen *screen = game->display->screen;
    int64_t until_us = loop_now_us(screen->loop) + (screen->is_watched ? BOT_PAUSE_US : 0);
    struct answer answer;
    show_unasked(game);
    do {
        loop_once_until(screen->loop, until_us);
        if (screen_take(screen, &answer))
            return ASKING_QUIT;
    } while (loop_now_us(screen->loop) < until_us);
    return ASKING_DONE;
}

static enum asking ask_bot(struct local_game *game, int seat, struct karst_input *input,
                           struct karst_error *error)
{
    struct screen *screen = game->display->screen;
    struct answer answer;
    for (;;) {
        enum karst_status status =
            bot_thread_ask(&game->bot_thread, screen->loop, &game->session, seat, input, error);
        if (status != KARST_UNFINISHED)
            return status == KARST_OK ? ASKING_DONE : ASKING_FAILED;
        show_unasked(game);
        loop_once(screen->loop);
        if (screen_take(screen, &answer))
            return ASKING_QUIT;
    }
}

static enum asking gather(struct local_game *game, struct karst_input *inputs,
                          struct karst_error *error)
{
    struct karst_session *session = &game->session;
    unsigned bots = 0;
    FOR_EACH_SEAT (seat, karst_due(session) & session->agent_seats)
        bots |= karst_setup_of(session)->players[seat].bot[0] ? seat_bit(seat) : 0;
    unsigned people = karst_due(session) & ~bots;
    enum asking asking = people ? ASKING_DONE : pause_for_bots(game);
    for (; people && asking == ASKING_DONE; people &= people - 1)
        asking = ask(game, seats_first(people), people, &inputs[seats_first(people)], error);
    for (; bots && asking == ASKING_DONE; bots &= bots - 1)
        asking = ask_bot(game, seats_first(bots), &inputs[seats_first(bots)], error);
    return asking;
}

enum karst_status local_game_play(struct local_game *game, struct karst_error *error)
{
    struct screen *screen = game->display->screen;
    while (!karst_outcome(&game->session)) {
        struct karst_input inputs[KARST_MAX_SEATS] = {0};
        enum asking asking = gather(game, inputs, error);
        if (asking == ASKING_QUIT)
            return karst_save(&game->session, error);
        if (asking == ASKING_FAILED ||
            (asking == ASKING_DONE && karst_play(&game->session, inputs, error)))
            return KARST_SYSTEM;
    }
    display_switch(game->display, -1);
    show_unasked(game);
    if (screen->conclude)
        screen->conclude(screen, game->session.run);
    return karst_save(&game->session, error);
}
