#include "core/actions.h"

int actions_count(const struct karst_setup *setup)
{
    return setup->game->action_count ? setup->game->action_count(setup) : 0;
}

/* check() is called directly, since wording each refusal would take most of the time. */
inline bool actions_input(const struct run *run, const void *view, int seat, int index,
                          struct karst_input *input)
{
    *input = (struct karst_input){0};
    run->game->action(view, seat, index, input);
    return input->size <= KARST_MAX_INPUT && run->game->check(run->state, seat, input, NULL);
}

int actions_legal(const struct run *run, const void *view, int seat, int count, bool *legal)
{
    bool is_due = seats_include(run_due(run), seat);
    int found = 0;
    for (int index = 0; index < count; index++) {
        struct karst_input input;
        found += legal[index] = is_due && actions_input(run, view, seat, index, &input);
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
