/* Encrypting and authenticating frames, which is called sealing.
 *
 * Each time that a node starts it draws a salt for each link, and so has a session: a key of its
 * own, BLAKE2b-256 of the salt under the party's key, and a counter from 0 that is the nonce. No
 * nonce is ever stored, so a crash cannot cause one to be used again.
 *
 *     greeting   u8 0x80 + version, 12 bytes of salt, u16 check, varint counter, sealed body
 *     gossip     u8 0x00 + the salt's first byte mod 64,         varint counter, sealed body
 *     turn       u8 0x40 + the same,                             varint counter, sealed body
 *
 * Bodies are sealed with ChaCha20-Poly1305 (RFC 8439) and its whole tag. The associated data is
 * the head and, in a turn frame, the game's id, which ties the frame to one game at no cost on
 * the air. The check is the low bits of short_hash(0, the 13 bytes before it). It needs no key,
 * and tells a wrong passphrase from noise. */
#ifndef CORE_PARTY_SEAL_H
#define CORE_PARTY_SEAL_H

#include "core/party/party.h"

enum {
    SALT_SIZE = 12,
    GAME_ID_SIZE = 16,
    SEAL_TAG_SIZE = 16,
    SEAL_MAX_HEAD = 1 + SALT_SIZE + 2 + VARINT_MAX_BYTES,
};

enum frame_kind { FRAME_GOSSIP, FRAME_TURN, FRAME_GREETING };

struct seal_session {
    uint8_t salt[SALT_SIZE], key[PARTY_KEY_SIZE];
    uint64_t counter; /* the lowest that has not been used */
};

/* What can be read of a frame without a key. */
struct envelope {
    enum frame_kind kind;
    int version;         /* of a greeting; if it is not ours, nothing below is known */
    const uint8_t *salt; /* of a greeting */
    uint64_t counter;
    const uint8_t *bytes;
    size_t head_size, size;
};

void seal_begin(struct seal_session *session, const uint8_t party_key[PARTY_KEY_SIZE],
                const uint8_t salt[SALT_SIZE]);
/* 15 bits of the salt, by which greetings and pongs name a session. */
unsigned seal_tag(const struct seal_session *session);

/* What sealing will add to the next body. */
size_t seal_overhead(const struct seal_session *session, enum frame_kind kind);
/* Uses up a counter, and returns the size of the frame. `game_id` is read only for a turn frame. */
size_t seal_frame(struct seal_session *session, enum frame_kind kind, const uint8_t *game_id,
                  const struct buffer *body, uint8_t *frame);

/* False if the bytes cannot be a frame. */
bool envelope_read(struct envelope *envelope, const uint8_t *bytes, size_t size);
/* Whether it might be from a session. */
bool envelope_fits(const struct envelope *envelope, const struct seal_session *session);
/* Opens it into `room`, which is as large as the frame, unless it is forged or no newer than the
 * session's last. */
bool envelope_open(const struct envelope *envelope, const struct seal_session *session,
                   const uint8_t *game_id, uint8_t *room, struct cursor *body);

#endif
