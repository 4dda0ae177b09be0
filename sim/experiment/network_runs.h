/* The experiment whose trials are runs of a network simulator, and its results.
 *
 * Its plan has "game", "rules_version", "settings", "seed", "first" and "words". The last is a list
 * of strings from which the program can make the scenario again, so that a failing run can be
 * repeated from a shard alone. */
#ifndef SIM_EXPERIMENT_NETWORK_RUNS_H
#define SIM_EXPERIMENT_NETWORK_RUNS_H

#include "sim/experiment/experiment.h"
#include "sim/net/net_simulator.h"

const struct simulator *simulator_of(enum network network);

struct network_runs {
    struct scenario scenario;
    char bots[KARST_MAX_SEATS][1024]; /* room for the strings that the scenario points to */
    uint64_t seed, first;             /* trial 0 is run number `first` of this seed */
    struct run_keep *keep;            /* NULL unless there is just one run */
};

/* Gives the work at one point, and takes over `words`. */
struct point network_point(struct network_runs *runs, json_t *words);

/* The names of enum run_ending. */
extern const char *const run_ending_names[RUN_ENDINGS];

/* The result of one point. */
struct network_summary {
    struct result common;
    const char *game;
    json_t *words;
    uint64_t first, runs, endings[COUNT(run_ending_names)];
    uint64_t old_runs; /* those that release 1.0.0 counted */
    int64_t violations, turns, frames, games, drops, unsigned_games, tampered;
    uint64_t unfired[SCENARIO_MAX_FAULTS]; /* the runs in which each fault had no effect */
    /* These are NAN if there was nothing to measure. */
    double airtime_ms, turn_s, longest_turn_s, elapsed_turn_s, max_duty;
    struct sample_figures {
        uint64_t count;
        int64_t median, p99, max;
    } samples[NET_SAMPLE_KINDS];
    uint64_t failed_run; /* the first with a violation */

    /* The caller makes `source` from the words, if it can. With a violation it must also call
     * network_summary_shrink(), and write the command. */
    bool has_source;
    struct network_runs source;
    struct run_result failure;
    char command[TEXT_MAX_LINE];
};

/* Fills in a summary from its plan and a tally. */
enum karst_status network_summary_read(struct network_summary *summary, enum network network,
                                       const struct tally *tally, struct karst_error *error);
/* Fills in `failure`, and gives the scenario with the fewest faults that still has it. */
enum karst_status network_summary_shrink(struct network_summary *summary, struct scenario *shrunk,
                                         struct karst_error *error);
/* The violation's name; or "unknown", if the run no longer has one. */
const char *network_failure_name(const struct network_summary *summary);
/* The run that a timeline is of, and playing that once more. */
static inline uint64_t network_summary_shown_run(const struct network_summary *summary)
{
    return summary->violations > 0 ? summary->failed_run : summary->first;
}

enum karst_status network_summary_repeat(const struct network_summary *summary,
                                         struct run_result *result, struct run_keep *keep,
                                         struct karst_error *error);
json_t *network_failure_json(const struct network_summary *summary);
json_t *network_unfired_json(const struct network_summary *summary);
/* Writes "100 runs of GAME", and says if they are a swarm. */
void network_say_runs(struct karst_text *text, const struct network_summary *summary,
                      uint64_t first, uint64_t runs);

#endif
