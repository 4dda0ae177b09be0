#include "tests/support/beads.h"

#include <stdlib.h>

enum { TURNS, PILE };
enum { MOST = 1000000, WINDS = 1000 };

static void join(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    ((struct beads *)state)->is_here[seat] = true;
    ((struct beads *)state)->held[seat] = 0;
}

static void leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    ((struct beads *)state)->is_here[seat] = false;
}

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct beads *beads = state;
    beads->turns_left = (int)setup->settings[TURNS].number;
    beads->pile = (int)setup->settings[PILE].number;
    for (int seat = 0; seat < setup->seats; seat++)
        join(state, seat, dice, events);
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct beads *beads = state;
    (void)setup;
    KARST_FIELD(list, beads->turns_left, 0, MOST, "turns_left");
    KARST_FIELD(list, beads->pile, 0, MOST, "pile");
    KARST_FIELD(list, beads->wind, 0, WINDS, "wind");
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        KARST_FIELD(list, beads->is_here[seat], 0, 1, "is_here[%d]", seat);
        KARST_FIELD(list, beads->held[seat], 0, MOST, "held[%d]", seat);
    }
}

static unsigned due(const void *state)
{
    unsigned seats = 0;
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        seats |= (unsigned)((const struct beads *)state)->is_here[seat] << seat;
    return seats;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    const struct beads *beads = state;
    if (input->size == 1)
        return input->bytes[0] <= beads->pile || karst_say(why, "The pile is too small.");
    return input->size == 0 || (input->size == 2 && beads->held[seat] == 0) ||
           karst_say(why, "That is no move.");
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct beads *beads = state;
    beads->wind = (int)karst_below(dice, WINDS);
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        if (inputs[seat].size == 2)
            beads->held[seat] = inputs[seat].bytes[1];
        if (inputs[seat].size != 1 || inputs[seat].bytes[0] > beads->pile)
            continue;
        beads->pile -= inputs[seat].bytes[0];
        beads->held[seat] += inputs[seat].bytes[0];
        KARST_EMIT(events, 0, seat, KARST_EVERYONE, inputs[seat].bytes[0]);
    }
    beads->turns_left--;
}

static int outcome(const void *state)
{
    return ((const struct beads *)state)->turns_left > 0 ? KARST_PLAYING : 0;
}

static void character(const void *state, int seat, struct karst_input *input)
{
    *input = (struct karst_input){2, {0, (uint8_t)((const struct beads *)state)->held[seat]}};
}

static void any_move(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    (void)seat;
    *input = (struct karst_input){((const struct beads *)view)->pile && !karst_below(dice, 5), {1}};
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    (void)why;
    uint8_t count = (uint8_t)strtol(line, NULL, 10);
    *input = line[0] == '+' ? (struct karst_input){2, {0, count}} : *TAKE(count);
    return KARST_PARSED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    if (input->size > 0)
        karst_say(text, "%s%d", input->size == 2 ? "+" : "", input->bytes[input->size - 1]);
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    (void)seats;
    karst_say(text, "%s takes %d.", names[event->seat], event->args[0]);
}

const struct karst_game beads_game = {
    .size = sizeof(struct karst_game),
    .name = "beads",
    .title = "Beads",
    .rules_version = 1,
    .tick_hz = 20,
    .min_seats = 1,
    .max_seats = KARST_MAX_SEATS,
    .state_size = sizeof(struct beads),
    .outcomes = (const char *const[]){"over", NULL},
    .events = (const struct karst_event_kind[]){{"took", false}, {0}},
    .settings =
        (const struct karst_setting[]){
            {"turns", "that it lasts", KARST_INTEGER, "100000", .min = 1, .max = MOST},
            {"pile", "at the start", KARST_INTEGER, "100000", .min = 0, .max = MOST / 2},
            {0}},
    .start = start,
    .fields = fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = any_move,
    .parse = parse,
    .format = format,
    .words = words,
    .join = join,
    .leave = leave,
    .character = character,
};
