/* Prints the results of comparisons for people to read. */
#ifndef CLI_REPORT_DIFF_REPORT_H
#define CLI_REPORT_DIFF_REPORT_H

#include "cli/base/output.h"
#include "replay/diff/audit/audit.h"
#include "replay/diff/diff.h"
#include "replay/diff/logs/logs.h"
#include "replay/diff/states.h"
#include "replay/diff/trace_set.h"

/* These print the whole result on stdout. */
void report_diff(const struct diff *diff);
void report_traces(const struct trace_set *set);
void report_states(const struct states_diff *diff, const char *const paths[2]);
void report_logs(const struct logs_diff *diff, const char *const paths[2]);
void report_audit(const struct audit *audit);

/* These say what a comparison of text passed over, a line a note. */
void note_traces(FILE *out, const struct trace_set *set);
void note_states(FILE *out, const struct states_diff *diff, const char *const paths[2]);
void note_logs(FILE *out, const struct logs_diff *diff, const char *const paths[2]);
void note_audit(FILE *out, const struct audit *audit, const char *path, bool searched);

/* For a party that has just stopped on a divergence: prints in short what its own recording shows,
 * and the commands to continue with. The recording must have been flushed. */
enum karst_status report_divergence(FILE *out, const char *path, struct karst_error *error);

#endif
