#include <math.h>
#include <sodium.h>

#include "cli/base/catalog.h"
#include "core/games/wumpus/wumpus.h"
#include "core/setup.h"
#include "replay/view/viewer.h"
#include "tests/support/bench.h"
#include "tests/support/games.h"
#include "tests/support/long_games.h"
#include "tests/support/quarry.h"
#include "tests/support/wander.h"

enum { TURNS = 1000000, HUNTS = 1000000 };

static double verify_long_game(void *context)
{
    (void)context;
    return json_number_at(sh_json("karst verify long.karst --json"), "turns");
}

/* The game is long enough that starting the program does not count. */
TEST(verifying)
{
    wander_record("long.karst", 5 * TURNS);
    assert_int_equal(verify_long_game(NULL), 5 * TURNS);
    goal_at_least("classic turns verified a second, with a hash each",
                  scaled_rate(verify_long_game, NULL), 5e6);
}

static double command_s(const char *command)
{
    double began = cpu_s();
    sh_ok("%s > /dev/null", command);
    return cpu_s() - began;
}

#define RECORD_HUNTS "karst sim wumpus --games 1M --record hunts.karst --force"

static double command_wall_s(const char *command)
{
    double began = wall_s();
    command_s(command);
    return wall_s() - began;
}

/* What libsodium alone takes for the digests of a million hunts with so many turns in all. Each
 * turn counts as a move, though a shot is longer. */
static double digests_s(int64_t turns)
{
    uint8_t head_bytes[SETUP_HEAD_MAX], move_bytes[STEP_ENCODED_MAX], digest[DIGEST_SIZE];
    struct buffer head = BUFFER(head_bytes), move = BUFFER(move_bytes);
    struct karst_setup setup = test_setup(&wumpus_game, "", 1, 0);
    struct step step = {.kind = STEP_TURN};
    input_parse(&wumpus_game, "move 1", &step.inputs[0], &test_error);
    step_encode(&step, &move);
    put_string(&head, "karst game");
    setup_encode_head(&setup, &head);
    crypto_generichash_state batch, game;
    require(sodium_init() >= 0 && crypto_generichash_init(&batch, NULL, 0, DIGEST_SIZE) == 0);
    double began = cpu_s();
    for (int64_t games = 1, turn = 0; games <= HUNTS; games++) {
        crypto_generichash_init(&game, NULL, 0, DIGEST_SIZE);
        crypto_generichash_update(&game, head.data, head.size);
        for (; turn < turns * games / HUNTS; turn++)
            crypto_generichash_update(&game, move.data, move.size);
        crypto_generichash_update(&game, (uint8_t[9]){0}, 9); /* the end, with its hash */
        crypto_generichash_final(&game, digest, DIGEST_SIZE);
        crypto_generichash_update(&batch, digest, DIGEST_SIZE);
    }
    return cpu_s() - began;
}

/* Only verifying works out the games' digests, which the format fixes and which alone can take
 * longer than recording does. So the goal sets them apart, and leaves a tenth for the noise of a
 * difference. Each counts its best run. */
TEST(verifying_a_million_hunts)
{
    double record_s = INFINITY, verify_s = INFINITY, hash_s = INFINITY;
    double record_wall_s = INFINITY, verify_wall_s = INFINITY;
    sh_ok(RECORD_HUNTS);
    int64_t turns = (int64_t)json_number_at(sh_json("karst verify hunts.karst --json"), "turns");
    for (int i = 0; i < BENCH_ROUNDS; i++) {
        record_s = fmin(record_s, command_s(RECORD_HUNTS " --threads 1"));
        verify_s = fmin(verify_s, command_s("karst verify hunts.karst --threads 1"));
        hash_s = fmin(hash_s, digests_s(turns));
        record_wall_s = fmin(record_wall_s, command_wall_s(RECORD_HUNTS));
        verify_wall_s = fmin(verify_wall_s, command_wall_s("karst verify hunts.karst"));
    }
    double peak = peak_kib("karst verify hunts.karst");
    sh_ok("karst sim wumpus --games 4M --record more.karst");
    goal_at_most("memory for four million, over that for one",
                 peak_kib("karst verify more.karst") / peak, 1.2);
    report_figure("on every core, s", verify_wall_s);
    report_figure("on every core, in the time of recording them", verify_wall_s / record_wall_s);
    goal_at_least("gain from every core", verify_s / verify_wall_s, 1.4);
    report_figure("on one thread, in the time of recording them on one", verify_s / record_s);
    report_figure("their digests alone, in that time", hash_s / record_s);
    goal_at_most("verifying them, digests apart, in that time", (verify_s - hash_s) / record_s,
                 1.1);
}

/* A command's cost as a multiple of verify's. They take turns, and each counts its best of five. */
static double in_verifies(const char *command, const char *path)
{
    double best_s = INFINITY, verify_s = INFINITY;
    for (int i = 0; i < 5; i++) {
        verify_s = fmin(verify_s, command_s(test_format("karst verify %s", path)));
        best_s = fmin(best_s, command_s(test_format("karst %s %s --at %d", command, path, TURNS)));
    }
    return best_s / verify_s;
}

#define BRANCH "play -o branch.karst --force --resume"

TEST(branching_at_the_end_of_a_million_turns)
{
    wander_record("long.karst", TURNS);
    edit_recording("long.karst", "bare.karst", RECORD_KEYFRAME, EVERY_RECORD, drop_record);
    report_figure("from a file without keyframes, in verifies", in_verifies(BRANCH, "bare.karst"));
    double cost = in_verifies(BRANCH, "long.karst");
    assert_int_equal(json_number_at(sh_json("karst verify branch.karst --json"), "turns"), TURNS);
    goal_at_most("a branch, in verifies", cost, 3);
}

#if WITH_WEB
TEST(exporting_a_page_at_the_end_of_a_million_turns)
{
    wander_record("long.karst", TURNS);
    goal_at_most("an HTML export, in verifies", in_verifies("export --format html", "long.karst"),
                 3);
}
#endif

/* The slowest of some jumps, in seconds. */
static double slowest_jump_s(struct viewer *viewer, int jumps)
{
    struct karst_dice dice = karst_dice_open(1, 0);
    double slowest = 0;
    for (int i = 0; i < jumps; i++) {
        uint32_t turn = karst_below(&dice, viewer->seek.turns + 1);
        double began = cpu_s();
        assert_ok(viewer_jump(viewer, turn, &test_error));
        double took = cpu_s() - began;
        slowest = took > slowest ? took : slowest;
    }
    return slowest;
}

/* Returns how long it took, in seconds. */
static double open_viewer(struct viewer *viewer, const char *path,
                          const struct karst_game *const *games, uint32_t lead_in)
{
    struct viewer_options options = {path, games, .find_ui = catalog_ui, .lead_in = lead_in};
    double began = cpu_s();
    assert_ok(viewer_open(viewer, &options, &test_error));
    return cpu_s() - began;
}

TEST(seeking_in_a_million_turns)
{
    wander_record("long.karst", TURNS);
    struct viewer viewer;
    report_figure("opening, s", open_viewer(&viewer, "long.karst", catalog_games(), 0));
    goal_at_most("the slowest of 2,000 seeks, ms", 1000 * slowest_jump_s(&viewer, 2000), 10);
    viewer.options.lead_in = 2000;
    goal_at_most("the slowest of 200 jumps that tell 2,000 turns, s", slowest_jump_s(&viewer, 200),
                 0.2);
    goal_at_most("seek points, MiB", (double)viewer.seek.points.bytes_used / (1 << 20), 64);
    viewer_close(&viewer);
}

static double resume_s(const char *path, const struct karst_game *const *games)
{
    struct karst_session *session;
    double began = cpu_s();
    assert_ok(karst_resume(path, games, &session, &test_error));
    karst_close(session);
    return cpu_s() - began;
}

TEST(an_hour_of_a_large_state)
{
    const struct karst_game *const games[] = {&quarry_game, NULL};
    record_quarry("hour.karst", 3550 * QUARRY_TURNS_A_SECOND);
    edit_recording("hour.karst", "bare.karst", RECORD_KEYFRAME, EVERY_RECORD, drop_record);
    struct viewer viewer;
    double bare_s = open_viewer(&viewer, "bare.karst", games, 2000);
    viewer_close(&viewer);
    double keyed_s = open_viewer(&viewer, "hour.karst", games, 2000);
    report_figure("opening 300 KB of state without keyframes, s", bare_s);
    goal_at_least("and how many times faster with them", bare_s / keyed_s, 4);
    goal_at_most("the slowest of 200 jumps, s", slowest_jump_s(&viewer, 200), 0.2);
    viewer_close(&viewer);

    bare_s = resume_s("bare.karst", games);
    report_figure("resuming without keyframes, s", bare_s);
    goal_at_least("and how many times faster with them", bare_s / resume_s("hour.karst", games), 4);
}
