/* What the hero's role, level and pack add up to. */
#include "core/games/crawl/rules.h"

enum { FIRST_FOOD = 1500, SHIELD_ARMOUR = 8, FEAR_PENALTY = 5, WEAKNESS_PENALTY = 3 };

void crawl_identify(struct crawl *game, struct crawl_item *item)
{
    game->meanings[game->looks[item->kind]] = item->kind;
    if (!crawl_classes[crawl_item_kinds[item->kind].class].stacks)
        item->flags |= ITEM_KNOWN;
}

void crawl_take_role(struct crawl *game, int role)
{
    const struct crawl_role_kind *row = &crawl_roles[role];
    game->hero = (struct crawl_hero){
        .body = {MONSTER_HERO, .energy = NORMAL_SPEED, .health = row->health,
                 .max_health = row->health, .square = game->hero.body.square},
        .role = (uint8_t)role,
        .level = 1,
        .strength = row->strength,
        .food = FIRST_FOOD,
    };
    for (int kind = ITEM_GOLD; kind < crawl_item_kind_count; kind++) {
        const struct crawl_item_kind *item = &crawl_item_kinds[kind];
        bool is_known = !crawl_classes[item->class].is_disguised || item->class == row->knows_class;
        if (item->since <= game->rules)
            game->meanings[game->looks[kind]] = is_known && item->name ? (uint8_t)kind : ITEM_NONE;
    }
    for (int slot = 0; row->kit[slot].name; slot++) {
        int kind = crawl_item_named(row->kit[slot].name);
        game->hero.pack[slot] = (struct crawl_item){(uint8_t)kind, row->kit[slot].bonus,
                                                    crawl_item_kinds[kind].slot ? ITEM_IN_USE : 0,
                                                    .count = row->kit[slot].count};
        crawl_identify(game, &game->hero.pack[slot]);
    }
    crawl_update_gear(game);
}

static void add_to_gear(struct crawl_gear *gear, const struct crawl_item *item, int slot)
{
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    gear->armour += kind->armour;
    gear->accuracy += kind->accuracy;
    gear->damage += kind->damage;
    gear->traits |= kind->traits;
    /* A weapon's enchantment counts only in its own blows. */
    if (kind->class == CLASS_WEAPON)
        *(kind->slot == SLOT_HAND ? &gear->weapon : &gear->launcher) = slot;
    else
        *(kind->armour > 0     ? &gear->armour
          : kind->accuracy > 0 ? &gear->accuracy
                               : &gear->damage) += item->bonus;
}

void crawl_update_gear(struct crawl *game)
{
    struct crawl_gear *gear = &game->gear;
    *gear = (struct crawl_gear){
        .traits = crawl_roles[game->hero.role].traits, .weapon = -1, .launcher = -1};
    for (int slot = 0; slot < PACK_SLOTS; slot++) {
        const struct crawl_item *item = &game->hero.pack[slot];
        gear->weight += crawl_item_kinds[item->kind].weight * item->count;
        gear->has_prize |= item->kind == ITEM_PRIZE;
        if (item->flags & ITEM_IN_USE)
            add_to_gear(gear, item, slot);
    }
}

static int weapon_bonus(const struct crawl *game)
{
    return game->gear.weapon < 0 ? 0 : game->hero.pack[game->gear.weapon].bonus;
}

int crawl_hero_armour(const struct crawl *game)
{
    return game->gear.armour + (game->hero.body.timers[EFFECT_SHIELD] ? SHIELD_ARMOUR : 0);
}

int crawl_hero_accuracy(const struct crawl *game)
{
    const struct crawl_hero *hero = &game->hero;
    return 1 + hero->level / 2 + game->gear.accuracy + weapon_bonus(game) -
           (hero->body.timers[EFFECT_FRIGHTEN] ? FEAR_PENALTY : 0) -
           (hero->food < FOOD_WEAK ? WEAKNESS_PENALTY : 0);
}

int crawl_hero_damage(const struct crawl *game)
{
    return game->hero.strength - 1 + game->hero.level / 3 + game->gear.damage + weapon_bonus(game);
}

int crawl_capacity(const struct crawl *game)
{
    return 600 + 60 * game->hero.strength;
}

int crawl_experience_to_leave(int level)
{
    return 3 * level * level * level + 7 * level;
}

int crawl_score(const struct crawl *game)
{
    enum { A_LEVEL = 200, THE_PRIZE = 3000, A_WIN = 10000 };
    bool is_ranked_win = game->outcome == CRAWL_WON && !game->is_own_level;
    return game->hero.gold + game->hero.experience / 2 + A_LEVEL * (game->deepest - 1) +
           THE_PRIZE * game->gear.has_prize + A_WIN * is_ranked_win;
}
