/* The game table and the recording format carry a game with a large state, idle inputs, a hash only
 * every so many turns, and seats that join and leave. No clock, network or screen is involved. */
#include "core/setup.h"
#include "recorder/writer.h"
#include "replay/playback/seek.h"
#include "replay/playback/verify.h"
#include "replay/text/transcript.h"
#include "tests/support/games.h"
#include "tests/support/quarry.h"
#include "tests/support/shell.h"

enum { TURNS = 60 * QUARRY_TURNS_A_SECOND, MIDWAY = 777 };

static const struct karst_game *const games[] = {&quarry_game, NULL};

struct recorded {
    struct run *run;
    uint64_t midway_hash;
    int idle_turns, fullest;
};

static void take(struct writer *writer, struct run *run, struct step step)
{
    assert_ok(run_apply(run, &step, &test_error));
    writer_step(writer, run, &step);
}

/* Two begin and six join. Then all leave, the quarry runs empty, and a stranger takes seat 0. */
static void come_and_go(struct writer *writer, struct run *run)
{
    int second = (int)run->turn / QUARRY_TURNS_A_SECOND;
    if (run->turn % QUARRY_TURNS_A_SECOND != 7)
        return;
    struct step step = {.kind = STEP_JOIN, .seat = second % 50};
    assert_ok(setup_player(&step.player, test_format("digger %d", second), "", &test_error));
    if ((second >= 2 && second < KARST_MAX_SEATS) || second == 50)
        take(writer, run, step);
    if (second >= 40 && second < 40 + KARST_MAX_SEATS)
        take(writer, run, (struct step){.kind = STEP_LEAVE, .seat = second - 40});
}

/* `stray_turn`, unless it is 0, makes a draw that a replay will not. */
static struct recorded record_game(uint32_t stray_turn)
{
    struct recorded recorded = {.run = test_run(&quarry_game, "seconds=60", 2, 2024)};
    struct run *run = recorded.run;
    struct writer writer;
    assert_ok(writer_create(&writer, "quarry.karst", false, &test_error));
    writer_game(&writer, run, (struct note){.seat = -1});
    while (!run_over(run)) {
        struct step step = test_random_turn(run);
        int keys = 0;
        for (int seat = 0; seat < KARST_MAX_SEATS; seat++)
            keys += step.inputs[seat].size;
        recorded.idle_turns += keys == 0;
        recorded.fullest = (int)max64(recorded.fullest, seats_count(run->present));
        run->stray_draws = run->turn + 1 == stray_turn;
        take(&writer, run, step);
        come_and_go(&writer, run);
        if (run->turn == MIDWAY)
            recorded.midway_hash = run_hash(run);
    }
    writer_end(&writer, run, END_FINISHED);
    assert_ok(writer_commit(&writer, &test_error));
    writer_close(&writer);
    return recorded;
}

TEST(a_large_game_replays_to_the_same_state_and_digest)
{
    struct recorded recorded = record_game(0);
    require(quarry_game.state_size >= 300 * 1024 && recorded.run->fields.count >= 300 * 1024);
    require(recorded.fullest == KARST_MAX_SEATS && recorded.idle_turns > TURNS / 2);
    require(file_read("quarry.karst").size < 24 * TURNS);

    struct playback p;
    require(playback_open(&p, "quarry.karst", games, RUN_QUIET));
    struct verdict verdict = verify_game(&p, 0, NULL);
    uint8_t digest[DIGEST_SIZE];
    run_digest(recorded.run, digest);
    assert_int_equal(p.status, KARST_OK);
    assert_int_equal(verdict.turns, TURNS);
    assert_memory_equal(verdict.digest, digest, DIGEST_SIZE);
    assert_memory_equal(p.run.state, recorded.run->state, quarry_game.state_size);
    assert_ok(playback_close(&p, &test_error));
}

static void keep_story(void *text, enum line_kind kind, const char *line)
{
    if (kind == SAID_STORY)
        karst_say(text, "%s\n", line);
}

TEST(the_transcript_knows_who_holds_a_seat)
{
    record_game(0);
    char story[4096];
    struct karst_text text = TEXT(story);
    struct playback p;
    require(playback_open(&p, "quarry.karst", games, RUN_WITH_EVENTS) && playback_game(&p, 0));
    transcript_playback(
        &(struct transcript){.say = keep_story, .context = &text, .audience = KARST_EVERYONE}, &p);
    assert_ok(playback_close(&p, &test_error));
    assert_contains(story, "digger 7 digs in at square ");
    assert_contains(story, "Player 1 carts off ");
    assert_contains(story, "digger 7 carts off ");
    assert_contains(story, "digger 50 digs in at square ");
}

TEST(a_turn_between_two_hashes_can_be_sought)
{
    struct recorded recorded = record_game(0);
    struct seek seek;
    assert_ok(seek_open(&seek, "quarry.karst", games, 0, &test_error));
    assert_ok(seek_to(&seek, TURNS, 0, &test_error));
    assert_ok(seek_to(&seek, MIDWAY, 0, &test_error));
    assert_int_equal(run_hash(&seek.playback.run), recorded.midway_hash);
    assert_int_equal(seek.playback.run.present, KARST_EVERYONE);
    seek_close(&seek);
}

TEST(a_divergence_shows_at_the_next_hash)
{
    record_game(4 * QUARRY_HASH_EVERY + 1);
    struct playback p;
    require(playback_open(&p, "quarry.karst", games, RUN_QUIET));
    verify_file(&p, NULL);
    assert_int_equal(p.fault_turn, 5 * QUARRY_HASH_EVERY);
    assert_int_equal(playback_close(&p, NULL), KARST_DIVERGED);
}
