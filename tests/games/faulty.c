/* A race to 40 by dice, with a screen and a bot, and with whichever mistake its setting asks for.
 * `karst check` has to name each one. Those that end in _ok look like mistakes and are not. */
#include <karst_loop.h>
#include <karst_ui.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* NOLINTBEGIN: the mistakes are the point. */

/* clang-format off */
#define MISTAKES(X)                                                                                \
    X(none) X(scratch_global_ok) X(constant_pointer_ok) X(prepared_table_ok)                       \
    X(words_global) X(words_thread_local) X(words_heap) X(words_rand) X(words_late)                \
    X(words_to_event) X(words_to_check) X(words_to_score)                                          \
    X(draw_global) X(caption_global) X(key_global) X(confirm_global) X(draw_state)                 \
    X(format_global) X(observe_global) X(score_global) X(bot_global) X(check_global)               \
    X(emit_draw) X(emit_draw_at_start) X(emit_draw_in_helper) X(emit_increment) X(tests_events)    \
    X(state_address) X(state_address_bit) X(state_address_high) X(stack_address) X(heap_address)   \
    X(code_address) X(constant_address) X(dice_address) X(unset_variable)                          \
    X(heap_pointer) X(heap_pointer_maximum) X(static_pointer) X(self_pointer)                      \
    X(self_pointer_read) X(listed_pointer)                                                         \
    X(game_counter) X(first_game_cache) X(state_in_global) X(seeded_rand) X(clock) X(process_id)   \
    X(stale_field) X(unlisted_field)                                                               \
    X(null_pointer) X(aborts) X(exits) X(divides) X(recurses) X(overwrites) X(loops) X(sleeps)     \
    X(start_crashes) X(words_crash) X(draw_crashes) X(check_trusts_bytes) X(later_game_crashes)    \
    X(bot_crashes) X(bot_loops) X(bot_cheats) X(no_legal_action) X(bad_outcome)                 \
    X(over_at_once) X(others_input)
/* clang-format on */
#define AS_ENUM(name) M_##name,
#define AS_NAME(name) #name,
enum { MISTAKES(AS_ENUM) };
enum { GOAL = 40, RARE_SEED_ONE_IN = 23, RARE_TURN = 4 };

struct race {
    int mistake, seats, seat, turn, unlisted;
    bool rare; /* the few games in which a crash happens */
    int place[3];
    int *pointer;
    const char *constant;
};

static int global, *heap_global, table[4];
static _Thread_local int thread_global;
static volatile int zero;
static int *volatile nowhere;

static int mistake_of(const struct karst_setup *setup)
{
    return (int)setup->settings[0].number;
}

static int recurse(volatile int *outer)
{
    volatile int inner[64] = {*outer};
    return zero ? 0 : recurse(inner) + inner[1];
}

static void crash(struct race *race, int how)
{
    if (how == M_null_pointer)
        *nowhere = 1;
    if (how == M_aborts)
        abort();
    if (how == M_exits)
        exit(0);
    if (how == M_divides && (race->turn /= zero) == 0)
        abort(); /* Some processors give 0. */
    if (how == M_recurses)
        recurse(&zero);
    for (volatile char *byte = (char *)race; how == M_overwrites; byte++)
        *byte = 0x55;
    while (how == M_loops && !zero)
        continue;
    while (how == M_sleeps)
        sleep(1);
}

static void prepare(void *state, const struct karst_setup *setup)
{
    struct race *race = state;
    if (mistake_of(setup) == M_prepared_table_ok)
        race->pointer = calloc(4, sizeof(int));
}

static int roll(struct karst_dice *dice)
{
    return 1 + (int)karst_below(dice, 6);
}

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct race *race = state;
    int m = mistake_of(setup);
    *race = (struct race){m, setup->seats, .rare = setup->seed % RARE_SEED_ONE_IN == 0,
                          .place[0] = m == M_stale_field ? race->place[0] % 3 : 0,
                          .pointer = race->pointer};
    if (m == M_constant_pointer_ok)
        race->constant = "constant";
    if (m == M_heap_pointer || m == M_heap_pointer_maximum)
        race->pointer = calloc(1, sizeof(int));
    if (m == M_static_pointer)
        race->pointer = memset(table, 0, sizeof table);
    if (m == M_self_pointer || m == M_self_pointer_read)
        race->pointer = m == M_self_pointer ? race->place : &race->seats;
    if (m == M_game_counter)
        race->seat = global++ % 2;
    if (m == M_first_game_cache && !global)
        global = 1 + (int)(setup->seed % 1000);
    if (m == M_state_in_global)
        global = 0;
    if (m == M_seeded_rand)
        srand((unsigned)setup->seed);
    if ((m == M_start_crashes && race->rare) || (m == M_later_game_crashes && ++global == 30))
        crash(race, M_null_pointer);
    KARST_EMIT(events, 0, 0, KARST_EVERYONE, m, m == M_emit_draw_at_start ? roll(dice) : 0);
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct race *race = state;
    KARST_FIELD(list, race->seat, 0, setup->seats - 1, "seat");
    KARST_FIELD(list, race->turn, 0, 1000, "turn");
    KARST_ARRAY(list, race->place, setup->seats, 0, 1000, "place");
    if (mistake_of(setup) == M_listed_pointer)
        KARST_FIELD(list, race->pointer[1], 0, 9, "extra");
}

static unsigned due(const void *state)
{
    return 1U << ((const struct race *)state)->seat;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    const struct race *race = state;
    (void)seat;
    global += race->mistake == M_check_global;
    if (race->mistake == M_check_trusts_bytes && input->bytes[0] > 1)
        crash(NULL, M_null_pointer);
    if (race->mistake == M_words_to_check && global > 50 && input->bytes[0] == 1)
        return false;
    return (input->size == 1 && input->bytes[0] <= 1) || karst_say(why, "Say walk or run.");
}

__attribute__((noinline)) static uintptr_t unset(void)
{
    unsigned char bytes[2048];
    volatile unsigned char *volatile hidden = bytes;
    return hidden[0];
}

/* Gives what a rule should not have read, which is added to a move. */
static uintptr_t bonus(struct race *race, struct karst_dice *dice, int die, bool listened_to)
{
    switch (race->mistake) {
    case M_scratch_global_ok:
        global = die;
        return (uintptr_t)global;
    case M_constant_pointer_ok:
        return (uintptr_t)race->constant[die];
    case M_prepared_table_ok:
        return (uintptr_t)race->pointer[die % 4];
    case M_words_thread_local:
        return (uintptr_t)thread_global;
    case M_words_heap:
        return heap_global ? (uintptr_t)*heap_global : 0;
    case M_words_rand:
    case M_seeded_rand:
        return (uintptr_t)rand();
    case M_words_late:
        return global > 300;
    case M_words_to_event:
    case M_words_to_check:
    case M_words_to_score:
        return 0;
    case M_game_counter:
    case M_later_game_crashes:
        return 0;
    case M_tests_events:
        return listened_to;
    case M_state_address:
        return (uintptr_t)race;
    case M_state_address_bit:
        return (uintptr_t)race >> 4 & 1;
    case M_state_address_high:
        return ((uintptr_t)race >> 26) % (uintptr_t)(97 + die);
    case M_stack_address:
        return (uintptr_t)&die >> 4;
    case M_heap_address:
        return (uintptr_t)(heap_global = malloc(24)) >> 4;
    case M_code_address:
        return ((uintptr_t)roll >> 12) % (uintptr_t)(97 + die);
    case M_constant_address:
        return ((uintptr_t) "constant" >> 12) % (uintptr_t)(97 + die);
    case M_unset_variable:
        return unset();
    case M_dice_address:
        return (uintptr_t)dice >> 4;
    case M_heap_pointer:
    case M_static_pointer:
        return (uintptr_t)(*race->pointer += die);
    case M_heap_pointer_maximum:
        return (uintptr_t)(*race->pointer = die > *race->pointer ? die : *race->pointer);
    case M_self_pointer:
        return (uintptr_t)++race->pointer[race->seat];
    case M_self_pointer_read:
        return *race->pointer == race->seats;
    case M_state_in_global:
        return (uintptr_t)(global += die);
    case M_clock:
        return (uintptr_t)time(NULL);
    case M_process_id:
        return (uintptr_t)getpid() % (uintptr_t)(97 + die);
    case M_unlisted_field:
        return (uintptr_t)(race->unlisted += die);
    case M_first_game_cache:
        return (uintptr_t)(global % (97 + die));
    default:
        return (uintptr_t)global;
    }
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct race *race = state;
    int m = race->mistake, *place = &race->place[race->seat];
    if (++race->turn == RARE_TURN && race->rare)
        crash(race, m);
    int die = roll(dice);
    int extra = (int)(bonus(race, dice, die, events != NULL) % 7);
    *place += die + extra + inputs[m == M_others_input ? 0 : race->seat].bytes[0];
    if (m == M_emit_draw && die == 6)
        KARST_EMIT(events, 0, race->seat, KARST_EVERYONE, m, (int)karst_below(dice, 3)); /* here */
    else if (m == M_emit_draw_in_helper)
        KARST_EMIT(events, 0, race->seat, KARST_EVERYONE, m, roll(dice));
    else if (m == M_emit_increment)
        KARST_EMIT(events, 0, race->seat, KARST_EVERYONE, m, (*place)++);
    else
        KARST_EMIT(events, 0, race->seat, KARST_EVERYONE, m, m == M_words_to_event ? global : die);
    if (*place < GOAL)
        race->seat = (race->seat + 1) % race->seats;
}

static int outcome(const void *state)
{
    const struct race *race = state;
    int won = race->mistake == M_bad_outcome && race->rare ? 1000 : race->seat > 0;
    if (race->mistake == M_over_at_once)
        return 0;
    return race->place[race->seat] >= GOAL ? won : KARST_PLAYING;
}

/* The view has the state's address, so that a screen can get at the state by mistake. */
struct view {
    int mistake, turn;
    bool rare;
    struct race *race;
};

static void observe(const void *state, int seat, void *view)
{
    const struct race *race = state;
    (void)seat;
    global += race->mistake == M_observe_global;
    *(struct view *)view =
        (struct view){race->mistake, race->turn, race->rare, (struct race *)race};
}

static void view_fields(const void *view, const struct karst_setup *setup,
                        struct karst_fields *list)
{
    (void)setup;
    KARST_FIELD(list, ((const struct view *)view)->turn, 0, 1000, "turn");
}

static void random_input(const void *view, int seat, struct karst_dice *dice,
                         struct karst_input *input)
{
    (void)view, (void)seat;
    *input = (struct karst_input){1, {(uint8_t)karst_below(dice, 2)}};
}

static int action_count(const struct karst_setup *setup)
{
    (void)setup;
    return 2;
}

static void action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)seat;
    bool from_two = ((const struct view *)view)->mistake == M_no_legal_action;
    *input = (struct karst_input){1, {(uint8_t)(index + 2 * from_two)}};
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    (void)why;
    *input = (struct karst_input){1, {strcmp(line, "run") == 0}};
    return KARST_PARSED;
}

/* format() is given nothing that says which mistake it is to make. */
static bool format_counts;

static bool settle(struct karst_value *settings, struct karst_text *why)
{
    (void)why;
    format_counts = settings[0].number == M_format_global;
    return true;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    global += format_counts;
    karst_say(text, input->bytes[0] ? "run" : "walk");
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    int m = event->args[0];
    (void)seats;
    global += m == M_words_global || m == M_scratch_global_ok ||
              (m >= M_words_late && m <= M_words_to_score);
    thread_global += m == M_words_thread_local;
    if (m == M_words_heap && (heap_global || (heap_global = calloc(1, sizeof(int)))))
        ++*heap_global;
    if (m == M_words_crash && event->args[1] == 6)
        crash(NULL, M_null_pointer);
    karst_say(text, "%s %s.", names[event->seat],
              m == M_words_rand && rand() % 2 ? "hops" : "moves");
}

static void score(const void *state, int seat, int64_t *scores)
{
    const struct race *race = state;
    global += race->mistake == M_score_global;
    scores[0] = race->place[seat] + (race->mistake == M_words_to_score ? global : 0);
}

static void draw(const struct karst_frame *frame, struct karst_box box)
{
    const struct view *view = frame->view;
    global += view->mistake == M_draw_global;
    view->race->place[0] += view->mistake == M_draw_state;
    if (view->mistake == M_draw_crashes && view->turn == RARE_TURN)
        crash(NULL, M_null_pointer);
    karst_write(KARST_PEN(box, 0, 0), KARST_PLAIN, "Turn %d", view->turn);
}

static void caption(const struct karst_frame *frame, struct karst_text *text)
{
    global += mistake_of(frame->setup) == M_caption_global;
    karst_say(text, "A race");
}

static enum karst_key_use key(void *memory, const struct karst_frame *frame, int pressed,
                              struct karst_input *input)
{
    (void)memory, (void)pressed, (void)input;
    global += mistake_of(frame->setup) == M_key_global;
    return KARST_KEY_IGNORED;
}

static void confirm(const struct karst_frame *frame, const struct karst_input *input, bool is_typed,
                    struct karst_text *question)
{
    (void)input, (void)is_typed, (void)question;
    global += mistake_of(frame->setup) == M_confirm_global;
}

static enum karst_status choose(void *memory, const void *seen, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    const struct view *view = seen;
    bool now = view->rare && view->turn + 1 == RARE_TURN;
    (void)memory, (void)seat, (void)dice, (void)error;
    global += view->mistake == M_bot_global;
    if (now && (view->mistake == M_bot_crashes || view->mistake == M_bot_loops))
        crash(NULL, view->mistake == M_bot_loops ? M_loops : M_null_pointer);
    *input = (struct karst_input){1, {now && view->mistake == M_bot_cheats ? 7 : 1}};
    return KARST_OK;
}

const struct karst_game karst_game_table = {
    .size = sizeof(struct karst_game),
    .name = "faulty",
    .title = "Faulty",
    .rules_version = 1,
    .min_seats = 2,
    .max_seats = 3,
    .state_size = sizeof(struct race),
    .outcomes = (const char *const[]){"first_won", "other_won", NULL},
    .events = (const struct karst_event_kind[]){{"moved", false}, {0}},
    .settings =
        (const struct karst_setting[]){{"mistake", "what it gets wrong", KARST_CHOICE, "none",
                                        .choices = (const char *const[]){MISTAKES(AS_NAME) NULL}},
                                       {0}},
    .settle = settle,
    .prepare = prepare,
    .start = start,
    .fields = fields,
    .due = due,
    .check = check,
    .apply = apply,
    .outcome = outcome,
    .random = random_input,
    .parse = parse,
    .format = format,
    .words = words,
    .view_size = sizeof(struct view),
    .observe = observe,
    .view_fields = view_fields,
    .action_count = action_count,
    .action = action,
    .scores = (const char *const[]){"place", NULL},
    .score = score,
};

KARST_LOOP(sprinter_loop, karst_game_table, choose)

static const struct karst_bot runner = {sizeof runner, "runner", "always runs", .choose = choose};
static const struct karst_bot sprinter = {sizeof sprinter, "sprinter", "the same, in a loop",
                                          .choose = choose, .loop = sprinter_loop};

const struct karst_plugin karst_plugin_table = {
    sizeof(struct karst_plugin),
    .ui = &(const struct karst_ui){sizeof(struct karst_ui), draw, .caption = caption, .key = key,
                                   .confirm = confirm},
    .bots = (const struct karst_bot *const[]){&runner, &sprinter, NULL},
};

/* NOLINTEND */
