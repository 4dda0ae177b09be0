#include <stdlib.h>

#include "cli/base/catalog.h"
#include "cli/base/request.h"
#include "cli/base/store.h"
#include "cli/commands/flags/files.h"
#include "cli/commands/flags/setup.h"
#include "sim/experiment/game_writer.h"
#include "sim/experiment/experiment.h"
#include "sim/experiment/sim_results.h"
#include "core/number.h"
#include "replay/text/json.h"
#include "sim/filter.h"

enum { DEFAULT_GAMES = 100000, DEFAULT_MAX_TURNS = 100000, MAX_TOP = 1000000 };

/* What a thread can have to say about a game. */
enum { NOTE_KEPT, NOTE_FAILED };

static const struct flag sim_flags[] = {
    {"bot", "BOT", "who plays; repeat it to compare bots on the same games", 0},
    {"games", "N", "how many games at each point; 100,000 by default", 0},
    {"precision", "MARGIN", "play until every rate is known to this, as 0.1%; --games is a cap", 0},
    {"max-turns", "N", "a longer game counts as unfinished; 100,000 by default", 0},
    {"on-illegal", "stop|lose", "what comes of a bot's crash, hang or illegal input", 0},
    {0},
};

static const struct flag keep_flags[] = {
    {"record", "FILE", "keep the games in a recording", 0},
    {"per-game", "FILE", "write a row of CSV for each game; - is stdout", 0},
    {"where", "CONDITION", "count and keep only games like 'outcome=shot_self,turns>20'", 0},
    {"disagree", NULL, "count and keep only games that one bot won and another did not", 0},
    {"top", "N", "keep only the N most extreme games, in order", 0},
    {"by", "METRIC", "what --top wants the most of, or -METRIC for the least; turns by default", 0},
    {0},
};

struct simulation {
    struct contest contest;
    struct request requests[CONTEST_MAX_SIDES]; /* these hold the sides' specs */
    struct filter filter;
    struct keeper keeper;
    double precision; /* 0 if there is none */
    int columns;
    bool filtered, keeping;
};

/* ---- Playing --------------------------------------------------------------------------------- */

static enum karst_status open_arena(void *context, void *arena, struct karst_error *error)
{
    return arena_open(arena, &((const struct simulation *)context)->contest, error);
}

static void close_arena(void *arena)
{
    arena_close(arena);
}

static enum karst_status play(void *context, void *worker, uint64_t index, int64_t *row,
                              struct buffer *notes, struct karst_error *error)
{
    const struct simulation *sim = context;
    struct arena *arena = worker;
    enum karst_status status = arena_play(arena, index, row, error);
    if (status == KARST_REFUSED && arena->matches[arena->failed_side].log) {
        const struct buffer *log = &arena->logs[arena->failed_side];
        put_u8(notes, NOTE_FAILED);
        put_u8(notes, (unsigned)arena->failed_side);
        put_u64(notes, index);
        put_bytes(notes, error, sizeof *error);
        put_bytes(notes, log->data, log->size);
    }
    if (status != KARST_OK)
        return status;
    if (sim->filtered && !(row[sim->columns - 1] = filter_passes(&sim->filter, &sim->contest, row)))
        return KARST_OK;
    if (sim->keeping && keeper_wants(&sim->keeper, row)) {
        put_u8(notes, NOTE_KEPT);
        keeper_note(&sim->keeper, arena, index, row, notes);
    }
    return KARST_OK;
}

/* Writes the turns of a log as a game of its own, which can be replayed and resumed. */
static enum karst_status record_log(const struct karst_setup *setup, struct cursor *log,
                                    struct writer *writer, struct karst_error *error)
{
    struct run run;
    enum karst_status status = run_open(&run, setup, RUN_QUIET, error);
    if (status != KARST_OK)
        return status;
    run_start(&run);
    writer_game(writer, &run, (struct note){NOTE_SEED_CHOSEN, -1});
    while (status == KARST_OK && log->left > 0) {
        struct step step = {.kind = STEP_TURN};
        inputs_decode(log, step.inputs);
        status = run_apply(&run, &step, error);
        writer_step(writer, &run, &step);
    }
    run_close(&run);
    return status == KARST_OK ? writer_commit(writer, error) : status;
}

/* A failure's note is the last, since nothing is played after it. */
static enum karst_status report_failure(const struct simulation *sim, struct cursor *note,
                                        struct karst_error *error)
{
    struct karst_setup setup = sim->contest.sides[get_u8(note)].setup;
    setup.seed = dice_game_seed(setup.seed, get_u64(note));
    struct karst_error cause, trouble;
    get_bytes(note, &cause, sizeof cause);

    struct writer writer = {0};
    bool recorded = store_create(read_destination(sim->keeper.args), setup.game, &writer,
                                 &trouble) == KARST_OK &&
                    record_log(&setup, note, &writer, &trouble) == KARST_OK;
    notify("karst: %s", cause.message);
    if (recorded)
        notify("To see that game so far: karst replay %s", QUOTED(writer.path));
    else
        notify("That game could not be recorded: %s", trouble.message);
    writer_close(&writer);
    return fail(error, KARST_REFUSED,
                "stopped there; with --on-illegal lose the bot would just lose that game");
}

static enum karst_status keep(void *context, struct cursor notes, struct karst_error *error)
{
    struct simulation *sim = context;
    enum karst_status status = KARST_OK;
    while (status == KARST_OK && notes.left > 0)
        status = get_u8(&notes) == NOTE_KEPT ? keeper_take(&sim->keeper, &notes, error)
                                             : report_failure(sim, &notes, error);
    return status;
}

static bool precise_enough(void *context, const struct tally *tally)
{
    const struct simulation *sim = context;
    const struct contest *contest = &sim->contest;
    return results_margin(tally, names_count(contest->outcomes), contest->width,
                          contest->side_count) <= sim->precision;
}

static enum karst_status begin(void *context, json_t *plan, struct karst_error *error)
{
    return keeper_begin(&((struct simulation *)context)->keeper, plan, error);
}

static enum karst_status end(void *context, enum karst_status status, struct karst_error *error)
{
    return keeper_end(&((struct simulation *)context)->keeper, status, error);
}

static enum karst_status finish(void *context, enum karst_status status, struct karst_error *error)
{
    return keeper_close(&((struct simulation *)context)->keeper, status, error);
}

/* ---- Planning -------------------------------------------------------------------------------- */

/* The bot takes every seat that --players has not given to another. */
static enum karst_status add_side(struct simulation *sim, const struct request *asked,
                                  const char *bot, struct karst_error *error)
{
    struct contest *contest = &sim->contest;
    if (contest->side_count == CONTEST_MAX_SIDES)
        return fail(error, KARST_REFUSED, "at most %d bots can be compared", CONTEST_MAX_SIDES);
    struct request *request = &sim->requests[contest->side_count];
    struct side *side = &contest->sides[contest->side_count++];
    *request = *asked;
    side->name = NULL;
    for (int seat = 0; seat < request->setup.seats; seat++) {
        side->specs[seat] = request->bots[seat];
        if (request->bots[seat][0])
            continue;
        if (request_bot(request, seat, bot, error) != KARST_OK)
            return KARST_REFUSED;
        side->name = strchr(bot, ':') ? request->bots[seat] : request->setup.players[seat].bot;
    }
    if (!side->name && contest->side_count > 1)
        return fail(error, KARST_REFUSED,
                    "--players leaves no seat for the bots to be compared in");
    if (!side->name)
        side->name = request->bots[0];
    side->setup = request->setup;
    return setup_settle(&side->setup, error);
}

static enum karst_status read_contest(struct simulation *sim, const struct args *args,
                                      struct karst_error *error)
{
    static const char *const responses[] = {"stop", "lose", NULL};
    struct contest *contest = &sim->contest;
    struct request asked;
    int64_t max_turns = DEFAULT_MAX_TURNS;
    int response = 0, place = 0;
    if (read_setup_flags(&asked, args, args->operands[0], SETUP_SIMULATED, 1, error) ||
        args_whole(args, "max-turns", 1, RUN_MAX_TURNS, &max_turns, error) ||
        args_choice(args, "on-illegal", responses, &response, error))
        return KARST_REFUSED;
    *contest = (struct contest){.bots = catalog_bots(asked.setup.game),
                                .max_turns = (uint32_t)max_turns,
                                .forgiving = response == 1,
                                .logged = args_has(args, "record")};
    const char *bot = args_each(args, "bot", &place);
    if (!bot)
        bot = catalog_default_bot(asked.setup.game)->name;
    for (; bot; bot = args_each(args, "bot", &place))
        if (add_side(sim, &asked, bot, error) != KARST_OK)
            return KARST_REFUSED;
    contest_settle(contest);
    return KARST_OK;
}

/* `condition` gets the whole of it in words. */
static enum karst_status read_filter(struct simulation *sim, const struct args *args,
                                     struct karst_text *condition, struct karst_error *error)
{
    sim->filter = (struct filter){.disagree = args_has(args, "disagree")};
    if (sim->filter.disagree && sim->contest.side_count == 1)
        return fail(error, KARST_REFUSED, "--disagree needs two bots: --bot A --bot B");
    if (sim->filter.disagree)
        karst_say(condition, "the bots disagree");
    int place = 0;
    for (const char *typed; (typed = args_each(args, "where", &place));) {
        if (filter_parse(&sim->filter, &sim->contest, typed, error) != KARST_OK) {
            error_prefix(error, "--where");
            return KARST_REFUSED;
        }
        karst_say(condition, "%s%s", condition->length ? "," : "", typed);
    }
    sim->filtered = condition->length > 0;
    return KARST_OK;
}

static enum karst_status read_top(struct simulation *sim, const struct args *args,
                                  struct karst_error *error)
{
    struct keeper *keeper = &sim->keeper;
    const char *by = args_has(args, "by") ? args_text(args, "by") : "turns";
    if (args_whole(args, "top", 1, MAX_TOP, &keeper->top, error) != KARST_OK)
        return KARST_REFUSED;
    if (args_has(args, "by") && keeper->top == 0)
        return fail(error, KARST_REFUSED, "--by goes with --top N");
    if (keeper->top > 0 && !sim->keeping)
        return fail(error, KARST_REFUSED,
                    "--top needs somewhere to keep the games: --record FILE or --per-game FILE");
    keeper->lowest = by[0] == '-';
    if (filter_column(&sim->contest, by + keeper->lowest, &keeper->column, error) != KARST_OK) {
        error_prefix(error, "--by");
        return KARST_REFUSED;
    }
    if (keeper->column % sim->contest.width == 0)
        return fail(error, KARST_REFUSED, "--by takes a metric; pick outcomes with --where");
    return KARST_OK;
}

static json_t *names_json(const char *const *names, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_of_text(names[i]));
    return list;
}

static json_t *plan_json(const struct simulation *sim, const char *condition)
{
    const struct contest *contest = &sim->contest;
    const struct karst_setup *setup = &contest->sides[0].setup;
    json_t *sides = json_array();
    for (const struct side *side = contest->sides; side < contest->sides + contest->side_count;
         side++)
        json_array_append_new(sides, json_pack("{s:o, s:o}", "bot", json_of_text(side->name),
                                               "seats", names_json(side->specs, setup->seats)));
    return json_pack("{s:s, s:I, s:o, s:i, s:o, s:o, s:I, s:o?, s:o, s:o, s:o}", "game",
                     setup->game->name, "rules_version", (json_int_t)setup->game->rules_version,
                     "settings", json_of_settings(setup), "players", setup->seats, "seed",
                     json_of_seed(setup->seed), "sides", sides, "max_turns",
                     (json_int_t)contest->max_turns, "precision",
                     sim->precision > 0 ? json_real(sim->precision) : NULL, "where",
                     json_of_text(sim->filtered ? condition : NULL), "outcomes",
                     names_json(contest->outcomes, names_count(contest->outcomes)), "metrics",
                     names_json(contest->columns + 1, contest->width - 1));
}

static enum karst_status plan(void *context, const struct args *args, json_t **json,
                              struct trials *trials, struct karst_error *error)
{
    struct simulation *sim = context;
    char condition[TEXT_MAX_LINE];
    struct karst_text text = TEXT(condition);
    if (read_contest(sim, args, error) || read_filter(sim, args, &text, error) ||
        read_top(sim, args, error))
        return KARST_REFUSED;
    sim->columns =
        contest_group_count(sim->contest.side_count) * sim->contest.width + sim->filtered;
    *trials = (struct trials){.columns = sim->columns,
                              .context = sim,
                              .worker_size = sizeof(struct arena),
                              .open = open_arena,
                              .close = close_arena,
                              .play = play,
                              .keep = keep};
    *json = plan_json(sim, condition);
    return KARST_OK;
}

static enum karst_status read_precision(const struct args *args, double *precision,
                                        struct karst_error *error)
{
    const char *typed = args_text(args, "precision");
    struct karst_value margin;
    if (!typed)
        return KARST_OK;
    if (number_chance(typed, &margin, NULL) != KARST_OK || margin.number == 0 ||
        margin.number == margin.out_of)
        return fail(
            error, KARST_REFUSED,
            "--precision takes a margin above 0 and below 1, as 0.1%% or 0.001, not '%.32s'",
            typed);
    if (args_has(args, "shard"))
        return fail(error, KARST_REFUSED,
                    "a shard cannot tell when the whole is precise enough; give it --games");
    *precision = (double)margin.number / margin.out_of;
    return KARST_OK;
}

static enum karst_status simulate(struct args *args, struct karst_error *error)
{
    static const char *const sweepable[] = {"bot", "players", "rules", "seed", "max-turns", NULL};
    int64_t games = args_has(args, "precision") ? LAB_MAX_TRIALS : DEFAULT_GAMES;
    double precision = 0;
    if (args_whole(args, "games", 1, LAB_MAX_TRIALS, &games, error) ||
        read_precision(args, &precision, error))
        return KARST_REFUSED;
    struct simulation *sim = calloc(1, sizeof *sim);
    if (!sim)
        return fail_memory(error);
    struct study study = {
        .report = &sim_report,
        .trial_count = (uint64_t)games,
        .sweepable = sweepable,
        .context = sim,
        .plan = plan,
        .begin = begin,
        .end = end,
        .finish = finish,
        .enough = precision > 0 ? precise_enough : NULL,
        .local_flag = args_has(args, "record")     ? "record"
                      : args_has(args, "per-game") ? "per-game"
                                                   : NULL,
    };
    sim->precision = precision;
    sim->keeping = study.local_flag != NULL;
    sim->keeper.args = args;
    sim->keeper.contest = &sim->contest;
    enum karst_status status = lab_run(&study, args, error);
    free(sim);
    return status;
}

const struct command sim_command = {
    .name = "sim",
    .topic = TOPIC_SIMULATE,
    .summary = "have bots play many games, and measure how they go",
    .usage = "GAME [--bot BOT]... [--games N] [FLAG]...",
    .about = "Plays games by the rules of live play, on every core, and gives the rate of each "
             "outcome and the spread of each metric, with 95% intervals. A game depends only on "
             "the seed (0 by default) and its number, so the results are the same on any number of "
             "threads or machines.\n"
             "--sweep varies a setting, or bot, players, rules, seed or max-turns. Ctrl-C prints "
             "the results so far, and exits with 130.",
    .examples =
        "karst sim wumpus --games 1M --histogram turns\n"
        "karst sim wumpus --bot nose --bot sage  # compared on the same caves\n"
        "karst sim wumpus --sweep arrows=1..8 --precision 0.1% --plot arrows.png\n"
        "karst sim wumpus --bot wild --where 'outcome=shot_self,turns>20' --record odd.karst\n"
        "karst sim delve --players 3 --games 1G --shard 0/100 --json > 0.json",
    .flags = {sim_flags, setup_flags, batch_flags, report_flags, view_flags, keep_flags},
    .min_operands = 1,
    .max_operands = 1,
    .run = simulate,
};
