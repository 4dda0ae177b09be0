/* The bands: where a transmitter may be, how strong, and for how long. */
#ifndef CORE_RADIO_BAND_H
#define CORE_RADIO_BAND_H

#include "core/radio/airtime.h"

enum { BAND_COUNT = 7, DIPOLE_CDBI = 215 };

struct band {
    const char *name;
    int32_t low_hz, high_hz;     /* the whole signal stays between these */
    int32_t centre_hz;           /* the default channel */
    int32_t min_bandwidth_hz;    /* 0 where any will do */
    int cap_dbm;                 /* radiated */
    enum { ERP, EIRP } cap_kind; /* against a dipole, or against an isotropic antenna */
    int duty_permille;           /* of any hour; 1000 where there is no limit */
    int dwell_ms;                /* the longest packet; 0 where there is no limit */
    bool is_european;            /* equipment there needs CE conformity */
    const char *roomier;         /* a band of the same region with more airtime, or NULL */
};

extern const struct band bands[BAND_COUNT];

enum karst_status band_find(const char *typed, const struct band **band, struct karst_error *error);
/* Says that a band must be named, and which there are. */
enum karst_status band_refuse_none(struct karst_error *error);

/* Whether a channel lies wholly inside. A bandwidth of 0 asks only about its centre. */
bool band_holds(const struct band *band, int64_t centre_hz, int32_t bandwidth_hz);
/* The most whole dBm that may go into an antenna of this gain. */
int band_legal_dbm(const struct band *band, int antenna_cdbi);

/* "eu868 (865 to 868 MHz)" */
void band_say(struct karst_text *text, const struct band *band);
/* "eu868 allows 14 dBm ERP, which is 10 dBm into an antenna of 6 dBi" */
void band_say_cap(struct karst_text *text, const struct band *band, int antenna_cdbi);

/* A number of 1/`unit`s, with no more decimals than it needs, until the end of the enclosing block:
 * DECIMAL(869525000, MHZ) is "869.525". */
#define DECIMAL(value, unit) decimal_text((char[32]){0}, 32, value, unit)
const char *decimal_text(char *room, size_t size, int64_t value, int64_t unit);

#endif
