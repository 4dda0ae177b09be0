/* The state of a hunt, and the functions of its table. Bots and maps never read the state. */
#ifndef CORE_WUMPUS_STATE_H
#define CORE_WUMPUS_STATE_H

#include "core/wumpus/cave.h"

struct hunter {
    int8_t fate; /* an outcome, or KARST_PLAYING while there are caves ahead */
    uint8_t arrows;
    uint32_t kills, walked;
};

struct wumpus {
    uint8_t seat; /* who is in the cave */
    uint16_t room, wumpus;
    struct hunter hunters[WUMPUS_MAX_HUNTERS];
    uint32_t cave_hash;

    /* Derived from the fields. */
    int outcome;
    uint8_t senses;
    uint8_t hazard[WUMPUS_MAX_ROOMS + 1]; /* SENSE_PIT, SENSE_BATS or 0 */

    /* Fixed for the expedition. */
    int seats;
    struct wumpus_rules rules;
    uint16_t fresh_deck[WUMPUS_MAX_ROOMS];
    struct cave cave;

    /* The rooms as last shuffled. The pits come first and the roosts next; only those are fields.
     */
    uint16_t deck[WUMPUS_MAX_ROOMS];
};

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

/* inputs.c */
bool wumpus_check(const void *state, int seat, const struct karst_input *input,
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
void wumpus_measure(const void *state, int64_t *metrics);

/* The part of the table that plays a game. A batch loop that starts from a constant copy of it is
 * compiled with these very functions inlined. */
#define WUMPUS_ENGINE                                                                           \
    .prepare = wumpus_prepare, .start = wumpus_start, .due = wumpus_due, .check = wumpus_check, \
    .apply = wumpus_apply, .outcome = wumpus_outcome, .observe = wumpus_observe,                \
    .measure = wumpus_measure

#endif
