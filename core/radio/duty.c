#include "core/radio/duty.h"

void duty_init(struct duty *duty, int64_t allowance_us)
{
    *duty = (struct duty){.allowance_us = allowance_us};
}

static uint32_t *bin_aged(struct duty *duty, int64_t age)
{
    return &duty->bins_us[(duty->newest + DUTY_BINS - age) % DUTY_BINS];
}

static void slide(struct duty *duty, int64_t now_us)
{
    int64_t current = now_us / DUTY_BIN_US;
    while (duty->newest < current && duty->used_us > 0) {
        duty->newest++;
        duty->used_us -= *bin_aged(duty, 0);
        *bin_aged(duty, 0) = 0;
    }
    duty->newest = max64(duty->newest, current);
}

static void charge(struct duty *duty, int64_t age, int64_t airtime_us)
{
    uint32_t *bin = bin_aged(duty, age);
    int64_t counted_us = min64(airtime_us, UINT32_MAX - *bin); /* a full bin is over an hour */
    duty->oldest = min64(duty->used_us > 0 ? duty->oldest : INT64_MAX, duty->newest - age);
    *bin += (uint32_t)counted_us;
    duty->used_us += counted_us;
}

void duty_spend(struct duty *duty, int64_t now_us, int64_t airtime_us)
{
    slide(duty, now_us);
    charge(duty, 0, airtime_us);
}

int64_t duty_left_us(struct duty *duty, int64_t now_us)
{
    slide(duty, now_us);
    if (duty->allowance_us >= HOUR_US)
        return duty->allowance_us;
    return max64(duty->allowance_us - duty->used_us, 0);
}

int64_t duty_paced_wait_us(struct duty *duty, int64_t now_us, int64_t airtime_us, int64_t floor_us)
{
    if (duty->allowance_us >= HOUR_US || airtime_us + floor_us <= duty_left_us(duty, now_us))
        return 0;
    if (airtime_us > duty->allowance_us)
        return INT64_MAX;
    /* From the oldest bin on; `spare_us` is what that bin and all later ones would leave. */
    int64_t ready_us = now_us, spare_us = duty->allowance_us - duty->used_us - airtime_us;
    int64_t first = max64(duty->oldest - duty->newest + DUTY_BINS, 1);
    for (int64_t slides = first; slides <= DUTY_BINS && spare_us < floor_us; slides++) {
        uint32_t bin_us = *bin_aged(duty, DUTY_BINS - slides);
        if (bin_us == 0)
            continue;
        int64_t lasts_us = spare_us > 0 ? spare_us * (HOUR_US / 1000) / floor_us * 1000 : 0;
        ready_us = max64(ready_us, (duty->newest + slides) * DUTY_BIN_US - lasts_us);
        spare_us += bin_us;
    }
    return ready_us - now_us;
}

int64_t duty_wait_us(struct duty *duty, int64_t now_us, int64_t airtime_us)
{
    return duty_paced_wait_us(duty, now_us, airtime_us, 0);
}

void duty_recall(struct duty *duty, int64_t now_us, int64_t ago_us, int64_t airtime_us)
{
    slide(duty, now_us);
    int64_t age = max64(ago_us, 0) / DUTY_BIN_US;
    if (age < DUTY_BINS)
        charge(duty, age, airtime_us);
}
