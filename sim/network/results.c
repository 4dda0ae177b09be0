#include "sim/network/results.h"

void run_keep_free(struct run_keep *keep)
{
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        buffer_free(&keep->recordings[seat]);
    buffer_free(&keep->transmissions);
    buffer_free(&keep->turns_us);
    buffer_free(&keep->roles);
}
