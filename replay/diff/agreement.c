#include "replay/diff/agreement.h"

#include <string.h>

static bool bytes_equal(struct cursor a, struct cursor b)
{
    return a.left == b.left && (a.left == 0 || memcmp(a.at, b.at, a.left) == 0);
}

static bool steps_equal(const struct step *a, const struct step *b)
{
    uint8_t bytes[2][STEP_ENCODED_MAX];
    struct buffer first = BUFFER(bytes[0]), second = BUFFER(bytes[1]);
    step_encode(a, &first);
    step_encode(b, &second);
    return bytes_equal(cursor_over(first.data, first.size), cursor_over(second.data, second.size));
}

static struct diff_machine *machine_of(struct diff *diff, int seat)
{
    for (int i = 0; i < diff->machine_count; i++)
        if (diff->machines[i].seat == seat)
            return &diff->machines[i];
    struct diff_machine *machine = &diff->machines[diff->machine_count++];
    *machine = (struct diff_machine){.seat = seat};
    return machine;
}

static bool is_about(const struct evidence *evidence, const struct evidence *replayed)
{
    if (evidence->turn != replayed->turn || evidence->has_step != replayed->has_step)
        return false;
    return !evidence->has_step ||
           (evidence->step.kind == replayed->step.kind &&
            (evidence->step.kind == STEP_TURN || evidence->step.seat == replayed->step.seat));
}

/* A hash in a machine's own recording takes precedence over one that others received from it. */
static void add_party_evidence(struct diff *diff)
{
    const struct party_evidence *party = &diff->party;
    diff->machine_count = diff->file_count;
    for (size_t i = 0; i < party->heard_count; i++) {
        const struct heard *heard = &party->heard[i];
        if (heard->turn != diff->turn || heard->present != diff->run.present)
            continue;
        struct diff_machine *machine = machine_of(diff, heard->seat);
        if (!machine->has_hash) {
            machine->has_hash = true;
            machine->hash = heard->hash;
            machine->refused = heard->refused;
            machine->played = !heard->refused;
        }
    }
    for (size_t i = 0; i < party->evidence_count; i++) {
        const struct evidence *evidence = &party->evidence[i];
        if (!is_about(evidence, &diff->replayed))
            continue;
        struct diff_machine *machine = machine_of(diff, evidence->seat);
        if (!machine->evidence) {
            machine->evidence = evidence;
            machine->played |= evidence->after.left > 0;
        }
    }
}

bool diff_can_skip_step(const struct diff *diff)
{
    for (int i = 0; i < diff->file_count; i++) {
        const struct diff_machine *machine = &diff->machines[i];
        if (!machine->has_step || machine->has_hash ||
            !steps_equal(&machine->step, &diff->machines[0].step))
            return false;
    }
    const struct party_evidence *party = &diff->party;
    for (size_t i = 0; i < party->heard_count; i++)
        if (party->heard[i].turn == diff->run.turn + 1)
            return false;
    return true;
}

static enum agreement agreement_if(bool agree)
{
    return agree ? AGREEMENT_YES : AGREEMENT_NO;
}

/* Whether two machines got the same result from a step, if enough is known to say. */
static enum agreement agreement_between(const struct diff_machine *a, const struct diff_machine *b)
{
    if (a->played && b->played && a->evidence && b->evidence)
        return agreement_if(bytes_equal(a->evidence->after, b->evidence->after));
    if (a->has_hash && b->has_hash)
        return agreement_if(a->hash == b->hash && a->played == b->played);
    if (a->has_sum && b->has_sum)
        return agreement_if(a->sum == b->sum);
    if (a->evidence && b->evidence && !bytes_equal(a->evidence->before, b->evidence->before))
        return AGREEMENT_NO;
    return AGREEMENT_UNKNOWN;
}

/* If the referee neither played nor refused, the step lacks an input. A machine that is also
 * waiting, in the same state, agrees with it. One that played or refused the step does not. */
static enum agreement agreement_with_referee(const struct diff_machine *machine,
                                             const struct diff_machine *referee)
{
    enum agreement agreement = agreement_between(machine, referee);
    if (agreement != AGREEMENT_UNKNOWN)
        return agreement;
    if (!referee->played && (machine->has_step || machine->refused))
        return AGREEMENT_NO;
    return machine->evidence && !machine->played ? AGREEMENT_YES : AGREEMENT_UNKNOWN;
}

/* A changed state can lead to different inputs. The state is then the cause, not the inputs. */
static bool began_in_other_state(const struct diff *diff, const struct diff_machine *machine)
{
    return machine->evidence && !bytes_equal(machine->evidence->before, diff->replayed.before);
}

static bool find_other_input(struct diff *diff)
{
    for (int i = 0; i < diff->machine_count; i++)
        if (!diff->isolated && began_in_other_state(diff, &diff->machines[i]))
            return false;
    const struct diff_machine *first = diff->machines;
    for (int i = 1; i < diff->file_count; i++) {
        const struct diff_machine *other = &diff->machines[i];
        if (!first->has_step) {
            first = other;
        } else if (other->has_step && !steps_equal(&first->step, &other->step)) {
            diff->cause = CAUSE_INPUT;
            diff->sides[0] = first;
            diff->sides[1] = other;
            return true;
        }
    }
    return false;
}

static bool differ(const struct diff_machine *a, const struct diff_machine *b)
{
    enum agreement agreement = agreement_between(a, b);
    if (agreement == AGREEMENT_UNKNOWN)
        return a->agreement != AGREEMENT_UNKNOWN && b->agreement != AGREEMENT_UNKNOWN &&
               a->agreement != b->agreement;
    return agreement == AGREEMENT_NO;
}

static bool find_sides(struct diff *diff)
{
    for (int i = 0; i < diff->machine_count; i++) {
        for (int j = i + 1; j < diff->machine_count; j++) {
            if (differ(&diff->machines[i], &diff->machines[j])) {
                diff->sides[0] = &diff->machines[i];
                diff->sides[1] = &diff->machines[j];
                return true;
            }
        }
    }
    return false;
}

void diff_compare_machines(struct diff *diff)
{
    add_party_evidence(diff);
    if (find_other_input(diff))
        return;

    int agreeing = 0, disagreeing = 0;
    unsigned suspects = 0;
    const struct diff_machine *first_to_disagree = NULL;
    for (int i = 0; i < diff->machine_count; i++) {
        struct diff_machine *machine = &diff->machines[i];
        machine->agreement = agreement_with_referee(machine, &diff->referee);
        agreeing += machine->agreement == AGREEMENT_YES;
        if (machine->agreement == AGREEMENT_NO) {
            disagreeing++;
            first_to_disagree = first_to_disagree ? first_to_disagree : machine;
            suspects |= machine->seat >= 0 ? seat_bit(machine->seat) : 0;
        }
    }
    if (first_to_disagree && agreeing == 0 && !diff->isolated) {
        diff->isolated = true;
        diff->isolated_from = diff->turn;
    }

    if (find_sides(diff)) {
        diff->cause = CAUSE_STATE;
        diff->blame = diff->isolated ? 0 : suspects;
    } else if (!diff->referee.played || (disagreeing == 1 && diff->isolated_from == diff->turn)) {
        /* Machines that agree with each other but not with the referee are still compared, as long
         * as the referee can play their steps. */
        diff->cause = disagreeing == 1 && diff->referee.played ? CAUSE_STATE : CAUSE_RULES;
        diff->sides[0] = first_to_disagree ? first_to_disagree : diff->machines;
        diff->sides[1] = &diff->referee;
        diff->blame = agreeing > 0 ? diff->illegal_seats : 0;
    }
}
