#include "core/party/seal.h"

#include <sodium.h>
#include <string.h>

enum { KIND_SHIFT = 6, LOW_BITS = 0x3f, CHECK_SIZE = 2 };

_Static_assert(SEAL_TAG_SIZE == crypto_aead_chacha20poly1305_ietf_ABYTES, "the whole tag is sent");
_Static_assert(PARTY_SECRET_SIZE == crypto_sign_SECRETKEYBYTES, "keys are Ed25519");

enum karst_status party_derive_key(const char *passphrase, uint8_t key[PARTY_KEY_SIZE],
                                   struct karst_error *error)
{
    /* Friends share nothing but the passphrase, so the salt can only name the purpose. */
    static const uint8_t salt[crypto_pwhash_SALTBYTES + 1] = "karst party v1..";
    if (crypto_pwhash(key, PARTY_KEY_SIZE, passphrase, strlen(passphrase), salt, 3, 64 << 20,
                      crypto_pwhash_ALG_ARGON2ID13) != 0)
        return fail(error, KARST_SYSTEM, "making a key of the passphrase needs 64 MiB of memory");
    return KARST_OK;
}

void seal_begin(struct seal_session *session, const uint8_t party_key[PARTY_KEY_SIZE],
                const uint8_t salt[SALT_SIZE])
{
    session->counter = 0;
    memcpy(session->salt, salt, SALT_SIZE);
    crypto_generichash(session->key, PARTY_KEY_SIZE, salt, SALT_SIZE, party_key, PARTY_KEY_SIZE);
}

static uint64_t check_of(const uint8_t *greeting)
{
    return short_hash(0, greeting, 1 + SALT_SIZE) & UINT16_MAX;
}

size_t seal_overhead(const struct seal_session *session, enum frame_kind kind)
{
    uint8_t counter[VARINT_MAX_BYTES];
    size_t counter_size = (size_t)(store_varint(counter, session->counter) - counter);
    return 1 + (kind == FRAME_GREETING ? SALT_SIZE + CHECK_SIZE : 0) + counter_size + SEAL_TAG_SIZE;
}

struct binding {
    uint8_t nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
    uint8_t data[SEAL_MAX_HEAD + GAME_ID_SIZE];
    size_t size;
};

static struct binding binding_of(const struct envelope *envelope, const uint8_t *game_id)
{
    struct binding binding = {.size = envelope->head_size};
    store_fixed(binding.nonce, envelope->counter, 8);
    memcpy(binding.data, envelope->bytes, envelope->head_size);
    if (envelope->kind == FRAME_TURN) {
        memcpy(binding.data + binding.size, game_id, GAME_ID_SIZE);
        binding.size += GAME_ID_SIZE;
    }
    return binding;
}

size_t seal_frame(struct seal_session *session, enum frame_kind kind, const uint8_t *game_id,
                  const struct buffer *body, uint8_t *frame)
{
    uint8_t *at = frame;
    unsigned low = kind == FRAME_GREETING ? PARTY_VERSION : session->salt[0] & LOW_BITS;
    *at++ = (uint8_t)(kind << KIND_SHIFT | low);
    if (kind == FRAME_GREETING) {
        memcpy(at, session->salt, SALT_SIZE);
        store_fixed(at + SALT_SIZE, check_of(frame), CHECK_SIZE);
        at += SALT_SIZE + CHECK_SIZE;
    }
    struct envelope envelope = {.kind = kind, .counter = session->counter++, .bytes = frame};
    at = store_varint(at, envelope.counter);
    envelope.head_size = (size_t)(at - frame);

    struct binding binding = binding_of(&envelope, game_id);
    crypto_aead_chacha20poly1305_ietf_encrypt(at, NULL, body->data, body->size, binding.data,
                                              binding.size, NULL, binding.nonce, session->key);
    return envelope.head_size + body->size + SEAL_TAG_SIZE;
}

bool envelope_read(struct envelope *envelope, const uint8_t *bytes, size_t size)
{
    if (size <= SEAL_TAG_SIZE || bytes[0] >> KIND_SHIFT > FRAME_GREETING)
        return false;
    *envelope = (struct envelope){.kind = (enum frame_kind)(bytes[0] >> KIND_SHIFT),
                                  .version = PARTY_VERSION,
                                  .bytes = bytes,
                                  .size = size};
    struct cursor in = cursor_over(bytes + 1, size - 1);
    if (envelope->kind == FRAME_GREETING) {
        envelope->version = bytes[0] & LOW_BITS;
        envelope->salt = get_span(&in, SALT_SIZE);
        if (get_fixed(&in, CHECK_SIZE) != check_of(bytes))
            return false;
        if (envelope->version != PARTY_VERSION)
            return true;
    }
    envelope->counter = get_varint(&in, INT64_MAX);
    envelope->head_size = size - in.left;
    return !in.failed && in.left >= SEAL_TAG_SIZE;
}

bool envelope_fits(const struct envelope *envelope, const struct seal_session *session)
{
    if (envelope->kind == FRAME_GREETING)
        return memcmp(envelope->salt, session->salt, SALT_SIZE) == 0;
    return ((envelope->bytes[0] ^ session->salt[0]) & LOW_BITS) == 0;
}

bool envelope_open(const struct envelope *envelope, const struct seal_session *session,
                   const uint8_t *game_id, uint8_t *room, struct cursor *body)
{
    if (envelope->counter < session->counter)
        return false;
    struct binding binding = binding_of(envelope, game_id);
    size_t sealed_size = envelope->size - envelope->head_size;
    *body = cursor_over(room, sealed_size - SEAL_TAG_SIZE);
    return crypto_aead_chacha20poly1305_ietf_decrypt(
               room, NULL, NULL, envelope->bytes + envelope->head_size, sealed_size, binding.data,
               binding.size, binding.nonce, session->key) == 0;
}

unsigned seal_tag(const struct seal_session *session)
{
    return (unsigned)load_fixed(session->salt + 1, 2) >> 1;
}
