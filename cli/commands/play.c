#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/screen.h"
#include "cli/commands/flags/setup.h"
#include "cli/commands/flags/world.h"
#include "core/game.h"

static const struct flag play_flags[] = {
    {"resume", "[=FILE]", "go on with FILE, or with the latest unfinished game", 0},
    {"at", "TURN", "with --resume: branch from this turn into a new recording", 0},
    {"bot", "BOT", "watch a bot play instead of you", 0},
    {"nick", "NAME", "your name, when --players gives none", 0},
    {"wizard", NULL, "allow /show, /set and a game's own cheats, unranked", 0},
    {0},
};

static enum karst_status read_request(struct request *request, const struct args *args,
                                      struct karst_error *error)
{
    const char *game = args->operand_count ? args->operands[0] : catalog_games()[0]->name;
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

/* The operand is a recording, or the name of a game whose latest is wanted. */
static enum karst_status pick_recording(const struct args *args, struct path *path,
                                        struct karst_error *error)
{
    const char *named = args_text(args, "resume"), *operand = args_operand(args, 0);
    const struct karst_game *game = NULL;
    if (operand && access(operand, F_OK) != 0 &&
        game_named(catalog_games(), operand, &game, NULL) == KARST_OK)
        operand = NULL;
    if (*named && operand)
        return fail(error, KARST_REFUSED, "resume %s or %s, not both", named, operand);
    if (*named || operand)
        return store_pick(*named ? named : operand, path, error);
    return resume_find_latest(game, args_has(args, "at") || args_has(args, "game"), path, error);
}

static enum karst_status read_resume(struct resume_plan *plan, const struct args *args,
                                     struct karst_error *error)
{
    int64_t number = 0;
    *plan = (struct resume_plan){.at = -1,
                                 .branches = args_has(args, "at") || args_has(args, "output") ||
                                             args_has(args, "game"),
                                 .destination = read_destination(args),
                                 .players = args_text(args, "players"),
                                 .bot = args_text(args, "bot")};
    if (args_whole(args, "at", 0, RUN_MAX_TURNS, &plan->at, error) ||
        args_whole(args, "game", 0, INT64_MAX, &number, error) ||
        pick_recording(args, &plan->path, error))
        return KARST_REFUSED;
    plan->number = (uint64_t)number;
    for (const struct flag *flag = setup_flags; flag->name; flag++)
        if (args_has(args, flag->name) && !(plan->branches && strcmp(flag->name, "players") == 0))
            return fail(error, KARST_REFUSED,
                        "--%s cannot change a game that has begun; leave it or --resume out",
                        flag->name);
    return output_apart(plan->destination.path, plan->path.text, error);
}

/* A page begins with its set-up screen, unless the command line has said what to play. */
static bool asks_first(const struct args *args)
{
    for (const struct flag *flag = setup_flags; flag->name; flag++)
        if (args_has(args, flag->name))
            return false;
    return !args_has(args, "resume") && !args_has(args, "bot");
}

static enum karst_status play(struct args *args, struct karst_error *error)
{
    struct resume_plan resume;
    struct play_plan plan = {.resume = args_has(args, "resume") ? &resume : NULL,
                             .destination = read_destination(args),
                             .wizard = args_has(args, "wizard"),
                             .asks_first = asks_first(args)};
    enum karst_status status = config_recall_flags(args, error);
    plan.board = args_text(args, "board");
    if (status == KARST_OK)
        status = plan.resume ? read_resume(&resume, args, error)
                             : read_request(&plan.request, args, error);
    if (status == KARST_OK)
        status = read_screen_flags(args, &plan.screen, error);
    return status == KARST_OK ? play_at_game_pace(&plan, args, error) : status;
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
                "karst play crawl\n"
                "karst play delve --players ana,bot:veteran\n"
                "karst play --resume  # go on where you stopped\n"
                "karst play --resume hunt.karst --at 12 -o again.karst  # try turn 13 again",
    .flags = {setup_flags, play_flags, game_flags, screen_flags, output_flags, board_flags,
              remember_flags},
    .max_operands = 1,
    .run = play,
};
