/* In order of preference, a hunter:
 *
 *  1. takes a shot that cannot miss;
 *  2. walks, at no risk, to the nearest room that can tell it something;
 *  3. takes the best shot from any room that it can safely reach, or else the least risky step out
 *     of those rooms, whichever leaves the better chance of winning. */
#include "sim/bots/sage/plan.h"

#include <string.h>

enum {
    MAX_STANDS = 24,   /* the nearest rooms from which shots are tried */
    SCENTS_ENOUGH = 32 /* with a smell in so many rooms, one more would say little */
};

/* The rooms that can be reached at no risk, nearest first, and those just beyond them. */
struct ground {
    int safe_count, edge_count;
    uint16_t safe[ROOM_SLOTS], edge[ROOM_SLOTS];
    uint16_t first_step[ROOM_SLOTS]; /* on the way to each; 0 for the rest */
};

static bool is_safe(const struct lore *lore, int room)
{
    return (lore->pit[room] | lore->bats[room] | lore->wumpus[room]) == 0;
}

static bool has_news(const struct lore *lore, int room)
{
    const struct place *place = &lore->map[room];
    if (lore->notes[room].sniffed)
        return false;
    if (!lore->notes[room].visited)
        return true;
    if (lore->rules.smell > 1)
        return lore->scent_count < SCENTS_ENOUGH;
    for (int i = 0; i < place->exit_count; i++)
        if (lore->wumpus[place->exits[i]])
            return true;
    return false;
}

/* Returns the nearest safe room with news. If there is none it returns 0, with the ground whole. */
static int survey(const struct lore *lore, struct ground *ground)
{
    memset(ground->first_step, 0, ((size_t)lore->rules.rooms + 1) * sizeof ground->first_step[0]);
    ground->safe[0] = ground->first_step[lore->room] = (uint16_t)lore->room;
    ground->safe_count = 1;
    ground->edge_count = 0;
    for (int next = 0; next < ground->safe_count; next++) {
        int from = ground->safe[next];
        const struct place *place = &lore->map[from];
        for (int i = 0; i < place->exit_count; i++) {
            uint16_t room = place->exits[i];
            if (ground->first_step[room])
                continue;
            ground->first_step[room] = next ? ground->first_step[from] : room;
            if (!is_safe(lore, room))
                ground->edge[ground->edge_count++] = room;
            else if (has_news(lore, room))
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

static struct ending enter(const struct lore *lore, int room, chance wumpus, struct ending carried)
{
    if (wumpus && lore->rules.startle)
        wumpus = chance_both(wumpus, chance_not(lore_restless(lore)));
    /* The wumpus shares no room with a hazard until it has woken, and seldom afterwards. */
    chance death = (chance)least(lore->pit[room] + wumpus, CERTAIN);
    chance bats = (chance)least(lore->bats[room], CERTAIN - death);
    chance stays = lore->notes[room].sniffed ? 0 : CERTAIN - death - bats;
    return (struct ending){death + chance_both(bats, carried.death),
                           stays + chance_both(bats, carried.progress)};
}

static struct ending be_carried(const struct lore *lore)
{
    uint64_t death = 0, progress = 0, rooms = lore->rules.rooms;
    for (int room = 1; room <= lore->rules.rooms; room++) {
        struct ending ending = enter(lore, room, lore->wumpus[room], (struct ending){0});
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
static struct gamble best_gamble(const struct lore *lore, const struct ground *ground,
                                 struct ending carried, const struct shot *missed)
{
    struct gamble best = {0};
    for (int i = 0; i < ground->edge_count; i++) {
        int room = ground->edge[i];
        chance wumpus = missed && shot_crosses(missed, room) ? 0 : lore->wumpus[room];
        chance odds = survival(enter(lore, room, wumpus, carried));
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

static void shoot(const struct lore *lore, struct shot shot, struct karst_input *input)
{
    shot_overshoot(lore, &shot);
    wumpus_input(input, WUMPUS_SHOOT);
    for (int i = 0; i < shot.length; i++)
        wumpus_input_add(input, shot.rooms[i]);
}

static void take_a_chance(const struct lore *lore, const struct ground *ground,
                          struct karst_input *input)
{
    struct ending carried = be_carried(lore);
    struct gamble gamble = best_gamble(lore, ground, carried, NULL);
    chance best_worth = chance_both(gamble.survival, quiver_worth(lore, lore->arrows));
    struct shot best = {0};
    int goal = gamble.room;
    for (int i = 0; i < least(ground->safe_count, MAX_STANDS); i++) {
        if (!lore->map[ground->safe[i]].mapped)
            continue;
        struct shot shot = aim(lore, ground->safe[i]);
        chance afterwards = chance_both(best_gamble(lore, ground, carried, &shot).survival,
                                        quiver_worth(lore, lore->arrows - 1));
        chance worth = chance_both(shot.kill, kill_worth(lore, lore->arrows)) +
                       chance_both(chance_not(shot.kill + shot.eaten), afterwards);
        if (worth > best_worth || goal == 0) {
            best_worth = worth;
            best = shot;
            goal = ground->safe[i];
        }
    }
    if (goal == lore->room)
        shoot(lore, best, input);
    else
        move(ground->first_step[goal], input);
}

/* For a hunter with no safe step at all, who can afford to think further ahead. */
static void break_out(const struct lore *lore, struct sieges *sieges, struct karst_input *input)
{
    const struct place *place = &lore->map[lore->room];
    struct ending carried = be_carried(lore);
    chance exits[DODECAHEDRON_TUNNELS];
    for (int i = 0; i < DODECAHEDRON_TUNNELS; i++)
        exits[i] = survival(enter(lore, place->exits[i], 0, carried));
    struct sortie sortie = siege_solve(sieges, lore, exits);
    if (sortie.shot.length)
        shoot(lore, sortie.shot, input);
    else
        move(sortie.room, input);
}

static bool one_arrow_might_do(const struct lore *lore)
{
    int lairs = 0;
    for (int room = 1; room <= lore->rules.rooms; room++)
        lairs += lore->wumpus[room] != 0;
    return lairs <= lore->rules.range;
}

void plan_turn(const struct lore *lore, struct sieges *sieges, struct karst_input *input)
{
    /* No plan takes this long. Every arrow brings the end nearer, so every hunt has one. */
    bool going_in_circles = lore->idle_turns > 4 * lore->rules.rooms;
    if (going_in_circles || one_arrow_might_do(lore)) {
        struct shot shot = aim(lore, lore->room);
        if (going_in_circles || shot.kill == CERTAIN) {
            shoot(lore, shot, input);
            return;
        }
    }
    struct ground ground;
    int goal = survey(lore, &ground);
    if (goal)
        move(ground.first_step[goal], input);
    else if (ground.safe_count == 1 && siege_is_solvable(lore))
        break_out(lore, sieges, input);
    else
        take_a_chance(lore, &ground, input);
}
