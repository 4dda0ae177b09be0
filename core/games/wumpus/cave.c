#include "core/games/wumpus/cave.h"

#include <string.h>

#include "core/bytes.h"

const struct room dodecahedron[DODECAHEDRON_ROOMS + 1] = {
    {0},
    {3, {2, 5, 8}},
    {3, {1, 3, 10}},
    {3, {2, 4, 12}},
    {3, {3, 5, 14}},
    {3, {1, 4, 6}},
    {3, {5, 7, 15}},
    {3, {6, 8, 17}},
    {3, {1, 7, 9}},
    {3, {8, 10, 18}},
    {3, {2, 9, 11}},
    {3, {10, 12, 19}},
    {3, {3, 11, 13}},
    {3, {12, 14, 20}},
    {3, {4, 13, 15}},
    {3, {6, 14, 16}},
    {3, {15, 17, 20}},
    {3, {7, 16, 18}},
    {3, {9, 17, 19}},
    {3, {11, 18, 20}},
    {3, {13, 16, 19}},
};

void cave_dodecahedron(struct cave *cave)
{
    memcpy(cave->rooms, dodecahedron, sizeof dodecahedron);
}

static void tunnel(struct cave *cave, uint16_t a, uint16_t b)
{
    cave->rooms[a].exits[cave->rooms[a].exit_count++] = b;
    cave->rooms[b].exits[cave->rooms[b].exit_count++] = a;
}

static void redirect(struct room *room, int from, int to)
{
    for (int i = 0; i < room->exit_count; i++)
        if (room->exits[i] == from)
            room->exits[i] = (uint16_t)to;
}

/* While a cave is being dug, a room's first two exits are its neighbours on the ring. */
enum { RING_EXITS = 2 };

/* Tries to turn the tunnels a-b and c-d into a-c and b-d, which leaves every room its count. */
static void cross_tunnels(struct cave *cave, int rooms, struct karst_dice *dice)
{
    int ends[2][2];
    for (int i = 0; i < 2; i++) {
        ends[i][0] = 1 + (int)karst_below(dice, rooms);
        const struct room *room = &cave->rooms[ends[i][0]];
        if (room->exit_count == RING_EXITS)
            return;
        ends[i][1] = room->exits[RING_EXITS + karst_below(dice, room->exit_count - RING_EXITS)];
    }
    int a = ends[0][0], b = ends[0][1], c = ends[1][0], d = ends[1][1];
    if (a == c || b == d || room_leads_to(&cave->rooms[a], c) || room_leads_to(&cave->rooms[b], d))
        return;
    redirect(&cave->rooms[a], b, c);
    redirect(&cave->rooms[b], a, d);
    redirect(&cave->rooms[c], d, a);
    redirect(&cave->rooms[d], c, b);
}

static void sort_exits(struct room *room)
{
    for (int i = 1; i < room->exit_count; i++) {
        uint16_t held = room->exits[i];
        int at = i;
        for (; at > 0 && room->exits[at - 1] > held; at--)
            room->exits[at] = room->exits[at - 1];
        room->exits[at] = held;
    }
}

/* Adding tunnels at random can reach a state that cannot be completed, so this starts from a valid
 * cave: the rooms on a ring in a random order, each joined to those 1, 2, ... places on, and for an
 * odd count to the one opposite. A fixed number of crossings then scrambles every tunnel but the
 * ring's own, which keeps the cave connected. */
void cave_dig(struct cave *cave, int rooms, int tunnels, struct karst_dice *dice)
{
    uint16_t ring[WUMPUS_MAX_ROOMS] = {0};
    for (int i = 0; i < rooms; i++) {
        uint32_t other = karst_below(dice, i + 1);
        ring[i] = ring[other];
        ring[other] = (uint16_t)(i + 1);
        cave->rooms[i + 1] = (struct room){0};
    }
    for (int stride = 1; stride <= tunnels / 2; stride++)
        for (int i = 0; i < rooms; i++)
            tunnel(cave, ring[i], ring[(i + stride) % rooms]);
    for (int i = 0; tunnels % 2 == 1 && i < rooms / 2; i++)
        tunnel(cave, ring[i], ring[i + rooms / 2]);

    for (int tries = 2 * rooms * (tunnels - RING_EXITS); tries > 0; tries--)
        cross_tunnels(cave, rooms, dice);
    for (int room = 1; room <= rooms; room++)
        sort_exits(&cave->rooms[room]);
}

uint32_t cave_hash(const struct cave *cave, int rooms)
{
    uint64_t hash = 0;
    for (const struct room *room = cave->rooms + 1; room <= cave->rooms + rooms; room++) {
        uint8_t bytes[sizeof room->exits];
        struct buffer exits = BUFFER(bytes);
        for (int i = 0; i < room->exit_count; i++)
            put_fixed(&exits, room->exits[i], 2);
        hash = short_hash(hash, exits.data, exits.size);
    }
    return (uint32_t)hash;
}

bool cave_within(const struct cave *cave, int from, int to, int steps)
{
    const struct room *room = &cave->rooms[from];
    if (room_leads_to(room, to))
        return true;
    for (int i = 0; steps > 1 && i < room->exit_count; i++)
        if (cave_within(cave, room->exits[i], to, steps - 1))
            return true;
    return false;
}
