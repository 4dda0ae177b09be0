/* What becomes of a recording that is cut, flipped, zeroed or from the future. */
#include <unistd.h>

#include "core/games/wumpus/wumpus.h"
#include "recorder/writer.h"
#include "replay/playback/verify.h"
#include "tests/support/games.h"
#include "tests/support/shell.h"

enum { MAX_RECORDS = 200 };

static const struct karst_game *const games[] = {&wumpus_game, NULL};

struct sample {
    struct buffer bytes;
    size_t ends[MAX_RECORDS]; /* of the header, and then of each turn */
    uint32_t turns;
};

struct finding {
    enum karst_status status;
    struct verdict verdict;
    uint64_t offset;
    uint32_t turn;
};

/* `meddle` is called after turn 3 has been played and before it is recorded. */
static struct sample record(const struct karst_game *game,
                            void (*meddle)(struct run *, struct writer *))
{
    struct sample sample = {0};
    struct run *run = test_run(game, "", 2, 11);
    struct writer writer;
    writer_in_memory(&writer);
    writer_game(&writer, run, (struct note){0, -1});
    for (sample.ends[0] = writer.pending.size; !run_over(run);) {
        struct step step = test_random_turn(run);
        assert_ok(run_apply(run, &step, &test_error));
        if (meddle && run->turn == 3)
            meddle(run, &writer);
        writer_step(&writer, run, &step);
        sample.ends[run->turn] = writer.pending.size;
    }
    writer_end(&writer, run, END_FINISHED);
    require(run->turn > 4);
    sample.turns = run->turn;
    sample.bytes = writer.pending;
    test_defer(free, sample.bytes.data);
    writer.pending = (struct buffer){0};
    writer_close(&writer);
    return sample;
}

static struct finding examine(const void *bytes, size_t size)
{
    struct playback p;
    playback_open_bytes(&p, bytes, size, games, RUN_QUIET);
    struct finding finding = {.verdict = verify_file(&p, NULL)};
    finding.status = p.status;
    finding.offset = p.fault_offset;
    finding.turn = p.fault_turn;
    test_error = p.error;
    playback_close(&p, NULL);
    return finding;
}

static uint32_t turns_within(const struct sample *sample, size_t size)
{
    uint32_t turns = 0;
    while (turns < sample->turns && sample->ends[turns + 1] <= size)
        turns++;
    return turns;
}

/* In format 2. Seat 0's turns are stored short, but for those that are hashed. */
static struct sample record_with_sums(void)
{
    static struct karst_game sparse;
    sparse = wumpus_game;
    sparse.hash_every = 3;
    struct sample sample = record(&sparse, NULL);
    assert_int_equal(sample.bytes.data[sample.ends[0]] & 0xc0, SHORT_TURN);
    return sample;
}

static void cut_everywhere(struct sample sample)
{
    assert_int_equal(examine(sample.bytes.data, sample.bytes.size).status, KARST_OK);
    for (size_t size = 0; size < sample.bytes.size; size++) {
        struct finding finding = examine(sample.bytes.data, size);
        assert_int_equal(finding.status, KARST_UNFINISHED);
        assert_int_equal(finding.verdict.turns, turns_within(&sample, size));
    }
}

TEST(cut_at_any_byte_every_whole_turn_comes_back)
{
    cut_everywhere(record(&wumpus_game, NULL));
    cut_everywhere(record_with_sums());
}

static void flip_every_bit(struct sample sample)
{
    for (size_t bit = 0; bit < 8 * sample.bytes.size; bit++) {
        size_t at = bit / 8, turns = turns_within(&sample, at);
        sample.bytes.data[at] ^= (uint8_t)(1 << bit % 8);
        struct finding finding = examine(sample.bytes.data, sample.bytes.size);
        sample.bytes.data[at] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(finding.status, KARST_DAMAGED);
        assert_int_equal(finding.offset, at < PREAMBLE_SIZE    ? 0
                                         : at < sample.ends[0] ? PREAMBLE_SIZE
                                                               : sample.ends[turns]);
        assert_int_equal(finding.verdict.turns, turns);
    }
}

TEST(any_flipped_bit_is_damage_at_its_record)
{
    flip_every_bit(record(&wumpus_game, NULL));
    flip_every_bit(record_with_sums());
}

TEST(zeros_are_unfinished_only_from_a_records_start_to_the_end)
{
    struct sample sample = record(&wumpus_game, NULL);
    uint8_t *bytes = sample.bytes.data;
    size_t size = sample.bytes.size;
    memset(bytes + sample.ends[3] + 9, 0, size - sample.ends[3] - 9);
    assert_int_equal(examine(bytes, size).status, KARST_DAMAGED);
    memset(bytes + sample.ends[3], 0, 9);
    assert_int_equal(examine(bytes, size).status, KARST_UNFINISHED);
    bytes[size - 1] = 1;
    assert_int_equal(examine(bytes, size).status, KARST_DAMAGED);
}

TEST(a_record_cannot_be_dropped)
{
    struct sample sample = record(&wumpus_game, NULL);
    size_t gap = sample.ends[2] - sample.ends[1];
    memmove(sample.bytes.data + sample.ends[1], sample.bytes.data + sample.ends[2],
            sample.bytes.size - sample.ends[2]);
    assert_int_equal(examine(sample.bytes.data, sample.bytes.size - gap).status, KARST_DAMAGED);
}

static void cheat(struct run *run, struct writer *writer)
{
    (void)writer;
    test_set(run, "hunters[1].kills", 9);
}

TEST(hashes_that_do_not_replay_are_a_divergence)
{
    struct sample sample = record(&wumpus_game, cheat);
    struct finding finding = examine(sample.bytes.data, sample.bytes.size);
    assert_int_equal(finding.status, KARST_DIVERGED);
    assert_int_equal(finding.turn, 3);
}

static void add_extras(struct run *run, struct writer *writer)
{
    (void)run;
    writer_record(writer, (enum record_type)0xf0, "future", 6);
    writer_chat(writer, 1, "mind the bats");
}

static void add_needed_record(struct run *run, struct writer *writer)
{
    (void)run;
    writer_record(writer, (enum record_type)0x70, "future", 6);
}

static void add_newer_step(struct run *run, struct writer *writer)
{
    (void)run;
    writer_record(writer, RECORD_STEP, (uint8_t[]){STEP_HINT + 1}, 1);
}

TEST(an_unknown_record_is_skipped_only_if_it_is_optional)
{
    struct sample bare = record(&wumpus_game, NULL), extra = record(&wumpus_game, add_extras);
    struct finding first = examine(bare.bytes.data, bare.bytes.size),
                   second = examine(extra.bytes.data, extra.bytes.size);
    assert_int_equal(second.status, KARST_OK);
    assert_memory_equal(first.verdict.digest, second.verdict.digest, DIGEST_SIZE);
    struct sample needy = record(&wumpus_game, add_needed_record);
    assert_int_equal(examine(needy.bytes.data, needy.bytes.size).status, KARST_UNSUPPORTED);
    struct sample newer = record(&wumpus_game, add_newer_step);
    assert_int_equal(examine(newer.bytes.data, newer.bytes.size).status, KARST_UNSUPPORTED);
}

TEST(newer_versions_are_named)
{
    struct karst_game newer = wumpus_game;
    newer.rules_version = 7;
    struct sample sample = record(&newer, NULL);
    assert_int_equal(examine(sample.bytes.data, sample.bytes.size).status, KARST_UNSUPPORTED);
    assert_contains(test_error.message, "rules version 7, and this karst has rules version 1");
    store_fixed(sample.bytes.data + MAGIC_SIZE, 0xfffc0003, 4);
    assert_int_equal(examine(sample.bytes.data, sample.bytes.size).status, KARST_UNSUPPORTED);
    assert_contains(test_error.message,
                    "format version 3, and this karst reads format versions 1 and 2");
}

TEST(one_file_has_one_writer)
{
    struct sample sample = record(&wumpus_game, NULL);
    file_write("a.karst", sample.bytes.data, sample.ends[2] + 5);
    struct writer first, second;
    assert_ok(writer_resume(&first, "a.karst", &test_error));
    assert_int_equal(writer_resume(&second, "a.karst", &test_error), KARST_REFUSED);
    assert_int_equal(writer_create(&second, "a.karst", true, &test_error), KARST_REFUSED);
    assert_contains(test_error.message, "another karst");
    writer_close(&first);
    assert_int_equal(file_read("a.karst").size, sample.ends[2] + 5);
}

TEST(a_record_past_the_limit_is_refused)
{
    struct writer writer;
    assert_ok(writer_create(&writer, "a.karst", false, &test_error));
    writer_record(&writer, RECORD_NODE, test_defer(free, calloc(1, 1 << 24)), 1 << 24);
    assert_int_equal(writer_commit(&writer, &test_error), KARST_REFUSED);
    writer_close(&writer);
    assert_int_not_equal(access("a.karst", F_OK), 0);
}
