#include "replay/playback/seek_point.h"

#include <stdlib.h>
#include <string.h>

void seek_position_save(struct seek_position *position, const struct playback *p)
{
    *position = (struct seek_position){.offset = p->reader.offset,
                                       .chain = p->reader.chain,
                                       .hash = p->hash,
                                       .has_hash = p->has_hash,
                                       .log = p->log,
                                       .turn = p->run.turn,
                                       .draws = p->run.draws,
                                       .kinds = p->kinds,
                                       .present = p->run.present,
                                       .seated = p->run.seated};
    memcpy(position->players, p->run.setup.players, sizeof position->players);
    memcpy(position->digest, p->run.digest, sizeof position->digest);
}

void seek_position_load(const struct seek_position *position, struct playback *p)
{
    p->hash = position->hash;
    p->has_hash = position->has_hash;
    p->log = position->log;
    p->run.turn = position->turn;
    p->run.draws = position->draws;
    p->kinds = position->kinds;
    p->run.present = position->present;
    p->run.seated = position->seated;
    memcpy(p->run.setup.players, position->players, sizeof position->players);
    memcpy(p->run.digest, position->digest, sizeof position->digest);
    p->signers = 0;
    p->ended = p->held = p->drained = false;
    p->status = reader_jump(&p->reader, position->offset, position->chain, &p->error);
}

void seek_points_open(struct seek_points *points, const struct karst_session *session,
                      uint32_t turns)
{
    struct session_needs needs = session_needs(session);
    size_t size = sizeof(struct seek_point) + session->run->game->state_size + needs.memory_size;
    int64_t room = min64(SEEK_MAX_POINTS, (int64_t)(SEEK_MAX_BYTES / size));
    *points = (struct seek_points){.point_size = size};
    if (!needs.can_copy || room == 0)
        return;
    points->spacing = (uint32_t)max64(SEEK_MIN_SPACING, turns / room + 1);
    uint32_t count = turns / points->spacing + 1;
    points->slots = calloc(count, sizeof *points->slots);
    points->count = points->slots ? count : 0;
}

void seek_points_close(struct seek_points *points)
{
    for (uint32_t i = 0; i < points->count; i++)
        free(points->slots[i]);
    free(points->slots);
    *points = (struct seek_points){0};
}

void seek_points_offer(struct seek_points *points, const struct playback *p,
                       const struct karst_session *session)
{
    if (points->count == 0 || p->run.turn % points->spacing != 0)
        return;
    uint32_t slot = p->run.turn / points->spacing;
    if (slot >= points->count || points->slots[slot])
        return;
    struct seek_point *point = points->slots[slot] = malloc(points->point_size);
    if (!point)
        return;
    seek_position_save(&point->position, p);
    memcpy(point->bytes, p->run.state, p->run.game->state_size);
    session_save_memory(session, point->bytes + p->run.game->state_size);
    points->bytes_used += points->point_size;
}

const struct seek_point *seek_points_before(const struct seek_points *points, uint32_t turn)
{
    if (points->count == 0 || turn == 0)
        return NULL;
    int64_t slot = min64((turn - 1) / points->spacing, points->count - 1);
    while (slot > 0 && !points->slots[slot])
        slot--;
    return points->slots[slot];
}

void seek_point_load(const struct seek_point *point, struct playback *p,
                     struct karst_session *session)
{
    seek_position_load(&point->position, p);
    memcpy(p->run.state, point->bytes, p->run.game->state_size);
    session_load_memory(session, point->bytes + p->run.game->state_size);
}
