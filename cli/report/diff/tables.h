/* The tables that back a finding up. Each prints on stdout, if it has anything to show. */
#ifndef CLI_REPORT_DIFF_TABLES_H
#define CLI_REPORT_DIFF_TABLES_H

#include "replay/diff/diff.h"

/* The parts of the set-up, or the inputs, that differ. */
void exhibit_terms(const struct diff *diff);
void exhibit_hashes(const struct diff *diff);
void exhibit_draws(const struct diff *diff);
void exhibit_states(const struct diff *diff);
void exhibit_pictures(const struct diff *diff);

#endif
