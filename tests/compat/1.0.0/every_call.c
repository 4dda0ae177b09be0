/* A program written for libkarst 1.0.0. It calls every function of that release, on a game of its
 * own that has hidden state and seats that come and go, and prints what it is told. */
#include <inttypes.h>
#include <karst.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The game: every seat adds a digit to its secret sum, for as many rounds as a setting says. */
struct sums {
    int seated, rounds_left, sum[3];
};

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct sums *sums = state;
    (void)events;
    sums->seated = (1 << setup->seats) - 1;
    sums->rounds_left = (int)setup->settings[0].number;
    for (int seat = 0; seat < setup->seats; seat++)
        sums->sum[seat] = (int)karst_below(dice, 100);
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct sums *sums = state;
    (void)setup;
    KARST_FIELD(list, sums->seated, 0, 7, "seated");
    KARST_FIELD(list, sums->rounds_left, 0, 9, "rounds_left");
    KARST_ARRAY(list, sums->sum, 3, 0, 999, "sum");
}

static unsigned due(const void *state)
{
    return (unsigned)((const struct sums *)state)->seated;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    (void)state, (void)seat;
    return (input->size == 1 && input->bytes[0] <= 9) || karst_say(why, "Say a digit.");
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    struct sums *sums = state;
    (void)dice;
    sums->rounds_left--;
    for (int seat = 0; seat < 3; seat++) {
        if (sums->seated >> seat & 1) {
            sums->sum[seat] += inputs[seat].bytes[0];
            KARST_EMIT(events, 0, seat, 1U << seat, sums->sum[seat]);
        }
    }
}

static int outcome(const void *state)
{
    return ((const struct sums *)state)->rounds_left ? KARST_PLAYING : 0;
}

static void random_input(const void *view, int seat, struct karst_dice *dice,
                         struct karst_input *input)
{
    (void)view, (void)seat;
    *input = (struct karst_input){1, {(uint8_t)karst_below(dice, 10)}};
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    (void)why;
    *input = (struct karst_input){1, {(uint8_t)(line[0] - '0')}};
    return KARST_PARSED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    karst_say(text, "%d", input->bytes[0]);
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    karst_say(text, "%s, one of %d, has %d.", names[event->seat], seats, event->args[0]);
}

static void observe(const void *state, int seat, void *view)
{
    *(int *)view = ((const struct sums *)state)->sum[seat];
}

static void view_fields(const void *view, const struct karst_setup *setup,
                        struct karst_fields *list)
{
    (void)setup;
    KARST_FIELD(list, *(const int *)view, 0, 999, "own_sum");
}

static void toggle_seat(void *state, int seat, struct karst_dice *dice, struct karst_events *events)
{
    (void)dice, (void)events;
    ((struct sums *)state)->seated ^= 1 << seat;
}

static const struct karst_game sums_game = {
    .size = sizeof sums_game,
    .name = "sums",
    .title = "Sums",
    .rules_version = 1,
    .min_seats = 1,
    .max_seats = 3,
    .state_size = sizeof(struct sums),
    .outcomes = (const char *const[]){"added", NULL},
    .events = (const struct karst_event_kind[]){{"sum", false}, {0}},
    .settings =
        (const struct karst_setting[]){{"rounds", "turns", KARST_INTEGER, "5", .max = 9}, {0}},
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
    .view_size = sizeof(int),
    .observe = observe,
    .view_fields = view_fields,
    .join = toggle_seat,
    .leave = toggle_seat,
};

static struct karst_error error;

#define MUST(call) ((call) == KARST_OK ? (void)0 : (puts(#call), puts(error.message), exit(1)))

/* A copy of a struct in memory of exactly its size, with junk in the padding after `last`. C lets
 * a caller leave anything there, so a later release must not read a new member from it. */
#define WITH_JUNK(value, last)         \
    with_junk(&(value), sizeof(value), \
              (size_t)((const char *)(&(value).last + 1) - (const char *)&(value)))

static void *with_junk(const void *value, size_t size, size_t used)
{
    void *copy = malloc(size);
    if (!copy)
        exit(1);
    return memcpy(memset(copy, 0xa5, size), value, used);
}

static void print_digest(const uint8_t digest[32])
{
    for (int i = 0; i < 32; i++)
        printf("%02x%s", digest[i], i == 31 ? "\n" : "");
}

static void print_session(struct karst_session *session)
{
    const struct karst_event *event;
    char text[100];
    for (int i = 0; (event = karst_event_at(session, i)); i++)
        printf("to %u: %s\n", event->audience, karst_words(session, event, text, sizeof text));
    int64_t sum;
    MUST(karst_field(session, "sum[0]", &sum, &error));
    printf("turn %" PRIu32 ", due %u, hash %016" PRIx64 ", sum[0] %" PRId64, karst_turn(session),
           karst_due(session), karst_hash(session), sum);
    printf(", sum[1] %d, seen by seat 1 as %d, %s\n",
           ((const struct sums *)karst_state(session))->sum[1],
           *(const int *)karst_view(session, 1),
           karst_outcome(session) ? karst_outcome(session) : "playing");
}

static void play(struct karst_session *session, const char *line)
{
    struct karst_input inputs[KARST_MAX_SEATS];
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        if (karst_due(session) >> seat & 1)
            MUST(karst_parse(session, seat, line, &inputs[seat], &error));
    MUST(karst_play(session, inputs, &error));
    print_session(session);
}

static void verify(const struct karst_game *const *games)
{
    const struct karst_report blank = {.size = sizeof blank};
    struct karst_report *report = WITH_JUNK(blank, digest);
    const char *status = karst_status_name(karst_verify("sums.karst", games, report, NULL));
    printf("%s, %" PRIu64 " game, %" PRIu64 " turns, ", status, report->games, report->turns);
    print_digest(report->digest);
    free(report);
}

static void begin(const struct karst_game *game)
{
    const struct karst_options wanted = {.size = sizeof wanted,
                                         .seed = 7,
                                         .settings = "rounds=2",
                                         .seats = 2,
                                         .names = (const char *const[]){"ana", "bo"},
                                         .path = "sums.karst",
                                         .unsynced = true};
    struct karst_options *options = WITH_JUNK(wanted, unsynced);
    struct karst_session *session;
    MUST(karst_create(game, options, &session, &error));
    free(options);
    const struct karst_setup *setup = karst_setup_of(session);
    printf("%s, seed %" PRIu64 ", %d seats, %s, rounds %" PRId64 "\n", setup->game->title,
           setup->seed, setup->seats, setup->players[1].name, setup->settings[0].number);
    struct karst_input input;
    const char *status = karst_status_name(karst_parse(session, 0, "x", &input, &error));
    printf("%s: %s\n", status, error.message);
    play(session, "3");
    MUST(karst_save(session, &error));
    karst_close(session);
}

static void finish(const struct karst_game *const *games)
{
    struct karst_session *session;
    MUST(karst_resume("sums.karst", games, &session, &error));
    MUST(karst_join(session, 2, "cy", &error));
    MUST(karst_leave(session, 0, &error));
    play(session, "9");
    karst_close(session);
}

static void replay(const struct karst_game *const *games)
{
    struct karst_session *session;
    MUST(karst_replay("sums.karst", games, 0, &session, &error));
    for (bool stepped = true; stepped;) {
        print_session(session);
        MUST(karst_next(session, &stepped, &error));
    }
    uint8_t digest[32];
    karst_digest(session, digest);
    print_digest(digest);
    karst_close(session);
}

int main(void)
{
    int found = 0;
    for (const struct karst_game *const *each = karst_games(); *each; each++)
        found += (*each)->rules_version == 1 &&
                 (strcmp((*each)->name, "wumpus") == 0 || strcmp((*each)->name, "delve") == 0);
    printf("%d games, %s\n", found, karst_game_named("wumpus")->title);

    struct karst_game *game = WITH_JUNK(sums_game, hash_every);
    const struct karst_game *const games[] = {game, NULL};
    begin(game);
    verify(games);
    finish(games);
    verify(games);
    replay(games);
    free(game);
    return 0;
}
