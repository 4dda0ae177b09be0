/* What no source confirms about a module, and what differs between boards, each as a switch. */
#ifndef SIM_MODULES_QUIRKS_H
#define SIM_MODULES_QUIRKS_H

#include "core/radio/module.h"

enum quirk_id {
    QUIRK_MUTE,
    QUIRK_BOOT_MS,
    QUIRK_MAX_DBM,
    QUIRK_EXTRA_BYTES,
    QUIRK_ESCAPE_ECHO,
    QUIRK_ESCAPE_ERROR,
    QUIRK_ESCAPE_ANYWHERE,
    QUIRK_ECHO,
    QUIRK_BLANK_LINES,
    QUIRK_DEAD_MS,
    QUIRK_GAP_MS,
    QUIRK_MERGE,
    QUIRK_OVERFLOW_CLEARS,
    QUIRK_WARM_UP,
    QUIRK_RSSI_BYTE,
    QUIRK_RSSI_NEGATED,
    QUIRK_CROSSTALK,
    QUIRK_TNC,
    QUIRK_FIRMWARE,
    QUIRK_PREAMBLE,
    QUIRK_SX127X,
    QUIRK_MIN_DBM,
    QUIRK_UNPROVISIONED,
    QUIRK_OK_EARLY,
    QUIRK_BUSY_MS,
    QUIRK_BINARY_SAFE,
    QUIRK_RYLR_ECHO,
    QUIRK_CRC_ERRORS,
    QUIRK_NAMELESS,
    QUIRK_SHORT_NETWORK,
    QUIRK_PASSWORD,
    QUIRK_STRANGERS_MS,
    QUIRK_BACKLOG,
    QUIRK_FULL_QUEUE,
    QUIRK_LOG_TEXT,
    QUIRK_POLL_MS,
    QUIRK_HEARTBEAT,
    QUIRK_BOOT_FRAME,
    QUIRK_HALF_FRAME,
    QUIRK_NODE_LIST,
    QUIRK_NO_REGION,
    QUIRK_TX_OFF,
    QUIRK_REBROADCAST,
    QUIRK_LICENSED,
    QUIRK_SPENT_S,
    QUIRK_SLOT,
    QUIRK_PRIVATE_CHANNEL,
    QUIRK_UPLINK,
    QUIRK_RX_LOG,
    QUIRK_DUPLICATES,
    QUIRK_KHZ_LOW,
    QUIRK_COUNT
};

struct quirk {
    const char *name;
    unsigned modules; /* a bit for each module_id that has it */
    int standard, max;
    const char *help;
};

extern const struct quirk all_quirks[QUIRK_COUNT];

struct quirks {
    int of[QUIRK_COUNT];
};

struct quirks quirks_standard(void);
/* Takes "NAME=N", or "NAME" for 1. */
enum karst_status quirks_set(struct quirks *quirks, const struct module *module, const char *typed,
                             struct karst_error *error);

#endif
