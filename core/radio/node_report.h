/* What a mesh node has told its host about itself. A handshake also holds the node's keys, its
 * Wi-Fi password, its PIN and its position. Nothing here can hold those, and nothing else is kept.
 */
#ifndef CORE_RADIO_NODE_REPORT_H
#define CORE_RADIO_NODE_REPORT_H

#include "core/radio/radio.h"

enum channel_role { CHANNEL_DISABLED, CHANNEL_PRIMARY, CHANNEL_SECONDARY };

struct node_channel {
    enum channel_role role;
    char name[MESH_NAME_SIZE];
    size_t key_size;
    bool has_uplink;
};

struct node_report {
    int firmware; /* 100 x major + minor, or 0 */
    bool has_radio;
    int64_t frequency_hz, bandwidth_hz; /* on Meshtastic, these two and `sf` override the rest */
    int sf, coding, power_dbm;

    /* Meshtastic. */
    uint32_t number, region, preset, slot, rebroadcast_mode;
    int64_t offset_hz;
    bool uses_preset, may_send, is_licensed;
    struct node_channel channels[MESH_CHANNELS];

    /* MeshCore. */
    int64_t next_uptime_s; /* the least that its next reading can be, unless it has restarted */
};

/* Each works out the radio that a node has, from radio_on() and any channel that was asked for. It
 * refuses a node on which nobody can play, and adds a line to `cautions` for each lesser matter. */
enum karst_status meshtastic_radio(const struct node_report *report, struct radio *node,
                                   struct karst_text *cautions, struct karst_error *error);
enum karst_status meshcore_radio(const struct node_report *report, struct radio *node,
                                 struct karst_text *cautions, struct karst_error *error);

#endif
