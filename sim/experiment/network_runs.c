#include "sim/experiment/network_runs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "replay/text/json.h"
#include "sim/network/simulator.h"
#include "sim/stats.h"

/* The columns of the tally. Shards store them in this order. */
enum {
    COLUMN_ENDING,
    COLUMN_VIOLATED,
    COLUMN_GAMES,
    COLUMN_TURNS,
    COLUMN_PLAYER_TURNS,
    COLUMN_FRAMES,
    COLUMN_AIRTIME_US,
    COLUMN_PLAYING_US,
    COLUMN_ELAPSED_US,
    COLUMN_LONGEST_TURN_US,
    COLUMN_BUSIEST_HOUR_US,
    COLUMN_DROPS,
    COLUMN_UNSIGNED,
    COLUMN_TAMPERED,
    /* A bit for each fault that was given, and not drawn. All bits are inverted, so that it is
     * negative: release 1.0.0 had no such column, and its runs are known by their 0. */
    COLUMN_UNFIRED,
    COLUMN_COUNT
};

const char *const run_ending_names[] = {"finished", "stalled", "diverged", "abandoned",
                                        "unfinished"};

const struct simulator *simulator_of(enum network network)
{
    return network == NETWORK_RADIO ? &radio_simulator : &net_simulator;
}

struct network_worker {
    const struct simulator *simulator;
    void *room;
};

static enum karst_status open_worker(void *context, void *its_worker,
                                     volatile struct activity *activity, struct karst_error *error)
{
    (void)activity;
    struct network_worker *worker = its_worker;
    worker->simulator = simulator_of(((const struct network_runs *)context)->scenario.network);
    return worker->simulator->open(&worker->room, error);
}

static void close_worker(void *its_worker)
{
    const struct network_worker *worker = its_worker;
    worker->simulator->close(worker->room);
}

static const struct tally *samples_of(void *its_worker)
{
    const struct network_worker *worker = its_worker;
    return worker->simulator->samples(worker->room);
}

static enum karst_status play(void *context, void *its_worker, uint64_t index, int64_t *row,
                              struct buffer *notes, struct karst_error *error)
{
    (void)notes;
    const struct network_runs *runs = context;
    const struct network_worker *worker = its_worker;
    struct run_result result;
    enum karst_status status = worker->simulator->run(
        worker->room, &runs->scenario, dice_game_seed(runs->seed, runs->first + index), &result,
        runs->keep, error);
    row[COLUMN_ENDING] = result.ending;
    row[COLUMN_VIOLATED] = result.violation != VIOLATION_NONE;
    row[COLUMN_GAMES] = result.games;
    row[COLUMN_TURNS] = result.turns;
    row[COLUMN_PLAYER_TURNS] = result.turns * result.players;
    row[COLUMN_FRAMES] = result.frames;
    row[COLUMN_AIRTIME_US] = result.airtime_us;
    row[COLUMN_PLAYING_US] = result.playing_us;
    row[COLUMN_ELAPSED_US] = result.elapsed_us;
    row[COLUMN_LONGEST_TURN_US] = result.longest_turn_us;
    row[COLUMN_BUSIEST_HOUR_US] = result.busiest_hour_us;
    row[COLUMN_DROPS] = result.drops;
    row[COLUMN_UNSIGNED] = result.unsigned_games;
    row[COLUMN_TAMPERED] = result.tampered;
    row[COLUMN_UNFIRED] = ~(int64_t)(result.unfired & seats_below(runs->scenario.fault_count));
    return status;
}

struct point network_point(struct network_runs *runs, json_t *words)
{
    const struct karst_setup *setup = &runs->scenario.setup;
    int samples = simulator_of(runs->scenario.network)->sample_columns;
    return (struct point){
        .plan = json_pack("{s:s, s:I, s:o, s:o, s:I, s:o}", "game", setup->game->name,
                          "rules_version", (json_int_t)setup->game->rules_version, "settings",
                          json_of_settings(setup), "seed", json_of_seed(runs->seed), "first",
                          (json_int_t)runs->first, "words", words),
        .trials = {.columns = COLUMN_COUNT + samples,
                   .context = runs,
                   .worker_size = sizeof(struct network_worker),
                   .open = open_worker,
                   .close = close_worker,
                   .play = play,
                   .sample_columns = samples,
                   .samples = samples ? samples_of : NULL},
    };
}

enum karst_status network_summary_repeat(const struct network_summary *summary,
                                         struct run_result *result, struct run_keep *keep,
                                         struct karst_error *error)
{
    if (!summary->has_source)
        return fail(error, KARST_REFUSED,
                    "plotting a run of %s needs its game and bots; --load them", summary->game);
    const struct network_runs *runs = &summary->source;
    uint64_t run = network_summary_shown_run(summary);
    const struct simulator *simulator = simulator_of(runs->scenario.network);
    void *room;
    enum karst_status status = simulator->open(&room, error);
    if (status != KARST_OK)
        return status;
    status =
        simulator->run(room, &runs->scenario, dice_game_seed(runs->seed, run), result, keep, error);
    simulator->close(room);
    return status;
}

static double mean(int64_t total, int64_t count, int64_t unit)
{
    return count > 0 ? (double)total / (double)count / (double)unit : NAN;
}

static enum karst_status count_unfired(struct network_summary *summary, const struct tally *tally,
                                       struct karst_error *error)
{
    size_t count;
    struct bin *bins = tally_bins(tally, COLUMN_UNFIRED, &count);
    if (!bins)
        return fail_memory(error);
    for (size_t i = 0; i < count && bins[i].value < 0; i++)
        FOR_EACH_SEAT (fault, ~(unsigned)bins[i].value & seats_below(SCENARIO_MAX_FAULTS))
            summary->unfired[fault] += bins[i].count;
    free(bins);
    return KARST_OK;
}

static enum karst_status read_samples(struct network_summary *summary, const struct tally *tally,
                                      struct karst_error *error)
{
    for (int i = 0; i < tally->sample_columns; i++) {
        struct statistics column;
        if (statistics_open(&column, tally, COLUMN_COUNT + i, error) != KARST_OK)
            return KARST_SYSTEM;
        if (column.count > 0)
            summary->samples[i] =
                (struct sample_figures){column.count, statistics_quantile(&column, 50),
                                        statistics_quantile(&column, 99), column.max.value};
        statistics_close(&column);
    }
    return KARST_OK;
}

enum karst_status network_summary_read(struct network_summary *summary, enum network network,
                                       const struct tally *tally, struct karst_error *error)
{
    json_int_t first;
    const struct simulator *simulator = simulator_of(network);
    if (tally->sample_columns != simulator->sample_columns ||
        tally->columns != COLUMN_COUNT + tally->sample_columns ||
        json_unpack(summary->common.plan, "{s:s, s:I, s:o}", "game", &summary->game, "first",
                    &first, "words", &summary->words) != 0)
        return fail(error, KARST_DAMAGED, "these are not the results of karst %s",
                    simulator->command);
    summary->first = (uint64_t)first;
    summary->runs = tally->count;
    summary->old_runs = tally_count(tally, COLUMN_UNFIRED, 0);
    for (size_t ending = 0; ending < COUNT(summary->endings); ending++)
        summary->endings[ending] = tally_count(tally, COLUMN_ENDING, (int64_t)ending);
    summary->violations = tally_total(tally, COLUMN_VIOLATED);
    summary->failed_run = summary->first + tally->spreads[COLUMN_VIOLATED].max.trial;
    int64_t turns = summary->turns = tally_total(tally, COLUMN_TURNS);
    summary->frames = tally_total(tally, COLUMN_FRAMES);
    summary->games = tally_total(tally, COLUMN_GAMES);
    summary->drops = tally_total(tally, COLUMN_DROPS);
    summary->unsigned_games = tally_total(tally, COLUMN_UNSIGNED);
    summary->tampered = tally_total(tally, COLUMN_TAMPERED);
    summary->airtime_ms = mean(tally_total(tally, COLUMN_AIRTIME_US),
                               tally_total(tally, COLUMN_PLAYER_TURNS), MILLISECOND_US);
    summary->turn_s = mean(tally_total(tally, COLUMN_PLAYING_US), turns, SECOND_US);
    summary->elapsed_turn_s = mean(tally_total(tally, COLUMN_ELAPSED_US), turns, SECOND_US);
    summary->longest_turn_s =
        mean(tally->spreads[COLUMN_LONGEST_TURN_US].max.value, turns > 0, SECOND_US);
    summary->max_duty = mean(tally->spreads[COLUMN_BUSIEST_HOUR_US].max.value, 1, HOUR_US);
    return read_samples(summary, tally, error) ? KARST_SYSTEM
                                               : count_unfired(summary, tally, error);
}

enum karst_status network_summary_shrink(struct network_summary *summary, struct scenario *shrunk,
                                         struct karst_error *error)
{
    *shrunk = summary->source.scenario;
    enum karst_status status = scenario_shrink(
        simulator_of(shrunk->network), shrunk,
        dice_game_seed(summary->source.seed, summary->failed_run), &summary->failure, error);
    if (status == KARST_OK && summary->failure.violation == VIOLATION_NONE) {
        struct karst_text why = TEXT(summary->failure.why);
        karst_say(&why, "it broke a guarantee when it was counted, but does not with this karst "
                        "and these bots");
        *shrunk = summary->source.scenario;
    }
    return status;
}

const char *network_failure_name(const struct network_summary *summary)
{
    enum violation violation = summary->failure.violation;
    return violation == VIOLATION_NONE ? "unknown" : violation_names[violation];
}

json_t *network_failure_json(const struct network_summary *summary)
{
    if (summary->violations == 0)
        return json_null();
    return json_pack("{s:I, s:s, s:o, s:o}", "run", (json_int_t)summary->failed_run, "violation",
                     network_failure_name(summary), "message", json_of_text(summary->failure.why),
                     "command", json_of_text(summary->command));
}

json_t *network_unfired_json(const struct network_summary *summary)
{
    json_t *list = json_array();
    for (int i = 0; summary->has_source && i < summary->source.scenario.fault_count; i++) {
        char fault[FAULT_MAX_TEXT];
        struct karst_text text = TEXT(fault);
        fault_format(&summary->source.scenario.faults[i], &text);
        if (summary->unfired[i] > 0)
            json_array_append_new(list, json_pack("{s:o, s:I}", "fault", json_of_text(fault),
                                                  "runs", (json_int_t)summary->unfired[i]));
    }
    return list;
}

void network_say_runs(struct karst_text *text, const struct network_summary *summary,
                      uint64_t first, uint64_t runs)
{
    if (runs == 1)
        karst_say(text, "Run %" PRIu64 " of %s", first, summary->game);
    else
        karst_say(text, "%s runs of %s", GROUPED(runs), summary->game);
    if (summary->has_source && summary->source.scenario.swarm)
        karst_say(text, ", in a swarm of faults");
}
