/* In order of preference, a hunter:
 *
 *  1. takes a shot that cannot miss;
 *  2. walks, at no risk, to the nearest room that can tell it something;
 *  3. takes the best shot from any room that it can safely reach, or else the least risky step out
 *     of those rooms, whichever leaves the better chance of winning. */
#include "core/games/wumpus/bots/plan.h"

#include <string.h>

enum {
    MAX_STANDS = 24,   /* the nearest rooms from which shots are tried */
    SMELLS_ENOUGH = 32 /* with a smell in so many rooms, one more would say little */
};

/* The rooms that can be reached at no risk, nearest first, and those just beyond them. */
struct ground {
    int safe_count, edge_count;
    uint16_t safe[ROOM_SLOTS], edge[ROOM_SLOTS];
    uint16_t first_step[ROOM_SLOTS]; /* on the way to each; 0 for the rest */
};

static bool is_safe(const struct beliefs *beliefs, int room)
{
    return (beliefs->pit[room] | beliefs->bats[room] | beliefs->wumpus[room]) == 0;
}

static bool has_news(const struct beliefs *beliefs, int room)
{
    const struct place *place = &beliefs->map[room];
    if (beliefs->notes[room].sniffed)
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

/* Returns the nearest safe room with news. If there is none it returns 0, with the ground whole. */
static int survey(const struct beliefs *beliefs, struct ground *ground)
{
    memset(ground->first_step, 0,
           ((size_t)beliefs->rules.rooms + 1) * sizeof ground->first_step[0]);
    ground->safe[0] = ground->first_step[beliefs->room] = (uint16_t)beliefs->room;
    ground->safe_count = 1;
    ground->edge_count = 0;
    for (int next = 0; next < ground->safe_count; next++) {
        int from = ground->safe[next];
        const struct place *place = &beliefs->map[from];
        for (int i = 0; i < place->exit_count; i++) {
            uint16_t room = place->exits[i];
            if (ground->first_step[room])
                continue;
            ground->first_step[room] = next ? ground->first_step[from] : room;
            if (!is_safe(beliefs, room))
                ground->edge[ground->edge_count++] = room;
            else if (has_news(beliefs, room))
                return room;
            else
                ground->safe[ground->safe_count++] = room;
        }
    }
    return 0;
}

/* How entering a room can end. What is left over is to be back with nothing learned. */
struct ending {
    chance death, progress;
};

static struct ending enter(const struct beliefs *beliefs, int room, chance wumpus,
                           struct ending carried)
{
    if (wumpus && beliefs->rules.startle)
        wumpus = chance_both(wumpus, chance_not(beliefs_restless(beliefs)));
    /* The wumpus shares no room with a hazard until it has woken, and seldom afterwards. */
    chance death = (chance)least(beliefs->pit[room] + wumpus, CERTAIN);
    chance bats = (chance)least(beliefs->bats[room], CERTAIN - death);
    chance stays = beliefs->notes[room].sniffed ? 0 : CERTAIN - death - bats;
    return (struct ending){death + chance_both(bats, carried.death),
                           stays + chance_both(bats, carried.progress)};
}

static struct ending be_carried(const struct beliefs *beliefs)
{
    uint64_t death = 0, progress = 0, rooms = beliefs->rules.rooms;
    for (int room = 1; room <= beliefs->rules.rooms; room++) {
        struct ending ending = enter(beliefs, room, beliefs->wumpus[room], (struct ending){0});
        death += ending.death;
        progress += ending.progress;
    }
    return (struct ending){(chance)(death / rooms), (chance)(progress / rooms)};
}

/* The chance of getting somewhere new alive, by trying until one or the other happens. */
static chance survival(struct ending ending)
{
    return ending.progress ? chance_of(ending.progress, ending.progress + ending.death) : 0;
}

struct gamble {
    int room;
    chance survival;
};

/* The best step off the safe ground, now or after a shot has missed. */
static struct gamble best_gamble(const struct beliefs *beliefs, const struct ground *ground,
                                 struct ending carried, const struct shot *missed)
{
    struct gamble best = {0};
    for (int i = 0; i < ground->edge_count; i++) {
        int room = ground->edge[i];
        chance wumpus = missed && shot_crosses(missed, room) ? 0 : beliefs->wumpus[room];
        chance odds = survival(enter(beliefs, room, wumpus, carried));
        if (odds > best.survival)
            best = (struct gamble){room, odds};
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

static void take_a_chance(const struct beliefs *beliefs, const struct ground *ground,
                          struct karst_input *input)
{
    struct ending carried = be_carried(beliefs);
    struct gamble gamble = best_gamble(beliefs, ground, carried, NULL);
    chance best_worth = chance_both(gamble.survival, quiver_worth(beliefs, beliefs->arrows));
    struct shot best = {0};
    int goal = gamble.room;
    for (int i = 0; i < least(ground->safe_count, MAX_STANDS); i++) {
        if (!beliefs->map[ground->safe[i]].mapped)
            continue;
        struct shot shot = aim(beliefs, ground->safe[i]);
        chance afterwards = chance_both(best_gamble(beliefs, ground, carried, &shot).survival,
                                        quiver_worth(beliefs, beliefs->arrows - 1));
        chance worth = chance_both(shot.kill, kill_worth(beliefs, beliefs->arrows)) +
                       chance_both(chance_not(shot.kill + shot.eaten), afterwards);
        if (worth > best_worth || goal == 0) {
            best_worth = worth;
            best = shot;
            goal = ground->safe[i];
        }
    }
    if (goal == beliefs->room)
        shoot(beliefs, best, input);
    else
        move(ground->first_step[goal], input);
}

/* For a hunter with no safe step at all, who can afford to think further ahead. */
static void break_out(const struct beliefs *beliefs, struct endgames *endgames,
                      struct karst_input *input)
{
    const struct place *place = &beliefs->map[beliefs->room];
    struct ending carried = be_carried(beliefs);
    chance exits[DODECAHEDRON_TUNNELS];
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
        exits[i] = survival(enter(beliefs, place->exits[i], 0, carried));
    struct sortie sortie = endgame_solve(endgames, beliefs, exits);
    if (sortie.shot.length)
        shoot(beliefs, sortie.shot, input);
    else
        move(sortie.room, input);
}

static bool one_arrow_might_do(const struct beliefs *beliefs)
{
    int lairs = 0;
    for (int room = 1; room <= beliefs->rules.rooms; room++)
        lairs += beliefs->wumpus[room] != 0;
    return lairs <= beliefs->rules.range;
}

void plan_turn(const struct beliefs *beliefs, struct endgames *endgames, struct karst_input *input)
{
    /* No plan takes this long. Every arrow brings the end nearer, so every hunt has one. */
    bool going_in_circles = beliefs->idle_turns > 4 * beliefs->rules.rooms;
    if (going_in_circles || one_arrow_might_do(beliefs)) {
        struct shot shot = aim(beliefs, beliefs->room);
        if (going_in_circles || shot.kill == CERTAIN) {
            shoot(beliefs, shot, input);
            return;
        }
    }
    struct ground ground;
    int goal = survey(beliefs, &ground);
    if (goal)
        move(ground.first_step[goal], input);
    else if (ground.safe_count == 1 && endgame_is_solvable(beliefs))
        break_out(beliefs, endgames, input);
    else
        take_a_chance(beliefs, &ground, input);
}
