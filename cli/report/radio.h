/* The tables of `karst radio`. */
#ifndef CLI_REPORT_RADIO_H
#define CLI_REPORT_RADIO_H

#include "cli/report/network.h"
#include "sim/experiment/radio_results.h"
#include "sim/plot/radio_plot.h"

void radio_print(const struct results *results, const struct report_options *options);

#endif
