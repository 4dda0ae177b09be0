/* Finds the fields and draws that made the states of two machines differ. */
#ifndef REPLAY_DIFF_CAUSE_H
#define REPLAY_DIFF_CAUSE_H

#include "replay/diff/result.h"

/* Explains a CAUSE_STATE, which may then become CAUSE_DRAWS or CAUSE_RULES. `goal` comes with
 * the budget and the sequel for any search. */
enum karst_status diff_explain(struct diff *diff, struct search_goal goal,
                               struct karst_error *error);

#endif
