/* The flags that say what `karst radio` and `karst net` simulate. */
#ifndef CLI_COMMANDS_FLAGS_SCENARIO_H
#define CLI_COMMANDS_FLAGS_SCENARIO_H

#include "cli/base/request.h"
#include "cli/commands/flags/args.h"
#include "sim/experiment/network_runs.h"

/* --bot, --loss, --fault, --tamper, --swarm */
extern const struct flag scenario_flags[];

/* Reads these, and takes the game, the bots and the seed from a settled request. The caller has set
 * the rest of the scenario, with all that a swarm may draw in `swarm`. */
enum karst_status read_scenario_flags(struct network_runs *runs, const struct request *request,
                                      const struct args *args, struct karst_error *error);

/* Gives a list of the words that ask for that scenario, with no need of any file. `flag_lists` are
 * those besides the SETUP flags, and end with NULL. */
json_t *scenario_words(const struct network_runs *runs, const struct args *args,
                       const struct flag *const *flag_lists);
/* Writes the command that plays one run of those words, with just the faults of `shrunk`. */
void scenario_say_command(struct karst_text *text, json_t *words, const struct scenario *shrunk,
                          int usual_players, uint64_t run);

#endif
