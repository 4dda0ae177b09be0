/* The odds of the wumpus: where it was when it last woke, narrowed by what has been smelled since.
 * Tunnels that have not been seen are taken to join unmapped rooms at random. */
#include <string.h>

#include "sim/bots/sage/lore.h"

static int unseen_exits(const struct lore *lore, const struct place *place)
{
    return place->mapped ? 0 : lore->rules.tunnels - place->exit_count;
}

int scent_reach(const struct lore *lore, int room, bool *within)
{
    uint16_t queue[ROOM_SLOTS];
    int head = 0, tail = 0, unseen_ring = 0, unseen = 0;
    memset(within, 0, (size_t)lore->rules.rooms + 1);
    within[room] = true;
    queue[tail++] = (uint16_t)room;
    for (int ring = 0; ring < lore->rules.smell; ring++) {
        unseen_ring *= lore->rules.tunnels - 1;
        for (int ring_end = tail; head < ring_end && tail < lore->rules.rooms; head++) {
            const struct place *place = &lore->map[queue[head]];
            unseen_ring += unseen_exits(lore, place);
            for (int i = 0; i < place->exit_count; i++) {
                if (!within[place->exits[i]])
                    queue[tail++] = place->exits[i];
                within[place->exits[i]] = true;
            }
        }
        unseen += unseen_ring;
    }
    return unseen;
}

/* Scales the odds to add up to CERTAIN. The likeliest room takes up the rounding. */
static bool normalise(chance *odds, int rooms)
{
    uint64_t total = 0;
    for (int room = 1; room <= rooms; room++)
        total += odds[room];
    if (total == 0)
        return false;
    uint64_t scale = ((uint64_t)CERTAIN << 32) / total;
    chance sum = 0;
    int likeliest = 1;
    for (int room = 1; room <= rooms; room++) {
        odds[room] = (chance)((odds[room] * scale + UINT32_MAX) >> 32);
        sum += odds[room];
        if (odds[room] > odds[likeliest])
            likeliest = room;
    }
    odds[likeliest] += CERTAIN - sum;
    return true;
}

static void smell_from(const struct lore *lore, int from, chance *odds)
{
    bool within[ROOM_SLOTS];
    int unseen = scent_reach(lore, from, within);
    chance by_unseen_tunnel = unseen ? chance_of(unseen, unseen + lore->unmapped) : 0;
    for (int room = 1; room <= lore->rules.rooms; room++) {
        /* A way between two mapped rooms has no unseen tunnel unless it is three long. */
        bool all_ways_known = lore->map[room].mapped && lore->rules.smell < 3;
        if (!within[room])
            odds[room] = all_ways_known ? 0 : chance_both(odds[room], by_unseen_tunnel);
    }
}

bool scent_odds(const struct lore *lore, chance *odds)
{
    int rooms = lore->rules.rooms;
    for (int room = 1; room <= rooms; room++) {
        /* It is dealt to a room with no hazard, but may walk into one. */
        chance prior = lore->woken
                           ? lore->stirred[room]
                           : chance_both(chance_not(lore->pit[room]), chance_not(lore->bats[room]));
        odds[room] = lore->notes[room].hush ? 0 : prior;
    }
    for (int i = 0; i < least(lore->scent_count, SCENTS_KEPT); i++)
        smell_from(lore, lore->scents[i], odds);
    return normalise(odds, rooms);
}

void scent_stir(const struct lore *lore, const chance *before, chance *after)
{
    int rooms = lore->rules.rooms;
    chance restless = lore_restless(lore), unseen = 0;
    for (int room = 1; room <= rooms; room++)
        after[room] = chance_both(before[room], chance_not(restless));
    for (int room = 1; room <= rooms; room++) {
        if (before[room] == 0)
            continue;
        const struct place *place = &lore->map[room];
        chance exits = place->exit_count + unseen_exits(lore, place);
        chance share = (chance_both(before[room], restless) + exits - 1) / exits;
        for (int i = 0; i < place->exit_count; i++)
            after[place->exits[i]] += share;
        unseen += share * unseen_exits(lore, place);
    }
    for (int room = 1; unseen > 0 && room <= rooms; room++)
        if (!lore->map[room].mapped)
            after[room] += (unseen + lore->unmapped - 1) / lore->unmapped;
}
