/* The greedy and pathfinder bots, which differ only in how they choose a route. */
#include "core/games/delve/bots/simple.h"

#include "core/games/delve/state.h"

/* Searches from the goals, a whole ring of squares at a time, until it comes next to the player. */
int delver_route(const struct delve_view *seen, const struct delve_actor *me, delve_squares goals)
{
    delve_squares unseen = grid_vacant(seen), beside = grid_around(me->at), ring = goals;
    while (ring && !(ring & beside)) {
        unseen &= ~ring;
        ring = grid_around(ring) & unseen;
    }
    for (int direction = 0; direction < DELVE_DIRECTIONS; direction++)
        if (grid_shift(me->at, direction) & ring)
            return direction;
    return GRID_NO_WAY;
}

delve_squares delver_piles(const struct delve_view *seen, const struct delve_actor *me)
{
    return (seen->coin_at | (me->held < DELVE_PACK ? seen->items_at : 0)) & grid_vacant(seen);
}

static int beeline(const struct delve_view *seen, const struct delve_actor *me, delve_squares goals)
{
    struct delve_place nearest = {0};
    for (int shortest = DELVE_WIDTH + DELVE_HEIGHT; goals; goals &= goals - 1) {
        struct delve_place place = grid_place(goals);
        int distance = grid_distance(me, place.x, place.y);
        nearest = distance < shortest ? place : nearest;
        shortest = (int)min64(distance, shortest);
    }
    return grid_approach(me->at, nearest.x - me->x, nearest.y - me->y, grid_vacant(seen));
}

int delver_target(const struct delve_view *seen, const struct delve_actor *me)
{
    if (me->reach == 1 && !(grid_around(me->at) & seen->monsters_at))
        return GRID_NO_WAY;
    int best = GRID_NO_WAY, lowest = INT16_MAX;
    for (int direction = 0; direction < DELVE_DIRECTIONS; direction++) {
        struct grid_target target = grid_aim(seen, me, direction);
        if (!(target.at & seen->monsters_at))
            continue;
        int health = seen->monsters[grid_who(seen->monsters, seen->prowling, target.at)].hp;
        int rank = health * DELVE_WIDTH + target.distance;
        if (rank < lowest) {
            lowest = rank;
            best = direction;
        }
    }
    return best;
}

typedef int wayfinder(const struct delve_view *seen, const struct delve_actor *me,
                      delve_squares goals);

static inline int fight_then_gather(const struct delve_view *seen, int seat, wayfinder *find_way)
{
    const struct delve_actor *me = &seen->players[seat];
    if (seen->choosing)
        return DELVE_DESCEND;
    int direction = delver_target(seen, me);
    if (direction != GRID_NO_WAY)
        return DELVE_ATTACK + direction;
    delve_squares goals = seen->monsters_at ? seen->monsters_at : delver_piles(seen, me);
    if (!goals)
        return seen->room < seen->depth ? DELVE_DESCEND : DELVE_WAIT;
    direction = find_way(seen, me, goals);
    return direction == GRID_NO_WAY ? DELVE_WAIT : DELVE_MOVE + direction;
}

static enum karst_status greedy(void *memory, const void *view, int seat, struct karst_dice *dice,
                                struct karst_input *input, struct karst_error *error)
{
    (void)memory, (void)dice, (void)error;
    delve_input(input, fight_then_gather(view, seat, beeline));
    return KARST_OK;
}

static enum karst_status pathfinder(void *memory, const void *view, int seat,
                                    struct karst_dice *dice, struct karst_input *input,
                                    struct karst_error *error)
{
    (void)memory, (void)dice, (void)error;
    delve_input(input, fight_then_gather(view, seat, delver_route));
    return KARST_OK;
}

KARST_LOOP(greedy_loop, delve_engine, greedy)
KARST_LOOP(pathfinder_loop, delve_engine, pathfinder)

const struct karst_bot greedy_bot = {sizeof greedy_bot, "greedy",
                                     "makes straight for monsters and loot, and sticks on rubble",
                                     .choose = greedy, .loop = greedy_loop};
const struct karst_bot pathfinder_bot = {sizeof pathfinder_bot, "pathfinder",
                                         "takes the shortest way to monsters and loot",
                                         .choose = pathfinder, .loop = pathfinder_loop};
