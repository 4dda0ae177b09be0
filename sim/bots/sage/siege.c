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
};

/* How many of the deadliest paths are followed up, for the first shot, the second and so on. */
static const int breadth[MAX_SHOTS_AHEAD] = {16, 8, 6, 2, 1};

struct search {
    const struct lore *lore;
    const struct siege *siege;
    chance stays_to_eat; /* a wumpus that is walked in on */
    bool smelled[SLOTS];
    int path_count;
    struct shot paths[MAX_PATHS];
};

/* Lists the flights of full range that cross no room twice. */
static void list_paths(struct search *search, struct shot shot, int at)
{
    if (shot.length == search->lore->rules.range) {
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
    return chance_both(best, quiver_worth(arrows));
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

/* `shots` have been taken since the siege began. */
static chance best_worth(const struct search *search, const chance *odds, int shots,
                         struct sortie *sortie)
{
    int arrows = (int)search->siege->arrows - shots;
    chance total = 0, kills[MAX_PATHS];
    for (int room = 1; room < SLOTS; room++)
        total += odds[room];
    chance best = best_step(search, odds, total, arrows, sortie);
    if (total == 0 || shots == MAX_SHOTS_AHEAD)
        return best;

    for (int path = 0; path < search->path_count; path++) {
        kills[path] = 0;
        for (int i = 0; i < search->paths[path].length; i++)
            kills[path] += odds[search->paths[path].rooms[i]];
    }
    for (int tries = 0; tries < breadth[shots] && best < total; tries++) {
        int path = 0;
        for (int other = 1; other < search->path_count; other++)
            if (kills[other] > kills[path])
                path = other;
        chance worth = kills[path];
        if (arrows > 1)
            worth += after_miss(search, odds, &search->paths[path], shots + 1);
        if (worth > best || best == 0) {
            best = worth;
            sortie->shot = search->paths[path];
        }
        kills[path] = 0;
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

struct sortie siege_solve(struct sieges *sieges, const struct lore *lore, const chance *exits)
{
    struct siege siege = {.room = lore->room, .arrows = lore->arrows};
    memcpy(siege.exits, exits, sizeof siege.exits);
    memcpy(siege.wumpus, lore->wumpus, sizeof siege.wumpus);
    uint64_t hash = siege.arrows + ((uint64_t)exits[0] << 32);
    for (int room = 1; room < SLOTS; room++)
        hash = hash * DICE_STEP + siege.wumpus[room];
    struct solved_siege *kept = &sieges->kept[dice_scramble(hash) % SIEGES_KEPT];
    if (memcmp(&kept->siege, &siege, sizeof siege) != 0)
        *kept = (struct solved_siege){siege, solve(lore, &siege)};
    return kept->sortie;
}
