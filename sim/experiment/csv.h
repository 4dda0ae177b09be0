/* CSV, quoted as in RFC 4180. */
#ifndef CLI_LAB_CSV_H
#define CLI_LAB_CSV_H

#include <jansson.h>
#include <stdio.h>

/* One field. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
void csv_text(FILE *out, const char *raw);
void csv_value(FILE *out, const json_t *value);

/* A row for each line, under headings such as outcomes.won.rate. Lists are left out. */
void csv_print(json_t *lines);

#endif
