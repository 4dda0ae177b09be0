/* Plays the games of a check for the first time, and finds the faults that one run can show. */
#ifndef REPLAY_CHECK_GENERATE_H
#define REPLAY_CHECK_GENERATE_H

#include "replay/check/script.h"

/* Appends a struct script for each game to `list`, and its steps to `steps`. Each game is played at
 * random, from the list of actions and by each bot. A fault is KARST_DIVERGED, and the activity
 * says where it is. */
enum karst_status generate_scripts(const struct check *check, volatile struct activity *activity,
                                   struct buffer *list, struct buffer *steps,
                                   struct karst_error *error);

#endif
