#include "core/party/lobby.h"

#include <string.h>

#include "core/party/gossip.h"
#include "core/party/invite.h"
#include "core/party/peers.h"
#include "core/setup.h"

enum { MAX_QUEUED_CHAT = 8, CHAT_BEACONS = 3 };

void lobby_review(struct party *party)
{
    peers_review_presence(party);
    /* Chat expires only once it has been delivered, and not while a member of a game may be cut
     * off. */
    for (int i = 0; i < party->peer_count && party->phase == PARTY_LOBBY; i++)
        if (!gossip_is_wanted(party, &party->peers[i]) && (i > 0 || gossip_chat_queued(party) == 0))
            log_forget_chat(&party->peers[i].log, party->now_us - CHAT_BEACONS * party->beacon_us);
    invite_review(party);
}

bool lobby_introduce(struct party *party)
{
    uint8_t bytes[3 * (KARST_MAX_NAME + 2)];
    struct buffer body = BUFFER(bytes);
    if (!party->peers[0].has_card) {
        player_encode(&party->config.player, &body);
        return gossip_publish(party, MESSAGE_CARD, &body);
    }
    put_u8(&body, 0);
    return !peer_is_away(&party->peers[0]) || gossip_publish(party, MESSAGE_AWAY, &body);
}

void party_goodbye(struct party *party, int64_t now_us)
{
    uint8_t bytes[1];
    struct buffer body = BUFFER(bytes);
    party->now_us = now_us;
    put_u8(&body, 1);
    gossip_publish(party, MESSAGE_AWAY, &body);
}

enum karst_status party_say(struct party *party, int64_t now_us, const char *text,
                            struct karst_error *error)
{
    party->now_us = now_us;
    size_t size = strlen(text);
    if (size > TEXT_MAX_CHAT)
        return fail(error, KARST_REFUSED, "A line has at most %d bytes, and that has %zu.",
                    TEXT_MAX_CHAT, size);
    if (!is_chat_line(text, size))
        return fail(error, KARST_REFUSED, size ? "That is not UTF-8 text." : "Say what?");
    if (gossip_chat_queued(party) >= MAX_QUEUED_CHAT)
        return fail(error, KARST_REFUSED,
                    "%d of your lines are still waiting to be heard. Say that again once they are.",
                    MAX_QUEUED_CHAT);
    uint8_t bytes[TEXT_MAX_CHAT];
    struct buffer body = BUFFER(bytes);
    put_bytes(&body, text, size);
    return gossip_publish(party, MESSAGE_CHAT, &body) ? KARST_OK : fail_memory(error);
}
