/* Climb: one game at three times in its life, from one source. RELEASE says which to build.
 *
 *     1   rules version 1
 *     2   the same, with the setting `boots` added
 *     3   the same, with rules version 2, in which a climber slips
 */
#include <karst.h>

#ifndef RELEASE
#define RELEASE 3
#endif

enum { SUMMIT, BOOTS };

struct climb {
    int summit, boots, height;
    bool slips;
};

static void start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events)
{
    (void)dice, (void)events;
    *(struct climb *)state = (struct climb){.summit = (int)setup->settings[SUMMIT].number,
                                            .boots = (int)setup->settings[BOOTS].number,
                                            .slips = setup->game->rules_version >= 2};
}

static void fields(const void *state, const struct karst_setup *setup, struct karst_fields *list)
{
    (void)setup;
    KARST_FIELD(list, ((const struct climb *)state)->height, 0, 200, "height");
}

static unsigned due(const void *state)
{
    (void)state;
    return 1;
}

static bool check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why)
{
    (void)state, (void)seat;
    return (input->size == 1 && input->bytes[0] == 0) || karst_say(why, "Say up.");
}

static void apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events)
{
    (void)inputs;
    struct climb *climb = state;
    climb->height += climb->boots + 1 + (int)karst_below(dice, 6);
    if (climb->slips && karst_below(dice, 2) == 0)
        climb->height--;
    KARST_EMIT(events, 0, 0, KARST_EVERYONE, climb->height);
}

static int outcome(const void *state)
{
    const struct climb *climb = state;
    return climb->height >= climb->summit ? 0 : KARST_PLAYING;
}

static void up(const void *view, int seat, struct karst_dice *dice, struct karst_input *input)
{
    (void)view, (void)seat, (void)dice;
    *input = (struct karst_input){.size = 1};
}

static enum karst_parse parse(const char *line, struct karst_input *input, struct karst_text *why)
{
    (void)line, (void)why;
    up(NULL, 0, NULL, input);
    return KARST_PARSED;
}

static void format(const struct karst_input *input, struct karst_text *text)
{
    (void)input;
    karst_say(text, "up");
}

static void words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text)
{
    (void)names, (void)seats;
    karst_say(text, "You are %d up.", event->args[0]);
}

static const char *const outcomes[] = {"summit", NULL};
static const struct karst_event_kind kinds[] = {{"climbed", false}, {0}};
static const struct karst_setting settings[] = {
    {"summit", "its height", KARST_INTEGER, "40", .min = 1, .max = 100},
#if RELEASE >= 2
    {"boots", "added to each step", KARST_INTEGER, "0", .min = 0, .max = 5},
#endif
    {0},
};

#define RULES(version)                                                                             \
    {                                                                                              \
        .size = sizeof(struct karst_game), .name = "climb", .title = "Climb",                      \
        .rules_version = (version), .min_seats = 1, .max_seats = 1,                                \
        .state_size = sizeof(struct climb), .outcomes = outcomes, .events = kinds, .start = start, \
        .fields = fields, .due = due, .check = check, .apply = apply, .outcome = outcome,          \
        .random = up, .parse = parse, .format = format, .words = words, .settings = settings,      \
        .added_settings = RELEASE >= 2                                                             \
    }

static const struct karst_game rules[] = {RULES(1), RULES(2)};
static const struct karst_game *const versions[] = {&rules[0], RELEASE >= 3 ? &rules[1] : NULL,
                                                    NULL};

const struct karst_plugin karst_plugin_table = {.size = sizeof(struct karst_plugin),
                                                .versions = versions};
