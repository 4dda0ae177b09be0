#include "sim/experiment/simulation.h"

#include <inttypes.h>

#include "sim/bots/exec.h"
#include "sim/experiment/contest_results.h"

/* Each note begins with its kind. The note of a failure is the last, and goes on with: u8 variant,
 * u64 index, the log. */
enum { NOTE_KEPT, NOTE_FAILED };

static int comparison_columns(const struct comparison *comparison)
{
    int count = comparison->variant_count;
    return contest_column(count, comparison->width, comparison->is_contest ? count : 0);
}

static enum karst_status open_worker(void *context, void *worker,
                                     volatile struct activity *activity, struct karst_error *error)
{
    const struct simulation *sim = context;
    return worker_open(worker, &sim->comparison, activity, error);
}

static void close_worker(void *worker)
{
    worker_close(worker);
}

static void note_failure(const struct worker *worker, uint64_t index, struct buffer *notes)
{
    const struct buffer *log = &worker->logs[worker->failed_variant];
    put_u8(notes, NOTE_FAILED);
    put_u8(notes, (unsigned)worker->failed_variant);
    put_u64(notes, index);
    put_bytes(notes, log->data, log->size);
}

static enum karst_status play(void *context, void *worker, uint64_t index, int64_t *row,
                              struct buffer *notes, struct karst_error *error)
{
    const struct simulation *sim = context;
    enum karst_status status = worker_play(worker, index, row, error);
    if (status == KARST_REFUSED)
        note_failure(worker, index, notes);
    if (status != KARST_OK)
        return status;
    if (sim->condition[0]) {
        bool passes = filter_passes(&sim->filter, &sim->comparison, row);
        row[comparison_columns(&sim->comparison)] = passes;
        if (!passes)
            return KARST_OK;
    }
    if (game_writer_wants(&sim->writer, row)) {
        put_u8(notes, NOTE_KEPT);
        game_writer_note(&sim->writer, worker, index, row, notes);
    }
    return KARST_OK;
}

static uint64_t play_many(void *context, void *worker, uint64_t first, uint64_t end, int64_t *row,
                          struct tally *tally)
{
    const struct simulation *sim = context;
    bool only_counts = !sim->condition[0] && !game_writer_is_used(&sim->writer);
    return only_counts ? worker_play_many(worker, first, end, row, tally) : 0;
}

static void avoid_loops(void *context)
{
    struct simulation *sim = context;
    sim->comparison.avoids_loops = true;
}

static void take_failure(struct simulation *sim, struct cursor *note)
{
    struct failed_game *failed = &sim->failed;
    failed->how = FAILED_BOT;
    failed->setup = sim->comparison.variants[get_u8(note)].setup;
    failed->index = get_u64(note);
    failed->setup.seed = dice_game_seed(failed->setup.seed, failed->index);
    size_t size = note->left;
    put_bytes(&failed->log, get_span(note, size), size);
}

static enum karst_status keep(void *context, struct cursor notes, struct karst_error *error)
{
    struct simulation *sim = context;
    enum karst_status status = KARST_OK;
    while (status == KARST_OK && notes.left > 0) {
        if (get_u8(&notes) == NOTE_KEPT)
            status = game_writer_take(&sim->writer, &notes, error);
        else
            take_failure(sim, &notes);
    }
    return status;
}

static enum karst_status crashed(void *context, const struct crash *crash, bool alone,
                                 struct karst_error *error)
{
    struct simulation *sim = context;
    const struct activity *at = &crash->at;
    const struct variant *variant =
        &sim->comparison.variants[(unsigned)at->variant % COMPARISON_MAX_VARIANTS];
    const char *bot = variant->specs[(unsigned)at->bot % KARST_MAX_SEATS];
    sim->failed = (struct failed_game){FAILED_CRASH, !alone, .index = at->game};
    char cause[sizeof error->message];
    struct karst_text text = TEXT(cause);
    crash_say(&text, crash, bot ? bot : "in an empty seat");
    return fail(error, KARST_REFUSED, "game %" PRIu64 " (seed %" PRIu64 "), turn %" PRIu32 ": %s",
                at->game, dice_game_seed(sim->comparison.variants[0].setup.seed, at->game),
                at->turn, cause);
}

static bool runs_programs(const struct comparison *comparison)
{
    const struct karst_bot *bot;
    for (int i = 0; i < comparison->variant_count; i++)
        for (int seat = 0; seat < comparison->variants[i].setup.seats; seat++)
            if (bot_named(comparison->bots, comparison->variants[i].specs[seat], &bot, NULL) ==
                    KARST_OK &&
                bot == &exec_bot)
                return true;
    return false;
}

static void begin(void *context, json_t *plan)
{
    struct simulation *sim = context;
    game_writer_begin(&sim->writer, json_object_get(plan, "sweep"));
}

static enum karst_status end(void *context, enum karst_status status, struct karst_error *error)
{
    struct simulation *sim = context;
    return game_writer_end(&sim->writer, status, error);
}

static bool precise_enough(void *context, const struct tally *tally)
{
    const struct simulation *sim = context;
    return (sim->comparison.is_contest ? contest_widest_margin : sim_widest_margin)(
               &sim->comparison, tally) <= sim->precision;
}

struct point simulation_point(struct simulation *sim)
{
    const char *where = sim->condition[0] ? sim->condition : NULL;
    sim->writer.comparison = &sim->comparison;
    return (struct point){
        .plan = sim_plan_json(&sim->comparison, where, sim->precision),
        .trials = {.columns = comparison_columns(&sim->comparison) + (where != NULL),
                   .context = sim,
                   .worker_size = sizeof(struct worker),
                   .open = open_worker,
                   .close = close_worker,
                   .play = play,
                   .play_many = play_many,
                   .keep = keep,
                   .crashed = sim->isolated ? crashed : NULL,
                   .avoid_loops = avoid_loops,
                   .limit = {sim->limit_ms, runs_programs(&sim->comparison)},
                   .shared = &sim->writer.threshold},
        .begin = begin,
        .end = end,
        .enough = sim->precision > 0 ? precise_enough : NULL,
    };
}

enum karst_status failed_game_record(const struct failed_game *game, struct writer *writer,
                                     struct karst_error *error)
{
    struct run run;
    enum karst_status status = run_open(&run, &game->setup, RUN_QUIET, error);
    if (status != KARST_OK)
        return status;
    run_start(&run);
    writer_game(writer, &run, (struct note){NOTE_SEED_CHOSEN, -1});
    struct cursor log = cursor_over(game->log.data, game->log.size);
    while (status == KARST_OK && log.left > 0) {
        struct step step = {.kind = STEP_TURN};
        inputs_decode(&log, step.inputs);
        status = run_apply(&run, &step, error);
        writer_step(writer, &run, &step);
    }
    run_close(&run);
    return status == KARST_OK ? writer_commit(writer, error) : status;
}
