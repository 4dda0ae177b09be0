/* One machine's part in a party: the whole protocol, as a state machine with no I/O.
 * docs/protocol.md gives the bytes, the guarantees and their reasons.
 *
 * A host feeds it frames, the time and what its user does. It answers with news, which includes all
 * that is to be recorded, and with frames to send. After anything at all has happened:
 *
 *     while (party_poll(party, now_us, &frame)) {
 *         commit the recording;          -- nothing is sent before what led to it is on disk
 *         send the frame on its link;
 *     }
 *     sleep until party_wake_us(party), a frame or a key;
 *
 * A party outlives its games: lobby, playing, closing, and the lobby again. Times are microseconds
 * on any clock that is not negative and never steps back. recorder/party.h does the recording, and
 * replay/rejoin.h the resuming. */
#ifndef CORE_PARTY_PARTY_H
#define CORE_PARTY_PARTY_H

#include "core/party/evidence.h"
#include "core/radio/band.h"
#include "core/radio/duty.h"
#include "core/run.h"
#include "core/text.h"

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

/* A node may have either link or both, and then it carries each side's news to the other. The wire
 * stands for any number of connections: a frame for it goes to all of them. */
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

    bool direct; /* we hear it ourselves, on `link`; otherwise somebody carries it */
    enum party_link link;
    struct party_signal inward, outward; /* how we hear it; how it heard us at the last ping */

    enum party_answer answer; /* to the standing call; the caller joins */
    uint32_t rules_version;   /* PARTY_CANNOT: what it has of the game, or 0 for nothing */
};

struct party_call {
    struct karst_player caller;
    bool is_ours, seed_chosen;
    struct karst_setup setup; /* game, settings and any chosen seed; no game if we cannot play it */
    struct karst_error problem; /* why not: it names both versions */
    enum party_answer answer;   /* ours */
    int joined;                 /* the caller included */
};

/* The game being played, or in the lobby the one before. Sets of seats are bit masks. */
struct party_game {
    struct run *run; /* to look at, observe and give to a bot: only the party applies steps */
    int seat;        /* ours */
    bool seed_chosen;
    enum party_ending ending;

    unsigned members;                /* not dropped */
    unsigned awaited;                /* the next turn, or the signing, waits for these */
    unsigned leavers;                /* have announced that they are gone */
    unsigned signers;                /* whose good signatures we hold */
    unsigned drops[PARTY_MAX_SEATS]; /* whom each would go on without */
    bool has_input;                  /* we have given `input` for the next turn */
    struct karst_input input;

    int64_t turn_began_us;
    int64_t heard_us[PARTY_MAX_SEATS];       /* the latest sign of life from each, or -1 */
    int64_t quiet_until_us[PARTY_MAX_SEATS]; /* it said that it has no airtime before then */
};

struct party_air {
    int64_t allowance_us, left_us; /* both 0 without a radio, or where there is no limit */
    int64_t wait_us;               /* until what we have to send may go */
    int chat_queued;               /* our lines that somebody in earshot has yet to acknowledge */

    /* Counts of frames that were not taken. */
    uint64_t noise;     /* damaged, repeated, or of another game or party */
    uint64_t strangers; /* greetings from karst under another passphrase */
    uint64_t others;    /* greetings in `other_version` of the protocol */
    int other_version;
};

/* ---- News ------------------------------------------------------------------------------------ */

enum party_news_kind {
    NEWS_ARRIVED,  /* peer */
    NEWS_GONE,     /* peer: said goodbye, or has been silent for some minutes */
    NEWS_CALLED,   /* party_standing_call() has a new call */
    NEWS_CALL_OFF, /* withdrawn, beaten by a rival, or begun without us */
    NEWS_ANSWERED, /* peer */
    NEWS_PONG,     /* peer: `outward` is fresh */
    NEWS_QUIET,    /* peer, wait_us: it has announced a long wait for airtime; it may be us */
    NEWS_CHAT, /* peer, text; our own lines too; seat is -1 unless it belongs in the recording */

    NEWS_BEGAN,     /* the run is at turn 0: begin a recording */
    NEWS_STEP,      /* step: the run has just taken a turn, or lost a seat */
    NEWS_PROPOSED,  /* seat: its `drops` have grown */
    NEWS_LEAVING,   /* seat */
    NEWS_STOPPED,   /* the game has its `ending`; an unconfirmed one may get another later */
    NEWS_SIGNATURE, /* seat, bytes: checked */
    NEWS_HEARD,     /* seat, heard, and bytes as encoded */
    NEWS_EVIDENCE,  /* seat, bytes: ours, or one that came by wire */
    NEWS_ENDED,     /* back in the lobby. Keep the recording open until the next game begins. */
    NEWS_NODE,      /* bytes: to be recorded, and of no other use to a host */
};

/* What it points to lasts until the listener returns. */
struct party_news {
    enum party_news_kind kind;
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
    uint8_t random[32];                /* never used before: every nonce rests on that */

    const struct radio *radio; /* settled, or NULL */
    struct duty *duty;         /* the radio's; the host keeps it, and the party charges it */
    bool wire;

    /* For nodes that nobody attends: once a turn has waited this long, propose to drop whoever
     * holds it up, and after three times as long give up. With 0 it waits for ever. */
    int64_t patience_us;

    /* Called from inside the functions below; it may call only those that take a const party. */
    void (*listen)(void *context, const struct party_news *news);
    /* Optional, for planting a divergence: the run is about to take a turn. */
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

/* It starts in the lobby, with its links up. What `config` points to must outlive it. */
enum karst_status party_open(struct party **opened, const struct party_config *config,
                             int64_t now_us, struct karst_error *error);
void party_close(struct party *party);

/* Takes any bytes at all. `rssi_dbm` is 0 if unknown. True if they were a new frame of our party.
 */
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

/* Calls a game with the settings of `setup`, whose players are ignored, as its seed is unless it
 * was chosen. */
enum karst_status party_call(struct party *party, int64_t now_us, const struct karst_setup *setup,
                             bool seed_chosen, struct karst_error *error);
/* Joins the standing call, or stays out of it. A caller who stays calls it off. */
enum karst_status party_answer(struct party *party, int64_t now_us, bool join,
                               struct karst_error *error);
/* The caller sets off, in seat 0, with as many of those who joined as fit, in order of name. */
enum karst_status party_begin(struct party *party, int64_t now_us, struct karst_error *error);

/* Our input for the next turn, which cannot be taken back. */
enum karst_status party_input(struct party *party, int64_t now_us, const struct karst_input *input,
                              struct karst_error *error);
/* Proposes, or agrees, to go on without a seat. That holds for this turn and the next. */
enum karst_status party_drop(struct party *party, int64_t now_us, int seat,
                             struct karst_error *error);
/* Leaves the game for good, and tells the others. */
enum karst_status party_leave(struct party *party, int64_t now_us, struct karst_error *error);

/* Says a line to everybody, in a game or out of it. */
enum karst_status party_say(struct party *party, int64_t now_us, const char *text,
                            struct karst_error *error);
/* Asks whoever is in earshot how they hear us. */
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
/* False if there is none, as during a game. */
bool party_standing_call(const struct party *party, struct party_call *call);
struct party_air party_air(const struct party *party);
/* Whether all that we had to say has been sent and acknowledged, so that exiting loses nothing. */
bool party_settled(const struct party *party);

/* ---- Resuming, for replay/rejoin.h ----------------------------------------------------------- */

/* On a party that has just been opened: the recording's set-up, its records in order, and then
 * party_restored(). News is told again as it goes, marked `replayed`. */
enum karst_status party_restore_game(struct party *party, const struct karst_setup *setup, int seat,
                                     bool seed_chosen, struct karst_error *error);
enum karst_status party_restore_step(struct party *party, const struct step *step,
                                     struct karst_error *error);
enum karst_status party_restore_node(struct party *party, const uint8_t *bytes, size_t size,
                                     struct karst_error *error);
void party_restore_signature(struct party *party, int seat,
                             const uint8_t signature[PARTY_SIGNATURE_SIZE]);
/* `finished`: the recording has its end. */
enum karst_status party_restored(struct party *party, bool finished, struct karst_error *error);

#endif
