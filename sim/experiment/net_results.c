#include "sim/experiment/net_results.h"

const struct sample_name net_sample_names[NET_SAMPLE_KINDS] = {
    [SAMPLE_BYTES] = {"bytes_per_guest_second", "bytes a second, to and from a guest"},
    [SAMPLE_OWN_INPUT] = {"own_input_ms", "ms until one's own input shows"},
    [SAMPLE_REMOTE_INPUT] = {"remote_input_ms", "ms until another guest's shows"},
    [SAMPLE_ROLLBACK] = {"rollback_turns", "turns in a rollback"},
    [SAMPLE_JOIN] = {"join_ms", "ms until a newcomer plays"},
    [SAMPLE_MIGRATION] = {"migration_ms", "ms from losing the host to playing on"},
};

static json_t *sample_json(const struct sample_figures *figures)
{
    if (figures->count == 0)
        return json_null();
    return json_pack("{s:I, s:I, s:I}", "median", (json_int_t)figures->median, "p99",
                     (json_int_t)figures->p99, "max", (json_int_t)figures->max);
}

json_t *net_results_json(const struct network_summary *summary)
{
    json_t *line = json_pack("{s:I}", "runs", (json_int_t)summary->runs);
    for (size_t i = 0; i <= RUN_DIVERGED; i++)
        json_object_set_new(line, run_ending_names[i],
                            json_integer((json_int_t)summary->endings[i]));
    json_object_update_new(line,
                           json_pack("{s:I, s:I}", "violations", (json_int_t)summary->violations,
                                     "turns", (json_int_t)summary->turns));
    for (int i = 0; i < NET_SAMPLE_KINDS; i++)
        json_object_set_new(line, net_sample_names[i].key, sample_json(&summary->samples[i]));
    json_t *rest =
        json_pack("{s:o, s:I, s:I, s:o}", "failure", network_failure_json(summary), "datagrams",
                  (json_int_t)summary->frames, "tampered", (json_int_t)summary->tampered, "unfired",
                  network_unfired_json(summary));
    if (json_object_update_new(line, rest) == 0 &&
        json_object_update_missing(line, summary->common.plan) == 0)
        return line;
    json_decref(line);
    return NULL;
}

void net_say_title(struct karst_text *text, const struct network_summary *summary, uint64_t first,
                   uint64_t runs)
{
    const struct scenario *scenario = &summary->source.scenario;
    const json_t *sweep = summary->common.sweep;
    network_say_runs(text, summary, first, runs);
    if (!summary->has_source || scenario->swarm)
        return;
    const struct {
        const char *key, *unit;
        int64_t millionths;
    } parts[] = {
        {"players", " players", PER_MILLION * (int64_t)scenario->setup.seats},
        {"latency", " ms one way", 1000 * scenario->latency_us},
        {"jitter", " ms of jitter", 1000 * scenario->jitter_us},
        {"loss", "% loss", 100 * scenario->loss},
    };
    size_t bare = text->length;
    for (size_t i = 0; i < COUNT(parts); i++) {
        if (json_object_get(sweep, parts[i].key))
            continue;
        karst_say(text, "%c ", text->length > bare ? ',' : ':');
        say_millionths(text, parts[i].millionths);
        karst_say(text, "%s", parts[i].unit);
    }
}
