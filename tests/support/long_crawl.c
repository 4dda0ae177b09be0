#include "tests/support/long_crawl.h"

#include "cli/base/catalog.h"
#include "core/session.h"
#include "tests/support/games.h"

enum { LEVELS = 19, HEALTH = 900, FOOD = 1500 };

static void edit(struct karst_session *session, const char *path, int64_t value)
{
    struct step step = {.kind = STEP_EDIT, .value = value};
    karst_say((struct karst_text[]){TEXT(step.path)}, "%s", path);
    assert_ok(session_step(session, &step, &test_error));
}

static void keep_alive(struct karst_session *session)
{
    if (test_get(session->run, "hero.health") < HEALTH / 2) {
        edit(session, "hero.max_health", HEALTH);
        edit(session, "hero.health", HEALTH);
    }
    if (test_get(session->run, "hero.food") < FOOD / 8)
        edit(session, "hero.food", FOOD);
}

/* Where the bot would leave the dungeon, it is put back in some way down. */
static struct karst_input choose(struct karst_session *session)
{
    struct karst_input input;
    char line[64];
    assert_ok(karst_bot_input(session, 0, &input, &test_error));
    if (strcmp(karst_format(session, &input, line, sizeof line), "up") == 0 &&
        test_get(session->run, "level") == 0) {
        snprintf(line, sizeof line, "/level %u", (unsigned)(LEVELS - karst_turn(session) % 5));
        assert_ok(karst_parse(session, 0, line, &input, &test_error));
    }
    return input;
}

static void plant(struct run *run, struct planting planting)
{
    if (planting.path)
        test_set(run, planting.path, test_get(run, planting.path) + planting.gain);
    else
        run->stray_draws = 1;
}

void record_crawl(const char *path, uint64_t seed, uint32_t turns, struct planting planting)
{
    const struct karst_game *game = karst_game_named("crawl");
    struct karst_options options = {sizeof options, seed, .settings = "role=warden", .path = path};
    struct karst_session *session;
    remove(path);
    assert_ok(karst_create(game, &options, &session, &test_error));
    assert_ok(karst_seat_bot(session, 0, catalog_default_bot(game), NULL, &test_error));
    karst_set_sync(session, KARST_SYNC_BUFFERED);
    while (karst_turn(session) < turns) {
        keep_alive(session);
        struct karst_input inputs[KARST_MAX_SEATS] = {choose(session)};
        if (karst_turn(session) + 1 == planting.turn)
            plant(session->run, planting);
        assert_ok(karst_play(session, inputs, &test_error));
    }
    karst_close(session);
}
