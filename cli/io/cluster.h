/* The processes that share an experiment: those that mpirun started, or else just this one. */
#ifndef CLI_LAB_CLUSTER_H
#define CLI_LAB_CLUSTER_H

#include "sim/tally.h"

struct cluster {
    uint32_t rank, size; /* rank 0 alone prints and saves */
};

struct cluster cluster_join(void);
void cluster_leave(void);

/* What a process has to tell the others after a round of trials. */
struct round {
    enum karst_status status;
    bool cut;  /* it stopped before the end of its share */
    bool slow; /* later rounds should be no longer */
};

/* Every process calls this, and all get the same answer. It adds their shares to `total` in order
 * of rank, up to the first that failed or was cut, and gives that one's status and error. */
struct round cluster_pool(struct round mine, const struct tally *share, struct tally *total,
                          struct karst_error *error);

#endif
