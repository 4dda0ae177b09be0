/* What each family of LoRa module can do, and what it adds to a frame. Modules of different
 * families cannot hear each other. */
#ifndef CORE_RADIO_MODULE_H
#define CORE_RADIO_MODULE_H

#include "core/radio/airtime.h"

enum module_id {
    MODULE_WAVESHARE,
    MODULE_RNODE,
    MODULE_RYLR998,
    MODULE_RYLR896,
    MODULE_MESHTASTIC,
    MODULE_MESHCORE,
    MODULE_COUNT,
    MODULE_FIRST_NODE = MODULE_MESHTASTIC,
};

enum { MODULE_MAX_FRAME = 254 }; /* of any family */

/* A frame to send, or one that was received and how strong it was. */
struct radio_frame {
    uint8_t bytes[MODULE_MAX_FRAME];
    size_t size;
    bool has_rssi, has_snr;
    int rssi_dbm, snr_db;
    int channel; /* a Meshtastic node's index of it; 0 in other families */
    uint32_t id; /* by which a Meshtastic node confirms it */
};

struct module {
    enum module_id id;
    const char *name;  /* as --module takes it */
    const char *title; /* as its maker writes it */

    int max_payload;   /* bytes that the host can put in one packet */
    int header_bytes;  /* that the module adds on the air */
    int framing_bytes; /* that our driver adds to every frame, whatever it holds */
    int preamble;      /* symbols; an RNode or a MeshCore node may use more */

    struct {
        int32_t low_hz, high_hz;
    } tunes[2];      /* its models' ranges */
    int32_t step_hz; /* between the frequencies that it can tune */
    int max_sf[3];   /* at 125, 250 and 500 kHz */

    int min_dbm, max_dbm;
    int sure_dbm;     /* the most that every model gives */
    int ce_dbm;       /* the most with which it conforms to CE, if its maker says; or 0 */
    int antenna_cdbi; /* the gain of the antenna that it comes with, in 1/100 dBi */

    bool senses_carrier; /* it waits for a free channel, and then a random time */
    bool is_node;        /* of a mesh: it has its owner's settings, which karst follows */
    int tcp_port;        /* on which it may be reached over a network; or 0 */
};

extern const struct module modules[MODULE_COUNT];

enum karst_status module_find(const char *typed, const struct module **module,
                              struct karst_error *error);

/* What a frame takes between host and module, in either direction. */
int64_t module_serial_us(size_t size);

#endif
