#include "cli/report/diff/names.h"

#include <inttypes.h>

static void say_seat(struct karst_text *text, const struct diff *diff, int seat)
{
    const char *name = diff->run.setup.players[seat].name;
    karst_say(text, *name ? "seat %d (%s)" : "seat %d%s", seat, name);
}

/* Files of different games, or two from one seat, are told apart only by their names. */
static bool goes_by_seat(const struct diff *diff, const struct account *account)
{
    for (int i = 0; i < diff->file_count; i++)
        if (&diff->accounts[i] != account && diff->accounts[i].seat == account->seat)
            return false;
    return account->seat >= 0 && diff->term_count == 0;
}

const char *name_account(char *room, const struct diff *diff, const struct account *account)
{
    struct karst_text text = text_over(room, NAME_ROOM);
    if (goes_by_seat(diff, account))
        say_seat(&text, diff, account->seat);
    else
        karst_say(&text, "%s", account->path ? account->path : "this build");
    return room;
}

const char *name_place(char *room, const struct diff *diff, int side)
{
    const struct account *account = diff->sides[side];
    struct karst_text text = text_over(room, NAME_ROOM);
    if (!goes_by_seat(diff, account))
        karst_say(&text, "in %s", WHO(diff, account));
    else if (account == &diff->accounts[0] && diff->sides[1] != &diff->referee)
        karst_say(&text, "here");
    else
        karst_say(&text, "on seat %d", account->seat);
    return room;
}

const char *name_seats(char *room, const struct diff *diff, unsigned seats)
{
    struct karst_text text = text_over(room, NAME_ROOM);
    size_t index = 0;
    FOR_EACH_SEAT (seat, seats) {
        text_separate(&text, index++, (size_t)seats_count(seats), "and");
        say_seat(&text, diff, seat);
    }
    return room;
}

const char *name_field(char *room, const struct diff *diff, uint32_t index)
{
    return field_path(fields_at(&diff->run.fields, index), room);
}

const char *name_site(char *room, const struct draw *draw)
{
    struct karst_text text = text_over(room, NAME_ROOM);
    karst_say(&text, "%s(%s:%d)", draw->function, draw->file, draw->line);
    return room;
}

/* A game's format() takes only inputs that it has checked. */
static void say_input(struct karst_text *text, const struct diff *diff, int seat,
                      const struct karst_input *input)
{
    struct run run;
    if (input->size == 0 || run_open(&run, &diff->run.setup, RUN_QUIET, NULL) != KARST_OK)
        return;
    run_start(&run);
    if (run_restore(&run, diff->replayed.before.at, diff->replayed.before.left, NULL) == KARST_OK &&
        run_check(&run, seat, input, NULL) == KARST_OK)
        run.game->format(input, text);
    else
        karst_say(text, "(not allowed)");
    run_close(&run);
}

static void say_step(struct karst_text *text, const struct step *step)
{
    if (step->kind == STEP_TURN)
        karst_say(text, "the next turn");
    else if (step->kind == STEP_JOIN)
        karst_say(text, "%s joins seat %d", step->player.name, step->seat);
    else if (step->kind == STEP_EDIT)
        karst_say(text, "edit %s=%" PRId64, step->path, step->value);
    else if (step->kind == STEP_SHOW)
        karst_say(text, "a look at the state");
    else
        karst_say(text, "seat %d %s", step->seat,
                  step->kind == STEP_LEAVE ? "leaves" : "takes a hint");
}

int name_inputs(const struct diff *diff, struct term terms[KARST_MAX_SEATS])
{
    const struct step *steps[2] = {&diff->sides[0]->step, &diff->sides[1]->step};
    if (steps[0]->kind != STEP_TURN || steps[1]->kind != STEP_TURN) {
        terms[0] = (struct term){.name = "step"};
        for (int side = 0; side < 2; side++)
            say_step((struct karst_text[]){TEXT(terms[0].values[side])}, steps[side]);
        return 1;
    }
    int count = 0;
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        if (input_equal(&steps[0]->inputs[seat], &steps[1]->inputs[seat]))
            continue;
        struct term *term = &terms[count++];
        *term = (struct term){0};
        karst_say((struct karst_text[]){TEXT(term->name)}, "inputs[%d]", seat);
        for (int side = 0; side < 2; side++)
            say_input((struct karst_text[]){TEXT(term->values[side])}, diff, seat,
                      &steps[side]->inputs[seat]);
    }
    return count;
}
