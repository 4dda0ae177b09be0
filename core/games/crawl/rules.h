/* The functions of Crawl's rules, file by file. Each file calls only those that come before it. */
#ifndef CRAWL_RULES_H
#define CRAWL_RULES_H

#include "core/games/crawl/commands.h"
#include "core/games/crawl/events.h"
#include "core/games/crawl/state.h"

/* One input being played. */
struct crawl_turn {
    struct crawl *game;
    struct karst_dice *dice;
    struct karst_events *events;
    bool is_long;      /* the command may take many steps */
    int steps;         /* how many it has taken */
    bool is_disturbed; /* something more than minor has been told, which ends a long command */
    bool has_arrived;  /* the hero has come to another level */
};

#define one_in(turn, times) (karst_below((turn)->dice, times) == 0)

static inline struct crawl_chance chance_of(const struct crawl_turn *turn)
{
    return (struct crawl_chance){turn->dice, turn->game->depth, turn->game->rules};
}

/* ---- abilities.c ----------------------------------------------------------------------------- */

void crawl_take_role(struct crawl *game, int role);
void crawl_identify(struct crawl *game, struct crawl_item *item);
/* Call this after any change to the pack. */
void crawl_update_gear(struct crawl *game);
int crawl_hero_armour(const struct crawl *game);
int crawl_hero_accuracy(const struct crawl *game);
int crawl_hero_damage(const struct crawl *game);
int crawl_capacity(const struct crawl *game);
int crawl_experience_to_leave(int level);
int crawl_score(const struct crawl *game);

/* ---- sight.c, observe.c, tell.c -------------------------------------------------------------- */

/* Recasts the rays if they are stale, and works out which squares are in sight. */
void crawl_look(struct crawl *game);
bool crawl_can_see(const struct crawl *game, const struct crawl_creature *creature);
uint16_t crawl_conditions_of(const struct crawl_creature *creature);
/* False if the player does not know that it is there. */
bool crawl_see_monster(const struct crawl *game, const struct crawl_creature *monster,
                       struct crawl_seen_monster *seen);
/* The monsters that the player knows of and has a line to, as in `noticed`. */
uint64_t crawl_monsters_noticed(struct crawl *game);
struct crawl_seen_item crawl_see_item(const struct crawl *game, const struct crawl_item *item);
void crawl_update_view(struct crawl *game);

/* An event's arguments, before what the player cannot know is taken out. */
struct crawl_news {
    const struct crawl_creature *who;
    const struct crawl_item *item;
    int number, detail;
};

void crawl_tell(struct crawl_turn *turn, int event, struct crawl_news news);
#define TELL(turn, event, ...) crawl_tell(turn, EVENT_##event, (struct crawl_news){__VA_ARGS__})

/* ---- places.c -------------------------------------------------------------------------------- */

/* These rebuild what the state keeps about this level's monsters; or about all of it. */
void crawl_index_monsters(struct crawl *game);
void crawl_index_level(struct crawl *game);
void crawl_set_terrain(struct crawl *game, int square, int terrain);
bool crawl_is_free_for(const struct crawl *game, int kind, int square);
void crawl_put(struct crawl *game, struct crawl_creature *creature, int square);
/* Adds a copy of a monster on a free square near another, or gives NULL. */
struct crawl_creature *crawl_spawn_near(struct crawl *game, struct crawl_creature monster,
                                        int square);
/* Makes two of a monster, if it is still fertile. */
bool crawl_multiply(struct crawl *game, struct crawl_creature *monster, int health);
/* Takes a monster off the level, and leaves what it carried. */
void crawl_dismiss(struct crawl *game, struct crawl_creature *monster);
/* A random free square, nearby or far off, or NOWHERE. It could be walked to from the given one, so
 * that nobody is ever walled in. */
int crawl_random_destination(struct crawl_turn *turn, int kind, int from, bool is_nearby);
/* Moves a creature to such a square. False if it stays. */
bool crawl_displace(struct crawl_turn *turn, struct crawl_creature *creature, bool is_nearby);

/* ---- memory.c -------------------------------------------------------------------------------- */

/* Looks, puts what is in sight on the player's map, and tells a long command of anything new. */
void crawl_perceive(struct crawl_turn *turn);
/* Puts a square on the player's map as it really is. */
void crawl_reveal_square(struct crawl_turn *turn, int square);
/* Finds each hidden thing within some distance, one time in so many. True if there was any. */
bool crawl_search(struct crawl_turn *turn, int distance, int times);
/* Maps all that could be stood on, and what is next to it. Secret doors show, but traps do not. */
void crawl_map_level(struct crawl_turn *turn);
void crawl_map_all_items(struct crawl *game);

/* ---- hero.c, stairs.c, wounds.c -------------------------------------------------------------- */

void crawl_gain_experience(struct crawl_turn *turn, int amount);
/* Adds to the hero's food, or takes from it. */
void crawl_feed(struct crawl_turn *turn, int amount);
void crawl_end_game(struct crawl_turn *turn, int outcome, int cause);

/* The level below this one, or -1. */
int crawl_level_below(const struct crawl *game);
/* Brings the hero to a level, which is made if it is new: onto its stairs of some kind, or for
 * TERRAIN_FLOOR to any square. */
void crawl_enter_level(struct crawl_turn *turn, int number, int terrain);
void crawl_take_stairs(struct crawl_turn *turn);

/* Sets a monster after the hero, even a peaceful one. */
void crawl_provoke(struct crawl *game, struct crawl_creature *monster);
/* Sets the hostile monsters within some distance after the hero. */
void crawl_make_noise(struct crawl *game, int distance);
void crawl_hurt(struct crawl_turn *turn, struct crawl_creature *target, int amount, int cause);

/* ---- pack.c ---------------------------------------------------------------------------------- */

/* The slot that it went to, or -1 if the pack is full. */
int crawl_add_to_pack(struct crawl *game, struct crawl_item item);
/* Takes up to so many of a stack out of the pack. */
struct crawl_item crawl_take_from_pack(struct crawl *game, int slot, int count);
/* A random slot of a set, or -1. */
int crawl_random_slot(struct crawl_turn *turn, uint64_t slots);
/* One of the items in use, of a set of classes; or NULL. */
struct crawl_item *crawl_random_gear(struct crawl_turn *turn, unsigned classes);
/* The hero has come to a square: picks up what is plainly wanted, and tells of the rest. */
void crawl_meet_items(struct crawl_turn *turn);

/* Each of these is one action, and crawl_allows() has accepted it. */
void crawl_pick_up(struct crawl_turn *turn, int number);
void crawl_drop(struct crawl_turn *turn, int slot);
void crawl_equip(struct crawl_turn *turn, int slot);
void crawl_unequip(struct crawl_turn *turn, int slot);

/* ---- hero_effects.c, effects.c, combat.c ----------------------------------------------------- */

/* Who or what is behind an effect. */
struct crawl_source {
    struct crawl_creature *creature; /* or NULL */
    int cause;
};

/* One of the effects that do nothing to a monster. False if nothing came of it. */
bool crawl_affect_hero(struct crawl_turn *turn, int effect, int amount, struct crawl_source source);
/* Rolls a power and applies it. True if the player saw what it is. */
bool crawl_affect(struct crawl_turn *turn, struct crawl_creature *target, struct crawl_power power,
                  struct crawl_source source);

bool crawl_hits(struct crawl_turn *turn, int accuracy, const struct crawl_creature *target);
void crawl_hero_attacks(struct crawl_turn *turn, struct crawl_creature *monster);
/* One attack. False if it missed, or was not made. */
bool crawl_monster_attacks(struct crawl_turn *turn, struct crawl_creature *monster,
                           const struct crawl_attack *attack);
/* Every attack that works from the next square. */
void crawl_monster_fights(struct crawl_turn *turn, struct crawl_creature *monster);

/* ---- monsters.c, time.c ---------------------------------------------------------------------- */

/* A dozing monster that has a line to the hero may wake. */
void crawl_monster_stirs(struct crawl_turn *turn, struct crawl_creature *monster);
void crawl_monster_acts(struct crawl_turn *turn, struct crawl_creature *monster);

/* The hero has acted. Time passes until the hero can act again, and has looked around. */
void crawl_pass_time(struct crawl_turn *turn);

/* ---- use.c, steps.c, journeys.c -------------------------------------------------------------- */

/* Each of these is one action, and crawl_allows() has accepted it. */
void crawl_consume(struct crawl_turn *turn, int slot);
void crawl_apply_tool(struct crawl_turn *turn, int slot);
void crawl_zap(struct crawl_turn *turn, int slot, int direction);
void crawl_throw(struct crawl_turn *turn, int slot, int direction);
void crawl_drink(struct crawl_turn *turn);
/* The direction that is taken, which a confused hero may not have meant. */
int crawl_steer(struct crawl_turn *turn, int direction);
void crawl_step(struct crawl_turn *turn, int direction);
void crawl_strike(struct crawl_turn *turn, int direction);
void crawl_open(struct crawl_turn *turn, int square);
void crawl_close(struct crawl_turn *turn, int square);
void crawl_kick(struct crawl_turn *turn, int square);

/* Long commands, which pass their own time. */
void crawl_run(struct crawl_turn *turn, int direction);
void crawl_travel(struct crawl_turn *turn, int square);
void crawl_explore(struct crawl_turn *turn);
void crawl_keep_searching(struct crawl_turn *turn, int turns);
void crawl_rest(struct crawl_turn *turn);

/* ---- The game table -------------------------------------------------------------------------- */

void crawl_start(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                 struct karst_events *events);
void crawl_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                 struct karst_events *events);
void crawl_obey_wizard(struct crawl_turn *turn, struct crawl_command command);
void crawl_fields(const void *state, const struct karst_setup *setup, struct karst_fields *list);
void crawl_view_fields(const void *view, const struct karst_setup *setup,
                       struct karst_fields *list);
bool crawl_restore(void *state);
enum karst_parse crawl_parse(const char *line, struct karst_input *input, struct karst_text *why);
void crawl_format(const struct karst_input *input, struct karst_text *text);
int crawl_action_count(const struct karst_setup *setup);
void crawl_action(const void *view, int seat, int index, struct karst_input *input);
void crawl_random(const void *view, int seat, struct karst_dice *dice, struct karst_input *input);
void crawl_instructions(const struct karst_setup *setup, struct karst_text *text);
uint32_t crawl_earned(const void *state, const struct karst_event *event);

extern const struct karst_event_kind crawl_event_kinds[];
extern const struct karst_feat crawl_feats[];
extern const struct karst_game crawl_game;

#endif
