#include "tests/support/games.h"

#include "cli/base/catalog.h"
#include "core/setup.h"

struct karst_setup test_setup(const struct karst_game *game, const char *settings, int seats,
                              uint64_t seed)
{
    struct karst_setup setup;
    assert_ok(setup_begin(&setup, game, SETUP_SIMULATED, &test_error));
    assert_ok(setup_assign(&setup, settings, &test_error));
    assert_ok(setup_seats(&setup, seats, &test_error));
    assert_ok(setup_settle(&setup, &test_error));
    setup.seed = seed;
    return setup;
}

static void release_run(void *run)
{
    run_close(run);
    free(run);
}

struct run *test_run(const struct karst_game *game, const char *settings, int seats, uint64_t seed)
{
    struct karst_setup setup = test_setup(game, settings, seats, seed);
    struct run *run = test_defer(release_run, calloc(1, sizeof *run));
    assert_ok(run_open(run, &setup, RUN_WITH_EVENTS, &test_error));
    run_start(run);
    return run;
}

void test_restart(struct run *run, uint64_t seed)
{
    run->setup.seed = seed;
    run_start(run);
}

struct step test_random_turn(struct run *run)
{
    struct step step = {.kind = STEP_TURN};
    FOR_EACH_SEAT (seat, run_due(run)) {
        struct karst_dice dice =
            karst_dice_open(karst_dice_key(run->setup.seed, DICE_BOT + seat), run->turn + 1);
        run->game->random(run_observe(run, seat), seat, &dice, &step.inputs[seat]);
    }
    return step;
}

enum karst_status test_type(struct run *run, const char *line)
{
    struct step step = {.kind = STEP_TURN};
    FOR_EACH_SEAT (seat, run_due(run))
        if (input_parse(run->game, line, &step.inputs[seat], &test_error) != KARST_PARSED)
            return KARST_REFUSED;
    return run_apply(run, &step, &test_error);
}

static uint32_t field_named(const struct run *run, const char *path)
{
    uint32_t field;
    assert_ok(fields_find(&run->fields, path, &field, &test_error));
    return field;
}

int64_t test_get(const struct run *run, const char *path)
{
    return field_get(fields_at(&run->fields, field_named(run, path)), run->state);
}

void test_set(struct run *run, const char *path, int64_t value)
{
    assert_ok(run_set(run, field_named(run, path), value, &test_error));
}

const struct karst_event *test_event(const struct run *run, int kind)
{
    for (int i = 0; i < run->events->count; i++)
        if (run->events->list[i].kind == kind)
            return &run->events->list[i];
    return NULL;
}

static void close_picture(void *picture)
{
    picture_close(picture);
    free(picture);
}

struct picture *test_picture(const struct karst_setup *setup)
{
    struct picture *picture = test_defer(close_picture, calloc(1, sizeof *picture));
    assert_ok(picture_open(picture, catalog_ui(setup->game), setup, &test_error));
    return picture;
}

static void close_match(void *match)
{
    match_close(match);
    free(match);
}

struct match *test_match(const struct karst_setup *setup, const struct karst_bot *const *bots,
                         const char *spec)
{
    const char *specs[KARST_MAX_SEATS];
    for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
        specs[seat] = spec;
    struct match *match = test_defer(close_match, calloc(1, sizeof *match));
    assert_ok(match_open(match, setup, bots, specs, NULL, &test_error));
    return match;
}

static void close_session(void *session)
{
    karst_close(session);
}

struct karst_session *test_defer_close(struct karst_session *session)
{
    return test_defer(close_session, session);
}
