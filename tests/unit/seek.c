/* Seeking in a recording, against replaying it straight through. */
#include "replay/playback/seek.h"

#include "cli/base/catalog.h"
#include "core/games/delve/delve.h"
#include "core/games/wumpus/wumpus.h"
#include "recorder/keyframe.h"
#include "recorder/writer.h"
#include "tests/support/long_games.h"
#include "tests/support/quarry.h"
#include "tests/support/shell.h"
#include "tests/support/wander.h"

/* Quarry, and every game that is built in. */
static const struct karst_game *const *all_games(void)
{
    static const struct karst_game *games[16] = {&quarry_game};
    for (size_t i = 0; catalog_games()[i] && i + 2 < COUNT(games); i++)
        games[1 + i] = catalog_games()[i];
    return games;
}

/* Hashes of all that can be seen of a turn. */
struct sight {
    uint64_t before, happenings;
    uint8_t digest[DIGEST_SIZE];
    bool notable;
};

static void see_record(void *context, struct playback *p)
{
    struct sight *sight = context;
    sight->happenings = karst_dice_scramble(sight->happenings + (p->kinds ? p->record.type : 1));
    for (int i = 0; i < p->run.events->count; i++) {
        const struct karst_event *event = &p->run.events->list[i];
        sight->happenings = short_hash(sight->happenings + event->kind, event->args,
                                       event->count * sizeof *event->args);
        sight->notable |= p->run.game->events[event->kind].notable;
    }
}

static void see_draw(void *context, const struct draw *draw)
{
    struct sight *sight = context;
    sight->happenings = karst_dice_scramble(sight->happenings + draw->result);
}

static uint64_t fields_hash(const struct run *run, const void *state)
{
    return short_hash(0, run->scratch,
                      fields_encode(&run->fields, state, run->scratch) - run->scratch);
}

static struct sight *replay_straight(const char *path, uint64_t number, uint32_t turns)
{
    struct sight *sights = test_defer(free, calloc(turns + 1, sizeof *sights));
    struct playback p;
    struct karst_tracer tracer = {see_draw, sights};
    playback_open(&p, path, all_games(), RUN_WITH_EVENTS);
    p.tracer = &tracer;
    require(playback_game(&p, number));
    see_record(sights, &p);
    for (uint32_t turn = 0; turn <= turns; turn++) {
        sights[turn].before = fields_hash(&p.run, p.run.state);
        tracer.context = &sights[turn];
        for (p.stop_turn = turn; playback_next(&p);)
            see_record(&sights[turn], &p);
        run_digest(&p.run, sights[turn].digest);
    }
    playback_close(&p, NULL);
    return sights;
}

struct replay {
    struct seek seek;
    struct karst_session session;
    struct sight seen;
};

static void see_told_record(void *context, struct playback *p)
{
    struct replay *replay = context;
    if (!replay->session.is_catching_up)
        see_record(&replay->seen, p);
}

static void release_replay(void *context)
{
    struct replay *replay = context;
    free(replay->seek.before);
    session_close(&replay->session);
    seek_close(&replay->seek);
    free(replay);
}

/* It has been to the end, and so knows the last turn. */
static struct seek *opened(const char *path, uint64_t number)
{
    struct replay *replay = test_defer(release_replay, calloc(1, sizeof *replay));
    struct seek *seek = &replay->seek;
    assert_ok(seek_open(seek, path, all_games(), number, &test_error));
    seek_open_session(seek, &replay->session);
    seek->on_record = see_told_record;
    seek->context = replay;
    seek->before = malloc(seek->setup.game->state_size);
    assert_ok(seek_to(seek, RUN_MAX_TURNS, 0, &test_error));
    return seek;
}

static int64_t notable_turn(struct seek *seek, uint32_t turn, int direction)
{
    int64_t found;
    assert_ok(seek_notable(seek, turn, direction, &found, &test_error));
    return found;
}

static void expect_sight(struct seek *seek, uint32_t turn, const struct sight *sights)
{
    struct sight *seen = &((struct replay *)seek->context)->seen;
    *seen = (struct sight){0};
    seek->tracer = &(struct karst_tracer){see_draw, seen};
    assert_ok(seek_to(seek, turn, 1, &test_error));
    seek->tracer = NULL;
    run_digest(&seek->playback.run, seen->digest);
    assert_memory_equal(seen->digest, sights[turn].digest, DIGEST_SIZE);
    assert_int_equal(seen->happenings, sights[turn].happenings);
    assert_int_equal(fields_hash(&seek->playback.run, seek->before), sights[turn].before);

    int64_t next = turn + 1, previous = (int64_t)turn - 1;
    while (next <= seek->turns && !sights[next].notable)
        next++;
    while (previous >= 0 && !sights[previous].notable)
        previous--;
    assert_int_equal(notable_turn(seek, turn, 1), next <= seek->turns ? next : -1);
    assert_int_equal(notable_turn(seek, turn, -1), previous);
}

static void expect_any_seek_to_be_straight(const char *path, uint64_t number, int seeks)
{
    struct seek *seek = opened(path, number);
    const struct sight *sights = replay_straight(path, number, seek->turns);
    struct karst_dice dice = karst_dice_open(number, 0);
    for (int i = 0; i < seeks; i++) {
        uint32_t turn = karst_below(&dice, seek->turns + 1);
        expect_sight(seek, turn, sights);
        expect_sight(seek, (uint32_t)min64(turn + 1, seek->turns), sights);
        expect_sight(seek, (uint32_t)max64((int64_t)turn - 1, 0), sights);
    }
    expect_sight(seek, seek->turns, sights);
    expect_sight(seek, 0, sights);
}

/* Random play, with chat, a hint and a leave between the turns. */
static void record_lively(const struct karst_game *game, uint64_t seed, const char *path)
{
    struct run *run = test_run(game, "", game->max_seats, seed);
    struct writer writer;
    assert_ok(writer_create(&writer, path, true, &test_error));
    writer_game(&writer, run, (struct note){.seat = -1});
    for (int i = 0; i < 250 && !run_over(run); i++) {
        struct step step = test_random_turn(run);
        if (i % 3 == 0)
            writer_chat(&writer, 0, "hello");
        if (i == 2 || (i == 5 && game->leave && game->max_seats > 1))
            step = (struct step){.kind = i == 2 ? STEP_HINT : STEP_LEAVE, .seat = i != 2};
        if (i == 40 && game->join)
            step = (struct step){.kind = STEP_JOIN, .seat = 1, .player.name = "late"};
        assert_ok(run_apply(run, &step, &test_error));
        writer_step(&writer, run, &step);
    }
    if (run_over(run))
        writer_end(&writer, run, END_FINISHED);
    assert_ok(writer_flush(&writer, &test_error));
    writer_close(&writer);
}

TEST(any_seek_equals_a_straight_replay)
{
    for (const struct karst_game *const *game = catalog_games(); *game; game++) {
        for (uint64_t seed = 0; seed < 10; seed++) {
            record_lively(*game, seed, "game.karst");
            expect_any_seek_to_be_straight("game.karst", 0, 20);
        }
    }
}

TEST(a_seek_among_keyframes_equals_a_straight_replay)
{
    wander_record("long.karst", 5 * KEYFRAME_MIN_INTERVAL + 1);
    expect_any_seek_to_be_straight("long.karst", 0, 200);
}

TEST(the_seek_points_of_a_large_state_stay_within_their_room)
{
    record_quarry("quarry.karst", 6400);
    struct seek *seek = opened("quarry.karst", 0);
    /* No keyframe lets it skip a turn now. */
    for (uint32_t turn = 0; turn < 6400; turn += QUARRY_HASH_EVERY)
        assert_ok(seek_to(seek, turn + QUARRY_HASH_EVERY - 1, 0, &test_error));
    assert_true(seek->points.spacing > SEEK_MIN_SPACING);
    assert_in_range(seek->points.bytes_used, SEEK_MAX_BYTES / 2, SEEK_MAX_BYTES);
}

TEST(a_seat_has_the_player_who_held_it_then)
{
    record_lively(&quarry_game, 1, "quarry.karst");
    struct seek *seek = opened("quarry.karst", 0);
    for (uint32_t turn = 10; turn < 100; turn += 70) {
        assert_ok(seek_to(seek, turn, 0, &test_error));
        assert_string_equal(seek->playback.run.setup.players[1].name,
                            turn < 40 ? "Player 2" : "late");
    }
    expect_any_seek_to_be_straight("quarry.karst", 0, 5);
}

TEST(a_damaged_recording_opens_as_far_as_it_is_sound)
{
    wander_record("hurt.karst", 100);
    struct buffer bytes = file_read("hurt.karst");
    bytes.data[bytes.size - 3] ^= 1;
    file_write("hurt.karst", bytes.data, bytes.size);

    struct seek *seek = opened("hurt.karst", 0);
    assert_int_equal(seek->status, KARST_DAMAGED);
    assert_contains(seek->trouble.message, "checksum");
    assert_int_equal(seek->turns, 99);
    assert_int_equal(seek_check_turn(seek, 100, &test_error), KARST_REFUSED);
    assert_string_equal(test_error.message, "there is no turn 100: the last is 99");
    expect_any_seek_to_be_straight("hurt.karst", 0, 20);
}

TEST(what_is_no_recording_does_not_open)
{
    struct seek seek;
    file_put("notes.txt", "bring a lamp\n");
    assert_int_equal(seek_open(&seek, "notes.txt", all_games(), 0, &test_error), KARST_DAMAGED);
    assert_contains(test_error.message, "notes.txt: ");
    seek_close(&seek);
}

TEST(a_game_in_a_batch_can_be_sought_too)
{
    sh_ok("karst sim delve --games 20 --record batch.karst");
    expect_any_seek_to_be_straight("batch.karst", 13, 30);
}
