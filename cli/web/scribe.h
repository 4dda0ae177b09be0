/* Puts a game into the page's terms, live and in a replay alike: a log of its lines and events, and
 * a picture of how things stand. It gives out neither the seed nor the state. */
#ifndef CLI_WEB_SCRIBE_H
#define CLI_WEB_SCRIBE_H

#include <jansson.h>

#include "replay/text/transcript.h"

enum { SCRIBE_MAX_ENTRIES = 2000 };

/* Zeroed, it is ready for lines. */
struct scribe {
    json_t *entries[SCRIBE_MAX_ENTRIES]; /* the latest, in a ring */
    uint64_t count;                      /* that there have ever been */
};

void scribe_close(struct scribe *scribe);

/* A new game. The log goes on. */
void scribe_begin(struct scribe *scribe);
void scribe_event(struct scribe *scribe, const struct karst_game *game,
                  const struct karst_event *event);
void scribe_say(struct scribe *scribe, enum line_kind kind, const char *line);

/* The entries from number `first` on, or as many of those as it still has. */
json_t *scribe_entries(const struct scribe *scribe, uint64_t first);
json_t *scribe_picture(const struct picture *picture);

/* What does not change from turn to turn: title, rules, players, instructions, art. */
json_t *scribe_game(const struct karst_setup *setup);
/* The standings of a finished game. */
json_t *scribe_standings(const struct run *run);

#endif
