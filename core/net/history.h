/* The last two seconds of a member's steps, each with the state that it began from. Hashes are
 * compared only once a second, so when one differs this is what becomes the evidence. */
#ifndef CORE_NET_HISTORY_H
#define CORE_NET_HISTORY_H

#include "core/run.h"

/* A zeroed one may be closed. */
struct net_history {
    struct past_step *steps;
    uint8_t *states;
    size_t capacity;
    uint64_t count; /* since it was last cleared, by setting this to 0 */
};

bool history_open(struct net_history *history, const struct karst_game *game);
void history_close(struct net_history *history);
/* Notes a step that the run is about to take. */
void history_add(struct net_history *history, const struct run *run, const struct step *step);
/* The steps that it holds. */
size_t history_size(const struct net_history *history);
/* Encodes the evidence of one of them, the oldest first, by playing it again on `scratch`. */
void history_evidence(const struct net_history *history, size_t index, int seat,
                      struct run *scratch, struct buffer *out);

#endif
