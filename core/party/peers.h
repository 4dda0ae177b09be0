/* The nodes that we know of, and what their logs say of them. */
#ifndef CORE_PARTY_PEERS_H
#define CORE_PARTY_PEERS_H

#include "core/party/node.h"

static inline int peer_index(const struct party *party, const struct known_node *peer)
{
    return (int)(peer - party->peers);
}

struct known_node *peer_find(struct party *party, uint32_t id);
/* A new peer may replace one that has gone. NULL if the table is full of those that are present. */
struct known_node *peer_find_or_add(struct party *party, uint32_t id);
/* Whether it has said goodbye. */
bool peer_is_away(const struct known_node *peer);
/* A node that restarts has a new log, and only its latest counts. */
bool peer_is_superseded(const struct party *party, const struct known_node *peer);
bool peer_is_present(const struct party *party, const struct known_node *peer);

struct invite_answer {
    enum party_answer answer;
    const uint8_t *share;   /* of PARTY_JOINS */
    uint32_t rules_version; /* of PARTY_CANNOT */
};

struct invite_answer peer_answer_to(const struct known_node *peer, struct invite_id name);
/* Its answer to the open invite. The inviter counts as joining. */
enum party_answer peer_answer(const struct party *party, const struct known_node *peer,
                              uint32_t *rules_version);

/* Emits an event with its `peer` filled in, unless the peer is NULL or has no name yet. */
void peer_emit(struct party *party, const struct known_node *peer, struct party_event event);
/* Acts on a new card, line of chat or answer, and ignores other messages. */
void peer_take_message(struct party *party, struct known_node *peer, const struct message *message);
bool is_chat_line(const char *text, size_t size);

/* Matches each peer with its seat in the latest game. */
void peers_find_seats(struct party *party);
/* Emits an event for each peer that has arrived or gone. */
void peers_review_presence(struct party *party);

#endif
