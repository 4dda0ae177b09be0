/* A party's events and status in words, as transcript.h does for its game. All of it is escaped,
 * and none of it gives another seat's input. */
#ifndef REPLAY_TEXT_PARTY_TEXT_H
#define REPLAY_TEXT_PARTY_TEXT_H

#include "core/party/party.h"

/* The commands that the reader is to be told of. A node that answers by itself needs neither. */
struct party_prompts {
    bool for_invites, for_drops;
};

/* Says nothing for an arrival or for chat, nor for the events that only a recording needs. */
void party_text_event(struct karst_text *text, const struct party *party,
                      const struct party_event *event, struct party_prompts prompts);
/* What the party is waiting for. In the lobby it suggests inviting to `usual_game`. `is_meeting`
 * means that frames of the party have come, but no name yet. */
void party_text_status(struct karst_text *text, const struct party *party, int64_t now_us,
                       const struct karst_game *usual_game, bool is_meeting);

/* These phrases last until the end of the enclosing block. */
#define PHRASE(function, ...) function(text_over((char[2048]){0}, 2048), __VA_ARGS__)
#define SEAT_NAMES(game, seats) PHRASE(phrase_seats, game, seats)
#define DURATION(span_us) PHRASE(phrase_duration, span_us)
#define SIGNAL(signal) PHRASE(phrase_signal, signal)
/* Why our next frame waits: "to spread your airtime over the hour (74% is left)". */
#define WAIT_REASON(traffic) PHRASE(phrase_wait_reason, traffic)
/* The start of a key, short enough to read aloud: "3fa1 09c2 77de 5b10". */
#define SHORT_KEY(player) PHRASE(phrase_key, player)

const char *phrase_seats(struct karst_text text, const struct party_game *game, unsigned seats);
const char *phrase_duration(struct karst_text text, int64_t span_us);
const char *phrase_signal(struct karst_text text, struct party_signal signal);
const char *phrase_wait_reason(struct karst_text text, struct party_traffic traffic);
const char *phrase_key(struct karst_text text, const struct karst_player *player);

#endif
