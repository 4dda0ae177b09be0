/* Link settings, and what a frame costs with them. Start from radio_on(), set what the user asked
 * for, and complete them by settle.h or follow.h. The other functions here take complete ones. */
#ifndef CORE_RADIO_RADIO_H
#define CORE_RADIO_RADIO_H

#include "core/radio/mesh_plan.h"
#include "core/radio/module.h"

enum { RADIO_UNSET = -1000000 };

struct radio {
    const struct band *band;
    const struct module *module;
    int32_t frequency_hz, bandwidth_hz; /* the frequency is 0 if a node's cannot be worked out */
    int sf;
    int coding;       /* 5..8, for the rates 4/5..4/8 */
    int power_dbm;    /* at the antenna socket */
    int antenna_cdbi; /* in 1/100 dBi */
    int firmware;     /* of a mesh node, as 100 x major + minor */

    /* Of a Meshtastic node. */
    const struct mesh_region *region;
    const struct mesh_preset *preset; /* NULL if it uses none */
    char channel[MESH_NAME_SIZE];     /* anybody's text */
    int channel_index;

    /* The limits that karst keeps to. Until the settings are complete these are 0. */
    int duty_permille; /* of any hour; 1000 where there is no limit */
    int dwell_ms;      /* the longest packet; 0 where there is no limit */
    bool is_public;    /* a mesh's default channel, which everybody in reach shares */
};

struct radio radio_on(const struct band *band, const struct module *module);

static inline bool radio_is_complete(const struct radio *radio)
{
    return radio->duty_permille > 0;
}

/* The airtime that one transmitter may use in any hour. */
static inline int64_t radio_allowance_us(const struct radio *radio)
{
    return HOUR_US / 1000 * radio->duty_permille;
}

/* The line that players compare: "waveshare, eu868, 867 MHz, SF7, 125 kHz, 10 dBm". */
void radio_describe(struct karst_text *text, const struct radio *radio);

struct lora radio_lora(const struct radio *radio);
/* The time on air of a frame of `size` bytes, with all that driver and module add to it. */
int64_t radio_airtime_us(const struct radio *radio, size_t size);
/* The largest frame that fits one packet and the dwell limit. */
size_t radio_max_frame(const struct radio *radio);
/* The longest from handing a frame to one driver until another hands it over, on an idle channel.
 */
int64_t radio_latency_us(const struct radio *radio, size_t size);

/* What a module goes by when it decides how long to wait. Zeroed, it is an idle channel. */
struct contention {
    int own_percent, channel_percent; /* see load.h */
    bool was_busy;                    /* it has just found the channel taken */
};

/* A module waits for a free channel, and then `least` to `most` slots. A slot of 0 means that it
 * sends without listening. */
struct backoff {
    int64_t slot_us;
    int least, most;
};

struct backoff radio_backoff(const struct radio *radio, struct contention contention);
/* Whether a frame that has waited for the module's own last packet follows it with no backoff. */
bool radio_sends_back_to_back(const struct radio *radio);
/* How long the module keeps silent after a packet. */
int64_t radio_rest_us(const struct radio *radio, int64_t airtime_us);

#endif
