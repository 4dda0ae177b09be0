/* Games as trials: one or more sides, each a bot, play game i from the same seed.
 *
 * A row is made of groups of columns, each an outcome and then the metrics, with `turns` first.
 * There is a group for each side. Then each side after the first has another, which compares it
 * with the first: a code for the pair of outcomes, and how much greater each metric was. */
#ifndef SIM_CONTEST_H
#define SIM_CONTEST_H

#include "core/match.h"

enum {
    CONTEST_MAX_SIDES = 8,
    CONTEST_MAX_OUTCOMES = KARST_MAX_OUTCOMES + 2,
    CONTEST_MAX_WIDTH = 2 + KARST_MAX_METRICS,
};

struct side {
    const char *name;
    struct karst_setup setup; /* settled, with the seed of the batch */
    const char *specs[KARST_MAX_SEATS];
};

struct contest {
    const struct karst_bot *const *bots;
    int side_count;
    struct side sides[CONTEST_MAX_SIDES];
    uint32_t max_turns;
    bool forgiving; /* a bot that fails forfeits that game, and the batch goes on */
    bool logged;    /* every game's inputs are wanted */

    /* contest_settle() fills in the rest. The lists of names end with NULL. */
    const char *outcomes[CONTEST_MAX_OUTCOMES + 1]; /* the game's, "unfinished", maybe "forfeit" */
    const char *columns[CONTEST_MAX_WIDTH + 1];     /* of a group */
    int width, unfinished;
};

void contest_settle(struct contest *contest);

static inline int contest_group_count(int side_count)
{
    return 2 * side_count - 1;
}

/* The group that compares a side with the first. */
static inline int contest_versus_group(int side_count, int side)
{
    return side_count + side - 1;
}

static inline int contest_pair(int64_t first_outcome, int64_t outcome)
{
    return (int)(first_outcome * CONTEST_MAX_OUTCOMES + outcome);
}

/* One thread's means of playing a contest. It holds each side's latest game. */
struct arena {
    const struct contest *contest;
    uint64_t seed;                  /* of the batch */
    uint64_t next_index, next_seed; /* worked out a game early, when nothing waits for it */
    int failed_side;
    struct match matches[CONTEST_MAX_SIDES];
    /* Kept if the contest is logged, and for any bot that lacks a fast loop, in case it fails. */
    struct buffer logs[CONTEST_MAX_SIDES];
};

enum karst_status arena_open(struct arena *arena, const struct contest *contest,
                             struct karst_error *error);
void arena_close(struct arena *arena);
enum karst_status arena_play(struct arena *arena, uint64_t index, int64_t *row,
                             struct karst_error *error);

#endif
