/* The share of the recent past for which a transmitter, or a channel, was busy. Modules keep it in
 * a few bins of time, and wait longer before they send when it is high. */
#ifndef CORE_RADIO_LOAD_H
#define CORE_RADIO_LOAD_H

#include "core/radio/airtime.h"

enum { LOAD_MAX_BINS = 6 };

struct load {
    int64_t bin_us;
    int bins;
    int64_t newest; /* the number of the latest bin, counted from time 0 */
    int64_t busy_us[LOAD_MAX_BINS];
};

/* An RNode measures its own sending over 15 s, and Meshtastic the whole channel over a minute. */
#define LOAD_OF_SENDER ((struct load){.bin_us = 7500 * MILLISECOND_US, .bins = 2})
#define LOAD_OF_CHANNEL ((struct load){.bin_us = 10 * SECOND_US, .bins = 6})

void load_add(struct load *load, int64_t now_us, int64_t busy_us);
/* From 0 to 100. */
int load_percent(const struct load *load, int64_t now_us);

#endif
