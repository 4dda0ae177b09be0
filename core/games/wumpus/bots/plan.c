/* In order of preference, a hunter:
 *
 *  1. takes a shot that cannot miss;
 *  2. walks, at no risk, to the nearest room that can tell it something;
 *  3. takes the best shot from any room that it can safely reach, or else the least risky step out
 *     of those rooms, whichever leaves the better chance of winning. */
#include "core/games/wumpus/bots/plan.h"

#include <string.h>

enum {
    MAX_SHOOTING_ROOMS = 24, /* the nearest rooms from which shots are tried */
    SMELLS_ENOUGH = 32       /* with a smell in so many rooms, one more would say little */
};

/* The rooms that can be reached at no risk, nearest first, and those just beyond them. */
struct safe_region {
    int safe_count, edge_count;
    uint16_t safe[ROOM_SLOTS], edge[ROOM_SLOTS];
    uint16_t first_step[ROOM_SLOTS]; /* on the way to each; 0 for the rest */
};

static bool is_safe(const struct beliefs *beliefs, int room)
{
    return (beliefs->pit[room] | beliefs->bats[room] | beliefs->wumpus[room]) == 0;
}

static bool is_informative(const struct beliefs *beliefs, int room)
{
    const struct room_tunnels *place = &beliefs->map[room];
    if (beliefs->notes[room].smell_checked)
        return false;
    if (!beliefs->notes[room].visited)
        return true;
    if (beliefs->rules.smell > 1)
        return beliefs->smell_count < SMELLS_ENOUGH;
    for (int i = 0; i < place->exit_count; i++)
        if (beliefs->wumpus[place->exits[i]])
            return true;
    return false;
}

/* Returns the nearest safe room that is informative. If there is none, it returns 0 and the region
 * is complete. */
static int nearest_informative_room(const struct beliefs *beliefs, struct safe_region *region)
{
    memset(region->first_step, 0,
           ((size_t)beliefs->rules.rooms + 1) * sizeof region->first_step[0]);
    region->safe[0] = region->first_step[beliefs->room] = (uint16_t)beliefs->room;
    region->safe_count = 1;
    region->edge_count = 0;
    for (int next = 0; next < region->safe_count; next++) {
        int from = region->safe[next];
        const struct room_tunnels *place = &beliefs->map[from];
        for (int i = 0; i < place->exit_count; i++) {
            uint16_t room = place->exits[i];
            if (region->first_step[room])
                continue;
            region->first_step[room] = next ? region->first_step[from] : room;
            if (!is_safe(beliefs, room))
                region->edge[region->edge_count++] = room;
            else if (is_informative(beliefs, room))
                return room;
            else
                region->safe[region->safe_count++] = room;
        }
    }
    return 0;
}

/* The odds of dying, and of learning something, on entering a room. Otherwise the hunter survives
 * and learns nothing. */
struct room_risk {
    chance death, progress;
};

static struct room_risk risk_of_entering(const struct beliefs *beliefs, int room, chance wumpus,
                                         struct room_risk carried)
{
    if (wumpus && beliefs->rules.startle)
        wumpus = chance_both(wumpus, chance_not(wumpus_move_chance(beliefs)));
    /* The wumpus shares no room with a hazard until it has woken, and seldom afterwards. */
    chance death = (chance)min64(beliefs->pit[room] + wumpus, CERTAIN);
    chance bats = (chance)min64(beliefs->bats[room], CERTAIN - death);
    chance stays = beliefs->notes[room].smell_checked ? 0 : CERTAIN - death - bats;
    return (struct room_risk){death + chance_both(bats, carried.death),
                              stays + chance_both(bats, carried.progress)};
}

static struct room_risk risk_of_being_carried(const struct beliefs *beliefs)
{
    uint64_t death = 0, progress = 0, rooms = beliefs->rules.rooms;
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        struct room_risk risk =
            risk_of_entering(beliefs, room, beliefs->wumpus[room], (struct room_risk){0});
        death += risk.death;
        progress += risk.progress;
    }
    return (struct room_risk){(chance)(death / rooms), (chance)(progress / rooms)};
}

/* The chance of getting somewhere new alive, by trying until one or the other happens. */
static chance survival(struct room_risk risk)
{
    return risk.progress ? chance_of(risk.progress, risk.progress + risk.death) : 0;
}

struct risky_step {
    int room;
    chance survival;
};

/* The best step out of the safe region, now or after a shot has missed. */
static struct risky_step best_risky_step(const struct beliefs *beliefs,
                                         const struct safe_region *region, struct room_risk carried,
                                         const struct shot *missed)
{
    struct risky_step best = {0};
    for (int i = 0; i < region->edge_count; i++) {
        int room = region->edge[i];
        chance wumpus = missed && shot_crosses(missed, room) ? 0 : beliefs->wumpus[room];
        chance odds = survival(risk_of_entering(beliefs, room, wumpus, carried));
        if (odds > best.survival)
            best = (struct risky_step){room, odds};
    }
    return best;
}

static void move(int room, struct karst_input *input)
{
    wumpus_input(input, WUMPUS_MOVE);
    wumpus_input_add(input, room);
}

static void shoot(const struct beliefs *beliefs, struct shot shot, struct karst_input *input)
{
    shot_overshoot(beliefs, &shot);
    wumpus_input(input, WUMPUS_SHOOT);
    for (int i = 0; i < shot.length; i++)
        wumpus_input_add(input, shot.rooms[i]);
}

static void shoot_or_risk_a_step(const struct beliefs *beliefs, const struct safe_region *region,
                                 struct karst_input *input)
{
    struct room_risk carried = risk_of_being_carried(beliefs);
    struct risky_step step = best_risky_step(beliefs, region, carried, NULL);
    chance best_worth = chance_both(step.survival, quiver_worth(beliefs, beliefs->arrows));
    struct shot best = {0};
    int goal = step.room;
    for (int i = 0; i < min64(region->safe_count, MAX_SHOOTING_ROOMS); i++) {
        if (!beliefs->map[region->safe[i]].mapped)
            continue;
        struct shot shot = aim(beliefs, region->safe[i]);
        chance afterwards = chance_both(best_risky_step(beliefs, region, carried, &shot).survival,
                                        quiver_worth(beliefs, beliefs->arrows - 1));
        chance worth = chance_both(shot.kill, kill_worth(beliefs, beliefs->arrows)) +
                       chance_both(chance_not(shot.kill + shot.eaten), afterwards);
        if (worth > best_worth || goal == 0) {
            best_worth = worth;
            best = shot;
            goal = region->safe[i];
        }
    }
    if (goal == beliefs->room)
        shoot(beliefs, best, input);
    else
        move(region->first_step[goal], input);
}

/* With no safe step at all there are few choices, so the search can look further ahead. */
static void play_endgame(const struct beliefs *beliefs, struct endgame_cache *cache,
                         struct karst_input *input)
{
    const struct room_tunnels *place = &beliefs->map[beliefs->room];
    struct room_risk carried = risk_of_being_carried(beliefs);
    chance exits[DODECAHEDRON_TUNNELS];
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
        exits[i] = survival(risk_of_entering(beliefs, place->exits[i], 0, carried));
    struct endgame_move choice = endgame_solve(cache, beliefs, exits);
    if (choice.shot.length)
        shoot(beliefs, choice.shot, input);
    else
        move(choice.room, input);
}

static bool one_arrow_might_do(const struct beliefs *beliefs)
{
    int possible_rooms = 0;
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        possible_rooms += beliefs->wumpus[room] != 0;
    return possible_rooms <= beliefs->rules.range;
}

void plan_turn(const struct beliefs *beliefs, struct endgame_cache *cache,
               struct karst_input *input)
{
    /* No plan takes this long, so the bot is in a loop. Shooting ends it, since arrows run out. */
    bool going_in_circles = beliefs->idle_turns > 4 * beliefs->rules.rooms;
    if (going_in_circles || one_arrow_might_do(beliefs)) {
        struct shot shot = aim(beliefs, beliefs->room);
        if (going_in_circles || shot.kill == CERTAIN) {
            shoot(beliefs, shot, input);
            return;
        }
    }
    struct safe_region region;
    int goal = nearest_informative_room(beliefs, &region);
    if (goal)
        move(region.first_step[goal], input);
    else if (region.safe_count == 1 && endgame_is_solvable(beliefs))
        play_endgame(beliefs, cache, input);
    else
        shoot_or_risk_a_step(beliefs, &region, input);
}
