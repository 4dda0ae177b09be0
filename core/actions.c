#include "core/actions.h"

int actions_count(const struct karst_setup *setup)
{
    return setup->game->action_count ? setup->game->action_count(setup) : 0;
}

/* False if the game wrote a size that no input can have. */
static inline bool write_action(const struct run *run, const void *view, int seat, int index,
                                struct karst_input *input)
{
    *input = (struct karst_input){0};
    run->game->action(view, seat, index, input);
    return input->size <= KARST_MAX_INPUT;
}

/* check() is called directly, since wording each refusal would take most of the time. */
static inline bool is_allowed(const struct run *run, int seat, const struct karst_input *input)
{
    return run->game->check(run->state, seat, input, NULL);
}

bool actions_input(const struct run *run, const void *view, int seat, int index,
                   struct karst_input *input)
{
    return write_action(run, view, seat, index, input) && is_allowed(run, seat, input);
}

/* Inputs are a few bytes long, so a loop is quicker here than input_equal(). */
static inline bool repeats(const struct karst_input *input, const struct karst_input *last)
{
    bool same = input->size == last->size;
    for (int i = 0; same && i < input->size; i++)
        same = input->bytes[i] == last->bytes[i];
    return same;
}

/* Actions that have nothing to act on often give one input in a row, which is checked once. */
int actions_legal(const struct run *run, const void *view, int seat, int count, bool *legal)
{
    bool is_due = seats_include(run_due(run), seat), is_legal = false;
    struct karst_input inputs[2];
    int found = 0;
    for (int index = 0; index < count; index++) {
        struct karst_input *input = &inputs[index % 2];
        if (!is_due || !write_action(run, view, seat, index, input))
            is_legal = false;
        else if (index == 0 || !repeats(input, &inputs[1 - index % 2]))
            is_legal = is_allowed(run, seat, input);
        found += legal[index] = is_legal;
    }
    return found;
}

int actions_find(const struct run *run, const void *view, int seat, const struct karst_input *input)
{
    for (int index = 0, count = actions_count(&run->setup); index < count; index++) {
        struct karst_input numbered;
        if (actions_input(run, view, seat, index, &numbered) && input_equal(&numbered, input))
            return index;
    }
    return -1;
}
