/* One transmitter's airtime over a sliding hour, in bounded memory.
 *
 * A frame is charged, when it is handed over, to a bin of five seconds, and the bin counts until an
 * hour and a quarter minute after its end. The quarter minute covers the module's delay and the
 * frame's own length. So whoever asks duty_wait_us() first never passes the allowance in any hour,
 * wherever that hour begins.
 *
 * Times are on the caller's clock and are not negative. If that clock steps back, nothing is
 * forgotten until it has caught up. */
#ifndef CORE_RADIO_DUTY_H
#define CORE_RADIO_DUTY_H

#include "core/radio/airtime.h"

#define DUTY_BIN_US (5 * SECOND_US)
enum { DUTY_BINS = 720 + 3 + 1 };

struct duty {
    int64_t allowance_us; /* HOUR_US or more is no limit */
    int64_t used_us;      /* the sum of the bins */
    int64_t newest;       /* the number of the latest bin, counted from time 0 */
    int64_t oldest;       /* no bin before this one holds anything */
    uint32_t bins_us[DUTY_BINS];
};

void duty_init(struct duty *duty, int64_t allowance_us);
void duty_spend(struct duty *duty, int64_t now_us, int64_t airtime_us);
/* What may be spent now. */
int64_t duty_left_us(struct duty *duty, int64_t now_us);
/* How long until `airtime_us` is left: 0 if it is now, INT64_MAX if it is over the allowance. */
int64_t duty_wait_us(struct duty *duty, int64_t now_us, int64_t airtime_us);
/* The same for a sender that must never stop altogether: it waits until what it would leave is
 * enough to go on at `floor_us` an hour until each earlier frame has left the hour. */
int64_t duty_paced_wait_us(struct duty *duty, int64_t now_us, int64_t airtime_us, int64_t floor_us);

/* Charges what was spent at least `ago_us` before now: by an earlier run, on another clock. */
void duty_recall(struct duty *duty, int64_t now_us, int64_t ago_us, int64_t airtime_us);

#endif
