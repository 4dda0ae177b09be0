/* Walking: single steps, and the shortest way to a goal. */
#ifndef CORE_GAMES_QUEST_ROUTE_H
#define CORE_GAMES_QUEST_ROUTE_H

#include "core/games/quest/state.h"

enum { ROUTE_STEPS = 15, NO_WAY = -1, ANY_DETOUR = LAND_TILES };

/* The way of a body's next step to a goal, or NO_WAY if it is there, is as near as it can get, or
 * would have to go more than `detour` steps out of its way. Only the last step can be onto a
 * blocked tile, such as a door. The body remembers the steps after this one. */
int quest_next_step(const struct quest_land *land, struct quest_body *body, struct quest_spot goal,
                    int detour);
/* The way that most nearly points from one spot to another. */
enum quest_way quest_way_to(struct quest_spot from, struct quest_spot to);

/* Whether a body's step ends within this turn, so that it may take another or strike. */
static inline bool quest_is_steady(const struct quest_body *body)
{
    return body->stride_ms < TURN_MS;
}

/* What is left of the last step is carried over, which keeps the pace exact. */
static inline void quest_take_step(struct quest_body *body, enum quest_way way, int step_ms)
{
    body->facing = (uint8_t)way;
    body->spot = quest_next_spot(body->spot, way);
    body->step_ms = (uint16_t)step_ms;
    body->stride_ms = (uint16_t)(body->stride_ms + step_ms);
}

static inline void quest_pass_turn(struct quest_body *body)
{
    body->stride_ms = body->stride_ms > TURN_MS ? (uint16_t)(body->stride_ms - TURN_MS) : 0;
    body->reload_ms = body->reload_ms > TURN_MS ? (uint16_t)(body->reload_ms - TURN_MS) : 0;
}

#endif
