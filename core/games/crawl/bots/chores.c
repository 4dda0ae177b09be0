/* What the explorer does with items while nothing is after it. */
#include "core/games/crawl/bots/choice.h"

enum { FREE_SLOTS = 4, SPARE_WEIGHT = 30, FIT_PERCENT = 85 };

/* Of a thing to wear or wield, in quarters of a point of armour or damage. */
static int gear_worth(const struct crawl_seen_item *item)
{
    enum { UNKNOWN_RING = 5, A_TRAIT = 4 };
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    if (item->kind == ITEM_NONE)
        return UNKNOWN_RING;
    if (kind->is_cursed)
        return -A_TRAIT;
    return double_mean(kind->power) * 2 + double_mean(kind->extra) + 4 * item->bonus +
           4 * (kind->armour + kind->damage) + kind->accuracy +
           A_TRAIT * __builtin_popcount(kind->traits & ~NOISY);
}

/* Of the things in use where this one would go, the slot of the worst; or -1 if there is room. */
static int rival_of(const struct crawl_choice *choice, const struct crawl_seen_item *item)
{
    const struct crawl_seen_item *pack = choice->view->pack;
    int place = crawl_item_kinds[item->look].slot, worst = -1, count = 0;
    FOR_EACH_SLOT (slot, choice) {
        if (!(pack[slot].flags & ITEM_IN_USE) || crawl_item_kinds[pack[slot].look].slot != place)
            continue;
        if (count++ == 0 || gear_worth(&pack[slot]) < gear_worth(&pack[worst]))
            worst = slot;
    }
    return count >= (place == SLOT_FINGER ? RING_FINGERS : 1) ? worst : -1;
}

static bool is_improvement(const struct crawl_choice *choice, const struct crawl_seen_item *item)
{
    int rival = rival_of(choice, item);
    if (rival >= 0 && crawl_item_kinds[item->look].slot == SLOT_LAUNCHER &&
        crawl_item_kinds[item->look].ammunition !=
            crawl_item_kinds[choice->view->pack[rival].look].ammunition)
        return false;
    return gear_worth(item) > (rival < 0 ? 0 : gear_worth(&choice->view->pack[rival]));
}

/* Whether something that is not in use is worth a letter of the pack. */
static bool is_wanted(const struct crawl_choice *choice, const struct crawl_seen_item *item)
{
    const uint64_t useless = EFFECT_BIT(CURSE) | EFFECT_BIT(SUMMON) | EFFECT_BIT(FORGET) |
                             EFFECT_BIT(LIGHT) | EFFECT_BIT(UNLOCK) | EFFECT_BIT(DIG) |
                             EFFECT_BIT(FIND_ITEMS) | EFFECT_BIT(FIND_HIDDEN) | EFFECT_BIT(SENSE) |
                             EFFECT_BIT(MAP) | EFFECT_BIT(VANISH);
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    if (crawl_item_kinds[item->look].slot != SLOT_NONE)
        return is_improvement(choice, item);
    if (look_class(item->look) == CLASS_WAND && ((item->flags & ITEM_KNOWN && item->bonus == 0) ||
                                                 crawl_effects[kind->power.effect].is_welcome))
        return false;
    return item->kind == ITEM_NONE || !(useless >> kind->power.effect & 1);
}

static int weight_of(const struct crawl_seen_item *item)
{
    return crawl_item_kinds[item->look].weight * item->count;
}

bool crawl_choose_meal(struct crawl_choice *choice, int below)
{
    if (choice->view->hero.food >= below)
        return false;
    FOR_EACH_SLOT (slot, choice)
        if (crawl_choose(choice, (struct crawl_command){VERB_EAT, .slot = slot}, "You are hungry."))
            return true;
    return false;
}

/* A full or heavy pack loses what is not wanted, and then its heaviest spare stack. */
static bool tidy_pack(struct crawl_choice *choice)
{
    const struct crawl_view *view = choice->view;
    int heaviest = -1;
    FOR_EACH_SLOT (slot, choice) {
        const struct crawl_seen_item *item = &view->pack[slot];
        if (item->flags & ITEM_IN_USE || item->look == ITEM_PRIZE)
            continue;
        if (!is_wanted(choice, item))
            return crawl_choose(choice, (struct crawl_command){VERB_DROP, .slot = slot},
                                "It is of no use to you.");
        if (look_class(item->look) != CLASS_FOOD &&
            (heaviest < 0 || weight_of(item) > weight_of(&view->pack[heaviest])))
            heaviest = slot;
    }
    bool is_full = __builtin_popcountll(choice->slots) > PACK_SLOTS - FREE_SLOTS;
    return (is_full || view->hero.weight > view->hero.capacity) && heaviest >= 0 &&
           crawl_choose(choice, (struct crawl_command){VERB_DROP, .slot = heaviest},
                        "You are carrying too much.");
}

static bool pick_up(struct crawl_choice *choice)
{
    const struct crawl_view *view = choice->view;
    for (int i = 0; i < view->underfoot_count; i++) {
        const struct crawl_seen_item *item = &view->underfoot[i];
        bool fits = look_class(item->look) != CLASS_MISSILE ||
                    view->hero.weight + weight_of(item) + SPARE_WEIGHT < view->hero.capacity;
        if (!(item->flags & ITEM_DROPPED) && fits && is_wanted(choice, item) &&
            crawl_choose(choice, (struct crawl_command){VERB_PICKUP, .number = i + 1},
                         "That is worth having."))
            return true;
    }
    return false;
}

static bool shed_bad_gear(struct crawl_choice *choice)
{
    FOR_EACH_SLOT (slot, choice) {
        const struct crawl_seen_item *item = &choice->view->pack[slot];
        if (!(item->flags & ITEM_IN_USE))
            continue;
        if (item->flags & ITEM_CURSED
                ? crawl_choose_effect(choice, EFFECT_BIT(UNCURSE), "You are wearing a curse.")
                : gear_worth(item) < 0 &&
                      crawl_choose(choice, (struct crawl_command){VERB_REMOVE, .slot = slot},
                                   "It does you more harm than good."))
            return true;
    }
    return false;
}

/* The best thing goes on first, or a ring that had just made room for it would go back on. */
static bool equip(struct crawl_choice *choice)
{
    const struct crawl_seen_item *pack = choice->view->pack;
    int most = 0;
    FOR_EACH_SLOT (slot, choice) {
        const struct crawl_seen_item *item = &pack[slot];
        if (crawl_item_kinds[item->look].slot == SLOT_NONE || item->flags & ITEM_IN_USE ||
            gear_worth(item) <= most || !is_improvement(choice, item))
            continue;
        int rival = rival_of(choice, item);
        int next = rival >= 0 && look_class(item->look) == CLASS_RING ? rival : slot;
        if (crawl_choose(choice, (struct crawl_command){crawl_verb_for(&pack[next]), .slot = next},
                         "You can be better equipped."))
            most = gear_worth(item);
    }
    return most > 0;
}

bool crawl_choose_chore(struct crawl_choice *choice)
{
    const uint64_t lasting = EFFECT_BIT(STRENGTHEN) | EFFECT_BIT(TEACH) | EFFECT_BIT(RECHARGE) |
                             EFFECT_BIT(ENCHANT_WEAPON) | EFFECT_BIT(ENCHANT_ARMOUR) |
                             EFFECT_BIT(IDENTIFY);
    const char *reason = "You are fit and alone, so this is the time to find out what it is.";
    const struct crawl_view *view = choice->view;
    if (shed_bad_gear(choice) || equip(choice) || tidy_pack(choice) || pick_up(choice) ||
        crawl_choose_effect(choice, lasting, "Its good lasts, so there is no need to save it."))
        return true;
    return health_percent(view) >= FIT_PERCENT && view->hero.level > 1 &&
           view->monster_count == 0 &&
           (crawl_choose_unknown(choice, CLASS_POTION, 0, reason) ||
            crawl_choose_unknown(choice, CLASS_SCROLL, 0, reason));
}
