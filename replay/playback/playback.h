/* Plays a recording back through the rules, a record at a time, checking every hash and signature.
 * A game in a batch comes out just like one that has a file to itself.
 *
 *     playback_open(&p, path, games, RUN_WITH_EVENTS);
 *     if (playback_game(&p, 0))
 *         while (playback_next(&p))
 *             ...
 *     status = playback_close(&p, error);
 *
 * Keyframes are passed over: only seek.h and resume.h use them, and verify.h checks them.
 *
 * The first trouble sticks, in `status` and `error`, and leaves the run at the last good place. */
#ifndef REPLAY_PLAYBACK_PLAYBACK_H
#define REPLAY_PLAYBACK_PLAYBACK_H

#include "core/text.h"
#include "recorder/block.h"
#include "recorder/reader.h"

/* No step is of kind 0, so this bit of `kinds` says that a turn had a wizard's input. */
enum { KINDS_WIZARD_INPUT = 1 };

#define STOPS_BEFORE_GAME "it stops before any game begins"

struct playback {
    enum karst_status status; /* once a game's records run out: KARST_OK or KARST_UNFINISHED */
    struct karst_error error;
    uint64_t fault_offset; /* of the record that is KARST_DAMAGED */
    uint32_t fault_turn;   /* that is KARST_DIVERGED */

    /* Callers may set these at any time. */
    const struct karst_tracer *tracer;
    uint32_t stop_turn; /* playback_next() pauses before the turn after this one */
    bool lenient;       /* go on past a hash or signature that is wrong */
    /* Scan: follow the count of turns, the roster and the digest, but do not run the rules. The
     * state is then out of date, so no hash or signature is checked. */
    bool skips_rules;
    bool skips_digest; /* a scan leaves the digest out of date too */
    bool skips_blocks; /* playback_game() does not unpack or check the blocks that it passes */

    /* The game. */
    struct run run;
    struct note note;
    bool is_batch;
    uint64_t games; /* begun or passed over so far; this game's number is one less */
    uint64_t index; /* in its batch */
    unsigned kinds; /* bit K: there has been a step of kind K */
    unsigned signers;
    bool held; /* it has paused at `stop_turn`, and there is a turn to come */
    bool ended;
    enum ending ending;

    /* The latest record. */
    struct record record;
    struct step step; /* RECORD_STEP */
    bool has_hash;    /* RECORD_GAME, RECORD_STEP, RECORD_END */
    uint64_t hash;    /* as stored */
    bool has_sum;     /* RECORD_STEP */
    uint32_t sum;     /* as stored; a playback does not check it */
    int seat;         /* RECORD_CHAT, RECORD_SIGNATURE, RECORD_SEAT */
    int player;       /* RECORD_SEAT */
    uint32_t world;   /* the same */
    char chat[TEXT_MAX_CHAT + 1];

    /* Private. */
    const char *path;
    const struct karst_game *const *catalog;
    enum run_listen listen;
    struct reader reader;
    bool drained, totalled;
    uint64_t batch_seed;
    struct buffer head;     /* setup_encode_head() of the run */
    const uint8_t *encoded; /* the latest step; in a batch, without its kind */
    size_t encoded_size;
    struct block_reader block;
    struct block_game stored;
    struct cursor log;
};

/* Reads the first record. `path`, or the bytes, must outlive the playback. */
bool playback_open(struct playback *p, const char *path, const struct karst_game *const *games,
                   enum run_listen listen);
bool playback_open_bytes(struct playback *p, const void *bytes, size_t size,
                         const struct karst_game *const *games, enum run_listen listen);
/* Begins another playback's file afresh, as reader_open_again() does. */
bool playback_open_again(struct playback *p, const struct playback *first);
/* Gives the status, with the path before its message; an unfinished game counts as KARST_OK. */
enum karst_status playback_close(struct playback *p, struct karst_error *error);

/* Goes to turn 0 of the file's next game. False with KARST_OK if there are no more. */
bool playback_next_game(struct playback *p);
/* The same for game `number`, which must lie ahead; it is refused if there is none. */
bool playback_game(struct playback *p, uint64_t number);
/* Takes in the game's next record. False at its end, at `stop_turn`, and on trouble. */
bool playback_next(struct playback *p);
/* Takes in all the rest. True unless the status is worse than unfinished. */
bool playback_drain(struct playback *p);

/* These give another run the step that a playback has just scanned. The first only scans it. The
 * second runs the rules and checks the hash, and any trouble becomes the playback's. */
void playback_scan_step(const struct playback *p, struct run *run);
bool playback_play_step(struct playback *p, struct run *run);

/* Whether a status, or a playback's, is no worse than unfinished. */
bool status_is_sound(enum karst_status status);
bool playback_is_sound(const struct playback *p);
/* Whether the game was played by a party, whose members have keys. */
bool playback_is_party(const struct playback *p);

#endif
