#include <string.h>

#include "cli/base/output.h"
#include "cli/board/upload.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/setup.h"
#include "cli/resume.h"
#include "cli/web/web.h"

static const struct flag play_flags[] = {
    {"resume", "[=FILE]", "go on with FILE, or with the latest unfinished game", 0},
    {"at", "TURN", "with --resume: branch from this turn into a new recording", 0},
    {"bot", "BOT", "watch a bot play instead of you", 0},
    {"nick", "NAME", "your name, when --players gives none", 0},
    {"wizard", NULL, "allow /show and /set, which leave the game unranked", 0},
    {0},
};

/* The games of one run of the command. A page may ask for one after another. */
struct sitting {
    struct args *args;
    struct screen *screen;
    struct request request;
    struct session session;
    struct loop loop;
    struct uploader *uploader;
};

static void say_upload_news(void *sitting, const char *line)
{
    desk_say(&((struct sitting *)sitting)->session.desk, SAID_NOTICE, "%s", line);
}

static enum karst_status read_request(struct request *request, const struct args *args,
                                      struct karst_error *error)
{
    const char *game = args->operand_count ? args->operands[0] : "wumpus";
    if (args_has(args, "at") || args_has(args, "game") || strstr(game, ".karst"))
        return fail(error, KARST_REFUSED, "to go on with a recording, add --resume");
    enum karst_status status = read_setup_flags(request, args, game, SETUP_LIVE, 1, error);
    const char *bot = args_text(args, "bot"), *nick = args_text(args, "nick");
    if (status == KARST_OK && nick && !bot && !args_has(args, "players"))
        status = setup_player(&request->setup.players[0], nick, "", error);
    for (int seat = 0; status == KARST_OK && bot && seat < request->setup.seats; seat++)
        if (!request->bots[seat][0])
            status = request_bot(request, seat, bot, error);
    if (status == KARST_OK && args_has(args, "output"))
        status = output_allowed(args_text(args, "output"), args_has(args, "force"), error);
    return status;
}

/* A recording keeps only a bot's name, which is all that most bots need. */
static void request_alike(struct request *request, const struct karst_setup *setup)
{
    *request = (struct request){.setup = *setup};
    for (int seat = 0; seat < setup->seats; seat++)
        memcpy(request->bots[seat], setup->players[seat].bot, sizeof setup->players[seat].bot);
}

/* A page begins with its set-up screen, unless the command line has said what to play. */
static bool asks_first(const struct args *args)
{
    for (const struct flag *flag = setup_flags; flag->name; flag++)
        if (args_has(args, flag->name))
            return false;
    return args_has(args, "web") && !args_has(args, "resume") && !args_has(args, "bot");
}

static enum karst_status open_session(struct sitting *sitting, struct karst_error *error)
{
    struct note note = {sitting->request.seed_chosen ? NOTE_SEED_CHOSEN : 0, -1};
    local_close(&sitting->session);
    return local_open(&sitting->session, &sitting->request, note, error);
}

/* A path would crowd a small screen, and the farewell names it anyway. */
static void say_welcome(const struct session *session)
{
    if (session->desk.screen->is_watched)
        desk_say(&session->desk, SAID_NOTICE, "(Type ? for help.)");
    else
        desk_say(&session->desk, SAID_NOTICE, "(Recording to %s. Type ? for help.)",
                 SAFE(session->writer.path));
}

static void say_farewell(const struct session *session)
{
    const char *path = session->writer.path;
    if (run_over(&session->run))
        notify("Recorded. See it again with: karst replay %s", QUOTED(path));
    else
        notify("Saved at turn %s. Go on with: karst play --resume %s", GROUPED(session->run.turn),
               QUOTED(path));
}

/* `recording` has the flags that say where a new game goes. */
static enum karst_status play_game(struct sitting *sitting, const struct args *recording,
                                   struct playback *past, struct karst_error *error)
{
    struct session *session = &sitting->session;
    enum karst_status status = KARST_OK;
    if (!past)
        status =
            store_create(read_destination(recording), session->run.game, &session->writer, error);
    session->wizard = args_has(sitting->args, "wizard");
    if (status == KARST_OK)
        status = session_begin(session, sitting->screen, past, error);
    if (status == KARST_OK && !run_over(&session->run))
        say_welcome(session);
    if (status == KARST_OK)
        status = session_play(session, error);
    if (status == KARST_OK && run_over(&session->run)) {
        web_conclude(sitting->screen, &session->run);
        uploader_post(sitting->uploader, session->writer.path);
    }
    return status;
}

static enum karst_status play_games(struct sitting *sitting, struct playback *past,
                                    struct karst_error *error)
{
    struct session *session = &sitting->session;
    bool asks = asks_first(sitting->args);
    if (asks && !web_offer(sitting->screen, &sitting->request))
        return KARST_OK;
    enum karst_status status = asks ? open_session(sitting, error) : KARST_OK;
    if (status == KARST_OK)
        status = play_game(sitting, sitting->args, past, error);

    /* -o names the first game only. The rest go to the data folder. */
    while (status == KARST_OK && run_over(&session->run) &&
           web_offer(sitting->screen, &sitting->request)) {
        say_farewell(session);
        if ((status = open_session(sitting, error)) == KARST_OK)
            status = play_game(sitting, &(struct args){0}, NULL, error);
    }
    return status;
}

static enum karst_status play_on_screen(struct sitting *sitting, struct playback *past,
                                        struct karst_error *error)
{
    const struct session *session = &sitting->session;
    enum karst_status status =
        screen_open(sitting->args, session->run.game, &sitting->screen, error);
    if (status != KARST_OK)
        return status;
    status = play_games(sitting, past, error);
    uploader_close(sitting->uploader);
    sitting->uploader = NULL;
    sitting->screen->close(sitting->screen);
    if (session->writer.size > 0 && status == KARST_OK)
        say_farewell(session);
    else if (session->writer.size > 0)
        notify("Every turn that you saw is in %s.", session->writer.path);
    return status;
}

static enum karst_status play(struct args *args, struct karst_error *error)
{
    struct sitting sitting = {.args = args, .loop = LOOP(&system_clock)};
    struct resumption from = {0};
    bool resumes = args_has(args, "resume");
    enum karst_status status = config_recall_flags(args, error);
    if (status == KARST_OK)
        status = uploader_open(&sitting.uploader,
                               (struct upload_options){args_text(args, "board"), &sitting.loop,
                                                       say_upload_news, &sitting},
                               error);
    if (status == KARST_OK && resumes) {
        status = resume_open(&from, &sitting.session, args, error);
        request_alike(&sitting.request, &sitting.session.run.setup);
    } else if (status == KARST_OK) {
        status = read_request(&sitting.request, args, error);
        if (status == KARST_OK)
            status = open_session(&sitting, error);
    }
    if (status == KARST_OK)
        status = play_on_screen(&sitting, resumes ? &from.past : NULL, error);
    uploader_close(sitting.uploader);
    playback_close(&from.past, NULL);
    local_close(&sitting.session);
    return status;
}

const struct command play_command = {
    .name = "play",
    .topic = TOPIC_PLAY,
    .summary = "play a game, alone, hot-seat or with bots",
    .usage = "[GAME] [FLAG]...\n--resume [FILE] [--at TURN] [-o FILE]",
    .about =
        "Plays Hunt the Wumpus, or another GAME from karst games. Every turn is recorded as it "
        "happens, so you can stop at any time and go on later. Type ? in a game for its "
        "instructions.",
    .examples = "karst play\n"
                "karst play --rules yob --players ana,bo  # two hunters, by the rules of 1973\n"
                "karst play delve --players ana,bot:veteran\n"
                "karst play --resume  # go on where you stopped\n"
                "karst play --resume hunt.karst --at 12 -o again.karst  # try turn 13 again",
    .flags = {setup_flags, play_flags, game_flags, screen_flags, output_flags, board_flags,
              remember_flags},
    .max_operands = 1,
    .run = play,
};
