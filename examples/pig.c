/* Pig, a dice game, as a whole karst game in one file, with no screen or bot of its own.
 *
 * Roll as often as you dare, and hold to bank what you have rolled. A 1 loses it all.
 *
 *     cc -shared -fPIC pig.c $(pkg-config --cflags karst) -o pig.so
 *     karst --load ./pig.so play pig --players you,bot:random
 */
#include <karst.h>
#include <string.h>

enum { MAX_SEATS = 4, MAX_POINTS = 10000 };
enum { ROLL, HOLD };         /* inputs */
enum { UP, ROLLED, BANKED }; /* events */

struct pig {
    int seats, goal; /* start() sets these for good, so they need not be fields */
    int seat, pot, bank[MAX_SEATS];
};

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct pig *pig = state;
    pig->seats = setup->seats;
    pig->goal = (int)setup->settings[0].number;
    pig->seat = (int)karst_below(dice, pig->seats);
    KARST_EMIT(events, UP, pig->seat, KARST_EVERYONE, 0, pig->goal);
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct pig *pig = state;
    KARST_FIELD(list, pig->seat, 0, setup->seats - 1, "seat");
    KARST_FIELD(list, pig->pot, 0, MAX_POINTS, "pot");
    KARST_ARRAY(list, pig->bank, setup->seats, 0, MAX_POINTS, "bank");
}

static unsigned due(const void *state)
{
    const struct pig *pig = state;
    return 1U << pig->seat;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    const struct pig *pig = state;
    (void)seat;
    if (input->size != 1 || input->bytes[0] > HOLD)
        return karst_say(why, "Say roll or hold.");
    if (input->bytes[0] == HOLD && pig->pot == 0)
        return karst_say(why, "There is nothing to hold yet. Roll!");
    return true;
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct pig *pig = state;
    int *bank = &pig->bank[pig->seat];
    if (inputs[pig->seat].bytes[0] == ROLL) {
        int die = 1 + (int)karst_below(dice, 6);
        pig->pot = die == 1 ? 0 : pig->pot + die;
        KARST_EMIT(events, ROLLED, pig->seat, KARST_EVERYONE, die, pig->pot);
        if (die > 1 && *bank + pig->pot < pig->goal)
            return;
    }
    *bank += pig->pot;
    if (pig->pot > 0)
        KARST_EMIT(events, BANKED, pig->seat, KARST_EVERYONE, pig->pot, *bank);
    pig->pot = 0;
    if (*bank < pig->goal) {
        pig->seat = (pig->seat + 1) % pig->seats;
        KARST_EMIT(events, UP, pig->seat, KARST_EVERYONE, pig->bank[pig->seat], pig->goal);
    }
}

static int outcome(const void *state)
{
    const struct pig *pig = state;
    return pig->bank[pig->seat] >= pig->goal ? pig->seat : KARST_PLAYING;
}

/* Nothing is hidden in Pig, so there is no observe() and a seat's view is the state. */
static void random_input(const void *view, int seat, struct karst_dice *dice,
                         struct karst_input *input)
{
    const struct pig *pig = view;
    (void)seat;
    *input = (struct karst_input){1, {pig->pot > 0 && karst_below(dice, 4) == 0 ? HOLD : ROLL}};
}

/* Numbered actions, for learning agents. */
static int action_count(const struct karst_setup *setup)
{
    (void)setup;
    return HOLD + 1;
}

static void action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)view, (void)seat;
    *input = (struct karst_input){1, {(uint8_t)index}};
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    bool holds = strcmp(line, "hold") == 0 || strcmp(line, "h") == 0;
    *input = (struct karst_input){1, {holds ? HOLD : ROLL}};
    if (holds || strcmp(line, "roll") == 0 || strcmp(line, "r") == 0)
        return KARST_PARSED;
    karst_say(why, "Say roll or hold.");
    return KARST_MALFORMED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    karst_say(text, input->bytes[0] == HOLD ? "hold" : "roll");
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    int first = event->args[0], second = event->args[1];
    (void)seats;
    if (event->kind == UP)
        karst_say(text, "The die goes to %s, on %d of %d.", names[event->seat], first, second);
    else if (event->kind == BANKED)
        karst_say(text, "%s banks %d, and has %d.", names[event->seat], first, second);
    else if (first == 1)
        karst_say(text, "A 1. The pot is gone.");
    else
        karst_say(text, "A %d, which makes %d in the pot.", first, second);
}

static void instructions(const struct karst_setup *setup, struct karst_text *text)
{
    karst_say(text, "Type roll to add a die to the pot, or hold to bank the pot. A 1 loses it.\n");
    karst_say(text, "The first to bank %d points wins.\n", (int)setup->settings[0].number);
}

static void score(const void *state, int seat, int64_t *scores)
{
    const struct pig *pig = state;
    scores[0] = pig->bank[seat];
}

const struct karst_game karst_game_table = {
    .size = sizeof(struct karst_game),
    .name = "pig",
    .title = "Pig",
    .rules_version = 1,
    .min_seats = 2,
    .max_seats = MAX_SEATS,
    .state_size = sizeof(struct pig),
    .outcomes = (const char *const[]){"seat0_won", "seat1_won", "seat2_won", "seat3_won", NULL},
    .events =
        (const struct karst_event_kind[]){{"up", false}, {"rolled", false}, {"banked", true}, {0}},
    .settings =
        (const struct karst_setting[]){
            {"goal", "points that win", KARST_INTEGER, "50", .min = 10, .max = 1000}, {0}},
    .start = start,
    .fields = fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = random_input,
    .action_count = action_count,
    .action = action,
    .parse = parse,
    .format = format,
    .words = words,
    .instructions = instructions,
    .scores = (const char *const[]){"points", NULL},
    .score = score,
};
