#include "core/radio/load.h"

void load_add(struct load *load, int64_t now_us, int64_t busy_us)
{
    int64_t current = max64(now_us / load->bin_us, load->newest);
    for (int64_t bin = max64(load->newest, current - load->bins) + 1; bin <= current; bin++)
        load->busy_us[bin % load->bins] = 0;
    load->newest = current;
    load->busy_us[current % load->bins] += busy_us;
}

int load_percent(const struct load *load, int64_t now_us)
{
    struct load now = *load;
    load_add(&now, now_us, 0);
    int64_t busy_us = 0;
    for (int i = 0; i < now.bins; i++)
        busy_us += now.busy_us[i];
    return (int)min64(100 * busy_us / (now.bins * now.bin_us), 100);
}
