/* The inside of struct party, for the files of core/party alone.
 *
 * Two kinds of gossip run over the same sealed links. In both, a frame says what its sender holds,
 * and whoever hears that something is lacking supplies it.
 *
 *     earshot.c   who is in earshot: sessions, greetings, pings
 *     pace.c      when the radio may send
 *     post.c      spreads each node's log of messages,
 *     lobby.c     from which come presence and chat,
 *     call.c      and the calling of a game
 *     turns.c     spreads bulletins of the place in the game,
 *     lockstep.c  from which come turns and drops,
 *     closing.c   and the ways that a game stops
 *     journal.c   what resuming needs
 *     party.c     hands each frame and each moment to those */
#ifndef CORE_PARTY_NODE_H
#define CORE_PARTY_NODE_H

#include "core/party/message_log.h"
#include "core/party/seal.h"
#include "core/party/turn_frame.h"

#define LONG_AGO_US (INT64_MIN / 4)

enum {
    MIN_FRAME = 56,      /* holds a greeting, or a bulletin with an input of some twenty bytes */
    QUIET_NOTE_SIZE = 3, /* room that every frame leaves for announcing a wait */
    LONG_QUIET_S = 30,   /* a wait that is news */
    MAX_NEIGHBOURS = 12,
    HISTORY = 16,
    SECRET_SIZE = 16,
    SHARE_SIZE = 8,
};

/* Somebody's session that we hear directly. */
struct neighbour {
    struct seal_session session;
    uint32_t id;  /* of its log */
    bool proven;  /* it has named our session, so it hears us and is no recording */
    bool retired; /* the same node has started again */
    bool playing; /* it has been heard in our game */
    bool pinged, ponged;
    int64_t heard_us, quiet_until_us;
    uint64_t first_counter, arrivals; /* bit N: the frame N before its latest reached us */
    int rssi_dbm;
    struct party_signal outward;
    struct mark holds[PARTY_MAX_PEERS]; /* by its own account */
};

/* Each may dig deeper into the allowance than the one before. */
enum urgency { URGENCY_CALL, URGENCY_POST, URGENCY_ENTRY, URGENCY_REPAIR, URGENCIES };

/* Our moments to send, counted from the end of a frame that the others heard too: `first_us`, and
 * then every `round_us`, or any later time if that is 0. */
struct rota {
    int64_t first_us, round_us;
};

struct link {
    enum party_link which;
    bool exists, up;
    bool rationed; /* airtime is limited, so patience is cheaper than a frame */
    struct seal_session session;
    size_t max_frame;
    int64_t slot_us; /* a short frame's time from end to end: the unit of most delays */
    int64_t busy_us; /* our last frame is out by then */
    int neighbour_count;
    struct neighbour neighbours[MAX_NEIGHBOURS];

    /* pace.c */
    int64_t short_us, reserve_us; /* of airtime */
    int64_t ready_us[URGENCIES], announced_us;

    /* earshot.c */
    int64_t greet_us, greeted_us, greet_gap_us, gathered_us, ping_us, pong_us;
    struct rota floor;
    int pings_left;
    bool puzzled; /* a frame has come from a session that we do not know */

    /* post.c */
    int64_t post_us, posted_us, acknowledge_us, piece_heard_us;
    int64_t yield_us; /* how long after our last post frame the next gives way to turns */
    bool posted_last;
    enum urgency post_urgency;
    bool calling;            /* our call is yet to be sent */
    unsigned unacknowledged; /* peers of whose logs we owe an account */

    /* turns.c */
    int64_t announce_us, resend_us, repair_us;
    struct rota slots;
    uint32_t repair_turn; /* the earliest at which somebody is stuck */
    bool repair_last;     /* somebody lacks the last turn's entries */
};

/* Our sending of one log on one link. */
struct spread {
    struct mark sent;
    int64_t sent_us, due_us;
    int tries;
};

/* A node that we know of. Ours is the first. */
struct peer {
    uint32_t id;
    struct log log;
    uint32_t at_start; /* how much of its log we held when the game began */
    uint32_t told;     /* chat up to this number was told before we resumed */
    bool has_card, shown;
    struct karst_player player;
    int seat;
    int64_t heard_us;
    struct spread spread[PARTY_LINKS];
};

/* A place in the game. A drop makes a new one without a new turn. */
struct place {
    uint32_t turn;
    unsigned members;
    uint64_t hash;
    struct entries next;
};

struct game {
    struct party_game view; /* view.run is NULL before the first */
    struct run run;
    uint8_t id[GAME_ID_SIZE];

    struct place history[HISTORY]; /* by turn, round and round; `here` is the latest */
    struct place *here;
    unsigned seen; /* members known to have got here */
    struct ballot ballot;
    unsigned new_wish;         /* made during this turn, and so good for the next */
    bool in_touch;             /* false from resuming until a member is heard */
    int64_t typical_us;        /* a running mean of the time that turns take */
    enum party_ending parting; /* how we mean to go, once no vote binds us */

    /* The latest step, in case it is needed as evidence. */
    struct step step;
    struct run before; /* a copy of the run that has only its state to itself */
    struct buffer draws;
    struct tracer tracer;
    struct findings findings;
    unsigned witnesses; /* whose evidence we have */

    uint8_t signatures[PARTY_MAX_SEATS][PARTY_SIGNATURE_SIZE];
    unsigned checked;    /* those of them that have been found good */
    bool told;           /* the others know that we have gone */
    int64_t deadline_us; /* for closing */
    int64_t began_us, stopped_us;
};

/* A call is known by its caller's id and its number in that log. */
struct call_name {
    uint32_t caller, number;
};

struct party {
    struct party_config config;
    int64_t now_us, tick_us;
    int64_t beacon_us; /* between signs of life on the radio, and the unit of long timeouts */
    uint64_t drawn;    /* from config.random */
    struct karst_dice jitter;
    bool replaying;
    struct party_air counts;

    struct link links[PARTY_LINKS];
    int peer_count;
    struct peer peers[PARTY_MAX_PEERS];

    enum party_phase phase;
    struct call_name standing, joined; /* number 0 for none */
    uint8_t secret[SECRET_SIZE];       /* behind our call */
    struct game game;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name being declared. */
#define FOR_EACH_LINK(each, party)                                                        \
    for (struct link *each = (party)->links; each < (party)->links + PARTY_LINKS; each++) \
        if (each->exists)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void hasten(int64_t *due_us, int64_t at_us)
{
    *due_us = least(*due_us, at_us);
}

/* party.c */
void node_tell(struct party *party, struct party_news news);
void node_tell_of(struct party *party, const struct peer *peer, struct party_news news);
/* Up to 64 secret bytes. */
void node_random(struct party *party, void *bytes, size_t size);
uint64_t node_random_number(struct party *party);
/* party_settled(), perhaps as far as the members of the game alone go. */
bool node_settled(const struct party *party, bool members_only);
/* From 0 up to `span_us`. */
int64_t node_jitter_us(struct party *party, int64_t span_us);
/* Whether somebody who was last heard then still counts as being about. */
bool node_recent(const struct party *party, int64_t heard_us);

/* earshot.c */
void earshot_open(struct party *party, struct link *link);
void earshot_raise(struct party *party, struct link *link);
/* Opens a frame and reads any greeting in it. Gives its sender, or NULL. */
struct neighbour *earshot_receive(struct party *party, struct link *link,
                                  const struct envelope *envelope, uint8_t room[PARTY_MAX_FRAME],
                                  struct cursor *body);
/* Whether it is there, and hears us. */
bool earshot_reaches(const struct party *party, const struct neighbour *neighbour);
/* The session of a peer that we hear, or NULL. */
const struct neighbour *earshot_find(const struct party *party, const struct link *link,
                                     uint32_t id);
struct party_signal earshot_signal(const struct neighbour *neighbour);
bool earshot_is_lossy(const struct party *party, const struct link *link);
/* A post frame, ours or another's, is off the air at `end_us`. */
void earshot_pass_floor(struct party *party, struct link *link, uint32_t sender, int64_t end_us);
void earshot_take_place(struct link *link, int ahead, int count, int64_t end_us);

/* When a greeting must go; and whether a frame that goes anyway should be one. */
int64_t earshot_greeting_due_us(const struct party *party, const struct link *link);
bool earshot_wants_greeting(const struct party *party, const struct link *link);
/* Returns how many it names. */
int earshot_put_greeting(struct party *party, struct link *link, struct buffer *out);
void earshot_put_pings(struct party *party, struct link *link, struct buffer *out);
void earshot_take_ping(struct party *party, struct link *link, struct neighbour *from);
void earshot_take_pong(struct party *party, struct link *link, struct neighbour *from,
                       struct cursor *in);

/* pace.c */
void pace_open(struct party *party, struct link *link);
int64_t pace_beacon_us(const struct radio *radio);

/* How long we would have to wait after a frame of this size, if that is worth announcing; or 0. */
uint32_t pace_quiet_s(struct party *party, size_t size, enum urgency next);
/* Whether the hour has room for a frame that does nothing but announce a wait. */
bool pace_can_announce(struct party *party);
/* A rota in which we come `ahead` slots after a frame's end, in a round of `slots`. */
struct rota pace_rota(const struct link *link, int ahead, int slots, int64_t end_us);
/* Our first moment from then on. */
int64_t pace_align_us(const struct rota *rota, int64_t from_us);
/* The largest post frame for now: during a game a long one must not put the turns into debt. */
size_t pace_post_size(const struct party *party, const struct link *link);
/* How long after a frame of chat the turns have the radio to themselves, if they need it. */
int64_t pace_yield_us(const struct party *party, int64_t airtime_us);
/* Charges a frame, and gives its airtime. */
int64_t pace_spend(struct party *party, size_t size);

/* post.c */
enum post_item {

    ITEM_ASK = 0x10,
    ITEM_QUIET = 0x11,
    ITEM_PING = 0x12,
    ITEM_PONG = 0x13,
};
struct peer *post_find(struct party *party, uint32_t id);
/* Finds a peer or makes one, in place of one that is gone if need be; NULL if all are about. */
struct peer *post_meet(struct party *party, uint32_t id);
/* Adds to our own log. False if memory ran out. */
bool post_publish(struct party *party, enum message_kind kind, const struct buffer *body);
void post_take(struct party *party, struct peer *peer, const struct piece *piece);
/* A game begins; and a neighbour is heard in it, and so needs nothing more of what led up to it. */
void post_note_start(struct party *party);
void post_note_playing(struct party *party, struct neighbour *neighbour);
void post_welcome(struct party *party, struct link *link);
void post_receive(struct party *party, struct link *link, struct neighbour *from,
                  struct cursor body);
/* Works out link->post_us again. */
void post_plan(struct party *party);
/* Returns whether it put in any chat. */
bool post_compose(struct party *party, struct link *link, struct buffer *out);
void post_put_quiet(uint32_t seconds, struct buffer *out);
/* Whether those in earshot have all that we have, and know what we have. */
bool post_settled(const struct party *party, const struct link *link, bool members_only);
/* Whether somebody in earshot lacks any of a log. */
bool post_is_wanted(const struct party *party, const struct peer *peer);
int post_chat_queued(const struct party *party);

/* lobby.c */

bool lobby_present(const struct party *party, const struct peer *peer);
struct party_peer lobby_describe(const struct party *party, const struct peer *peer);
bool lobby_introduce(struct party *party);
void lobby_take(struct party *party, struct peer *peer, const struct message *message);
void lobby_find_seats(struct party *party);
void lobby_review(struct party *party);

/* call.c */
enum party_answer call_answer_of(const struct party *party, const struct peer *peer,
                                 uint32_t *rules_version);
void call_review(struct party *party);

/* lockstep.c */
enum karst_status lockstep_open(struct party *party, const struct karst_setup *setup, int seat,
                                bool seed_chosen, struct karst_error *error);
void lockstep_close(struct party *party);
/* Whether the game may still move on. */
bool lockstep_is_open(const struct party *party);

enum karst_status lockstep_apply(struct party *party, const struct step *step,
                                 struct karst_error *error);
/* Goes on with `members` alone. */
void lockstep_regroup(struct party *party, unsigned members);
void lockstep_wish(struct party *party, unsigned seats);
/* Does all that follows from what is held now. */
void lockstep_advance(struct party *party);
void lockstep_lose_patience(struct party *party);

/* turns.c */
void turns_arrive(struct party *party);
/* We have something new to tell. */
void turns_announce(struct party *party);
void turns_receive(struct party *party, struct link *link, struct neighbour *from,
                   struct cursor body);
void turns_note_quiet(struct party *party, int seat, uint32_t seconds);
void turns_compose(struct party *party, struct link *link, struct buffer *out);
/* A turn frame, ours or another's, is off the air at `end_us`. */
void turns_take_slot(struct party *party, struct link *link, int sender, int64_t end_us);

/* closing.c */
void closing_begin(struct party *party);
void closing_finish(struct party *party);
/* A member's signature is on its way, behind a backlog of chat: wait for it while that moves. */
void closing_prolong(struct party *party);
void closing_sign(struct party *party);
void closing_take_signature(struct party *party, int seat, const uint8_t *signature);
void closing_collect(struct party *party, const struct peer *peer);
void closing_diverge(struct party *party, const struct heard *heard);
/* Stops because we will not play the next turn with the entries that we hold. */
void closing_refuse(struct party *party);
void closing_take_evidence(struct party *party, const struct peer *peer);
void closing_abandon(struct party *party, enum party_ending ending);
/* When the closing is to end. */
int64_t closing_due_us(const struct party *party);
void closing_end(struct party *party);

/* journal.c */
void journal_game(struct party *party);
void journal_message(struct party *party, const struct peer *peer, const struct message *message);
void journal_pledge(struct party *party);
void journal_members(struct party *party, unsigned members);

#endif
