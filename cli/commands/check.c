#include "replay/check/check.h"

#include <inttypes.h>

#include "cli/base/output.h"
#include "cli/base/request.h"
#include "cli/commands/flags/setup.h"
#include "replay/text/json.h"

static const struct flag check_flags[] = {
    {"games", "N", "games for each preset and party size; 50 by default", 0},
    {"max-turns", "N", "turns of each game at most; 500 by default", 0},
    {0},
};

struct finding {
    struct check check;
    uint64_t set_ups;
    const char *preset;
    int seats;
};

/* Tries every preset and party size, except where a flag has settled it. */
static enum karst_status try_all(const struct args *args, const struct karst_setup *asked,
                                 struct finding *finding, struct karst_error *error)
{
    const struct karst_game *game = asked->game;
    bool any_preset =
        !args_has(args, "rules") && !args_has(args, "set") && !args_has(args, "config");
    bool any_size = !args_has(args, "players");
    enum karst_status status = KARST_OK;
    const struct karst_preset *preset = setup_presets(game);
    do {
        for (int seats = game->min_seats; seats <= game->max_seats && status == KARST_OK; seats++) {
            struct karst_setup setup = *asked;
            if (!any_size && seats != asked->seats)
                continue;
            if ((any_preset && setup_preset(&setup, preset->name, SETUP_LIVE, error)) ||
                setup_seats(&setup, seats, error) || setup_settle(&setup, error))
                return KARST_REFUSED;
            finding->preset = any_preset ? preset->name : NULL;
            finding->seats = seats;
            finding->set_ups++;
            status = check_game(&finding->check, &setup, error);
        }
    } while (status == KARST_OK && any_preset && (++preset)->name);
    return status;
}

static enum karst_status check(struct args *args, struct karst_error *error)
{
    int64_t games = 50, max_turns = 500;
    struct request request;
    if (args_whole(args, "games", 1, INT32_MAX, &games, error) ||
        args_whole(args, "max-turns", 1, RUN_MAX_TURNS, &max_turns, error) ||
        read_setup_flags(&request, args, args->operands[0], SETUP_SIMULATED, 1, error))
        return KARST_REFUSED;
    struct finding finding = {
        .check = {.games = (uint64_t)games, .max_turns = (uint32_t)max_turns}};
    struct karst_error fault;
    enum karst_status status = try_all(args, &request.setup, &finding, &fault);
    if (status != KARST_OK && status != KARST_DIVERGED)
        return fail(error, status, "%s", fault.message);

    const char *name = request.setup.game->name;
    if (args_has(args, "json")) {
        json_t *where = status == KARST_OK ? json_null()
                                           : json_pack("{s:o, s:o, s:s?, s:i}", "message",
                                                       json_of_text(fault.message), "seed",
                                                       json_of_seed(finding.check.seed), "preset",
                                                       finding.preset, "players", finding.seats);
        if (print_json(stdout,
                       json_pack("{s:s, s:b, s:I, s:o}", "game", name, "ok", status == KARST_OK,
                                 "turns", (json_int_t)finding.check.turns, "fault", where),
                       error))
            return KARST_SYSTEM;
    } else if (status == KARST_OK) {
        printf("%s: no fault in %s turns of %s random games\n", name, GROUPED(finding.check.turns),
               GROUPED(finding.set_ups * finding.check.games));
    } else {
        printf("%s: %s\n  in a game that begins like: play %s --seed %" PRIu64
               " --players %d%s%s\n",
               name, SAFE(fault.message), name, finding.check.seed, finding.seats,
               finding.preset ? " --rules " : "", finding.preset ? finding.preset : "");
    }
    return status;
}

const struct command check_command = {
    .name = "check",
    .topic = TOPIC_MORE,
    .summary = "test a game for determinism and for state that its field list misses",
    .usage = "GAME [FLAG]...",
    .about =
        "Plays random games under every preset and party size. Each is run twice, and each turn "
        "once more from a snapshot, and all must agree. It also checks every field's range, and "
        "that typed inputs read back. A fault exits with 1.",
    .examples = "karst check wumpus\nkarst --load ./pig.so check pig --games 1000",
    .flags = {check_flags, setup_flags, json_flags},
    .min_operands = 1,
    .max_operands = 1,
    .run = check,
};
