#include "cli/play/play.h"

#include <string.h>

#include "cli/base/file_setting.h"
#include "cli/base/output.h"
#include "cli/board/upload.h"
#include "cli/play/await.h"

struct sitting {
    struct play_plan *plan;
    struct loop loop;
    struct display display;
    struct uploader *uploader;
    struct local_game game;
};

/* A recording keeps only a bot's name, which is all that most bots need. */
static enum karst_status request_alike(struct request *request, const struct karst_setup *setup,
                                       struct karst_error *error)
{
    *request = (struct request){.setup = *setup};
    for (int seat = 0; seat < setup->seats; seat++)
        memcpy(request->bots[seat], setup->players[seat].bot, sizeof setup->players[seat].bot);
    return file_setting_keep(&request->setup, error);
}

static enum karst_status open_game(struct sitting *sitting, struct karst_error *error)
{
    struct request *request = &sitting->plan->request;
    local_game_close(&sitting->game);
    return local_game_open(&sitting->game, request,
                           (struct note){request->seed_chosen ? NOTE_SEED_CHOSEN : 0, -1}, error);
}

/* A path would crowd a small screen, and the farewell names it anyway. A picture that fills the
 * screen has its own way to point to help. */
static void say_welcome(const struct sitting *sitting)
{
    const struct display *display = &sitting->display;
    const struct karst_ui *ui = display_picture(display)->ui;
    if (display->screen->draws_pictures && ui->fills_screen)
        return;
    if (display->screen->is_watched)
        display_say(display, SAID_NOTICE, "(Type ? for help.)");
    else
        display_say(display, SAID_NOTICE, "(Recording to %s. Type ? for help.)",
                    SAFE(sitting->game.recording.writer.path));
}

static void say_farewell(const struct local_game *game)
{
    const char *path = game->recording.writer.path;
    if (karst_outcome(&game->session))
        notify("Recorded. See it again with: %s replay %s", program_words(), QUOTED(path));
    else
        notify("Saved at turn %s. Go on with: %s play --resume %s",
               GROUPED(karst_turn(&game->session)), program_words(), QUOTED(path));
}

static enum karst_status play_game(struct sitting *sitting, struct destination destination,
                                   struct seek *past, struct karst_error *error)
{
    struct local_game *game = &sitting->game;
    struct writer *writer = &game->recording.writer;
    enum karst_status status = KARST_OK;
    if (!past)
        status = store_create(destination, karst_setup_of(&game->session)->game, writer, error);
    game->wizard = sitting->plan->wizard || sitting->plan->request.wizard;
    if (status == KARST_OK)
        status = past ? resume_begin(past, game, &sitting->display, error)
                      : local_game_begin(game, &sitting->display, error);
    if (status == KARST_OK && !karst_outcome(&game->session))
        say_welcome(sitting);
    if (status == KARST_OK)
        status = local_game_play(game, error);
    if (status == KARST_OK && karst_outcome(&game->session))
        uploader_post(sitting->uploader, writer->path);
    return status;
}

/* True once the plan's request is the game that was asked for; false if it is time to quit. */
static bool ask_for_game(struct sitting *sitting)
{
    struct screen *screen = sitting->display.screen;
    struct answer answer;
    if (!screen->offer)
        return false;
    screen->offer(screen, &sitting->plan->request);
    screen_await(screen, &answer);
    screen->offer(screen, NULL);
    return answer.kind == ANSWER_GAME;
}

static enum karst_status play_games(struct sitting *sitting, struct seek *past,
                                    struct karst_error *error)
{
    bool asks = sitting->plan->asks_first && sitting->display.screen->has_setup_form;
    if (asks && !ask_for_game(sitting))
        return KARST_OK;
    enum karst_status status = asks ? open_game(sitting, error) : KARST_OK;
    if (status == KARST_OK)
        status = play_game(sitting, sitting->plan->destination, past, error);
    while (status == KARST_OK && karst_outcome(&sitting->game.session) && ask_for_game(sitting)) {
        if (!sitting->display.screen->is_full_screen)
            say_farewell(&sitting->game);
        if ((status = open_game(sitting, error)) == KARST_OK)
            status = play_game(sitting, (struct destination){0}, NULL, error);
    }
    return status;
}

static enum karst_status play_on_screen(struct sitting *sitting, struct seek *past,
                                        struct karst_error *error)
{
    const struct writer *writer = &sitting->game.recording.writer;
    struct screen *screen;
    enum karst_status status = screen_open(sitting->plan->screen, &sitting->loop, &screen, error);
    if (status != KARST_OK)
        return status;
    display_open(&sitting->display, screen);
    status = play_games(sitting, past, error);
    uploader_close(sitting->uploader);
    sitting->uploader = NULL;
    if (status != KARST_OK)
        display_fail(&sitting->display, error);
    display_close(&sitting->display, stderr);
    if (writer->size > 0 && status == KARST_OK)
        say_farewell(&sitting->game);
    else if (writer->size > 0)
        notify("Every turn that you saw is in %s.", writer->path);
    return status;
}

enum karst_status play_run(struct play_plan *plan, struct karst_error *error)
{
    struct sitting sitting = {.plan = plan, .loop = LOOP(&system_clock)};
    struct seek past = {0};
    struct upload_options upload = {plan->board, &sitting.loop, display_say_lasting,
                                    &sitting.display};
    enum karst_status status = uploader_open(&sitting.uploader, upload, error);
    if (status == KARST_OK)
        status = plan->resume ? resume_open(plan->resume, &past, &sitting.game, error)
                              : open_game(&sitting, error);
    if (status == KARST_OK && plan->resume)
        status = request_alike(&plan->request, karst_setup_of(&sitting.game.session), error);
    if (status == KARST_OK)
        status = play_on_screen(&sitting, plan->resume ? &past : NULL, error);
    uploader_close(sitting.uploader);
    seek_close(&past);
    local_game_close(&sitting.game);
    return status;
}
