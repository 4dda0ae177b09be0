/* The game table of Hunt the Wumpus, with its fields, scores, metrics and numbered actions. */
#include "core/games/wumpus/state.h"
#include "core/run.h"

static void list_fields(const void *state, const struct karst_setup *setup,
                        struct karst_fields *list)
{
    const struct wumpus *w = state;
    const struct wumpus_rules *rules = &w->rules;
    KARST_FIELD(list, w->seat, 0, setup->seats - 1, "seat");
    KARST_FIELD(list, w->room, 1, rules->rooms, "room");
    KARST_FIELD(list, w->wumpus, 1, rules->rooms, "wumpus");
    KARST_ARRAY(list, w->deck, rules->pits, 1, rules->rooms, "pits");
    KARST_ARRAY(list, w->deck + rules->pits, rules->bats, 1, rules->rooms, "bats");
    for (int i = 0; i < setup->seats; i++) {
        const struct hunter *hunter = &w->hunters[i];
        KARST_FIELD(list, hunter->fate, KARST_PLAYING, WUMPUS_CLIMBED_OUT, "hunters[%d].fate", i);
        KARST_FIELD(list, hunter->arrows, 0, rules->arrows, "hunters[%d].arrows", i);
        KARST_FIELD(list, hunter->kills, 0, RUN_MAX_TURNS, "hunters[%d].kills", i);
        KARST_FIELD(list, hunter->walked, 0, RUN_MAX_TURNS, "hunters[%d].walked", i);
    }
    if (rules->random_cave)
        KARST_FIELD(list, w->cave_hash, 0, UINT32_MAX, "cave_hash");
}

static void list_view(const void *view, const struct karst_setup *setup, struct karst_fields *list)
{
    const struct wumpus_view *seen = view;
    struct wumpus_rules rules = wumpus_rules_from(setup->settings);
    KARST_FIELD(list, seen->seat, 0, setup->seats - 1, "seat");
    KARST_FIELD(list, seen->room, 1, rules.rooms, "room");
    KARST_ARRAY(list, seen->exits, rules.tunnels, 0, rules.rooms, "exits");
    KARST_FIELD(list, seen->arrows, 0, rules.arrows, "arrows");
    KARST_FIELD(list, seen->kills, 0, RUN_MAX_TURNS, "kills");
    KARST_FIELD(list, seen->wumpus_near, 0, 1, "wumpus_near");
    KARST_FIELD(list, seen->pit_near, 0, 1, "pit_near");
    KARST_FIELD(list, seen->bats_near, 0, 1, "bats_near");
}

/* A hunter's scores, and the metrics of a game, which are those summed over its hunters. */
static const char *const scores[] = {"kills", "arrows", "-walked", NULL};
static const char *const metrics[] = {"kills", "arrows", "walked", NULL};

static void score(const void *state, int seat, int64_t *values)
{
    const struct hunter *hunter = &((const struct wumpus *)state)->hunters[seat];
    values[0] = hunter->kills;
    values[1] = hunter->arrows;
    values[2] = hunter->walked;
}

/* Any turn but climbing out spends an arrow or a step, and whoever climbs out keeps the lantern. */
static bool had_turn(const void *state, int seat)
{
    const struct wumpus *w = state;
    const struct hunter *hunter = &w->hunters[seat];
    return seat == w->seat || hunter->kills > 0 || hunter->walked > 0 ||
           hunter->arrows < w->rules.arrows;
}

void wumpus_measure(const void *state, int64_t *values)
{
    score(state, 0, values);
    for (int seat = 1; seat < ((const struct wumpus *)state)->seats; seat++) {
        int64_t more[COUNT(metrics) - 1];
        score(state, seat, more);
        for (size_t i = 0; i < COUNT(more); i++)
            values[i] += more[i];
    }
}

/* A move down each tunnel in the order of the view's exits, then a shot down each, then climbing
 * out. A longer shot has no number. */
static int action_count(const struct karst_setup *setup)
{
    return 2 * wumpus_rules_from(setup->settings).tunnels + 1;
}

static void action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)seat;
    const struct wumpus_view *seen = view;
    if (index == 2 * seen->exit_count) {
        wumpus_input(input, WUMPUS_CLIMB);
        return;
    }
    wumpus_input(input, index < seen->exit_count ? WUMPUS_MOVE : WUMPUS_SHOOT);
    wumpus_input_add(input, seen->exits[index % seen->exit_count]);
}

static const char *const outcomes[] = {"won",           "eaten",       "pit", "shot_self",
                                       "out_of_arrows", "climbed_out", NULL};

static const struct karst_event_kind events[] = {
    [WUMPUS_OPENING] = {"opening", false},
    [WUMPUS_DEALT] = {"dealt", false},
    [WUMPUS_STANDS] = {"stands", false},
    [WUMPUS_WALKED] = {"walked", false},
    [WUMPUS_WOKEN] = {"woken", true},
    [WUMPUS_CARRIED] = {"carried", true},
    [WUMPUS_ROOSTED] = {"roosted", true},
    [WUMPUS_FLEW] = {"flew", true},
    [WUMPUS_MISSED] = {"missed", false},
    [WUMPUS_STIRRED] = {"stirred", false},
    [WUMPUS_ENDED] = {"ended", true},
    [WUMPUS_REVEALED] = {"revealed", false},
    [WUMPUS_CALLED_OFF] = {"called_off", false},
    {0},
};

const struct karst_game wumpus_game = {
    .size = sizeof(struct karst_game),
    .name = "wumpus",
    .title = "Hunt the Wumpus",
    .min_seats = 1,
    .max_seats = WUMPUS_MAX_HUNTERS,
    .state_size = sizeof(struct wumpus),
    .outcomes = outcomes,
    .events = events,
    WUMPUS_ENGINE,
    .fields = list_fields,
    .random = wumpus_random,
    .parse = wumpus_parse,
    .format = wumpus_format,
    .words = wumpus_words,
    .settings = wumpus_settings,
    .presets = wumpus_presets,
    .settle = wumpus_settle,
    .instructions = wumpus_instructions,
    .restore = wumpus_restore,
    .view_size = sizeof(struct wumpus_view),
    .view_fields = list_view,
    .leave = wumpus_leave,
    .metrics = metrics,
    .scores = scores,
    .score = score,
    .feats = wumpus_feats,
    .earned = wumpus_earned,
    .action_count = action_count,
    .action = action,
    .had_turn = had_turn,
};
