/* Says which of a game's functions is running, so that a crash or an endless loop can be placed.
 * It is written before each call, to memory that another process reads. */
#ifndef CORE_ACTIVITY_H
#define CORE_ACTIVITY_H

#include "core/base.h"

enum call {
    CALL_NONE,
    CALL_LOOP, /* a bot's loop: any function, in `game` or one of the next few games */
    CALL_SETTLE,
    CALL_FIELDS,
    CALL_START,
    CALL_OUTCOME,
    CALL_DUE,
    CALL_OBSERVE,
    CALL_CHECK,
    CALL_APPLY,
    CALL_JOIN,
    CALL_LEAVE,
    CALL_RESTORE,
    CALL_MEASURE,
    CALL_SCORE,
    CALL_EARNED,
    CALL_HAUL,
    CALL_RANDOM,
    CALL_ACTION,
    CALL_FORMAT,
    CALL_PARSE,
    CALL_WORDS,
    CALL_INSTRUCTIONS,
    CALL_AUDIENCE,
    CALL_DRAWING,
    CALL_BOT_OPEN, /* this and the rest are a bot's */
    CALL_BOT_BEGIN,
    CALL_BOT_EVENT,
    CALL_BOT_CHOOSE,
    CALL_BOT_ADVISE,
    CALL_BOT_END,
    CALL_COUNT
};

struct activity {
    uint64_t game;
    uint32_t turn; /* the one being played */
    enum call call;
    int variant, bot; /* which set-up and which bot, as the caller numbers them */
};

/* These do nothing if `activity` is NULL. */
static inline void activity_call(volatile struct activity *activity, enum call call)
{
    if (activity)
        activity->call = call;
}

static inline void activity_bot_call(volatile struct activity *activity, enum call call, int bot)
{
    if (activity) {
        activity->bot = bot;
        activity->call = call;
    }
}

static inline void activity_turn(volatile struct activity *activity, uint32_t turn)
{
    if (activity)
        activity->turn = turn;
}

#endif
