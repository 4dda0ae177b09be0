/* What the explorer's priorities have in common. Each returns true if it has made the choice. */
#ifndef CRAWL_BOTS_CHOICE_H
#define CRAWL_BOTS_CHOICE_H

#include "core/games/crawl/commands.h"

struct crawl_choice {
    const struct crawl_view *view;
    uint64_t slots; /* those of the pack that hold something */
    struct crawl_command command;
    const char *reason;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `slot` is a name being declared. */
#define FOR_EACH_SLOT(slot, choice)                                   \
    for (int slot = slot_from((choice)->slots, 0); slot < PACK_SLOTS; \
         slot = slot_from((choice)->slots, slot + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline int slot_from(uint64_t slots, int first)
{
    return slots >> first ? first + __builtin_ctzll(slots >> first) : PACK_SLOTS;
}

#define EFFECT_BIT(effect) (UINT64_C(1) << EFFECT_##effect)

static inline bool hero_is(const struct crawl_choice *choice, int condition)
{
    return conditions_have(choice->view->hero.conditions, condition);
}

static inline int health_percent(const struct crawl_view *view)
{
    return 100 * view->hero.health / view->hero.max_health;
}

/* Makes a command the choice, if it is legal. */
bool crawl_choose(struct crawl_choice *choice, struct crawl_command command, const char *reason);
/* Uses on the hero an item that is known to have one of these effects, and is not at work already.
 */
bool crawl_choose_effect(struct crawl_choice *choice, uint64_t effects, const char *reason);
/* Uses an item of a class whose kind is unknown. */
bool crawl_choose_unknown(struct crawl_choice *choice, int class, int direction,
                          const char *reason);
/* Whether the player knows a way to a square. */
bool crawl_knows_way(const struct crawl_view *view, int square);

/* fight.c */
bool crawl_choose_in_danger(struct crawl_choice *choice);
bool crawl_choose_easy_prey(struct crawl_choice *choice);
/* chores.c */
bool crawl_choose_meal(struct crawl_choice *choice, int below);
bool crawl_choose_chore(struct crawl_choice *choice);

#endif
