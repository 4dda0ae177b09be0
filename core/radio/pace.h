/* The pace of play that link settings allow, worked out before anybody plays. */
#ifndef CORE_RADIO_PACE_H
#define CORE_RADIO_PACE_H

#include "core/radio/radio.h"

/* The mean time of a turn on a clear channel, thinking apart: for two members, and for four. Where
 * the band limits airtime, it is the mean over an evening, with lobby and signing. */
struct pace {
    int64_t quick_us, slow_us;
};

/* Both are 0 if `radio` is NULL. */
struct pace pace_of(const struct radio *radio);

/* If the pace is slow, this finds legal settings for the same module that are better. It prefers a
 * neighbouring band with more airtime, which keeps the range, to a lower spreading factor.
 * For a Meshtastic node it is a faster preset, which on a public default is named in any case. */
bool pace_find_better(const struct radio *radio, struct radio *better);

/* Says the pace, the share of the air on a public default, and any better settings. */
void pace_describe(struct karst_text *text, const struct radio *radio);

#endif
