#include "core/radio/radio.h"

#include "core/text.h"

enum { SIGNATURE_BYTES = 66, LONGEST_SIGNED = 165 };

struct radio radio_on(const struct band *band, const struct module *module)
{
    return (struct radio){band,        module,      RADIO_UNSET,
                          RADIO_UNSET, RADIO_UNSET, RADIO_UNSET,
                          RADIO_UNSET, RADIO_UNSET, .firmware = RADIO_UNSET};
}

void radio_describe(struct karst_text *text, const struct radio *radio)
{
    karst_say(text, "%s, %s, ", radio->module->name,
              radio->region ? radio->region->band.name : radio->band->name);
    if (radio->region)
        karst_say(text, "%s, ", radio->preset ? radio->preset->name : "no preset");
    if (radio->channel[0])
        karst_say(text, "channel %s, ", SAFE(radio->channel));
    if (radio->frequency_hz)
        karst_say(text, "%s MHz, ", DECIMAL(radio->frequency_hz, MHZ));
    karst_say(text, "SF%d, %s kHz, ", radio->sf, DECIMAL(radio->bandwidth_hz, KHZ));
    if (radio->module->is_node)
        karst_say(text, "4/%d, ", radio->coding);
    karst_say(text, "%d dBm", radio->power_dbm);
}

/* ---- On the air ------------------------------------------------------------------------------ */

struct lora radio_lora(const struct radio *radio)
{
    struct lora lora = {.sf = radio->sf,
                        .bandwidth_hz = radio->bandwidth_hz,
                        .coding = (int)max64(radio->coding, 5),
                        .preamble = radio->module->preamble};
    lora.low_rate = lora_wants_low_rate(&lora);
    if (radio->module->id == MODULE_RNODE) {
        /* Its preamble lasts at least 24 ms, and its test for a low rate is in whole ms. */
        int64_t symbol_us = lora_symbol_us(&lora);
        lora.preamble =
            (int)max64(lora.preamble, (24 * MILLISECOND_US + symbol_us - 1) / symbol_us);
        lora.low_rate = symbol_us / MILLISECOND_US > 16;
    }
    if (radio->module->id == MODULE_MESHCORE && radio->firmware >= MESHCORE_LONG_PREAMBLE &&
        radio->sf <= 8)
        lora.preamble *= 2;
    return lora;
}

static bool signs(const struct radio *radio)
{
    return radio->module->id == MODULE_MESHTASTIC && radio->firmware >= MESHTASTIC_SIGNS;
}

int64_t radio_airtime_us(const struct radio *radio, size_t size)
{
    struct lora lora = radio_lora(radio);
    size_t added = radio->module->framing_bytes + radio->module->header_bytes;
    added += radio->module->id == MODULE_MESHTASTIC && size >= 128; /* its length is a varint */
    added += signs(radio) && size <= LONGEST_SIGNED ? SIGNATURE_BYTES : 0;
    return lora_airtime_us(&lora, size + added);
}

/* Frames that are too long to be signed are not used, so that a longer frame never costs less. */
size_t radio_max_frame(const struct radio *radio)
{
    size_t size =
        signs(radio) ? LONGEST_SIGNED : radio->module->max_payload - radio->module->framing_bytes;
    int64_t dwell_us = radio->dwell_ms * MILLISECOND_US;
    while (dwell_us && size > 0 && radio_airtime_us(radio, size) > dwell_us)
        size--;
    return size;
}

int64_t radio_latency_us(const struct radio *radio, size_t size)
{
    struct backoff backoff = radio_backoff(radio, (struct contention){0});
    return 2 * module_serial_us(size) + backoff.most * backoff.slot_us +
           radio_airtime_us(radio, size);
}

/* ---- Waiting for the air --------------------------------------------------------------------- */

static int64_t symbol_us(const struct radio *radio)
{
    return lora_symbol_us(&(struct lora){.sf = radio->sf, .bandwidth_hz = radio->bandwidth_hz});
}

/* Two slots, and then a draw from one of four windows of 15. The first holds until 7% of its own
 * airtime, and the last from 78%. */
static struct backoff rnode_backoff(const struct radio *radio, int own_percent)
{
    int64_t slot_us =
        min64(max64(12 * symbol_us(radio), 24 * MILLISECOND_US), 100 * MILLISECOND_US);
    if (own_percent <= 7)
        return (struct backoff){slot_us, 2, 16};
    int window = (int)min64(2 + own_percent / 39, 4);
    return (struct backoff){slot_us, 2 + 15 * (window - 1), 15 * window};
}

static struct backoff meshtastic_backoff(const struct radio *radio, int channel_percent)
{
    int64_t slot_ms = (5 * symbol_us(radio) / 2 + 7600) / MILLISECOND_US;
    return (struct backoff){slot_ms * MILLISECOND_US, 0, (8 << channel_percent / 20) - 1};
}

struct backoff radio_backoff(const struct radio *radio, struct contention contention)
{
    switch (radio->module->id) {
    case MODULE_RNODE:
        return rnode_backoff(radio, contention.own_percent);
    case MODULE_MESHTASTIC:
        return meshtastic_backoff(radio, contention.channel_percent);
    case MODULE_MESHCORE:
        return (struct backoff){120 * MILLISECOND_US, contention.was_busy, 3 * contention.was_busy};
    default:
        return (struct backoff){0};
    }
}

/* An RNode empties its queue after one wait, unless it sends more than 14 kbit/s. */
bool radio_sends_back_to_back(const struct radio *radio)
{
    return radio->module->id == MODULE_RNODE &&
           4 * SECOND_US * radio->sf / (radio->coding * symbol_us(radio)) <= 14000;
}

int64_t radio_rest_us(const struct radio *radio, int64_t airtime_us)
{
    bool rests = radio->module->id == MODULE_MESHCORE && radio->firmware <= MESHCORE_LAST_TO_REST;
    return rests ? airtime_us : 0;
}
