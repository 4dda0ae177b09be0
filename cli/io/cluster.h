/* The processes that share an experiment: those that mpirun started, or else just this one. */
#ifndef CLI_IO_CLUSTER_H
#define CLI_IO_CLUSTER_H

#include "sim/experiment/experiment.h"

struct cluster cluster_join(void);
void cluster_leave(void);

#endif
