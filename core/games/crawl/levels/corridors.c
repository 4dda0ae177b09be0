/* Doors, and the corridors that join rooms. */
#include "core/games/crawl/levels/balance.h"
#include "core/games/crawl/levels/site.h"

enum { SHORTCUT_PERCENT = 15, SHARED_DOOR_PERCENT = 60, BLIND_PERCENT = 40, MOST_EXTRAS = 3 };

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

/* Whether a step would be dug right alongside an older corridor. */
static bool runs_beside(const uint8_t *terrain, int from, int direction)
{
    for (int side = 2; side < DIRECTIONS; side += 4) {
        int beside = square_next(from, turned(direction, side));
        if (terrain[beside] == TERRAIN_CORRIDOR &&
            terrain[square_next(beside, direction)] == TERRAIN_CORRIDOR)
            return true;
    }
    return false;
}

struct crawl_digger {
    struct crawl_route way; /* from its first square on */
    struct crawl_squares tried;
    int goal;
};

/* The next square of a corridor, or NOWHERE at a dead end. A digger likes to come closer, to go
 * straight and to follow an older corridor, and has whims. */
static int next_square(struct crawl_site *site, const struct crawl_digger *digger)
{
    enum { CLOSER = 13, STRAIGHT = 5, FOLLOWING = 10, BESIDE = -12, WHIMS = 16 };
    const uint8_t *terrain = site->level->terrain;
    const uint16_t *last = &digger->way.squares[digger->way.length - 1];
    int whims = DRAW_BETWEEN(site, 0, WHIMS * WHIMS * WHIMS * WHIMS - 1);
    int best = NOWHERE, best_appeal = BESIDE - 1;
    for (int direction = NORTH; direction < DIRECTIONS; direction += 2, whims /= WHIMS) {
        int square = square_next(*last, direction), appeal = whims % WHIMS;
        if (square == digger->goal)
            return square;
        if (!can_dig(terrain, square) || squares_have(&digger->tried, square))
            continue;
        bool is_closer = blocks_between(square, digger->goal) < blocks_between(*last, digger->goal);
        if (is_closer)
            appeal += terrain[square] == TERRAIN_CORRIDOR ? CLOSER + FOLLOWING : CLOSER;
        if (digger->way.length > 1 && square - *last == *last - last[-1])
            appeal += STRAIGHT;
        if (terrain[square] == TERRAIN_ROCK && runs_beside(terrain, *last, direction))
            appeal += BESIDE;
        if (appeal > best_appeal) {
            best = square;
            best_appeal = appeal;
        }
    }
    return best;
}

/* Adds a square to the way, and cuts out any loop that it closes. The first square stays. */
static void extend(struct crawl_route *way, int square)
{
    enum { LONGEST_LOOP = 12 };
    for (int i = greater(1, way->length - LONGEST_LOOP); i < way->length - 1; i++)
        if (blocks_between(way->squares[i], square) == 1)
            way->length = i + 1;
    way->squares[way->length++] = (uint16_t)square;
}

/* A depth-first search, in which no square is tried twice. A blind corridor stops part way. */
static bool dig(struct crawl_site *site, int from, int to, bool is_blind)
{
    struct crawl_digger digger = {.way = {1, {(uint16_t)from}}, .goal = to};
    struct crawl_route *way = &digger.way;
    squares_add(&digger.tried, from);
    for (int square; (square = next_square(site, &digger)) != to;) {
        if (square != NOWHERE) {
            squares_add(&digger.tried, square);
            extend(way, square);
        } else if (--way->length == 0) {
            return false;
        }
    }
    if (is_blind)
        way->length = DRAW_BETWEEN(site, way->length / 2 + 1, way->length);
    for (int i = 1; i < way->length; i++)
        crawl_paint(site, way->squares[i], TERRAIN_CORRIDOR);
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
