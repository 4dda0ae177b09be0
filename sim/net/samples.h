/* What a real-time run measures, many times over. docs/net-sim.md says just what each is. */
#ifndef SIM_NET_SAMPLES_H
#define SIM_NET_SAMPLES_H

/* Shards store them in this order. */
enum net_sample {
    SAMPLE_BYTES,
    SAMPLE_OWN_INPUT,
    SAMPLE_REMOTE_INPUT,
    SAMPLE_ROLLBACK,
    SAMPLE_JOIN,
    SAMPLE_MIGRATION,
    NET_SAMPLE_KINDS
};

#endif
