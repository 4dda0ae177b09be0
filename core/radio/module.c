#include "core/radio/module.h"

#include "core/text.h"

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
        .ce_dbm = 13,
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
        .ce_dbm = 13,
        .antenna_cdbi = 215,
    },
    {
        .id = MODULE_MESHTASTIC,
        .name = "meshtastic",
        .title = "Meshtastic node",
        .max_payload = 231,
        .header_bytes = 23,
        .preamble = 16,
        .tunes = {{137 * MHZ, 1020 * MHZ}},
        .step_hz = 1,
        .max_sf = {12, 12, 12},
        .max_dbm = 30,
        .sure_dbm = 22,
        .antenna_cdbi = 215,
        .senses_carrier = true,
        .is_node = true,
        .tcp_port = 4403,
    },
    {
        .id = MODULE_MESHCORE,
        .name = "meshcore",
        .title = "MeshCore companion",
        .max_payload = 168, /* the most that a friend's older firmware passes on */
        .header_bytes = 2,
        .preamble = 16,
        .tunes = {{137 * MHZ, 1020 * MHZ}},
        .step_hz = 1,
        .max_sf = {12, 12, 12},
        .min_dbm = -9,
        .max_dbm = 30,
        .sure_dbm = 20,
        .antenna_cdbi = 215,
        .is_node = true,
        .tcp_port = 5000,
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

/* Ten bits a byte at 115200 baud, and 3 ms for USB and firmware: with those, a Waveshare's round
 * trip comes to the 23 ms beyond its airtime that owners have measured. */
int64_t module_serial_us(size_t size)
{
    return 3 * MILLISECOND_US + 87 * (int64_t)size;
}
