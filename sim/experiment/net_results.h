/* The JSON and the title of the results of `karst net`. */
#ifndef SIM_EXPERIMENT_NET_RESULTS_H
#define SIM_EXPERIMENT_NET_RESULTS_H

#include "sim/experiment/network_runs.h"

/* Each kind of sample, with its key in the JSON and what it is of. */
extern const struct sample_name {
    const char *key, *meaning;
} net_sample_names[NET_SAMPLE_KINDS];

json_t *net_results_json(const struct network_summary *summary);
/* Writes "20 runs of GAME: 8 players, ...", less what a sweep or a swarm varies. */
void net_say_title(struct karst_text *text, const struct network_summary *summary, uint64_t first,
                   uint64_t runs);

#endif
