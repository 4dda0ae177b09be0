/* The tables and pictures below a diff's verdict. Each prints on stdout, if it has anything to
 * show. */
#ifndef CLI_REPORT_DIFF_TABLES_H
#define CLI_REPORT_DIFF_TABLES_H

#include "replay/diff/result.h"

/* Prints the parts of the set-up, or the inputs, that differ. */
void print_text_changes(const struct diff *diff);
void print_hashes(const struct diff *diff);
void print_draws(const struct diff *diff);
void print_states(const struct diff *diff);
void print_pictures(const struct diff *diff);

#endif
