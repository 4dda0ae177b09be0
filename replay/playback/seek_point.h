/* Places from which a playback can go on. They are kept in memory only, and never stored. */
#ifndef REPLAY_PLAYBACK_SEEK_POINT_H
#define REPLAY_PLAYBACK_SEEK_POINT_H

#include <sodium.h>

#include "core/session.h"
#include "replay/playback/playback.h"

/* Where a playback is between two records: everything but the game's state. */
struct seek_position {
    uint64_t offset, chain, hash;
    bool has_hash;
    struct cursor log;
    uint32_t turn, draws;
    unsigned kinds, present, seated;
    struct karst_player players[KARST_MAX_SEATS];
    uint8_t digest[sizeof(crypto_generichash_state)];
};

void seek_position_save(struct seek_position *position, const struct playback *p);
/* This clears the playback's trouble, unless the file cannot be read there. */
void seek_position_load(const struct seek_position *position, struct playback *p);

/* A position just after the inputs of a turn, with a copy of the state and of the memory of those
 * followers that need every turn. */
struct seek_point {
    struct seek_position position;
    uint8_t bytes[];
};

enum { SEEK_MAX_POINTS = 4096, SEEK_MAX_BYTES = 48 << 20, SEEK_MIN_SPACING = 32 };

/* Room for a point at every `spacing` turns, which is as close as the limits above allow. Each is
 * filled when a playback first passes it. Zeroed, it has no room. */
struct seek_points {
    struct seek_point **slots;
    uint32_t count, spacing;
    size_t point_size, bytes_used;
};

/* Points only save time, so if memory runs out these keep fewer and report nothing. */
void seek_points_open(struct seek_points *points, const struct karst_session *session,
                      uint32_t turns);
void seek_points_close(struct seek_points *points);
/* Call this just after each turn's inputs. */
void seek_points_offer(struct seek_points *points, const struct playback *p,
                       const struct karst_session *session);
/* The last point before a turn, or NULL. */
const struct seek_point *seek_points_before(const struct seek_points *points, uint32_t turn);
void seek_point_load(const struct seek_point *point, struct playback *p,
                     struct karst_session *session);

#endif
