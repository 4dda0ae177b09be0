/* Bots playing whole games, as fast as the rules allow. */
#ifndef CORE_MATCH_H
#define CORE_MATCH_H

#include "core/activity.h"
#include "core/bot.h"

struct match {
    struct run run; /* holds the last state, turn and draws of a game, but no digest */
    struct agent agents[KARST_MAX_SEATS];
    unsigned followers;                 /* the seats for which bot_follows() */
    volatile struct activity *activity; /* in it, a bot's number is its seat */

    /* The caller may change these four. */
    uint32_t max_turns;
    struct buffer *log; /* if set, gets the latest game's inputs_encode() if a bot failed in it */
    bool logs_all;      /* and if none did */
    size_t (*loop)(struct karst_batch *batch); /* the bot's, if one plays every seat; or NULL */

    struct karst_batch batch;

    /* Of the latest game. */
    int outcome;                  /* KARST_PLAYING if it was cut off at max_turns */
    int64_t row[KARST_ROW_WIDTH]; /* see match_metrics() */
    int culprit;                  /* the seat whose bot failed, if one did */
};

static inline int64_t *match_metrics(struct match *match)
{
    return match->row + KARST_ROW_METRICS;
}

/* `specs` names the bot of each seat. `activity` may be NULL. */
enum karst_status match_open(struct match *match, const struct karst_setup *setup,
                             const struct karst_bot *const *bots, const char *const *specs,
                             volatile struct activity *activity, struct karst_error *error);
void match_close(struct match *match);
enum karst_status match_play(struct match *match, uint64_t seed, struct karst_error *error);
/* Plays games in the bot's loop, and gives how many it played. It stops at one that only
 * match_play() can play or explain, and gives 0 if there is no loop. */
size_t match_play_many(struct match *match, size_t count, const uint64_t *seeds,
                       int64_t (*rows)[KARST_ROW_WIDTH]);

#endif
