#include "tests/support/quarry.h"

#include <string.h>

#include "core/base.h"

enum { WIDTH = 640, HEIGHT = 480, SQUARES = WIDTH * HEIGHT, DEEPEST = 9 };
enum { HEADINGS = 4, MAX_SECONDS = 3600, MAX_TURNS = MAX_SECONDS * QUARRY_TURNS_A_SECOND };
enum { ARRIVED, DEPARTED };

struct digger {
    bool here;
    uint8_t heading;
    uint32_t square, stone;
};

struct quarry {
    uint32_t turns_left;
    struct digger diggers[KARST_MAX_SEATS];
    uint8_t ground[SQUARES];
};

static const char *const headings[HEADINGS] = {"north", "south", "east", "west"};

static void join(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    struct digger *digger = &((struct quarry *)state)->diggers[seat];
    *digger = (struct digger){.here = true, .square = karst_below(dice, SQUARES)};
    KARST_EMIT(events, ARRIVED, seat, KARST_EVERYONE, (int32_t)digger->square);
}

static void leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice;
    struct digger *digger = &((struct quarry *)state)->diggers[seat];
    digger->here = false;
    KARST_EMIT(events, DEPARTED, seat, KARST_EVERYONE, (int32_t)digger->stone);
}

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct quarry *quarry = state;
    quarry->turns_left = (uint32_t)setup->settings[0].number * QUARRY_TURNS_A_SECOND;
    for (int square = 0; square < SQUARES; square++)
        quarry->ground[square] = (uint8_t)karst_below(dice, DEEPEST + 1);
    for (int seat = 0; seat < setup->seats; seat++)
        join(state, seat, dice, events);
}

/* Every seat is listed, since any may be taken later. */
static void list_fields(const void *state, const struct karst_setup *setup,
                        struct karst_fields *list)
{
    (void)setup;
    const struct quarry *quarry = state;
    KARST_FIELD(list, quarry->turns_left, 0, MAX_TURNS, "turns_left");
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++) {
        const struct digger *digger = &quarry->diggers[seat];
        KARST_FIELD(list, digger->here, 0, 1, "diggers[%d].here", seat);
        KARST_FIELD(list, digger->heading, 0, HEADINGS - 1, "diggers[%d].heading", seat);
        KARST_FIELD(list, digger->square, 0, SQUARES - 1, "diggers[%d].square", seat);
        KARST_FIELD(list, digger->stone, 0, UINT32_MAX, "diggers[%d].stone", seat);
    }
    KARST_ARRAY(list, quarry->ground, SQUARES, 0, DEEPEST, "ground");
}

static unsigned due(const void *state)
{
    unsigned seats = 0;
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        seats |= ((const struct quarry *)state)->diggers[seat].here ? seat_bit(seat) : 0;
    return seats;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    (void)state, (void)seat;
    return input->size == 0 || (input->size == 1 && input->bytes[0] < HEADINGS) ||
           karst_say(why, "That is not a heading.");
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    (void)events;
    static const uint32_t strides[HEADINGS] = {SQUARES - WIDTH, WIDTH, 1, SQUARES - 1};
    struct quarry *quarry = state;
    FOR_EACH_SEAT (seat, due(state)) {
        struct digger *digger = &quarry->diggers[seat];
        if (inputs[seat].size > 0)
            digger->heading = inputs[seat].bytes[0];
        digger->square = (digger->square + strides[digger->heading]) % SQUARES;
        digger->stone += quarry->ground[digger->square];
        quarry->ground[digger->square] = 0;
    }
    quarry->ground[karst_below(dice, SQUARES)] = DEEPEST;
    quarry->turns_left--;
}

static int outcome(const void *state)
{
    return ((const struct quarry *)state)->turns_left > 0 ? KARST_PLAYING : 0;
}

/* About one key a second. */
static void any_input(const void *view, int seat, struct karst_dice *dice,
                      struct karst_input *input)
{
    (void)view, (void)seat;
    input->size = karst_below(dice, QUARRY_TURNS_A_SECOND) == 0;
    input->bytes[0] = (uint8_t)karst_below(dice, HEADINGS);
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    *input = (struct karst_input){0};
    for (int heading = 0; heading < HEADINGS; heading++)
        if (strcmp(line, headings[heading]) == 0)
            *input = (struct karst_input){1, {(uint8_t)heading}};
    if (input->size > 0 || strcmp(line, "idle") == 0)
        return KARST_PARSED;
    karst_say(why, "Say north, south, east, west or idle.");
    return KARST_MALFORMED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    karst_say(text, "%s", input->size > 0 ? headings[input->bytes[0]] : "idle");
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    (void)seats;
    karst_say(text, event->kind == ARRIVED ? "%s digs in at square %d." : "%s carts off %d stone.",
              names[event->seat], (int)event->args[0]);
}

static const char *const outcomes[] = {"dusk", NULL};
static const struct karst_event_kind events[] = {{"arrived", true}, {"departed", true}, {0}};
static const struct karst_setting settings[] = {
    {"seconds", "how long it lasts", KARST_INTEGER, "60", .min = 1, .max = MAX_SECONDS},
    {0},
};

const struct karst_game quarry_game = {
    .size = sizeof(struct karst_game),
    .name = "quarry",
    .title = "Quarry",
    .rules_version = 1,
    .min_seats = 1,
    .max_seats = KARST_MAX_SEATS,
    .state_size = sizeof(struct quarry),
    .outcomes = outcomes,
    .events = events,
    .start = start,
    .fields = list_fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = any_input,
    .parse = parse,
    .format = format,
    .words = words,
    .settings = settings,
    .join = join,
    .leave = leave,
    .hash_every = QUARRY_HASH_EVERY,
};
