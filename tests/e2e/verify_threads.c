/* `karst verify` says the same on any number of threads. */
#include "tests/support/long_games.h"
#include "tests/support/shell.h"

/* What one thread prints, once others have been seen to print and exit just the same. */
static const char *verified(const char *arguments)
{
    struct ran alone = sh("karst verify --threads 1 %s", arguments);
    for (int threads = 2; threads <= 5; threads += 3) {
        struct ran shared = sh("karst verify --threads %d %s", threads, arguments);
        assert_string_equal(shared.out, alone.out);
        assert_string_equal(shared.err, alone.err);
        assert_int_equal(shared.status, alone.status);
    }
    return alone.out;
}

static void record_batch(void)
{
    sh_ok("karst sim wumpus --games 25000 --record whole.karst");
    require(find_records("whole.karst", RECORD_BLOCK).count >= 3);
}

static bool spoil_hundredth_hash(struct buffer *payload)
{
    struct cursor in = cursor_over(payload->data, payload->size);
    get_varint(&in, UINT64_MAX);
    payload->data[payload->size - in.left + 100 * sizeof(uint64_t)] ^= 1;
    return true;
}

static bool cut_last_byte(struct buffer *payload)
{
    payload->size--;
    return true;
}

TEST(a_sound_batch)
{
    record_batch();
    const char *verdict = verified("whole.karst");
    assert_contains(verdict, "whole.karst: ok, 25,000 games");
    assert_contains(sh_ok("cat whole.karst | karst verify --threads 3 /dev/stdin"),
                    strstr(verdict, ": ok"));

    sh_ok("karst sim wumpus --games 300 --sweep pits=0..2 --max-turns 3 --record swept.karst");
    assert_contains(verified("--paranoid swept.karst"), "ok, 900 games");
}

TEST(the_first_of_several_faults_is_reported)
{
    record_batch();
    edit_recording("whole.karst", "late.karst", RECORD_BLOCK, 1, spoil_hundredth_hash);
    edit_recording("late.karst", "twice.karst", RECORD_BLOCK, 2, cut_last_byte);
    edit_recording("whole.karst", "early.karst", RECORD_BLOCK, EVERY_RECORD, spoil_hundredth_hash);
    assert_contains(verified("early.karst"), "diverged in game 100: ");
    assert_contains(verified("--json twice.karst"), "diverged");
}

TEST(damage_anywhere_in_a_batch)
{
    record_batch();
    edit_recording("whole.karst", "block.karst", RECORD_BLOCK, 1, cut_last_byte);
    edit_recording("whole.karst", "short.karst", RECORD_BLOCK, 1, drop_record);
    struct buffer bytes = file_read("whole.karst");
    file_write("torn.karst", bytes.data, bytes.size * 3 / 4);
    bytes.data[bytes.size * 3 / 4] ^= 1;
    file_write("flipped.karst", bytes.data, bytes.size);
    assert_contains(verified("--json block.karst"), "damaged");
    assert_contains(verified("--json short.karst"), "damaged");
    assert_contains(verified("--json flipped.karst"), "damaged");
    assert_contains(verified("torn.karst"), "unfinished");
}

TEST(a_folder_comes_out_in_order)
{
    sh_ok("cp -r \"$KARST_SOURCE/tests/golden\" games && echo junk > games/junk.karst && "
          "for i in 1 2 3; do karst sim wumpus --games ${i}00 --record games/batch$i.karst; done");
    assert_contains(verified("games nothing.karst"), "junk.karst: damaged");
    assert_contains(verified("--json nothing.karst games"), "unreadable");
}

/* Who begins a game of this Pig depends on how many games the process has begun. */
TEST(a_loaded_game_is_replayed_in_order)
{
    sh_ok(
        "karst --load \"$KARST_BUILD/pig-global.so\" sim pig --games 20000 --threads 1 --record a.karst");
    assert_contains(verified("--load \"$KARST_BUILD/pig-global.so\" a.karst"), "ok, 20,000 games");
}
