/* Looking into recordings, and getting games in and out as text. */
#include <unistd.h>

#include "tests/support/hunts.h"

TEST(export_and_import_keep_the_digest)
{
    play_typing("/show\n/set room 8\nhint\n" HUNT,
                "--seed 18446744073709551615 --wizard --players 'Zoë,b\"o' -o a.karst");
    sh_ok("karst play delve --seed word --players 3 --bot pathfinder -o b.karst");
    sh_ok(
        "for g in a b; do karst export $g.karst -o $g.jsonl && karst import $g.jsonl -o $g$g.karst || exit; done");
    assert_string_equal(digest_of("aa.karst"), digest_of("a.karst"));
    assert_string_equal(digest_of("bb.karst"), digest_of("b.karst"));
    assert_string_equal(json_text_at(sh_json("karst inspect aa.karst --json"), "seed"),
                        "18446744073709551615");
}

TEST(a_party_that_diverged_on_its_last_turn_imports_as_diverged)
{
    sh_ok("karst radio --players ana,bo --runs 1 --tamper 1:14:made.rare=9 --save .");
    sh_ok("karst export seat0.karst -o a.jsonl && karst import a.jsonl -o a.karst");
    assert_contains(file_text("a.jsonl"), "{\"end\": \"diverged\", \"outcome\": \"wiped\"");
    assert_string_equal(sh_ok("karst export a.karst --format jsonl"), file_text("a.jsonl"));
}

TEST(a_log_without_an_end_line_gets_one_if_its_game_is_over)
{
    file_put("a.jsonl", "{\"game\": \"wumpus\", \"seed\": 4}\n{\"input\": \"climb\"}\n");
    sh_ok("karst import a.jsonl -o a.karst");
    assert_contains(sh_ok("karst export a.karst --format jsonl"), "{\"end\": \"finished\"");
}

TEST(a_log_typed_by_hand_imports)
{
    file_put(
        "hand.jsonl",
        "{\"game\": \"wumpus\", \"seed\": 4}\r\n\r\n# into the bats\r\n"
        "{\"inputs\": [\"M9\"]}\n{\"input\": 8}\n{\"turn\": 3, \"input\": \"move 9\"}\n{\"inputs\": \"6\"}");
    sh_ok("karst import hand.jsonl -o a.karst");
    assert_string_equal(digest_of("a.karst"), digest_after(HUNT_TO_TURN_4, "--seed 4"));
}

TEST(a_log_imports_however_its_json_is_laid_out)
{
    static const char *const layouts[] = {
        "python3 -m json.tool --json-lines a.jsonl",
        "(echo '['; sed '$!s/$/,/' a.jsonl; echo ']') | python3 -m json.tool | iconv -t UTF-16",
        "printf '[%s]' \"$(paste -s -d , a.jsonl)\"",
        "sed 's/\"[a-z_]*\":/\\U&/g; s/RULES_VERSION/rulesVersion/' a.jsonl",
    };
    sh_ok(
        "karst play delve --seed 1 --players Zoë,bo,cy --bot veteran -o a.karst && karst export a.karst -o a.jsonl");
    require(file_read("a.jsonl").size > TEXT_MAX_LINE);
    for (size_t i = 0; i < COUNT(layouts); i++) {
        sh_ok("%s | karst import - -o b.karst --force", layouts[i]);
        assert_string_equal(digest_of("b.karst"), digest_of("a.karst"));
    }
}

TEST(a_bad_log_is_refused_with_its_line_and_replaces_nothing)
{
    static const char *const cases[][2] = {
        {"{\"input\": \"m 2\"}", "bad.jsonl:2: No tunnel leads"},
        {"{\"imput\": \"m 9\"}", "did you mean 'input'"},
        {"{\"turn\": 2, \"input\": \"m 9\"}", "this is turn 1"},
        {"{\n\"input\": \"m 2\"\n}", "bad.jsonl:2: No tunnel leads"},
        {"{\"input\": \"m 9\"\n{\"input\": 8}", "bad.jsonl:3: the object that begins on line 2"},
        {"{\"input\": 9, \"Input\": 7}", "'input' is given twice"},
        {"[{\"input\": 9},", "cut short"},
        {"m 9", "bad.jsonl:2: each line is one JSON object"},
        {"{\"input\": \"climb\"}\n{\"input\": \"climb\"}", "bad.jsonl:3: the game was over"},
        {"{\"end\": \"abandoned\"}\n{\"end\": \"finished\"}",
         "bad.jsonl:3: the log has had its end"},
    };
    file_put("kept", "precious");
    for (size_t i = 0; i < COUNT(cases); i++) {
        file_put("bad.jsonl",
                 test_format("{\"game\": \"wumpus\", \"seed\": \"4\"}\n%s\n", cases[i][0]));
        assert_contains(sh_trouble("karst import bad.jsonl -o kept --force"), cases[i][1]);
    }
    file_put("bad.jsonl",
             "{\"game\": \"wumpus\", \"seed\": \"4\"}\n{\"input\": \"m 9\", \"hash\": \"00\"}\n");
    assert_int_equal(sh("karst import bad.jsonl -o kept --force").status, 1);
    assert_string_equal(sh_ok("cat kept*"), "precious");
}

TEST(inspect_shows_any_turn)
{
    play_typing(HUNT, "--seed 4 -o a.karst");
    json_t *last = sh_json("karst inspect a.karst --json"),
           *first = sh_json("karst inspect a.karst --json --turn 0");
    assert_true(json_number_at(last, "turn") == 10 && json_number_at(first, "turns") == 10);
    assert_true(json_number_at(first, "state.room") == 8 &&
                json_number_at(first, "state.wumpus") == 13);
    assert_string_equal(json_text_at(first, "outcome"), "pit");
    assert_string_equal(json_text_at(first, "digest"), digest_of("a.karst"));
    assert_string_equal(json_text_at(last, "settings.wumpus_moves"), "9/16");
    assert_true(json_is_null(json_at(last, "players.0.bot")));
    assert_contains(sh_trouble("karst inspect a.karst --turn 11"), "the last is 10");
    assert_contains(sh_trouble("karst inspect a.karst --game 1"), "holds 1 game");
}

TEST(draws_and_fields_are_printed_turn_by_turn)
{
    play_typing(HUNT, "--seed 4 -o a.karst");
    const char *trace = sh_ok("karst replay a.karst --trace"),
               *fields = sh_ok("karst replay a.karst --fields");
    assert_contains(trace, "# turn 0\nbelow(20)=10 @ deal(rules.c:");
    assert_contains(trace, "# turn 2\n# turn 3\nbelow(19)=6 @ arrive(");
    assert_contains(fields, "# turn 1\nseat=0\nroom=1\n");
    assert_contains(fields, "# turn 10\n");
    assert_lacks(fields, "# turn 11");
}

TEST(a_cast_is_the_transcript_with_times)
{
    const char *transcript = play_typing(HUNT, "--seed 4 -o a.karst").out, *shown = "";
    assert_true(
        json_number_at(sh_json("karst export a.karst -o a.cast && cat a.cast"), "version") == 2);
    double before = 0;
    for (char *line = strtok(test_format("%s", sh_ok("tail -n +2 a.cast")), "\n"); line;
         line = strtok(NULL, "\n")) {
        double at;
        const char *kind, *text;
        json_t *frame = json_loads(line, 0, NULL);
        require(json_unpack(frame, "[Fss!]", &at, &kind, &text) == 0 && at >= before &&
                !strcmp(kind, "o"));
        shown = test_format("%s%s", shown, text);
        before = at;
        json_decref(frame);
    }
    file_put("shown", shown);
    assert_string_equal(sh_ok("tr -d '\\r\\033' < shown | sed 's/\\[[01]m//g'"), transcript);
}

TEST(a_game_replays_the_same_after_another_in_one_process)
{
    sh_ok("karst play --seed 1 --rules wump --bot nose -o a.karst");
    sh_ok("karst play --seed 2 --set rooms=50 --bot wild -o b.karst");
    const char *once = sh_ok("karst verify a.karst"), *other = sh_ok("karst verify b.karst");
    assert_string_equal(sh_ok("karst verify a.karst b.karst a.karst"),
                        test_format("%s%s%s", once, other, once));
}

TEST(a_game_with_secrets_is_told_from_the_seat_that_is_asked_for)
{
    const char *karst = test_format("karst --load %s/frogs.so", getenv("KARST_BUILD"));
    sh_ok("%s play frogs --seed 1 --players 2 --bot random -o a.karst", karst);
    const char *onlooker = sh_ok("%s replay a.karst", karst);
    assert_contains(onlooker, "random> (a secret move)");
    assert_contains(onlooker, "random 2> (a secret move)");
    assert_lacks(onlooker, "You draw");

    const char *second = sh_ok("%s replay a.karst --seat 1", karst);
    assert_contains(second, "random> (a secret move)");
    assert_lacks(second, "random 2> (a secret move)");
    assert_contains(second, "\nYou draw");
    assert_string_equal(sh_ok("%s export a.karst --format txt --seat 1", karst), second);
    assert_contains(sh_ok("%s export a.karst --format cast", karst), "2> (a secret move)");
    assert_lacks(sh_ok("%s export a.karst --format cast --seat 1", karst), "2> (a secret move)");

    const char *revealed = sh_ok("%s export a.karst --format txt --reveal", karst);
    assert_lacks(revealed, "(a secret move)");
    assert_contains(revealed, "\n[You draw");
    assert_contains(sh_trouble("%s replay a.karst --seat 2", karst), "there is no seat 2");
    assert_contains(sh_trouble("%s export a.karst --seat 0", karst), "every input");
}

static void record_walk(int turns)
{
    sh_ok(
        "yes 'm 10\nm 11' | head -%d | karst play --seed 1 --set 'pits=0 bats=0' -o a.karst --force",
        turns);
}

TEST(a_page_has_all_of_a_short_game_wherever_it_opens)
{
    if (!WITH_WEB)
        skip();
    record_walk(300);
    struct ran ran = sh("karst export a.karst --format html --at 290");
    assert_contains(ran.out, "\"first\":0,");
    assert_string_equal(ran.err, "");
    record_walk(2100);
    assert_contains(sh("karst export a.karst --format html --at 2090").err,
                    "turns 1,890 to 2,100 of 2,100");
}

TEST(exporting_a_batch_says_which_game_it_is)
{
    sh_ok("karst sim wumpus --games 30 --record a.karst");
    assert_contains(sh("karst export a.karst").err, "holds 30 games, and this is only the first");
    assert_string_equal(sh_ok("karst export a.karst --game 0 2>&1 > /dev/null"), "");
}

TEST(a_draft_that_a_crash_left_goes_when_its_file_is_next_written)
{
    play_typing(HUNT, "--seed 4 -o a.karst");
    sh_ok("sh -c 'touch a.txt.$$.part b.txt.$$.part'; touch a.txt.%d.part", (int)getpid());
    sh_ok("karst export a.karst -o a.txt");
    assert_string_equal(sh_ok("ls a.txt.*"), test_format("a.txt.%d.part\n", (int)getpid()));
    sh_ok("ls b.txt.*.part");
}

TEST(a_diverged_or_damaged_game_is_exported_as_far_as_it_goes)
{
    sh_ok("karst radio --players ana,bo --runs 1 --tamper '1:6:monsters[0].hp=1' --save .");
    assert_int_equal(sh("karst export seat1.karst -o a.jsonl").status, 1);
    assert_contains(sh_ok("karst import a.jsonl -o a.karst && karst verify a.karst --json"),
                    "\"turns\": 5");
    if (WITH_WEB) {
        assert_contains(sh("karst export seat1.karst -o a.html").err, "as far as it can be");
        assert_contains(file_text("a.html"), "\"trouble\":\"turn 6");
    }

    struct buffer file = file_read("seat0.karst");
    file.data[file.size - 3] ^= 1;
    file_write("late.karst", file.data, file.size);
    assert_contains(sh_trouble("karst export late.karst -o a.txt"), "checksum");
    assert_contains(file_text("a.txt"), "14 left");
    file.data[20] ^= 1;
    file_write("early.karst", file.data, file.size);
    sh_trouble("karst export early.karst -o a.txt --force");
    assert_contains(file_text("a.txt"), "14 left");
}
