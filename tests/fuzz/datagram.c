/* A host and its guest in a real-time world, and whatever comes to them. The input is pieces of u8
 * kind, u8 size and bytes. The kind's low bit chooses who gets it: a raw datagram, a message that
 * the other seals, bytes that go on from the end of the log, or a pause. */
#include <sodium.h>
#include <string.h>

#include "core/net/net.h"
#include "core/net/node.h"
#include "core/setup.h"
#include "replay/net/spool.h"
#include "tests/fuzz/common/fuzz.h"
#include "tests/support/beads.h"

enum { PIECE_RAW, PIECE_MESSAGE, PIECE_INPUTS_OR_TURNS, PIECE_PAUSE, PIECES };
enum { MOST_MAIL = 64 };

static struct side {
    struct net *net;
    struct spool spool;
    int mail_count;
    struct {
        size_t size;
        uint8_t bytes[KARST_MAX_DATAGRAM];
    } mail[MOST_MAIL];
} sides[2];
static const struct karst_address addresses[] = {{1, {0}}, {1, {1}}};
static int64_t now_us;

static void send(void *context, const struct karst_address *to, const void *bytes, size_t size)
{
    struct side *other = context;
    (void)to;
    INSIST(size <= KARST_MAX_DATAGRAM);
    if (other->mail_count == MOST_MAIL)
        return;
    other->mail[other->mail_count].size = size;
    memcpy(other->mail[other->mail_count++].bytes, bytes, size);
}

static void on_event(void *context, const struct karst_net_event *event)
{
    (void)context;
    INSIST(text_is_utf8(event->words) && event->seat < KARST_MAX_SEATS);
}

static void open_side(int index)
{
    struct side *side = &sides[index];
    struct net_config config = {.options = {.send = send,
                                            .send_context = &sides[1 - index],
                                            .contacts = &addresses[1 - index],
                                            .contact_count = 1,
                                            .on_event = on_event},
                                .entropy = {(uint8_t)index},
                                .id = 1 + (uint64_t)index,
                                .store = spool_store(&side->spool)};
    struct karst_player who = {.name = "a"};
    int player;
    side->mail_count = 0;
    setup_begin(&config.setup, &beads_game, SETUP_SIMULATED, NULL);
    INSIST(setup_settle(&config.setup, NULL) == KARST_OK &&
           net_open(&side->net, &config, NULL) == KARST_OK &&
           net_add_player(side->net, &who, NULL, &player, NULL) == KARST_OK);
}

static void exchange(int rounds)
{
    for (int round = 0; round < 2 * rounds; round++, now_us += 50 * NET_MS) {
        struct side *side = &sides[round % 2];
        for (int i = 0; i < side->mail_count; i++)
            net_receive(side->net, &addresses[1 - round % 2], side->mail[i].bytes,
                        side->mail[i].size, now_us);
        side->mail_count = 0;
        net_update(side->net, now_us, NULL, NULL);
    }
}

/* The head of a message that its receiver will believe. */
static void put_head(struct buffer *message, int to, size_t size)
{
    const struct net *net = sides[to].net;
    put_u8(message, to == 0 ? MESSAGE_INPUTS : MESSAGE_TURNS);
    put_varint(message, to == 0 ? net->log.epoch : net->copy.epoch);
    if (to == 0) {
        put_varint(message, net->log.end);
        return;
    }
    put_fixed(message, 0, 3);
    put_varint(message, net->copy.held + size);
}

static void take_piece(unsigned kind, int to, const uint8_t *bytes, size_t size)
{
    uint8_t room[MESSAGE_MAX];
    struct buffer message = BUFFER(room);
    struct net_peers *sender = &sides[1 - to].net->peers;
    if (kind == PIECE_RAW) {
        net_receive(sides[to].net, &addresses[1 - to], bytes, size, now_us);
    } else if (kind == PIECE_PAUSE) {
        net_input(sides[to].net, 0, TAKE(1), NULL);
        now_us += (size > 0 ? bytes[0] : 0) * (20 * NET_MS);
    } else {
        if (kind == PIECE_INPUTS_OR_TURNS)
            put_head(&message, to, size);
        put_bytes(&message, bytes, size);
        peers_send(sender, sender->all, &message, now_us);
    }
    exchange(1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct cursor in = cursor_over(data, size);
    INSIST(sodium_init() >= 0);
    now_us = 0;
    open_side(0);
    open_side(1);
    exchange(24);
    INSIST(net_seat(sides[1].net, 0) == 1);
    while (in.left >= 2) {
        unsigned kind = get_u8(&in);
        size_t wanted = get_u8(&in), length = (size_t)min64((int64_t)wanted, (int64_t)in.left);
        take_piece(kind / 2 % PIECES, (int)(kind % 2), get_span(&in, length), length);
    }
    net_close(sides[0].net);
    net_close(sides[1].net);
    return 0;
}
