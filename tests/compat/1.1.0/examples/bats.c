/* Bats: a game in real time. Up to eight bats hunt moths in one cave, and come and go as they like.
 *
 *     cc -shared -fPIC bats.c $(pkg-config --cflags karst) -o bats.so
 *     karst --load ./bats.so play bats --players you,bot:hunter
 *     karst --load ./bats.so party bats --nick ana --lan
 *
 * An input is the set of directions that a player now holds, so a player who changes nothing sends
 * nothing. bats_window.c plays the same game in a window of its own. */
#include <karst_ui.h>
#include <stdlib.h>
#include <string.h>

#include "bats.h"

#ifndef TICK_HZ
#define TICK_HZ 60
#endif

enum { SPEED = 12 * CELL / TICK_HZ, MOTH_SPEED = SPEED / 4, MAX_CATCH = 9999 };
enum { SECONDS };

/* ---- The rules ------------------------------------------------------------------------------- */

static void place(struct flier *flier, struct karst_dice *dice)
{
    flier->x = (int)karst_below(dice, MAX_X + 1);
    flier->y = (int)karst_below(dice, MAX_Y + 1);
}

static void join(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    struct cave *cave = state;
    (void)events;
    cave->bats[seat] = (struct bat){.is_here = true, .is_new = true};
    place(&cave->bats[seat].flier, dice);
}

static void leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    ((struct cave *)state)->bats[seat].is_here = false;
}

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct cave *cave = state;
    cave->turns_left = (int)setup->settings[SECONDS].number * TICK_HZ;
    for (int seat = 0; seat < setup->seats; seat++)
        join(cave, seat, dice, events);
    for (int i = 0; i < MOTHS; i++)
        place(&cave->moths[i], dice);
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct cave *cave = state;
    KARST_FIELD(list, cave->turns_left, 0, setup->settings[SECONDS].number * TICK_HZ, "turns_left");
    KARST_MEMBERS(list, cave->bats, BATS, is_here, 0, 1, "bats");
    KARST_MEMBERS(list, cave->bats, BATS, is_new, 0, 1, "bats");
    KARST_MEMBERS(list, cave->bats, BATS, caught, 0, MAX_CATCH, "bats");
    KARST_MEMBERS(list, cave->bats, BATS, flier.x, 0, MAX_X, "bats");
    KARST_MEMBERS(list, cave->bats, BATS, flier.y, 0, MAX_Y, "bats");
    KARST_MEMBERS(list, cave->bats, BATS, flier.ways, 0, ALL_WAYS, "bats");
    KARST_MEMBERS(list, cave->moths, MOTHS, x, 0, MAX_X, "moths");
    KARST_MEMBERS(list, cave->moths, MOTHS, y, 0, MAX_Y, "moths");
    KARST_MEMBERS(list, cave->moths, MOTHS, ways, 0, ALL_WAYS, "moths");
}

static unsigned due(const void *state)
{
    unsigned seats = 0;
    for (int seat = 0; seat < BATS; seat++)
        seats |= (unsigned)((const struct cave *)state)->bats[seat].is_here << seat;
    return seats;
}

/* An input of two bytes is a character: the moths that a bat brings from another cave. */
static int brought(const struct karst_input *input)
{
    return input->bytes[0] | input->bytes[1] << 8;
}

static void character(const void *state, int seat, struct karst_input *input)
{
    int caught = ((const struct cave *)state)->bats[seat].caught;
    *input = (struct karst_input){caught ? 2 : 0, {(uint8_t)caught, (uint8_t)(caught >> 8)}};
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    if (input->size == 2)
        return (((const struct cave *)state)->bats[seat].is_new && brought(input) <= MAX_CATCH) ||
               karst_say(why, "A bat brings its catch only as it arrives.");
    return input->size == 0 || (input->size == 1 && input->bytes[0] <= ALL_WAYS) ||
           karst_say(why, "That is no way to fly.");
}

static int within(int value, int most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

static void fly(struct flier *flier, int speed)
{
    int ways = flier->ways;
    flier->x = within(flier->x + speed * (!!(ways & EAST) - !!(ways & WEST)), MAX_X);
    flier->y = within(flier->y + speed * (!!(ways & SOUTH) - !!(ways & NORTH)), MAX_Y);
}

static int distance(const struct flier *a, const struct flier *b)
{
    int across = abs(a->x - b->x), down = abs(a->y - b->y);
    return across > down ? across : down;
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct cave *cave = state;
    for (struct flier *moth = cave->moths; moth < cave->moths + MOTHS; moth++) {
        if (karst_below(dice, TICK_HZ) == 0)
            moth->ways = (int)karst_below(dice, ALL_WAYS + 1);
        fly(moth, MOTH_SPEED);
    }
    for (int seat = 0; seat < BATS; seat++) {
        struct bat *bat = &cave->bats[seat];
        if (inputs[seat].size == 1)
            bat->flier.ways = inputs[seat].bytes[0];
        else if (inputs[seat].size == 2)
            bat->caught = brought(&inputs[seat]);
        bat->is_new &= inputs[seat].size == 0;
        fly(&bat->flier, bat->is_here ? SPEED : 0);
        for (int i = 0; i < MOTHS && bat->is_here; i++) {
            if (distance(&bat->flier, &cave->moths[i]) >= CELL)
                continue;
            bat->caught = within(bat->caught + 1, MAX_CATCH);
            KARST_EMIT(events, CAUGHT, seat, KARST_EVERYONE, bat->caught);
            place(&cave->moths[i], dice);
        }
    }
    cave->turns_left--;
}

static int outcome(const void *state)
{
    return ((const struct cave *)state)->turns_left > 0 ? KARST_PLAYING : 0;
}

static void any_way(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    (void)view, (void)seat;
    *input = (struct karst_input){karst_below(dice, TICK_HZ / 4) == 0, {0}};
    input->bytes[0] = (uint8_t)karst_below(dice, ALL_WAYS + 1);
}

/* For learning agents, a set of directions is its own number. */
static int action_count(const struct karst_setup *setup)
{
    (void)setup;
    return ALL_WAYS + 1;
}

static void action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)view, (void)seat;
    *input = (struct karst_input){1, {(uint8_t)index}};
}

static void score(const void *state, int seat, int64_t *scores)
{
    scores[0] = ((const struct cave *)state)->bats[seat].caught;
}

/* ---- The words ------------------------------------------------------------------------------- */

static const char way_letters[] = "nsew";

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    char *end;
    long caught = strncmp(line, "bring ", 6) == 0 ? strtol(line + 6, &end, 10) : -1;
    if (caught >= 0 && caught <= MAX_CATCH && !*end) {
        *input = (struct karst_input){2, {(uint8_t)caught, (uint8_t)(caught >> 8)}};
        return KARST_PARSED;
    }
    *input = (struct karst_input){.size = 1};
    if (strncmp(line, "fly ", 4) == 0 && !line[4 + strspn(line + 4, way_letters)]) {
        for (line += 4; *line; line++)
            input->bytes[0] |= (uint8_t)(1 << (strchr(way_letters, *line) - way_letters));
    } else if (strcmp(line, "hover") != 0) {
        karst_say(why, "Say \"fly n\", \"fly se\" and so on, or \"hover\".");
        return KARST_MALFORMED;
    }
    return KARST_PARSED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    if (input->size == 2)
        karst_say(text, "bring %d", brought(input));
    if (input->size != 1)
        return;
    karst_say(text, input->bytes[0] ? "fly " : "hover");
    for (int way = 0; way_letters[way]; way++)
        karst_say(text, "%.*s", input->bytes[0] >> way & 1, &way_letters[way]);
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    (void)seats;
    if (event->args[0] % 10 == 0)
        karst_say(text, "%s snaps up moth number %d.", names[event->seat], event->args[0]);
}

const struct karst_game karst_game_table = {
    .size = sizeof(struct karst_game),
    .name = "bats",
    .title = "Bats",
    .rules_version = TICK_HZ == 60 ? 1 : TICK_HZ,
    .tick_hz = TICK_HZ,
    .min_seats = 1,
    .max_seats = BATS,
    .state_size = sizeof(struct cave),
    .outcomes = (const char *const[]){"dawn", NULL},
    .events = (const struct karst_event_kind[]){[CAUGHT] = {"caught", false}, {0}},
    .settings =
        (const struct karst_setting[]){
            {"seconds", "until dawn", KARST_INTEGER, "180", .min = 1, .max = 100000}, {0}},
    .start = start,
    .fields = fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = any_way,
    .action_count = action_count,
    .action = action,
    .parse = parse,
    .format = format,
    .words = words,
    .join = join,
    .leave = leave,
    .character = character,
    .scores = (const char *const[]){"moths", NULL},
    .score = score,
};

/* ---- The screen ------------------------------------------------------------------------------ */

static const char *const sheet[] = {
    "#    #      ",
    "## +##  + + ",
    "######  +#+ ",
    "# ## #   #  ",
};
static const struct karst_sprite bat_sprite = {sheet, 6, 4, .letter = "^^"};
static const struct karst_sprite moth_sprite = {sheet, 6, 4, "'", .left = 6};

static struct karst_box box_of(struct karst_box cave, const struct flier *flier)
{
    return karst_inset(cave, 2 * flier->x / CELL, (flier->y + CELL / 2) / CELL, 2, 1);
}

static void draw(const struct karst_frame *frame, struct karst_box box)
{
    static const char *const labels[] = {"← left", "↑ up", "↓ down", "→ right"};
    const struct cave *cave = frame->view;
    struct karst_ink night = {KARST_RGB(0xffffaf), KARST_BOLD, KARST_RGB(0x1c1c3a)};
    karst_fill(box, night, " ");
    for (int i = 0; i < 4 && frame->has_key_ups && frame->is_asked; i++)
        karst_button(karst_inset(box, i, 0, 1, 1), KARST_KEY_UP + (i + 3) % 4, "%s", labels[i]);
    night.paper = KARST_UNCOLOURED;
    for (int i = 0; i < MOTHS; i++)
        karst_sprite(box_of(box, &cave->moths[i]), &moth_sprite, night, (uint32_t)(1 + BATS + i));
    for (int seat = 0; seat < BATS; seat++) {
        night.colour = KARST_RGB(bat_colours[seat]);
        if (cave->bats[seat].is_here)
            karst_sprite(box_of(box, &cave->bats[seat].flier), &bat_sprite, night, 1U + seat);
    }
}

static void draw_panel(const struct karst_frame *frame, struct karst_box box)
{
    const struct cave *cave = frame->view;
    for (int seat = 0, row = 0; seat < BATS; seat++)
        if (cave->bats[seat].is_here)
            karst_write(
                KARST_PEN(box, 0, row++),
                KARST_INK(KARST_RGB(bat_colours[seat]), seat == frame->seat ? KARST_BOLD : 0),
                "%4d %s", cave->bats[seat].caught, frame->names[seat]);
}

static void caption(const struct karst_frame *frame, struct karst_text *text)
{
    int turns = ((const struct cave *)frame->view)->turns_left;
    karst_say(text, "%d s until dawn", (turns + TICK_HZ - 1) / TICK_HZ);
}

/* A terminal does not say when a key is let go, so there an arrow flies on until the next. */
static enum karst_key_use key(void *memory, const struct karst_frame *frame, int pressed,
                              struct karst_input *input)
{
    uint8_t *held = memory;
    int way = pressed - KARST_KEY_UP;
    if (!frame->is_asked || (pressed != ' ' && (way < 0 || way > 3)))
        return KARST_KEY_IGNORED;
    *held = pressed == ' ' ? 0 : (uint8_t)((frame->has_key_ups ? *held : 0) | 1 << way);
    *input = (struct karst_input){1, {*held}};
    return KARST_KEY_PLAYS;
}

static bool key_up(void *memory, const struct karst_frame *frame, int released,
                   struct karst_input *input)
{
    uint8_t *held = memory;
    int way = released - KARST_KEY_UP;
    if (way < 0 || way > 3)
        return false;
    *held &= (uint8_t) ~(1 << way);
    *input = (struct karst_input){1, {*held}};
    return frame->is_asked;
}

static const char *hints(const struct karst_frame *frame)
{
    return frame->has_key_ups ? "arrows fly" : "arrows fly\tSpace hover";
}

static const struct karst_ui ui = {
    .size = sizeof ui,
    .draw = draw,
    .width = 2 * COLUMNS,
    .height = ROWS,
    .draw_panel = draw_panel,
    .caption = caption,
    .key = key,
    .key_up = key_up,
    .hints = hints,
    .memory_size = 1,
    .keys = "  arrows        fly\n  Space         hover\n",
    .legend = "Catch more moths than the other bats before dawn.\n",
};

/* ---- A bot ----------------------------------------------------------------------------------- */

/* It takes a tenth of a second to react, on average. */
static enum karst_status hunter(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    const struct cave *cave = view;
    const struct flier *bat = &cave->bats[seat].flier, *prey = cave->moths;
    (void)memory, (void)error;
    for (int i = 1; i < MOTHS; i++)
        if (distance(bat, &cave->moths[i]) < distance(bat, prey))
            prey = &cave->moths[i];
    int across = (prey->x - bat->x) / (CELL * 3 / 4), down = (prey->y - bat->y) / (CELL * 3 / 4);
    int ways = (down < 0) * NORTH | (down > 0) * SOUTH | (across > 0) * EAST | (across < 0) * WEST;
    *input = (struct karst_input){ways != bat->ways && karst_below(dice, TICK_HZ / 10) == 0,
                                  {(uint8_t)ways}};
    return KARST_OK;
}

static const struct karst_bot bot = {sizeof bot, "hunter", "flies at the nearest moth",
                                     .choose = hunter};

const struct karst_plugin karst_plugin_table = {
    .size = sizeof(struct karst_plugin),
    .ui = &ui,
    .bots = (const struct karst_bot *const[]){&bot, NULL},
};
