/* Plots a sweep of simulated parties, or the timeline of one. */
#ifndef SIM_PLOT_RADIO_PLOT_H
#define SIM_PLOT_RADIO_PLOT_H

#include "sim/plot/plot.h"

enum karst_status radio_plot(const struct results *results, struct plot *plot,
                             struct karst_error *error);

#endif
