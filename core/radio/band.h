/* The bands, and link settings that are legal in one of them and possible on a module. */
#ifndef CORE_RADIO_BAND_H
#define CORE_RADIO_BAND_H

#include "core/radio/module.h"

enum { BAND_COUNT = 7 };

struct band {
    const char *name;
    int32_t low_hz, high_hz;     /* the whole signal stays between these */
    int32_t centre_hz;           /* the default channel */
    int32_t min_bandwidth_hz;    /* also the default */
    int cap_dbm;                 /* radiated */
    enum { ERP, EIRP } cap_kind; /* against a dipole, or against an isotropic antenna */
    int duty_permille;           /* of any hour; 1000 where there is no limit */
    int dwell_ms;                /* the longest packet; 0 where there is no limit */
    const char *roomier;         /* a band of the same region with more airtime, or NULL */
};

extern const struct band bands[BAND_COUNT];

enum karst_status band_find(const char *typed, const struct band **band, struct karst_error *error);

/* The airtime that one transmitter may use in any hour. */
static inline int64_t band_allowance_us(const struct band *band)
{
    return HOUR_US / 1000 * band->duty_permille;
}

/* Link settings. Start from radio_on(), set what the user asked for, then radio_settle(). */
enum { RADIO_UNSET = -1000000 };

struct radio {
    const struct band *band;
    const struct module *module;
    int32_t frequency_hz, bandwidth_hz;
    int sf;
    int power_dbm;    /* at the antenna socket */
    int antenna_cdbi; /* in 1/100 dBi */
};

struct radio radio_on(const struct band *band, const struct module *module);

/* Fills in what is unset, and refuses what band or module rule out, naming the nearest choice that
 * they allow. The functions below take settled settings. */
enum karst_status radio_settle(struct radio *radio, struct karst_error *error);

/* The line that players compare: "waveshare, eu868, 867 MHz, SF7, 125 kHz, 10 dBm". */
void radio_describe(struct karst_text *text, const struct radio *radio);

/* The time on air of a frame of `size` bytes, with all that driver and module add to it. */
int64_t radio_airtime_us(const struct radio *radio, size_t size);
/* The largest frame that fits one packet and the band's dwell limit. */
size_t radio_max_frame(const struct radio *radio);
/* The longest from handing a frame to one driver until another hands it over, on a free channel. */
int64_t radio_latency_us(const struct radio *radio, size_t size);

static inline struct lora radio_lora(const struct radio *radio)
{
    return module_lora(radio->module, radio->sf, radio->bandwidth_hz);
}

#endif
