#include "tests/support/wander.h"

#include "core/games/wumpus/state.h"
#include "core/games/wumpus/wumpus.h"
#include "core/session.h"

static struct step move_to(const struct wumpus *w, unsigned room)
{
    struct step step = {.kind = STEP_TURN};
    wumpus_input(&step.inputs[w->seat], WUMPUS_MOVE);
    wumpus_input_add(&step.inputs[w->seat], room);
    return step;
}

struct step wander_turn(const struct run *run, uint64_t whim)
{
    const struct wumpus *w = run->state;
    const struct room *room = &w->cave.rooms[w->room];
    uint64_t first =
        karst_dice_scramble(karst_dice_key(whim, DICE_BOT) + run->turn) % room->exit_count;
    for (int i = 0; i < room->exit_count; i++) {
        int to = room->exits[(first + i) % room->exit_count];
        if (to != w->wumpus && !w->hazard[to])
            return move_to(w, to);
    }
    fail_msg("the hunter is hemmed in");
}

void wander_then_pace(const char *path, uint32_t wandered, uint32_t turns)
{
    struct karst_session *session;
    struct karst_options options = {sizeof options, .seed = 1, .path = path, .simulated = true};
    remove(path);
    assert_ok(karst_create(&wumpus_game, &options, &session, &test_error));
    karst_set_sync(session, KARST_SYNC_BUFFERED);
    const struct wumpus *w = karst_state(session);
    for (unsigned last_room = 0; karst_turn(session) < turns;) {
        struct step step =
            karst_turn(session) < wandered ? wander_turn(session->run, 0) : move_to(w, last_room);
        last_room = w->room;
        assert_ok(karst_play(session, step.inputs, &test_error));
    }
    karst_close(session);
}

void wander_record(const char *path, uint32_t turns)
{
    wander_then_pace(path, turns, turns);
}
