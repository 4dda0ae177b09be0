/* The comparisons of text files, through the program. */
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
    const char *out = sh_ok("karst diff --traces a b");
    assert_contains(out, "The two traces are the same: 3 draws.\n");
    assert_contains(out,
                    "not understood as draws, and passed over: 2 lines in a, the first at line 3");
    assert_contains(out, "the lines that were not understood differ");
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
                                 "\"blame\": [], \"draws\": null, \"line_a\": 5, \"line_b\": 7, "
                                 "\"unread\": [0, 1]}\n");
    assert_contains(ran.err, "line 4 of b is no field, and differs too: hello");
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
    assert_contains(sh_trouble("karst diff a gone"), "gone cannot be read");
    assert_contains(sh_trouble("karst diff --traces a"), "compares two files");
    assert_contains(sh_trouble("karst diff a --ignore f"), "--ignore goes with --traces");
    assert_contains(sh_trouble("karst diff a a --seed 1"), "--seed goes with --audit");
    assert_contains(sh_trouble("karst diff a a --logs --states"), "not both");
    assert_contains(sh_trouble("karst diff a a a"), "--logs");
    assert_contains(sh_trouble("karst diff --audit mt19937 a"), "isaac64");
    assert_contains(sh_trouble("karst diff --audit isaac64 notes"), "no draws that can be checked");
    sh_ok("karst play --seed 4 -o game < /dev/null");
    assert_contains(sh_trouble("karst diff --logs game a"), "game is a recording");
}

TEST(nothing_is_never_the_same_as_nothing)
{
    file_put("marks", "# turn 1\n# turn 2\n");
    file_put("empty", "\n");
    assert_contains(sh_trouble("karst diff --traces marks marks"), "holds no draws");
    assert_contains(sh_trouble("karst diff --states marks marks"), "holds no fields");
    assert_contains(sh_trouble("karst diff --logs empty empty"), "no lines");
    file_put("a", "# turn 1\nhp=1\n");
    file_put("b", "# turn 2\nhp=1\n");
    assert_contains(sh("karst diff --states a b").out, "no turn in common");
}

TEST(logs_in_the_shapes_of_other_programs_get_the_right_answers)
{
    static const struct {
        const char *pair, *flags;
        int status;
        const char *answer;
    } cases[] = {
        {"unread-lines", "--states", 1, "2.txt  3  8004  ADD R0,R1         R0:00 R1:06"},
        {"unread-lines", "--states --json", 1, "\"line_a\": 3, \"line_b\": 3, \"unread\": [3, 3]"},
        {"unread-lines", "--logs --json", 1,
         "{\"same\": false, \"line_a\": 3, \"line_b\": 3, "
         "\"fields\": [{\"path\": \"R1\", \"a\": \"07\", \"b\": \"06\"}]}"},
        {"unread-lines", "", 1, "Comparing with --logs"},
        {"unread-draws", "--traces", 1, "after 1 draw: 1 changed."},
        {"shifted-marks", "--traces", 0, "the turn numbers differ, first as 1 against 2"},
        {"later-start", "--states --json", 1,
         "\"turn\": 12, \"cause\": \"state\", "
         "\"fields\": [{\"path\": \"grain\", \"a\": 7, \"b\": 6}]"},
        {"later-start", "", 1, "Comparing with --states"},
        {"line-only-site", "--traces", 0, "the same: 2 draws"},
        {"numbered-draws", "--traces", 1, "after 1 draw: 1 changed."},
        {"numbered-draws", "", 1, "Comparing with --traces"},
        {"local-field", "--states --ignore machine --json", 1,
         "\"turn\": 2, \"cause\": \"state\", "
         "\"fields\": [{\"path\": \"gold\", \"a\": 12, \"b\": 13}]"},
        {"local-field", "--states --ignore 'ma*,g?ld'", 0, "ignored as asked: 3 lines"},
        {"no-place", "--states --json", 1, "\"line_a\": 5, \"line_b\": 5"},
        {"odd-mark", "--states", 1, "Turn 00b1f1: 1 field differs."},
        {"odd-mark", "--states --json", 1, "\"turn\": \"00b1f1\""},
        {"stray-line", "--traces", 1, "after 0 draws: 1 changed."},
        {"stray-line", "--traces --json", 1, "\"unread\": [1, 1]"},
    };
    sh_ok("cp %s/* .", source_path("tests/data/diff"));
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct ran ran = sh("karst diff %s %s.[12].txt", cases[i].flags, cases[i].pair);
        assert_contains(ran.out, cases[i].answer);
        assert_int_equal(ran.status, cases[i].status);
    }
}

TEST(draws_among_other_values_are_not_taken_for_a_trace)
{
    file_put("a", "PC:0100 A:03 read(FF00)=12\n");
    assert_contains(sh("sed s/03/04/ a | karst diff a - --json").out, "\"path\": \"A\"");
    file_put("a", "[12:00:01] RNG: roll(6)=2\n");
    assert_contains(sh_ok("karst diff a a"), "Comparing with --traces");
}

TEST(a_long_line_or_a_tail_of_zeros_is_one_more_line)
{
    sh_ok("for n in 1 2; do { head -c 3000000 /dev/zero | tr '\\0' x; echo $n; echo 'd(6)=1';"
          " echo \"d(6)=$n\"; head -c 5000 /dev/zero; } > $n; done");
    assert_contains(sh("karst diff --traces 1 2 --json").out, "\"changed\": 1,");
    assert_contains(sh("karst diff --traces 1 2 --json").out, "\"unread\": [2, 2]");
    assert_contains(sh("karst diff --logs 1 2").out, "differ at line 1.");
    assert_contains(sh("head -3 1 | karst diff --logs 1 -").out, "[5000 zero bytes]");
    sh_ok("karst diff --logs 1 - < 1");
}

TEST(states_are_compared_in_the_turns_that_both_have)
{
    file_put("a", "# turn 8\nhp=1\n# turn 9\nhp=2\n# turn 10\nhp=3\n# turn 11 sum=5\nhp=4\n");
    const char *out = sh_ok("sed '1,2d; 5,6d' a | karst diff --states a -");
    assert_contains(out, "the same in the 2 marked turns that both have");
    assert_contains(out, "only one dump has them: 2 turns in a, the first at line 1");
    assert_contains(sh_ok("sed 's/hp=2/  hp = 2/' a | karst diff --states a -"),
                    "passed over other spacing: 1 line in a, at line 4");
    assert_contains(sh("sed s/sum=5/sum=6/ a | karst diff --states a - --json").out,
                    "\"unread\", ");
}

TEST(logs_show_the_lines_before_and_say_what_was_passed_over)
{
    sh_ok("seq 100 | sed 's/.*/PC:& T:&/' > a");
    struct ran ran = sh("sed '1,10d; s/T:/T:1/; s/PC:50/PC:0/' a | karst diff a - --ignore T");
    assert_contains(ran.out, "differ at line 50 of a and line 40 of -.");
    assert_contains(ran.out, "     49  PC:49 T:49\n  a  50  PC:50 T:50\n  -  40  PC:0 T:150\n");
    assert_contains(ran.out, "- starts later: its line 1 is line 11 of a.");
    assert_contains(ran.out, "to be ignored: 39 lines in a");
    assert_contains(sh("sed 20,22d a | karst diff a -").out, "a has 3 lines there that - lacks.");
    assert_contains(sh("head -7 a | karst diff a -").out, "- ends, and a goes on at line 8.");
    sh_ok("sed 's/$/\\r/' a | iconv -t UTF-16 | karst diff a -");
}

TEST(an_ignored_line_is_counted_in_the_log_that_has_it)
{
    file_put("a", "x=1\nx=2\n");
    file_put("b", "x=1\n\nT=5\nx=2\n");
    assert_contains(sh_ok("karst diff --logs a b --ignore T"), "ignored: 1 line in b, at line 3");
}

TEST(a_line_of_spaces_is_blank_even_where_both_logs_have_it)
{
    file_put("a", "x=1\n  \n\t\nx=2\n \nx=3\n");
    assert_contains(sh_ok("karst diff --logs a a"), "the same: 3 lines.");
    assert_contains(sh("sed s/3/4/ a | karst diff --logs a -").out, "  4  x=2\n  a  6  x=3\n");
}

TEST(an_audit_names_the_seed_the_skips_and_the_wrong_results)
{
    struct karst_isaac64 generator;
    FILE *file = fopen("trace", "w");
    require(file);
    karst_isaac64_seed(&generator, 77);
    for (int i = 0; i < 200; i++)
        fprintf(file, "rn2(1000)=%d\n", (int)(karst_isaac64_next(&generator) % 1000));
    fclose(file);
    assert_contains(sh_ok("karst diff --audit isaac64 trace"), "with seed 77: 200 draws.");
    sh_ok("sed -i '51,60d; 101s/=.*/=1000/' trace");
    struct ran ran = sh("karst diff --audit isaac64 trace --json");
    assert_int_equal(ran.status, 1);
    assert_string_equal(ran.out, "{\"ok\": false, \"draws\": 190, \"skipped\": 10, \"skips\": "
                                 "[{\"before\": 50, \"count\": 10}], \"wrong\": [90]}\n");
    assert_contains(ran.err, "seed 77");
    assert_contains(sh("karst diff --audit isaac64 --seed 77 trace").out,
                    "skip 10 outputs before it");
}

TEST(text_from_the_files_stays_text)
{
    file_put("a", "d(1)=1 @ f\x1b[2J(x.c:1)\nname=\x1b[2J\n");
    file_put("b", "d(1)=2 @ f\x1b[2J(x.c:1)\nname=\xff\n");
    const char *out =
        sh("karst diff --traces a b; karst diff --states a b; karst diff --logs a b").out;
    assert_lacks(out, "\x1b");
    assert_contains(out, "f\\x1b[2J");
    assert_string_equal(json_text_at(sh_json("karst diff --states a b --json"), "fields.1.b"),
                        "\\xff");
}
