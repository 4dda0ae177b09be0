/* An expectimax search over shots. Odds are never rescaled on the way down, so a position's worth
 * is the chance of both reaching it and winning from it, and the worths of its outcomes add up. */
#include "core/games/wumpus/bots/endgame.h"

#include <string.h>

#include "core/dice.h"
#include "core/games/wumpus/bots/smell_model.h"

enum {
    SLOTS = DODECAHEDRON_ROOMS + 1,
    MAX_RANGE = 5,
    MAX_PATHS = DODECAHEDRON_TUNNELS << (MAX_RANGE - 1),
    MAX_SHOTS_AHEAD = 5,
    SLOTS_PROBED = 4,
};

/* How many of the deadliest paths are followed up, for the first shot, the second and so on. It
 * must never rise, or the next turn's search could overlook the shot that this one counted on. */
static const int breadth[MAX_SHOTS_AHEAD] = {20, 16, 8, 1, 1};

struct endgame_search {
    const struct beliefs *beliefs;
    const struct endgame *endgame;
    chance stays_to_eat; /* the chance that a wumpus stays when it is walked in on */
    bool smelled[SLOTS];
    int path_count;
    struct shot paths[MAX_PATHS];
    uint32_t crossed[MAX_PATHS]; /* each path's rooms, as bits */
};

/* Lists the flights of full range that cross no room twice. */
static void list_paths(struct endgame_search *search, struct shot shot, int at)
{
    if (shot.length == search->beliefs->rules.range) {
        for (int i = 0; i < shot.length; i++)
            search->crossed[search->path_count] |= 1U << shot.rooms[i];
        search->paths[search->path_count++] = shot;
        return;
    }
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++) {
        uint8_t room = (uint8_t)dodecahedron[at].exits[i];
        if (room == search->endgame->room || shot_crosses(&shot, room))
            continue;
        struct shot longer = shot;
        longer.rooms[longer.length++] = room;
        list_paths(search, longer, room);
    }
}

static chance best_step(const struct endgame_search *search, const chance *odds, chance total,
                        int arrows, struct endgame_move *choice)
{
    const struct endgame *endgame = search->endgame;
    chance best = 0;
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++) {
        int room = dodecahedron[endgame->room].exits[i];
        chance eaten = chance_both(odds[room], search->stays_to_eat);
        chance worth = chance_both(total - eaten, endgame->exits[i]);
        if (worth > best) {
            best = worth;
            *choice = (struct endgame_move){.room = room};
        }
    }
    return chance_both(best, quiver_worth(search->beliefs, arrows));
}

static chance best_worth(const struct endgame_search *search, const chance *odds, int shots,
                         struct endgame_move *choice);

/* The worth of all that can follow a miss, after which the hunter smells the wumpus or does not. */
static chance after_miss(const struct endgame_search *search, const chance *odds,
                         const struct shot *shot, int shots)
{
    chance missed[SLOTS], after_waking[SLOTS], outcomes[2][SLOTS] = {{0}};
    memcpy(missed, odds, sizeof missed);
    for (int i = 0; i < shot->length; i++)
        missed[shot->rooms[i]] = 0;
    smell_after_waking(search->beliefs, missed, after_waking);
    after_waking[search->endgame->room] = 0;
    for (int room = 1; room < SLOTS; room++)
        outcomes[search->smelled[room]][room] = after_waking[room];
    struct endgame_move unused;
    return best_worth(search, outcomes[false], shots, &unused) +
           best_worth(search, outcomes[true], shots, &unused);
}

/* Returns the path with the most `kills`, and removes it from the choice. It also removes each path
 * that crosses no further room where the wumpus may be, since that cannot be better. */
static int take_deadliest(const struct endgame_search *search, uint32_t possible_rooms,
                          chance *kills, chance *kill)
{
    int best = 0;
    *kill = 0;
    for (int path = 0; path < search->path_count; path++) {
        if (kills[path] > *kill) {
            *kill = kills[path];
            best = path;
        }
    }
    uint32_t spared = possible_rooms & ~search->crossed[best];
    for (int path = 0; path < search->path_count; path++)
        kills[path] = search->crossed[path] & spared ? kills[path] : 0;
    return best;
}

/* `shots` have been taken since the endgame began. */
static chance best_worth(const struct endgame_search *search, const chance *odds, int shots,
                         struct endgame_move *choice)
{
    int arrows = (int)search->endgame->arrows - shots;
    chance total = 0, kills[MAX_PATHS];
    uint32_t possible_rooms = 0;
    for (int room = 1; room < SLOTS; room++) {
        total += odds[room];
        possible_rooms |= (uint32_t)(odds[room] != 0) << room;
    }
    chance best = best_step(search, odds, total, arrows, choice);
    if (total == 0 || shots == MAX_SHOTS_AHEAD)
        return best;

    for (int path = 0; path < search->path_count; path++) {
        kills[path] = 0;
        for (int i = 0; i < search->paths[path].length; i++)
            kills[path] += odds[search->paths[path].rooms[i]];
    }
    for (int tries = 0; tries < breadth[shots]; tries++) {
        chance kill;
        const struct shot *shot =
            &search->paths[take_deadliest(search, possible_rooms, kills, &kill)];
        if (kill == 0 && tries > 0)
            break;
        chance worth = chance_both(kill, kill_worth(search->beliefs, arrows));
        if (arrows > 1 && kill < total)
            worth += after_miss(search, odds, shot, shots + 1);
        if (worth > best || best == 0) {
            best = worth;
            choice->shot = *shot;
        }
    }
    return best;
}

static struct endgame_move solve(const struct beliefs *beliefs, const struct endgame *endgame)
{
    struct endgame_search search = {beliefs, endgame, .stays_to_eat = CERTAIN};
    if (beliefs->rules.startle)
        search.stays_to_eat = chance_not(wumpus_move_chance(beliefs));
    smell_reach(beliefs, beliefs->room, search.smelled);
    list_paths(&search, (struct shot){0}, beliefs->room);
    struct endgame_move choice = {0};
    best_worth(&search, endgame->wumpus, 0, &choice);
    return choice;
}

bool endgame_is_solvable(const struct beliefs *beliefs)
{
    return !beliefs->rules.random_cave && beliefs->rules.range <= MAX_RANGE;
}

/* Returns the slot that has this endgame, or else the nearby slot whose endgame is the cheapest to
 * solve again. */
static struct solved_endgame *slot_for(struct endgame_cache *cache, const struct endgame *endgame)
{
    uint64_t hash =
        endgame->arrows + (endgame->caves_ahead << 8) + ((uint64_t)endgame->exits[0] << 32);
    for (int room = 1; room < SLOTS; room++)
        hash = hash * KARST_DICE_STEP + endgame->wumpus[room];
    struct solved_endgame *first =
        &cache->slots[karst_dice_scramble(hash) % (ENDGAME_CACHE_SLOTS - SLOTS_PROBED)];
    struct solved_endgame *cheapest = first;
    for (struct solved_endgame *slot = first; slot < first + SLOTS_PROBED; slot++) {
        if (memcmp(&slot->endgame, endgame, sizeof *endgame) == 0)
            return slot;
        if (slot->endgame.arrows < cheapest->endgame.arrows)
            cheapest = slot;
    }
    return cheapest;
}

struct endgame_move endgame_solve(struct endgame_cache *cache, const struct beliefs *beliefs,
                                  const chance *exits)
{
    struct endgame endgame = {
        .room = beliefs->room, .arrows = beliefs->arrows, .caves_ahead = beliefs->caves_ahead};
    memcpy(endgame.exits, exits, sizeof endgame.exits);
    memcpy(endgame.wumpus, beliefs->wumpus, sizeof endgame.wumpus);
    struct solved_endgame *slot = slot_for(cache, &endgame);
    if (memcmp(&slot->endgame, &endgame, sizeof endgame) != 0)
        *slot = (struct solved_endgame){endgame, solve(beliefs, &endgame)};
    return slot->choice;
}
