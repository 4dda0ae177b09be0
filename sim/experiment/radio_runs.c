#include "sim/experiment/radio_runs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "replay/text/json.h"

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
    COLUMN_UNFIRED, /* a bit for each fault that was given, and not drawn */
    COLUMN_COUNT
};

const char *const run_ending_names[] = {"finished", "stalled", "diverged", "abandoned",
                                        "unfinished"};

static enum karst_status open_world(void *context, void *world, volatile struct activity *activity,
                                    struct karst_error *error)
{
    (void)context, (void)activity;
    return world_open(world, error);
}

static void close_world(void *world)
{
    world_close(*(struct world **)world);
}

static enum karst_status play(void *context, void *world, uint64_t index, int64_t *row,
                              struct buffer *notes, struct karst_error *error)
{
    (void)notes;
    const struct radio_runs *runs = context;
    struct radio_result result;
    enum karst_status status =
        radio_run(*(struct world **)world, &runs->scenario,
                  dice_game_seed(runs->seed, runs->first + index), &result, runs->keep, error);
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
    row[COLUMN_UNFIRED] = result.unfired & seats_below(runs->scenario.fault_count);
    return status;
}

struct point radio_point(struct radio_runs *runs, json_t *words)
{
    const struct karst_setup *setup = &runs->scenario.setup;
    return (struct point){
        .plan = json_pack("{s:s, s:I, s:o, s:o, s:I, s:o}", "game", setup->game->name,
                          "rules_version", (json_int_t)setup->game->rules_version, "settings",
                          json_of_settings(setup), "seed", json_of_seed(runs->seed), "first",
                          (json_int_t)runs->first, "words", words),
        .trials = {.columns = COLUMN_COUNT,
                   .context = runs,
                   .worker_size = sizeof(struct world *),
                   .open = open_world,
                   .close = close_world,
                   .play = play},
    };
}

enum karst_status radio_repeat(const struct radio_runs *runs, uint64_t run,
                               struct radio_result *result, struct radio_keep *keep,
                               struct karst_error *error)
{
    struct world *world;
    enum karst_status status = world_open(&world, error);
    if (status != KARST_OK)
        return status;
    status =
        radio_run(world, &runs->scenario, dice_game_seed(runs->seed, run), result, keep, error);
    world_close(world);
    return status;
}

static double mean(int64_t total, int64_t count, int64_t unit)
{
    return count > 0 ? (double)total / (double)count / (double)unit : NAN;
}

static enum karst_status count_unfired(struct radio_summary *summary, const struct tally *tally,
                                       struct karst_error *error)
{
    size_t count;
    struct bin *bins = tally_bins(tally, COLUMN_UNFIRED, &count);
    if (!bins)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        FOR_EACH_SEAT (fault, (unsigned)bins[i].value & seats_below(SCENARIO_MAX_FAULTS))
            summary->unfired[fault] += bins[i].count;
    free(bins);
    return KARST_OK;
}

enum karst_status radio_summary_read(struct radio_summary *summary, const struct tally *tally,
                                     struct karst_error *error)
{
    json_int_t first;
    if (tally->columns != COLUMN_COUNT ||
        json_unpack(summary->common.plan, "{s:s, s:I, s:o}", "game", &summary->game, "first",
                    &first, "words", &summary->words) != 0)
        return fail(error, KARST_DAMAGED, "these are not the results of karst radio");
    summary->first = (uint64_t)first;
    summary->runs = tally->count;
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
    return count_unfired(summary, tally, error);
}

enum karst_status radio_summary_shrink(struct radio_summary *summary, struct scenario *shrunk,
                                       struct karst_error *error)
{
    struct world *world;
    enum karst_status status = world_open(&world, error);
    if (status != KARST_OK)
        return status;
    *shrunk = summary->source.scenario;
    status = radio_shrink(world, shrunk, dice_game_seed(summary->source.seed, summary->failed_run),
                          &summary->failure, error);
    world_close(world);
    return status;
}

static json_t *failure_json(const struct radio_summary *summary)
{
    if (summary->violations == 0)
        return json_null();
    return json_pack("{s:I, s:s, s:o, s:o}", "run", (json_int_t)summary->failed_run, "violation",
                     violation_names[summary->failure.violation], "message",
                     json_of_text(summary->failure.why), "command", json_of_text(summary->command));
}

static json_t *unfired_json(const struct radio_summary *summary)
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

/* json_real() gives NULL for a NAN, which "o?" turns into null. */
json_t *radio_summary_json(const struct radio_summary *summary)
{
    json_t *line = json_pack("{s:I}", "runs", (json_int_t)summary->runs);
    for (size_t i = 0; i <= RUN_ABANDONED; i++)
        json_object_set_new(line, run_ending_names[i],
                            json_integer((json_int_t)summary->endings[i]));
    json_t *figures = json_pack(
        "{s:I, s:I, s:I, s:o?, s:o?, s:o?, s:o?, s:o?, s:I, s:I, s:I, s:I, s:o}", "violations",
        (json_int_t)summary->violations, "turns", (json_int_t)summary->turns, "frames",
        (json_int_t)summary->frames, "airtime_ms_per_player_turn", json_real(summary->airtime_ms),
        "seconds_per_turn", json_real(summary->turn_s), "max_duty", json_real(summary->max_duty),
        "longest_turn_seconds", json_real(summary->longest_turn_s), "elapsed_seconds_per_turn",
        json_real(summary->elapsed_turn_s), "games", (json_int_t)summary->games, "drops",
        (json_int_t)summary->drops, "unsigned", (json_int_t)summary->unsigned_games, "tampered",
        (json_int_t)summary->tampered, "failure", failure_json(summary));
    /* These come last, so that the columns of release 1.0.0's CSV keep their places. The
     * caller sets "interrupted". */
    json_t *later =
        json_pack("{s:b, s:I, s:o}", "interrupted", false, run_ending_names[RUN_UNFINISHED],
                  (json_int_t)summary->endings[RUN_UNFINISHED], "unfired", unfired_json(summary));
    bool failed = json_object_update_new(line, figures) != 0;
    failed |= json_object_update_missing(line, summary->common.plan) != 0;
    if (json_object_update_new(line, later) == 0 && !failed)
        return line;
    json_decref(line);
    return NULL;
}

void radio_say_title(struct karst_text *text, const struct radio_summary *summary, uint64_t first,
                     uint64_t runs)
{
    static const char *const radio_keys[] = {"band", "module", "sf", "bw", "power"};
    const struct scenario *scenario = &summary->source.scenario;
    const json_t *sweep = summary->common.sweep;
    if (runs == 1)
        karst_say(text, "Run %" PRIu64 " of %s", first, summary->game);
    else
        karst_say(text, "%s runs of %s", GROUPED(runs), summary->game);
    if (summary->has_source && scenario->swarm)
        karst_say(text, ", in a swarm of faults");
    if (!summary->has_source || scenario->swarm)
        return;
    size_t bare = text->length;
    if (!json_object_get(sweep, "players"))
        karst_say(text, ": %d players", scenario->setup.seats);
    if (!json_object_get(sweep, "topology"))
        karst_say(text, "%c %s", text->length > bare ? ',' : ':',
                  topology_names[scenario->topology]);
    if (!json_object_get(sweep, "loss")) {
        karst_say(text, "%c ", text->length > bare ? ',' : ':');
        say_millionths(text, 100 * scenario->loss);
        karst_say(text, "%% loss");
    }
    for (size_t i = 0; i < COUNT(radio_keys); i++)
        if (json_object_get(sweep, radio_keys[i]))
            return;
    karst_say(text, "; ");
    radio_describe(text, &scenario->radio);
}
