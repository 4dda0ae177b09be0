/* Finds the seed of a trace. */
#ifndef REPLAY_DIFF_AUDIT_SEED_H
#define REPLAY_DIFF_AUDIT_SEED_H

#include "replay/diff/audit/rolls.h"

/* The trace may begin up to SEED_SEARCH_REACH outputs in. */
enum { SEED_SEARCH_LIMIT = 100000, SEED_SEARCH_REACH = 2048 };

enum seed_finding { SEED_FOUND, SEED_NOT_FOUND, SEED_TOO_FEW_DRAWS };

/* Tries the seeds below `limit`, and leaves the queue where it is. */
enum seed_finding seed_search(struct roll_queue *queue, uint64_t limit, uint64_t *seed);

#endif
