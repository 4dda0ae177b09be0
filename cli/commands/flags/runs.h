/* The steps that `karst radio` and `karst net` both take: runs of a scenario as an experiment. */
#ifndef CLI_COMMANDS_FLAGS_RUNS_H
#define CLI_COMMANDS_FLAGS_RUNS_H

#include "cli/commands/flags/batch.h"
#include "cli/commands/flags/scenario.h"

/* --runs, --run, --save */
extern const struct flag run_flags[];

struct runs_command {
    const struct command *command;
    const struct report *report;
    enum network network;
    int64_t usual_runs;
    int usual_players;
    const char *const *sweepable;
    const struct flag *const *flag_lists; /* for scenario_words() */
    enum karst_status (*read_scenario)(struct network_runs *runs, const struct args *args,
                                       struct karst_error *error);
    json_t *(*json)(const struct network_summary *summary);
};

/* For a struct command's run(), and a struct report's summarise(). */
enum karst_status runs_simulate(const struct runs_command *kind, struct args *args,
                                struct karst_error *error);
enum karst_status runs_summarise(const struct runs_command *kind, struct results *results,
                                 json_t *plan, const struct tally *tally,
                                 struct karst_error *error);

#endif
