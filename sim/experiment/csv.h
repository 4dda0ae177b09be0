/* Writes CSV, quoted as in RFC 4180. */
#ifndef SIM_EXPERIMENT_CSV_H
#define SIM_EXPERIMENT_CSV_H

#include <jansson.h>
#include <stdio.h>

/* These write one field. Text that a spreadsheet would run as a formula gets an apostrophe. */
void csv_text(FILE *out, const char *raw);
void csv_value(FILE *out, const json_t *value);

/* Writes a row for each JSON object in a list, under headings such as outcomes.won.rate. */
void csv_write_lines(FILE *out, json_t *lines);

#endif
