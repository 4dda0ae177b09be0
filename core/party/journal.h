/* What a node records for itself, so that it can resume after a crash. Each NODE record is a u8
 * kind and then:
 *
 *     0 game         the game's id, u32 the id of our log
 *     1 message      u32 the id of a log, and a whole message as one piece (message_log.h)
 *     2 vote         varint turn, u8 members, our vote, u8 1 if our entry follows: u8 size, bytes.
 *                    A request to drop our own seat says that we have left.
 *     3 members      u8 those whom a vote has kept; the steps that drop the others come next
 *     4 chat shown   u32 the id of a log, varint the number of a line that is no part of the game
 *     5 doubt        varint the turn until which we may have forgotten a vote
 *
 * Our vote and entry are saved before they are sent, so a seat never gives two inputs for a turn or
 * forgets a vote. Messages are saved so that chat is neither lost nor shown twice. */
#ifndef CORE_PARTY_JOURNAL_H
#define CORE_PARTY_JOURNAL_H

#include "core/party/node.h"

enum journal_kind {
    JOURNAL_GAME,
    JOURNAL_MESSAGE,
    JOURNAL_VOTE,
    JOURNAL_MEMBERS,
    JOURNAL_CHAT_SHOWN,
    JOURNAL_DOUBT,
};

void journal_game(struct party *party);
void journal_message(struct party *party, const struct known_node *peer,
                     const struct message *message);
void journal_vote(struct party *party);
void journal_doubt(struct party *party);
void journal_members(struct party *party, unsigned members);

#endif
