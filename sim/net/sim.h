/* The state of a simulated real-time run, which the files of sim/net share. The checkers and the
 * planted bugs reach into the members, which nothing outside core/net otherwise does. */
#ifndef SIM_NET_SIM_H
#define SIM_NET_SIM_H

#include "core/net/autoplayer.h"
#include "core/net/node.h"
#include "replay/net/spool.h"
#include "replay/session/recording.h"
#include "sim/net/samples.h"
#include "sim/network/results.h"
#include "sim/network/scenario.h"
#include "sim/tally.h"

enum { SIM_MAX_NODES = 12, SIM_EVERYBODY = 255, SIM_STRANGER = 254, BUGGY_NODE = 1 };

/* An address is one byte: a node's number, or one of the two above. */
struct sim_datagram {
    int64_t at_us;
    uint64_t order; /* breaks ties */
    uint8_t from, to;
    uint16_t size;
    uint8_t *bytes;
};

/* A turn as one member confirmed it. */
struct sim_turn {
    uint64_t steps, state; /* a running hash of the steps, and the state's hash */
    int64_t closed_us;     /* when a host first made it */
};

struct sim_member {
    struct net_sim *sim;
    int node;
    struct net *net; /* NULL while it is down */
    struct spool spool;
    struct recording recording; /* in memory; it outlasts a crash */
    size_t synced_size;         /* what of it a crash cannot lose */
    struct session_listener listener;
    struct autoplayer bot;
    bool is_loading;
    bool has_stopped, saw_end; /* for good; and because its game was over */
    int64_t began_us;

    int64_t drift;            /* of its clock, in millionths */
    int64_t wake_us, acts_us; /* of the protocol, and of its player */
    int64_t uplink_free_us;
    struct buffer frozen_mail; /* struct sim_datagram */
    enum karst_net_phase phase;
    int seat; /* the last that it had, or -1 */

    struct sim_life {
        /* For the samples. Each time is NET_NEVER while nothing is being timed. */
        int64_t started_us, host_lost_us, unshown_since_us, second_began_us;
        int64_t given_us[2 * NET_MAX_QUEUED]; /* by the input's number */
        int64_t bytes;
        uint64_t lost_host;

        /* For the checkers. */
        bool was_resumed, was_seated, was_tampered_with, was_told_full, has_planted;
        int64_t confirmed_us, hosted_us, upset_us, differs_since_us, tampered_us, chat_us;
        uint64_t steps;
        struct karst_input awaited[NET_MAX_QUEUED];
        uint32_t awaited_first, awaited_end;
        int64_t awaited_us; /* when the first of those became the first */
    } life;
    struct buffer turns; /* struct sim_turn, from turn 1 */
    struct run shadow;   /* once it has been tampered with: its game as that should be */
};

struct net_sim {
    struct tally samples;
    struct buffer mail; /* a heap of struct sim_datagram */

    /* Zeroed for each run. */
    struct scenario scenario;
    uint64_t seed, sent;
    struct karst_dice dice;
    struct run_result *result;
    struct run_keep *keep;
    struct karst_error *error;
    enum karst_status status;
    bool is_lenient;  /* a tampering that does not fit is passed over */
    bool is_draining; /* the run is ending, so no more turns are closed */
    int64_t now_us;
    int64_t unsettled_us; /* the last time that a fault kept members apart, or one came or went */
    int node_count;
    int targets[SCENARIO_MAX_FAULTS]; /* each fault's node, once "host" has been looked up; or -1 */
    struct sim_member members[SIM_MAX_NODES];
};

/* NOLINTBEGIN(bugprone-macro-parentheses): these are names being declared. */
#define FOR_EACH_MEMBER(member, sim)                                                              \
    for (struct sim_member *member = (sim)->members; member < (sim)->members + (sim)->node_count; \
         member++)
#define FOR_EACH_FAULT(fault, sim)                           \
    for (const struct fault *fault = (sim)->scenario.faults; \
         fault < (sim)->scenario.faults + (sim)->scenario.fault_count; fault++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool sim_is_active(const struct net_sim *sim, const struct fault *fault)
{
    return fault->from_us <= sim->now_us && sim->now_us < fault->until_us;
}

static inline int sim_target(const struct net_sim *sim, const struct fault *fault)
{
    return sim->targets[fault - sim->scenario.faults];
}

/* Notes that a fault has had an effect. */
static inline void sim_fire(struct net_sim *sim, const struct fault *fault)
{
    sim->result->unfired &= ~(1U << (fault - sim->scenario.faults));
}

/* A fault of this kind that is acting on a node now, or NULL. */
const struct fault *sim_fault_on(const struct net_sim *sim, enum network_fault_kind kind, int node);
/* The fault that keeps one node's datagrams from another now, or NULL. */
const struct fault *sim_barrier(const struct net_sim *sim, int from, int to);
/* The running member that another follows or copies from, or NULL. */
struct sim_member *sim_source_of(struct sim_member *member);

bool sim_chance(struct net_sim *sim, int64_t per_million);
void sim_sample(struct net_sim *sim, enum net_sample kind, int64_t value);
/* Keeps the first failure, and says whether there has been none. */
bool sim_check(struct net_sim *sim, enum karst_status status);
/* Keeps the first, which ends the run. */
void sim_violate(struct net_sim *sim, enum violation violation, const char *format, ...)
    KARST_PRINTF(3, 4);

#endif
