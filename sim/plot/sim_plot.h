/* Plots the outcomes and metrics of batches of games. */
#ifndef SIM_PLOT_SIM_PLOT_H
#define SIM_PLOT_SIM_PLOT_H

#include "sim/plot/plot.h"

enum karst_status sim_plot(const struct results *results, struct plot *plot,
                           struct karst_error *error);

#endif
