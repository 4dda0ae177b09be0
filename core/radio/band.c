#include "core/radio/band.h"

#include "core/text.h"

#define KHZ 1000
#define MHZ 1000000

enum { DIPOLE_CDBI = 215, MIN_SF = 7, MAX_BANDWIDTH_HZ = 500 * KHZ };

/* Where the rules differ by country or the sources disagree, these are the stricter ones. In the
 * US a transmitter that does not hop must be at least 500 kHz wide. */
const struct band bands[BAND_COUNT] = {
    {"eu868", 865 * MHZ, 868 * MHZ, 867 * MHZ, 125 * KHZ, 14, ERP, 10, 0, "eu869"},
    {"eu869", 869400 * KHZ, 869650 * KHZ, 869525 * KHZ, 125 * KHZ, 27, ERP, 100, 0, NULL},
    {"eu433", 433050 * KHZ, 434790 * KHZ, 434 * MHZ, 125 * KHZ, 10, ERP, 100, 0, NULL},
    {"us915", 902 * MHZ, 928 * MHZ, 915 * MHZ, 500 * KHZ, 30, EIRP, 1000, 0, NULL},
    {"au915", 915 * MHZ, 928 * MHZ, 920 * MHZ, 125 * KHZ, 30, EIRP, 1000, 0, NULL},
    {"as923", 920500 * KHZ, 923500 * KHZ, 923200 * KHZ, 125 * KHZ, 16, EIRP, 10, 400, NULL},
    {"in865", 865 * MHZ, 868 * MHZ, 866 * MHZ, 125 * KHZ, 14, ERP, 10, 0, NULL},
};

enum karst_status band_find(const char *typed, const struct band **band, struct karst_error *error)
{
    struct guess guess = {.typed = typed};
    for (size_t i = 0; i < COUNT(bands); i++) {
        if (guess_offer(&guess, bands[i].name)) {
            *band = &bands[i];
            return KARST_OK;
        }
    }
    /* A near miss is another country's band, so nothing is suggested. */
    guess.nearest = NULL;
    return guess_refuse(&guess, "band", error);
}

struct radio radio_on(const struct band *band, const struct module *module)
{
    return (struct radio){band,        module,      RADIO_UNSET, RADIO_UNSET,
                          RADIO_UNSET, RADIO_UNSET, RADIO_UNSET};
}

/* A number of 1/`unit`s, with no more decimals than it needs. */
static void say_decimal(struct karst_text *text, int64_t value, int64_t unit)
{
    int64_t size = value < 0 ? -value : value, rest = size % unit;
    karst_say(text, "%s%lld%s", value < 0 ? "-" : "", (long long)(size / unit), rest ? "." : "");
    for (; rest; rest = rest * 10 % unit)
        karst_say(text, "%d", (int)(rest * 10 / unit));
}

/* "867" or "869.525". */
static void radio_say_mhz(struct karst_text *text, int64_t hz)
{
    say_decimal(text, hz, MHZ);
}

static bool settle_bandwidth(struct radio *radio, struct karst_text *why)
{
    const struct band *band = radio->band;
    if (radio->bandwidth_hz == RADIO_UNSET)
        radio->bandwidth_hz = band->min_bandwidth_hz;
    int32_t asked = radio->bandwidth_hz, nearest = band->min_bandwidth_hz;
    int64_t widest = min64(MAX_BANDWIDTH_HZ, band->high_hz - band->low_hz);
    while (2 * nearest <= widest && asked > nearest + nearest / 2)
        nearest *= 2;
    if (nearest == asked)
        return true;
    if (asked != 125 * KHZ && asked != 250 * KHZ && asked != 500 * KHZ)
        karst_say(why, "the bandwidth is 125, 250 or 500 kHz");
    else if (asked < nearest)
        karst_say(why, "%d kHz is too narrow for a fixed channel in %s", asked / KHZ, band->name);
    else
        karst_say(why, "%d kHz is wider than all of %s", asked / KHZ, band->name);
    return karst_say(why, "; the nearest allowed is --bw %d", nearest / KHZ);
}

/* The channel nearest to `hz` that the module can tune and the band holds whole; 0 if none. */
static int32_t nearest_channel(const struct radio *radio, int64_t hz)
{
    const struct module *module = radio->module;
    int64_t step = module->step_hz, half = radio->bandwidth_hz / 2;
    for (size_t i = 0; i < COUNT(module->tunes); i++) {
        int64_t low = max64(radio->band->low_hz + half, module->tunes[i].low_hz);
        int64_t high = min64(radio->band->high_hz - half, module->tunes[i].high_hz);
        int64_t first = (low + step - 1) / step, last = high / step;
        if (first <= last)
            return (int32_t)(step * min64(max64((hz + step / 2) / step, first), last));
    }
    return 0;
}

static void say_range(struct karst_text *text, const struct band *band)
{
    karst_say(text, "%s (", band->name);
    radio_say_mhz(text, band->low_hz);
    karst_say(text, " to ");
    radio_say_mhz(text, band->high_hz);
    karst_say(text, " MHz)");
}

static bool settle_channel(struct radio *radio, struct karst_text *why)
{
    const struct band *band = radio->band;
    bool unset = radio->frequency_hz == RADIO_UNSET;
    int64_t asked = unset ? band->centre_hz : radio->frequency_hz, half = radio->bandwidth_hz / 2;
    int32_t nearest = nearest_channel(radio, asked);
    if (!nearest) {
        karst_say(why, "the %s has no channel inside ", radio->module->title);
        say_range(why, band);
        return karst_say(why, "; it takes another band or another module");
    }
    if (unset || nearest == asked) {
        radio->frequency_hz = nearest;
        return true;
    }
    if (asked - half < band->low_hz || asked + half > band->high_hz) {
        karst_say(why, "a %d kHz channel at ", radio->bandwidth_hz / KHZ);
        radio_say_mhz(why, asked);
        karst_say(why, " MHz does not lie wholly inside ");
        say_range(why, band);
    } else {
        karst_say(why, "the %s tunes whole MHz only", radio->module->title);
    }
    karst_say(why, "; the nearest legal channel is --freq ");
    radio_say_mhz(why, nearest);
    return false;
}

static bool settle_sf(struct radio *radio, struct karst_text *why)
{
    if (radio->sf == RADIO_UNSET)
        radio->sf = MIN_SF;
    int highest = radio->module->max_sf[radio->bandwidth_hz / (250 * KHZ)];
    if (radio->sf < MIN_SF || radio->sf > highest)
        return karst_say(why, "at %d kHz the %s takes SF%d to SF%d; the nearest is --sf %d",
                         radio->bandwidth_hz / KHZ, radio->module->title, MIN_SF, highest,
                         radio->sf < MIN_SF ? MIN_SF : highest);
    struct radio faster = *radio;
    while (faster.sf > MIN_SF && radio_max_frame(&faster) == 0)
        faster.sf--;
    if (faster.sf == radio->sf)
        return true;
    return karst_say(why,
                     "%s allows %d ms a packet, and at SF%d none is so short; try --sf %d "
                     "or lower",
                     radio->band->name, radio->band->dwell_ms, radio->sf, faster.sf);
}

/* The most whole dBm that may go into an antenna of this gain. */
static int legal_dbm(const struct band *band, int antenna_cdbi)
{
    int cdbm = 100 * band->cap_dbm - antenna_cdbi + (band->cap_kind == ERP ? DIPOLE_CDBI : 0);
    return cdbm >= 0 ? cdbm / 100 : -((99 - cdbm) / 100);
}

/* If the antenna is not given, the power is checked for a dipole. The default power is then also
 * legal with the antenna that the module comes with, if the module goes so low. */
static bool settle_power(struct radio *radio, struct karst_text *why)
{
    const struct band *band = radio->band;
    const struct module *module = radio->module;
    bool unknown = radio->antenna_cdbi == RADIO_UNSET;
    if (unknown)
        radio->antenna_cdbi = DIPOLE_CDBI;
    int legal = legal_dbm(band, radio->antenna_cdbi);
    if (radio->power_dbm == RADIO_UNSET) {
        int careful = unknown ? legal_dbm(band, module->antenna_cdbi) : legal;
        radio->power_dbm = (int)max64(min64(careful, module->sure_dbm), module->min_dbm);
    }
    int nearest =
        (int)max64(min64(radio->power_dbm, min64(legal, module->max_dbm)), module->min_dbm);
    if (nearest == radio->power_dbm && nearest <= legal)
        return true;
    if (radio->power_dbm > legal || nearest > legal) {
        karst_say(why, "%s allows %d dBm %s, which is %d dBm into an antenna of ", band->name,
                  band->cap_dbm, band->cap_kind == ERP ? "ERP" : "EIRP", legal);
        say_decimal(why, radio->antenna_cdbi, 100);
        karst_say(why, " dBi");
    } else {
        karst_say(why, "the %s gives %d to %d dBm", module->title, module->min_dbm,
                  module->max_dbm);
    }
    if (nearest > legal)
        return karst_say(why, ", but the %s goes no lower than %d dBm; use an antenna of less gain",
                         module->title, module->min_dbm);
    return karst_say(why, "; the nearest allowed is --power %d", nearest);
}

enum karst_status radio_settle(struct radio *radio, struct karst_error *error)
{
    struct karst_error reason;
    struct karst_text why = TEXT(reason.message);
    struct radio settled = *radio;
    if (!settle_bandwidth(&settled, &why) || !settle_channel(&settled, &why) ||
        !settle_sf(&settled, &why) || !settle_power(&settled, &why))
        return fail(error, KARST_REFUSED, "%s", reason.message);
    *radio = settled;
    return KARST_OK;
}

void radio_describe(struct karst_text *text, const struct radio *radio)
{
    karst_say(text, "%s, %s, ", radio->module->name, radio->band->name);
    radio_say_mhz(text, radio->frequency_hz);
    karst_say(text, " MHz, SF%d, %d kHz, %d dBm", radio->sf, radio->bandwidth_hz / KHZ,
              radio->power_dbm);
}

int64_t radio_airtime_us(const struct radio *radio, size_t size)
{
    struct lora lora = radio_lora(radio);
    return lora_airtime_us(&lora,
                           size + radio->module->framing_bytes + radio->module->header_bytes);
}

size_t radio_max_frame(const struct radio *radio)
{
    size_t size = radio->module->max_payload - radio->module->framing_bytes;
    int64_t dwell_us = radio->band->dwell_ms * MILLISECOND_US;
    while (dwell_us && size > 0 && radio_airtime_us(radio, size) > dwell_us)
        size--;
    return size;
}

int64_t radio_latency_us(const struct radio *radio, size_t size)
{
    struct lora lora = radio_lora(radio);
    int slots = MODULE_FIXED_SLOTS + MODULE_RANDOM_SLOTS - 1;
    return 2 * module_serial_us(size) + slots * module_slot_us(radio->module, &lora) +
           radio_airtime_us(radio, size);
}
