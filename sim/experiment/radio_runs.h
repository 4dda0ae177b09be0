/* The experiment whose trials are runs of the radio simulator, and its results.
 *
 * Its plan has "game", "rules_version", "settings", "seed", "first" and "words". The last is a list
 * of strings from which the program can make the scenario again, so that a failing run can be
 * repeated from a shard alone. */
#ifndef SIM_EXPERIMENT_RADIO_RUNS_H
#define SIM_EXPERIMENT_RADIO_RUNS_H

#include "sim/experiment/experiment.h"
#include "sim/network/simulator.h"

struct radio_runs {
    struct scenario scenario;
    char bots[PARTY_MAX_SEATS][1024]; /* room for the strings that the scenario points to */
    uint64_t seed, first;             /* trial 0 is run number `first` of this seed */
    struct radio_keep *keep;          /* NULL unless there is just one run */
};

/* Gives the work at one point, and takes over `words`. */
struct point radio_point(struct radio_runs *runs, json_t *words);
/* Plays the run of this number once more. */
enum karst_status radio_repeat(const struct radio_runs *runs, uint64_t run,
                               struct radio_result *result, struct radio_keep *keep,
                               struct karst_error *error);

/* The names of enum run_ending. */
extern const char *const run_ending_names[RUN_ENDINGS];

/* The result of one point. */
struct radio_summary {
    struct result common;
    const char *game;
    json_t *words;
    uint64_t first, runs, endings[COUNT(run_ending_names)];
    int64_t violations, turns, frames, games, drops, unsigned_games, tampered;
    uint64_t unfired[SCENARIO_MAX_FAULTS]; /* the runs in which each fault had no effect */
    /* These are NAN if there was nothing to measure. */
    double airtime_ms, turn_s, longest_turn_s, elapsed_turn_s, max_duty;
    uint64_t failed_run; /* the first with a violation */

    /* The caller makes `source` from the words, if it can. With a violation it must also call
     * radio_summary_shrink(), and write the command. */
    bool has_source;
    struct radio_runs source;
    struct radio_result failure;
    char command[TEXT_MAX_LINE];
};

/* Fills in a summary from its plan and a tally. */
enum karst_status radio_summary_read(struct radio_summary *summary, const struct tally *tally,
                                     struct karst_error *error);
/* Fills in `failure`, and gives the scenario with the fewest faults that still has it. */
enum karst_status radio_summary_shrink(struct radio_summary *summary, struct scenario *shrunk,
                                       struct karst_error *error);
json_t *radio_summary_json(const struct radio_summary *summary);
/* Writes "100 runs of GAME: 3 players, mesh, ...", less what a sweep or a swarm varies. */
void radio_say_title(struct karst_text *text, const struct radio_summary *summary, uint64_t first,
                     uint64_t runs);

#endif
