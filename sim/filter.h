/* A filter picks games of a comparison by how they went: "outcome=shot_self,turns>20". */
#ifndef SIM_FILTER_H
#define SIM_FILTER_H

#include "sim/comparison.h"

enum { FILTER_MAX_TERMS = 16 };

/* A relation is the set of these that satisfies it. */
enum { FILTER_LESS = 1, FILTER_EQUAL = 2, FILTER_MORE = 4 };

/* A zeroed filter passes every game. */
struct filter {
    bool
        disagree; /* some variant must have the game's first outcome, its win, and some other not */
    int count;
    struct filter_term {
        int column;
        unsigned relation;
        int64_t value;
    } terms[FILTER_MAX_TERMS];
};

/* Finds the column of "turns" for the first variant, or of "sage.turns" or "1.turns" for another.
 */
enum karst_status filter_column(const struct comparison *comparison, const char *typed, int *column,
                                struct karst_error *error);
/* Adds terms that have commas between them. */
enum karst_status filter_parse(struct filter *filter, const struct comparison *comparison,
                               const char *typed, struct karst_error *error);
bool filter_passes(const struct filter *filter, const struct comparison *comparison,
                   const int64_t *row);

#endif
