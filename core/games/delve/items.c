/* The tables of monsters and items, and the effects of a pack on its carrier. */
#include "core/games/delve/state.h"

const struct delve_species_facts delve_species[DELVE_PLAYER + 1] = {
    [DELVE_NOBODY] = {"nobody", ' ', .health = 0, .die = 0, .guard = 0},
    [DELVE_RAT] = {"rat", 'r', .health = 6, .die = 3, .guard = 2},
    [DELVE_GOBLIN] = {"goblin", 'g', .health = 10, .die = 4, .guard = 5},
    [DELVE_HOUND] = {"hound", 'h', .health = 12, .die = 5, .guard = 4},
    [DELVE_OGRE] = {"ogre", 'O', .health = 20, .die = 7, .guard = 8},
    [DELVE_PLAYER] = {"player", '@', .health = 20, .die = 6, .guard = 4},
};

const struct delve_kind_facts delve_kinds[DELVE_KINDS] = {
    [DELVE_NOTHING] = {"nothing", ' ', .first_noun = 0, .nouns = 1},
    [DELVE_BLADE] = {"blade", ')', .first_noun = 1, .nouns = 7, .reach = 1, {7, 8, 10, 12}},
    [DELVE_BOW] = {"bow", '}', .first_noun = 8, .nouns = 4, .reach = 4, {4, 5, 7, 9}},
    [DELVE_ROD] = {"rod", '/', .first_noun = 12, .nouns = 4, .reach = 3, {3, 4, 6, 8}},
    [DELVE_ARMOUR] = {"armour", '[', .first_noun = 16, .nouns = 7, .power = {5, 6, 8, 10}},
    [DELVE_CHARM] = {"charm", '*', .first_noun = 23, .nouns = 7, .power = {4, 7, 10, 13}},
};

const char *const delve_tiers[DELVE_TIERS] = {"plain", "fine", "rare", "named"};

const char *const delve_adjectives[DELVE_ADJECTIVES] = {
    "amber", "azure", "chalk", "cobalt", "copper", "coral",   "garnet",
    "jade",  "lilac", "moss",  "plum",   "silver", "sulphur", "teal",
};

/* clang-format off */
const char *const delve_nouns[DELVE_NOUNS + 1] = {
    "nothing",
    "dirk", "sabre", "claymore", "hatchet", "sickle", "pike", "cleaver",
    "longbow", "recurve", "crossbow", "catapult",
    "wand", "crook", "sceptre", "dowser",
    "buckler", "shield", "helm", "hauberk", "cloak", "gauntlet", "boot",
    "ring", "locket", "bell", "key", "feather", "lantern", "fossil",
};
/* clang-format on */

enum delve_kind delve_kind_of(int noun)
{
    enum delve_kind kind = DELVE_CHARM;
    while (kind > DELVE_NOTHING && noun < delve_kinds[kind].first_noun)
        kind--;
    return kind;
}

struct delve_item delve_item_from(const int32_t *args)
{
    return (struct delve_item){.noun = (uint8_t)args[0],
                               .adjective = (uint8_t)args[1],
                               .tier = (uint8_t)args[2],
                               .kind = (uint8_t)delve_kind_of(args[0])};
}

void delve_args_add(struct delve_args *list, const struct delve_item *items, int count)
{
    for (int i = 0; i < count; i++) {
        list->args[list->count++] = items[i].noun;
        list->args[list->count++] = items[i].adjective;
        list->args[list->count++] = items[i].tier;
    }
}

void delve_item_name(const struct delve_item *item, struct karst_text *text)
{
    if (item->tier != DELVE_PLAIN)
        karst_say(text, "%s ", delve_tiers[item->tier]);
    karst_say(text, "%s %s", delve_adjectives[item->adjective], delve_nouns[item->noun]);
}

void delve_item_effect(const struct delve_item *item, struct karst_text *text)
{
    int reach = delve_kinds[item->kind].reach, power = delve_power(item);
    if (item->kind == DELVE_ARMOUR)
        karst_say(text, "guard %d", power);
    else if (item->kind == DELVE_CHARM)
        karst_say(text, "+%d health", power);
    else if (reach == 1)
        karst_say(text, "d%d", power);
    else
        karst_say(text, "d%d, reach %d%s", power, reach,
                  item->kind == DELVE_ROD ? ", never misses" : "");
}

/* What the item adds to a haul, in coins. */
static int delve_item_worth(const struct delve_item *item)
{
    static const int worth[DELVE_TIERS] = {5, 15, 40, 100};
    return worth[item->tier];
}

int delve_haul_worth(const struct delve_actor *actor)
{
    int worth = actor->coin;
    for (int i = 0; i < actor->held; i++)
        worth += delve_item_worth(&actor->pack[i]);
    return actor->hp > 0 ? worth : 0;
}

void delve_derive_stats(struct delve_actor *actor)
{
    const struct delve_species_facts *bare = &delve_species[actor->species];
    int health = delve_raise(bare->health, actor->extra_health);
    actor->max_hp = (uint8_t)health;
    actor->guard = bare->guard;
    actor->reach = 1;
    for (int i = 0; i < actor->held; i++) {
        const struct delve_item *item = &actor->pack[i];
        if (item->kind == DELVE_CHARM)
            actor->max_hp = (uint8_t)max64(actor->max_hp, health + delve_power(item));
        if (item->kind == DELVE_ARMOUR)
            actor->guard = (uint8_t)max64(actor->guard, delve_power(item));
        if (actor->species == DELVE_PLAYER)
            actor->reach = (uint8_t)max64(actor->reach, delve_kinds[item->kind].reach);
    }
}

struct delve_weapon delve_weapon_for(const struct delve_actor *actor, int distance)
{
    struct delve_weapon best = {DELVE_NOTHING,
                                distance == 1 ? delve_species[actor->species].die : 0};
    for (int i = 0; i < actor->held; i++) {
        const struct delve_item *item = &actor->pack[i];
        int die = delve_power(item);
        if (delve_kinds[item->kind].reach >= distance &&
            (die > best.die || (die == best.die && item->kind == DELVE_ROD)))
            best = (struct delve_weapon){item->kind, (uint8_t)die};
    }
    best.die = (uint8_t)delve_raise(best.die, actor->extra_damage);
    return best;
}

static bool is_spare(const struct delve_actor *actor, int slot)
{
    const struct delve_item *item = &actor->pack[slot];
    for (int i = 0; i < actor->held; i++)
        if (i != slot && actor->pack[i].kind == item->kind && actor->pack[i].tier >= item->tier)
            return true;
    return false;
}

int delve_least_useful(const struct delve_actor *actor)
{
    int worst = -1, lowest = 2 * DELVE_TIERS;
    for (int slot = 0; slot < actor->held; slot++) {
        int use = (is_spare(actor, slot) ? 0 : DELVE_TIERS) + actor->pack[slot].tier;
        if (use < lowest) {
            lowest = use;
            worst = slot;
        }
    }
    return worst;
}

int delve_mendable(const struct delve_actor *actor)
{
    return (int)min64(actor->max_hp - actor->hp, actor->coin / DELVE_SHRINE_PRICE);
}
