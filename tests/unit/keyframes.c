/* Keyframes, and the functions of karst.h that use them. */
#include <unistd.h>

#include "core/games/wumpus/wumpus.h"
#include "core/setup.h"
#include "recorder/keyframe.h"
#include "replay/session/recording.h"
#include "replay/session/resume.h"
#include "tests/support/long_games.h"
#include "tests/support/quarry.h"
#include "tests/support/shell.h"
#include "tests/support/wander.h"

enum { EVERY = KEYFRAME_MIN_INTERVAL, LONG = 3 * EVERY + 100, QUARRY_EVERY = 4900 };

/* The hunt, with a count of the turns that its rules have played. */
static int applied;
static struct karst_game counted_hunt;
static const struct karst_game *const games[] = {&counted_hunt, &quarry_game, NULL};

static void count_apply(void *state, const struct karst_input *inputs, struct karst_dice *dice,
                        struct karst_events *events)
{
    applied++;
    wumpus_game.apply(state, inputs, dice, events);
}

__attribute__((constructor)) static void make_counted_hunt(void)
{
    counted_hunt = wumpus_game;
    counted_hunt.apply = count_apply;
}

static struct karst_session *replay_of(const char *path)
{
    struct karst_session *session;
    assert_ok(karst_replay(path, games, 0, &session, &test_error));
    applied = 0;
    return test_defer_close(session);
}

/* Steps to the inputs of a turn, and so never looks at a keyframe. */
static struct karst_session *stepped_to(struct karst_session *session, uint32_t turn)
{
    for (bool stepped = true; karst_turn(session) < turn; require(stepped))
        assert_ok(karst_next(session, &stepped, &test_error));
    return session;
}

static void expect_same_game(const struct karst_session *a, const struct karst_session *b)
{
    uint8_t digests[2][DIGEST_SIZE];
    karst_digest(a, digests[0]);
    karst_digest(b, digests[1]);
    assert_int_equal(karst_turn(a), karst_turn(b));
    assert_memory_equal(digests[0], digests[1], DIGEST_SIZE);
    assert_memory_equal(karst_setup_of(a)->players, karst_setup_of(b)->players,
                        sizeof karst_setup_of(a)->players);
}

static struct karst_report verified(const char *path, enum karst_status status)
{
    struct karst_report report = {.size = sizeof report};
    assert_int_equal(karst_verify(path, games, &report, &test_error), status);
    return report;
}

static void wander_on(struct karst_session *session, uint32_t turn)
{
    karst_set_sync(session, KARST_SYNC_BUFFERED);
    while (karst_turn(session) < turn)
        assert_ok(karst_play(session, wander_turn(session->run, 0).inputs, &test_error));
    karst_close(session);
}

/* ---- Writing --------------------------------------------------------------------------------- */

TEST(a_short_game_has_none_and_a_long_one_spends_little_on_them)
{
    wander_record("a.karst", EVERY - 1);
    assert_int_equal(find_records("a.karst", RECORD_KEYFRAME).count, 0);
    wander_record("a.karst", LONG);
    struct records_found found = find_records("a.karst", RECORD_KEYFRAME);
    assert_int_equal(found.count, 3);
    assert_true(found.bytes < file_read("a.karst").size / 100);

    record_quarry("quarry.karst", 2 * QUARRY_EVERY);
    found = find_records("quarry.karst", RECORD_KEYFRAME);
    assert_int_equal(found.count, 2);
    assert_true(found.bytes / (2 * (size_t)QUARRY_EVERY) < 32); /* bytes a turn */
}

TEST(the_digest_does_not_depend_on_them)
{
    wander_record("a.karst", LONG);
    edit_recording("a.karst", "bare.karst", RECORD_KEYFRAME, EVERY_RECORD, drop_record);
    assert_memory_equal(verified("a.karst", KARST_UNFINISHED).digest,
                        verified("bare.karst", KARST_UNFINISHED).digest, DIGEST_SIZE);
    struct karst_session *bare = replay_of("bare.karst");
    assert_ok(karst_seek(bare, LONG, &test_error));
    assert_int_equal(applied, LONG);
    expect_same_game(bare, stepped_to(replay_of("a.karst"), LONG));
}

TEST(a_game_cut_around_a_keyframe_resumes_to_the_same_bytes)
{
    wander_record("whole.karst", 2 * EVERY + 5);
    struct buffer whole = file_read("whole.karst");
    struct records_found found = find_records("whole.karst", RECORD_KEYFRAME);
    for (size_t size = found.last_offset - 40; size < whole.size; size += 20) {
        file_write("cut.karst", whole.data, size);
        struct karst_session *session;
        assert_ok(karst_resume("cut.karst", games, &session, &test_error));
        wander_on(session, 2 * EVERY + 5);
        sh_ok("cmp cut.karst whole.karst");
    }
}

/* ---- Seeking, resuming and branching --------------------------------------------------------- */

TEST(the_rules_run_from_the_nearest_keyframe)
{
    wander_record("a.karst", LONG);
    struct karst_session *replay = replay_of("a.karst"), *session;
    uint32_t last;
    assert_ok(karst_last_turn(replay, &last, &test_error));
    assert_int_equal(last, LONG);
    assert_int_equal(applied, 0);
    assert_ok(karst_seek(replay, LONG, &test_error));
    assert_int_equal(applied, 100);
    assert_ok(karst_seek(replay, EVERY + 7, &test_error));
    assert_int_equal(applied, 107);

    applied = 0;
    assert_ok(karst_branch(replay, "b.karst", &session, &test_error));
    assert_in_range(applied, 7, 3 * 7);
    expect_same_game(session, replay);
    wander_on(session, LONG);
    assert_memory_equal(verified("a.karst", KARST_UNFINISHED).digest,
                        verified("b.karst", KARST_UNFINISHED).digest, DIGEST_SIZE);
    assert_int_equal(find_records("b.karst", RECORD_KEYFRAME).count, 3);

    applied = 0;
    assert_ok(karst_resume("a.karst", games, &session, &test_error));
    assert_in_range(applied, 100, 2 * 100);
    expect_same_game(test_defer_close(session), stepped_to(replay_of("b.karst"), LONG));
}

TEST(a_large_state_keeps_its_roster_and_can_be_stepped_on)
{
    record_quarry("a.karst", 2 * QUARRY_EVERY + 300);
    struct karst_session *replay = replay_of("a.karst"), *straight = replay_of("a.karst"), *branch;
    assert_ok(karst_seek(replay, 2 * QUARRY_EVERY + 200, &test_error));
    assert_string_equal(karst_setup_of(replay)->players[2].name, "digger 9000");
    assert_ok(karst_seek(replay, QUARRY_EVERY + 1, &test_error));
    expect_same_game(replay, stepped_to(straight, QUARRY_EVERY + 1));
    expect_same_game(stepped_to(replay, 8500), stepped_to(straight, 8500));

    assert_ok(karst_branch(replay, "b.karst", &branch, &test_error));
    expect_same_game(test_defer_close(branch), straight);
    assert_int_equal(verified("b.karst", KARST_UNFINISHED).turns, 8500);
}

TEST(learning_the_last_turn_leaves_a_replay_where_it_is)
{
    wander_record("a.karst", 50);
    struct karst_session *replay = stepped_to(replay_of("a.karst"), 20);
    uint32_t last;
    assert_ok(karst_last_turn(replay, &last, &test_error));
    assert_int_equal(karst_seek(replay, 51, &test_error), KARST_REFUSED);
    assert_string_equal(test_error.message, "there is no turn 51: the last is 50");
    assert_int_equal(karst_turn(replay), 20);
    expect_same_game(stepped_to(replay, 50), stepped_to(replay_of("a.karst"), 50));
}

TEST(only_a_replay_seeks_and_a_branch_replaces_nothing)
{
    wander_record("a.karst", 50);
    struct karst_session *replay = replay_of("a.karst"), *session, *branch;
    assert_int_equal(karst_branch(replay, "a.karst", &branch, &test_error), KARST_REFUSED);
    assert_null(branch);
    assert_ok(karst_resume("a.karst", games, &session, &test_error));
    test_defer_close(session);
    assert_int_equal(karst_turn(session), 50);
    assert_int_equal(karst_seek(session, 0, &test_error), KARST_REFUSED);
    assert_int_equal(karst_last_turn(session, &(uint32_t){0}, &test_error), KARST_REFUSED);
    assert_int_equal(karst_branch(session, "b.karst", &branch, &test_error), KARST_REFUSED);
}

/* ---- Followers ------------------------------------------------------------------------------- */

static void forget_events(void *memory, struct karst_dice *dice)
{
    (void)dice;
    *(uint64_t *)memory = 0;
}

static void hash_event(void *memory, const struct karst_event *event)
{
    uint64_t *hash = memory;
    *hash = short_hash(*hash + event->kind, event->args, event->count * sizeof *event->args);
}

static void close_nothing(void *memory)
{
    (void)memory;
}

static struct karst_session *with_learner(const char *path, bool can_be_copied)
{
    struct karst_bot bot = random_bot;
    bot.memory_size = sizeof(uint64_t);
    bot.begin = forget_events;
    bot.event = hash_event;
    bot.close = can_be_copied ? NULL : close_nothing;
    struct karst_session *replay = replay_of(path);
    assert_ok(karst_seat_bot(replay, 0, &bot, NULL, &test_error));
    return replay;
}

static uint64_t learned(const struct karst_session *session)
{
    return *(uint64_t *)session->agents[0].memory;
}

TEST(a_bot_that_learns_from_events_misses_none)
{
    wander_record("a.karst", LONG);
    struct karst_session *straight = with_learner("a.karst", true), *branch;
    uint64_t midway = learned(stepped_to(straight, 2 * EVERY + 9));
    uint64_t at_end = learned(stepped_to(straight, LONG));
    for (int can_be_copied = 0; can_be_copied <= 1; can_be_copied++) {
        struct karst_session *replay = with_learner("a.karst", can_be_copied);
        assert_ok(karst_seek(replay, LONG, &test_error));
        assert_int_equal(learned(replay), at_end);
        assert_int_equal(applied, LONG);
        assert_ok(karst_seek(replay, 2 * EVERY + 9, &test_error));
        assert_int_equal(learned(replay), midway);
        assert_int_equal(applied - LONG, can_be_copied ? 9 : 2 * EVERY + 9);
    }
    assert_ok(karst_branch(straight, "b.karst", &branch, &test_error));
    assert_int_equal(learned(test_defer_close(branch)), at_end);
    assert_int_equal(find_records("b.karst", RECORD_KEYFRAME).count, 3);
}

struct turns_heard {
    const struct karst_session *session;
    uint32_t first, first_told, count;
};

static void hear_turn(void *context, const struct run *run, const struct step *step)
{
    struct turns_heard *heard = context;
    if (!step)
        *heard = (struct turns_heard){.session = heard->session};
    else if (heard->count++ == 0)
        heard->first = run->turn;
    if (!heard->first_told && !heard->session->is_catching_up)
        heard->first_told = run->turn;
}

TEST(a_listener_gets_its_history_and_is_told_only_the_last_turns)
{
    wander_record("a.karst", LONG);
    struct seek seek;
    struct karst_session session;
    struct turns_heard heard = {.session = &session};
    struct session_listener listener = {.on_step = hear_turn, .context = &heard, .history = 101};
    assert_ok(seek_open(&seek, "a.karst", games, 0, &test_error));
    seek_open_session(&seek, &session);
    session_listen(&session, &listener);
    assert_ok(seek_to(&seek, LONG, 10, &test_error));
    assert_int_equal(heard.first, 2 * EVERY + 1);
    assert_int_equal(heard.count, EVERY + 100);
    assert_int_equal(heard.first_told, LONG - 9);
    session_close(&session);
    seek_close(&seek);
}

/* ---- Branching with other players ------------------------------------------------------------ */

static void start_by_name(void *state, const struct karst_setup *setup, struct karst_dice *dice,
                          struct karst_events *events)
{
    if (strcmp(setup->players[0].name, "lucky") == 0)
        karst_below(dice, 2);
    quarry_game.start(state, setup, dice, events);
}

static enum karst_status branch_as(const char *name, const struct karst_game *const *list,
                                   uint32_t history, uint32_t turn)
{
    struct seek past;
    struct karst_session session;
    struct recording recording = {.note.seat = -1, .sync = KARST_SYNC_ON_SAVE};
    struct turns_heard heard = {.session = &session};
    struct session_listener listener = {
        .on_step = hear_turn, .context = &heard, .history = history};
    assert_ok(seek_open(&past, "a.karst", list, 0, &test_error));
    assert_ok(seek_to(&past, turn, 0, &test_error));
    struct karst_setup setup = past.setup;
    assert_ok(setup_player(&setup.players[0], name, "", &test_error));
    assert_ok(session_open(&session, &setup, &test_error));
    assert_ok(writer_create(&recording.writer, "b.karst", true, &test_error));
    recording_attach(&recording, &session);
    session_listen(&session, &listener);
    enum karst_status status = session_branch(&session, &past, turn, 0, &test_error);
    writer_close(&recording.writer);
    session_close(&session);
    seek_close(&past);
    return status;
}

TEST(a_branch_with_other_players_is_a_sound_recording)
{
    struct karst_game by_name = quarry_game;
    by_name.start = start_by_name;
    const struct karst_game *const list[] = {&by_name, NULL};
    record_quarry("a.karst", QUARRY_EVERY + 50);
    for (const char *const *name = (const char *[]){"ana", "lucky", NULL}; *name; name++) {
        struct karst_report report = {.size = sizeof report};
        assert_ok(branch_as(*name, list, 0, QUARRY_EVERY + 50));
        assert_int_equal(karst_verify("b.karst", list, &report, &test_error), KARST_UNFINISHED);
        assert_int_equal(report.turns, QUARRY_EVERY + 50);
        assert_int_equal(find_records("b.karst", RECORD_KEYFRAME).count, 1);
    }
}

/* ---- Wrong keyframes, and wrong steps -------------------------------------------------------- */

/* The result is a valid state, but of the turn before. */
static bool forge_state(struct buffer *payload)
{
    struct run *run = stepped_to(replay_of("a.karst"), 3 * EVERY - 1)->run;
    run->turn++;
    payload->size = 0;
    keyframe_encode(run, payload);
    return true;
}

static bool forge_name(struct buffer *payload)
{
    payload->data[2] = 'X';
    return true;
}

static bool cut_in_half(struct buffer *payload)
{
    payload->size /= 2;
    return true;
}

TEST(verify_reports_a_wrong_keyframe_and_nothing_else_is_misled)
{
    wander_record("a.karst", LONG);
    struct karst_session *straight = stepped_to(replay_of("a.karst"), LONG), *branch;
    record_editor *const forgeries[] = {forge_state, forge_name, cut_in_half, flip_last_bit};
    for (size_t i = 0; i < COUNT(forgeries); i++) {
        edit_recording("a.karst", "bad.karst", RECORD_KEYFRAME, 2, forgeries[i]);
        assert_int_equal(verified("bad.karst", KARST_DAMAGED).turns, LONG);
        assert_string_equal(
            test_error.message,
            test_format("byte %d: the keyframe of turn 12288 is not the state that the steps give",
                        (int)find_records("bad.karst", RECORD_KEYFRAME).last_offset));

        struct karst_session *replay = replay_of("bad.karst");
        assert_ok(karst_seek(replay, LONG, &test_error));
        assert_int_equal(applied, forgeries[i] == forge_name ? 100 : EVERY + 100);
        expect_same_game(replay, straight);
        remove("rescued.karst");
        assert_ok(karst_branch(replay, "rescued.karst", &branch, &test_error));
        karst_close(branch);
        assert_int_equal(verified("rescued.karst", KARST_UNFINISHED).turns, LONG);
    }
}

TEST(a_seek_that_meets_a_wrong_hash_finds_the_first)
{
    wander_record("a.karst", LONG);
    edit_recording("a.karst", "once.karst", RECORD_STEP, 499, flip_last_bit);
    edit_recording("once.karst", "twice.karst", RECORD_STEP, LONG - 10, flip_last_bit);
    struct karst_session *replay = replay_of("twice.karst"), *session;
    assert_int_equal(karst_seek(replay, LONG, &test_error), KARST_DIVERGED);
    assert_contains(test_error.message, "turn 500 was recorded with the hash");
    expect_same_game(replay, stepped_to(replay_of("a.karst"), 499));
    uint32_t last;
    assert_int_equal(karst_last_turn(replay, &last, &test_error), KARST_DIVERGED);
    assert_int_equal(last, 499);
    assert_int_equal(karst_resume("twice.karst", games, &session, &test_error), KARST_DIVERGED);
    assert_contains(test_error.message, "turn 500 was recorded with the hash");
}

TEST(a_branch_that_meets_a_wrong_hash_leaves_no_file)
{
    wander_record("good.karst", LONG);
    edit_recording("good.karst", "a.karst", RECORD_STEP, 2 * EVERY, flip_last_bit);
    assert_int_equal(branch_as("ana", games, SESSION_ALL_TURNS, LONG), KARST_DIVERGED);
    assert_contains(test_error.message, "a.karst: turn 8193 was recorded with the hash");
    assert_int_not_equal(access("b.karst", F_OK), 0);
}

TEST(damage_is_found_by_the_scan)
{
    wander_record("a.karst", LONG);
    struct buffer bytes = file_read("a.karst");
    bytes.data[find_records("a.karst", RECORD_KEYFRAME).last_offset + 20] ^= 1;
    file_write("bad.karst", bytes.data, bytes.size);
    struct karst_session *replay = replay_of("bad.karst"), *branch;
    assert_int_equal(karst_seek(replay, LONG, &test_error), KARST_DAMAGED);
    assert_contains(test_error.message, "fails its checksum");
    assert_int_equal(applied, 0);
    assert_ok(karst_seek(replay, 3 * EVERY, &test_error));
    assert_ok(karst_branch(replay, "rescued.karst", &branch, &test_error));
    karst_close(branch);
    assert_int_equal(verified("rescued.karst", KARST_UNFINISHED).turns, 3 * EVERY);
}
