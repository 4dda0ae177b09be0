#include "replay/check/check.h"

#include <inttypes.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/commands/flags/setup.h"
#include "cli/commands/flags/timeout.h"
#include "core/game.h"
#include "replay/text/json.h"

static const struct flag check_flags[] = {
    {"games", "N", "games for each preset and party size; 50, or 5 of a large game", 0},
    {"game", "N", "check only the game of this number, counting from 0", 0},
    {"max-turns", "N", "turns of each game at most; 500 by default", 0},
    {0},
};

static bool tries_presets(const struct args *args)
{
    return !args_has(args, "rules") && !args_has(args, "set") && !args_has(args, "config");
}

/* Writes the flags that give a set-up whatever the defaults, which are those of `use`. */
static void say_setup(struct karst_text *text, const struct karst_setup *setup, const char *preset,
                      enum setup_use use)
{
    struct karst_setup usual = *setup;
    setup_preset(&usual, preset, use, NULL);
    karst_say(text, " --players %d --rules %s", setup->seats, QUOTED(preset));
    for (int i = 0; i < game_setting_count(setup->game); i++) {
        char pair[TEXT_MAX_LINE];
        struct karst_text pair_text = TEXT(pair);
        if (setup_say_changed(&pair_text, setup, &usual, i))
            karst_say(text, " --set %s", QUOTED(pair));
    }
}

/* A crash gets a command for its game alone, if that is enough to repeat it. */
static void say_repeat(struct karst_text *text, const struct args *args, struct check check,
                       struct time_limit limit, const struct check_result *result,
                       const char *preset)
{
    static const char *const flags[] = {"games",   "game", "rules",     "config",  "set",
                                        "players", "seed", "max-turns", "timeout", NULL};
    static const char *const kept_flags[] = {"seed", "max-turns", "timeout", NULL};
    if (!check_narrow(&check, limit, result)) {
        say_command(text, args, flags);
        return;
    }
    say_command(text, args, kept_flags);
    say_setup(text, check.setups, preset, SETUP_SIMULATED);
    karst_say(text, " --game %" PRIu64, check.first);
}

static json_t *report_fault(const struct args *args, const struct check *check,
                            struct time_limit limit, const struct check_result *result,
                            const char *message)
{
    const struct karst_setup *setup = &check->setups[result->at.variant];
    const struct karst_game *game = setup->game;
    int sizes = args_has(args, "players") ? 1 : game->max_seats - game->min_seats + 1;
    const char *preset = setup_presets(game)[result->at.variant / sizes].name;
    char repeat[TEXT_MAX_LINE], play[TEXT_MAX_LINE];
    struct karst_text repeat_text = TEXT(repeat), play_text = TEXT(play);
    say_repeat(&repeat_text, args, *check, limit, result, preset);
    if (args_has(args, "json"))
        return json_pack("{s:o, s:o, s:s?, s:i, s:I, s:o}", "message", json_of_text(message),
                         "seed", json_of_seed(result->seed), "preset",
                         tries_presets(args) ? preset : NULL, "players", setup->seats, "turn",
                         (json_int_t)result->at.turn, "command", json_of_text(repeat));
    say_setup(&play_text, setup, preset, SETUP_LIVE);
    printf("%s: game %" PRIu64 " (seed %" PRIu64 "), turn %" PRIu32 ": %s\n", game->name,
           result->at.game, result->seed, result->at.turn, SAFE(message));
    printf("To repeat it: %s\n", repeat);
    printf("To play a game that begins like it: %s play %s --seed %" PRIu64 "%s\n", program_words(),
           game->name, result->seed, play);
    return NULL;
}

static enum karst_status run(const struct args *args, const struct check *check,
                             struct time_limit limit, struct karst_error *error)
{
    const char *name = check->setups[0].game->name;
    struct check_result result;
    struct karst_error found = {{0}};
    enum karst_status status = check_run(check, limit, &result, &found);
    if (status != KARST_OK && status != KARST_DIVERGED)
        return fail(error, status, "%s", found.message);
    json_t *fault =
        status == KARST_OK ? NULL : report_fault(args, check, limit, &result, found.message);
    if (args_has(args, "json")) {
        json_t *line = json_pack("{s:s, s:b, s:I, s:o?}", "game", name, "ok", status == KARST_OK,
                                 "turns", (json_int_t)result.turns, "fault", fault);
        return print_json(stdout, line, error) == KARST_OK ? status : KARST_SYSTEM;
    }
    if (status == KARST_OK)
        printf("%s: no fault in %s turns of %s random game%s\n", name, GROUPED(result.turns),
               GROUPED(result.random_games), text_plural((int64_t)result.random_games));
    if (status == KARST_OK && result.bot_games > 0)
        printf("%s: no fault in %s game%s of its bots\n", name, GROUPED(result.bot_games),
               text_plural((int64_t)result.bot_games));
    return status;
}

static enum karst_status check(struct args *args, struct karst_error *error)
{
    int64_t games = args_has(args, "game") ? 1 : 0, first = 0, max_turns = 500;
    struct time_limit limit = {0};
    struct request request;
    if (args_whole(args, "games", 1, INT32_MAX, &games, error) ||
        args_whole(args, "game", 0, INT32_MAX, &first, error) ||
        args_whole(args, "max-turns", 1, RUN_MAX_TURNS, &max_turns, error) ||
        read_timeout(args, &limit.cpu_ms, error) ||
        read_setup_flags(&request, args, args->operands[0], SETUP_SIMULATED, 1, error))
        return KARST_REFUSED;
    if (args_has(args, "game") && games != 1)
        return fail(error, KARST_REFUSED, "--game checks one game, so it does not go with --games");
    if (games == 0) /* a check hashes every turn many times, even if recordings do not */
        games = request.setup.game->hash_every > 1 ? 5 : 50;

    struct buffer setups = {0};
    enum karst_status status = check_list_setups(&request.setup, tries_presets(args),
                                                 !args_has(args, "players"), &setups, error);
    struct check check = {(const struct karst_setup *)setups.data,
                          (int)(setups.size / sizeof request.setup),
                          catalog_bots(request.setup.game),
                          .ui = catalog_ui(request.setup.game),
                          .first = (uint64_t)first,
                          .games = (uint64_t)games,
                          .max_turns = (uint32_t)max_turns};
    while (check.bots[check.bot_count] != &random_bot)
        check.bot_count++;
    if (status == KARST_OK)
        status = run(args, &check, limit, error);
    buffer_free(&setups);
    return status;
}

const struct command check_command = {
    .name = "check",
    .topic = TOPIC_MORE,
    .summary = "test a game for determinism, and name the cause of a fault",
    .usage = "GAME [FLAG]...",
    .about =
        "Plays random games under every preset and party size, and some with the game's own bots. "
        "Each is played again at other addresses, with no events, with its words and its screen, "
        "in another order, from copies and from snapshots, and all must agree. It also checks "
        "every field's range, and reports a crash or an endless loop. A fault exits with 1.",
    .examples = "karst check wumpus\nkarst --load ./pig.so check pig --games 1000",
    .flags = {check_flags, setup_flags, timeout_flags, json_flags},
    .min_operands = 1,
    .max_operands = 1,
    .run = check,
};
