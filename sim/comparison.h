/* A comparison has one or more variants, each a choice of bots, play game i from the same seed.
 *
 * A game's row is made of groups of columns, each an outcome and then the metrics, with `turns`
 * first. There is a group for each variant. Each variant after the first then has another, which
 * compares it with the first: a code for the pair of outcomes, and how much greater each metric
 * was.
 *
 * In a contest the variants are the rotations of the first one's bots, and each of those bots then
 * has two more columns: in how many of the rotations it ranked first, and first alone. */
#ifndef SIM_COMPARISON_H
#define SIM_COMPARISON_H

#include "core/match.h"
#include "sim/tally.h"

enum {
    COMPARISON_MAX_VARIANTS = 8,
    COMPARISON_MAX_OUTCOMES = KARST_MAX_OUTCOMES + 2,
    COMPARISON_MAX_WIDTH = 2 + KARST_MAX_METRICS,
};

struct variant {
    const char *name;
    struct karst_setup setup;           /* settled, with the seed of the batch */
    const char *specs[KARST_MAX_SEATS]; /* each seat's bot, as NAME or NAME:ARGUMENT */
    char spec_storage[KARST_MAX_SEATS][1024];
};

struct comparison {
    const struct karst_bot *const *bots;
    int variant_count;
    struct variant variants[COMPARISON_MAX_VARIANTS];
    uint32_t max_turns;
    bool forgiving; /* a bot that fails forfeits that game, and the batch goes on */
    bool is_contest;
    bool logged;       /* every game's inputs are wanted */
    bool avoids_loops; /* no bot's loop is used, so that a crash can be placed */

    /* comparison_settle() fills in the rest. The lists of names end with NULL. */
    const char *outcomes[COMPARISON_MAX_OUTCOMES + 1]; /* with "unfinished" and "forfeit" */
    const char *columns[COMPARISON_MAX_WIDTH + 1];     /* of a group */
    int width, unfinished;
};

void comparison_settle(struct comparison *comparison);
/* The name of a value in a column of a group: an outcome's, or one that the game gives to a
 * metric's value. NULL if it has none. */
const char *comparison_value_name(const struct comparison *comparison, int column, int64_t value);

static inline int comparison_group_count(int variant_count)
{
    return 2 * variant_count - 1;
}

enum { CONTEST_FIRST, CONTEST_ALONE, CONTEST_WIDTH };

/* Gives where a bot's columns begin in a contest. With `variant_count` it gives their end. */
static inline int contest_column(int variant_count, int width, int bot)
{
    return comparison_group_count(variant_count) * width + bot * CONTEST_WIDTH;
}

/* Gives the bot in a seat of a contest's variant, by its seat in the first. */
static inline int contest_bot(int variant_count, int variant, int seat)
{
    return (seat + variant) % variant_count;
}

/* Gives the group that compares a variant with the first. */
static inline int comparison_versus_group(int variant_count, int variant)
{
    return variant_count + variant - 1;
}

static inline int comparison_pair(int64_t first_outcome, int64_t outcome)
{
    return (int)(first_outcome * COMPARISON_MAX_OUTCOMES + outcome);
}

enum { WORKER_GAMES_AT_ONCE = 64 };

/* A worker plays a comparison on one thread, and holds each variant's latest game. */
struct worker {
    const struct comparison *comparison;
    uint64_t seed;                      /* of the batch */
    volatile struct activity *activity; /* or NULL */
    int failed_variant;
    struct match matches[COMPARISON_MAX_VARIANTS];
    struct buffer logs[COMPARISON_MAX_VARIANTS]; /* whole if `logged`, or if a bot failed */
    bool has_loops;                              /* worker_play_many() can play */
    int64_t rows[COMPARISON_MAX_VARIANTS][WORKER_GAMES_AT_ONCE][KARST_ROW_WIDTH];
};

enum karst_status worker_open(struct worker *worker, const struct comparison *comparison,
                              volatile struct activity *activity, struct karst_error *error);
void worker_close(struct worker *worker);
enum karst_status worker_play(struct worker *worker, uint64_t index, int64_t *row,
                              struct karst_error *error);
/* Adds some games from `first` on to a tally, by the bots' loops, and keeps no log or state of
 * them. Gives how many, which is 0 if worker_play() must play the first. */
uint64_t worker_play_many(struct worker *worker, uint64_t first, uint64_t end, int64_t *row,
                          struct tally *tally);

#endif
