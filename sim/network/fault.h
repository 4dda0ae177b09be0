/* What can go wrong in a simulated run, and its spelling on a command line:
 *
 *     KIND[:ARGUMENT][@FROM[..UNTIL]]      in seconds; without the times it lasts the whole run
 *
 * On the radio a node's number is its seat, unless another than node 0 calls the game. In real time
 * seats go by who asks first. */
#ifndef SIM_NETWORK_FAULT_H
#define SIM_NETWORK_FAULT_H

#include "core/party/party.h"

/* Which simulator: `karst radio` or `karst net`. */
enum network { NETWORK_RADIO, NETWORK_NET };

enum network_fault_kind {
    FAULT_LOSS,   /* chance: each receiver misses each frame on its own */
    FAULT_FADE,   /* chance: the share of time for which a pair hears nothing, in bursts */
    FAULT_ECHO,   /* chance: a frame is heard again, up to two minutes later */
    FAULT_NOISE,  /* chance: so is a damaged copy */
    FAULT_CUT,    /* pair: the second does not hear the first */
    FAULT_SPLIT,  /* nodes: they and the rest do not hear each other */
    FAULT_FAR,    /* node and metres: it is that far from the others, rather than 200 m */
    FAULT_CRASH,  /* node: it loses what it had not committed, and resumes when the fault ends */
    FAULT_TEAR,   /* node: the same, with a disk that loses the last few records as well */
    FAULT_IDLE,   /* node: its player gives no input */
    FAULT_LEAVE,  /* node */
    FAULT_DROP,   /* pair: the first proposes to drop the second */
    FAULT_CALL,   /* node: it calls a game as well as node 0 */
    FAULT_TALK,   /* node: it says a line every few seconds */
    FAULT_RIVALS, /* another party plays on the channel */
    FAULT_TAMPER, /* seat, turn, and a field's new value or a stray draw */
    FAULT_BUG,    /* a defect that is planted in node 1, for a checker to find */
    RADIO_FAULT_KINDS,

    /* Only in real time, where those above mean much the same: see docs/net-sim.md. */
    FAULT_REORDER = RADIO_FAULT_KINDS, /* chance: a datagram is overtaken by later ones */
    FAULT_SPIKE,  /* node and milliseconds: its datagrams take so much longer, both ways */
    FAULT_NARROW, /* node and kilobits a second: that is all that it can send */
    FAULT_DRIFT,  /* node and parts in a million: its clock runs so much fast, all the time */
    FAULT_FREEZE, /* node: its process is stopped */
    FAULT_LATE,   /* node: it starts only when the fault does */
    FAULT_FLOOD,  /* node: it sends as much as it can, and garbage too */
    FAULT_KINDS
};

/* In real time, in place of a node that crashes, leaves or freezes: whoever hosts just then. */
enum { FAULT_THE_HOST = -1 };

/* Each is also the name of the bug that provokes it. */
enum violation {
    VIOLATION_NONE,
    VIOLATION_DISAGREEMENT,
    VIOLATION_FALSE_ALARM,
    VIOLATION_UNNOTICED,
    VIOLATION_STALL,
    VIOLATION_NONCE,
    VIOLATION_DUTY,
    VIOLATION_SECOND_INPUT,
    VIOLATION_CHAT,
    RADIO_VIOLATIONS,
    VIOLATION_LOST_TURN = RADIO_VIOLATIONS,
    VIOLATION_INPUT,
    VIOLATION_DELAY,
    VIOLATION_SPLIT,
    VIOLATION_MEMORY,
    VIOLATIONS
};

/* Ends with NULL. */
extern const char *const violation_names[];

enum { FAULT_MAX_TEXT = 160, PER_MILLION = 1000000 };

struct fault {
    enum network_fault_kind kind;
    int64_t from_us, until_us; /* PARTY_NEVER if it does not heal */
    int node, other;
    unsigned nodes;
    int64_t value; /* a chance in millionths, metres, a field's value, or a violation */
    uint32_t turn;
    char path[KARST_MAX_PATH + 1]; /* empty for a stray draw */
};

enum karst_status fault_parse(const char *typed, enum network network, struct fault *fault,
                              struct karst_error *error);
void fault_format(const struct fault *fault, struct karst_text *text);
/* The nodes that it names. */
unsigned fault_nodes(const struct fault *fault);
/* Whether it is a cut or a split that, while it lasts, keeps `to` from hearing `from`. */
bool fault_cuts(const struct fault *fault, int from, int to);

/* Makes a tampering's change to a run that is about to play its turn. */
enum karst_status fault_tamper(const struct fault *fault, struct run *run,
                               struct karst_error *error);

/* These serve the simulator's other flags too. A span is "2..10", or one number for both ends. */
enum karst_status chance_parse(const char *typed, int64_t *per_million, struct karst_error *error);
enum karst_status span_parse(const char *typed, int64_t *from_us, int64_t *until_us,
                             struct karst_error *error);
/* A number of millionths, with no more digits than it needs. */
void say_millionths(struct karst_text *text, int64_t millionths);

#endif
