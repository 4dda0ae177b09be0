/* A member of a party, in the lobby or in a game, and whatever comes to it. The first byte chooses
 * the scene. The rest is pieces of u8 kind, u8 size and bytes: a raw frame, the body of a post or
 * turn frame that the other member seals, a NODE record, evidence, or a pause. */
#include <sodium.h>
#include <string.h>

#include "core/games/delve/delve.h"
#include "core/party/node.h"
#include "core/setup.h"
#include "tests/fuzz/common/fuzz.h"

enum {
    PIECE_RAW,
    PIECE_GOSSIP,
    PIECE_TURN,
    PIECE_HERE,
    PIECE_NODE,
    PIECE_EVIDENCE,
    PIECE_PAUSE,
    PIECES
};

static struct party *parties[2];
static int64_t now_us;

static void on_party_event(void *context, const struct party_event *event)
{
    (void)context;
    INSIST(event->kind != PARTY_EVENT_CHAT ||
           (text_is_utf8(event->text) && strlen(event->text) <= TEXT_MAX_CHAT));
    INSIST(event->kind != PARTY_EVENT_EVIDENCE ||
           evidence_decode(event->bytes, event->size, &(struct evidence){0}));
}

static struct party *open_member(int index)
{
    static const struct karst_game *const games[] = {&delve_game, NULL};
    static struct party_config configs[2];
    struct party_config *config = &configs[index];
    struct party *party;
    if (!config->games) {
        *config = (struct party_config){
            .games = games, .random = {(uint8_t)index}, .wire = true, .on_event = on_party_event};
        config->player = (struct karst_player){.name = {(char)('a' + index)}, .has_key = true};
        INSIST(sodium_init() >= 0);
        crypto_sign_seed_keypair(config->player.key, config->secret, config->random);
    }
    INSIST(party_open(&party, config, now_us, NULL) == KARST_OK);
    return party;
}

static void exchange(int rounds)
{
    struct party_frame frame;
    for (int round = 0; round < 2 * rounds; round++, now_us += 100 * MILLISECOND_US)
        for (int sent = 0; sent < 8 && party_poll(parties[round % 2], now_us, &frame); sent++)
            party_receive(parties[1 - round % 2], now_us, PARTY_WIRE, frame.bytes, frame.size, 0);
}

static void set_scene(unsigned scene)
{
    struct karst_setup setup;
    setup_begin(&setup, &delve_game, SETUP_SIMULATED, NULL);
    INSIST(party_invite(parties[scene & 1], now_us, &setup, false, NULL) == KARST_OK);
    exchange(3);
    INSIST(party_answer(parties[1 - (scene & 1)], now_us, true, NULL) == KARST_OK);
    exchange(1);
    if (scene & 2)
        INSIST(party_begin(parties[scene & 1], now_us, NULL) == KARST_OK);
    exchange(1);
}

/* With `here` it is put after the head of a bulletin from the place that both are at. */
static void seal_and_send(enum frame_kind kind, bool here, const uint8_t *bytes, size_t size)
{
    uint8_t room[PARTY_MAX_FRAME - SEAL_MAX_HEAD - SEAL_TAG_SIZE], frame[PARTY_MAX_FRAME];
    struct buffer body = BUFFER(room);
    const struct lockstep *game = &parties[0]->game;
    if (here && game->here) {
        put_u8(&body, game->here->members | (unsigned)(1 - game->view.seat) << 4);
        put_varint(&body, game->here->turn);
        put_u64(&body, game->here->hash);
    }
    put_bytes(&body, bytes, size);
    size = seal_frame(&parties[1]->links[PARTY_WIRE].session, kind, game->id, &body, frame);
    party_receive(parties[0], now_us, PARTY_WIRE, frame, size, 0);
}

static void take_piece(unsigned kind, const uint8_t *bytes, size_t size)
{
    if (kind == PIECE_RAW) {
        party_receive(parties[0], now_us, PARTY_WIRE, bytes, size, 0);
    } else if (kind <= PIECE_HERE) {
        seal_and_send(kind == PIECE_GOSSIP ? FRAME_GOSSIP : FRAME_TURN, kind == PIECE_HERE, bytes,
                      size);
    } else if (kind == PIECE_NODE && party_game(parties[0])) {
        party_restore_journal(parties[0], bytes, size, NULL);
    } else if (kind == PIECE_EVIDENCE) {
        struct cursor in = cursor_over(bytes, size);
        heard_decode(&in, &(struct heard){0});
        evidence_decode(bytes, size, &(struct evidence){0});
    } else if (size > 0) {
        now_us += bytes[0] * SECOND_US;
        party_input(parties[0], now_us, &(struct karst_input){1, {bytes[size - 1]}}, NULL);
        exchange(1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct cursor in = cursor_over(data, size);
    now_us = 0;
    parties[0] = open_member(0);
    parties[1] = open_member(1);
    set_scene(get_u8(&in));
    while (in.left >= 2) {
        unsigned kind = get_u8(&in) % PIECES;
        size_t wanted = get_u8(&in), length = (size_t)min64((int64_t)wanted, (int64_t)in.left);
        take_piece(kind, get_span(&in, length), length);
        party_peers(parties[0], (struct party_peer[PARTY_MAX_PEERS]){0});
        party_open_invite(parties[0], &(struct party_invite){0});
    }
    exchange(2);
    party_close(parties[0]);
    party_close(parties[1]);
    return 0;
}
