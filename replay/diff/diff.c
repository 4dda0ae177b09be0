#include "replay/diff/diff.h"

#include <stdlib.h>
#include <string.h>

#include "replay/diff/agreement.h"
#include "replay/diff/cause.h"
#include "replay/diff/setup.h"

/* The playback is used only to read steps. It stops at a step that our rules refuse, and that step
 * is still returned as its last. */
static enum karst_status read_step(struct playback *p, struct diff_machine *machine)
{
    *machine = (struct diff_machine){.path = p->path, .seat = p->note.seat};
    bool was_going = p->status == KARST_OK;
    while (playback_next(p) && p->record.type != RECORD_STEP)
        continue;
    machine->has_step =
        was_going && (p->status == KARST_DIVERGED || (p->status == KARST_OK && !p->drained));
    if (machine->has_step) {
        machine->step = p->step;
        machine->played = true;
        machine->has_hash = p->has_hash;
        machine->hash = p->hash;
        machine->has_sum = p->has_sum;
        machine->sum = p->sum;
    }
    return p->status == KARST_UNFINISHED || p->status == KARST_DIVERGED ? KARST_OK : p->status;
}

static void note_draw(void *context, const struct draw *draw)
{
    evidence_put_draw(draw, context);
}

static unsigned illegal_seats_in(const struct run *run, const struct step *step)
{
    unsigned illegal_seats = 0;
    for (int seat = 0; seat < KARST_MAX_SEATS && step->kind == STEP_TURN; seat++)
        if (step->inputs[seat].size > 0 && run_check(run, seat, &step->inputs[seat], NULL))
            illegal_seats |= seat_bit(seat);
    return illegal_seats;
}

/* Has the referee play a step, or turn 0 if `step` is NULL, and keeps the same evidence that a
 * party member would. */
static void referee_play(struct diff *diff, const struct step *step)
{
    struct run *run = &diff->run;
    struct diff_machine *referee = &diff->referee;
    diff->before.size = diff->after.size = diff->draws.size = 0;
    diff->replayed = (struct evidence){.seat = -1, .turn = run->turn, .has_step = step != NULL};
    *referee = (struct diff_machine){.seat = -1, .has_step = step != NULL, .played = true};

    run->tracer = &(struct karst_tracer){note_draw, &diff->draws};
    if (step) {
        referee->step = diff->replayed.step = *step;
        diff->replayed.turn += step->kind == STEP_TURN;
        run_snapshot(run, &diff->before);
        referee->played = run_apply(run, step, &diff->refusal) == KARST_OK;
    } else {
        run_start(run);
    }
    run->tracer = NULL;
    if (referee->played)
        run_snapshot(run, &diff->after);

    diff->illegal_seats = step && !referee->played ? illegal_seats_in(run, step) : 0;
    referee->refused = diff->illegal_seats != 0;
    referee->has_hash = referee->played || referee->refused;
    referee->hash = run_hash(run);
    referee->has_sum = referee->played && diff->sum.state;
    referee->sum = referee->has_sum ? state_sum_of(&diff->sum, run) : 0;
    referee->evidence = &diff->replayed;
    diff->replayed.before = cursor_over(diff->before.data, diff->before.size);
    diff->replayed.after = cursor_over(diff->after.data, diff->after.size);
    diff->replayed.draws = cursor_over(diff->draws.data, diff->draws.size);
    diff->turn = diff->replayed.turn;
}

/* Plays the first of the recordings' steps that our rules allow. A turn that no member finished is
 * in no recording, but may be in evidence. False if there is no step left. */
static bool referee_play_next(struct diff *diff)
{
    bool tried = false;
    for (int i = 0; i < diff->file_count && !(tried && diff->referee.played); i++) {
        if (diff->machines[i].has_step) {
            referee_play(diff, &diff->machines[i].step);
            tried = true;
        }
    }
    const struct party_evidence *party = &diff->party;
    for (size_t i = 0; i < party->evidence_count && !(tried && diff->referee.played); i++) {
        const struct evidence *evidence = &party->evidence[i];
        if (evidence->has_step && evidence->step.kind == STEP_TURN &&
            evidence->turn == diff->run.turn + 1) {
            referee_play(diff, &evidence->step);
            tried = true;
        }
    }
    return tried;
}

static void remember_agreement(struct diff *diff)
{
    struct agreed_turn agreed = {.turn = diff->turn, .referee_hash = diff->referee.hash};
    for (int i = 0; i < diff->file_count; i++) {
        if (diff->machines[i].has_hash) {
            agreed.files |= 1U << i;
            agreed.hash = diff->machines[i].hash;
        }
    }
    if (!agreed.files)
        return;
    if (diff->history_count > 0 && diff->history[diff->history_count - 1].turn == diff->turn)
        diff->history_count--;
    else if (diff->history_count == DIFF_HISTORY)
        memmove(diff->history, diff->history + 1, --diff->history_count * sizeof *diff->history);
    diff->history[diff->history_count++] = agreed;
}

/* The first point at which one recording had ended and another had not. */
struct early_end {
    bool found;
    uint32_t turn;
    int other; /* the first file that differs from the first */
    struct diff_machine machines[DIFF_MAX_FILES];
};

static void note_early_end(const struct diff *diff, struct early_end *early_end)
{
    for (int i = 1; i < diff->file_count && !early_end->found; i++) {
        if (diff->machines[i].has_step != diff->machines[0].has_step) {
            *early_end = (struct early_end){.found = true, .turn = diff->turn, .other = i};
            memcpy(early_end->machines, diff->machines, sizeof early_end->machines);
        }
    }
}

/* After a divergence, the members of a party stop at different turns. That is only a symptom, so a
 * short recording is reported as the cause only if no state differs later. */
static void conclude_early_end(struct diff *diff, const struct early_end *early_end)
{
    if (!early_end->found || diff->cause == CAUSE_STATE)
        return;
    diff->cause = CAUSE_LENGTH;
    diff->turn = early_end->turn;
    diff->blame = 0;
    diff->machine_count = diff->file_count;
    memcpy(diff->machines, early_end->machines, sizeof early_end->machines);
    diff->sides[0] = &diff->machines[0];
    diff->sides[1] = &diff->machines[early_end->other];
}

/* The first playback has played the step that the referee is about to. A referee that is isolated
 * would disagree with every sum, so then they are compared only with each other. */
static bool sums_agree(struct diff *diff, const struct playback *playbacks)
{
    const struct diff_machine *first = NULL;
    for (int i = 0; i < diff->file_count; i++) {
        const struct diff_machine *machine = &diff->machines[i];
        first = !first && machine->has_sum ? machine : first;
        if (machine->has_sum && machine->sum != first->sum)
            return false;
    }
    return !first || diff->isolated || !diff->sum.state ||
           first->sum == state_sum_of(&diff->sum, &playbacks[0].run);
}

/* Steps with nothing to compare are played without snapshots, which cost far more than a step. */
static enum karst_status read_next_steps(struct diff *diff, struct playback *playbacks)
{
    do {
        diff->turn = diff->run.turn;
        for (int i = 0; i < diff->file_count; i++)
            if (read_step(&playbacks[i], &diff->machines[i]) != KARST_OK)
                return playbacks[i].status;
    } while (diff_can_skip_step(diff) && sums_agree(diff, playbacks) &&
             run_apply(&diff->run, &diff->machines[0].step, NULL) == KARST_OK);
    return KARST_OK;
}

static enum karst_status compare_steps(struct diff *diff, struct playback *playbacks)
{
    struct early_end early_end = {0};
    for (int i = 0; i < diff->file_count; i++) {
        diff->machines[i].played = true;
        diff->machines[i].has_hash = playbacks[i].has_hash;
        diff->machines[i].hash = playbacks[i].hash;
    }
    referee_play(diff, NULL);
    for (diff_compare_machines(diff); diff->cause == CAUSE_NONE; diff_compare_machines(diff)) {
        remember_agreement(diff);
        enum karst_status status = read_next_steps(diff, playbacks);
        if (status != KARST_OK)
            return status;
        if (!referee_play_next(diff))
            break;
        note_early_end(diff, &early_end);
    }
    conclude_early_end(diff, &early_end);
    return KARST_OK;
}

/* Reads on in the file of a side that the referee disagrees with, as far as its next hash. */
static void read_sequel(const struct diff *diff, struct playback *playbacks, struct buffer *steps,
                        struct search_sequel *sequel)
{
    const struct diff_machine *side = diff->sides[diff->sides[0]->agreement == AGREEMENT_YES];
    if (!side->path || !side->has_sum)
        return;
    struct playback *p = &playbacks[side - diff->machines];
    p->skips_rules = p->skips_digest = true;
    *sequel = (struct search_sequel){.has_hash = side->has_hash, .hash = side->hash};
    for (int count = 0; !sequel->has_hash && count < SEARCH_MAX_SEQUEL && playback_next(p);
         count++) {
        if (p->record.type == RECORD_STEP && !p->has_sum)
            break;
        if (p->record.type == RECORD_STEP) {
            step_encode(&p->step, steps);
            put_fixed(steps, p->sum, SUM_SIZE);
        }
        *sequel = (struct search_sequel){.has_hash = p->has_hash, .hash = p->hash};
    }
    sequel->steps = cursor_over(steps->data, steps->size);
}

static enum karst_status explain(struct diff *diff, struct playback *playbacks, int64_t budget,
                                 struct karst_error *error)
{
    struct buffer steps = {0};
    struct search_goal goal = {.budget = budget};
    read_sequel(diff, playbacks, &steps, &goal.sequel);
    enum karst_status status = steps.failed ? fail_memory(error) : diff_explain(diff, goal, error);
    buffer_free(&steps);
    return status;
}

/* If a playback fails, only its status is returned here. playback_close() supplies the message. */
static enum karst_status compare(struct diff *diff, const struct diff_request *request,
                                 struct playback *playbacks, struct karst_error *error)
{
    for (int i = 0; i < diff->file_count; i++) {
        enum karst_status status = party_evidence_read(&diff->party, request->paths[i], error);
        if (status != KARST_OK)
            return status;
        playback_open(&playbacks[i], request->paths[i], request->games, RUN_QUIET);
        playbacks[i].lenient = true;
        diff->machines[i] = (struct diff_machine){
            .path = request->paths[i], .seat = playbacks[i].run.game ? playbacks[i].note.seat : -1};
    }
    if (diff_rules(diff, playbacks))
        return KARST_OK;
    for (int i = 0; i < diff->file_count; i++)
        if (!playback_game(&playbacks[i], request->game))
            return playbacks[i].status;
    enum karst_status status = run_open(&diff->run, &playbacks[0].run.setup, RUN_QUIET, error);
    if (status != KARST_OK || diff_setups(diff, playbacks))
        return status;
    if (diff->run.game->hash_every > 1 && !state_sum_open(&diff->sum, &diff->run))
        return fail_memory(error);

    status = compare_steps(diff, playbacks);
    if (status == KARST_OK && diff->cause == CAUSE_INPUT)
        diff_inputs(diff);
    if (status == KARST_OK && (diff->before.failed || diff->after.failed || diff->draws.failed))
        status = fail_memory(error);
    if (status == KARST_OK && diff->cause == CAUSE_STATE)
        status = explain(diff, playbacks, request->budget ? request->budget : SEARCH_BUDGET, error);
    return diff->change_storage.failed ? fail_memory(error) : status;
}

enum karst_status diff_recordings(const struct diff_request *request, struct diff **diff,
                                  struct karst_error *error)
{
    *diff = NULL;
    if (request->count < 1 || request->count > DIFF_MAX_FILES)
        return fail(error, KARST_REFUSED, "1 to %d recordings can be compared, not %d",
                    DIFF_MAX_FILES, request->count);
    struct playback *playbacks = calloc(DIFF_MAX_FILES, sizeof *playbacks);
    *diff = playbacks ? calloc(1, sizeof **diff) : NULL;
    if (!*diff) {
        free(playbacks);
        return fail_memory(error);
    }
    (*diff)->machine_count = (*diff)->file_count = request->count;
    enum karst_status status = compare(*diff, request, playbacks, error);
    for (int i = request->count - 1; i >= 0; i--) {
        bool at_fault = status != KARST_OK && playbacks[i].status == status;
        playback_close(&playbacks[i], at_fault ? error : NULL);
    }
    free(playbacks);
    return status;
}

void diff_free(struct diff *diff)
{
    if (!diff)
        return;
    run_close(&diff->run);
    state_sum_close(&diff->sum);
    party_evidence_free(&diff->party);
    buffer_free(&diff->before);
    buffer_free(&diff->after);
    buffer_free(&diff->draws);
    buffer_free(&diff->change_storage);
    free(diff);
}
