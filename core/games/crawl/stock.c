/* Choosing monsters, items and traps by depth, and putting them on a level. */
#include <string.h>

#include "core/games/crawl/level.h"

enum { STRAY_TIMES = 8, STRAY_DEPTHS = 2 }; /* one monster in so many has come up from below */
enum { DEPTHS_MET = 5, MOST_IN_A_PACK = 4, GENERATIONS = 3, MAX_KINDS = 256 };

int crawl_roll(struct karst_dice *dice, int count, int sides)
{
    int sum = count;
    for (int i = 0; i < count && sides > 1; i++)
        sum += (int)karst_below(dice, sides);
    return sum;
}

int crawl_random_square(struct karst_dice *dice, const struct crawl_squares *set)
{
    int count = crawl_squares_count(set);
    return count ? crawl_squares_nth(set, (int)karst_below(dice, count)) : NOWHERE;
}

/* An index, with a chance in proportion to its weight; or 0 if all are 0. */
static int pick(struct karst_dice *dice, const uint8_t *weights, int count)
{
    int total = 0, index = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    for (int left = total ? (int)karst_below(dice, total) : -1; left >= weights[index]; index++)
        left -= weights[index];
    return index;
}

/* How many levels lie between a depth and those at which a kind is usually met. */
static int depths_away(const struct crawl_monster_kind *kind, int depth)
{
    return greater(0, greater(kind->depth - depth, depth - (kind->depth + DEPTHS_MET - 1)));
}

int crawl_random_monster(struct crawl_chance chance, char letter)
{
    uint8_t weights[MAX_KINDS] = {0};
    int nearest = INT8_MAX;
    if (chance.depth > 1 && karst_below(chance.dice, STRAY_TIMES) == 0)
        chance.depth += STRAY_DEPTHS;
    for (int i = FIRST_MONSTER; i < crawl_monster_kind_count; i++) {
        const struct crawl_monster_kind *kind = &crawl_monster_kinds[i];
        int away = depths_away(kind, chance.depth);
        if (!kind->frequency || kind->since > chance.rules || (letter && kind->letter != letter) ||
            away > nearest)
            continue;
        if (away < nearest)
            memset(weights, 0, i);
        nearest = away;
        weights[i] = kind->frequency;
    }
    return pick(chance.dice, weights, crawl_monster_kind_count);
}

int crawl_random_item(struct crawl_chance chance, int class)
{
    uint8_t weights[MAX_KINDS] = {0};
    if (class == CLASS_NONE) {
        for (int i = 0; i < CLASSES; i++)
            weights[i] = crawl_classes[i].frequency;
        class = pick(chance.dice, weights, CLASSES);
    }
    if (class == CLASS_GOLD || class == CLASS_PRIZE)
        return class == CLASS_GOLD ? ITEM_GOLD : ITEM_PRIZE;
    for (int i = 0; i < crawl_item_kind_count; i++) {
        const struct crawl_item_kind *kind = &crawl_item_kinds[i];
        bool fits = kind->class == class && kind->depth <= chance.depth;
        weights[i] = fits && kind->since <= chance.rules ? kind->frequency : 0;
    }
    return pick(chance.dice, weights, crawl_item_kind_count);
}

int crawl_random_trap(struct crawl_chance chance)
{
    uint8_t weights[TERRAIN_KINDS] = {0};
    for (int i = TERRAIN_FIRST_TRAP; i < TERRAIN_KINDS; i++)
        weights[i] =
            crawl_terrains[i].depth <= chance.depth && crawl_terrains[i].since <= chance.rules;
    return pick(chance.dice, weights, TERRAIN_KINDS);
}

static void enchant(struct crawl_chance chance, struct crawl_item *item)
{
    enum { CURSED_PERCENT = 10, BLESSED_PERCENT = 20 };
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    int luck = (int)karst_below(chance.dice, 100);
    if (kind->is_cursed || luck < CURSED_PERCENT)
        item->flags |= ITEM_CURSED;
    if (!item_takes_bonus(kind))
        return;
    if (item->flags & ITEM_CURSED)
        item->bonus = (int8_t)-crawl_roll(chance.dice, 1, 3);
    else if (luck >= 100 - BLESSED_PERCENT - chance.depth)
        item->bonus = (int8_t)crawl_roll(chance.dice, 1, 2 + chance.depth / 8);
}

struct crawl_item crawl_new_item(struct crawl_chance chance, int kind)
{
    const struct crawl_item_kind *row = &crawl_item_kinds[kind];
    struct crawl_item item = {.kind = (uint8_t)kind, .count = 1};
    int some =
        row->charges - (int)(row->charges ? karst_below(chance.dice, row->charges / 2 + 1) : 0);
    if (row->slot != SLOT_NONE)
        enchant(chance, &item);
    else if (row->class == CLASS_GOLD)
        item.count = (uint16_t)crawl_roll(chance.dice, 2, 10 + 4 * chance.depth);
    else if (row->class == CLASS_MISSILE)
        item.count = (uint16_t)some;
    else
        item.bonus = (int8_t)some;
    if (row->class == CLASS_TOOL)
        item.flags |= ITEM_KNOWN;
    return item;
}

bool crawl_can_stack(const struct crawl_item *a, const struct crawl_item *b)
{
    return a->kind == b->kind && crawl_classes[crawl_item_kinds[a->kind].class].stacks &&
           !((a->flags ^ b->flags) & ITEM_FOR_SALE) && a->count + b->count <= MAX_STACK;
}

bool crawl_lay_item(struct crawl_level *level, struct crawl_item item, int square)
{
    item.square = (uint16_t)square;
    for (int i = 0; i < level->item_count; i++) {
        struct crawl_item *other = &level->items[i];
        if (other->square == square && other->carrier == item.carrier &&
            crawl_can_stack(other, &item)) {
            other->count += item.count;
            other->flags |= item.flags & ITEM_DROPPED;
            return true;
        }
    }
    if (level->item_count == MAX_FLOOR_ITEMS)
        return false;
    level->items[level->item_count++] = item;
    return true;
}

void crawl_remove_item(struct crawl_level *level, int index)
{
    struct crawl_item *item = &level->items[index];
    memmove(item, item + 1, (--level->item_count - index) * sizeof *item);
    level->items[level->item_count] = (struct crawl_item){0};
}

unsigned crawl_passage_of(int kind)
{
    uint32_t traits = crawl_monster_kinds[kind].traits;
    if (traits & STAYS_IN_WATER)
        return PASS_SWIM;
    return PASS_WALK | (traits & SWIMS ? PASS_SWIM : 0) | (traits & FLIES ? PASS_FLY : 0);
}

struct crawl_creature crawl_new_monster(struct karst_dice *dice, int kind, int square)
{
    const struct crawl_monster_kind *row = &crawl_monster_kinds[kind];
    int16_t health = (int16_t)(1 + 2 * row->level + crawl_roll(dice, row->level, 4));
    return (struct crawl_creature){
        .kind = (uint8_t)kind,
        .mood = row->traits & PEACEFUL ? MOOD_PEACEFUL : MOOD_DOZING,
        .fertility = row->traits & (BREEDS | SPLITS) ? GENERATIONS : 0,
        .health = health,
        .max_health = health,
        .square = (uint16_t)square,
    };
}

struct crawl_creature *crawl_add_monster(struct crawl_level *level, struct crawl_chance chance,
                                         int kind, int square)
{
    if (kind < FIRST_MONSTER || !terrain_allows(level->terrain[square], crawl_passage_of(kind)))
        return NULL;
    struct crawl_creature *vacant = NULL;
    for (int i = MAX_MONSTERS - 1; i >= 0; i--) {
        if (level->monsters[i].kind == MONSTER_NONE)
            vacant = &level->monsters[i];
        else if (level->monsters[i].square == square)
            return NULL;
    }
    if (!vacant)
        return NULL;
    *vacant = crawl_new_monster(chance.dice, kind, square);
    uint32_t traits = crawl_monster_kinds[kind].traits;
    if (traits & CARRIES_LOOT && (traits & UNIQUE || karst_below(chance.dice, 3) == 0)) {
        struct crawl_item loot = crawl_new_item(chance, crawl_random_item(chance, CLASS_NONE));
        loot.carrier = (uint8_t)(1 + vacant - level->monsters);
        crawl_lay_item(level, loot, NOWHERE);
    }
    return vacant;
}

struct crawl_creature *crawl_add_group(struct crawl_level *level, struct crawl_chance chance,
                                       int kind, int square)
{
    struct crawl_creature *leader = crawl_add_monster(level, chance, kind, square);
    if (!leader || !(crawl_monster_kinds[kind].traits & HUNTS_IN_PACKS))
        return leader;
    int wanted = crawl_roll(chance.dice, 1, MOST_IN_A_PACK - 1);
    for (int direction = 0; direction < DIRECTIONS && wanted > 0; direction++) {
        int next = square_next(square, direction);
        if (!terrain_is_stairs(level->terrain[next]))
            wanted -= crawl_add_monster(level, chance, kind, next) != NULL;
    }
    return leader;
}
