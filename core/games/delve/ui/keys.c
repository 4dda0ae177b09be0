#include "core/games/delve/ui/keys.h"

#include "core/games/delve/bots/simple.h"
#include "core/games/delve/grid.h"
#include "core/games/delve/ui/room.h"

enum { NO_ACTION = -1 };

static int action_of_key(const struct delve_view *view, const struct delve_actor *me, int key)
{
    /* In the order of the actions: moves and attacks north, south, east and west, then the rest. */
    static const char letters[DELVE_LEAVE + 1] = {'k', 'j', 'l', 'h', 'K', 'J',
                                                  'L', 'H', 'd', '.', '>', '<'};
    for (int action = 0; action <= DELVE_LEAVE; action++) {
        if (key != letters[action] && (action >= DELVE_DROP || key != KARST_KEY_UP + action))
            continue;
        bool bumps = action < DELVE_ATTACK && grid_shift(me->at, action) & view->monsters_at;
        return bumps ? DELVE_ATTACK + action : action;
    }
    return NO_ACTION;
}

/* A monster in reach is struck. Otherwise it is a step on the shortest way to the square, or as
 * near to it as can be got. */
static int action_of_tap(const struct delve_view *view, const struct delve_actor *me,
                         delve_squares square)
{
    for (int direction = 0; direction < DELVE_DIRECTIONS; direction++)
        if (grid_aim(view, me, direction).at & square & view->monsters_at)
            return DELVE_ATTACK + direction;
    delve_squares reachable = grid_flood(me->at, grid_vacant(view)), goals = square;
    while (goals && reachable && !(goals & reachable))
        goals |= grid_around(goals);
    int way = goals & me->at ? GRID_NO_WAY : delver_route(view, me, goals & reachable);
    return way == GRID_NO_WAY ? NO_ACTION : DELVE_MOVE + way;
}

enum karst_key_use delve_key(void *memory, const struct karst_frame *frame, int key,
                             struct karst_input *input)
{
    (void)memory;
    const struct delve_view *view = frame->view;
    const struct delve_actor *me = &view->players[max64(frame->seat, 0)];
    int action = action_of_key(view, me, key);
    if (key >= DELVE_KEY_SQUARE) {
        int index = key - DELVE_KEY_SQUARE;
        action = action_of_tap(view, me, grid_square(index % DELVE_WIDTH, index / DELVE_WIDTH));
    }
    if (action == NO_ACTION)
        return KARST_KEY_IGNORED;
    delve_input(input, action);
    return KARST_KEY_PLAYS;
}

/* Somebody who is waiting for the others at the stairs has been asked already. */
void delve_confirm(const struct karst_frame *frame, const struct karst_input *input, bool is_typed,
                   struct karst_text *question)
{
    const struct delve_view *view = frame->view;
    const struct last_turn *last = frame->memory;
    int action = input->bytes[0];
    if (is_typed || action < DELVE_DESCEND || view->choosing ||
        seats_have(last->at_stairs, frame->seat))
        return;
    const struct delve_actor *me = &view->players[frame->seat];
    bool ends = action == DELVE_LEAVE || view->room == view->depth;
    if (delver_route(view, me, delver_piles(view, me)) != GRID_NO_WAY)
        karst_say(question, "There is loot on the floor. %s without it?",
                  ends ? "End the delve" : "Descend");
}
