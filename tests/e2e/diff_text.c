/* diff --traces and diff --states, through the program. */
#include "tests/support/shell.h"

static const char foreign[] = "# turn 0\n"
                              "rn2(4)=1 @ shuffle(deck.c:10)\n"
                              ">enter @ main(main.c:3)\n"
                              "roll(2, max(3,4))=5 @ Orc::swing(orc.cpp:77)\n"
                              "# turn 1\n"
                              "^note[1@2,3 hp=4]\n"
                              "rnd(6)=2 @ nh.heal(rooms.lua:9)\n";

TEST(a_trace_is_the_same_whatever_its_line_numbers_and_other_lines)
{
    file_put("a", foreign);
    sh_ok("sed 's/:[0-9]*)/:1)/; /^[>^]/d' a > b");
    assert_string_equal(sh_ok("karst diff --traces a b"),
                        "The two traces are the same: 3 draws.\n");
    sh_ok("sed 's/$/\\r/' a | iconv -t UTF-16 | karst diff --traces - b");
    assert_true(json_is_null(json_at(sh_json("karst diff --traces a b --json"), "first")));
}

TEST(the_first_difference_is_shown_in_context)
{
    file_put("a", foreign);
    sh_ok("sed 's/rnd(6)=2/rn2(9)=0 @ sparkle(fx.c:5)\\nrnd(6)=4/' a > b");
    struct ran ran = sh("karst diff --traces a b");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "The traces part after 2 draws, in turn 1: 1 extra, 1 changed.");
    assert_contains(ran.out, "  4  4    roll(2, max(3,4))=5 @ Orc::swing(orc.cpp:77)\n"
                             "     7  + rn2(9)=0 @ sparkle(fx.c:5)\n"
                             "  7  8  ~ rnd(6)=2 @ nh.heal(rooms.lua:9)               4 in B\n");
    assert_contains(sh("karst diff --traces a b --json").out,
                    "{\"same\": false, \"first\": 2, \"turn\": 1, \"extra\": 1, \"missing\": 0, "
                    "\"moved\": 0, \"changed\": 1, ");
    json_t *json = sh_json("karst diff --traces a b --json --ignore sparkle");
    assert_string_equal(json_text_at(json, "sites.0.function"), "nh.heal");
    sh_ok("karst diff --traces a b --ignore x,sparkle --ignore nh.heal");
}

TEST(folders_rank_functions_across_all_their_pairs)
{
    file_put("trace", foreign);
    sh_ok("mkdir old new; for f in 1 2 3 4; do cp trace old/$f; done; cp trace new/1;"
          "sed /shuffle/d trace > new/2; sed '/swing/d; /shuffle/d' trace > new/3");
    json_t *json = sh_json("karst diff --traces old new --json");
    assert_int_equal(json_number_at(json, "missing"), 3);
    assert_string_equal(json_text_at(json, "sites.0.function"), "shuffle");
    assert_int_equal(json_number_at(json, "sites.0.count"), 2);
    assert_string_equal(json_text_at(json, "pairs.2.file"), "3");
    assert_string_equal(json_text_at(json, "unpaired.0"), "old/4");
    assert_contains(sh("karst diff --traces old new").out, "2 of 3 pairs of traces differ.");
    sh_ok("karst diff --traces old old");
    assert_contains(sh_trouble("karst diff --traces old trace"),
                    "old is a folder and trace is not");
}

TEST(states_give_the_first_turn_that_differs)
{
    file_put("a", "# turn 0\nhp=5\nx=1\n# turn 1\nhp=4\nx=1.5\nmood=calm\n# turn 2\nhp=3\n");
    file_put("b", "# turn 0\nx = 1\nhp=5\nhello\n# turn 1\nx=2.5\nhp=9\ny=0\n# turn 2\nhp=0\n");
    struct ran ran = sh("karst diff --states a b --json");
    assert_int_equal(ran.status, 1);
    assert_string_equal(ran.out, "{\"same\": false, \"turn\": 1, \"cause\": \"state\", \"fields\": "
                                 "[{\"path\": \"hp\", \"a\": 4, \"b\": 9}, "
                                 "{\"path\": \"x\", \"a\": \"1.5\", \"b\": \"2.5\"}, "
                                 "{\"path\": \"mood\", \"a\": \"calm\", \"b\": null}, "
                                 "{\"path\": \"y\", \"a\": null, \"b\": 0}], "
                                 "\"blame\": [], \"draws\": null}\n");
    assert_contains(sh("karst diff --states a b").out, "Turn 1: 4 fields differ.");

    assert_contains(sh_ok("karst diff --states a a"), "the same, in all 3 marked turns");
    json_t *json = sh_json("head -7 a | karst diff --states a - --json");
    assert_string_equal(json_text_at(json, "cause"), "length");
    assert_int_equal(json_number_at(json, "turn"), 2);
}

TEST(what_replay_prints_is_what_diff_reads)
{
    sh_ok("for s in 1 2; do karst play delve --seed $s --bot pathfinder -o $s.karst < /dev/null &&"
          " karst replay $s.karst --trace > $s.trace && karst replay $s.karst --fields > $s.fields;"
          "done");
    sh_ok("karst diff --traces 1.trace 1.trace && karst diff --states 1.fields 1.fields");
    assert_int_equal(json_number_at(sh_json("karst diff --traces [12].trace --json"), "turn"), 0);
    assert_int_equal(json_number_at(sh_json("karst diff --states [12].fields --json"), "turn"), 0);
}

TEST(the_wrong_kind_of_file_is_refused)
{
    file_put("a", foreign);
    file_put("notes", "bring a lamp\n");
    assert_contains(sh_trouble("karst diff --traces a notes"), "notes holds no draws");
    assert_contains(sh_trouble("karst diff --states notes notes"), "notes holds no fields");
    assert_contains(sh_trouble("karst diff --traces a gone"), "gone");
    assert_contains(sh_trouble("karst diff --traces a"), "compares two files");
    assert_contains(sh_trouble("karst diff a a --ignore f"), "--ignore goes with --traces");
    assert_contains(sh_trouble("karst diff a a"), "--traces");
}

TEST(text_from_the_files_stays_text)
{
    file_put("a", "d(1)=1 @ f\x1b[2J(x.c:1)\nname=\x1b[2J\n");
    file_put("b", "d(1)=2 @ f\x1b[2J(x.c:1)\nname=\xff\n");
    const char *out = sh("karst diff --traces a b; karst diff --states a b").out;
    assert_lacks(out, "\x1b");
    assert_contains(out, "f\\x1b[2J");
    assert_string_equal(json_text_at(sh_json("karst diff --states a b --json"), "fields.1.b"),
                        "\\xff");
}
