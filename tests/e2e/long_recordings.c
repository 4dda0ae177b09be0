/* The commands, on recordings that are long enough to have keyframes. */
#include <unistd.h>

#include "recorder/keyframe.h"
#include "tests/support/hunts.h"
#include "tests/support/long_games.h"
#include "tests/support/wander.h"

enum { LONG = 2 * KEYFRAME_MIN_INTERVAL + 2500 };

TEST(a_resumed_game_tells_its_last_turns_and_says_so)
{
    wander_record("a.karst", LONG);
    struct ran ran = sh("karst play --resume a.karst > told && grep -c '^> ' told");
    assert_string_equal(ran.out, "2000\n");
    assert_contains(ran.err, "(These are the last 2,000 turns of 10,692. See them all with: "
                             "karst replay a.karst)");
    sh_ok("karst replay a.karst | tail -n $(wc -l < told) | cmp - told");

    ran = sh("karst play --resume a.karst --at 2000 -o b.karst");
    assert_lacks(ran.err, "These are the last");
    assert_string_equal(ran.out, sh_ok("karst replay b.karst"));
}

/* The advisor learns from the turns that are not told, too. */
TEST(a_hint_in_a_long_game_knows_all_of_it)
{
    wander_then_pace("a.karst", 60, LONG);
    sh_ok("karst export a.karst | tail -n +2002 | sed 's/.*\\[\"\\(.*\\)\"\\].*/\\1/' > moves");
    const char *unbroken = sh_ok("(cat moves; echo hint) | karst play --resume a.karst --at 2000 "
                                 "-o b.karst 2>&1 > /dev/null | sed '1d;$d'");
    assert_contains(unbroken, "The sage would: ");
    assert_string_equal(
        sh_ok("echo hint | karst play --resume a.karst 2>&1 > /dev/null | sed '1,2d;$d'"),
        unbroken);
    assert_string_equal(digest_of("a.karst"), digest_of("b.karst"));
}

TEST(inspecting_a_turn_gives_the_same_with_keyframes_or_without_or_from_a_pipe)
{
    wander_record("a.karst", LONG);
    edit_recording("a.karst", "bare.karst", RECORD_KEYFRAME, EVERY_RECORD, drop_record);
    static const int turns[] = {0, KEYFRAME_MIN_INTERVAL, KEYFRAME_MIN_INTERVAL + 1, LONG};
    for (size_t i = 0; i < COUNT(turns); i++) {
        const char *keyed = sh_ok("karst inspect a.karst --turn %d", turns[i]);
        assert_contains(keyed, digest_of("a.karst"));
        assert_string_equal(sh_ok("karst inspect bare.karst --turn %d", turns[i]), keyed);
        assert_string_equal(sh_ok("cat a.karst | karst inspect /dev/stdin --turn %d", turns[i]),
                            keyed);
    }
    assert_contains(sh_trouble("karst inspect a.karst --turn 20000"), "the last is 10692");
}

TEST(only_what_trusts_no_keyframe_sees_a_wrong_hash_before_one)
{
    wander_record("good.karst", LONG);
    edit_recording("good.karst", "a.karst", RECORD_STEP, 499, flip_last_bit);
    sh_ok("karst inspect a.karst --turn 5000");
    assert_int_equal(sh("karst inspect a.karst --turn 600").status, 1);
    assert_int_equal(sh("karst inspect a.karst").status, 1);
    assert_int_equal(sh("karst verify a.karst").status, 1);
    assert_contains(sh("karst list --json a.karst").out, "\"diverged\"");

    /* The hunt's map needs every turn, so a resume meets it too. */
    struct ran ran = sh("karst play --resume a.karst -o b.karst");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "go on from the last good turn with --at 499");
    assert_string_equal(ran.out, "");
    assert_int_not_equal(access("b.karst", F_OK), 0);
    sh_ok("karst play --resume a.karst --at 499 -o b.karst && karst verify b.karst");
}

TEST(verify_says_how_to_be_rid_of_a_wrong_keyframe)
{
    wander_record("good.karst", LONG);
    edit_recording("good.karst", "a.karst", RECORD_KEYFRAME, 1, flip_last_bit);
    struct ran ran = sh("karst verify a.karst");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.out, "damaged: byte ");
    assert_contains(ran.out, "the keyframe of turn 8192 is not the state that the steps give");
    sh_ok("karst diff a.karst good.karst");
    sh_ok("%s", rest_of_line(ran.out, "To rescue every turn: "));
    assert_string_equal(digest_of("rescued.karst"), digest_of("good.karst"));
}

TEST(an_export_has_no_keyframes_and_an_import_writes_them_anew)
{
    wander_record("a.karst", LONG);
    assert_string_equal(sh_ok("karst export a.karst > a.jsonl && wc -l < a.jsonl"),
                        test_format("%d\n", LONG + 1));
    sh_ok("karst import a.jsonl -o b.karst");
    assert_int_equal(find_records("b.karst", RECORD_KEYFRAME).count, 2);
    assert_string_equal(digest_of("b.karst"), digest_of("a.karst"));
}
