/* Expectimax over shots. Odds are never rescaled on the way down, so a position's worth is the
 * chance of both reaching it and winning from it, and the worths of its sequels simply add up. */
#include "sim/bots/sage/siege.h"

#include <string.h>

#include "core/dice.h"

enum {
    SLOTS = DODECAHEDRON_ROOMS + 1,
    MAX_RANGE = 5,
    MAX_PATHS = DODECAHEDRON_TUNNELS << (MAX_RANGE - 1),
    MAX_SHOTS_AHEAD = 5,
    PLACES_TRIED = 4,
};

/* How many of the deadliest paths are followed up, for the first shot, the second and so on. It
 * must never rise, or the next turn's search could overlook the shot that this one counted on. */
static const int breadth[MAX_SHOTS_AHEAD] = {20, 16, 8, 1, 1};

struct search {
    const struct lore *lore;
    const struct siege *siege;
    chance stays_to_eat; /* a wumpus that is walked in on */
    bool smelled[SLOTS];
    int path_count;
    struct shot paths[MAX_PATHS];
    uint32_t crossed[MAX_PATHS]; /* each path's rooms, as bits */
};

/* Lists the flights of full range that cross no room twice. */
static void list_paths(struct search *search, struct shot shot, int at)
{
    if (shot.length == search->lore->rules.range) {
        for (int i = 0; i < shot.length; i++)
            search->crossed[search->path_count] |= 1U << shot.rooms[i];
        search->paths[search->path_count++] = shot;
        return;
    }
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++) {
        uint8_t room = dodecahedron[at][i];
        if (room == search->siege->room || shot_crosses(&shot, room))
            continue;
        struct shot longer = shot;
        longer.rooms[longer.length++] = room;
        list_paths(search, longer, room);
    }
}

static chance best_step(const struct search *search, const chance *odds, chance total, int arrows,
                        struct sortie *sortie)
{
    const struct siege *siege = search->siege;
    chance best = 0;
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++) {
        int room = dodecahedron[siege->room][i];
        chance eaten = chance_both(odds[room], search->stays_to_eat);
        chance worth = chance_both(total - eaten, siege->exits[i]);
        if (worth > best) {
            best = worth;
            *sortie = (struct sortie){.room = room};
        }
    }
    return chance_both(best, quiver_worth(search->lore, arrows));
}

static chance best_worth(const struct search *search, const chance *odds, int shots,
                         struct sortie *sortie);

/* The worth of all that can follow a miss, after which the hunter smells the wumpus or does not. */
static chance after_miss(const struct search *search, const chance *odds, const struct shot *shot,
                         int shots)
{
    chance missed[SLOTS], stirred[SLOTS], sequels[2][SLOTS] = {{0}};
    memcpy(missed, odds, sizeof missed);
    for (int i = 0; i < shot->length; i++)
        missed[shot->rooms[i]] = 0;
    scent_stir(search->lore, missed, stirred);
    stirred[search->siege->room] = 0;
    for (int room = 1; room < SLOTS; room++)
        sequels[search->smelled[room]][room] = stirred[room];
    struct sortie unused;
    return best_worth(search, sequels[false], shots, &unused) +
           best_worth(search, sequels[true], shots, &unused);
}

/* Returns the path with the most `kills`. That one is struck off, and so is any that crosses no
 * lair that it does not, since killing more can never be worse. */
static int take_deadliest(const struct search *search, uint32_t lairs, chance *kills, chance *kill)
{
    int best = 0;
    *kill = 0;
    for (int path = 0; path < search->path_count; path++) {
        if (kills[path] > *kill) {
            *kill = kills[path];
            best = path;
        }
    }
    uint32_t spared = lairs & ~search->crossed[best];
    for (int path = 0; path < search->path_count; path++)
        kills[path] = search->crossed[path] & spared ? kills[path] : 0;
    return best;
}

/* `shots` have been taken since the siege began. */
static chance best_worth(const struct search *search, const chance *odds, int shots,
                         struct sortie *sortie)
{
    int arrows = (int)search->siege->arrows - shots;
    chance total = 0, kills[MAX_PATHS];
    uint32_t lairs = 0;
    for (int room = 1; room < SLOTS; room++) {
        total += odds[room];
        lairs |= (uint32_t)(odds[room] != 0) << room;
    }
    chance best = best_step(search, odds, total, arrows, sortie);
    if (total == 0 || shots == MAX_SHOTS_AHEAD)
        return best;

    for (int path = 0; path < search->path_count; path++) {
        kills[path] = 0;
        for (int i = 0; i < search->paths[path].length; i++)
            kills[path] += odds[search->paths[path].rooms[i]];
    }
    for (int tries = 0; tries < breadth[shots]; tries++) {
        chance kill;
        const struct shot *shot = &search->paths[take_deadliest(search, lairs, kills, &kill)];
        if (kill == 0 && tries > 0)
            break;
        chance worth = chance_both(kill, kill_worth(search->lore, arrows));
        if (arrows > 1 && kill < total)
            worth += after_miss(search, odds, shot, shots + 1);
        if (worth > best || best == 0) {
            best = worth;
            sortie->shot = *shot;
        }
    }
    return best;
}

static struct sortie solve(const struct lore *lore, const struct siege *siege)
{
    struct search search = {lore, siege, .stays_to_eat = CERTAIN};
    if (lore->rules.startle)
        search.stays_to_eat = chance_not(lore_restless(lore));
    scent_reach(lore, lore->room, search.smelled);
    list_paths(&search, (struct shot){0}, lore->room);
    struct sortie sortie = {0};
    best_worth(&search, siege->wumpus, 0, &sortie);
    return sortie;
}

bool siege_is_solvable(const struct lore *lore)
{
    return !lore->rules.random_cave && lore->rules.range <= MAX_RANGE;
}

/* Where a siege is kept, or else the slot near by whose own was the cheapest to solve. */
static struct solved_siege *slot_for(struct sieges *sieges, const struct siege *siege)
{
    uint64_t hash = siege->arrows + (siege->caves_ahead << 8) + ((uint64_t)siege->exits[0] << 32);
    for (int room = 1; room < SLOTS; room++)
        hash = hash * DICE_STEP + siege->wumpus[room];
    struct solved_siege *first = &sieges->kept[dice_scramble(hash) % (SIEGES_KEPT - PLACES_TRIED)];
    struct solved_siege *cheapest = first;
    for (struct solved_siege *slot = first; slot < first + PLACES_TRIED; slot++) {
        if (memcmp(&slot->siege, siege, sizeof *siege) == 0)
            return slot;
        if (slot->siege.arrows < cheapest->siege.arrows)
            cheapest = slot;
    }
    return cheapest;
}

struct sortie siege_solve(struct sieges *sieges, const struct lore *lore, const chance *exits)
{
    struct siege siege = {
        .room = lore->room, .arrows = lore->arrows, .caves_ahead = lore->caves_ahead};
    memcpy(siege.exits, exits, sizeof siege.exits);
    memcpy(siege.wumpus, lore->wumpus, sizeof siege.wumpus);
    struct solved_siege *kept = slot_for(sieges, &siege);
    if (memcmp(&kept->siege, &siege, sizeof siege) != 0)
        *kept = (struct solved_siege){siege, solve(lore, &siege)};
    return kept->sortie;
}
