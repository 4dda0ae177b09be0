/* The JSON and the title of the results of `karst radio`. */
#ifndef SIM_EXPERIMENT_RADIO_RESULTS_H
#define SIM_EXPERIMENT_RADIO_RESULTS_H

#include "sim/experiment/network_runs.h"

json_t *radio_results_json(const struct network_summary *summary);
/* Writes "100 runs of GAME: 3 players, mesh, ...", less what a sweep or a swarm varies. */
void radio_say_title(struct karst_text *text, const struct network_summary *summary, uint64_t first,
                     uint64_t runs);

#endif
