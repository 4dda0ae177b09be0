/* Expectimax over shots. Odds are never rescaled on the way down, so a position's worth is the
 * chance of both reaching it and winning from it, and the worths of its sequels simply add up. */
#include "core/games/wumpus/bots/endgame.h"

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
    const struct beliefs *beliefs;
    const struct endgame *endgame;
    chance stays_to_eat; /* a wumpus that is walked in on */
    bool smelled[SLOTS];
    int path_count;
    struct shot paths[MAX_PATHS];
    uint32_t crossed[MAX_PATHS]; /* each path's rooms, as bits */
};

/* Lists the flights of full range that cross no room twice. */
static void list_paths(struct search *search, struct shot shot, int at)
{
    if (shot.length == search->beliefs->rules.range) {
        for (int i = 0; i < shot.length; i++)
            search->crossed[search->path_count] |= 1U << shot.rooms[i];
        search->paths[search->path_count++] = shot;
        return;
    }
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++) {
        uint8_t room = dodecahedron[at][i];
        if (room == search->endgame->room || shot_crosses(&shot, room))
            continue;
        struct shot longer = shot;
        longer.rooms[longer.length++] = room;
        list_paths(search, longer, room);
    }
}

static chance best_step(const struct search *search, const chance *odds, chance total, int arrows,
                        struct sortie *sortie)
{
    const struct endgame *endgame = search->endgame;
    chance best = 0;
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++) {
        int room = dodecahedron[endgame->room][i];
        chance eaten = chance_both(odds[room], search->stays_to_eat);
        chance worth = chance_both(total - eaten, endgame->exits[i]);
        if (worth > best) {
            best = worth;
            *sortie = (struct sortie){.room = room};
        }
    }
    return chance_both(best, quiver_worth(search->beliefs, arrows));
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
    smell_stir(search->beliefs, missed, stirred);
    stirred[search->endgame->room] = 0;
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

/* `shots` have been taken since the endgame began. */
static chance best_worth(const struct search *search, const chance *odds, int shots,
                         struct sortie *sortie)
{
    int arrows = (int)search->endgame->arrows - shots;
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
        chance worth = chance_both(kill, kill_worth(search->beliefs, arrows));
        if (arrows > 1 && kill < total)
            worth += after_miss(search, odds, shot, shots + 1);
        if (worth > best || best == 0) {
            best = worth;
            sortie->shot = *shot;
        }
    }
    return best;
}

static struct sortie solve(const struct beliefs *beliefs, const struct endgame *endgame)
{
    struct search search = {beliefs, endgame, .stays_to_eat = CERTAIN};
    if (beliefs->rules.startle)
        search.stays_to_eat = chance_not(beliefs_restless(beliefs));
    smell_reach(beliefs, beliefs->room, search.smelled);
    list_paths(&search, (struct shot){0}, beliefs->room);
    struct sortie sortie = {0};
    best_worth(&search, endgame->wumpus, 0, &sortie);
    return sortie;
}

bool endgame_is_solvable(const struct beliefs *beliefs)
{
    return !beliefs->rules.random_cave && beliefs->rules.range <= MAX_RANGE;
}

/* Where a endgame is kept, or else the slot near by whose own was the cheapest to solve. */
static struct solved_endgame *slot_for(struct endgames *endgames, const struct endgame *endgame)
{
    uint64_t hash =
        endgame->arrows + (endgame->caves_ahead << 8) + ((uint64_t)endgame->exits[0] << 32);
    for (int room = 1; room < SLOTS; room++)
        hash = hash * DICE_STEP + endgame->wumpus[room];
    struct solved_endgame *first =
        &endgames->kept[dice_scramble(hash) % (ENDGAMES_KEPT - PLACES_TRIED)];
    struct solved_endgame *cheapest = first;
    for (struct solved_endgame *slot = first; slot < first + PLACES_TRIED; slot++) {
        if (memcmp(&slot->endgame, endgame, sizeof *endgame) == 0)
            return slot;
        if (slot->endgame.arrows < cheapest->endgame.arrows)
            cheapest = slot;
    }
    return cheapest;
}

struct sortie endgame_solve(struct endgames *endgames, const struct beliefs *beliefs,
                            const chance *exits)
{
    struct endgame endgame = {
        .room = beliefs->room, .arrows = beliefs->arrows, .caves_ahead = beliefs->caves_ahead};
    memcpy(endgame.exits, exits, sizeof endgame.exits);
    memcpy(endgame.wumpus, beliefs->wumpus, sizeof endgame.wumpus);
    struct solved_endgame *kept = slot_for(endgames, &endgame);
    if (memcmp(&kept->endgame, &endgame, sizeof endgame) != 0)
        *kept = (struct solved_endgame){endgame, solve(beliefs, &endgame)};
    return kept->sortie;
}
