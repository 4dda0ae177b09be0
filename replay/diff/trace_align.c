/* This is the edit-distance search of Ukkonen and Myers: for each cost in turn, it finds how far
 * along each diagonal of the edit graph that cost can get. Its time grows with the square of the
 * number of differences, not of draws.
 *
 * It has two methods. If an engine's results stay the same after a missing draw, they show which of
 * many identical calls is missing, so BY_RESULT makes a changed result cost as much as a missing
 * draw. If a missing draw shifts every later result, results only mislead, so BY_CALL makes a
 * changed result free.
 *
 * Each method has a budget of steps, which grows with every draw aligned. Traces that have nothing
 * in common use it up, and are then aligned a short way at a time, in linear time overall. */
#include "replay/diff/trace_align.h"

#include <stdlib.h>
#include <string.h>

enum align_method { BY_RESULT, BY_CALL, METHODS };

enum { STEPS_SAVED_MAX = 4 * ALIGN_REACH * ALIGN_REACH, STEPS_PER_DRAW = 64, NOWHERE = -2 };

struct aligner {
    struct alignment found[METHODS];
    int64_t budget[METHODS];
    uint64_t unpaired[2][ALIGN_WINDOW]; /* for count_moves() */
    /* Diagonal k holds the points where x - y = k, with x draws of A and y of B used up. A front is
     * the furthest x on each, for one cost. */
    int fronts[2][2 * ALIGN_REACH + 5];
    /* The move that led to each diagonal at each cost, in two bits. */
    uint8_t trail[(ALIGN_REACH + 1) * (ALIGN_REACH + 1) / 4 + 1];
};

struct align_search {
    struct aligner *aligner;
    struct stretch a, b;
    enum align_method method;
    int cost, diagonal; /* of the best point so far */
    int progress;       /* its x + y */
    bool arrived;
};

struct aligner *aligner_new(void)
{
    struct aligner *aligner = calloc(1, sizeof *aligner);
    if (aligner)
        aligner_reset(aligner);
    return aligner;
}

void aligner_reset(struct aligner *aligner)
{
    aligner->budget[BY_RESULT] = aligner->budget[BY_CALL] = STEPS_SAVED_MAX;
}

void aligner_free(struct aligner *aligner)
{
    free(aligner);
}

static void trail_put(uint8_t *trail, int cost, int diagonal, enum align_move move)
{
    int at = cost * cost + cost + diagonal, shift = at % 4 * 2;
    trail[at / 4] = (uint8_t)((trail[at / 4] & ~(3U << shift)) | (unsigned)move << shift);
}

static enum align_move trail_get(const uint8_t *trail, int cost, int diagonal)
{
    int at = cost * cost + cost + diagonal;
    return (enum align_move)(trail[at / 4] >> at % 4 * 2 & 3);
}

/* How many pairs from (x, y) on cost nothing. */
static inline int free_pairs(const struct align_search *search, int x, int y)
{
    const struct token *a = search->a.tokens + x, *b = search->b.tokens + y;
    int limit = (int)min64(search->a.count - x, search->b.count - y), count = 0;
    while (count < limit && (search->method == BY_CALL ? a[count].call == b[count].call
                                                       : a[count].whole == b[count].whole))
        count++;
    return count;
}

/* The furthest x on a diagonal that one paid move from the last front gives, or NOWHERE. */
static inline int paid_move(const struct align_search *search, const int *last, int diagonal,
                            enum align_move *move)
{
    int best = NOWHERE, x = last[diagonal];
    if (x >= 0 && x < search->a.count && x - diagonal < search->b.count &&
        search->a.tokens[x].call == search->b.tokens[x - diagonal].call)
        best = x + 1;
    *move = ALIGN_BOTH;
    x = last[diagonal - 1];
    if (x >= 0 && x < search->a.count && x + 1 > best) {
        best = x + 1;
        *move = ALIGN_ONLY_A;
    }
    x = last[diagonal + 1];
    if (x > best && x - diagonal <= search->b.count) {
        best = x;
        *move = ALIGN_ONLY_B;
    }
    return best;
}

static void note_point(struct align_search *search, int cost, int x, int y)
{
    bool a_done = x == search->a.count, b_done = y == search->b.count;
    bool arrived = (a_done && (b_done || search->a.open)) || (b_done && search->b.open);
    if (arrived != search->arrived ? arrived : x + y > search->progress) {
        search->cost = cost;
        search->diagonal = x - y;
        search->progress = x + y;
        search->arrived = arrived;
    }
}

static void advance_fronts(struct align_search *search)
{
    struct aligner *aligner = search->aligner;
    int64_t *budget = &aligner->budget[search->method];
    for (int cost = 0; !search->arrived && cost <= ALIGN_REACH; cost++) {
        if (*budget <= 0 && cost > STEPS_PER_DRAW)
            break;
        int *front = aligner->fronts[cost % 2] + ALIGN_REACH + 2;
        const int *last = aligner->fronts[1 - cost % 2] + ALIGN_REACH + 2;
        int low = (int)max64(-cost, -search->b.count), high = (int)min64(cost, search->a.count);
        int64_t steps = high - low + 1;
        front[low - 2] = front[low - 1] = front[high + 1] = front[high + 2] = NOWHERE;
        for (int diagonal = low; diagonal <= high; diagonal++) {
            enum align_move move = ALIGN_BOTH;
            int x = cost == 0 ? 0 : paid_move(search, last, diagonal, &move);
            if (x != NOWHERE) {
                int pairs = free_pairs(search, x, x - diagonal);
                x += pairs;
                steps += pairs;
                trail_put(aligner->trail, cost, diagonal, move);
                note_point(search, cost, x, x - diagonal);
            }
            front[diagonal] = x;
        }
        *budget = max64(0, *budget - steps);
    }
}

/* An alignment as it is written out, and the point that it has got to. */
struct align_path {
    struct alignment *alignment;
    int x, y;
};

static void extend(struct align_path *path, const struct align_search *search, enum align_move move,
                   int times)
{
    struct alignment *alignment = path->alignment;
    for (; times > 0; times--) {
        if (move != ALIGN_BOTH)
            alignment->unpaired++;
        else if (search->a.tokens[path->x].whole == search->b.tokens[path->y].whole)
            alignment->equal++;
        else
            alignment->changed++;
        alignment->moves[alignment->count++] = (uint8_t)move;
        path->x += move != ALIGN_ONLY_B;
        path->y += move != ALIGN_ONLY_A;
    }
}

/* Follows the trail back from the best point, and then walks it forwards. */
static void write_out(const struct align_search *search, struct align_path *path)
{
    uint8_t paid[ALIGN_REACH + 1];
    for (int cost = search->cost, diagonal = search->diagonal; cost > 0; cost--) {
        paid[cost] = (uint8_t)trail_get(search->aligner->trail, cost, diagonal);
        diagonal += (paid[cost] == ALIGN_ONLY_B) - (paid[cost] == ALIGN_ONLY_A);
    }
    extend(path, search, ALIGN_BOTH, free_pairs(search, 0, 0));
    for (int cost = 1; cost <= search->cost; cost++) {
        extend(path, search, (enum align_move)paid[cost], 1);
        extend(path, search, ALIGN_BOTH, free_pairs(search, path->x, path->y));
    }
}

/* Equal draws at the ends are set aside first, so a single gap of any size costs no search. */
static int equal_tail(struct stretch a, struct stretch b)
{
    int shorter = (int)min64(a.count, b.count), head = 0, tail = 0;
    if (a.open || b.open)
        return 0;
    while (head < shorter && a.tokens[head].whole == b.tokens[head].whole)
        head++;
    while (head + tail < shorter &&
           a.tokens[a.count - 1 - tail].whole == b.tokens[b.count - 1 - tail].whole)
        tail++;
    return tail;
}

static struct alignment *align(struct aligner *aligner, struct stretch a, struct stretch b,
                               enum align_method method)
{
    struct alignment *alignment = &aligner->found[method];
    alignment->count = alignment->equal = alignment->changed = alignment->unpaired = 0;
    struct align_path path = {.alignment = alignment};
    struct align_search search = {
        .aligner = aligner, .a = a, .b = b, .method = method, .progress = -1};
    int tail = equal_tail(a, b);
    search.a.count -= tail;
    search.b.count -= tail;

    int head = free_pairs(&search, 0, 0);
    if ((head == search.a.count && !a.open) || (head == search.b.count && !b.open)) {
        extend(&path, &search, ALIGN_BOTH, head);
        extend(&path, &search, ALIGN_ONLY_A, search.a.count - head);
        extend(&path, &search, ALIGN_ONLY_B, search.b.count - head);
        search.arrived = true;
    } else {
        advance_fronts(&search);
        write_out(&search, &path);
    }
    if (search.arrived)
        extend(&path, &search, ALIGN_BOTH, tail);
    alignment->complete = search.arrived;
    return alignment;
}

static bool results_hold(const struct alignment *alignment)
{
    return alignment->equal >= 4 * alignment->changed && alignment->equal >= alignment->unpaired;
}

static int by_value(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* How many of A's unpaired draws are unpaired in B too, result and all. */
static int count_moves(struct aligner *aligner, const struct alignment *alignment, struct stretch a,
                       struct stretch b)
{
    uint64_t *in_a = aligner->unpaired[0], *in_b = aligner->unpaired[1];
    size_t count_a = 0, count_b = 0;
    for (int i = 0, x = 0, y = 0; i < alignment->count; i++) {
        enum align_move move = alignment->moves[i];
        if (move == ALIGN_ONLY_A)
            in_a[count_a++] = a.tokens[x].whole;
        if (move == ALIGN_ONLY_B)
            in_b[count_b++] = b.tokens[y].whole;
        x += move != ALIGN_ONLY_B;
        y += move != ALIGN_ONLY_A;
    }
    qsort(in_a, count_a, sizeof *in_a, by_value);
    qsort(in_b, count_b, sizeof *in_b, by_value);
    int moves = 0;
    while (count_a > 0 && count_b > 0) {
        int order = by_value(&in_a[count_a - 1], &in_b[count_b - 1]);
        moves += order == 0;
        count_a -= order >= 0;
        count_b -= order <= 0;
    }
    return moves;
}

/* A draw that moves among identical calls shifts every result in between. Results from a small
 * range also match by chance, so a move is accepted only if it leaves far fewer differences. */
static bool moves_explain(struct aligner *aligner, struct stretch a, struct stretch b)
{
    const struct alignment *by_result = &aligner->found[BY_RESULT],
                           *by_call = &aligner->found[BY_CALL];
    int moves = count_moves(aligner, by_result, a, b);
    return by_result->unpaired - 2 * moves <= by_call->unpaired &&
           3 * moves <= by_call->changed - by_result->changed + by_call->unpaired;
}

static struct alignment *best_alignment(struct aligner *aligner, struct stretch a, struct stretch b)
{
    struct alignment *by_result = align(aligner, a, b, BY_RESULT);
    if (a.open || b.open || !by_result->complete)
        return results_hold(by_result) ? by_result : align(aligner, a, b, BY_CALL);
    if (by_result->unpaired == abs(a.count - b.count))
        return by_result;
    struct alignment *by_call = align(aligner, a, b, BY_CALL);
    bool fewer = by_call->complete && by_call->unpaired < by_result->unpaired;
    return fewer && !moves_explain(aligner, a, b) ? by_call : by_result;
}

const struct alignment *aligner_run(struct aligner *aligner, struct stretch a, struct stretch b)
{
    struct alignment *best = best_alignment(aligner, a, b);
    /* Near a cut-off end a gap cannot be told from a change: leave that part for the next call. */
    if (best->complete && (a.open || b.open))
        best->count -= best->count / 2;
    for (int method = 0; method < METHODS; method++)
        aligner->budget[method] =
            min64(STEPS_SAVED_MAX, aligner->budget[method] + 2 * STEPS_PER_DRAW * best->count);
    return best;
}
