/* Snapshots: any state that is accepted must be safe to show, to give to a bot and to play on. */
#include <string.h>

#include "cli/base/catalog.h"
#include "core/text.h"
#include "replay/view/picture.h"
#include "tests/fuzz/common/fuzz.h"

/* Any of a game's own bots, or `random`, which follows them in the catalog. */
static const char *pick_bot(const struct karst_game *game, unsigned choice)
{
    const struct karst_bot *const *bots = catalog_bots(game);
    unsigned own = 0;
    while (bots[own] != &random_bot)
        own++;
    return bots[choice % (own + 1)]->name;
}

static void play_on(struct run *run, const char *bot)
{
    struct agent agents[KARST_MAX_SEATS] = {{0}};
    FOR_EACH_SEAT (seat, seats_below(run->setup.seats))
        INSIST(!agent_open(&agents[seat], catalog_bots(run->game), bot, &run->setup, seat, NULL));
    for (int turn = 0; turn < 30 && !run_over(run) && run->turn < RUN_MAX_TURNS; turn++) {
        struct step step = {.kind = STEP_TURN};
        FOR_EACH_SEAT (seat, run_due(run))
            INSIST(!agent_choose(&agents[seat], run, &step.inputs[seat], NULL));
        INSIST(!run_apply(run, &step, NULL));
        fuzz_show(run, &step);
    }
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        agent_close(&agents[seat]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    struct run *run = fuzz_run(data[0]);
    uint64_t before = run_hash(run);
    if (run_restore(run, data + 1, size - 1, NULL) != KARST_OK) {
        INSIST(run_hash(run) == before);
        return 0;
    }
    uint8_t room[TEXT_MAX_LINE];
    struct buffer again = BUFFER(room);
    run_snapshot(run, &again);
    INSIST(again.size == size - 1 && memcmp(room, data + 1, again.size) == 0);

    struct picture picture;
    INSIST(!picture_open(&picture, catalog_ui(run->game), &run->setup, NULL));
    picture_look(&picture, run, 0);
    picture_exercise(&picture);
    picture_close(&picture);
    play_on(run, pick_bot(run->game, data[0] >> 2));
    return 0;
}
