/* The state of Delve, and the functions of its table. Bots and screens read only the view. */
#ifndef CORE_GAMES_DELVE_STATE_H
#define CORE_GAMES_DELVE_STATE_H

#include "core/games/delve/grid.h"

enum {
    DELVE_RUBBLE = 8,
    DELVE_COIN_DIE = 8,
    DELVE_COIN_A_TIER = 6,
    DELVE_RICHEST_LOOT = DELVE_COIN_DIE + DELVE_NAMED * DELVE_COIN_A_TIER,
    DELVE_MAX_COIN = 9999, /* in the whole game; play alone cannot reach 2,000 */
};

/* What a monster will leave: an item, coin or neither. */
struct delve_loot {
    struct delve_item item;
    uint16_t coin;
};

/* A draw below `die` makes it happen if that is below `faces`. */
struct delve_chance {
    uint32_t faces, die;
};

struct delve {
    struct delve_view seen; /* first: see DELVE_ENGINE */
    struct delve_place rubble[DELVE_RUBBLE];
    struct delve_loot loot[DELVE_MAX_MONSTERS];
    uint8_t rare_made, named_made, shrines_made;

    /* The settings, which start() fixes. */
    uint8_t monsters; /* in a room; 0 for one to each living player */
    int16_t extra_health, extra_damage;
    struct delve_chance loot_chance, shrine_chance;
};

/* What a turn works with. */
struct delve_turn {
    struct delve *state;
    struct delve_view *seen;
    struct karst_dice *dice;
    struct karst_events *events;
};

#define DELVE_EMIT(turn, kind, seat, ...) \
    KARST_EMIT((turn)->events, kind, seat, KARST_EVERYONE, __VA_ARGS__)

/* The arguments of an event that ends with a list of items. */
struct delve_args {
    int count;
    int32_t args[5 + (DELVE_PACK + 1) * DELVE_ITEM_ARGS];
};

/* items.c */
enum delve_kind delve_kind_of(int noun);
void delve_args_add(struct delve_args *list, const struct delve_item *items, int count);
/* Works out what follows from an actor's species and pack. */
void delve_derive_stats(struct delve_actor *actor);

/* room.c */
void delve_take_settings(struct delve *state, const struct karst_setup *setup);
void delve_enter(const struct delve_turn *turn);
/* Works out the open squares and the walls from the rubble. */
void delve_derive_walls(struct delve *state);

/* floor.c */
void delve_take(const struct delve_turn *turn, struct delve_actor *actor);
void delve_drop(const struct delve_turn *turn, int seat);
void delve_spill(const struct delve_turn *turn, struct delve_actor *victim,
                 struct delve_loot *loot);

/* rules.c */
void delve_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                 struct karst_events *events);
unsigned delve_due(const void *state);
void delve_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                 struct karst_events *events);
void delve_leave(void *state, int seat, struct karst_dice *dice, struct karst_events *events);
int delve_outcome(const void *state);

/* inputs.c */
bool delve_check(const void *state, int seat, const struct karst_input *input,
                 struct karst_text *why);
void delve_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input);
enum karst_parse delve_parse(const char *line, struct karst_input *input, struct karst_text *why);
void delve_format(const struct karst_input *input, struct karst_text *text);
extern const char *const delve_directions[DELVE_DIRECTIONS];

/* fields.c */
void delve_fields(const void *state, const struct karst_setup *setup, struct karst_fields *list);
void delve_view_fields(const void *view, const struct karst_setup *setup,
                       struct karst_fields *list);
bool delve_restore(void *state);

/* words.c */
void delve_words(const struct karst_event *event, const char *const *names, int seats,
                 struct karst_text *text);
void delve_haul(const void *state, int seat, struct karst_text *text);
void delve_instructions(const struct karst_setup *setup, struct karst_text *text);

/* feats.c */
extern const struct karst_feat delve_feats[];
uint32_t delve_earned(const void *state, const struct karst_event *event);

/* table.c */
void delve_measure(const void *state, int64_t *values);

/* The part of the table that plays a game. */
#define DELVE_ENGINE                                                                  \
    .rules_version = 1, .start = delve_start, .due = delve_due, .check = delve_check, \
    .apply = delve_apply, .outcome = delve_outcome, .measure = delve_measure

/* For the bots' loops. It has no observe(): the state begins with the view, so a bot that is given
 * the state reads the view in place, without a copy. */
static const struct karst_game delve_engine = {DELVE_ENGINE};

#endif
