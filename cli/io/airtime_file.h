/* One transmitter's airtime of the last hour, on disk, so that a restart does not renew it.
 *
 * The file is $XDG_STATE_HOME/karst/airtime-BAND-DEVICE, a ring of DUTY_BINS slots:
 *
 *     u32   the number of a five-second bin, counted from 1970; it lives in slot number % DUTY_BINS
 *     u32   the microseconds sent in that bin
 *
 * A slot whose number does not belong there, or is too old, is empty. A frame is on disk before it
 * is on the air, and slots change under flock, so a crash or a second process can only make the
 * count too high. */
#ifndef CLI_IO_AIRTIME_FILE_H
#define CLI_IO_AIRTIME_FILE_H

#include "core/radio/duty.h"
#include "core/radio/radio.h"

struct airtime_file {
    int fd; /* -1 if there is no limit */
    struct duty duty;
};

/* `now_us` is on the budget's clock. */
enum karst_status airtime_file_open(struct airtime_file *airtime, const struct radio *radio,
                                    uint64_t device, int64_t now_us, struct karst_error *error);
/* Counts it in memory whatever happens. False, with errno, if the disk would not take it. */
bool airtime_file_spend(struct airtime_file *airtime, int64_t now_us, int64_t airtime_us);
void airtime_file_close(struct airtime_file *airtime);

#endif
