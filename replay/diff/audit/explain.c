/* This is the Viterbi algorithm, run backwards. After each roll, cell N holds the best score that
 * the rolls from there on can get if they begin at output N. A roll that fits gains its bits, and
 * each fault costs about as many bits as it is rare, so faults may lie close together and a result
 * that fits by chance does not decide the matter. Scores are in half bits. */
#include "replay/diff/audit/explain.h"

enum {
    HORIZON_OUTPUTS = 2 * ROLL_OUTPUTS_MAX,
    WRONG_COST = 12,
    STRAY_COST = 26,      /* of a draw that used no output */
    SHORT_SKIP_COST = 23, /* and 1 more for each output */
    LONG_SKIP_COST = 22,  /* and 2 more for each doubling of the reach */
    IMPOSSIBLE = -1000000,
};

void horizon_take(struct horizon *horizon, struct roll_queue *queue, int first, int bits)
{
    horizon->count = horizon->outputs = horizon->bits = 0;
    for (const struct roll *roll; first + horizon->count < ROLLS_AHEAD && horizon->bits < bits &&
                                  horizon->outputs < HORIZON_OUTPUTS &&
                                  (roll = rolls_peek(queue, first + horizon->count));) {
        horizon->rolls[horizon->count++] = roll;
        horizon->outputs += roll->outputs;
        horizon->bits += roll->bits;
    }
}

static int max_int(int a, int b)
{
    return a > b ? a : b;
}

struct fault_costs {
    int wrong, short_skip, long_skip;
};

static int doublings(int64_t number)
{
    return 63 - __builtin_clzll((uint64_t)number + 1);
}

/* A trace that has had more skips than wrong results is likely to go on so. */
static struct fault_costs costs_of(struct explanation_request request)
{
    int lean = (int)min64(doublings(request.skips / (request.wrong + 1)), 4);
    return (struct fault_costs){WRONG_COST + 3 * lean, SHORT_SKIP_COST - 3 * lean,
                                LONG_SKIP_COST + 2 * (doublings(request.reach) + 1)};
}

/* The score if the roll is played at an output, given those of the rolls after it. */
static int score_played(const struct roll *roll, const uint64_t *outputs, const int *cells, int at,
                        struct fault_costs costs)
{
    return cells[at + roll->outputs] +
           (roll_fits(roll, outputs + at) ? 2 * roll->bits : -costs.wrong);
}

/* Lets a skip come before the roll whose scores are in cells 0 to `last`. */
static void allow_skips(int *cells, int last, struct fault_costs costs)
{
    for (int at = last, by_short = IMPOSSIBLE, by_long = IMPOSSIBLE; at >= 0; at--) {
        int here = cells[at];
        cells[at] = max_int(here, max_int(by_short, by_long));
        by_short = max_int(by_short, here - costs.short_skip) - 1;
        by_long = max_int(by_long, here - costs.long_skip);
    }
}

bool explain(const struct horizon *horizon, const uint64_t *outputs,
             struct explanation_request request, struct buffer *scratch, struct explanation *found)
{
    int last = request.reach + horizon->outputs;
    struct fault_costs costs = costs_of(request);
    int *cells = (void *)buffer_reserve(scratch, (size_t)(last + 1) * sizeof *cells);
    if (!cells)
        return false;
    memset(cells, 0, (size_t)(last + 1) * sizeof *cells);
    for (int i = horizon->count - 1; i > 0; i--) {
        last -= horizon->rolls[i]->outputs;
        for (int at = 0; at <= last; at++)
            cells[at] = max_int(score_played(horizon->rolls[i], outputs, cells, at, costs),
                                cells[at] - STRAY_COST);
        allow_skips(cells, last, costs);
    }

    const struct roll *roll = horizon->rolls[0];
    *found = (struct explanation){.score = score_played(roll, outputs, cells, 0, costs)};
    if (cells[0] - STRAY_COST > found->score)
        *found = (struct explanation){.uses_none = true, .score = cells[0] - STRAY_COST};
    /* A skip here costs 1 less than after the roll, which settles a tie between the two. */
    for (int at = 1; at <= request.reach; at++) {
        int cost = (int)min64(costs.short_skip + at, costs.long_skip) - 1;
        int score = score_played(roll, outputs, cells, at, costs) - cost;
        if (score > found->score)
            *found = (struct explanation){.skipped = at, .score = score};
    }
    found->score /= 2;
    return true;
}
