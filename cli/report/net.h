/* The tables of `karst net`. */
#ifndef CLI_REPORT_NET_H
#define CLI_REPORT_NET_H

#include "cli/report/network.h"
#include "sim/experiment/net_results.h"
#include "sim/plot/net_plot.h"

void net_print(const struct results *results, const struct report_options *options);

#endif
