/* One node of a party: all of protocol 1, as a state machine with no I/O.
 * docs/protocol.md gives the bytes, the guarantees and their reasons.
 *
 * A host gives it frames, the time and what its user does. It answers with events, which include
 * all that is to be recorded, and with frames to send. After any call that may have changed it:
 *
 *     while (party_poll(party, now_us, &frame)) {
 *         commit the recording;          -- nothing is sent before what led to it is on disk
 *         send the frame on its link;
 *     }
 *     wait for party_wake_us(party), a frame or a key;
 *
 * A party outlives its games: lobby, playing, closing, and the lobby again. Times are
 * microseconds on any clock that is not negative and never steps back.
 * replay/session/party_recording.h does the recording, and replay/session/rejoin.h the resuming. */
#ifndef CORE_PARTY_PARTY_H
#define CORE_PARTY_PARTY_H

#include "core/party/evidence.h"
#include "core/radio/duty.h"
#include "core/radio/radio.h"
#include "core/session.h"
#include "core/text.h"

#define PARTY_TAKES_NO_FILE "A party cannot play from a file, which is too long to send by radio."

enum {
    PARTY_VERSION = 1,
    PARTY_MIN_SEATS = 2,
    PARTY_MAX_SEATS = 4,
    PARTY_MAX_PEERS = 12, /* known at once, playing or not, ourselves included */
    PARTY_KEPT_CHAT = 64, /* lines of each speaker's that wait for a member who is cut off */
    PARTY_MAX_FRAME = MODULE_MAX_FRAME,
    PARTY_KEY_SIZE = 32,
    PARTY_SECRET_SIZE = 64,
    PARTY_SIGNATURE_SIZE = 64,
};

#define PARTY_NEVER INT64_MAX

/* A node may have either link or both, and then it relays between them. The wire stands for any
 * number of TCP connections: a frame for it goes to all of them. */
enum party_link { PARTY_RADIO, PARTY_WIRE, PARTY_LINKS };

enum party_phase {
    PARTY_LOBBY,
    PARTY_PLAYING,
    PARTY_CLOSING, /* no more turns: it collects signatures, or tells the others why it stopped */
};

enum party_ending {
    PARTY_UNENDED,
    PARTY_FINISHED,    /* by the rules, and every member confirmed the last hash */
    PARTY_UNCONFIRMED, /* by the rules, but somebody never confirmed; it can be resumed */
    PARTY_DIVERGED,
    PARTY_LEFT,     /* this and the next two are recorded as abandoned */
    PARTY_DROPPED,  /* the others went on without us */
    PARTY_STRANDED, /* those whom we can hear may not go on alone */
};

enum party_answer { PARTY_UNDECIDED, PARTY_JOINS, PARTY_STAYS, PARTY_CANNOT };

/* ---- What can be looked at ------------------------------------------------------------------- */

/* How one node hears another, over its last 64 frames. */
struct party_signal {
    int received, sent; /* both 0 if nothing is known */
    int rssi_dbm;       /* of the latest; 0 if unknown */
};

struct party_peer {
    struct karst_player player;
    bool is_us;
    int seat;         /* in our latest game, or -1 */
    int64_t heard_us; /* when it was last heard of, by us or by anybody */

    bool direct; /* we hear it ourselves, on `link`; otherwise somebody relays it */
    enum party_link link;
    struct party_signal inward, outward; /* how we hear it; how it heard us at the last ping */

    enum party_answer answer; /* to the open invite; the inviter counts as joining */
    uint32_t rules_version;   /* PARTY_CANNOT: what it has of the game, or 0 for nothing */
};

struct party_invite {
    struct karst_player inviter;
    bool is_ours, seed_chosen;
    struct karst_setup setup; /* game, settings and any chosen seed; no game if we cannot play it */
    struct karst_error problem; /* why not: it names both versions */
    enum party_answer answer;   /* ours */
    int joined;                 /* the inviter included */
};

/* The game being played, or in the lobby the one before. Sets of seats are bit masks. */
struct party_game {
    struct karst_session *session; /* only the party steps it */
    struct run *run;               /* the session's */
    int seat;                      /* ours */
    bool seed_chosen;
    enum party_ending ending;

    unsigned members;                /* not dropped */
    unsigned awaited;                /* the next turn, or the signing, waits for these */
    unsigned leavers;                /* have announced that they are gone */
    unsigned signers;                /* whose good signatures we hold */
    unsigned drops[PARTY_MAX_SEATS]; /* whom each would go on without */
    bool in_doubt;  /* we vote to drop only leavers; see config.recording_may_be_cut */
    bool has_input; /* we have given `input` for the next turn */
    struct karst_input input;

    int64_t turn_began_us;
    int64_t heard_us[PARTY_MAX_SEATS];       /* the latest sign of life from each, or -1 */
    int64_t quiet_until_us[PARTY_MAX_SEATS]; /* it said that it has no airtime before then */
};

struct party_traffic {
    int64_t allowance_us, left_us; /* both 0 without a radio, or where there is no limit */
    int64_t wait_us;               /* until what we have to send may go */
    int chat_queued;               /* our lines that a neighbour has yet to acknowledge */

    /* These count the frames that were rejected. */
    uint64_t noise;     /* damaged, repeated, or of another game or party */
    uint64_t strangers; /* greetings from karst under another passphrase */
    uint64_t others;    /* greetings in `other_version` of the protocol */
    int other_version;
};

/* ---- Events ---------------------------------------------------------------------------------- */

enum party_event_kind {
    PARTY_EVENT_ARRIVED,    /* peer */
    PARTY_EVENT_GONE,       /* peer: said goodbye, or has been silent for some minutes */
    PARTY_EVENT_INVITED,    /* party_open_invite() has a new one */
    PARTY_EVENT_INVITE_OFF, /* it was withdrawn, lost to a rival, or began without us */
    PARTY_EVENT_ANSWERED,   /* peer */
    PARTY_EVENT_PONG,       /* peer: `outward` is fresh */
    PARTY_EVENT_QUIET, /* peer, wait_us: it has announced a long wait for airtime; it may be us */
    PARTY_EVENT_CHAT,  /* peer, text; our own lines too; seat is -1 unless it belongs in the
                          recording */

    PARTY_EVENT_OPENED, /* a game has its session: add a recorder, listeners and a bot to it */
    PARTY_EVENT_BEGAN,  /* the session is at turn 0, and all that resuming needs has been emitted */
    PARTY_EVENT_RESUMED,    /* the recording has been read back, and what follows is new */
    PARTY_EVENT_STEP,       /* step: the run has just taken a turn, or lost a seat */
    PARTY_EVENT_UNRECORDED, /* text: why the recorder failed. Send and show nothing more. */
    PARTY_EVENT_PROPOSED,   /* seat: its `drops` have grown */
    PARTY_EVENT_LEAVING,    /* seat */
    PARTY_EVENT_STOPPED,   /* the game has its `ending`; an unconfirmed one may get another later */
    PARTY_EVENT_SIGNATURE, /* seat, bytes: checked */
    PARTY_EVENT_HEARD,     /* seat, heard, and bytes as encoded */
    PARTY_EVENT_EVIDENCE,  /* seat, bytes: ours, or one that came by wire */
    PARTY_EVENT_ENDED, /* back in the lobby. Keep the recording open until the next game begins. */
    PARTY_EVENT_JOURNAL, /* bytes: to be recorded, and of no other use to a host */
};

/* What it points to lasts until the listener returns. */
struct party_event {
    enum party_event_kind kind;
    bool replayed; /* it is being read back from the recording, so do not record it again */
    int seat;
    const struct party_peer *peer;
    const char *text;
    int64_t wait_us;
    const struct step *step;
    const struct heard *heard;
    const uint8_t *bytes;
    size_t size;
};

/* ---- The machine ----------------------------------------------------------------------------- */

struct party_config {
    const struct karst_game *const *games;
    struct karst_player player;        /* with its public key */
    uint8_t secret[PARTY_SECRET_SIZE]; /* as crypto_sign_keypair() gives it */
    uint8_t key[PARTY_KEY_SIZE];       /* from party_derive_key() */
    uint8_t random[32];                /* must be fresh: every nonce depends on it */

    const struct radio *radio; /* settled, or NULL */
    struct duty *duty;         /* the radio's; the host keeps it, and the party charges it */
    bool wire;
    const struct run *like; /* for run_open_like(), or NULL */

    /* For unattended nodes: once a turn has waited this long, the node proposes to drop whoever
     * holds it up, and after three times as long it gives up. With 0 it waits for ever. */
    int64_t patience_us;
    /* For resuming: the machine has restarted since the recording was written, so a disk that lied
     * may have lost its last records. The node is then `in_doubt` for 18 turns. */
    bool recording_may_be_cut;

    /* The functions below call this. It may call only those that take a const party. */
    void (*on_event)(void *context, const struct party_event *event);
    /* If set, this is called just before each turn, so that a test can plant a divergence. */
    void (*before_turn)(void *context, struct run *run);
    void *context;
};

struct party_frame {
    enum party_link link;
    int64_t airtime_us; /* already charged; 0 on the wire */
    size_t size;
    uint8_t bytes[PARTY_MAX_FRAME];
};

struct party;

/* Argon2id with 64 MiB, which takes a good part of a second. Call sodium_init() first. */
enum karst_status party_derive_key(const char *passphrase, uint8_t key[PARTY_KEY_SIZE],
                                   struct karst_error *error);
/* Refuses settings under which a turn cannot fit a frame, or the hour's allowance. */
enum karst_status party_check_radio(const struct radio *radio, struct karst_error *error);

/* The unit of the protocol's long waits: a minute, or more on a slow link. `radio` may be NULL. */
int64_t party_beacon_us(const struct radio *radio);

/* It starts in the lobby, with its links up. What `config` points to must outlive it. */
enum karst_status party_open(struct party **opened, const struct party_config *config,
                             int64_t now_us, struct karst_error *error);
void party_close(struct party *party);

/* Takes any bytes; true if they were a new frame of our party. `rssi_dbm` is 0 if unknown. */
bool party_receive(struct party *party, int64_t now_us, enum party_link which, const uint8_t *bytes,
                   size_t size, int rssi_dbm);
/* Lets time pass, and gives a frame if one is to be sent now. */
bool party_poll(struct party *party, int64_t now_us, struct party_frame *frame);
/* When to poll again if nothing else happens. */
int64_t party_wake_us(const struct party *party);
/* Nothing is sent or charged on a link that is down. Saying that one is up, as for each new
 * connection, greets whoever is there at once. */
void party_set_link(struct party *party, int64_t now_us, enum party_link which, bool up);

/* ---- What a user does. Each refusal is a sentence for them, and changes nothing. --------------
 */

/* Invites the others to a game with the settings of `setup`. Its players are ignored, and so is
 * its seed unless that was chosen. */
enum karst_status party_invite(struct party *party, int64_t now_us, const struct karst_setup *setup,
                               bool seed_chosen, struct karst_error *error);
/* Accepts or declines the open invite. An inviter who declines withdraws it. */
enum karst_status party_answer(struct party *party, int64_t now_us, bool join,
                               struct karst_error *error);
/* Starts the game, with the inviter in seat 0 and as many joiners as fit, in order of name. */
enum karst_status party_begin(struct party *party, int64_t now_us, struct karst_error *error);

/* Our input for the next turn, which cannot be taken back. */
enum karst_status party_input(struct party *party, int64_t now_us, const struct karst_input *input,
                              struct karst_error *error);
/* Proposes, or agrees, to go on without a seat. That holds for this turn and the next. */
enum karst_status party_drop(struct party *party, int64_t now_us, int seat,
                             struct karst_error *error);
/* The user vouches that the recording lost nothing, which ends `in_doubt`. */
void party_trust_recording(struct party *party, int64_t now_us);
/* Leaves the game for good, and tells the others. */
enum karst_status party_leave(struct party *party, int64_t now_us, struct karst_error *error);

/* Says a line to everybody, in a game or out of it. */
enum karst_status party_say(struct party *party, int64_t now_us, const char *text,
                            struct karst_error *error);
/* Asks our neighbours how well they hear us. */
void party_ping(struct party *party, int64_t now_us);
/* Tells the others that this node is about to stop. A game in progress can still be resumed. */
void party_goodbye(struct party *party, int64_t now_us);

/* ---- Looking --------------------------------------------------------------------------------- */

enum party_phase party_phase(const struct party *party);
/* NULL before the first game. */
const struct party_game *party_game(const struct party *party);
/* Whether party_input() is wanted now. Just after resuming it is not, until a member is heard. */
bool party_owes_input(const struct party *party);
/* Everybody who is about, ourselves first. Returns how many. */
int party_peers(const struct party *party, struct party_peer peers[PARTY_MAX_PEERS]);
/* Who sent the frame that party_receive() has just accepted, or NULL if that is not known yet. */
const struct karst_player *party_sender(const struct party *party);
/* False if no invite is open, as during a game. */
bool party_open_invite(const struct party *party, struct party_invite *invite);
struct party_traffic party_traffic(const struct party *party);
/* Whether all that we had to say has been sent and acknowledged, so that exiting loses nothing. */
bool party_settled(const struct party *party);

/* ---- Resuming, for replay/session/rejoin.h --------------------------------------------------- */

/* Give a party that has just been opened the recording's set-up, then its records in order, and
 * then call party_restored(). Its events are emitted again, marked `replayed`. */
enum karst_status party_restore_game(struct party *party, const struct karst_setup *setup, int seat,
                                     bool seed_chosen, struct karst_error *error);
enum karst_status party_restore_step(struct party *party, const struct step *step,
                                     struct karst_error *error);
enum karst_status party_restore_journal(struct party *party, const uint8_t *bytes, size_t size,
                                        struct karst_error *error);
void party_restore_chat(struct party *party, int seat, const char *text);
void party_restore_signature(struct party *party, int seat,
                             const uint8_t signature[PARTY_SIGNATURE_SIZE]);
/* Whether the records so far say that we left. Such a game is resumed only to tell the others. */
bool party_restored_has_left(const struct party *party);
/* `ended`: the recording has its end. */
enum karst_status party_restored(struct party *party, bool ended, struct karst_error *error);

#endif
