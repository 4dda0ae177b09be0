/* Emulated modules of one family on the simulated channel, on the caller's clock, with no I/O.
 * What a module writes to its host collects in its `output`. */
#ifndef SIM_MODULES_EMULATOR_H
#define SIM_MODULES_EMULATOR_H

#include "sim/modules/emulated_module.h"
#include "sim/network/channel.h"

struct emulator_node {
    struct emulated_module device;
    bool plugged, booting;
    int64_t backoff_us; /* when carrier sense lets it send; 0 if it has not begun to wait */
    struct lora_packet on_air;
    uint64_t packets;
    int64_t airtime_us;
};

struct emulator {
    struct channel channel;
    struct quirks quirks;
    struct karst_dice dice;
    int hosted;         /* the nodes that a host can use; after them may come a stranger */
    int64_t chatter_us; /* when the stranger next sends */
    struct emulator_node nodes[CHANNEL_MAX_NODES];
    /* If set, called after each packet with the nodes that received it. */
    void (*trace)(const struct emulator *emulator, int from, unsigned received);
};

/* Every module starts plugged in, with its factory settings: `radio` chooses only the family and
 * the model for its band. A mesh node has the settings of `radio`. With the quirk for strangers
 * there must be room for one node more. The emulator must not be moved afterwards. */
void emulator_init(struct emulator *emulator, int node_count, const struct radio *radio,
                   const struct quirks *quirks, uint64_t seed, int64_t now_us);

/* Runs up to `now_us`, and returns when something next happens; INT64_MAX for never. */
int64_t emulator_advance(struct emulator *emulator, int64_t now_us);

/* These happen at the time last advanced to. */
void emulator_write(struct emulator *emulator, int node, const uint8_t *bytes, size_t size);
void emulator_port_opened(struct emulator *emulator, int node);
void emulator_unplug(struct emulator *emulator, int node);
/* Powers it up, or resets it. */
void emulator_plug(struct emulator *emulator, int node);

#endif
