/* The plug-in that every_call.c loads. Its rules, screen and bot make the calls of 1.1.0 that only
 * a game can. In Steps, which is played in real time, each seat walks until somebody is at 30. */
#include <karst_loop.h>
#include <karst_ui.h>

struct steps {
    int seated, luck, file_size, strays;
    struct {
        int mark, far;
    } walkers[2];
};

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct steps *steps = state;
    struct karst_stream stream;
    size_t size = 0;
    (void)events;
    steps->seated = (1 << setup->seats) - 1;
    steps->luck = (int)karst_below(karst_stream_open(&stream, dice, 7), 1000);
    steps->file_size = karst_file(setup, 0, &size) ? (int)size : 0;
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct steps *steps = state;
    (void)setup;
    KARST_FIELD(list, steps->seated, 0, 3, "seated");
    KARST_FIELD(list, steps->luck, 0, 999, "luck");
    KARST_FIELD(list, steps->file_size, 0, 99, "file_size");
    KARST_FIELD(list, steps->strays, 0, 1, "strays");
    KARST_MEMBERS(list, steps->walkers, 2, mark, 0, 5, "walkers");
    KARST_MEMBERS(list, steps->walkers, 2, far, 0, 99, "walkers");
}

static unsigned due(const void *state)
{
    return (unsigned)((const struct steps *)state)->seated;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    (void)state, (void)seat;
    return input->size == 0 || (input->size == 1 && input->bytes[0] >= 1 && input->bytes[0] <= 3) ||
           karst_say(why, "Walk 1, 2 or 3.");
}

/* `strays` notes an input from a seat that is not due, which there must never be. */
static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct steps *steps = state;
    for (int seat = 0; seat < 2; seat++) {
        if (inputs[seat].size == 0)
            continue;
        steps->strays |= !(steps->seated >> seat & 1);
        steps->walkers[seat].far += inputs[seat].bytes[0];
        steps->walkers[seat].mark = (int)karst_below(dice, 6);
        KARST_EMIT(events, 0, seat, KARST_EVERYONE, steps->walkers[seat].far);
    }
}

static int outcome(const void *state)
{
    const struct steps *steps = state;
    return steps->walkers[0].far >= 30 || steps->walkers[1].far >= 30 ? 0 : KARST_PLAYING;
}

static int action_count(const struct karst_setup *setup)
{
    (void)setup;
    return 4;
}

/* The last is never legal. */
static void action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)view, (void)seat;
    *input = (struct karst_input){1, {(uint8_t)(index + 1)}};
}

static void any(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    action(view, seat, (int)karst_below(dice, 3), input);
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    *input = (struct karst_input){1, {(uint8_t)(line[0] - '0')}};
    return (line[0] && !line[1]) || karst_say(why, "Say a digit.") ? KARST_PARSED : KARST_MALFORMED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    karst_say(text, "%d", input->bytes[0]);
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    (void)seats;
    karst_say(text, "%s is at %d.", names[event->seat], event->args[0]);
}

static void join_or_leave(void *state, int seat, struct karst_dice *dice,
                          struct karst_events *events)
{
    (void)dice, (void)events;
    ((struct steps *)state)->seated ^= 1 << seat;
}

static void score(const void *state, int seat, int64_t *scores)
{
    scores[0] = ((const struct steps *)state)->walkers[seat].far;
}

static void measure(const void *state, int64_t *metrics)
{
    metrics[0] = ((const struct steps *)state)->luck;
}

static const struct karst_game game = {
    .size = sizeof game,
    .name = "steps",
    .title = "Steps",
    .rules_version = 1,
    .tick_hz = 10,
    .min_seats = 1,
    .max_seats = 2,
    .state_size = sizeof(struct steps),
    .outcomes = (const char *const[]){"arrived", NULL},
    .events = (const struct karst_event_kind[]){{"walked", false}, {0}},
    .settings =
        (const struct karst_setting[]){{"notes", "any text", KARST_FILE, "", .max = 99}, {0}},
    .start = start,
    .fields = fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = any,
    .parse = parse,
    .format = format,
    .words = words,
    .join = join_or_leave,
    .leave = join_or_leave,
    .metrics = (const char *const[]){"luck", NULL},
    .measure = measure,
    .scores = (const char *const[]){"far", NULL},
    .score = score,
    .action_count = action_count,
    .action = action,
};

static enum karst_status stroll(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)memory, (void)error;
    any(view, seat, dice, input);
    return KARST_OK;
}

KARST_LOOP(stroll_loop, game, stroll)
static const struct karst_bot bot = {sizeof bot, "stroller", "walks at any pace", .choose = stroll,
                                     .loop = stroll_loop};

static const struct karst_sprite dot = {(const char *const[]){"##", "##"}, 2, 2, .letter = "o"};

static void draw_world(struct karst_box box)
{
    struct karst_viewport viewport;
    if (!karst_open_viewport(box, &(struct karst_camera){.width = 64, .height = 64}, &viewport))
        return;
    karst_place(&viewport, (struct karst_figure){dot, KARST_STANDING, .id = 1});
    karst_label(&viewport, (struct karst_label){.kind = KARST_BUBBLE}, "%s", "hello");
    karst_viewport_button(&viewport, (struct karst_rect){0, 0, 8, 8}, '1', "walk");
}

/* What every_call.c looks for is written between < and >. */
static void draw(const struct karst_frame *frame, struct karst_box box)
{
    draw_world(box);
    struct karst_box rest = karst_inset(box, 1, 1, 36, 10), top = karst_cut_top(&rest, 6);
    struct karst_box bottom = karst_cut_bottom(&rest, 1), left = karst_cut_left(&rest, 4);
    struct karst_pen *pen = KARST_PEN(top, 0, 0);
    karst_write(pen, KARST_PLAIN, "<boxes %d %d %d %d %d>", top.height, bottom.y - top.y,
                left.width, rest.width, rest.height);
    karst_next_row(pen);
    karst_flow(pen, "", KARST_PLAIN, "<turn %u, width %d ", frame->turn,
               karst_text_width(box, "né"));
    karst_column(pen, KARST_PLAIN, "ab", 4);
    karst_wrap(pen, KARST_PLAIN, "end>");
    karst_next_row(pen);
    karst_gauge(pen, KARST_INK(KARST_RGB(0xffaf1f), KARST_BOLD), 1, 2, 8);
    karst_fill(bottom, KARST_FAINT, karst_has_colours(box) && karst_has_touch(box) ? "=" : "-");
    if (karst_has_pixels(box))
        karst_sprite(left, &dot, KARST_STRONG, 0);
    karst_letter(rest, KARST_PLAIN, "@");
    karst_button(left, '1', "walk %d", 1);
    karst_grid_button(rest, (struct karst_grid){KARST_KEY_OWN, 8, 4, 1}, "go");
    karst_music(box, "none");
    karst_sound(box, "none", frame->turn);
}

static const struct karst_ui ui = {.size = sizeof ui, .draw = draw};

const struct karst_plugin karst_plugin_table = {
    .size = sizeof(struct karst_plugin),
    .versions = (const struct karst_game *const[]){&game, NULL},
    .ui = &ui,
    .bots = (const struct karst_bot *const[]){&bot, NULL},
};
