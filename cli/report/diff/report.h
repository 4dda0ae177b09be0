/* Prints the results of comparisons for people to read. */
#ifndef CLI_REPORT_DIFF_REPORT_H
#define CLI_REPORT_DIFF_REPORT_H

#include "cli/base/output.h"
#include "replay/diff/diff.h"
#include "replay/diff/states.h"
#include "replay/diff/trace_set.h"

/* These print the whole result on stdout. */
void report_diff(const struct diff *diff);
void report_traces(const struct trace_set *set);
void report_states(const struct states_diff *diff, char *const *paths);

/* For a party that has just stopped on a divergence: prints in short what its own recording shows,
 * and the commands to continue with. The recording must have been flushed. */
enum karst_status report_divergence(FILE *out, const char *path, struct karst_error *error);

#endif
