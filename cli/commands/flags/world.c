#include "cli/commands/flags/world.h"

#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/screen.h"
#include "cli/commands/flags/setup.h"
#include "cli/world/resume.h"
#include "cli/world/world.h"
#include "core/game.h"

const struct flag world_flags[] = {
    {"lan", NULL, "in real time: find a world on the local network, or begin one", 0},
    {"world", "N", "in real time: join this world, and not the first that has room", 0},
    {"watch", NULL, "in real time: join without a seat", 0},
    {"headless", NULL, "in real time: host without playing", 0},
    {0},
};

static enum karst_status check_bots(const struct world_plan *plan, struct karst_error *error)
{
    const struct karst_bot *found;
    for (int i = 0; i < plan->player_count; i++)
        if (plan->players[i].bot &&
            bot_named(catalog_bots(plan->request.setup.game), plan->players[i].bot, &found, error))
            return KARST_REFUSED;
    return KARST_OK;
}

/* ---- Alone ----------------------------------------------------------------------------------- */

/* Bots that nobody watches need no clock. */
static bool is_played_in_real_time(const struct play_plan *plan)
{
    if (plan->resume)
        return world_game_of(plan->resume->path.text);
    bool has_person = false;
    for (int seat = 0; seat < plan->request.setup.seats; seat++)
        has_person |= !plan->request.bots[seat][0];
    return plan->request.setup.game->tick_hz &&
           (has_person || plan->screen.web || isatty(STDOUT_FILENO));
}

/* The person, if there is one, comes first and keeps the seat that --players gave. */
static enum karst_status seat_players(struct world_plan *plan, struct karst_error *error)
{
    struct request *request = &plan->request;
    int person = -1;
    for (int seat = 0; seat < request->setup.seats; seat++) {
        if (!request->bots[seat][0] && person >= 0)
            return fail(error, KARST_REFUSED,
                        "in real time one person plays at a screen; friends can join by phone with "
                        "--web=lan, or from their own machines with karst party");
        person = request->bots[seat][0] ? person : seat;
    }
    for (int seat = 0; seat < request->setup.seats; seat++) {
        int place = seat == person ? 0 : seat + (seat < person);
        plan->players[place] = (struct planned_player){
            request->setup.players[seat], seat == person ? NULL : request->bots[seat], .seat = -1};
    }
    plan->player_count = request->setup.seats;
    return setup_settle(&request->setup, error);
}

static enum karst_status play_in_real_time(struct play_plan *play, const struct args *args,
                                           struct karst_error *error)
{
    struct world_plan plan = {play->request, play->destination, .screen = play->screen,
                              .board = play->board};
    struct path branch;
    enum karst_status status = KARST_OK;
    if (play->wizard)
        return fail(error, KARST_REFUSED, "a game in real time has no wizard; leave --wizard out");
    if (play->resume) {
        plan.resumed = play->resume->branches ? branch.text : play->resume->path.text;
        if (play->resume->branches)
            status = world_branch(play->resume, &branch, error);
        if (status == KARST_OK)
            status = world_recall(&plan, args_text(args, "bot"), true, error);
    } else {
        status = seat_players(&plan, error);
        plan.lacks_name = plan.player_count == 1 && !args_has(args, "players") &&
                          !args_has(args, "bot") && !args_has(args, "nick");
    }
    plan.takes_lines =
        (plan.player_count > 0 && !plan.players[0].bot) || plan.screen.web || isatty(STDIN_FILENO);
    return status || (status = check_bots(&plan, error)) ? status : world_run(&plan, error);
}

enum karst_status play_at_game_pace(struct play_plan *plan, const struct args *args,
                                    struct karst_error *error)
{
    return is_played_in_real_time(plan) ? play_in_real_time(plan, args, error)
                                        : play_run(plan, error);
}

/* ---- In a party ------------------------------------------------------------------------------ */

/* With --resume, the recording is its value or an operand that is a file. */
static const char *named_recording(const struct args *args)
{
    const char *path = args_text(args, "resume");
    for (int i = 0; path && !*path && i < args->operand_count; i++)
        if (access(args->operands[i], F_OK) == 0)
            path = args->operands[i];
    return path && *path ? path : NULL;
}

const struct karst_game *party_world_game(const struct args *args)
{
    const struct karst_game *game = NULL;
    if (named_recording(args))
        return world_game_of(named_recording(args));
    if (args->operand_count > 0)
        game_named(catalog_games(), args->operands[0], &game, NULL);
    return game && game->tick_hz ? game : NULL;
}

static enum karst_status read_links(struct world_plan *plan, const struct karst_game *game,
                                    const struct args *args, struct karst_error *error)
{
    static const char *const for_turns[] = {"party-size", "patience", NULL};
    int64_t world = 0;
    if (args_has(args, "port"))
        return fail(error, KARST_REFUSED,
                    "%s plays %d turns a second, and LoRa takes seconds over one; use --lan, "
                    "--listen or --connect in place of --port",
                    game->name, game->tick_hz);
    for (const char *const *flag = for_turns; *flag; flag++)
        if (args_has(args, *flag))
            return fail(error, KARST_REFUSED,
                        "a world in real time waits for nobody; leave --%s out", *flag);
    const char *address;
    for (int place = 0; (address = args_each(args, "connect", &place));) {
        if (plan->connect_count == KARST_MAX_CONTACTS)
            return fail(error, KARST_REFUSED, "give at most %d addresses", KARST_MAX_CONTACTS);
        plan->connect[plan->connect_count++] = address;
    }
    plan->listen = args_text(args, "listen");
    plan->is_on_lan = args_has(args, "lan");
    if (!plan->listen && !plan->is_on_lan && plan->connect_count == 0)
        return fail(error, KARST_REFUSED,
                    "say how to reach the others: --lan on one network, or else --listen PORT for "
                    "one of you and --connect HOST:PORT for the rest");
    if (args_whole(args, "world", 1, UINT16_MAX, &world, error))
        return KARST_REFUSED;
    plan->world = (uint32_t)world;
    return KARST_OK;
}

/* A player who comes back keeps the recording's name, unless another is given. */
static enum karst_status read_player(struct world_plan *plan, const struct args *args,
                                     struct karst_error *error)
{
    const char *nick = args_text(args, "nick"), *bot = args_text(args, "bot");
    const struct karst_bot *found = NULL;
    if (args_has(args, "watch") || args_has(args, "headless")) {
        plan->player_count = 0;
        return KARST_OK;
    }
    if (bot && bot_named(catalog_bots(plan->request.setup.game), bot, &found, error))
        return KARST_REFUSED;
    if (!nick && plan->player_count > 0)
        return KARST_OK;
    plan->lacks_name = !nick && !found && !plan->resumed && plan->request.setup.game->join &&
                       (plan->screen.web || (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)));
    nick = plan->lacks_name ? "Player" : nick;
    if (!nick && !found)
        return fail(error, KARST_REFUSED,
                    "say who you are with --nick NAME; add --remember to keep it for next time");
    if (plan->player_count == 0)
        plan->players[plan->player_count++] = (struct planned_player){.bot = bot, .seat = -1};
    return setup_player(&plan->players[0].who, nick ? nick : found->name, found ? found->name : "",
                        error);
}

static enum karst_status read_new_world(struct world_plan *plan, const struct karst_game *game,
                                        const struct args *args, struct karst_error *error)
{
    if (game->join && args_has(args, "players"))
        return fail(error, KARST_REFUSED,
                    "players come and go in %s, each with a --nick; leave --players out",
                    game->name);
    if (read_setup_flags(&plan->request, args, game->name, SETUP_LIVE,
                         game->join ? 1 : game->max_seats, error) ||
        setup_settle(&plan->request.setup, error) ||
        (args_has(args, "output") &&
         output_allowed(args_text(args, "output"), args_has(args, "force"), error)))
        return KARST_REFUSED;
    return read_player(plan, args, error);
}

enum karst_status party_in_real_time(const struct karst_game *game, struct args *args,
                                     struct karst_error *error)
{
    struct world_plan plan = {.only_watches = args_has(args, "watch")};
    struct path latest;
    bool is_headless = args_has(args, "headless"), has_bot = args_has(args, "bot");
    if (plan.only_watches + is_headless + has_bot > 1)
        return fail(error, KARST_REFUSED, "choose one of --watch, --headless and --bot");
    /* This comes before the user's file is read: a board that is remembered is for other games. */
    if (args_has(args, "board") && strcmp(args_text(args, "board"), "none") != 0)
        return fail(error, KARST_REFUSED,
                    "a shared world is not posted to a board; leave --board out");
    if ((has_bot || is_headless) && !args_has(args, "web") && !args_has(args, "remember"))
        args_suggest(args, "skin", "plain");
    enum karst_status status;
    if ((status = read_links(&plan, game, args, error)) ||
        (status = config_recall_flags(args, error)) ||
        (status = read_screen_flags(args, &plan.screen, error)))
        return status;
    plan.destination = read_destination(args);
    plan.passphrase_file = args_text(args, "passphrase-file");
    plan.takes_lines = plan.screen.web ||
                       (!has_bot && !is_headless && (!plan.only_watches || isatty(STDIN_FILENO)));
    if (!args_has(args, "resume"))
        return (status = read_new_world(&plan, game, args, error)) ? status
                                                                   : world_run(&plan, error);

    plan.resumed = named_recording(args) ? named_recording(args) : latest.text;
    if (plan.destination.path &&
        strcmp(plan.destination.path, named_recording(args) ? plan.resumed : "") != 0)
        return fail(error, KARST_REFUSED, "a resumed game goes on in its own file; leave -o out");
    if ((!named_recording(args) && (status = resume_find_latest(game, false, &latest, error))) ||
        (status = world_recall(&plan, args_text(args, "bot"), false, error)) ||
        (status = read_player(&plan, args, error)))
        return status;
    return world_run(&plan, error);
}
