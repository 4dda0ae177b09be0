/* The flags that say what `karst radio` simulates. */
#ifndef CLI_COMMANDS_FLAGS_SCENARIO_H
#define CLI_COMMANDS_FLAGS_SCENARIO_H

#include "cli/commands/flags/args.h"
#include "sim/experiment/radio_runs.h"

extern const struct flag scenario_flags[];

/* Sets the scenario and the seed from these, the SETUP flags and the RADIO flags. */
enum karst_status read_scenario_flags(struct radio_runs *runs, const struct args *args,
                                      struct karst_error *error);
/* Gives a list of the words that ask for that scenario, with no need of any file. */
json_t *scenario_words(const struct radio_runs *runs, const struct args *args);
/* Writes the command that plays one run of those words, with just the faults of `shrunk`. */
void scenario_say_command(struct karst_text *text, json_t *words, const struct scenario *shrunk,
                          uint64_t run);

#endif
