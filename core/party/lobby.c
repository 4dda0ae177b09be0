/* Who is about, and what they say. The messages:
 *
 *     card   a player as in a set-up, with its key; the first in every log
 *     chat   the line, in UTF-8
 *     away   u8 1 when a node stops, and 0 when it goes on with the same log */
#include <string.h>

#include "core/party/node.h"
#include "core/setup.h"

enum { MAX_QUEUED_CHAT = 8, CHAT_BEACONS = 3 };

static bool same_person(const struct karst_player *a, const struct karst_player *b)
{
    return memcmp(a->key, b->key, sizeof a->key) == 0 && strcmp(a->name, b->name) == 0;
}

static bool is_away(const struct peer *peer)
{
    struct cursor away = message_body(log_latest(&peer->log, MESSAGE_AWAY));
    return get_u8(&away) == 1;
}

/* Somebody who starts again has a new log, and the old one is then only in the way. */
bool lobby_present(const struct party *party, const struct peer *peer)
{
    if (peer == party->peers)
        return true;
    if (!peer->has_card || !node_recent(party, peer->heard_us) || is_away(peer))
        return false;
    for (const struct peer *other = party->peers; other < party->peers + party->peer_count;
         other++) {
        bool later =
            other->heard_us > peer->heard_us || (other->heard_us == peer->heard_us && other < peer);
        if (other != peer && (later || other == party->peers) && other->has_card &&
            same_person(&other->player, &peer->player) && !is_away(other))
            return false;
    }
    return true;
}

struct party_peer lobby_describe(const struct party *party, const struct peer *peer)
{
    struct party_peer seen = {
        .player = peer->player, .is_us = peer == party->peers, .seat = peer->seat};
    seen.heard_us = seen.is_us ? party->now_us : peer->heard_us;
    seen.answer = call_answer_of(party, peer, &seen.rules_version);
    for (const struct link *link = party->links; link < party->links + PARTY_LINKS; link++) {
        const struct neighbour *neighbour = earshot_find(party, link, peer->id);
        if (neighbour && !seen.direct) {
            seen.direct = true;
            seen.link = link->which;
            seen.inward = earshot_signal(neighbour);
            seen.outward = neighbour->outward;
        }
    }
    return seen;
}

int party_peers(const struct party *party, struct party_peer peers[PARTY_MAX_PEERS])
{
    int count = 0;
    for (int i = 0; i < party->peer_count; i++)
        if (i == 0 || party->peers[i].shown)
            peers[count++] = lobby_describe(party, &party->peers[i]);
    return count;
}

void lobby_find_seats(struct party *party)
{
    const struct karst_setup *setup = &party->game.run.setup;
    for (struct peer *peer = party->peers; peer < party->peers + party->peer_count; peer++) {
        peer->seat = -1;
        for (int seat = 0; seat < setup->seats && peer->has_card; seat++)
            if (same_person(&setup->players[seat], &peer->player))
                peer->seat = seat;
    }
}

static void review_presence(struct party *party)
{
    /* Those who went come first, for one who restarts is both. */
    for (int arriving = 0; arriving <= 1; arriving++)
        for (struct peer *peer = party->peers + 1; peer < party->peers + party->peer_count; peer++)
            if (peer->shown != arriving && lobby_present(party, peer) == arriving) {
                peer->shown = arriving;
                node_tell_of(party, peer,
                             (struct party_news){.kind = arriving ? NEWS_ARRIVED : NEWS_GONE});
            }
}

void lobby_review(struct party *party)
{
    review_presence(party);
    /* Chat grows old only once it has been heard, and not while a member of a game may be cut off.
     */
    for (int i = 0; i < party->peer_count && party->phase == PARTY_LOBBY; i++)
        if (!post_is_wanted(party, &party->peers[i]) && (i > 0 || post_chat_queued(party) == 0))
            log_forget_chat(&party->peers[i].log, party->now_us - CHAT_BEACONS * party->beacon_us);
    call_review(party);
}

bool lobby_introduce(struct party *party)
{
    uint8_t bytes[3 * (KARST_MAX_NAME + 2)];
    struct buffer body = BUFFER(bytes);
    if (!party->peers[0].has_card) {
        player_encode(&party->config.player, &body);
        return post_publish(party, MESSAGE_CARD, &body);
    }
    put_u8(&body, 0);
    return !is_away(&party->peers[0]) || post_publish(party, MESSAGE_AWAY, &body);
}

void party_goodbye(struct party *party, int64_t now_us)
{
    uint8_t bytes[1];
    struct buffer body = BUFFER(bytes);
    party->now_us = now_us;
    put_u8(&body, 1);
    post_publish(party, MESSAGE_AWAY, &body);
}

static bool is_line(const char *text, size_t size)
{
    return size > 0 && size <= TEXT_MAX_CHAT && strlen(text) == size && text_is_utf8(text);
}

enum karst_status party_say(struct party *party, int64_t now_us, const char *text,
                            struct karst_error *error)
{
    party->now_us = now_us;
    size_t size = strlen(text);
    if (size > TEXT_MAX_CHAT)
        return fail(error, KARST_REFUSED, "A line has at most %d bytes, and that has %zu.",
                    TEXT_MAX_CHAT, size);
    if (!is_line(text, size))
        return fail(error, KARST_REFUSED, size ? "That is not UTF-8 text." : "Say what?");
    if (post_chat_queued(party) >= MAX_QUEUED_CHAT)
        return fail(error, KARST_REFUSED,
                    "%d of your lines are still waiting to be heard. Say that again once they are.",
                    MAX_QUEUED_CHAT);
    uint8_t bytes[TEXT_MAX_CHAT];
    struct buffer body = BUFFER(bytes);
    put_bytes(&body, text, size);
    return post_publish(party, MESSAGE_CHAT, &body) ? KARST_OK : fail_memory(error);
}

static void take_card(struct party *party, struct peer *peer, struct cursor in)
{
    struct karst_player player;
    player_decode(&in, &player);
    if (peer->has_card || !cursor_done(&in) || !player.has_key || !player.name[0])
        return;
    peer->player = player;
    peer->has_card = true;
    lobby_find_seats(party);
    if (!party->replaying)
        review_presence(party);
}

void lobby_take(struct party *party, struct peer *peer, const struct message *message)
{
    const char *text = (const char *)message->body;
    if (message->kind == MESSAGE_CARD) {
        take_card(party, peer, message_body(message));
    } else if (message->kind == MESSAGE_CHAT && is_line(text, message->size) &&
               (message->number > peer->told || party->replaying)) {
        int seat = party->phase == PARTY_LOBBY ? -1 : peer->seat;
        node_tell_of(party, peer, (struct party_news){NEWS_CHAT, .seat = seat, .text = text});
    } else if (party->replaying) {
        return;
    } else if (message->kind == MESSAGE_ANSWER) {
        if (call_answer_of(party, peer, &(uint32_t){0}) != PARTY_UNDECIDED)
            node_tell_of(party, peer, (struct party_news){.kind = NEWS_ANSWERED});
    } else if (message->kind == MESSAGE_SIGNATURES) {
        closing_collect(party, peer);
    } else if (message->kind == MESSAGE_EVIDENCE) {
        closing_take_evidence(party, peer);
    }
}
