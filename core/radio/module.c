#include "core/radio/module.h"

#include "core/text.h"

#define MHZ 1000000

/* Two of the headers are inferred: Waveshare's from round-trip times, and the RYLR896's from the
 * RYLR998's. armor.h explains the framing bytes. */
const struct module modules[MODULE_COUNT] = {
    {
        .id = MODULE_WAVESHARE,
        .name = "waveshare",
        .title = "Waveshare USB-TO-LoRa",
        .max_payload = 240,
        .header_bytes = 4,
        .framing_bytes = 3,
        .preamble = 8,
        .tunes = {{850 * MHZ, 930 * MHZ}, {410 * MHZ, 490 * MHZ}},
        .step_hz = MHZ,
        .max_sf = {12, 12, 12},
        .min_dbm = 10,
        .max_dbm = 22,
        .sure_dbm = 22,
        .antenna_cdbi = 600,
    },
    {
        .id = MODULE_RNODE,
        .name = "rnode",
        .title = "RNode",
        .max_payload = 254,
        .header_bytes = 1,
        .preamble = 18,
        .tunes = {{137 * MHZ, 1020 * MHZ}},
        .step_hz = 1,
        .max_sf = {12, 12, 12},
        .max_dbm = 22,
        .sure_dbm = 17,
        .antenna_cdbi = 215,
        .senses_carrier = true,
    },
    {
        .id = MODULE_RYLR998,
        .name = "rylr998",
        .title = "REYAX RYLR998",
        .max_payload = 240,
        .header_bytes = 8,
        .framing_bytes = 1,
        .preamble = 12,
        .tunes = {{820 * MHZ, 960 * MHZ}},
        .step_hz = 1,
        .max_sf = {9, 10, 11},
        .max_dbm = 22,
        .sure_dbm = 22,
        .antenna_cdbi = 215,
    },
    {
        .id = MODULE_RYLR896,
        .name = "rylr896",
        .title = "REYAX RYLR896",
        .max_payload = 240,
        .header_bytes = 8,
        .framing_bytes = 1,
        .preamble = 7,
        .tunes = {{862 * MHZ, 1020 * MHZ}},
        .step_hz = 1,
        .max_sf = {12, 12, 12},
        .max_dbm = 15,
        .sure_dbm = 15,
        .antenna_cdbi = 215,
    },
};

enum karst_status module_find(const char *typed, const struct module **module,
                              struct karst_error *error)
{
    struct guess guess = {.typed = typed};
    for (size_t i = 0; i < COUNT(modules); i++) {
        if (guess_offer(&guess, modules[i].name)) {
            *module = &modules[i];
            return KARST_OK;
        }
    }
    return guess_refuse(&guess, "module", error);
}

struct lora module_lora(const struct module *module, int sf, int32_t bandwidth_hz)
{
    struct lora lora = {
        .sf = sf, .bandwidth_hz = bandwidth_hz, .coding = 5, .preamble = module->preamble};
    lora.low_rate = lora_wants_low_rate(&lora);
    if (module->id == MODULE_RNODE) {
        /* Its preamble lasts at least 24 ms, and its test for a low rate is in whole ms. */
        int64_t symbol_us = lora_symbol_us(&lora);
        lora.preamble =
            (int)max64(lora.preamble, (24 * MILLISECOND_US + symbol_us - 1) / symbol_us);
        lora.low_rate = symbol_us / MILLISECOND_US > 16;
    }
    return lora;
}

int64_t module_slot_us(const struct module *module, const struct lora *lora)
{
    if (!module->senses_carrier)
        return 0;
    return min64(max64(12 * lora_symbol_us(lora), 24 * MILLISECOND_US), 100 * MILLISECOND_US);
}

/* Ten bits a byte at 115200 baud, and 3 ms for USB and firmware: with those, a Waveshare's round
 * trip comes to the 23 ms beyond its airtime that owners have measured. */
int64_t module_serial_us(size_t size)
{
    return 3 * MILLISECOND_US + 87 * (int64_t)size;
}
