/* The statements that put something somewhere. */
#include "core/games/crawl/levels/script.h"

/* "at SELECTION", "at each SELECTION" or nothing. */
struct crawl_place {
    bool is_given, is_each;
    struct crawl_squares squares;
};

static bool accept_place(struct crawl_script *script, struct crawl_place *place)
{
    if (place->is_given || !crawl_accept(&script->reader, "at"))
        return false;
    place->is_given = true;
    place->is_each = crawl_accept(&script->reader, "each");
    place->squares = crawl_read_selection(script);
    crawl_spend(&script->reader, place->is_each ? 2 * WORK_SEARCH : 0);
    return true;
}

/* `here`, but not the rooms in it that have their own contents. */
static struct crawl_squares usual_area(const struct crawl_script *script)
{
    struct crawl_squares area = script->site->ground;
    crawl_squares_intersect(&area, &script->here);
    crawl_avoid(&area, &script->site->reserved);
    return area;
}

static void settle_place(struct crawl_script *script, struct crawl_place *place)
{
    if (place->is_given)
        return;
    struct crawl_squares area = usual_area(script);
    place->squares = crawl_free_ground(script->site, &area);
}

/* Narrows a place to the squares that will be used: all of them, or one, which is a vacant one if
 * it can be. False, after a fault, if there is none. */
static bool choose(struct crawl_script *script, struct crawl_place *place, int at, const char *what)
{
    if (place->is_each)
        return true;
    crawl_avoid(&place->squares, &script->site->occupied);
    int square = crawl_random_square(script->site->chance.dice, &place->squares);
    if (square == NOWHERE)
        return FAULT(&script->reader, at, "there is no square here that this %s can be on", what);
    place->squares = (struct crawl_squares){0};
    squares_add(&place->squares, square);
    return true;
}

/* ---- Terrain --------------------------------------------------------------------------------- */

static void paint(struct crawl_script *script, const struct crawl_squares *squares, int terrain,
                  int at)
{
    crawl_paint_all(script->site, squares, terrain);
    if (terrain == TERRAIN_STAIRS_DOWN)
        script->way_down_at = at;
}

void crawl_do_terrain(struct crawl_script *script, int at)
{
    struct crawl_wanted_kind terrain = {0};
    crawl_read_or_pick(script, crawl_read_terrain, &terrain);
    crawl_expect(&script->reader, "at");
    crawl_accept(&script->reader, "each");
    struct crawl_squares squares = crawl_read_selection(script);
    if (should_act(script))
        paint(script, &squares, terrain.kind, at);
}

/* Reads the place of a piece of terrain, and says whether there are squares to put it on. */
static bool read_vacant_place(struct crawl_script *script, struct crawl_place *place)
{
    accept_place(script, place);
    if (!should_act(script))
        return false;
    settle_place(script, place);
    crawl_squares_subtract(&place->squares, &script->site->occupied);
    return true;
}

static void put_terrain(struct crawl_script *script, int terrain, int at)
{
    struct crawl_place place = {0};
    if (read_vacant_place(script, &place) &&
        choose(script, &place, at, crawl_terrains[terrain].name))
        paint(script, &place.squares, terrain, at);
}

void crawl_do_fountain(struct crawl_script *script, int at)
{
    put_terrain(script, TERRAIN_FOUNTAIN, at);
}

void crawl_do_boulder(struct crawl_script *script, int at)
{
    put_terrain(script, TERRAIN_BOULDER, at);
}

void crawl_do_trap(struct crawl_script *script, int at)
{
    struct crawl_wanted_kind trap = {0};
    struct crawl_place place = {0};
    if (crawl_at_phrase(&script->reader))
        crawl_read_or_pick(script, crawl_read_trap, &trap);
    if (!read_vacant_place(script, &place) || !choose(script, &place, at, "trap"))
        return;
    FOR_EACH_SQUARE (square, &place.squares)
        crawl_paint(script->site, square,
                    trap.kind ? trap.kind : crawl_random_trap(script->site->chance));
}

/* Stairs that may go anywhere go far from other stairs, and not beside anything. */
static void keep_apart(const struct crawl_site *site, struct crawl_squares *squares)
{
    enum { FROM_THINGS = 2, FROM_STAIRS = 22 };
    struct crawl_squares near = site->occupied;
    crawl_widen(&near, FROM_THINGS);
    crawl_avoid(squares, &near);
    for (int terrain = TERRAIN_STAIRS_UP; terrain_is_stairs(terrain); terrain++) {
        int other = crawl_find_terrain(site->level->terrain, terrain);
        if (other != NOWHERE) {
            near = crawl_squares_around(other, FROM_STAIRS);
            crawl_avoid(squares, &near);
        }
    }
}

void crawl_do_stairs(struct crawl_script *script, int at)
{
    struct crawl_reader *reader = &script->reader;
    bool is_up = crawl_accept(reader, "up");
    if (!is_up && !crawl_accept(reader, "down"))
        crawl_expected(reader, "up or down");
    int terrain = is_up ? TERRAIN_STAIRS_UP : TERRAIN_STAIRS_DOWN;
    struct crawl_place place = {0};
    if (!read_vacant_place(script, &place))
        return;
    if (!place.is_given)
        keep_apart(script->site, &place.squares);
    if (crawl_find_terrain(script->site->level->terrain, terrain) != NOWHERE)
        FAULT(reader, at, "the level already has a %s", crawl_terrains[terrain].name);
    else if (choose(script, &place, at, "stairway"))
        paint(script, &place.squares, terrain, at);
}

/* Whether a square is a piece of wall with somewhere to stand on both sides of it. */
static bool suits_door(const uint8_t *terrain, int square)
{
    for (int side = NORTH; side < SOUTH; side += 2)
        if (terrain[square] <= TERRAIN_WALL &&
            terrain_allows(terrain[square_next(square, side)], PASS_WALK) &&
            terrain_allows(terrain[square_next(square, side + 4)], PASS_WALK) &&
            terrain[square_next(square, side + 2)] <= TERRAIN_WALL &&
            terrain[square_next(square, (side + 6) % DIRECTIONS)] <= TERRAIN_WALL)
            return true;
    return false;
}

int crawl_accept_door(struct crawl_reader *reader)
{
    static const char *const words[] = {"gap", "open", "closed", "locked", "secret"};
    for (int i = 0; i < LENGTH(words); i++)
        if (crawl_accept(reader, words[i]))
            return TERRAIN_DOORWAY + i;
    return 0;
}

void crawl_do_door(struct crawl_script *script, int at)
{
    struct crawl_site *site = script->site;
    int door = crawl_accept_door(&script->reader);
    struct crawl_place place = {0};
    if (!accept_place(script, &place) && !crawl_at_line_end(&script->reader))
        crawl_expected(&script->reader, door ? "at" : "gap, open, closed, locked, secret or at");
    if (!should_act(script))
        return;
    if (!place.is_given) {
        place.squares = script->here;
        crawl_widen(&place.squares, 1);
        FOR_EACH_SQUARE (square, &place.squares)
            if (!suits_door(site->level->terrain, square))
                squares_remove(&place.squares, square);
    }
    crawl_squares_subtract(&place.squares, &site->occupied);
    if (choose(script, &place, at, "door"))
        FOR_EACH_SQUARE (square, &place.squares)
            crawl_paint(site, square, door ? door : crawl_random_door(site));
}

/* ---- Monsters and items ---------------------------------------------------------------------- */

static void keep_passable(const struct crawl_level *level, struct crawl_squares *squares,
                          unsigned passage)
{
    FOR_EACH_SQUARE (square, squares)
        if (!terrain_allows(level->terrain[square], passage) ||
            terrain_is_stairs(level->terrain[square]))
            squares_remove(squares, square);
}

struct crawl_monster_order {
    struct crawl_wanted_kind choice;
    struct crawl_place place;
    int mood; /* or -1 for its usual one */
    bool with_pack;
};

static void read_monster_order(struct crawl_script *script, struct crawl_monster_order *order)
{
    struct crawl_reader *reader = &script->reader;
    for (bool is_named = false; !crawl_at_line_end(reader);) {
        if (crawl_accept(reader, "awake")) {
            order->mood = MOOD_WANDERING;
        } else if (crawl_accept(reader, "dozing") || crawl_accept(reader, "asleep")) {
            order->mood = MOOD_DOZING;
        } else if (crawl_accept(reader, "peaceful")) {
            order->mood = MOOD_PEACEFUL;
        } else if (crawl_accept(reader, "pack")) {
            order->with_pack = true;
        } else if (!is_named && crawl_at_phrase(reader)) {
            crawl_read_or_pick(script, crawl_read_monster, &order->choice);
            is_named = true;
        } else if (!accept_place(script, &order->place) && !crawl_accept_sign(reader, ',')) {
            crawl_expected(reader, is_named ? "at, awake, dozing, peaceful or pack"
                                            : "a monster's name or letter");
        }
    }
}

static void put_monster(struct crawl_script *script, const struct crawl_monster_order *order,
                        int square, int at)
{
    struct crawl_site *site = script->site;
    int first = crawl_monster_count(site->level), kind = order->choice.kind;
    if (!kind)
        kind = crawl_random_monster(site->chance, (char)order->choice.class);
    if (!crawl_place_monster(site, kind, order->with_pack, square) && first == MAX_MONSTERS)
        FAULT(&script->reader, at, "a level can hold %d monsters at most", MAX_MONSTERS);
    for (int i = crawl_monster_count(site->level) - 1; order->mood >= 0 && i >= first; i--)
        site->level->monsters[i].mood = (uint8_t)order->mood;
}

void crawl_do_monster(struct crawl_script *script, int at)
{
    struct crawl_monster_order order = {.mood = -1};
    read_monster_order(script, &order);
    if (!should_act(script))
        return;
    const struct crawl_level *level = script->site->level;
    struct crawl_place *place = &order.place;
    unsigned passage = order.choice.kind ? crawl_passage_of(order.choice.kind) : PASS_WALK;
    if (!place->is_given && passage == PASS_SWIM)
        place->squares = script->here;
    else
        settle_place(script, place);
    keep_passable(level, &place->squares, passage);
    for (int i = crawl_monster_count(level) - 1; i >= 0; i--)
        squares_remove(&place->squares, level->monsters[i].square);
    if (!choose(script, place, at, "monster"))
        return;
    FOR_EACH_SQUARE (square, &place->squares)
        if (should_act(script))
            put_monster(script, &order, square, at);
}

struct crawl_item_order {
    struct crawl_wanted_kind choice;
    struct crawl_place place;
    int count; /* or 0 for as many as are usually found */
    int bonus;
    bool has_bonus;
    uint8_t flags;
};

static void read_item_order(struct crawl_script *script, struct crawl_item_order *order)
{
    struct crawl_reader *reader = &script->reader;
    if (reader->token.kind == TOKEN_NUMBER)
        order->count = crawl_read_amount(script, 1, MAX_STACK);
    for (bool is_named = false; !crawl_at_line_end(reader);) {
        int sign = crawl_accept_sign(reader, '+') ? 1 : -crawl_accept_sign(reader, '-');
        if (sign) {
            order->bonus = sign * crawl_read_number(reader, 0, MAX_BONUS);
            order->has_bonus = true;
        } else if (crawl_accept(reader, "cursed")) {
            order->flags |= ITEM_CURSED;
        } else if (crawl_accept(reader, "for")) {
            crawl_expect(reader, "sale");
            order->flags |= ITEM_FOR_SALE;
        } else if (!is_named && crawl_at_phrase(reader)) {
            crawl_read_or_pick(script, crawl_read_item, &order->choice);
            is_named = true;
        } else if (!accept_place(script, &order->place) && !crawl_accept_sign(reader, ',')) {
            crawl_expected(reader, is_named ? "at, cursed, for sale or a bonus such as +2"
                                            : "an item's name or class");
        }
    }
}

/* What an order says is ignored where it means nothing, since the kind may be a random one. */
static struct crawl_item make_item(struct crawl_chance chance, const struct crawl_item_order *order)
{
    int kind = order->choice.kind;
    struct crawl_item item =
        crawl_new_item(chance, kind ? kind : crawl_random_item(chance, order->choice.class));
    const struct crawl_item_kind *row = &crawl_item_kinds[item.kind];
    if (order->count && crawl_classes[row->class].stacks)
        item.count = (uint16_t)order->count;
    if (order->has_bonus && item_takes_bonus(row))
        item.bonus = (int8_t)order->bonus;
    else if (order->has_bonus && row->charges && row->class != CLASS_MISSILE)
        item.bonus = (int8_t)greater(order->bonus, 0);
    if (order->has_bonus && !row->is_cursed)
        item.flags &= (uint8_t)~ITEM_CURSED;
    if (row->slot != SLOT_NONE)
        item.flags |= order->flags & ITEM_CURSED;
    if (crawl_classes[row->class].price)
        item.flags |= order->flags & ITEM_FOR_SALE;
    return item;
}

void crawl_do_item(struct crawl_script *script, int at)
{
    struct crawl_site *site = script->site;
    struct crawl_item_order order = {0};
    read_item_order(script, &order);
    if (!should_act(script))
        return;
    settle_place(script, &order.place);
    keep_passable(site->level, &order.place.squares, PASS_WALK);
    if (!choose(script, &order.place, at, "item"))
        return;
    FOR_EACH_SQUARE (square, &order.place.squares)
        if (should_act(script) && !crawl_place_item(site, make_item(site->chance, &order), square))
            FAULT(&script->reader, at, "a level can hold %d items at most", MAX_FLOOR_ITEMS);
}

void crawl_do_stock(struct crawl_script *script, int at)
{
    static const char *const words[] = {"traps", "monsters", "items", "gold", "food"};
    struct crawl_reader *reader = &script->reader;
    unsigned what = 0;
    (void)at;
    while (!crawl_at_line_end(reader)) {
        int i = 0;
        while (i < LENGTH(words) && !crawl_accept(reader, words[i]))
            i++;
        if (i < LENGTH(words))
            what |= 1U << i;
        else if (!crawl_accept_sign(reader, ','))
            crawl_expected(reader, "traps, monsters, items, gold or food");
    }
    if (should_act(script)) {
        struct crawl_squares area = usual_area(script);
        crawl_stock(script->site, &area, what ? what : STOCK_ALL);
    }
}
