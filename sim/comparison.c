#include "sim/comparison.h"

#include <inttypes.h>

#include "core/text.h"

void contest_settle(struct contest *contest)
{
    const struct karst_game *game = contest->sides[0].setup.game;
    int count = names_count(game->outcomes);
    memcpy(contest->outcomes, game->outcomes, (size_t)count * sizeof *game->outcomes);
    contest->unfinished = count;
    contest->outcomes[count] = "unfinished";
    contest->outcomes[count + 1] = contest->forgiving ? "forfeit" : NULL;
    contest->outcomes[count + 2] = NULL;

    contest->width = 0;
    contest->columns[contest->width++] = "outcome";
    contest->columns[contest->width++] = "turns";
    for (int i = 0; i < names_count(game->metrics); i++)
        contest->columns[contest->width++] = game->metrics[i];
    contest->columns[contest->width] = NULL;
}

enum karst_status arena_open(struct arena *arena, const struct contest *contest,
                             struct karst_error *error)
{
    *arena = (struct arena){
        .contest = contest, .seed = contest->sides[0].setup.seed, .next_index = UINT64_MAX};
    for (int i = 0; i < contest->side_count; i++) {
        const struct side *side = &contest->sides[i];
        struct match *match = &arena->matches[i];
        enum karst_status status =
            match_open(match, &side->setup, contest->bots, side->specs, error);
        if (status != KARST_OK) {
            arena_close(arena);
            return status;
        }
        match->max_turns = contest->max_turns;
        if (contest->logged || !match->fast_loop)
            match->log = &arena->logs[i];
    }
    return KARST_OK;
}

void arena_close(struct arena *arena)
{
    for (int side = 0; side < CONTEST_MAX_SIDES; side++) {
        match_close(&arena->matches[side]);
        buffer_free(&arena->logs[side]);
    }
}

/* Ends a game whose bot has failed, if the contest lets that pass. */
static bool forfeit(const struct contest *contest, struct match *match, enum karst_status status)
{
    if (status != KARST_REFUSED || !contest->forgiving)
        return false;
    match->outcome = contest->unfinished + 1;
    if (match->run.game->measure)
        match->run.game->measure(match->run.state, match->metrics);
    for (int seat = 0; seat < match->run.setup.seats; seat++)
        agent_end(&match->agents[seat], &match->run);
    return true;
}

static void compare(const struct contest *contest, int side, int64_t *row)
{
    ptrdiff_t width = contest->width;
    const int64_t *own = row + side * width;
    int64_t *versus = row + contest_versus_group(contest->side_count, side) * width;
    versus[0] = contest_pair(row[0], own[0]);
    for (int column = 1; column < width; column++)
        versus[column] = (int64_t)((uint64_t)own[column] - (uint64_t)row[column]);
}

enum karst_status arena_play(struct arena *arena, uint64_t index, int64_t *row,
                             struct karst_error *error)
{
    const struct contest *contest = arena->contest;
    uint64_t seed =
        index == arena->next_index ? arena->next_seed : dice_game_seed(arena->seed, index);
    arena->next_index = index + 1;
    arena->next_seed = dice_game_seed(arena->seed, index + 1);
    int64_t *own = row;
    for (int side = 0; side < contest->side_count; side++, own += contest->width) {
        struct match *match = &arena->matches[side];
        arena->logs[side].size = 0;
        enum karst_status status = match_play(match, seed, error);
        if (status != KARST_OK && !forfeit(contest, match, status)) {
            arena->failed_side = side;
            error_prefix(error, "game %" PRIu64 " (seed %" PRIu64 ")", index, seed);
            return status;
        }
        own[0] = match->outcome == KARST_PLAYING ? contest->unfinished : match->outcome;
        own[1] = match->run.turn;
        for (int column = 2; column < contest->width; column++)
            own[column] = match->metrics[column - 2];
        if (side > 0)
            compare(contest, side, row);
    }
    return KARST_OK;
}
