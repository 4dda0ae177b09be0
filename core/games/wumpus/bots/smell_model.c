/* The odds of the wumpus: where it was when it last woke, narrowed by what has been smelled since.
 * Tunnels that have not been seen are taken to join unmapped rooms at random. */
#include "core/games/wumpus/bots/smell_model.h"

#include <string.h>

static int unseen_exits(const struct beliefs *beliefs, const struct room_tunnels *place)
{
    return place->mapped ? 0 : beliefs->rules.tunnels - place->exit_count;
}

int smell_reach(const struct beliefs *beliefs, int room, bool *within)
{
    uint16_t queue[ROOM_SLOTS];
    int head = 0, tail = 0, unseen_ring = 0, unseen = 0;
    memset(within, 0, (size_t)beliefs->rules.rooms + 1);
    within[room] = true;
    queue[tail++] = (uint16_t)room;
    for (int ring = 0; ring < beliefs->rules.smell; ring++) {
        unseen_ring *= beliefs->rules.tunnels - 1;
        for (int ring_end = tail; head < ring_end && tail < beliefs->rules.rooms; head++) {
            const struct room_tunnels *place = &beliefs->map[queue[head]];
            unseen_ring += unseen_exits(beliefs, place);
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

static void smell_from(const struct beliefs *beliefs, int from, chance *odds)
{
    bool within[ROOM_SLOTS];
    int unseen = smell_reach(beliefs, from, within);
    chance by_unseen_tunnel = unseen ? chance_of(unseen, unseen + beliefs->unmapped) : 0;
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        /* A way between two mapped rooms has no unseen tunnel unless it is three long. */
        bool all_ways_known = beliefs->map[room].mapped && beliefs->rules.smell < 3;
        if (!within[room])
            odds[room] = all_ways_known ? 0 : chance_both(odds[room], by_unseen_tunnel);
    }
}

bool smell_odds(const struct beliefs *beliefs, chance *odds)
{
    int rooms = beliefs->rules.rooms;
    for (int room = 1; room <= rooms; room++) {
        /* It is dealt to a room with no hazard, but may walk into one. */
        chance prior = beliefs->woken ? beliefs->after_waking[room]
                                      : chance_both(chance_not(beliefs->pit[room]),
                                                    chance_not(beliefs->bats[room]));
        odds[room] = beliefs->notes[room].clear_radius ? 0 : prior;
    }
    for (int i = 0; i < min64(beliefs->smell_count, SMELLS_KEPT); i++)
        smell_from(beliefs, beliefs->smells[i], odds);
    return normalise(odds, rooms);
}

void smell_after_waking(const struct beliefs *beliefs, const chance *before, chance *after)
{
    int rooms = beliefs->rules.rooms;
    chance moves = wumpus_move_chance(beliefs), unseen = 0;
    for (int room = 1; room <= rooms; room++)
        after[room] = chance_both(before[room], chance_not(moves));
    for (int room = 1; room <= rooms; room++) {
        if (before[room] == 0)
            continue;
        const struct room_tunnels *place = &beliefs->map[room];
        chance exits = place->exit_count + unseen_exits(beliefs, place);
        chance share = (chance_both(before[room], moves) + exits - 1) / exits;
        for (int i = 0; i < place->exit_count; i++)
            after[place->exits[i]] += share;
        unseen += share * unseen_exits(beliefs, place);
    }
    for (int room = 1; unseen > 0 && room <= rooms; room++)
        if (!beliefs->map[room].mapped)
            after[room] += (unseen + beliefs->unmapped - 1) / beliefs->unmapped;
}
