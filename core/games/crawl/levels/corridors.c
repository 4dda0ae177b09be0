/* Doors, and the corridors that join rooms. */
#include "core/games/crawl/levels/balance.h"
#include "core/games/crawl/levels/site.h"

enum { SHORTCUT_PERCENT = 15, SHARED_DOOR_PERCENT = 60, BLIND_PERCENT = 40, MOST_EXTRAS = 3 };
enum { DOOR_SPACING = 3 }; /* the least wall between two doors on one side of a room */

int crawl_random_door(struct crawl_site *site)
{
    int roll = DRAW_BETWEEN(site, 0, 99);
    if ((roll -= OPEN_DOOR_PERCENT) < 0)
        return TERRAIN_OPEN_DOOR;
    if ((roll -= CLOSED_DOOR_PERCENT) < 0)
        return TERRAIN_CLOSED_DOOR;
    if (site->chance.depth == 1)
        return TERRAIN_DOORWAY;
    if ((roll -= LOCKED_DOOR_PERCENT) < 0)
        return TERRAIN_LOCKED_DOOR;
    return roll < SECRET_DOOR_PERCENT ? TERRAIN_SECRET_DOOR : TERRAIN_DOORWAY;
}

/* ---- One corridor ---------------------------------------------------------------------------- */

static int turned(int direction, int eighths)
{
    return (direction + eighths) % DIRECTIONS;
}

static bool can_dig(const uint8_t *terrain, int square)
{
    return square_is_inner(square) &&
           (terrain[square] == TERRAIN_ROCK || terrain[square] == TERRAIN_CORRIDOR);
}

static int blocks_between(int a, int b)
{
    return abs(square_x(a) - square_x(b)) + abs(square_y(a) - square_y(b));
}

/* A best-first search for a cheap way. Each square joins the heap once, as PRIORITY * promise +
 * square, so that no two entries are equal. */
enum { PRIORITY = 2048, NOT_ENTERED = 0 };
struct crawl_digger {
    const uint8_t *terrain;
    uint32_t grain;              /* decides where the rock is hard */
    uint8_t entered_by[SQUARES]; /* 1 more than the direction */
    uint16_t spent[SQUARES];
    uint32_t heap[SQUARES];
    int count;
};

static void push(struct crawl_digger *digger, uint32_t entry)
{
    int at = digger->count++;
    for (; at > 0 && digger->heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        digger->heap[at] = digger->heap[(at - 1) / 2];
    digger->heap[at] = entry;
}

static int pop_square(struct crawl_digger *digger)
{
    uint32_t *heap = digger->heap, first = heap[0], last = heap[--digger->count];
    int at = 0;
    for (int child; (child = 2 * at + 1) < digger->count; at = child) {
        child += child + 1 < digger->count && heap[child + 1] < heap[child];
        if (heap[child] > last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (int)(first % PRIORITY);
}

static int cost_beside(int terrain)
{
    enum { BY_WALL = 6, BY_CORRIDOR = 24 };
    return terrain == TERRAIN_ROCK ? 0 : terrain == TERRAIN_CORRIDOR ? BY_CORRIDOR : BY_WALL;
}

/* An old corridor is cheap to follow. A new one wanders round hard rock, and would rather not turn
 * or run alongside a wall or another corridor. */
static int cost_of_step(const struct crawl_digger *digger, int from, int direction)
{
    enum { OLD = 3, NEW = 6, TURNING = 3 };
    int square = square_next(from, direction);
    if (digger->terrain[square] == TERRAIN_CORRIDOR)
        return OLD;
    uint32_t patch = (uint32_t)square_at(square_x(square) / 4, square_y(square));
    uint32_t mixed = (patch + digger->grain) * UINT32_C(0x9e3779b1);
    int cost = NEW + (int)((mixed ^ mixed >> 15) * UINT32_C(0x85ebca6b) >> 29);
    if (digger->entered_by[from] != 1 + direction)
        cost += TURNING;
    return cost + greater(cost_beside(digger->terrain[square_next(square, turned(direction, 2))]),
                          cost_beside(digger->terrain[square_next(square, turned(direction, 6))]));
}

/* Gives the square beside the goal at which a way ends, or NOWHERE. */
static int search(struct crawl_digger *digger, int from, int to)
{
    enum { USUAL_COST = 10 };
    push(digger, (uint32_t)from);
    while (digger->count > 0) {
        int square = pop_square(digger);
        if (blocks_between(square, to) <= 1)
            return square;
        for (int direction = NORTH; direction < DIRECTIONS; direction += 2) {
            int next = square_next(square, direction);
            if (next == from || digger->entered_by[next] != NOT_ENTERED ||
                !can_dig(digger->terrain, next))
                continue;
            int spent = digger->spent[square] + cost_of_step(digger, square, direction);
            digger->spent[next] = (uint16_t)spent;
            digger->entered_by[next] = (uint8_t)(1 + direction);
            push(digger,
                 (uint32_t)((spent + USUAL_COST * blocks_between(next, to)) * PRIORITY + next));
        }
    }
    return NOWHERE;
}

/* A blind corridor stops some way short of its goal. */
static bool dig(struct crawl_site *site, int from, int to, bool is_blind)
{
    struct crawl_digger digger = {site->level->terrain,
                                  .grain = karst_below(site->chance.dice, UINT16_MAX) * SQUARES};
    int square = search(&digger, from, to);
    if (square == NOWHERE)
        return false;
    int undug = is_blind ? DRAW_BETWEEN(site, 1, 1 + blocks_between(from, to) / 2) : 0;
    for (; square != from; square = square_next(square, turned(digger.entered_by[square] - 1, 4)))
        if (undug-- <= 0 || blocks_between(square, from) == 1)
            crawl_paint(site, square, TERRAIN_CORRIDOR);
    return true;
}

bool crawl_dig_corridor(struct crawl_site *site, int from, int to)
{
    return dig(site, from, to, false);
}

/* ---- Joining two rooms ----------------------------------------------------------------------- */

/* A door, old or new, in the wall on one side of a room; or NOWHERE. */
static int door_in_wall(struct crawl_site *site, struct crawl_box floor, int side)
{
    const uint8_t *terrain = site->level->terrain;
    struct crawl_box wall = floor;
    if (side == NORTH || side == SOUTH)
        wall.top = wall.bottom = side == NORTH ? floor.top - 1 : floor.bottom + 1;
    else
        wall.left = wall.right = side == WEST ? floor.left - 1 : floor.right + 1;

    struct crawl_squares squares = crawl_box_squares(wall), doors = {0}, places = {0};
    FOR_EACH_SQUARE (square, &squares) {
        if (!can_dig(terrain, square_next(square, side)) ||
            !terrain_allows(terrain[square_next(square, turned(side, 4))], PASS_WALK))
            continue;
        if (terrain_is_door(terrain[square]))
            squares_add(&doors, square);
        else if (terrain[square] == TERRAIN_WALL &&
                 terrain[square_next(square, turned(side, 2))] == TERRAIN_WALL &&
                 terrain[square_next(square, turned(side, 6))] == TERRAIN_WALL)
            squares_add(&places, square);
    }
    struct crawl_squares near_doors = doors;
    crawl_widen(&near_doors, DOOR_SPACING);
    crawl_squares_subtract(&places, &near_doors);
    int old = crawl_random_square(site->chance.dice, &doors);
    int fresh = crawl_random_square(site->chance.dice, &places);
    return old && (!fresh || DRAW_PERCENT(site, SHARED_DOOR_PERCENT)) ? old : fresh;
}

/* A door in the wall of one room that faces another, or else in any of its walls. */
static int door_towards(struct crawl_site *site, struct crawl_box room, struct crawl_box other)
{
    int side = other.top > room.bottom ? SOUTH : NORTH;
    if (other.left > room.right + 3)
        side = EAST;
    else if (other.right < room.left - 3)
        side = WEST;
    int door = NOWHERE;
    for (int turn = 0; turn < DIRECTIONS && door == NOWHERE; turn += 2)
        door = door_in_wall(site, room, turned(side, turn));
    return door;
}

static void hang_door(struct crawl_site *site, const struct crawl_room *room, int square)
{
    if (site->level->terrain[square] == TERRAIN_WALL)
        crawl_paint(site, square, room->door ? room->door : crawl_random_door(site));
}

static bool join(struct crawl_site *site, const struct crawl_room *a, const struct crawl_room *b,
                 bool is_blind)
{
    int from = door_towards(site, a->floor, b->floor);
    int to = door_towards(site, b->floor, a->floor);
    if (from == NOWHERE || to == NOWHERE || from == to || !dig(site, from, to, is_blind))
        return false;
    hang_door(site, a, from);
    if (!is_blind)
        hang_door(site, b, to);
    return true;
}

/* ---- Joining them all ------------------------------------------------------------------------ */

/* The rooms that may be passed through, from left to right. Those that are connected have the same
 * group. */
struct crawl_network {
    const struct crawl_room *rooms[MAX_ROOMS];
    int groups[MAX_ROOMS];
    int count;
};

static void add_in_order(struct crawl_network *network, const struct crawl_room *room)
{
    int at = network->count;
    network->groups[at] = at;
    for (; at > 0 && network->rooms[at - 1]->floor.left > room->floor.left; at--)
        network->rooms[at] = network->rooms[at - 1];
    network->rooms[at] = room;
    network->count++;
}

static void connect(struct crawl_site *site, struct crawl_network *network, int a, int b)
{
    if (!join(site, network->rooms[a], network->rooms[b], false))
        return;
    int merged = network->groups[b], kept = network->groups[a];
    for (int i = 0; i < network->count; i++)
        if (network->groups[i] == merged)
            network->groups[i] = kept;
}

static int middle_of(const struct crawl_room *room)
{
    struct crawl_box box = room->floor;
    return square_at((box.left + box.right) / 2, (box.top + box.bottom) / 2);
}

static void join_to_nearest(struct crawl_site *site, const struct crawl_network *network,
                            const struct crawl_room *room)
{
    const struct crawl_room *nearest = network->rooms[0];
    for (int i = 1; i < network->count; i++)
        if (blocks_between(middle_of(room), middle_of(network->rooms[i])) <
            blocks_between(middle_of(room), middle_of(nearest)))
            nearest = network->rooms[i];
    join(site, room, nearest, false);
}

void crawl_join_rooms(struct crawl_site *site)
{
    struct crawl_network network = {0};
    for (int i = 0; i < site->room_count; i++)
        if (!site->rooms[i].is_aside)
            add_in_order(&network, &site->rooms[i]);

    /* Each to the next, then to the next but one, and so on for those that are still apart. */
    for (int gap = 1; gap < network.count; gap++)
        for (int a = 0, b = gap; b < network.count; a++, b++)
            if (network.groups[a] != network.groups[b] ||
                (gap == 2 && DRAW_PERCENT(site, SHORTCUT_PERCENT)))
                connect(site, &network, a, b);

    for (int left = network.count > 2 ? DRAW_BETWEEN(site, 1, MOST_EXTRAS) : 0; left > 0; left--) {
        int a = DRAW_BETWEEN(site, 0, network.count - 3);
        int b = DRAW_BETWEEN(site, a + 2, lesser(a + 4, network.count - 1));
        bool is_blind = DRAW_PERCENT(site, BLIND_PERCENT);
        join(site, network.rooms[a], network.rooms[b], is_blind);
    }
    for (int i = 0; i < site->room_count && network.count > 0; i++)
        if (site->rooms[i].is_aside)
            join_to_nearest(site, &network, &site->rooms[i]);
}
