/* Quest: any state that its rules accept, with any inputs and typed lines, must be safe to play on
 * and to draw, and must keep every field in its range. */
#include <string.h>

#include "cli/base/catalog.h"
#include "core/setup.h"
#include "replay/view/picture.h"
#include "tests/fuzz/common/fuzz.h"

enum { SEATS = 2, MAX_TURNS = 300 };

/* Making the land is slow, so each trial plays on a copy of one world. */
static struct run *fresh_world(void)
{
    static struct run first, copy;
    if (!first.game) {
        struct karst_setup setup;
        INSIST(!setup_begin(&setup, karst_game_named("quest"), SETUP_LIVE, NULL) &&
               !setup_seats(&setup, SEATS, NULL) && !setup_settle(&setup, NULL));
        INSIST(!run_open(&first, &setup, RUN_QUIET, NULL) &&
               !run_open_like(&copy, &setup, RUN_WITH_EVENTS, &first, NULL));
        run_start(&first);
    }
    run_copy(&copy, &first);
    return &copy;
}

static void edit(struct run *run, struct cursor *in)
{
    uint32_t index = (uint32_t)get_fixed(in, 2) % run->fields.count;
    const struct field_span *span = fields_at(&run->fields, index).span;
    run_set(run, index, span->min + (int64_t)get_fixed(in, 4) % (span->max - span->min + 1), NULL);
}

/* The first seat plays the bytes, as they are or as a line, and the second is a bot. */
static void play(struct run *run, struct cursor *in, bool is_typed, struct agent *bot)
{
    struct step step = {.kind = STEP_TURN};
    char line[KARST_MAX_INPUT + 1] = "";
    struct karst_input *input = &step.inputs[0];
    input->size = get_u8(in) % 32;
    get_bytes(in, input->bytes, input->size);
    memcpy(line, input->bytes, input->size);
    if ((is_typed && input_parse(run->game, line, input, NULL) != KARST_PARSED) ||
        run_check(run, 0, input, NULL) != KARST_OK)
        input->size = 0;
    if (seats_have(run_due(run), 1))
        INSIST(!agent_choose(bot, run, &step.inputs[1], NULL));
    if (run_apply(run, &step, NULL) == KARST_OK)
        fuzz_show(run, &step);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct run *run = fresh_world();
    struct cursor in = cursor_over(data, size);
    struct agent bot;
    INSIST(!agent_open(&bot, catalog_bots(run->game), "hero", &run->setup, 1, NULL));
    while (in.left > 0 && !in.failed && run->turn < MAX_TURNS) {
        unsigned what = get_u8(&in);
        if (what % 4 == 0)
            edit(run, &in);
        for (unsigned turns = what % 4 ? 1 + what / 8 : 0; turns > 0; turns--)
            play(run, turns > what / 8 ? &in : &(struct cursor){0}, what % 4 == 1, &bot);
    }
    agent_close(&bot);
    INSIST(!fields_find_stray(&run->fields, run->state, &(struct field){0}));

    struct picture picture;
    INSIST(!picture_open(&picture, catalog_ui(run->game), &run->setup, NULL));
    picture_look(&picture, run, 0);
    picture_exercise(&picture);
    picture_close(&picture);
    return 0;
}
