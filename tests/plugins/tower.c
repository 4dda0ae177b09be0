/* Tower: a small game with all that a large one asks of karst. Each floor's rats come from keyed
 * dice, or the ground floor's from a file; its letters have a case; and a wizard can change floors.
 */
#include <karst.h>
#include <string.h>

#ifndef HASH_EVERY
#define HASH_EVERY 0
#endif

enum { FLOORS = 40, RATS = 30, PLAN = 0 };
enum { UP, TAKE, JUMP };

struct rat {
    uint8_t hp;
    struct {
        int16_t worth;
    } loot;
    uint8_t timers[2];
};

struct tower {
    uint8_t floor, letter;
    int32_t gold;
    struct rat rats[FLOORS][RATS];
};

static void enter(struct tower *tower, int floor, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct karst_stream stream;
    struct karst_dice *own = karst_stream_open(&stream, dice, (uint64_t)floor);
    tower->floor = (uint8_t)floor;
    for (struct rat *rat = tower->rats[floor]; rat < tower->rats[floor] + 3; rat++) {
        rat->hp = (uint8_t)(1 + karst_below(own, 9));
        rat->loot.worth = (int16_t)((int)karst_below(own, 2001) - 1000);
    }
    KARST_EMIT(events, 0, 0, KARST_EVERYONE, floor);
}

/* A plan has a digit on each line: the health of a rat. */
static bool check_file(const struct karst_game *game, int setting, const char *text, size_t size,
                       struct karst_dice *dice, struct karst_text *why)
{
    (void)game, (void)setting, (void)dice;
    for (size_t at = 0; at < size; at++)
        if (at % 2 ? text[at] != '\n' : text[at] < '0' || text[at] > '9')
            return karst_say(why, "%zu:%zu: a line is one digit", at / 2 + 1, at % 2 + 1);
    return size > 0 || karst_say(why, "1:1: there is no rat");
}

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct tower *tower = state;
    size_t size;
    const char *plan = karst_file(setup, PLAN, &size);
    enter(tower, 0, dice, events);
    for (size_t i = 0; i < size / 2; i++)
        tower->rats[0][i].hp = (uint8_t)(plan[2 * i] - '0');
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    (void)setup;
    const struct tower *tower = state;
    KARST_FIELD(list, tower->floor, 0, FLOORS - 1, "floor");
    KARST_FIELD(list, tower->letter, 0, 'z', "letter");
    KARST_FIELD(list, tower->gold, 0, INT32_MAX, "gold");
    for (int i = 0; i < FLOORS; i++) {
        KARST_MEMBERS(list, tower->rats[i], RATS, hp, 0, 9, "floors[%d].rats", i);
        KARST_MEMBERS(list, tower->rats[i], RATS, loot.worth, -1000, 1000, "floors[%d].rats", i);
        KARST_MEMBERS(list, tower->rats[i], RATS, timers[0], 0, 9, "floors[%d].rats", i);
        KARST_MEMBERS(list, tower->rats[i], RATS, timers[1], 0, 9, "floors[%d].rats", i);
    }
}

static unsigned due(const void *state)
{
    (void)state;
    return 1;
}

static bool is_letter(int byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    (void)state, (void)seat;
    int verb = input->size == 2 ? input->bytes[0] : -1, what = input->bytes[1];
    return (verb == UP && what == 0) || (verb == TAKE && is_letter(what)) ||
           (verb == JUMP && what < FLOORS) || karst_say(why, "You cannot.");
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct tower *tower = state;
    tower->gold = tower->gold % 1000000 + (int)karst_below(dice, 6);
    if (inputs->bytes[0] == TAKE)
        tower->letter = inputs->bytes[1];
    else
        enter(tower, inputs->bytes[0] == UP ? tower->floor + 1 : inputs->bytes[1], dice, events);
}

static int outcome(const void *state)
{
    return ((const struct tower *)state)->floor == FLOORS - 1 ? 0 : KARST_PLAYING;
}

static void wander(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    (void)view, (void)seat;
    uint32_t choice = karst_below(dice, 4);
    *input = (struct karst_input){2, {choice < 2 ? TAKE : UP, (uint8_t[4]){'a', 'A'}[choice]}};
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    if (strcmp(line, "take") == 0 || strcmp(line, "/floor") == 0)
        return karst_say(why, "Which?"), KARST_INCOMPLETE;
    if (strcmp(line, "up") == 0)
        *input = (struct karst_input){2, {UP}};
    else if (strncmp(line, "take ", 5) == 0 && is_letter(line[5]) && !line[6])
        *input = (struct karst_input){2, {TAKE, (uint8_t)line[5]}};
    else if (strncmp(line, "/floor ", 7) == 0 && strspn(line + 7, "0123456789") == 2 && !line[9])
        *input = (struct karst_input){2, {JUMP, (uint8_t)(10 * (line[7] - '0') + line[8] - '0')}};
    else
        return karst_say(why, "I do not know '%s'.", line), KARST_MALFORMED;
    return KARST_PARSED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    if (input->bytes[0] == UP)
        karst_say(text, "up");
    else
        karst_say(text, input->bytes[0] == TAKE ? "take %c" : "/floor %02d", input->bytes[1]);
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    (void)names, (void)seats;
    char room[8];
    struct karst_text number = KARST_TEXT(room);
    karst_say(&number, "%d", event->args[0]);
    karst_say(text, "This is floor %s.", number.data);
}

static bool is_for_wizards(const struct karst_input *input)
{
    return input->bytes[0] == JUMP;
}

static void score(const void *state, int seat, int64_t *scores)
{
    (void)seat;
    scores[0] = ((const struct tower *)state)->gold;
}

const struct karst_game karst_game_table = {
    .size = sizeof(struct karst_game),
    .name = "tower",
    .title = "Tower",
    .rules_version = 1,
    .min_seats = 1,
    .max_seats = 2,
    .state_size = sizeof(struct tower),
    .outcomes = (const char *const[]){"roof", NULL},
    .events = (const struct karst_event_kind[]){{"entered", false}, {0}},
    .start = start,
    .fields = fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = wander,
    .parse = parse,
    .format = format,
    .words = words,
    .settings =
        (const struct karst_setting[]){
            {"plan", "the rats of the ground floor", KARST_FILE, "", .max = 2 * RATS}, {0}},
    .scores = (const char *const[]){"gold", NULL},
    .score = score,
    .hash_every = HASH_EVERY,
    .is_case_sensitive = true,
    .is_for_wizards = is_for_wizards,
    .wizard_help = "  /floor NN     go to that floor\n",
    .check_file = check_file,
};
