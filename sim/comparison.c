#include "sim/comparison.h"

#include <inttypes.h>

#include "core/text.h"
#include "replay/scores/standings.h"

void comparison_settle(struct comparison *comparison)
{
    const struct karst_game *game = comparison->variants[0].setup.game;
    int count = names_count(game->outcomes);
    memcpy(comparison->outcomes, game->outcomes, (size_t)count * sizeof *game->outcomes);
    comparison->unfinished = count;
    comparison->outcomes[count] = "unfinished";
    comparison->outcomes[count + 1] = comparison->forgiving ? "forfeit" : NULL;
    comparison->outcomes[count + 2] = NULL;

    comparison->width = 0;
    comparison->columns[comparison->width++] = "outcome";
    comparison->columns[comparison->width++] = "turns";
    for (int i = 0; i < names_count(game->metrics); i++)
        comparison->columns[comparison->width++] = game->metrics[i];
    comparison->columns[comparison->width] = NULL;
}

const char *comparison_value_name(const struct comparison *comparison, int column, int64_t value)
{
    const struct karst_game *game = comparison->variants[0].setup.game;
    if (value < 0 || value > KARST_MAX_NAMED)
        return NULL;
    if (column == 0)
        return value < COMPARISON_MAX_OUTCOMES ? comparison->outcomes[value] : NULL;
    return column > 1 && game->metric_name ? game->metric_name(column - 2, (int)value) : NULL;
}

enum karst_status worker_open(struct worker *worker, const struct comparison *comparison,
                              volatile struct activity *activity, struct karst_error *error)
{
    *worker = (struct worker){.comparison = comparison,
                              .seed = comparison->variants[0].setup.seed,
                              .has_loops = !comparison->is_contest,
                              .activity = activity};
    for (int i = 0; i < comparison->variant_count; i++) {
        const struct variant *variant = &comparison->variants[i];
        struct match *match = &worker->matches[i];
        if (activity)
            activity->variant = i;
        enum karst_status status =
            match_open(match, &variant->setup, comparison->bots, variant->specs, activity, error);
        if (status != KARST_OK) {
            worker_close(worker);
            return status;
        }
        match->max_turns = comparison->max_turns;
        match->log = &worker->logs[i];
        match->logs_all = comparison->logged;
        if (comparison->avoids_loops)
            match->loop = NULL;
        worker->has_loops &= match->loop != NULL;
    }
    return KARST_OK;
}

void worker_close(struct worker *worker)
{
    for (int variant = 0; variant < COMPARISON_MAX_VARIANTS; variant++) {
        match_close(&worker->matches[variant]);
        buffer_free(&worker->logs[variant]);
    }
}

/* Ends a game whose bot has failed, if the comparison lets that pass. */
static bool forfeit(const struct comparison *comparison, struct match *match,
                    enum karst_status status)
{
    if (status != KARST_REFUSED || !comparison->forgiving)
        return false;
    match->outcome = comparison->unfinished + 1;
    if (match->run.game->measure)
        match->run.game->measure(match->run.state, match_metrics(match));
    for (int seat = 0; seat < match->run.setup.seats; seat++)
        agent_end(&match->agents[seat], &match->run);
    return true;
}

static void compare(const struct comparison *comparison, int variant, int64_t *row)
{
    ptrdiff_t width = comparison->width;
    const int64_t *own = row + variant * width;
    int64_t *versus = row + comparison_versus_group(comparison->variant_count, variant) * width;
    versus[0] = comparison_pair(row[0], own[0]);
    for (int column = 1; column < width; column++)
        versus[column] = (int64_t)((uint64_t)own[column] - (uint64_t)row[column]);
}

/* Counts the bots that ranked first in each of a contest's games. One that forfeited comes last. */
__attribute__((noinline)) static void judge(const struct worker *worker, int64_t *row)
{
    const struct comparison *comparison = worker->comparison;
    int count = comparison->variant_count, width = comparison->width;
    memset(row + contest_column(count, width, 0), 0, sizeof *row * CONTEST_WIDTH * count);
    for (int variant = 0; variant < count; variant++) {
        const struct match *match = &worker->matches[variant];
        struct standing rows[KARST_MAX_SEATS];
        unsigned first = 0;
        for (int i = 0, ranked = standings_of(&match->run, rows), place = 0; i < ranked; i++) {
            if (match->outcome > comparison->unfinished && rows[i].seat == match->culprit)
                continue;
            place = place ? place : rows[i].place;
            first |= rows[i].place == place ? seat_bit(rows[i].seat) : 0;
        }
        FOR_EACH_SEAT (seat, first) {
            int64_t *own = row + contest_column(count, width, contest_bot(count, variant, seat));
            own[CONTEST_FIRST]++;
            own[CONTEST_ALONE] += seats_count(first) == 1;
        }
    }
}

/* Plays a game of code that is not trusted to keep to its own table. */
__attribute__((noinline)) static enum karst_status play_watched(struct worker *worker, int variant,
                                                                uint64_t index, uint64_t seed,
                                                                struct karst_error *error)
{
    struct match *match = &worker->matches[variant];
    *worker->activity = (struct activity){index, .variant = variant};
    enum karst_status status = match_play(match, seed, error);
    if (status == KARST_OK &&
        (match->outcome < KARST_PLAYING || match->outcome >= worker->comparison->unfinished))
        return fail(error, KARST_DAMAGED, "outcome() gives %d, which is not in .outcomes",
                    match->outcome);
    return status;
}

enum karst_status worker_play(struct worker *worker, uint64_t index, int64_t *row,
                              struct karst_error *error)
{
    const struct comparison *comparison = worker->comparison;
    uint64_t seed = dice_game_seed(worker->seed, index);
    int64_t *own = row;
    for (int variant = 0; variant < comparison->variant_count;
         variant++, own += comparison->width) {
        struct match *match = &worker->matches[variant];
        enum karst_status status = worker->activity
                                       ? play_watched(worker, variant, index, seed, error)
                                       : match_play(match, seed, error);
        if (status != KARST_OK && !forfeit(comparison, match, status)) {
            worker->failed_variant = variant;
            error_prefix(error, "game %" PRIu64 " (seed %" PRIu64 ")", index, seed);
            return status;
        }
        own[0] = match->outcome == KARST_PLAYING ? comparison->unfinished : match->outcome;
        own[1] = match->run.turn;
        for (int column = 2; column < comparison->width; column++)
            own[column] = match_metrics(match)[column - 2];
        if (variant > 0)
            compare(comparison, variant, row);
    }
    if (comparison->is_contest)
        judge(worker, row);
    return KARST_OK;
}

/* Gives how many of the games a variant's loop played to an outcome of the game's. */
static size_t play_ahead(struct worker *worker, int variant, const uint64_t *seeds, size_t count)
{
    int unfinished = worker->comparison->unfinished;
    count = match_play_many(&worker->matches[variant], count, seeds, worker->rows[variant]);
    for (size_t i = 0; i < count; i++) {
        int64_t *outcome = &worker->rows[variant][i][KARST_ROW_OUTCOME];
        if (*outcome < KARST_PLAYING || *outcome >= unfinished)
            return i;
        *outcome = *outcome == KARST_PLAYING ? unfinished : *outcome;
    }
    return count;
}

uint64_t worker_play_many(struct worker *worker, uint64_t first, uint64_t end, int64_t *row,
                          struct tally *tally)
{
    const struct comparison *comparison = worker->comparison;
    uint64_t seeds[WORKER_GAMES_AT_ONCE];
    size_t count = end - first < COUNT(seeds) ? (size_t)(end - first) : COUNT(seeds);
    if (!worker->has_loops)
        return 0;
    for (size_t i = 0; i < count; i++)
        seeds[i] = dice_game_seed(worker->seed, first + i);
    if (worker->activity)
        *worker->activity = (struct activity){.game = first};
    for (int variant = 0; variant < comparison->variant_count; variant++)
        count = play_ahead(worker, variant, seeds, count);
    /* A loop that cannot play these rules, or whose bot fails, would waste the games ahead. */
    worker->has_loops = count > 0;

    if (comparison->variant_count == 1) {
        tally_add_many(tally, worker->rows[0][0], KARST_ROW_WIDTH, count, first);
        return count;
    }
    for (size_t i = 0; i < count; i++) {
        for (int variant = 0; variant < comparison->variant_count; variant++) {
            for (int column = 0; column < comparison->width; column++)
                row[variant * comparison->width + column] = worker->rows[variant][i][column];
            if (variant > 0)
                compare(comparison, variant, row);
        }
        tally_add(tally, row, first + i);
    }
    return count;
}
