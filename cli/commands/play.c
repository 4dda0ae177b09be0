#include <string.h>

#include "cli/config.h"
#include "cli/output.h"
#include "cli/resume.h"

static const struct flag play_flags[] = {
    {"resume", "[=FILE]", "go on with FILE, or with the latest unfinished game", 0},
    {"at", "TURN", "with --resume: branch from this turn into a new recording", 0},
    {"bot", "BOT", "watch a bot play instead of you", 0},
    {"nick", "NAME", "your name, when --players gives none", 0},
    {"wizard", NULL, "allow /show and /set, which leave the game unranked", 0},
    {0},
};

static enum karst_status open_new(struct session *session, const struct args *args,
                                  struct karst_error *error)
{
    const char *game = args->operand_count ? args->operands[0] : "wumpus";
    if (args_has(args, "at") || args_has(args, "game") || strstr(game, ".karst"))
        return fail(error, KARST_REFUSED, "to go on with a recording, add --resume");
    struct request request;
    enum karst_status status = request_read(&request, args, game, SETUP_LIVE, 1, error);
    const char *bot = args_text(args, "bot"), *nick = args_text(args, "nick");
    if (status == KARST_OK && nick && !bot && !args_has(args, "players"))
        status = setup_player(&request.setup.players[0], nick, "", error);
    for (int seat = 0; status == KARST_OK && bot && seat < request.setup.seats; seat++)
        if (!request.bots[seat][0])
            status = request_bot(&request, seat, bot, error);
    struct note note = {request.seed_chosen ? NOTE_SEED_CHOSEN : 0, -1};
    return status == KARST_OK ? session_open(session, &request, note, error) : status;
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

static enum karst_status play_on_screen(struct session *session, const struct args *args,
                                        struct playback *past, struct karst_error *error)
{
    struct screen *screen;
    enum karst_status status = screen_open(args, session->run.game, &screen, error);
    if (status != KARST_OK)
        return status;
    if (!past)
        status = store_create(args, session->run.game, &session->writer, error);
    session->wizard = args_has(args, "wizard");
    if (status == KARST_OK)
        status = session_begin(session, screen, past, error);
    if (status == KARST_OK && !run_over(&session->run))
        desk_say(&session->desk, SAID_NOTICE, "(Recording to %s. Type ? for help.)",
                 SAFE(session->writer.path));
    if (status == KARST_OK)
        status = session_play(session, error);
    screen->close(screen);
    if (status == KARST_OK)
        say_farewell(session);
    else if (session->writer.size > 0)
        notify("Every turn that you saw is in %s.", session->writer.path);
    return status;
}

static enum karst_status play(struct args *args, struct karst_error *error)
{
    struct session session = {0};
    struct resumption from = {0};
    bool resumes = args_has(args, "resume");
    enum karst_status status = config_recall_flags(args, error);
    if (status == KARST_OK)
        status =
            resumes ? resume_open(&from, &session, args, error) : open_new(&session, args, error);
    if (status == KARST_OK)
        status = play_on_screen(&session, args, resumes ? &from.past : NULL, error);
    playback_close(&from.past, NULL);
    session_close(&session);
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
    .flags = {setup_flags, play_flags, game_flags, screen_flags, output_flags, remember_flags},
    .max_operands = 1,
    .run = play,
};
