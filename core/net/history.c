#include "core/net/history.h"

#include <stdlib.h>
#include <string.h>

#include "core/party/evidence.h"

enum { MAX_STATE_BYTES = 8 << 20, EXTRA_STEPS = 16 };

struct past_step {
    struct step step;
    uint32_t turn, draws, stray_draws;
    unsigned present, seated;
};

bool history_open(struct net_history *history, const struct karst_game *game)
{
    size_t capacity = (size_t)max64(
        1, min64(2 * game->tick_hz + EXTRA_STEPS, MAX_STATE_BYTES / (int64_t)game->state_size));
    *history = (struct net_history){malloc(capacity * sizeof *history->steps),
                                    malloc(capacity * game->state_size), capacity, 0};
    return history->steps && history->states;
}

void history_close(struct net_history *history)
{
    free(history->steps);
    free(history->states);
    *history = (struct net_history){0};
}

void history_add(struct net_history *history, const struct run *run, const struct step *step)
{
    size_t slot = history->count++ % history->capacity, size = run->game->state_size;
    history->steps[slot] = (struct past_step){
        *step, run->turn, run->draws, run->stray_draws, run->present, run->seated};
    memcpy(history->states + slot * size, run->state, size);
}

size_t history_size(const struct net_history *history)
{
    return history->count < history->capacity ? (size_t)history->count : history->capacity;
}

static void note_draw(void *draws, const struct draw *draw)
{
    evidence_put_draw(draw, draws);
}

void history_evidence(const struct net_history *history, size_t index, int seat,
                      struct run *scratch, struct buffer *out)
{
    size_t slot = (history->count - history_size(history) + index) % history->capacity;
    const struct past_step *past = &history->steps[slot];
    size_t size = scratch->game->state_size;
    memcpy(scratch->state, history->states + slot * size, size);
    scratch->turn = past->turn;
    scratch->draws = past->draws;
    scratch->stray_draws = past->stray_draws;
    scratch->present = past->present;
    scratch->seated = past->seated;

    struct buffer before = {0}, after = {0}, draws = {0};
    run_snapshot(scratch, &before);
    scratch->tracer = &(struct karst_tracer){note_draw, &draws};
    if (run_apply(scratch, &past->step, NULL) == KARST_OK)
        run_snapshot(scratch, &after);
    scratch->tracer = NULL;
    evidence_encode(&(struct evidence){seat, past->turn + (past->step.kind == STEP_TURN), true,
                                       past->step, cursor_over(before.data, before.size),
                                       cursor_over(after.data, after.size),
                                       cursor_over(draws.data, draws.size)},
                    out);
    out->failed |= before.failed || after.failed || draws.failed;
    buffer_free(&before);
    buffer_free(&after);
    buffer_free(&draws);
}
