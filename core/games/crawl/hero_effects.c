/* The effects that work only on the hero: on the body, the pack and the map. */
#include <string.h>

#include "core/games/crawl/rules.h"

enum { LIGHT_RANGE = 9, SOUNDING_RANGE = 12, THIEF_FLEES_TURNS = 60, MOST_ENCHANTED = 7 };
enum { GEAR = 1 << CLASS_WEAPON | 1 << CLASS_ARMOUR | 1 << CLASS_RING };

static bool steal(struct crawl_turn *turn, struct crawl_creature *thief, int effect, int amount)
{
    struct crawl *game = turn->game;
    struct crawl_hero *hero = &game->hero;
    struct crawl_level *level = this_level(game);
    if (!thief || is_hero(thief) || level->item_count == MAX_FLOOR_ITEMS)
        return false;
    struct crawl_item loot = {ITEM_GOLD, .count = (uint16_t)lesser(amount, hero->gold)};
    if (effect == EFFECT_STEAL_GOLD) {
        hero->gold -= loot.count;
    } else {
        uint64_t slots = 0;
        for (int slot = 0; slot < PACK_SLOTS; slot++)
            if (hero->pack[slot].kind > ITEM_PRIZE && !(hero->pack[slot].flags & ITEM_IN_USE))
                slots |= UINT64_C(1) << slot;
        int slot = crawl_random_slot(turn, slots);
        loot = slot < 0 ? (struct crawl_item){0} : crawl_take_from_pack(game, slot, MAX_STACK);
    }
    if (loot.count == 0)
        return false;
    TELL(turn, ROBBED, .who = thief, .item = &loot);
    loot.carrier = (uint8_t)(1 + thief - level->monsters);
    crawl_lay_item(level, loot, NOWHERE);
    thief->timers[EFFECT_FRIGHTEN] = THIEF_FLEES_TURNS;
    crawl_displace(turn, thief, effect == EFFECT_STEAL_GOLD);
    return true;
}

static void identify_some(struct crawl_turn *turn, int count)
{
    struct crawl *game = turn->game;
    for (; count > 0; count--) {
        uint64_t disguised = 0, untried = 0;
        for (int slot = 0; slot < PACK_SLOTS; slot++) {
            struct crawl_seen_item seen = crawl_see_item(game, &game->hero.pack[slot]);
            disguised |= (uint64_t)(seen.look && !seen.kind) << slot;
            untried |= (uint64_t)(crawl_item_kinds[seen.look].slot && !(seen.flags & ITEM_KNOWN))
                       << slot;
        }
        int slot = crawl_random_slot(turn, disguised ? disguised : untried);
        if (slot < 0)
            return;
        crawl_identify(game, &game->hero.pack[slot]);
        TELL(turn, PICKED, .item = &game->hero.pack[slot], .number = slot);
    }
}

static bool enchant(struct crawl_item *item, int amount)
{
    if (!item || (item->bonus >= MOST_ENCHANTED && !(item->flags & ITEM_CURSED)))
        return false;
    item->bonus = (int8_t)lesser(greater(item->bonus, -1) + amount, MAX_BONUS);
    item->flags &= (uint8_t)~ITEM_CURSED;
    return true;
}

static bool change_pack(struct crawl_turn *turn, int effect, int amount)
{
    struct crawl *game = turn->game;
    struct crawl_item *pack = game->hero.pack, *item;
    switch (effect) {
    case EFFECT_ENCHANT_WEAPON:
        return enchant(game->gear.weapon < 0 ? NULL : &pack[game->gear.weapon], amount);
    case EFFECT_ENCHANT_ARMOUR:
        return enchant(crawl_random_gear(turn, 1 << CLASS_ARMOUR), amount);
    case EFFECT_CURSE:
        item = crawl_random_gear(turn, GEAR);
        if (item)
            item->flags |= ITEM_CURSED;
        return item;
    default:
        for (item = pack; item < pack + PACK_SLOTS; item++) {
            if (effect == EFFECT_UNCURSE)
                item->flags &= (uint8_t)~ITEM_CURSED;
            else if (crawl_item_kinds[item->kind].class == CLASS_WAND)
                item->bonus = (int8_t)lesser(item->bonus + amount, MAX_BONUS);
        }
        return true;
    }
}

static bool change_level(struct crawl_turn *turn, int effect)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    int here = game->hero.body.square;
    bool has_unlocked = false;
    switch (effect) {
    case EFFECT_MAP:
        crawl_map_level(turn);
        return true;
    case EFFECT_FORGET:
        memset(level->known, TERRAIN_UNSEEN, sizeof level->known);
        memset(level->known_items, ITEM_NONE, sizeof level->known_items);
        level->unvisited = game->mapped = (struct crawl_squares){0};
        return true;
    case EFFECT_FIND_ITEMS:
        crawl_map_all_items(game);
        return true;
    case EFFECT_LIGHT:
        FOR_EACH_SQUARE (square, &game->rays)
            if (square_distance(square, here) <= LIGHT_RANGE)
                squares_add(&level->lit, square);
        return true;
    case EFFECT_UNLOCK:
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (level->terrain[square_next(here, direction)] == TERRAIN_LOCKED_DOOR) {
                crawl_set_terrain(game, square_next(here, direction), TERRAIN_CLOSED_DOOR);
                has_unlocked = true;
            }
        }
        return has_unlocked;
    default:
        return false;
    }
}

/* Those that cannot fail, and have more to tell after their own sentence. */
static void follow_up(struct crawl_turn *turn, int effect, int amount)
{
    struct crawl *game = turn->game;
    struct crawl_hero *hero = &game->hero;
    switch (effect) {
    case EFFECT_FEED:
    case EFFECT_STARVE:
        crawl_feed(turn, (effect == EFFECT_FEED ? 10 : -10) * amount);
        break;
    case EFFECT_STRENGTHEN:
        hero->strength = (uint8_t)lesser(hero->strength + amount, MAX_STRENGTH);
        break;
    case EFFECT_TOUGHEN:
        hero->body.max_health = (int16_t)lesser(hero->body.max_health + amount, MAX_HEALTH);
        heal(&hero->body, amount);
        break;
    case EFFECT_TEACH:
        crawl_gain_experience(
            turn, greater(0, crawl_experience_to_leave(hero->level) - hero->experience));
        break;
    case EFFECT_IDENTIFY:
        identify_some(turn, amount);
        break;
    case EFFECT_FIND_HIDDEN:
        crawl_search(turn, SOUNDING_RANGE, 1);
        break;
    case EFFECT_FALL:
        crawl_enter_level(turn, crawl_level_below(game), TERRAIN_FLOOR);
        break;
    default:
        break;
    }
}

bool crawl_affect_hero(struct crawl_turn *turn, int effect, int amount, struct crawl_source source)
{
    struct crawl *game = turn->game;
    bool works = true;
    if (effect == EFFECT_STEAL_GOLD || effect == EFFECT_STEAL_ITEM)
        return steal(turn, source.creature, effect, amount);
    if (effect >= EFFECT_CURSE && effect <= EFFECT_RECHARGE)
        works = change_pack(turn, effect, amount);
    else if (effect == EFFECT_FALL)
        works = crawl_level_below(game) >= 0;
    else if (effect >= EFFECT_MAP && effect != EFFECT_FIND_HIDDEN)
        works = change_level(turn, effect);
    if (!works)
        return false;
    crawl_update_gear(game);
    TELL(turn, AFFECTED, .who = &game->hero.body, .number = amount, .detail = effect);
    follow_up(turn, effect, amount);
    return true;
}
