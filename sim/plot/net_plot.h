/* The plots of `karst net`: its figures along a sweep, or else each node's part in one run. */
#ifndef SIM_PLOT_NET_PLOT_H
#define SIM_PLOT_NET_PLOT_H

#include "sim/plot/plot.h"

enum karst_status net_plot(const struct results *results, struct plot *plot,
                           struct karst_error *error);

#endif
