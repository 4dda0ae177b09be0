#include "tests/support/ranked.h"

#include "cli/base/catalog.h"
#include "core/session.h"
#include "recorder/writer.h"
#include "tests/support/shell.h"

const char *record_as_ranked(const char *game, const char *settings, uint64_t seed,
                             const char *path)
{
    const struct karst_game *rules = karst_game_named(game);
    struct karst_options options = {sizeof options, seed, .settings = settings, .seats = 1,
                                    .names = (const char *const[]){"ana"}};
    struct karst_session *session;
    struct writer writer;
    assert_ok(karst_create(rules, &options, &session, &test_error));
    struct run *run = session->run;
    writer_in_memory(&writer);
    writer_game(&writer, run, (struct note){0, -1});
    assert_ok(karst_seat_bot(session, 0, catalog_default_bot(rules), NULL, &test_error));
    while (!run_over(run)) {
        struct step step = {.kind = STEP_TURN};
        assert_ok(karst_bot_input(session, 0, step.inputs, &test_error));
        assert_ok(karst_play(session, step.inputs, &test_error));
        writer_step(&writer, run, &step);
    }
    const char *outcome = run_outcome(run);
    writer_end(&writer, run, END_FINISHED);
    file_write(path, writer.pending.data, writer.pending.size);
    writer_close(&writer);
    karst_close(session);
    return outcome;
}
