/* The rules of Quest, which docs/quest.md gives in words. In a turn the heroes move in the order of
 * their seats, then the monsters do, and then items are taken and grow old. */
#ifndef CORE_GAMES_QUEST_RULES_H
#define CORE_GAMES_QUEST_RULES_H

#include "core/games/quest/commands.h"
#include "core/games/quest/events.h"
#include "core/games/quest/state.h"

extern const struct karst_game quest_game;

/* A step of the game while it is being taken. */
struct quest_turn {
    struct quest *game;
    struct karst_dice *dice;
    struct karst_events *events;
};

/* An event for the seats that can see a hero. */
#define TELL_NEARBY(turn, kind, seat, ...) \
    KARST_EMIT((turn)->events, kind, seat, quest_witnesses((turn)->game, seat), __VA_ARGS__)

/* tell.c */
unsigned quest_witnesses(const struct quest *game, int seat);
void quest_award(const struct quest_turn *turn, int seat, enum quest_feat feat);
/* Adds to a count, which stops at MAX_TALLY. */
void quest_tally(uint32_t *count, int more);

/* heroes.c */
void quest_seat_hero(const struct quest_turn *turn, int seat);
void quest_obey(const struct quest_turn *turn, int seat, struct quest_command command);
void quest_move_hero(const struct quest_turn *turn, int seat);

/* targets.c */
/* Where something is, unless it is no longer there to be a hero's target. */
bool quest_find_target(const struct quest *game, int seat, int id, struct quest_spot *spot);
/* What `act` means just now, or -1. */
int quest_nearest_target(const struct quest *game, int seat);
/* Strikes, talks to or opens what a hero has come up to. True if that is the end of the matter. */
bool quest_meet_target(const struct quest_turn *turn, int seat, int id);

/* monsters.c */
void quest_post_monster(struct quest *game, int index);
void quest_move_monsters(const struct quest_turn *turn);

/* combat.c */
void quest_strike_monster(const struct quest_turn *turn, int seat, int index);
void quest_strike_hero(const struct quest_turn *turn, int index, int seat);

/* items.c */
void quest_drop(struct quest *game, struct quest_spot spot, enum quest_item item);
/* Whether a hero would take an item by walking over it. */
bool quest_wants(const struct quest_hero *hero, enum quest_item item);
void quest_take(const struct quest_turn *turn, int seat, enum quest_item item);
/* Gives back health, and says how much. */
int quest_mend(struct quest_hero *hero, int health);
void quest_tend_items(const struct quest_turn *turn);

static inline bool quest_chest_is_there(const struct quest *game, int chest)
{
    return chest < PLAIN_CHESTS || game->chest_turns[chest - PLAIN_CHESTS] > 0;
}

/* fields.c */
void quest_fields(const void *state, const struct karst_setup *setup, struct karst_fields *list);
bool quest_restore(void *state);
void quest_view_fields(const void *seen, const struct karst_setup *setup,
                       struct karst_fields *list);

#endif
