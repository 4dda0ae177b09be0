#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/interrupt.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/radio.h"
#include "cli/commands/flags/screen.h"
#include "cli/commands/flags/setup.h"
#include "cli/commands/flags/world.h"
#include "cli/party/bot_takeover.h"
#include "cli/party/member.h"
#include "cli/party/unfinished.h"
#include "core/game.h"

static const struct flag party_flags[] = {
    {"nick", "NAME", "your name in the party", 0},
    {"passphrase-file", "FILE", "read the passphrase here, not from KARST_PASSPHRASE or a prompt",
     0},
    {"resume", "[=FILE]",
     "rejoin the game in your own recording FILE, or your latest unfinished one", 0},
    {"bot", "BOT", "run unattended: the bot plays one game for you", 0},
    {"party-size", "N", "call, join and begin by itself, once N are here", 0},
    {"patience", "SECONDS",
     "how long to wait for a game, or for a move before proposing a drop (default: 300 with "
     "--bot, else 0, which is for ever)",
     0},
    {0},
};

enum { BOT_PATIENCE_S = 300, MAX_PATIENCE_S = 7 * 24 * 3600 };

static bool is_listed(const char *name, const char *const *list)
{
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list;
}

/* As in every command, the last of a flag's values counts. But whoever gives two ports or two
 * addresses may think that both are used, and a node has one of each. */
static enum karst_status check_repeats(const struct args *args, struct karst_error *error)
{
    static const char *const lists[] = {"connect", "set", "config", "load", NULL};
    static const char *const links[] = {"port", "listen", NULL};
    for (int i = 0; i < args->count; i++) {
        const char *name = args->given[i].flag->name, *value = args->given[i].value;
        const char *last = args_text(args, name);
        if (is_listed(name, lists) || strcmp(value, last) == 0)
            continue;
        if (is_listed(name, links))
            return fail(error, KARST_REFUSED,
                        "--%s is given as both %s and %s, but a node has only one; keep one", name,
                        value, last);
        notify("--%s is given more than once: %s is used, and not %s.", name, QUOTED(last),
               QUOTED(value));
    }
    return KARST_OK;
}

/* A remembered radio is not switched on for somebody who asked only for TCP. */
static enum karst_status recall_flags(struct args *args, struct karst_error *error)
{
    bool wired = !args_has(args, "port") && (args_has(args, "listen") || args_has(args, "connect"));
    enum karst_status status = config_recall_flags(args, error);
    for (int i = 0; wired && i < args->count; i++)
        if (strcmp(args->given[i].flag->name, "port") == 0)
            args->given[i] = args->given[--args->count];
    return status;
}

/* With --resume, an operand is the recording unless it names a game. */
static enum karst_status pick_recording(struct party_plan *plan, const struct args *args,
                                        struct karst_error *error)
{
    const struct karst_game *game = NULL;
    plan->resume = args_text(args, "resume");
    for (int i = 0; i < args->operand_count; i++) {
        const char *operand = args->operands[i];
        if (access(operand, F_OK) != 0 &&
            game_named(catalog_games(), operand, &game, NULL) == KARST_OK)
            continue;
        if (*plan->resume)
            return fail(error, KARST_REFUSED, "resume %s or %s, not both", plan->resume, operand);
        plan->resume = operand;
    }
    if (*plan->resume)
        return KARST_OK;
    plan->resume = plan->found.text;
    return unfinished_find(game, args_text(args, "nick"), &plan->found, error);
}

/* Takes the game and our part in it from the recording. */
static enum karst_status recall_seat(struct party_plan *plan, const struct args *args,
                                     const char **game, struct karst_error *error)
{
    const char *path = plan->resume;
    struct playback p;
    bool began = open_chosen_game(args, path, RUN_QUIET, NULL, &p);
    bool is_ours = began && playback_is_party(&p) && p.note.seat >= 0;
    if (is_ours) {
        plan->player = p.run.setup.players[p.note.seat];
        *game = p.run.game->name;
        playback_drain(&p);
    }
    bool closed = p.ended && p.ending != END_FINISHED, diverged = p.ending == END_DIVERGED;
    uint32_t turn = p.run.turn - (diverged && p.run.turn > 0);
    enum karst_status status = playback_close(&p, error);
    if (status != KARST_OK)
        return status;

    const char *nick = args_text(args, "nick"), *output = args_text(args, "output");
    if (!is_ours)
        return fail(error, KARST_REFUSED, "that is not a party's game; try: %s play --resume %s",
                    program_words(), QUOTED(path));
    if (closed && !unfinished_was_left(path, &plan->player))
        return fail(error, KARST_REFUSED,
                    "that game %s, so its party cannot go on; go on with bots by: %s play "
                    "--resume %s --at %u",
                    diverged ? "diverged" : "was abandoned", program_words(), QUOTED(path),
                    (unsigned)turn);
    if (nick && strcmp(nick, plan->player.name) != 0)
        return fail(error, KARST_REFUSED, "%s is the recording of %s, not of %s; leave --nick out",
                    path, plan->player.name, nick);
    if (output && strcmp(output, path) != 0)
        return fail(error, KARST_REFUSED, "a resumed game goes on in its own file; leave -o out");
    if (!plan->bot && plan->player.bot[0])
        plan->bot = plan->player.bot;
    return KARST_OK;
}

/* A resumed game's roster says whether our seat is a bot's, and that cannot change. */
static enum karst_status name_player(struct party_plan *plan, const struct args *args,
                                     struct karst_error *error)
{
    const struct karst_bot *bot = NULL;
    if (plan->bot && bot_named(catalog_bots(plan->request.setup.game), plan->bot, &bot, error))
        return KARST_REFUSED;
    const char *kind = bot ? bot->name : "", *nick = args_text(args, "nick");
    if (plan->player.has_key && strcmp(kind, plan->player.bot) != 0)
        return fail(error, KARST_REFUSED, "that game was not begun by %s; leave --bot out", kind);
    if (plan->player.has_key)
        return KARST_OK;
    if (!nick)
        return fail(error, KARST_REFUSED,
                    "say who you are with --nick NAME; add --remember to keep it for next time");
    return setup_player(&plan->player, nick, kind, error);
}

static enum karst_status read_plan(struct party_plan *plan, struct args *args,
                                   struct karst_error *error)
{
    const char *game = args->operand_count ? args->operands[0] : "delve";
    bool resumes = args_has(args, "resume");
    if (!resumes && strstr(game, ".karst"))
        return fail(error, KARST_REFUSED, "to go on with a recording, put --resume before it");
    if (!resumes && args->operand_count > 1)
        return fail(error, KARST_REFUSED, "'%.64s' is one word too many; name one game",
                    args->operands[1]);
    plan->bot = args_text(args, "bot");
    enum karst_status status = check_repeats(args, error);
    if (status == KARST_OK && resumes && (status = pick_recording(plan, args, error)) == KARST_OK)
        status = recall_seat(plan, args, &game, error);
    if (status != KARST_OK)
        return status;
    if (plan->bot && !args_has(args, "web") && !args_has(args, "remember"))
        args_suggest(args, "skin", "plain");

    int64_t size = 0, patience_s = plan->bot ? BOT_PATIENCE_S : 0;
    if (args_whole(args, "players", PARTY_MIN_SEATS, PARTY_MAX_SEATS, &size, NULL) != KARST_OK)
        return fail(error, KARST_REFUSED,
                    "here --players is the size of the party, %d to %d; each gives its own --nick",
                    PARTY_MIN_SEATS, PARTY_MAX_SEATS);
    if (args_whole(args, "party-size", PARTY_MIN_SEATS, PARTY_MAX_SEATS, &size, error) ||
        args_whole(args, "patience", 0, MAX_PATIENCE_S, &patience_s, error) ||
        recall_flags(args, error) ||
        read_setup_flags(&plan->request, args, game, SETUP_LIVE, PARTY_MIN_SEATS, error) ||
        (size && setup_seats(&plan->request.setup, (int)size, error)))
        return KARST_REFUSED;
    plan->names_game = !resumes && args->operand_count > 0;
    plan->has_settings = args_has(args, "set") || args_has(args, "config");
    plan->has_terms = plan->has_settings || args_has(args, "rules") || args_has(args, "seed");
    plan->recall_settings = config_recall_settings;
    plan->party_size = (int)size;
    plan->patience_us = patience_s * SECOND_US;
    plan->is_scripted = !isatty(STDIN_FILENO) && !args_has(args, "web");
    plan->takes_lines = !plan->bot || plan->is_scripted || args_has(args, "web");
    plan->passphrase_file = args_text(args, "passphrase-file");
    plan->board = args_text(args, "board");
    plan->destination = read_destination(args);
    struct karst_setup trial = plan->request.setup;
    if (trial.file)
        return fail(error, KARST_REFUSED, PARTY_TAKES_NO_FILE);
    if (setup_settle(&trial, error) || name_player(plan, args, error))
        return KARST_REFUSED;
    return link_read_flags(&plan->link, args, error);
}

static bool is_among(const struct flag *flag, const struct flag *list)
{
    for (; list->name; list++)
        if (list == flag)
            return true;
    return false;
}

/* Says what can be done with the latest game, and how to rejoin it over the same link. */
static void say_farewell(const struct live_party *live, const struct args *args,
                         struct karst_text *text)
{
    const struct party_game *game = party_game(live->party);
    if (!game || live->recording.writer.size == 0)
        return;
    const char *karst = program_words(), *path = QUOTED(live->recording.writer.path);
    bool ok = live->status == KARST_OK;
    if (ok && game->ending == PARTY_FINISHED && game->signers == game->members) {
        karst_say(text, "Recorded. See it again with: %s replay %s", karst, path);
        return;
    }
    if (ok && game->ending > PARTY_UNCONFIRMED) {
        karst_say(text, "Recorded. Go on with bots by: %s play --resume %s --at %u", karst, path,
                  (unsigned)live_branch_turn(live));
        return;
    }
    karst_say(text, "%s with: %s party --resume %s",
              !ok                   ? "Every turn that you saw is saved. Rejoin the party"
              : run_over(game->run) ? "Recorded. Collect the missing signatures"
                                    : "Saved. Rejoin the party",
              karst, path);
    for (int i = 0; i < args->count; i++) {
        const struct flag *flag = args->given[i].flag;
        if (is_among(flag, link_flags) || is_among(flag, radio_flags) ||
            strcmp(flag->name, "passphrase-file") == 0 || strcmp(flag->name, "bot") == 0)
            karst_say(text, " --%s %s", flag->name, QUOTED(args->given[i].value));
    }
}

/* A script learns from the status whether its bot finished the game. */
static enum karst_status exit_status(const struct live_party *live)
{
    const struct party_game *game = party_game(live->party);
    enum party_ending ending = game ? game->ending : PARTY_UNENDED;
    bool is_no = live->plan.bot ? ending != PARTY_FINISHED : ending == PARTY_DIVERGED;
    return is_no ? KARST_DIVERGED : KARST_OK;
}

static enum karst_status play_in_party(struct live_party *live, struct loop *loop,
                                       struct args *args, struct karst_error *error)
{
    struct screen_choice choice;
    struct screen *screen;
    enum karst_status status;
    if ((status = read_plan(&live->plan, args, error)) ||
        (status = read_screen_flags(args, &choice, error)) ||
        (status = member_open(live, loop, error)) ||
        (status = screen_open(choice, loop, &screen, error)) ||
        (status = member_enter(live, screen, error)))
        return status;
    while (!live->stopped)
        loop_once(loop);
    *error = live->status == KARST_OK ? (struct karst_error){0} : live->error;
    return live->status;
}

static enum karst_status party(struct args *args, struct karst_error *error)
{
    const struct karst_game *in_real_time = party_world_game(args);
    if (in_real_time)
        return check_repeats(args, error) ? KARST_REFUSED
                                          : party_in_real_time(in_real_time, args, error);
    for (const struct flag *flag = world_flags; flag->name; flag++)
        if (args_has(args, flag->name))
            return fail(error, KARST_REFUSED,
                        "--%s is for a game in real time; name one, from karst games", flag->name);
    struct live_party *live = calloc(1, sizeof *live);
    if (!live)
        return fail_memory(error);
    struct loop loop = LOOP(&system_clock);
    struct local_game with_bots = {0};
    char farewells[2][2 * TEXT_MAX_LINE];
    struct karst_text of_bots = TEXT(farewells[0]), of_party = TEXT(farewells[1]);
    interrupt_catch();
    enum karst_status status = play_in_party(live, &loop, args, error);
    if (live->stopped)
        say_farewell(live, args, &of_party);
    if (status == KARST_OK)
        status =
            live->wants_bots ? bot_takeover(live, &with_bots, &of_bots, error) : exit_status(live);
    if (status != KARST_OK && status != KARST_DIVERGED)
        display_fail(&live->display, error);
    member_close(live);
    local_game_close(&with_bots);
    for (size_t i = 0; i < COUNT(farewells); i++)
        if (farewells[i][0])
            notify("%s", farewells[i]);
    free(live);
    return status;
}

const struct command party_command = {
    .name = "party",
    .topic = TOPIC_RADIO,
    .summary = "play with friends, over LoRa radio or a network",
    .usage = "[GAME] --nick NAME --port DEV --band NAME [FLAG]...\n"
             "[GAME] --nick NAME (--listen ADDR | --connect ADDR) [FLAG]...\n"
             "GAME --nick NAME --lan [FLAG]...\n"
             "--resume [FILE] [FLAG]...",
    .about =
        "Meets whoever shares your link and passphrase in a lobby, where you can talk. /delve "
        "or /wumpus calls a game, /join and /stay answer, /begin sets off, and /help lists the "
        "rest. Two to four play in lockstep; each keeps a recording, and all sign it.\n"
        "With both a radio and TCP, a node bridges the two. There is no default band: you "
        "answer for what is legal where you are. `karst air` emulates radios to try this on. "
        "A Meshtastic or MeshCore node keeps its own settings, which karst follows, and Meshtastic "
        "needs no --band.\n"
        "With --bot it plays one game and exits: with 0 if the game was finished, 1 if it was "
        "not, and 2 on trouble, such as no party forming.\n"
        "A game in real time has no lobby and goes over UDP. Up to eight come and go as they like, "
        "and play goes on when the host is lost. With nobody else there, you play alone until "
        "somebody comes.",
    .examples = "karst party --port /dev/ttyUSB0 --band eu868 --nick hank\n"
                "karst party --port /dev/ttyACM0 --module meshtastic --nick hank\n"
                "karst party --listen 7373 --nick ana\n"
                "karst party --connect example.org:7373 --nick bo\n"
                "karst party --connect localhost:7373 --nick cy --bot veteran --party-size 3\n"
                "karst party --resume --listen 7373  # after a crash, or another day",
    .flags = {party_flags, link_flags, world_flags, radio_flags, setup_flags, screen_flags,
              output_flags, board_flags, remember_flags},
    .max_operands = 2,
    .run = party,
};
