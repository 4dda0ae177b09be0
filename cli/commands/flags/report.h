/* The flags that say how an experiment's results are shown, and where they go. */
#ifndef CLI_COMMANDS_FLAGS_REPORT_H
#define CLI_COMMANDS_FLAGS_REPORT_H

#include "cli/commands/flags/args.h"
#include "cli/report/report.h"

extern const struct flag report_flags[]; /* --json, --csv, --plot, --force */
extern const struct flag view_flags[];   /* --histogram, --show */

/* The commands that have --shard define these. */
extern const struct report sim_report, contest_report, radio_report, net_report;

/* Also refuses flags that would write two things to one file, or write over a file being read. */
enum karst_status read_report_flags(struct report_options *options, const struct args *args,
                                    struct karst_error *error);
/* Refuses to let the flag `writer` write to `path`, if any other flag or stream uses that file. */
enum karst_status check_file_unshared(const struct args *args, const char *writer, const char *path,
                                      struct karst_error *error);

#endif
