#include "cli/io/airtime_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "cli/base/store.h"

enum { SLOT_BYTES = 8 };

static int64_t current_bin(void)
{
    return time(NULL) * SECOND_US / DUTY_BIN_US;
}

enum karst_status airtime_file_open(struct airtime_file *airtime, const struct radio *radio,
                                    uint64_t device, int64_t now_us, struct karst_error *error)
{
    airtime->fd = -1;
    duty_init(&airtime->duty, radio_allowance_us(radio));
    if (radio_allowance_us(radio) >= HOUR_US)
        return KARST_OK;
    char name[64];
    struct path path;
    snprintf(name, sizeof name, "airtime-%s-%016" PRIx64, radio->band->name, device);
    if (store_prepare(HOME_STATE, name, &path, error) != KARST_OK)
        return KARST_SYSTEM;
    uint8_t slots[DUTY_BINS][SLOT_BYTES] = {{0}};
    airtime->fd = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (airtime->fd < 0 || read(airtime->fd, slots, sizeof slots) < 0)
        return fail(error, KARST_SYSTEM, "cannot keep the hour's airtime in %s: %s", path.text,
                    strerror(errno));
    /* A bin from the future, after the clock was set back, counts as the present. */
    int64_t current = current_bin();
    for (int i = 0; i < DUTY_BINS; i++) {
        int64_t bin = (int64_t)load_fixed(slots[i], 4);
        if (bin % DUTY_BINS == i)
            duty_recall(&airtime->duty, now_us, (current - bin - 1) * DUTY_BIN_US,
                        (int64_t)load_fixed(slots[i] + 4, 4));
    }
    return KARST_OK;
}

bool airtime_file_spend(struct airtime_file *airtime, int64_t now_us, int64_t airtime_us)
{
    duty_spend(&airtime->duty, now_us, airtime_us);
    if (airtime->fd < 0)
        return true;
    int64_t bin = current_bin();
    off_t offset = bin % DUTY_BINS * SLOT_BYTES;
    uint8_t slot[SLOT_BYTES];
    flock(airtime->fd, LOCK_EX);
    if (pread(airtime->fd, slot, sizeof slot, offset) == sizeof slot &&
        (int64_t)load_fixed(slot, 4) == bin)
        airtime_us += (int64_t)load_fixed(slot + 4, 4);
    store_fixed(slot, bin, 4);
    store_fixed(slot + 4, min64(airtime_us, UINT32_MAX), 4);
    bool written = pwrite(airtime->fd, slot, sizeof slot, offset) == sizeof slot;
    flock(airtime->fd, LOCK_UN);
    return written && fsync(airtime->fd) == 0;
}

void airtime_file_close(struct airtime_file *airtime)
{
    if (airtime->fd >= 0)
        close(airtime->fd);
    airtime->fd = -1;
}
