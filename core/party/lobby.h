/* Presence and chat. Their messages are:
 *
 *     card   a player as in a set-up, with its key; the first in every log
 *     chat   the line, in UTF-8
 *     away   u8 1 when a node stops, and 0 when it goes on with the same log */
#ifndef CORE_PARTY_LOBBY_H
#define CORE_PARTY_LOBBY_H

#include "core/party/node.h"

/* Publishes our card, or says that we are back. False if memory ran out. */
bool lobby_introduce(struct party *party);
/* Brings presence, old chat and the open invite up to date. */
void lobby_review(struct party *party);

#endif
