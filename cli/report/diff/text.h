/* The running text of a report. Both functions escape what they print. */
#ifndef CLI_REPORT_DIFF_TEXT_H
#define CLI_REPORT_DIFF_TEXT_H

#include "cli/base/table.h"

/* A paragraph, wrapped to fit. */
void print_prose(FILE *out, const char *format, ...) KARST_PRINTF(2, 3);
/* An empty line, a heading and a table, on stdout. */
void print_exhibit(struct table *table, const char *format, ...) KARST_PRINTF(2, 3);

#endif
