/* The recording format, versions 1 and 2. docs/format.md gives every byte; core/bytes.h gives the
 * types.
 *
 * A file is a preamble and then records:
 *
 *     preamble   0  8  89 'K' 'A' 'R' 'S' 'T' 0d 0a
 *                8  2  format version, u16
 *               10  2  the same two bytes, inverted
 *
 *     record     0  1  type; a reader skips an unknown one only if its top bit is set
 *                1  3  payload size N, little-endian
 *                4  4  the same four bytes, inverted
 *                8  N  payload
 *              8+N  8  checksum, u64: short_hash() of bytes 0 to 8+N, salted with the checksum
 *                      before it. The first record's salt is short_hash(0, preamble).
 *
 * Version 2 is for games with `hash_every`, which are long. Its turns carry a state_sum.h, and one
 * in which only seat 0 has an input, and that has no hash, is stored short:
 *
 *     short turn 0  1  0x40 plus N, the size of the input
 *                1  1  the same byte, inverted
 *                2  N  the input
 *              2+N  4  the sum, u32
 *              6+N  4  the low half of the checksum, which is of bytes 0 to 6+N
 *
 * Readers and writers turn it from and into a RECORD_STEP, so nothing above them meets one.
 *
 * Files are only appended to, so a crash leaves a last record that is short or, on some file
 * systems, zeros. Those are `unfinished`, and anything else that fails a check is `damaged`. The
 * inverted copies keep the two apart: without them a flipped bit in a size would look like a short
 * record, and one in the version like a newer format. The chain of checksums means that no record
 * can be dropped, doubled or moved unnoticed. */
#ifndef RECORDER_FORMAT_H
#define RECORDER_FORMAT_H

#include "core/run.h"

#define FORMAT_MAGIC "\x89KARST\r\n"

enum {
    FORMAT_VERSION = 1,
    FORMAT_WITH_SUMS = 2,
    MAGIC_SIZE = 8,
    PREAMBLE_SIZE = 12,
    RECORD_HEAD_SIZE = 8,
    RECORD_TAIL_SIZE = 8,
    SHORT_TURN = 0x40,
    SHORT_HEAD_SIZE = 2,
    SHORT_TAIL_SIZE = 4,
    SHORT_OMITTED_SIZE = 3, /* the step's kind, set of seats and size of input */
    SHORT_IDLE_SIZE = 2,    /* the first two of those, in a turn with no input */
    SUM_SIZE = 4,
    RECORD_MAX_SIZE = (1 << 24) - 1,
    RECORD_MAX_UNPACKED = 64 << 20,
    SIGNATURE_SIZE = 64,
};

enum record_type {
    /* One game: GAME, any STEPs, END. */
    RECORD_GAME = 1, /* set-up, u64 hash of turn 0, varint note flags, signed note seat */
    RECORD_STEP = 2, /* step; the u32 sum and the u64 hash after it, unless left out */
    RECORD_END = 3,  /* u8 ending, varint turns, u64 hash */

    /* A batch: BATCH and its BLOCKs, any number of times; then TOTAL. */
    RECORD_BATCH = 4, /* set-up, with the seed of the batch */
    RECORD_BLOCK = 5, /* see recorder/block.h */
    RECORD_TOTAL = 6, /* varint games in the file */

    /* These may come anywhere after the first record, and lie outside the digest. */
    RECORD_OPTIONAL = 0x80,
    RECORD_CHAT = 0x81,      /* u8 seat, string */
    RECORD_SIGNATURE = 0x82, /* u8 seat, Ed25519 signature of the digest so far */
    RECORD_NODE = 0x83,      /* what one member of a party needs to resume: see core/party/ */
    RECORD_HEARD = 0x84,     /* see core/party/evidence.h */
    RECORD_EVIDENCE = 0x85,  /* the same, as one zstd frame that states its size */
    RECORD_KEYFRAME = 0x86,  /* see recorder/keyframe.h */
    RECORD_NET_NOTE = 0x87,  /* a note of a real-time world's log: see core/net/entry.h */
    RECORD_SEAT = 0x88,      /* u8 seat, u8 which of this machine's players has it, varint world */
};

enum ending {
    END_FINISHED = 0,  /* by the rules */
    END_ABANDONED = 1, /* a member of a party could not go on */
    END_DIVERGED = 2,  /* a party's hashes differed */
};

/* Ends with NULL. */
extern const char *const ending_names[];

/* What only this machine knows about a game. It lies outside the digest. */
enum { NOTE_SEED_CHOSEN = 1, NOTE_BRANCHED = 2, NOTE_IMPORTED = 4 };

struct note {
    unsigned flags;
    int seat; /* ours in a party; otherwise -1 */
};

#endif
