#include <stdlib.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/commands/flags/config.h"
#include "cli/commands/flags/screen.h"
#include "cli/commands/flags/setup.h"
#include "cli/party/live.h"

static const struct flag party_flags[] = {
    {"nick", "NAME", "your name in the party", 0},
    {"passphrase-file", "FILE", "read the passphrase here, not from KARST_PASSPHRASE or a prompt",
     0},
    {"resume", "FILE", "rejoin the game in your own recording of it", 0},
    {"bot", "BOT", "run unattended: the bot plays one game for you", 0},
    {"party-size", "N", "call, join and begin by itself, once N are here", 0},
    {"patience", "SECONDS",
     "how long to wait for a game, or for a move before proposing a drop (default: 300 with "
     "--bot, else 0, which is for ever)",
     0},
    {0},
};

static bool is_among(const struct flag *flag, const struct flag *list)
{
    for (; list->name; list++)
        if (list == flag)
            return true;
    return false;
}

/* The command that rejoins this game over the same link. */
static void say_rejoining(const struct live *live, struct karst_text *text)
{
    const struct args *args = live->args;
    karst_say(text, "karst party --resume %s", QUOTED(live->recording.writer.path));
    for (int i = 0; i < args->count; i++) {
        const struct flag *flag = args->given[i].flag;
        if (is_among(flag, link_flags) || is_among(flag, radio_flags) ||
            strcmp(flag->name, "passphrase-file") == 0 || strcmp(flag->name, "load") == 0 ||
            strcmp(flag->name, "bot") == 0)
            karst_say(text, " --%s %s", flag->name, QUOTED(args->given[i].value));
    }
}

/* What can be done with the latest game, for the shell once the screen has gone. */
static void say_farewell(const struct live *live, struct karst_text *text)
{
    const struct party_game *game = party_game(live->party);
    if (!game || live->recording.writer.size == 0)
        return;
    const char *path = QUOTED(live->recording.writer.path);
    if (live->status != KARST_OK) {
        karst_say(text, "Every turn that you saw is saved. Rejoin the party with: ");
        say_rejoining(live, text);
    } else if (game->ending == PARTY_FINISHED && game->signers == game->members) {
        karst_say(text, "Recorded. See it again with: karst replay %s", path);
    } else if (game->ending > PARTY_UNCONFIRMED) {
        karst_say(text, "Recorded. Go on with bots by: karst play --resume %s --at %u", path,
                  (unsigned)alone_branch_turn(live));
    } else {
        karst_say(text, run_over(game->run) ? "Recorded. Collect the missing signatures with: "
                                            : "Saved. Rejoin the party with: ");
        say_rejoining(live, text);
    }
}

/* A script learns from the status whether its bot saw the game through. */
static enum karst_status verdict(const struct live *live)
{
    const struct party_game *game = party_game(live->party);
    enum party_ending ending = game ? game->ending : PARTY_UNENDED;
    bool is_no = live->bot ? ending != PARTY_FINISHED : ending == PARTY_DIVERGED;
    return is_no ? KARST_DIVERGED : KARST_OK;
}

static enum karst_status party(struct args *args, struct karst_error *error)
{
    struct live *live = calloc(1, sizeof *live);
    if (!live)
        return fail_memory(error);
    char farewell[2 * TEXT_MAX_LINE];
    struct karst_text text = TEXT(farewell);
    enum karst_status status = live_open(live, args, error);
    if (status == KARST_OK) {
        status = live_run(live, error);
        say_farewell(live, &text);
    }
    if (status == KARST_OK) {
        *error = (struct karst_error){0};
        status = live->wants_bots ? alone_play(live, error) : verdict(live);
    }
    live_close(live);
    live_disconnect(live);
    if (farewell[0])
        notify("%s", farewell);
    free(live);
    return status;
}

const struct command party_command = {
    .name = "party",
    .topic = TOPIC_RADIO,
    .summary = "play with friends, over LoRa radio or TCP",
    .usage = "[GAME] --nick NAME --port DEV --band NAME [FLAG]...\n"
             "[GAME] --nick NAME (--listen ADDR | --connect ADDR) [FLAG]...\n"
             "--resume FILE [FLAG]...",
    .about =
        "Meets whoever shares your link and passphrase in a lobby, where you can talk. /delve "
        "or /wumpus calls a game, /join and /stay answer, /begin sets off, and /help lists the "
        "rest. Two to four play in lockstep; each keeps a recording, and all sign it.\n"
        "With both a radio and TCP, a node bridges the two. There is no default band: you "
        "answer for what is legal where you are. `karst air` emulates radios to try this on.\n"
        "With --bot it plays one game and exits: with 0 if the game was finished, 1 if it was "
        "not, and 2 on trouble, such as no party forming.",
    .examples = "karst party --port /dev/ttyUSB0 --band eu868 --nick hank\n"
                "karst party --listen 7373 --nick ana\n"
                "karst party --connect example.org:7373 --nick bo\n"
                "karst party --connect localhost:7373 --nick cy --bot veteran --party-size 3\n"
                "karst party --resume delve.karst --listen 7373  # after a crash, or another day",
    .flags = {party_flags, link_flags, radio_flags, setup_flags, screen_flags, output_flags,
              board_flags, remember_flags},
    .max_operands = 1,
    .run = party,
};
