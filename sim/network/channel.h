/* The simulated radio channel: who hears which packet, and how well.
 *
 * The caller owns the clock and the bytes. It calls channel_send() when a packet starts and
 * channel_finish() when it ends, in order of time, with one packet at a time from each node.
 * Every packet is decided for each receiver on its own. It is lost there if
 *
 *   - the link is cut, the two are tuned apart, or it arrives below the sensitivity;
 *   - the receiver was sending during any of it;
 *   - another packet overlapped it there and it was not 6 dB the stronger, unless the earlier one
 *     ended in time to leave five symbols of the later one's preamble clean;
 *   - the link is in a fade, or it is lost at random.
 *
 * Sets of nodes are bit masks. Nothing is allocated, and a seed repeats every decision. */
#ifndef SIM_NETWORK_CHANNEL_H
#define SIM_NETWORK_CHANNEL_H

#include "core/dice.h"
#include "core/radio/load.h"
#include "core/radio/radio.h"

enum { CHANNEL_MAX_NODES = 16 };

struct channel_node {
    int32_t frequency_hz, bandwidth_hz;
    int sf, power_dbm;
    double noise_dbm, sensitivity_dbm;
    int64_t spare_preamble_us;
    unsigned cut;             /* those that nothing of this node's reaches */
    int64_t start_us, end_us; /* of its latest packet */
    unsigned deaf, collided;  /* those that have missed that packet */
    struct load load;
};

struct channel {
    /* The caller may change these at any time. */
    double loss;       /* the chance that a receiver misses a packet, each on its own */
    double fade_share; /* the share of time, below 1, for which a pair hears nothing either way */
    int64_t fade_us;   /* the mean length of such a fade */
    bool capture;      /* if not, any overlap destroys both packets, as in pure ALOHA */
    double path_loss_db[CHANNEL_MAX_NODES][CHANNEL_MAX_NODES]; /* [from][to] */

    /* What became of packets, counted once for each receiver in range. */
    struct {
        uint64_t heard, deaf, collided, faded, lost;
    } counts;

    int node_count;
    unsigned sending;
    struct load load; /* of all nodes together, whoever hears them */
    struct karst_dice dice;
    struct channel_node nodes[CHANNEL_MAX_NODES];
    struct channel_fade {
        int64_t known_us; /* when `faded` was last drawn; 0 for never */
        bool faded;
    } fades[CHANNEL_MAX_NODES][CHANNEL_MAX_NODES];
};

/* All nodes start on `radio`, 200 m from one another, with capture and without loss. */
void channel_init(struct channel *channel, int node_count, const struct radio *radio,
                  uint64_t seed);
void channel_tune(struct channel *channel, int node, const struct radio *radio);
/* Sets the path loss both ways. SF7 at 125 kHz and 14 dBm reaches about 3 km. */
void channel_set_distance(struct channel *channel, int a, int b, double metres);
/* Cuts or mends one direction. Over a cut link a packet does not even interfere. */
void channel_cut(struct channel *channel, int from, int to, bool cut);

/* Whether a packet that nothing disturbs would get from one node to another. */
bool channel_reaches(const struct channel *channel, int from, int to);

void channel_send(struct channel *channel, int from, int64_t now_us, int64_t airtime_us);
/* Ends the packet that `from` is sending, and returns the nodes that received it. */
unsigned channel_finish(struct channel *channel, int from);

/* When the last packet that a node can now sense ends; `now_us` if the channel is free there. */
int64_t channel_free_at(const struct channel *channel, int node, int64_t now_us);

/* How busy a node and the channel have been of late. */
struct contention channel_contention(const struct channel *channel, int node, int64_t now_us);

int channel_rssi_dbm(const struct channel *channel, int from, int to);
int channel_snr_db(const struct channel *channel, int from, int to);

#endif
