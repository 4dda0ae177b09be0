/* Paragraphs and headings for diff's reports. Both functions escape what they print. */
#ifndef CLI_REPORT_DIFF_TEXT_H
#define CLI_REPORT_DIFF_TEXT_H

#include "cli/base/table.h"

/* Prints a paragraph, wrapped to the terminal's width. */
void print_paragraph(FILE *out, const char *format, ...) KARST_PRINTF(2, 3);
/* Prints an empty line, a heading and a table on stdout. */
void print_titled_table(struct table *table, const char *format, ...) KARST_PRINTF(2, 3);

#endif
