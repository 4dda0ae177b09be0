#include "core/party/ping.h"

#include "core/party/gossip_frame.h"
#include "core/party/neighbours.h"
#include "core/party/peers.h"

enum { PINGS = 3, PONG_SIZE = 6 };

void ping_begin(struct party *party)
{
    FOR_EACH_LINK (link, party) {
        link->ping_us = party->now_us;
        link->pings_left = PINGS;
        for (int i = 0; i < link->neighbour_count; i++)
            link->neighbours[i].ponged = false;
    }
}

void ping_put(struct party *party, struct node_link *link, struct buffer *out)
{
    if (link->ping_us <= party->now_us) {
        if (out->size < out->capacity)
            put_u8(out, ITEM_PING);
        link->ping_us = --link->pings_left > 0 ? party->now_us + 40 * link->slot_us : PARTY_NEVER;
    }
    link->pong_us = PARTY_NEVER;
    for (int i = 0; i < link->neighbour_count; i++) {
        struct neighbour *neighbour = &link->neighbours[i];
        if (neighbour->pinged && out->size + PONG_SIZE > out->capacity) {
            link->pong_us = party->now_us;
        } else if (neighbour->pinged) {
            struct party_signal signal = neighbour_signal(neighbour);
            put_u8(out, ITEM_PONG);
            put_fixed(out, seal_tag(&neighbour->session), 2);
            put_u8(out, (unsigned)signal.received);
            put_u8(out, (unsigned)signal.sent);
            put_u8(out, (unsigned)min64(max64(-signal.rssi_dbm, 0), UINT8_MAX));
            neighbour->pinged = false;
        }
    }
}

void ping_take(struct party *party, struct node_link *link, struct neighbour *from)
{
    from->pinged = true;
    lower_to(&link->pong_us, party->now_us);
}

void ping_take_pong(struct party *party, struct node_link *link, struct neighbour *from,
                    struct cursor *in)
{
    unsigned tag = (unsigned)get_fixed(in, 2);
    struct party_signal signal = {.received = get_u8(in)};
    signal.sent = get_u8(in);
    signal.rssi_dbm = -get_u8(in);
    if (in->failed || tag != seal_tag(&link->session) || from->ponged ||
        signal.received > signal.sent)
        return;
    from->outward = signal;
    from->ponged = true;
    peer_emit(party, peer_find(party, from->id), (struct party_event){.kind = PARTY_EVENT_PONG});

    for (int i = 0; i < link->neighbour_count; i++)
        if (neighbour_is_heard(party, &link->neighbours[i]) && !link->neighbours[i].ponged)
            return;
    link->ping_us = PARTY_NEVER;
}
