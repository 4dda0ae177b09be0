/* Frogs: a whole karst game in one file, with hidden hands, tiles, keys and a bot.
 * docs/library.md goes through it.
 *
 *     cc -O2 -shared -fPIC frogs.c $(pkg-config --cflags karst) -o frogs.so
 *     karst --load ./frogs.so play frogs --players you,bot:hungry
 */
#include <karst_loop.h>
#include <karst_ui.h>
#include <string.h>

enum { COLUMNS = 6, ROWS = 5, PADS = COLUMNS * ROWS, FROGS = 4, HAND = 3, LONGEST = 4, FLIES = 6 };
enum { NORTH, SOUTH, EAST, WEST, SWAP, WAYS }; /* an input is two bytes: a card, and one of these */
enum { DREW, ATE, SPLASHED };                  /* events */

static const char *const ways[WAYS] = {"north", "south", "east", "west", "swap"};

/* The state. A seat's view is the same, with the others' hands blanked. */
struct pond {
    int seats, turns_left;
    int flies[PADS], pad[FROGS], eaten[FROGS], hand[FROGS][HAND];
};

/* ---- Rules ----------------------------------------------------------------------------------- */

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct pond *pond = state;
    KARST_FIELD(list, pond->turns_left, 0, 1000, "turns_left");
    KARST_ARRAY(list, pond->flies, PADS, 0, 3, "flies");
    KARST_ARRAY(list, pond->pad, setup->seats, 0, PADS - 1, "pad");
    KARST_ARRAY(list, pond->eaten, setup->seats, 0, 3000, "eaten");
    for (int seat = 0; seat < setup->seats; seat++)
        KARST_ARRAY(list, pond->hand[seat], HAND, 0, LONGEST, "hand[%d]", seat);
}

static void observe(const void *state, int seat, void *view)
{
    struct pond *seen = memcpy(view, state, sizeof *seen);
    for (int other = 0; other < FROGS; other++)
        if (other != seat)
            memset(seen->hand[other], 0, sizeof seen->hand[other]);
}

static void hatch(struct pond *pond, struct karst_dice *dice)
{
    uint32_t pad = karst_below(dice, PADS);
    pond->flies[pad] = 1 + (int)karst_below(dice, 3);
}

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    static const int corners[FROGS] = {0, PADS - 1, COLUMNS - 1, PADS - COLUMNS};
    struct pond *pond = state;
    (void)events;
    *pond = (struct pond){setup->seats, .turns_left = (int)setup->settings[0].number};
    for (int seat = 0; seat < pond->seats; seat++) {
        pond->pad[seat] = corners[seat];
        for (int slot = 0; slot < HAND; slot++)
            pond->hand[seat][slot] = 1 + (int)karst_below(dice, LONGEST);
    }
    for (int i = 0; i < FLIES; i++)
        hatch(pond, dice);
}

static unsigned due(const void *state)
{
    return (1U << ((const struct pond *)state)->seats) - 1;
}

/* The pond wraps round at its edges. */
static int landing(int pad, int card, int way)
{
    int x = pad % COLUMNS + card * ((way == EAST) - (way == WEST));
    int y = pad / COLUMNS + card * ((way == SOUTH) - (way == NORTH));
    return (y + ROWS) % ROWS * COLUMNS + (x + COLUMNS) % COLUMNS;
}

static int slot_of(const struct pond *pond, int seat, int card)
{
    int slot = HAND - 1;
    while (slot >= 0 && pond->hand[seat][slot] != card)
        slot--;
    return slot;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    if (input->size != 2 || input->bytes[1] >= WAYS)
        return karst_say(why, "That is no leap.");
    return slot_of(state, seat, input->bytes[0]) >= 0 ||
           karst_say(why, "You hold no %d.", input->bytes[0]);
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct pond *pond = state;
    for (int seat = 0; seat < pond->seats; seat++) {
        int card = inputs[seat].bytes[0], fresh = 1 + (int)karst_below(dice, LONGEST);
        pond->pad[seat] = landing(pond->pad[seat], card, inputs[seat].bytes[1]);
        pond->hand[seat][slot_of(pond, seat, card)] = fresh;
        KARST_EMIT(events, DREW, seat, 1U << seat, fresh);
    }
    for (int seat = 0; seat < pond->seats; seat++) {
        int pad = pond->pad[seat], frogs = 0;
        for (int other = 0; other < pond->seats; other++)
            frogs += pond->pad[other] == pad;
        if (pond->flies[pad])
            KARST_EMIT(events, frogs > 1 ? SPLASHED : ATE, seat, KARST_EVERYONE, pond->flies[pad]);
        pond->eaten[seat] += frogs > 1 ? 0 : pond->flies[pad];
        pond->flies[pad] = frogs > 1 ? pond->flies[pad] : 0;
    }
    hatch(pond, dice);
    pond->turns_left--;
}

/* Anybody can see a leap. Which card was swapped is a secret. */
static unsigned input_audience(const void *state, int seat, const struct karst_input *input)
{
    (void)state;
    return input->bytes[1] == SWAP ? 1U << seat : KARST_EVERYONE;
}

/* The seat that has eaten most, or FROGS if it has an equal. */
static int outcome(const void *state)
{
    const struct pond *pond = state;
    int best = 0, winner = 0;
    for (int seat = 1; seat < pond->seats; seat++) {
        if (pond->eaten[seat] >= pond->eaten[best])
            winner = pond->eaten[seat] > pond->eaten[best] ? (best = seat) : FROGS;
    }
    return pond->turns_left > 0 ? KARST_PLAYING : winner;
}

static void score(const void *state, int seat, int64_t *scores)
{
    scores[0] = ((const struct pond *)state)->eaten[seat];
}

/* ---- Inputs and words ------------------------------------------------------------------------ */

static struct karst_input leap(int card, int way)
{
    return (struct karst_input){2, {(uint8_t)card, (uint8_t)way}};
}

static void any_leap(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    int card = ((const struct pond *)view)->hand[seat][karst_below(dice, HAND)];
    *input = leap(card, (int)karst_below(dice, WAYS));
}

/* For learning agents, each card of the hand in each way has a number. */
static int action_count(const struct karst_setup *setup)
{
    (void)setup;
    return HAND * WAYS;
}

static void action(const void *view, int seat, int index, struct karst_input *input)
{
    *input = leap(((const struct pond *)view)->hand[seat][index / WAYS], index % WAYS);
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    for (int way = 0; way < WAYS && line[0] >= '0' && line[0] <= '9'; way++) {
        const char *word = line + 1 + (line[1] == ' ');
        *input = leap(line[0] - '0', way);
        if (*word && strncmp(word, ways[way], strlen(word)) == 0)
            return KARST_PARSED;
    }
    karst_say(why, "Name a card and a way, as in \"2 north\" or \"3 swap\".");
    return KARST_MALFORMED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    karst_say(text, "%d %s", input->bytes[0], ways[input->bytes[1]]);
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    static const char *const meals[] = {"", "a gnat", "a mayfly", "a fat dragonfly"};
    const char *name = names[event->seat];
    (void)seats;
    if (event->kind == DREW)
        karst_say(text, "You draw a %d.", event->args[0]);
    else if (event->kind == ATE)
        karst_say(text, "%s snaps up %s, for %d.", name, meals[event->args[0]], event->args[0]);
    else
        karst_say(text, "%s lands in a heap of frogs, and goes hungry.", name);
}

const struct karst_game karst_game_table = {
    .size = sizeof(struct karst_game),
    .name = "frogs",
    .title = "Frogs",
    .rules_version = 1,
    .min_seats = 2,
    .max_seats = FROGS,
    .state_size = sizeof(struct pond),
    .view_size = sizeof(struct pond),
    .outcomes = (const char *const[]){"a_won", "b_won", "c_won", "d_won", "drawn", NULL},
    .events =
        (const struct karst_event_kind[]){{"drew", false}, {"ate", true}, {"splashed", true}, {0}},
    .settings =
        (const struct karst_setting[]){
            {"turns", "in a game", KARST_INTEGER, "12", .min = 1, .max = 1000}, {0}},
    .scores = (const char *const[]){"flies", NULL},
    .start = start,
    .fields = fields,
    .observe = observe,
    .view_fields = fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .score = score,
    .input_audience = input_audience,
    .random = any_leap,
    .action_count = action_count,
    .action = action,
    .parse = parse,
    .format = format,
    .words = words,
};

/* ---- The screen, whose memory is the slot of the picked card --------------------------------- */

static const char *const tiles[] = {
    "......  ......  .o..o.", /* A lily pad, a fly and a frog. */
    "..##..  ++..++  .####.", /* # is the ink's colour, */
    ".####.  .+##+.  ######", /* + a lighter tint of it, */
    ".####.  ..##..  .#--#.", /* - a darker shade, */
    "..##..  ..#...  ##..##", /* and o is from the palette. */
    "......  ......  ......",
};
static const struct karst_swatch eyes[] = {{'o', 0xffffff}, {0}};
static const struct karst_sprite lily = {tiles, 6, 6, ".", .left = 0};
static const struct karst_sprite fly = {tiles, 6, 6, "*", .left = 8};
static const struct karst_sprite frog = {tiles, 6, 6, "F", .left = 16, .palette = eyes};
static const int32_t colours[FROGS] = {0xffd75f, 0xff87d7, 0x87d7ff, 0xd7afff};

static void draw_pad(const struct karst_frame *frame, int pad, struct karst_box tile)
{
    const struct pond *pond = frame->view;
    int32_t water = KARST_RGB(0x00005f);
    for (int way = NORTH; way < SWAP && frame->is_asked; way++) {
        int card = pond->hand[frame->seat][*(const int *)frame->memory];
        if (landing(pond->pad[frame->seat], card, way) == pad) {
            karst_button(tile, KARST_KEY_UP + way, "leap %d %s", card, ways[way]);
            water = KARST_RGB(0x005fd7);
        }
    }
    karst_sprite(tile, &lily, (struct karst_ink){KARST_RGB(0x008700), 0, water}, 0);
    struct karst_ink label = {KARST_RGB(0xffffff), KARST_BOLD, water};
    if (pond->flies[pad]) {
        karst_sprite(tile, &fly, KARST_INK(KARST_RGB(0xff5f00), KARST_BOLD), 0);
        karst_write(KARST_PEN(tile, tile.width - 1, tile.height - 1), label, "%d",
                    pond->flies[pad]);
    }
    char heap[FROGS + 1] = ""; /* the letters of all who are here */
    for (int seat = 0; seat < pond->seats; seat++) {
        if (pond->pad[seat] == pad) {
            karst_sprite(tile, &frog, KARST_INK(KARST_RGB(colours[seat]), KARST_BOLD), 1 + seat);
            heap[strlen(heap)] = (char)('A' + seat);
        }
    }
    karst_write(KARST_PEN(tile, 0, heap[1] ? tile.height - 1 : 0), label, "%s", heap);
}

/* A pad is 6 cells by 3 if its sprite fits, and otherwise 4 by 1. The hand is one more row. */
static void measure(const struct karst_frame *frame, struct karst_box room, int *width, int *height)
{
    bool has_tiles =
        karst_has_pixels(room) && room.width >= 6 * COLUMNS && room.height >= 3 * (ROWS + 1);
    (void)frame;
    *width = (has_tiles ? 6 : 4) * COLUMNS;
    *height = (has_tiles ? 3 : 1) * (ROWS + 1);
}

static void draw(const struct karst_frame *frame, struct karst_box box)
{
    const struct pond *pond = frame->view;
    int wide = box.width / COLUMNS, high = box.height / (ROWS + 1);
    for (int pad = 0; pad < PADS; pad++)
        draw_pad(frame, pad,
                 karst_inset(box, pad % COLUMNS * wide, pad / COLUMNS * high, wide, high));
    for (int slot = 0; slot <= HAND && frame->seat >= 0; slot++) {
        struct karst_box card =
            karst_inset(box, slot * wide * 3 / 2, ROWS * high, wide * 3 / 2 - 1, high);
        bool is_picked = frame->is_asked && slot == *(const int *)frame->memory;
        struct karst_ink ink = {KARST_RGB(colours[frame->seat]),
                                KARST_BOLD | (is_picked ? KARST_REVERSE : 0), KARST_RGB(0x303030)};
        karst_fill(card, ink, " ");
        int number = slot < HAND ? pond->hand[frame->seat][slot] : 0;
        karst_write(KARST_PEN(card, card.width / 2 - (number ? 1 : 2), high / 2), ink,
                    number ? "%d" : "swap", number);
        karst_button(card, number ? KARST_KEY_OWN + slot : 'x', number ? "pick the %d" : "swap",
                     number);
    }
}

static void draw_panel(const struct karst_frame *frame, struct karst_box box)
{
    const struct pond *pond = frame->view;
    for (int seat = 0; seat < pond->seats; seat++)
        karst_write(KARST_PEN(box, 0, seat),
                    KARST_INK(KARST_RGB(colours[seat]), seat == frame->seat ? KARST_BOLD : 0),
                    "%c %3d  %s", 'A' + seat, pond->eaten[seat], frame->names[seat]);
    karst_write(KARST_PEN(box, 0, pond->seats), KARST_FAINT, "turns left: %d", pond->turns_left);
}

static enum karst_key_use key(void *memory, const struct karst_frame *frame, int pressed,
                              struct karst_input *input)
{
    const struct pond *pond = frame->view;
    int *picked = memory, way = pressed == 'x' ? SWAP : pressed - KARST_KEY_UP;
    if (frame->is_asked && (pressed == 'x' || (way >= NORTH && way < SWAP))) {
        *input = leap(pond->hand[frame->seat][*picked], way);
        return KARST_KEY_PLAYS;
    }
    for (int slot = 0; slot < HAND && frame->is_asked; slot++) {
        if (pressed == KARST_KEY_OWN + slot || pressed == '0' + pond->hand[frame->seat][slot]) {
            *picked = slot;
            return KARST_KEY_USED;
        }
    }
    return KARST_KEY_IGNORED;
}

static const char *hints(const struct karst_frame *frame)
{
    (void)frame;
    return "1-4 pick that card\tarrows leap\tx swap";
}

static const struct karst_ui ui = {
    .size = sizeof ui,
    .draw = draw,
    .measure = measure,
    .draw_panel = draw_panel,
    .key = key,
    .hints = hints,
    .memory_size = sizeof(int),
    .keys = "  1 2 3 4       pick the card with that number\n"
            "  arrows        leap that way, to one of the lit pads\n"
            "  x             sit still, and swap the picked card\n",
    .legend =
        "Eat the most flies before dusk. All frogs leap at once, as many pads as their cards say, "
        "and off one edge is on at the other. Only a frog alone on its pad eats.\n",
};

/* ---- A bot ----------------------------------------------------------------------------------- */

/* It mostly takes the best meal in reach: two that always did would land in a heap for ever. */
static enum karst_status hungry(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    const struct pond *pond = view;
    (void)memory, (void)error;
    any_leap(view, seat, dice, input);
    for (int index = 0, best = 0; index < HAND * WAYS; index++) {
        int card = pond->hand[seat][index / WAYS], way = index % WAYS;
        int flies = pond->flies[landing(pond->pad[seat], card, way)];
        if (flies > best && karst_below(dice, 8) > 0) {
            best = flies;
            *input = leap(card, way);
        }
    }
    return KARST_OK;
}

/* Optional: the rules and the bot in one loop, which simulates them faster. */
KARST_LOOP(hungry_loop, karst_game_table, hungry)

static const struct karst_bot bot = {sizeof bot, "hungry", "leaps at the flies that it can reach",
                                     .choose = hungry, .loop = hungry_loop};

const struct karst_plugin karst_plugin_table = {
    .size = sizeof(struct karst_plugin),
    .ui = &ui,
    .bots = (const struct karst_bot *const[]){&bot, NULL},
};
