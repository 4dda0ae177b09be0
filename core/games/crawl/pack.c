/* The pack: picking up, dropping, wearing and wielding. */
#include <string.h>

#include "core/games/crawl/rules.h"

/* The slot of a stack that an item would join, or -1. */
static int stack_for(const struct crawl *game, const struct crawl_item *item)
{
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        if (crawl_can_stack(&game->hero.pack[slot], item))
            return slot;
    return -1;
}

int crawl_add_to_pack(struct crawl *game, struct crawl_item item)
{
    struct crawl_item *pack = game->hero.pack;
    item.flags &= (uint8_t) ~(ITEM_FOR_SALE | ITEM_DROPPED);
    item.square = NOWHERE;
    int slot = stack_for(game, &item);
    if (slot >= 0)
        item.count += pack[slot].count;
    for (int i = 0; i < PACK_SLOTS && slot < 0; i++)
        if (pack[i].kind == ITEM_NONE)
            slot = i;
    if (slot >= 0) {
        pack[slot] = item;
        crawl_update_gear(game);
    }
    return slot;
}

struct crawl_item crawl_take_from_pack(struct crawl *game, int slot, int count)
{
    struct crawl_item *stack = &game->hero.pack[slot], taken = *stack;
    taken.count = (uint16_t)lesser(count, stack->count);
    taken.flags &= (uint8_t)~ITEM_IN_USE;
    stack->count -= taken.count;
    if (stack->count == 0)
        *stack = (struct crawl_item){0};
    crawl_update_gear(game);
    return taken;
}

int crawl_random_slot(struct crawl_turn *turn, uint64_t slots)
{
    if (!slots)
        return -1;
    for (uint32_t skip = karst_below(turn->dice, __builtin_popcountll(slots)); skip > 0; skip--)
        slots &= slots - 1;
    return __builtin_ctzll(slots);
}

struct crawl_item *crawl_random_gear(struct crawl_turn *turn, unsigned classes)
{
    struct crawl_item *pack = turn->game->hero.pack;
    uint64_t slots = 0;
    for (int slot = 0; slot < PACK_SLOTS; slot++)
        if (pack[slot].flags & ITEM_IN_USE &&
            classes >> crawl_item_kinds[pack[slot].kind].class & 1)
            slots |= UINT64_C(1) << slot;
    int slot = crawl_random_slot(turn, slots);
    return slot < 0 ? NULL : &pack[slot];
}

static bool is_burdened(const struct crawl *game)
{
    return game->gear.weight > crawl_capacity(game);
}

static void take(struct crawl_turn *turn, int index)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    struct crawl_item item = level->items[index];
    bool was_burdened = is_burdened(game);
    int slot = item.kind == ITEM_GOLD ? 0 : crawl_add_to_pack(game, item);
    if (slot < 0) {
        TELL(turn, OVERFLOWED, .item = &item);
        return;
    }
    crawl_remove_item(level, index);
    if (item.flags & ITEM_FOR_SALE) {
        struct crawl_seen_item seen = crawl_see_item(game, &item);
        game->hero.gold -= crawl_price(&seen);
        TELL(turn, BOUGHT, .item = &item, .number = crawl_price(&seen));
    }
    if (item.kind == ITEM_GOLD) {
        game->hero.gold = lesser(game->hero.gold + item.count, MAX_TALLY);
        TELL(turn, COLLECTED, .item = &item);
    } else {
        TELL(turn, PICKED, .item = &game->hero.pack[slot], .number = slot);
    }
    if (item.kind == ITEM_PRIZE)
        TELL(turn, CLAIMED, 0);
    if (is_burdened(game) && !was_burdened)
        TELL(turn, BURDENED, 0);
}

void crawl_pick_up(struct crawl_turn *turn, int number)
{
    struct crawl_level *level = this_level(turn->game);
    for (int i = level->item_count - 1, place = 0; i >= 0; i--) {
        const struct crawl_item *item = &level->items[i];
        if (item->square == turn->game->hero.body.square &&
            (number ? ++place == number : !(item->flags & ITEM_FOR_SALE)))
            take(turn, i);
    }
}

/* Gold, small things, and more of a missile that is in the pack already. */
static bool is_plainly_wanted(const struct crawl *game, const struct crawl_item *item)
{
    enum {
        CLASSES_WANTED = 1 << CLASS_FOOD | 1 << CLASS_POTION | 1 << CLASS_SCROLL | 1 << CLASS_WAND |
                         1 << CLASS_RING | 1 << CLASS_TOOL
    };
    const struct crawl_item_kind *kind = &crawl_item_kinds[item->kind];
    if (item->flags & (ITEM_FOR_SALE | ITEM_DROPPED))
        return false;
    if (item->kind == ITEM_GOLD)
        return true;
    return game->gear.weight + kind->weight * item->count <= crawl_capacity(game) &&
           (CLASSES_WANTED >> kind->class & 1 || stack_for(game, item) >= 0);
}

void crawl_meet_items(struct crawl_turn *turn)
{
    struct crawl *game = turn->game;
    struct crawl_level *level = this_level(game);
    int square = game->hero.body.square, left = 0;
    for (int i = level->item_count - 1; i >= 0; i--)
        if (level->items[i].square == square && is_plainly_wanted(game, &level->items[i]))
            take(turn, i);
    const struct crawl_item *top = NULL;
    for (int i = 0; i < level->item_count; i++) {
        if (level->items[i].square == square) {
            top = &level->items[i];
            left++;
        }
    }
    /* A long command walks over what the player has seen at close hand before. */
    if (!top || (turn->is_long && !squares_have(&level->unvisited, square)))
        return;
    struct crawl_seen_item seen = crawl_see_item(game, top);
    if (left > 1)
        TELL(turn, STOOD_ON_PILE, .item = top, .number = left - 1);
    else if (top->flags & ITEM_FOR_SALE)
        TELL(turn, OFFERED, .item = top, .number = crawl_price(&seen));
    else
        TELL(turn, STOOD, .item = top);
}

void crawl_drop(struct crawl_turn *turn, int slot)
{
    struct crawl *game = turn->game;
    if (this_level(game)->item_count == MAX_FLOOR_ITEMS) {
        TELL(turn, CLUTTERED, 0);
        return;
    }
    struct crawl_item item = crawl_take_from_pack(game, slot, MAX_STACK);
    item.flags |= ITEM_DROPPED;
    crawl_lay_item(this_level(game), item, game->hero.body.square);
    TELL(turn, DROPPED, .item = &item);
}

void crawl_unequip(struct crawl_turn *turn, int slot)
{
    struct crawl_item *item = &turn->game->hero.pack[slot];
    item->flags &= (uint8_t)~ITEM_IN_USE;
    crawl_update_gear(turn->game);
    TELL(turn, REMOVED, .item = item);
}

void crawl_equip(struct crawl_turn *turn, int slot)
{
    struct crawl *game = turn->game;
    struct crawl_item *item = &game->hero.pack[slot];
    int displaced = crawl_displaced_by(&game->view, slot);
    if (displaced >= 0)
        crawl_unequip(turn, displaced);
    item->flags |= ITEM_IN_USE;
    crawl_identify(game, item);
    crawl_update_gear(game);
    crawl_tell(turn,
               crawl_item_kinds[item->kind].class == CLASS_WEAPON ? EVENT_WIELDED : EVENT_WORE,
               (struct crawl_news){.item = item, .number = slot});
    if (item->flags & ITEM_CURSED)
        TELL(turn, CLUNG, .item = item);
}
