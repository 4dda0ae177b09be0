#include <inttypes.h>

#include "cli/base/catalog.h"
#include "cli/base/store.h"
#include "cli/commands/flags/batch.h"
#include "cli/commands/flags/comparison.h"
#include "cli/commands/flags/setup.h"
#include "cli/commands/flags/timeout.h"
#include "cli/report/contest.h"
#include "cli/report/sim.h"
#include "core/game.h"
#include "core/number.h"
#include "sim/experiment/simulation.h"

enum { DEFAULT_GAMES = 100000, DEFAULT_LARGE_GAMES = 1000, MAX_TOP = 1000000 };

static const struct flag sim_flags[] = {
    {"bot", "BOT", "who plays; repeat it to compare bots on the same games", 0},
    {"versus", "BOT,BOT,...", "play these against each other, in every rotation of the seats", 0},
    {"games", "N", "how many at each point; 100,000 by default, or 1,000 of a large game", 0},
    {"game", "N", "play only the game of this number, counting from 0", 0},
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

const struct report sim_report = {"sim",     "game",   sim_summarise,
                                  sim_print, sim_plot, .check = sim_check_options};
const struct report contest_report = {"sim --versus", "seed", contest_summarise, contest_print,
                                      .plot = contest_plot};

/* ---- Reading the flags ----------------------------------------------------------------------- */

static const char *keeping_flag(const struct args *args)
{
    return args_has(args, "record") ? "record" : args_has(args, "per-game") ? "per-game" : NULL;
}

static enum karst_status read_filter(struct simulation *sim, const struct args *args,
                                     struct karst_error *error)
{
    struct karst_text condition = TEXT(sim->condition);
    sim->filter = (struct filter){.disagree = args_has(args, "disagree")};
    if (sim->filter.disagree && sim->comparison.variant_count == 1)
        return fail(error, KARST_REFUSED, "--disagree needs two bots: --bot A --bot B");
    if (sim->filter.disagree)
        karst_say(&condition, "the bots disagree");
    int place = 0;
    for (const char *typed; (typed = args_each(args, "where", &place));) {
        if (filter_parse(&sim->filter, &sim->comparison, typed, error) != KARST_OK)
            return refuse_flag("where", error);
        karst_say(&condition, "%s%s", condition.length ? "," : "", typed);
    }
    return KARST_OK;
}

static enum karst_status read_top(struct simulation *sim, const struct args *args,
                                  struct karst_error *error)
{
    struct game_writer *writer = &sim->writer;
    const char *by = args_has(args, "by") ? args_text(args, "by") : "turns";
    if (args_whole(args, "top", 1, MAX_TOP, &writer->top, error) != KARST_OK)
        return KARST_REFUSED;
    if (args_has(args, "by") && writer->top == 0)
        return fail(error, KARST_REFUSED, "--by goes with --top N");
    if (writer->top > 0 && !keeping_flag(args))
        return fail(error, KARST_REFUSED,
                    "--top needs somewhere to keep the games: --record FILE or --per-game FILE");
    writer->lowest = by[0] == '-';
    if (filter_column(&sim->comparison, by + writer->lowest, &writer->column, error) != KARST_OK)
        return refuse_flag("by", error);
    if (writer->column % sim->comparison.width == 0)
        return fail(error, KARST_REFUSED, "--by takes a metric; pick outcomes with --where");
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

static enum karst_status read_point(void *context, const struct args *args, struct point *point,
                                    struct karst_error *error)
{
    struct simulation *sim = context;
    if (read_precision(args, &sim->precision, error) ||
        read_comparison(&sim->comparison, args, error) || read_filter(sim, args, error) ||
        read_top(sim, args, error))
        return KARST_REFUSED;
    *point = simulation_point(sim);
    return KARST_OK;
}

/* ---- Kept games ------------------------------------------------------------------------------ */

static enum karst_status open_files(struct game_writer *writer, struct output *rows,
                                    const struct args *args, struct karst_error *error)
{
    const char *record = args_text(args, "record");
    bool force = args_has(args, "force");
    enum karst_status status = KARST_OK;
    if ((writer->rows_path = args_text(args, "per-game")))
        status = output_open(rows, writer->rows_path, force, error);
    if (status != KARST_OK)
        return status;
    writer->rows = rows->file;
    return record
               ? store_create((struct destination){record, force}, NULL, &writer->recording, error)
               : KARST_OK;
}

static void announce(const struct game_writer *writer, const struct output *rows)
{
    const char *path = writer->recording.path;
    if (rows->path)
        notify("Wrote %s row%s to %s.", GROUPED(writer->row_count),
               text_plural((int64_t)writer->row_count), rows->path);
    if (path && writer->recorded == 0)
        notify("There was no game to keep, so %s holds none.", path);
    if (!path || writer->recorded == 0)
        return;
    notify("Recorded %s game%s. To watch one: %s replay %s%s --game 0", GROUPED(writer->recorded),
           text_plural((int64_t)writer->recorded), program_words(), path[0] == '-' ? "./" : "",
           QUOTED(path));
    const char *lines = (const char *)writer->contents.data;
    if (writer->contents.failed || strlen(lines) + 1 == writer->contents.size)
        return;
    for (size_t at = 0; at < writer->contents.size; at += strlen(lines + at) + 1)
        notify("  --game %s", lines + at);
}

/* The games before a failure are kept, unless it was a failure to write them. */
static enum karst_status close_files(struct game_writer *writer, struct output *rows,
                                     enum karst_status status, struct karst_error *error)
{
    struct karst_error *own_error = status == KARST_OK ? error : NULL;
    enum karst_status saved =
        writer->broken || !writer->begun ? KARST_SYSTEM : game_writer_commit(writer, own_error);
    saved = output_close(rows, saved, own_error);
    if (saved == KARST_OK)
        announce(writer, rows);
    game_writer_close(writer);
    return status != KARST_OK ? status : saved;
}

/* ---- Running --------------------------------------------------------------------------------- */

static void report_crash(const struct failed_game *game, const struct batch_command *command,
                         struct karst_error *error)
{
    static const char *const flags[] = {"seed",       "rules",   "config", "set",
                                        "players",    "bot",     "versus", "max-turns",
                                        "on-illegal", "timeout", NULL};
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    say_command(&text, &command->point_args, flags);
    notify("karst: %s", error->message);
    error->message[0] = '\0';
    if (!game->needs_others) {
        notify("To repeat it: %s --game %" PRIu64, words, game->index);
        return;
    }
    notify("That game does not fail by itself, so look for a global that games share.");
    notify("To repeat it after other games: %s --games %" PRIu64 " --threads 1", words,
           game->index + 1);
}

static void report_bot(const struct failed_game *game, struct karst_error *error)
{
    notify("karst: %s", error->message);
    struct writer writer = {0};
    if (store_create((struct destination){0}, game->setup.game, &writer, error) == KARST_OK &&
        failed_game_record(game, &writer, error) == KARST_OK)
        notify("To see that game so far: %s replay %s", program_words(), QUOTED(writer.path));
    else
        notify("That game could not be recorded: %s", error->message);
    writer_close(&writer);
    error_say(error, "stopped there; with --on-illegal lose the bot would just lose that game");
}

/* A game with a large state is slow to play. A name that is wrong is reported later. */
static int64_t default_games(const struct args *args)
{
    const struct karst_game *game;
    if (args_has(args, "precision"))
        return EXPERIMENT_MAX_TRIALS;
    bool is_large = game_named(catalog_games(), args->operands[0], &game, NULL) == KARST_OK &&
                    game->hash_every > 1;
    return is_large ? DEFAULT_LARGE_GAMES : DEFAULT_GAMES;
}

static enum karst_status simulate(struct args *args, struct karst_error *error)
{
    static const char *const sweepable[] = {"bot", "players", "rules", "seed", "max-turns", NULL};
    int64_t games = default_games(args), first = 0;
    struct simulation sim = {.isolated = args_has(args, "load")};
    if (args_whole(args, "games", 1, EXPERIMENT_MAX_TRIALS, &games, error) ||
        args_whole(args, "game", 0, EXPERIMENT_MAX_TRIALS, &first, error) ||
        read_timeout(args, &sim.limit_ms, error))
        return KARST_REFUSED;
    if (args_has(args, "game") &&
        (args_has(args, "games") || args_has(args, "shard") || args_has(args, "checkpoint")))
        return fail(
            error, KARST_REFUSED,
            "--game plays one game, so it does not go with --games, --shard or --checkpoint");

    struct output rows = {0};
    struct batch_command command = {
        args,
        args_has(args, "versus") ? &contest_report : &sim_report,
        sweepable,
        keeping_flag(args),
        read_point,
        &sim,
        .experiment = {.shard.trials = args_has(args, "game") ? 1 : (uint64_t)games,
                       .first_trial = (uint64_t)first}};
    enum karst_status status = batch_command_prepare(&command, error);
    if (status == KARST_OK)
        status = open_files(&sim.writer, &rows, args, error);
    status = batch_command_run(&command, status, error);
    if (sim.failed.how == FAILED_CRASH)
        report_crash(&sim.failed, &command, error);
    if (sim.failed.how == FAILED_BOT)
        report_bot(&sim.failed, error);
    buffer_free(&sim.failed.log);
    status = close_files(&sim.writer, &rows, status, error);
    return batch_command_finish(&command, status, error);
}

const struct command sim_command = {
    .name = "sim",
    .topic = TOPIC_SIMULATE,
    .summary = "have bots play many games, and measure how they go",
    .usage = "GAME [--bot BOT]... [--versus BOT,BOT,...] [--games N] [FLAG]...",
    .about = "Plays games by the rules of live play, on every core, and gives the rate of each "
             "outcome and the spread of each metric, with 95% intervals. A game depends only on "
             "the seed (0 by default) and its number, so the results are the same on any number of "
             "threads or machines.\n"
             "--sweep varies a setting, or bot, players, rules, seed or max-turns. Ctrl-C prints "
             "the results so far, and exits with 130.",
    .examples =
        "karst sim wumpus --games 1M --histogram turns\n"
        "karst sim wumpus --bot nose --bot sage  # compared on the same caves\n"
        "karst sim delve --versus veteran,pathfinder  # who ranks first\n"
        "karst sim wumpus --sweep arrows=1..8 --precision 0.1% --plot arrows.png\n"
        "karst sim wumpus --bot wild --where 'outcome=shot_self,turns>20' --record odd.karst\n"
        "karst sim delve --players 3 --games 1G --shard 0/100 --json > 0.json",
    .flags = {sim_flags, setup_flags, batch_flags, report_flags, view_flags, keep_flags,
              timeout_flags},
    .min_operands = 1,
    .max_operands = 1,
    .run = simulate,
};
