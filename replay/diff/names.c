#include "replay/diff/names.h"

static void say_seat(struct karst_text *text, const struct diff *diff, int seat)
{
    const char *name = diff->run.setup.players[seat].name;
    karst_say(text, *name ? "seat %d (%s)" : "seat %d%s", seat, name);
}

/* Files of different games, or two from one seat, are told apart only by their names. */
static bool is_named_by_seat(const struct diff *diff, const struct diff_machine *machine)
{
    for (int i = 0; i < diff->file_count; i++)
        if (&diff->machines[i] != machine && diff->machines[i].seat == machine->seat)
            return false;
    return machine->seat >= 0 && !diff->headers_differ;
}

const char *name_machine(char *room, const struct diff *diff, const struct diff_machine *machine)
{
    struct karst_text text = text_over(room, NAME_ROOM);
    if (is_named_by_seat(diff, machine))
        say_seat(&text, diff, machine->seat);
    else
        karst_say(&text, "%s", machine->path ? machine->path : "this build");
    return room;
}

const char *name_place(char *room, const struct diff *diff, int side)
{
    const struct diff_machine *machine = diff->sides[side];
    struct karst_text text = text_over(room, NAME_ROOM);
    if (!is_named_by_seat(diff, machine))
        karst_say(&text, "in %s", WHO(diff, machine));
    else if (machine == &diff->machines[0] && diff->sides[1] != &diff->referee)
        karst_say(&text, "here");
    else
        karst_say(&text, "on seat %d", machine->seat);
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
