/* How long a LoRa packet is on the air. */
#ifndef CORE_RADIO_AIRTIME_H
#define CORE_RADIO_AIRTIME_H

#include "core/base.h"

#define MILLISECOND_US INT64_C(1000)
#define SECOND_US INT64_C(1000000)
#define HOUR_US (3600 * SECOND_US)

enum { KHZ = 1000, MHZ = 1000000 };

struct lora {
    int sf; /* spreading factor, 5..12 */
    int32_t bandwidth_hz;
    int coding;   /* 5..8, for the rates 4/5..4/8 */
    int preamble; /* symbols */
    bool implicit_header, no_crc;
    bool low_rate; /* low data rate optimisation; both ends must agree */
};

int64_t lora_symbol_us(const struct lora *lora);
/* Semtech's rule for `low_rate`: a symbol of 16.384 ms or more. */
bool lora_wants_low_rate(const struct lora *lora);
/* For `size` bytes on the air, a module's own header included. Exact from 62.5 to 500 kHz. */
int64_t lora_airtime_us(const struct lora *lora, size_t size);

#endif
