#include "core/net/peers.h"

#include <sodium.h>
#include <string.h>

#define WORKING_US NET_SECOND /* a link that has been heard so lately needs no greeting */
#define GREETING_EVERY_US (90 * NET_MS)
#define FORGET_AFTER_US (10 * NET_SECOND)

_Static_assert(MESSAGE_MAX + 1 + VARINT_MAX_BYTES + SEAL_TAG_SIZE <= KARST_MAX_DATAGRAM,
               "a sealed message fits a datagram");

bool address_equal(const struct karst_address *a, const struct karst_address *b)
{
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

/* Up to 32 bytes. */
static void draw_bytes(struct net_peers *peers, uint8_t *bytes, size_t size)
{
    uint8_t counter[8], hash[crypto_generichash_BYTES];
    store_fixed(counter, peers->draws++, sizeof counter);
    crypto_generichash(hash, sizeof hash, counter, sizeof counter, peers->entropy,
                       sizeof peers->entropy);
    hash[0] |= 1;
    memcpy(bytes, hash, size);
}

uint64_t peers_draw(struct net_peers *peers)
{
    uint8_t bytes[8];
    draw_bytes(peers, bytes, sizeof bytes);
    return load_fixed(bytes, sizeof bytes);
}

void peers_open(struct net_peers *peers, const struct net_config *config)
{
    static const uint8_t purpose[] = "karst net";
    uint8_t salt[SALT_SIZE];
    peers->send = config->options.send;
    peers->context = config->options.send_context;
    memcpy(peers->entropy, config->entropy, sizeof peers->entropy);
    crypto_generichash(peers->key, sizeof peers->key, purpose, sizeof purpose - 1, config->key,
                       sizeof config->key);
    draw_bytes(peers, salt, sizeof salt);
    seal_begin(&peers->greetings, peers->key, salt);
    peers->name = load_fixed(salt, sizeof peers->name);
}

/* ---- The table ------------------------------------------------------------------------------- */

static struct net_peer *find(struct net_peers *peers, uint64_t name)
{
    FOR_EACH_PEER (peer, peers)
        if (peer->name == name)
            return peer;
    return NULL;
}

/* In a full table, a peer that has never proved genuine goes first, and then the longest silent. */
static struct net_peer *spare_place(struct net_peers *peers, int64_t now_us)
{
    if (peers->count < NET_MAX_PEERS)
        return &peers->all[peers->count++];
    struct net_peer *spare = NULL;
    FOR_EACH_PEER (peer, peers) {
        if (peer->is_member || now_us - peer->heard_us < FORGET_AFTER_US)
            continue;
        if (!spare || peer->is_genuine < spare->is_genuine ||
            (peer->is_genuine == spare->is_genuine &&
             (peer->is_genuine ? peer->heard_us < spare->heard_us
                               : peer->greeted_us < spare->greeted_us)))
            spare = peer;
    }
    return spare;
}

static struct net_peer *add(struct net_peers *peers, uint64_t name,
                            const struct karst_address *address, int64_t now_us)
{
    struct net_peer *peer = spare_place(peers, now_us);
    if (!peer)
        return NULL;
    *peer = (struct net_peer){name,
                              *address,
                              .heard_us = LONG_AGO,
                              .status_us = LONG_AGO,
                              .next_chunk_us = LONG_AGO,
                              .greeted_us = LONG_AGO};
    draw_bytes(peers, peer->own_nonce, sizeof peer->own_nonce);
    return peer;
}

struct net_peer *peers_learn(struct net_peers *peers, const struct net_mention *mention,
                             int64_t now_us)
{
    if (mention->name == peers->name)
        return NULL;
    struct net_peer *peer = find(peers, mention->name);
    if (!peer && !(peer = add(peers, mention->name, &mention->address, now_us)))
        return NULL;
    if (peer->heard_us == LONG_AGO)
        peer->address = mention->address;
    peer->is_genuine = true;
    return peer;
}

/* ---- Sending --------------------------------------------------------------------------------- */

static void send_sealed(struct net_peers *peers, struct seal_session *session, enum frame_kind kind,
                        const struct buffer *body, const struct karst_address *to)
{
    uint8_t datagram[KARST_MAX_DATAGRAM];
    size_t size = seal_frame(session, kind, NULL, body, datagram);
    peers->send(peers->context, to, datagram, size);
}

void peers_greet(struct net_peers *peers, const struct karst_address *address)
{
    uint8_t version = NET_VERSION;
    send_sealed(peers, &peers->greetings, FRAME_GREETING,
                &(struct buffer){.data = &version, .size = 1}, address);
}

static void greet_peer(struct net_peers *peers, struct net_peer *peer, int64_t now_us)
{
    uint8_t bytes[1 + sizeof peer->name + 2 * sizeof peer->nonce];
    struct buffer body = BUFFER(bytes);
    put_u8(&body, NET_VERSION);
    put_u64(&body, peer->name);
    put_bytes(&body, peer->own_nonce, SALT_SIZE);
    put_bytes(&body, peer->nonce, SALT_SIZE);
    send_sealed(peers, &peers->greetings, FRAME_GREETING, &body, &peer->address);
    if (peer->former_address.size > 0)
        send_sealed(peers, &peers->greetings, FRAME_GREETING, &body, &peer->former_address);
    peer->greeted_us = now_us;
}

void peers_send(struct net_peers *peers, struct net_peer *peer, const struct buffer *message,
                int64_t now_us)
{
    if (now_us - peer->heard_us >= WORKING_US && now_us - peer->greeted_us >= GREETING_EVERY_US)
        greet_peer(peers, peer, now_us);
    if (peer->has_keys)
        send_sealed(peers, &peer->out, FRAME_GOSSIP, message, &peer->address);
}

/* ---- Receiving ------------------------------------------------------------------------------- */

static void begin_direction(const struct net_peers *peers, struct seal_session *session,
                            const uint8_t *senders_nonce, const uint8_t *receivers_nonce)
{
    uint8_t both[2 * SALT_SIZE], salt[crypto_generichash_BYTES];
    memcpy(both, senders_nonce, SALT_SIZE);
    memcpy(both + SALT_SIZE, receivers_nonce, SALT_SIZE);
    crypto_generichash(salt, sizeof salt, both, sizeof both, NULL, 0);
    seal_begin(session, peers->key, salt);
}

/* Our counter runs on, so that it is never used twice whatever nonces the peer gives. */
static void make_keys(const struct net_peers *peers, struct net_peer *peer, const uint8_t *nonce)
{
    uint64_t counter = peer->out.counter;
    memcpy(peer->nonce, nonce, SALT_SIZE);
    begin_direction(peers, &peer->out, peer->own_nonce, peer->nonce);
    begin_direction(peers, &peer->in, peer->nonce, peer->own_nonce);
    peer->out.counter = counter;
    peer->has_keys = true;
    peer->next_counter = 0;
    memset(peer->seen, 0, sizeof peer->seen);
}

/* A peer may have moved, or somebody may have played back a datagram of its that we had missed. So
 * while the link is silent both addresses are greeted. */
static void note_address(struct net_peer *peer, const struct karst_address *from)
{
    if (address_equal(from, &peer->address))
        return;
    peer->former_address = peer->address;
    peer->address = *from;
}

static void take_greeting(struct net_peers *peers, const struct karst_address *from,
                          const struct envelope *envelope, int64_t now_us,
                          struct net_arrival *arrival)
{
    struct seal_session session;
    struct cursor in;
    arrival->name = load_fixed(envelope->salt, sizeof arrival->name);
    struct net_peer *peer = find(peers, arrival->name);
    if (arrival->name == peers->name || (peer && envelope->counter < peer->next_greeting))
        return;
    seal_begin(&session, peers->key, envelope->salt);
    if (envelope->version != PARTY_VERSION) {
        arrival->kind = ARRIVED_OTHER_VERSION;
        return;
    }
    bool opens = envelope_open(envelope, &session, NULL, arrival->room, &in);
    if (!opens || get_u8(&in) != NET_VERSION) {
        /* A peer that we know has our passphrase, so its greeting was damaged. */
        if (!peer)
            arrival->kind = opens ? ARRIVED_OTHER_VERSION : ARRIVED_OTHER_PASSPHRASE;
        return;
    }
    if (!peer && !(peer = add(peers, arrival->name, from, now_us)))
        return;
    peer->next_greeting = envelope->counter + 1;
    bool is_working = now_us - peer->heard_us < WORKING_US;
    if (!is_working)
        note_address(peer, from);

    bool is_for_us = get_u64(&in) == peers->name;
    const uint8_t *nonce = get_span(&in, SALT_SIZE), *echo = get_span(&in, SALT_SIZE);
    is_for_us &= cursor_done(&in);
    if (is_for_us && (!peer->has_keys || memcmp(nonce, peer->nonce, SALT_SIZE) != 0))
        make_keys(peers, peer, nonce);
    else if (is_working && !is_for_us)
        return;
    if (!is_for_us || memcmp(echo, peer->own_nonce, SALT_SIZE) != 0)
        greet_peer(peers, peer, now_us);
    else if (!is_working)
        arrival->kind = ARRIVED_KEYS;
    arrival->peer = peer;
}

static bool was_seen(const struct net_peer *peer, uint64_t counter)
{
    return counter < peer->next_counter &&
           (peer->next_counter - counter > REPLAY_WINDOW ||
            peer->seen[counter % REPLAY_WINDOW / 64] >> counter % 64 & 1);
}

static void mark_seen(struct net_peer *peer, uint64_t counter)
{
    if (counter > peer->next_counter + REPLAY_WINDOW)
        peer->next_counter = counter - REPLAY_WINDOW;
    for (; peer->next_counter <= counter; peer->next_counter++)
        peer->seen[peer->next_counter % REPLAY_WINDOW / 64] &=
            ~(UINT64_C(1) << peer->next_counter % 64);
    peer->seen[counter % REPLAY_WINDOW / 64] |= UINT64_C(1) << counter % 64;
}

void peers_receive(struct net_peers *peers, const struct karst_address *from, const uint8_t *bytes,
                   size_t size, int64_t now_us, struct net_arrival *arrival)
{
    struct envelope envelope;
    arrival->kind = ARRIVED_NOTHING;
    if (size > KARST_MAX_DATAGRAM || from->size > KARST_MAX_ADDRESS ||
        !envelope_read(&envelope, bytes, size) || envelope.kind == FRAME_TURN)
        return;
    if (envelope.kind == FRAME_GREETING) {
        take_greeting(peers, from, &envelope, now_us, arrival);
        return;
    }
    FOR_EACH_PEER (peer, peers) {
        if (!peer->has_keys || !envelope_fits(&envelope, &peer->in) ||
            was_seen(peer, envelope.counter) ||
            !envelope_open(&envelope, &peer->in, NULL, arrival->room, &arrival->message))
            continue;
        arrival->kind = ARRIVED_MESSAGE;
        arrival->peer = peer;
        arrival->is_newest = envelope.counter >= peer->next_counter;
        mark_seen(peer, envelope.counter);
        peer->is_genuine = true;
        peer->heard_us = now_us;
        if (arrival->is_newest)
            note_address(peer, from);
        return;
    }
}
