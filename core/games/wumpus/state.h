/* The state of a hunt, and the functions of its table. Bots and maps never read the state. */
#ifndef CORE_GAMES_WUMPUS_STATE_H
#define CORE_GAMES_WUMPUS_STATE_H

#include "core/games/wumpus/cave.h"

struct hunter {
    int8_t fate; /* an outcome, or KARST_PLAYING while there are caves ahead */
    uint8_t arrows;
    uint32_t kills, walked;
};

struct wumpus {
    uint8_t seat; /* who is in the cave */
    int room;     /* this and `wumpus` are as wide as a register, which makes simulation faster */
    struct hunter hunters[WUMPUS_MAX_HUNTERS];
    int wumpus;
    uint32_t cave_hash;

    /* Fixed for the expedition. Every turn reads these, so they lie near the start. */
    int seats;
    struct wumpus_rules rules;

    /* Derived from the fields. */
    int outcome;
    uint8_t hazard[WUMPUS_MAX_ROOMS + 1]; /* SENSE_PIT, SENSE_BATS or 0 */

    /* Fixed too. */
    uint16_t fresh_deck[WUMPUS_MAX_ROOMS];
    uint32_t neighbours[DODECAHEDRON_ROOMS + 1]; /* bit N: a tunnel leads to room N */
    struct cave cave;

    /* The rooms as last shuffled: pits first, then roosts. Only those two parts are fields. */
    uint16_t deck[WUMPUS_MAX_ROOMS];
};

/* Most simulated hunts are "plain": one hunter, the dodecahedron, and a smell that carries one
 * tunnel. The rules call the functions below with a `plain` that is constant in each entry point,
 * so one source is compiled twice, the second time with these values folded in. */
static inline bool wumpus_is_plain(const struct wumpus *w)
{
    return w->seats == 1 && !w->rules.random_cave && w->rules.smell == 1;
}

static inline int seats_of(const struct wumpus *w, bool plain)
{
    return plain ? 1 : w->seats;
}

static inline int seat_of(const struct wumpus *w, bool plain)
{
    return plain ? 0 : w->seat;
}

static inline int rooms_of(const struct wumpus *w, bool plain)
{
    return plain ? DODECAHEDRON_ROOMS : w->rules.rooms;
}

static inline int smell_of(const struct wumpus *w, bool plain)
{
    return plain ? 1 : w->rules.smell;
}

/* Hunts in the dodecahedron all read one copy of it, so that many of them fit in the cache. */
static inline const struct room *room_of(const struct wumpus *w, bool plain, int number)
{
    return plain || !w->rules.random_cave ? &dodecahedron[number] : &w->cave.rooms[number];
}

static inline int exits_of(const struct room *room, bool plain)
{
    return plain ? DODECAHEDRON_TUNNELS : room->exit_count;
}

/* `to` is no larger than the number of rooms. */
static inline bool tunnel_leads(const struct wumpus *w, bool plain, int from, int to)
{
    if (plain || !w->rules.random_cave)
        return w->neighbours[from] >> to & 1;
    return room_leads_to(room_of(w, plain, from), to);
}

/* rules.c */
void wumpus_prepare(void *state, const struct karst_setup *setup);
void wumpus_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                  struct karst_events *events);
unsigned wumpus_due(const void *state);
void wumpus_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                  struct karst_events *events);
void wumpus_leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events);
int wumpus_outcome(const void *state);
void wumpus_observe(const void *state, int seat, void *view);
bool wumpus_restore(void *state);
void wumpus_start_plain(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                        struct karst_events *events);
unsigned wumpus_due_plain(const void *state);
void wumpus_apply_plain(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                        struct karst_events *events);
void wumpus_observe_plain(const void *state, int seat, void *view);

/* inputs.c */
bool wumpus_check(const void *state, int seat, const struct karst_input *input,
                  struct karst_text *why);
bool wumpus_check_plain(const void *state, int seat, const struct karst_input *input,
                        struct karst_text *why);
void wumpus_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input);
enum karst_parse wumpus_parse(const char *line, struct karst_input *input, struct karst_text *why);
void wumpus_format(const struct karst_input *input, struct karst_text *text);

/* settings.c */
extern const struct karst_setting wumpus_settings[];
extern const struct karst_preset wumpus_presets[];
bool wumpus_settle(struct karst_value *settings, struct karst_text *why);

/* words.c */
void wumpus_words(const struct karst_event *event, const char *const *names, int seats,
                  struct karst_text *text);
void wumpus_instructions(const struct karst_setup *setup, struct karst_text *text);

/* feats.c */
extern const struct karst_feat wumpus_feats[];
uint32_t wumpus_earned(const void *state, const struct karst_event *event);

/* table.c */
void wumpus_measure(const void *state, int64_t *values);

/* The part of the table that plays a game. A batch loop that starts from a constant copy of it is
 * compiled with these very functions inlined. */
#define WUMPUS_ENGINE                                                                        \
    .rules_version = 1, .prepare = wumpus_prepare, .start = wumpus_start, .due = wumpus_due, \
    .check = wumpus_check, .apply = wumpus_apply, .outcome = wumpus_outcome,                 \
    .observe = wumpus_observe, .measure = wumpus_measure

/* The same, for a state that wumpus_is_plain(). */
#define WUMPUS_PLAIN_ENGINE                                                            \
    .rules_version = 1, .prepare = wumpus_prepare, .start = wumpus_start_plain,        \
    .due = wumpus_due_plain, .check = wumpus_check_plain, .apply = wumpus_apply_plain, \
    .outcome = wumpus_outcome, .observe = wumpus_observe_plain, .measure = wumpus_measure

#endif
