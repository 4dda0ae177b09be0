#include "core/party/peers.h"

#include <string.h>

#include "core/party/neighbours.h"
#include "core/setup.h"

struct known_node *peer_find(struct party *party, uint32_t id)
{
    for (int i = 0; i < party->peer_count; i++)
        if (party->peers[i].id == id)
            return &party->peers[i];
    return NULL;
}

static struct known_node *evict(struct party *party)
{
    struct known_node *oldest = &party->peers[1];
    for (struct known_node *peer = oldest; peer < party->peers + PARTY_MAX_PEERS; peer++)
        if (peer->heard_us < oldest->heard_us)
            oldest = peer;
    if (oldest->shown)
        return NULL;
    log_free(&oldest->log);
    FOR_EACH_LINK (link, party)
        for (int i = 0; i < link->neighbour_count; i++)
            link->neighbours[i].holds[peer_index(party, oldest)] = (struct log_mark){0};
    return oldest;
}

struct known_node *peer_find_or_add(struct party *party, uint32_t id)
{
    struct known_node *peer = peer_find(party, id);
    if (peer)
        return peer;
    peer = party->peer_count < PARTY_MAX_PEERS ? &party->peers[party->peer_count++] : evict(party);
    if (peer) {
        peer->id = id;
        peer->has_card = peer->shown = peer->answer_to_come = false;
        peer->chat_shown = peer->unrecorded = peer->at_start = 0;
        peer->seat = -1;
        peer->heard_us = LONG_AGO_US;
        memset(peer->senders, 0, sizeof peer->senders);
    }
    return peer;
}

static bool same_person(const struct karst_player *a, const struct karst_player *b)
{
    return memcmp(a->key, b->key, sizeof a->key) == 0 && strcmp(a->name, b->name) == 0;
}

bool peer_is_away(const struct known_node *peer)
{
    struct cursor away = message_body(log_latest(&peer->log, MESSAGE_AWAY));
    return get_u8(&away) == 1;
}

bool peer_is_superseded(const struct party *party, const struct known_node *peer)
{
    for (const struct known_node *other = party->peers; other < party->peers + party->peer_count;
         other++) {
        bool later =
            other->heard_us > peer->heard_us || (other->heard_us == peer->heard_us && other > peer);
        if (other != peer && (later || other == party->peers) && other->has_card &&
            same_person(&other->player, &peer->player) && !peer_is_away(other))
            return peer != party->peers;
    }
    return false;
}

bool peer_is_present(const struct party *party, const struct known_node *peer)
{
    return peer == party->peers || (peer->has_card && node_recent(party, peer->heard_us) &&
                                    !peer_is_away(peer) && !peer_is_superseded(party, peer));
}

struct invite_answer peer_answer_to(const struct known_node *peer, struct invite_id name)
{
    struct cursor in = message_body(log_latest(&peer->log, MESSAGE_ANSWER));
    struct invite_id named = {.inviter = (uint32_t)get_fixed(&in, 4)};
    named.number = (uint32_t)get_varint(&in, UINT32_MAX);
    struct invite_answer answer = {.answer = (enum party_answer)get_varint(&in, PARTY_CANNOT)};
    if (answer.answer == PARTY_JOINS)
        answer.share = get_span(&in, SHARE_SIZE);
    if (answer.answer == PARTY_CANNOT)
        answer.rules_version = (uint32_t)get_varint(&in, UINT32_MAX);
    return cursor_done(&in) && name.number && same_invite(named, name) ? answer
                                                                       : (struct invite_answer){0};
}

enum party_answer peer_answer(const struct party *party, const struct known_node *peer,
                              uint32_t *rules_version)
{
    struct invite_answer answer = peer_answer_to(peer, party->open_invite);
    *rules_version = answer.rules_version;
    return party->open_invite.number && party->open_invite.inviter == peer->id ? PARTY_JOINS
                                                                               : answer.answer;
}

static struct party_peer peer_describe(const struct party *party, const struct known_node *peer)
{
    struct party_peer seen = {
        .player = peer->player, .is_us = peer == party->peers, .seat = peer->seat};
    seen.heard_us = seen.is_us ? party->now_us : peer->heard_us;
    seen.answer = peer_answer(party, peer, &seen.rules_version);
    for (const struct node_link *link = party->links; link < party->links + PARTY_LINKS; link++) {
        const struct neighbour *neighbour = neighbours_find(party, link, peer->id);
        if (neighbour && !seen.direct) {
            seen.direct = true;
            seen.link = link->which;
            seen.inward = neighbour_signal(neighbour);
            seen.outward = neighbour->outward;
        }
    }
    return seen;
}

void peer_emit(struct party *party, const struct known_node *peer, struct party_event event)
{
    if (!peer || !peer->has_card)
        return;
    struct party_peer seen = peer_describe(party, peer);
    event.peer = &seen;
    node_emit(party, event);
}

int party_peers(const struct party *party, struct party_peer peers[PARTY_MAX_PEERS])
{
    int count = 0;
    for (int i = 0; i < party->peer_count; i++)
        if (i == 0 || party->peers[i].shown)
            peers[count++] = peer_describe(party, &party->peers[i]);
    return count;
}

const struct karst_player *party_sender(const struct party *party)
{
    return party->sender && party->sender->has_card ? &party->sender->player : NULL;
}

void peers_find_seats(struct party *party)
{
    const struct run *run = party->game.run;
    for (struct known_node *peer = party->peers; peer < party->peers + party->peer_count; peer++) {
        peer->seat = -1;
        for (int seat = 0; run && seat < run->setup.seats && peer->has_card; seat++)
            if (same_person(&run->setup.players[seat], &peer->player))
                peer->seat = seat;
    }
}

void peers_review_presence(struct party *party)
{
    /* Departures come first, since a node that restarts both goes and arrives. */
    for (int arriving = 0; arriving <= 1; arriving++)
        for (struct known_node *peer = party->peers + 1; peer < party->peers + party->peer_count;
             peer++)
            if (peer->shown != arriving && peer_is_present(party, peer) == arriving) {
                peer->shown = arriving;
                peer_emit(party, peer,
                          (struct party_event){.kind = arriving ? PARTY_EVENT_ARRIVED
                                                                : PARTY_EVENT_GONE});
            }
}

bool is_chat_line(const char *text, size_t size)
{
    return size > 0 && size <= TEXT_MAX_CHAT && strlen(text) == size && text_is_utf8(text);
}

static void take_card(struct party *party, struct known_node *peer, struct cursor in)
{
    struct karst_player player;
    player_decode(&in, &player);
    if (peer->has_card || !cursor_done(&in) || !player.has_key || !player.name[0])
        return;
    peer->player = player;
    peer->has_card = true;
    peers_find_seats(party);
    if (!party->replaying)
        peers_review_presence(party);
}

void peer_take_message(struct party *party, struct known_node *peer, const struct message *message)
{
    const char *text = (const char *)message->body;
    if (message->kind == MESSAGE_ANSWER && peer_answer_to(peer, party->game.invite).share)
        peer->answer_to_come = false;
    if (message->kind == MESSAGE_CARD) {
        take_card(party, peer, message_body(message));
    } else if (message->kind == MESSAGE_CHAT && is_chat_line(text, message->size) &&
               message->number > peer->chat_shown && !party->replaying) {
        int seat = node_chats_in_game(party, peer) ? peer->seat : -1;
        peer_emit(party, peer, (struct party_event){PARTY_EVENT_CHAT, .seat = seat, .text = text});
    } else if (message->kind == MESSAGE_ANSWER && !party->replaying &&
               peer_answer(party, peer, &(uint32_t){0}) != PARTY_UNDECIDED) {
        peer_emit(party, peer, (struct party_event){.kind = PARTY_EVENT_ANSWERED});
    }
}
