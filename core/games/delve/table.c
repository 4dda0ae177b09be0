/* The game table of Delve, with its settings, scores, metrics and numbered actions. */
#include <string.h>

#include "core/games/delve/state.h"

enum { MAX_PERCENT = 400 }; /* at which health still has two digits */

static const struct karst_setting settings[] = {
    [DELVE_SET_DEPTH] = {"depth", "most rooms that the party enters", KARST_INTEGER, "1",
                         .live = "9", .min = 1, .max = DELVE_MAX_DEPTH},
    [DELVE_SET_MONSTERS] = {"monsters", "how many a room has; 0 for one to each living player",
                            KARST_INTEGER, "0", .max = DELVE_MAX_MONSTERS},
    [DELVE_SET_HEALTH] = {"monster_health", "monsters' health, in percent of the usual",
                          KARST_INTEGER, "100", .min = 1, .max = MAX_PERCENT},
    [DELVE_SET_DAMAGE] = {"monster_damage", "monsters' dice, in percent of the usual",
                          KARST_INTEGER, "100", .min = 1, .max = MAX_PERCENT},
    [DELVE_SET_LOOT] = {"loot", "the chance that a monster leaves something", KARST_CHANCE,
                        .standard = "70%"},
    [DELVE_SET_SHRINES] = {"shrines", "the chance that a room has a shrine", KARST_CHANCE,
                           .standard = "60%"},
    {0},
};

static void observe(const void *state, int seat, void *view)
{
    (void)seat;
    memcpy(view, &((const struct delve *)state)->seen, sizeof(struct delve_view));
}

static const char *const scores[] = {"haul", "rooms", "kills", NULL};

static void score(const void *state, int seat, int64_t *values)
{
    const struct delve_actor *player = &((const struct delve *)state)->seen.players[seat];
    values[0] = delve_haul_worth(player);
    values[1] = player->rooms;
    values[2] = player->kills;
}

enum { ROOMS, SURVIVORS, KILLS, HAUL, COIN, ITEMS, RARE_MADE, NAMED_MADE, SHRINES, METRICS };

static const char *const metrics[METRICS + 1] = {
    [ROOMS] = "rooms",         [SURVIVORS] = "survivors",
    [KILLS] = "kills",         [HAUL] = "haul",
    [COIN] = "coin",           [ITEMS] = "items",
    [RARE_MADE] = "rare_made", [NAMED_MADE] = "named_made",
    [SHRINES] = "shrines",
};

void delve_measure(const void *state, int64_t *values)
{
    const struct delve *delve = state;
    memset(values, 0, METRICS * sizeof *values);
    values[ROOMS] = delve->seen.room;
    values[RARE_MADE] = delve->rare_made;
    values[NAMED_MADE] = delve->named_made;
    values[SHRINES] = delve->shrines_made;
    for (int seat = 0; seat < delve->seen.seats; seat++) {
        const struct delve_actor *player = &delve->seen.players[seat];
        bool lives = player->hp > 0;
        values[SURVIVORS] += lives;
        values[KILLS] += player->kills;
        values[HAUL] += delve_haul_worth(player);
        values[COIN] += lives * player->coin;
        values[ITEMS] += lives * player->held;
    }
}

static const char *const outcomes[] = {"cleared", "withdrew", "wiped", NULL};

static const struct karst_event_kind events[] = {
    [DELVE_ENTERED] = {"entered", true},
    [DELVE_MAPPED] = {"mapped", false},
    [DELVE_WALKED] = {"walked", false},
    [DELVE_PROWLED] = {"prowled", false},
    [DELVE_BLOCKED] = {"blocked", false},
    [DELVE_SWUNG] = {"swung", false},
    [DELVE_HELD] = {"held", false},
    [DELVE_STRUCK] = {"struck", false},
    [DELVE_SLEW] = {"slew", true},
    [DELVE_MAULED] = {"mauled", false},
    [DELVE_FELL] = {"fell", true},
    [DELVE_SPILLED] = {"spilled", false},
    [DELVE_TOOK] = {"took", true},
    [DELVE_LOOTED] = {"looted", true},
    [DELVE_DROPPED] = {"dropped", false},
    [DELVE_PRAYED] = {"prayed", false},
    [DELVE_QUIET] = {"quiet", false},
    [DELVE_STAIRS] = {"stairs", false},
    [DELVE_WAITED] = {"waited", false},
    [DELVE_PARTED] = {"parted", true},
    [DELVE_ENDED] = {"ended", true},
    [DELVE_HAULED] = {"hauled", false},
    {0},
};

/* An input is one byte, so its value is its number. */
static int action_count(const struct karst_setup *setup)
{
    (void)setup;
    return DELVE_LEAVE + 1;
}

static void action(const void *view, int seat, int index, struct karst_input *input)
{
    (void)view, (void)seat;
    delve_input(input, index);
}

const struct karst_game delve_game = {
    .size = sizeof(struct karst_game),
    .name = "delve",
    .title = "Delve",
    .min_seats = 1,
    .max_seats = DELVE_MAX_PLAYERS,
    .state_size = sizeof(struct delve),
    .outcomes = outcomes,
    .events = events,
    DELVE_ENGINE,
    .fields = delve_fields,
    .random = delve_random,
    .parse = delve_parse,
    .format = delve_format,
    .words = delve_words,
    .settings = settings,
    .instructions = delve_instructions,
    .restore = delve_restore,
    .view_size = sizeof(struct delve_view),
    .observe = observe,
    .view_fields = delve_view_fields,
    .leave = delve_leave,
    .metrics = metrics,
    .scores = scores,
    .score = score,
    .haul = delve_haul,
    .feats = delve_feats,
    .earned = delve_earned,
    .action_count = action_count,
    .action = action,
    .added_settings = DELVE_SET_SHRINES - DELVE_SET_DEPTH,
};
