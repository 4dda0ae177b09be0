/* The sessions of karst.h. */
#include <signal.h>
#include <sys/resource.h>

#include "tests/support/games.h"
#include "tests/support/quarry.h"

static enum karst_status type(struct karst_session *session, const char *line)
{
    struct karst_input input;
    enum karst_status status = karst_parse(session, 0, line, &input, &test_error);
    return status == KARST_OK ? karst_play(session, &input, &test_error) : status;
}

TEST(a_game_is_created_resumed_replayed_and_verified)
{
    struct karst_options options = {.size = sizeof options, .seed = 4, .path = "a.karst"};
    struct karst_session *session;
    struct karst_report report = {.size = sizeof report};
    assert_ok(karst_create(karst_game_named("wumpus"), &options, &session, &test_error));
    assert_int_equal(type(session, "m 2"), KARST_REFUSED);
    assert_ok(type(session, " M9\n"));
    uint64_t first = karst_hash(session);
    int64_t room;
    assert_ok(karst_field(session, "room", &room, &test_error));
    assert_int_equal(room, 1);
    karst_close(session);
    assert_int_equal(karst_verify("a.karst", karst_games(), &report, NULL), KARST_UNFINISHED);

    assert_ok(karst_resume("a.karst", karst_games(), &session, &test_error));
    assert_ok(type(session, "climb"));
    assert_string_equal(karst_outcome(session), "climbed_out");
    uint8_t digest[32];
    karst_digest(session, digest);
    karst_close(session);
    assert_ok(karst_verify("a.karst", karst_games(), &report, &test_error));
    assert_true(report.games == 1 && report.turns == 2);
    assert_memory_equal(report.digest, digest, sizeof digest);
    assert_int_equal(karst_resume("a.karst", karst_games(), &session, NULL), KARST_REFUSED);
    assert_null(session);

    bool stepped;
    char words[200];
    assert_ok(karst_replay("a.karst", karst_games(), 0, &session, &test_error));
    test_defer_close(session);
    assert_ok(karst_next(session, &stepped, &test_error));
    assert_true(stepped && karst_turn(session) == 1 && karst_hash(session) == first);
    assert_contains(karst_words(session, karst_event_at(session, 1), words, sizeof words), "Bats!");
    assert_int_equal(type(session, "climb"), KARST_REFUSED);
    assert_ok(karst_next(session, &stepped, &test_error));
    assert_ok(karst_next(session, &stepped, &test_error));
    assert_true(!stepped && karst_due(session) == 0);
}

TEST(seats_come_and_go)
{
    const struct karst_game *const games[] = {&quarry_game, NULL};
    struct karst_options options = {sizeof options, .seats = 2,
                                    .names = (const char *[]){"ana", "bo"}, .path = "a.karst",
                                    .unsynced = true};
    struct karst_session *session;
    assert_ok(karst_create(games[0], &options, &session, &test_error));
    assert_ok(karst_join(session, 5, "cy", &test_error));
    assert_ok(karst_leave(session, 0, &test_error));
    assert_ok(karst_play(session, (struct karst_input[KARST_MAX_SEATS]){{0}}, &test_error));
    karst_close(session);
    assert_ok(karst_resume("a.karst", games, &session, &test_error));
    test_defer_close(session);
    assert_string_equal(karst_setup_of(session)->players[5].name, "cy");
    assert_int_equal(karst_due(session), seat_bit(1) | seat_bit(5));
}

TEST(bad_options_give_no_session)
{
    struct karst_session *session;
    struct karst_options options = {.size = sizeof options, .settings = "arrow=3"};
    assert_int_equal(karst_create(karst_game_named("wumpus"), &options, &session, &test_error),
                     KARST_REFUSED);
    assert_contains(test_error.message, "arrows");
    assert_null(session);
    assert_int_equal(karst_replay("nothing", karst_games(), 0, &session, NULL), KARST_SYSTEM);
}

TEST(a_last_turn_that_could_not_be_written_is_saved_later)
{
    struct karst_options options = {.size = sizeof options, .path = "a.karst"};
    struct karst_session *session;
    struct rlimit usual;
    assert_ok(karst_create(karst_game_named("wumpus"), &options, &session, &test_error));
    test_defer_close(session);
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, usual.rlim_max});
    enum karst_status status = type(session, "climb");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, KARST_SYSTEM);
    assert_ok(karst_save(session, &test_error));
    struct karst_report report = {.size = sizeof report};
    assert_ok(karst_verify("a.karst", karst_games(), &report, &test_error));
}

TEST(a_table_without_a_name_is_refused_and_a_game_that_was_not_found_has_no_bots)
{
    struct karst_game nameless = quarry_game;
    nameless.name = NULL;
    const struct karst_game *const games[] = {&nameless, NULL};
    struct karst_session *session;
    assert_int_equal(karst_replay("a.karst", games, 0, &session, &test_error), KARST_REFUSED);
    assert_contains(test_error.message, ".name");
    assert_null(karst_bot_named(karst_game_named("wumpsu"), "sage"));
}
