#include "sim/experiment/radio_results.h"

/* json_real() gives NULL for a NAN, which "o?" turns into null. */
json_t *radio_results_json(const struct network_summary *summary)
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
        (json_int_t)summary->tampered, "failure", network_failure_json(summary));
    /* These come last, so that the columns of release 1.0.0's CSV keep their places. The
     * caller sets "interrupted". */
    json_t *later = json_pack(
        "{s:b, s:I, s:o}", "interrupted", false, run_ending_names[RUN_UNFINISHED],
        (json_int_t)summary->endings[RUN_UNFINISHED], "unfired", network_unfired_json(summary));
    bool failed = json_object_update_new(line, figures) != 0;
    failed |= json_object_update_missing(line, summary->common.plan) != 0;
    if (json_object_update_new(line, later) == 0 && !failed)
        return line;
    json_decref(line);
    return NULL;
}

void radio_say_title(struct karst_text *text, const struct network_summary *summary, uint64_t first,
                     uint64_t runs)
{
    static const char *const radio_keys[] = {"band", "module", "sf", "bw", "power", "preset"};
    const struct scenario *scenario = &summary->source.scenario;
    const json_t *sweep = summary->common.sweep;
    network_say_runs(text, summary, first, runs);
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
