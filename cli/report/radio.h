/* The tables and plots of `karst radio`. */
#ifndef CLI_REPORT_RADIO_H
#define CLI_REPORT_RADIO_H

#include "cli/report/report.h"
#include "sim/experiment/radio_runs.h"

/* The members of its struct report. */
void radio_print(const struct results *results, const struct report_options *options);
enum karst_status radio_plot(const struct results *results, const struct report_options *options,
                             struct plot *plot, struct karst_error *error);
enum karst_status radio_verdict(const struct results *results);

/* Writes "100 runs of GAME: 3 players, mesh, ...", less what a sweep or a swarm varies. */
void radio_say_title(struct karst_text *text, const struct radio_summary *summary, uint64_t first,
                     uint64_t runs);

#endif
