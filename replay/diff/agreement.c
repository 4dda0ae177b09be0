/* Gathering each machine's account of one step, and seeing who agrees with whom. */
#include <string.h>

#include "replay/diff/parts.h"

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

static struct account *account_of(struct diff *diff, int seat)
{
    for (int i = 0; i < diff->account_count; i++)
        if (diff->accounts[i].seat == seat)
            return &diff->accounts[i];
    struct account *account = &diff->accounts[diff->account_count++];
    *account = (struct account){.seat = seat};
    return account;
}

static bool is_about(const struct evidence *evidence, const struct evidence *replayed)
{
    if (evidence->turn != replayed->turn || evidence->has_step != replayed->has_step)
        return false;
    return !evidence->has_step ||
           (evidence->step.kind == replayed->step.kind &&
            (evidence->step.kind == STEP_TURN || evidence->step.seat == replayed->step.seat));
}

/* A machine's own recording goes before what others heard from it. */
static void add_testimony(struct diff *diff)
{
    const struct testimony *testimony = &diff->testimony;
    diff->account_count = diff->file_count;
    for (size_t i = 0; i < testimony->heard_count; i++) {
        const struct heard *heard = &testimony->heard[i];
        if (heard->turn != diff->turn || heard->present != diff->run.present)
            continue;
        struct account *account = account_of(diff, heard->seat);
        if (!account->has_hash) {
            account->has_hash = true;
            account->hash = heard->hash;
            account->refused = heard->refused;
            account->played = !heard->refused;
        }
    }
    for (size_t i = 0; i < testimony->evidence_count; i++) {
        const struct evidence *evidence = &testimony->evidence[i];
        if (!is_about(evidence, &diff->replayed))
            continue;
        struct account *account = account_of(diff, evidence->seat);
        if (!account->evidence) {
            account->evidence = evidence;
            account->played |= evidence->after.left > 0;
        }
    }
}

bool diff_is_routine(const struct diff *diff)
{
    for (int i = 0; i < diff->file_count; i++) {
        const struct account *account = &diff->accounts[i];
        if (!account->has_step || account->has_hash ||
            !steps_equal(&account->step, &diff->accounts[0].step))
            return false;
    }
    const struct testimony *testimony = &diff->testimony;
    for (size_t i = 0; i < testimony->heard_count; i++)
        if (testimony->heard[i].turn == diff->run.turn + 1)
            return false;
    return true;
}

static enum stance stance_if(bool agree)
{
    return agree ? STANCE_AGREES : STANCE_DISSENTS;
}

/* How two machines stand on a step. Silence is not knowing enough to say. */
static enum stance stance_between(const struct account *a, const struct account *b)
{
    if (a->played && b->played && a->evidence && b->evidence)
        return stance_if(bytes_equal(a->evidence->after, b->evidence->after));
    if (a->has_hash && b->has_hash)
        return stance_if(a->hash == b->hash && a->played == b->played);
    if (a->evidence && b->evidence && !bytes_equal(a->evidence->before, b->evidence->before))
        return STANCE_DISSENTS;
    return STANCE_SILENT;
}

/* Where the referee neither plays nor refuses, the step lacks an input. A machine that is waiting
 * too, in the same state, is right; one that has made up its mind is not. */
static enum stance stance_towards_referee(const struct account *account,
                                          const struct account *referee)
{
    enum stance stance = stance_between(account, referee);
    if (stance != STANCE_SILENT)
        return stance;
    if (!referee->played && (account->has_step || account->refused))
        return STANCE_DISSENTS;
    return account->evidence && !account->played ? STANCE_AGREES : STANCE_SILENT;
}

/* A state that was changed may call for other inputs, and is then the cause of them. */
static bool began_otherwise(const struct diff *diff, const struct account *account)
{
    return account->evidence && !bytes_equal(account->evidence->before, diff->replayed.before);
}

static bool find_other_input(struct diff *diff)
{
    for (int i = 0; i < diff->account_count; i++)
        if (!diff->isolated && began_otherwise(diff, &diff->accounts[i]))
            return false;
    const struct account *first = diff->accounts;
    for (int i = 1; i < diff->file_count; i++) {
        const struct account *other = &diff->accounts[i];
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

static bool differ(const struct account *a, const struct account *b)
{
    enum stance stance = stance_between(a, b);
    if (stance == STANCE_SILENT)
        return a->stance != STANCE_SILENT && b->stance != STANCE_SILENT && a->stance != b->stance;
    return stance == STANCE_DISSENTS;
}

static bool find_sides(struct diff *diff)
{
    for (int i = 0; i < diff->account_count; i++) {
        for (int j = i + 1; j < diff->account_count; j++) {
            if (differ(&diff->accounts[i], &diff->accounts[j])) {
                diff->sides[0] = &diff->accounts[i];
                diff->sides[1] = &diff->accounts[j];
                return true;
            }
        }
    }
    return false;
}

void diff_hear(struct diff *diff)
{
    add_testimony(diff);
    if (find_other_input(diff))
        return;

    int agreeing = 0, dissenting = 0;
    unsigned suspects = 0;
    const struct account *dissenter = NULL;
    for (int i = 0; i < diff->account_count; i++) {
        struct account *account = &diff->accounts[i];
        account->stance = stance_towards_referee(account, &diff->referee);
        agreeing += account->stance == STANCE_AGREES;
        if (account->stance == STANCE_DISSENTS) {
            dissenting++;
            dissenter = dissenter ? dissenter : account;
            suspects |= account->seat >= 0 ? seat_bit(account->seat) : 0;
        }
    }
    if (dissenter && agreeing == 0 && !diff->isolated) {
        diff->isolated = true;
        diff->parted = diff->turn;
    }

    if (find_sides(diff)) {
        diff->cause = CAUSE_STATE;
        diff->blame = diff->isolated ? 0 : suspects;
    } else if (!diff->referee.played || (dissenting == 1 && diff->parted == diff->turn)) {
        /* Several that agree can go on being compared without us, while we can follow them. */
        diff->cause = dissenting == 1 && diff->referee.played ? CAUSE_STATE : CAUSE_RULES;
        diff->sides[0] = dissenter ? dissenter : diff->accounts;
        diff->sides[1] = &diff->referee;
        diff->blame = agreeing > 0 ? diff->offenders : 0;
    }
}
