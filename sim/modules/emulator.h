/* Emulated modules of one family on the simulated channel, on the caller's clock, with no I/O.
 * What a module says to its host collects in its board's `output`. */
#ifndef SIM_MODULES_EMULATOR_H
#define SIM_MODULES_EMULATOR_H

#include "sim/modules/emulated_module.h"
#include "sim/network/channel.h"

struct sky_node {
    struct board board;
    bool plugged, booting;
    int64_t backoff_us; /* when carrier sense lets it send; 0 if it has not begun to wait */
    struct packet on_air;
    uint64_t packets;
    int64_t airtime_us;
};

struct sky {
    struct channel channel;
    struct quirks quirks;
    struct karst_dice dice;
    struct sky_node nodes[CHANNEL_MAX_NODES];
    /* If set, called after each packet with the nodes that received it. */
    void (*trace)(const struct sky *sky, int from, unsigned heard);
};

/* Every module starts plugged in and as it left the factory: of `radio`, only the family and the
 * model for its band count. The sky must stay where it is. */
void sky_init(struct sky *sky, int node_count, const struct radio *radio,
              const struct quirks *quirks, uint64_t seed, int64_t now_us);

/* Runs up to `now_us`, and returns when something next happens; INT64_MAX for never. */
int64_t sky_advance(struct sky *sky, int64_t now_us);

/* These happen at the time last advanced to. */
void sky_write(struct sky *sky, int node, const uint8_t *bytes, size_t size);
void sky_port_opened(struct sky *sky, int node);
void sky_unplug(struct sky *sky, int node);
/* Powers it up, or resets it. */
void sky_plug(struct sky *sky, int node);

#endif
