/* The state of struct party, which only the files of core/party may see.
 *
 * Two kinds of frame run over the same encrypted links. Gossip frames spread each node's log of
 * messages, and turn frames spread the game. Both say what their sender holds, and a node that
 * sees that something is missing sends it.
 *
 * Each file calls only those that are listed above it:
 *
 *     node.c            events and random numbers
 *     send_schedule.c   when the radio may send
 *     neighbours.c      the sessions that we hear directly, and greetings
 *     peers.c, ping.c   what is known of each node, and of the signal from it
 *     journal.c         the records that resuming needs
 *     gossip.c          publishes messages, and sends each neighbour those that it lacks
 *     turns.c           schedules and writes turn frames
 *     closing.c         the ways in which a game stops
 *     lockstep.c        plays turns and drops seats
 *     invite.c, lobby.c inviting to a game, and chat
 *     gossip_receive.c, turns_receive.c, restore.c    act on frames, and on a recording
 *     dispatch.c        passes each frame and each timeout to those */
#ifndef CORE_PARTY_NODE_H
#define CORE_PARTY_NODE_H

#include "core/party/message_log.h"
#include "core/party/seal.h"
#include "core/party/turn_frame.h"

#define LONG_AGO_US (INT64_MIN / 4)

enum {
    MIN_FRAME = 56,      /* holds a greeting, or a turn frame with an input of some twenty bytes */
    QUIET_NOTE_SIZE = 3, /* room that every frame leaves for announcing a wait */
    LONG_QUIET_S = 30,   /* a wait that the user is told of */
    PRESENT_BEACONS = 4, /* a node that is silent for this many beacon periods has gone */
    MAX_NEIGHBOURS = 12,
    KEPT_TURNS = 16, /* a member that is fewer turns behind than this can be brought up to date */
    HISTORY = KEPT_TURNS + PARTY_MAX_SEATS - 1, /* positions */
    SECRET_SIZE = 16,
    SHARE_SIZE = 8,
};

/* Another node's session that we hear directly. */
struct neighbour {
    struct seal_session session;
    uint32_t id;  /* of its log */
    bool proven;  /* it echoed our session tag, so it hears us and this is not a replay attack */
    bool retired; /* the same node has restarted with another session */
    bool playing; /* it has been heard in our game */
    bool pinged, ponged;
    int64_t heard_us, quiet_until_us;
    uint64_t first_counter, arrivals; /* bit N: the frame N before its latest reached us */
    int rssi_dbm;
    struct party_signal outward;
    struct log_mark holds[PARTY_MAX_PEERS]; /* how much of each log it says that it has */
};

/* Higher priorities may use more of the airtime reserve. */
enum priority {
    PRIORITY_INVITE,
    PRIORITY_GOSSIP,
    PRIORITY_ENTRY,
    PRIORITY_REPAIR,
    PRIORITY_CONTACT,
    PRIORITIES
};

/* The times at which we may send without colliding: `first_us` and then every `round_us`, or any
 * later time if that is 0. They count from the end of a frame that the others heard too. */
struct send_slots {
    int64_t first_us, round_us;
};

struct node_link {
    enum party_link which;
    bool exists, up;
    bool duty_limited; /* airtime is limited, so wait rather than retransmit */
    struct seal_session session;
    size_t max_frame;
    int64_t slot_us;       /* a short frame's time from end to end: the unit of most delays */
    int64_t keep_alive_us; /* the longest that we stay silent */
    int64_t busy_us;       /* our last frame is out by then */
    int neighbour_count;
    struct neighbour neighbours[MAX_NEIGHBOURS];

    /* Airtime. */
    int64_t short_us, reserve_us;
    int64_t ready_us[PRIORITIES], announced_us;

    /* Greetings and pings. */
    int64_t greet_us, greeted_us, greet_gap_us, answers_end_us, ping_us, pong_us;
    int pings_left;
    int contact_frames; /* of gossip, that may still go at PRIORITY_CONTACT for a new neighbour */
    bool heard_unknown; /* a frame has come from a session that we do not know */

    /* Gossip frames. */
    int64_t gossip_us, gossiped_us, acknowledge_us, piece_heard_us;
    struct send_slots gossip_slots;
    int64_t yield_us; /* for this long after our last one, turn frames go first */
    int64_t pause_us; /* no gossip goes before then, as a late turn needs the channel */
    bool gossiped_last;
    enum priority gossip_priority;
    bool invite_unsent;
    unsigned unacknowledged; /* the peers whose logs we have yet to acknowledge */

    /* Turn frames. */
    int64_t announce_us, resend_us, repair_us;
    struct send_slots turn_slots;
    int64_t skip_us;        /* delays the next repair or resend, after any pacing */
    uint32_t repair_number; /* of the earliest position that somebody needs */
    bool repair_last;       /* somebody lacks the last turn's entries */
};

/* How far we have got in sending one log on one link. */
struct log_sender {
    struct log_mark sent;
    int64_t sent_us, due_us;
    int tries;
};

/* A node that we know of, directly or through others. Ours is the first. */
struct known_node {
    uint32_t id;
    struct message_log log;
    uint32_t at_start;   /* how much of its log we held when the game began */
    uint32_t chat_shown; /* chat up to this number was shown before we resumed */
    uint32_t unrecorded; /* while resuming: the first of its lines that we did not record, or 0 */
    bool has_card, shown;
    bool answer_to_come; /* its log has yet to reach the answer by which it joined our game */
    struct karst_player player;
    int seat;
    int64_t heard_us;
    struct log_sender senders[PARTY_LINKS];
};

/* A point in the game: a turn and its members. A drop makes a new position without a new turn. */
struct position {
    uint32_t number; /* positions count from 0 */
    uint32_t turn;
    unsigned members;
    uint64_t hash;
    struct entries next;
    struct vote carried;                /* the vote that ended it, if one did */
    unsigned left;                      /* the ballot's, when it ended */
    struct vote votes[PARTY_MAX_SEATS]; /* heard since then, from those who are still there */
};

/* A game's session, and a copy of its run from before the latest step. */
struct session_pair {
    struct karst_session now;
    struct run before;
};

/* An invite is known by the id of its inviter's log and its number there, which is 0 for none. */
struct invite_id {
    uint32_t inviter, number;
};

struct lockstep {
    struct party_game view; /* view.run is NULL before the first game */
    struct session_pair *sessions;
    struct run *run; /* sessions->now's */
    uint8_t id[GAME_ID_SIZE];
    struct invite_id invite; /* that led to it; not known after resuming */

    struct position history[HISTORY]; /* a ring, indexed by number; `here` is the latest */
    struct position *here;
    unsigned seen; /* members known to have got here */
    struct ballot ballot;
    unsigned next_drop_request; /* that our user made in this turn, and so valid for the next */
    bool in_touch;              /* false from resuming until a member is heard */
    bool was_in_doubt;          /* at any time in this game */
    uint32_t doubt_until_turn;  /* which is well beyond any that our disk can have lost */
    bool entry_sent;            /* by radio, for this position */
    int64_t moved_us;           /* when an entry for it was last sent or received */
    int64_t voted_us;           /* when we last learnt of a request or a vote, or cast one */
    struct {
        int64_t until_us;
        int count;
    } excuses[PARTY_MAX_SEATS]; /* the waits for airtime that each has announced at this position */
    int64_t typical_us;         /* a running mean of the time that turns take */
    enum party_ending leaving;  /* how we will leave, once no vote binds us */

    /* The latest step, in case it is needed as evidence. */
    struct step step;
    struct buffer draws;
    struct karst_tracer tracer;
    struct hash_reports reports;
    unsigned witnesses; /* whose evidence we have */

    uint8_t signatures[PARTY_MAX_SEATS][PARTY_SIGNATURE_SIZE];
    unsigned checked;    /* those of them that have been verified */
    bool exit_known;     /* the others know that we have gone */
    int64_t deadline_us; /* for closing */
    int64_t began_us, stopped_us;
};

struct party {
    struct party_config config;
    int64_t now_us, tick_us;
    int64_t beacon_us; /* see party_beacon_us() */
    uint64_t drawn;    /* from config.random */
    struct karst_dice jitter;
    bool replaying;
    struct party_traffic counts;

    struct node_link links[PARTY_LINKS];
    int peer_count;
    struct known_node peers[PARTY_MAX_PEERS];
    const struct known_node *sender; /* of the latest frame that was accepted, if it is known */

    enum party_phase phase;
    struct invite_id open_invite, joined;
    uint8_t secret[SECRET_SIZE]; /* that our invite commits to */
    struct lockstep game;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name being declared. */
#define FOR_EACH_LINK(each, party)                                                             \
    for (struct node_link *each = (party)->links; each < (party)->links + PARTY_LINKS; each++) \
        if (each->exists)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void lower_to(int64_t *due_us, int64_t at_us)
{
    *due_us = min64(*due_us, at_us);
}

static inline bool same_invite(struct invite_id a, struct invite_id b)
{
    return a.inviter == b.inviter && a.number == b.number;
}

/* Whether a node that was last heard at that time still counts as present. */
static inline bool node_recent(const struct party *party, int64_t heard_us)
{
    return party->now_us - heard_us < PRESENT_BEACONS * party->beacon_us;
}

/* How many times longer our timeouts are than those of a node that has only this link. A bridge
 * converts the ages of nodes by it, so that both of its sides agree on who is present. */
static inline int64_t node_time_scale(const struct party *party, const struct node_link *link)
{
    return link->which == PARTY_WIRE ? (party->beacon_us - 1) / link->keep_alive_us + 1 : 1;
}

/* Whether the game may still advance. */
static inline bool node_game_is_open(const struct party *party)
{
    const struct party_game *view = &party->game.view;
    return view->run && (view->ending == PARTY_UNENDED || view->ending == PARTY_UNCONFIRMED);
}

/* Whether the next line in a peer's log was said in our game. */
static inline bool node_chats_in_game(const struct party *party, const struct known_node *peer)
{
    return party->phase != PARTY_LOBBY && peer->seat >= 0 && !peer->answer_to_come;
}

void node_emit(struct party *party, struct party_event event);
/* Gives up to 64 secret bytes. */
void node_random(struct party *party, void *bytes, size_t size);
uint64_t node_random_number(struct party *party);
/* Gives a delay from 0 up to `span_us`. */
int64_t node_jitter_us(struct party *party, int64_t span_us);

#endif
