/* Telling people and programs what a comparison found. */
#ifndef CLI_REPORT_DIFF_REPORT_H
#define CLI_REPORT_DIFF_REPORT_H

#include "cli/base/output.h"
#include "cli/commands/flags/args.h"
#include "replay/diff/diff.h"

/* recordings.c: the whole finding, for people. */
void report_diff(const struct diff *diff);
/* For a party that has just stopped on a divergence: what its own recording shows, in short, and
 * the commands to go on with. The recording must have been flushed. Takes under a second. */
enum karst_status report_divergence(FILE *out, const char *path, struct karst_error *error);

/* json.c */
json_t *json_of_diff(const struct diff *diff);

/* These two compare, print, and return as a command does. */
enum karst_status run_diff_traces(const struct args *args, struct karst_error *error);
enum karst_status run_diff_states(const struct args *args, struct karst_error *error);

#endif
