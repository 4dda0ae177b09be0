#include "tests/support/wander.h"

#include "core/games/wumpus/state.h"
#include "recorder/writer.h"

struct step wander_turn(const struct run *run, uint64_t whim)
{
    const struct wumpus *w = run->state;
    const struct room *room = &w->cave.rooms[w->room];
    uint64_t first = dice_scramble(dice_key(whim, DICE_BOT) + run->turn) % room->exit_count;
    for (int i = 0; i < room->exit_count; i++) {
        unsigned to = room->exits[(first + i) % room->exit_count];
        if (to != w->wumpus && !w->hazard[to]) {
            struct step step = {.kind = STEP_TURN};
            wumpus_input(&step.inputs[w->seat], WUMPUS_MOVE);
            wumpus_input_add(&step.inputs[w->seat], to);
            return step;
        }
    }
    fail_msg("the hunter is hemmed in");
}

void wander_record(const char *path, uint32_t turns)
{
    struct run *run = test_run(&wumpus_game, "", 1, 1);
    struct writer writer;
    assert_ok(writer_create(&writer, path, true, &test_error));
    writer_game(&writer, run, (struct note){.seat = -1});
    while (run->turn < turns) {
        struct step step = wander_turn(run, 0);
        assert_ok(run_apply(run, &step, &test_error));
        writer_step(&writer, run, &step);
        assert_ok(writer_spill(&writer, &test_error));
    }
    assert_ok(writer_flush(&writer, &test_error));
    writer_close(&writer);
}
