#include "core/dice.h"
#include "replay/diff/logs/logs.h"
#include "replay/diff/states.h"
#include "replay/diff/trace.h"
#include "tests/support/shell.h"

static const char *const nothing[] = {NULL};

static void open_texts(struct log_reader readers[2], const char *a, const char *b)
{
    file_put("a", a);
    file_put("b", b);
    assert_ok(log_open_pair(readers, (const char *[]){"a", "b"}, &test_error));
}

/* "same", or the two lines' numbers and each value that differs. */
static const char *compared(const char *a, const char *b, const char *ignored)
{
    struct log_reader readers[2];
    struct logs_diff diff;
    open_texts(readers, a, b);
    assert_ok(logs_compare(readers, (const char *[]){ignored, NULL}, &diff, &test_error));
    const char *answer = test_format("%d %d", (int)diff.lines[A].number, (int)diff.lines[B].number);
    for (size_t i = 0; i < diff.changes.count; i++) {
        const struct value_change *change = &diff.changes.list[i];
        answer = test_format("%s | %s: %s ~ %s", answer, change->path,
                             change->values[A] ? change->values[A] : "-",
                             change->values[B] ? change->values[B] : "-");
    }
    logs_diff_free(&diff);
    log_close_pair(readers);
    return diff.same ? "same" : answer;
}

static const char *replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    require(at);
    return test_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

static const char nes[] = "C000  4C F5 C5  JMP $C5F5     A:00 P:24 PPU:  0, 21 CYC:7\n"
                          "C5F5  86 00     STX $00 = 11  A:00 P:26 PPU:100, 36 CYC:10\n";
static const char report[] = "Player: Ada (Linux 5.4)\nGame ID: 4c1f-0922 (Mod: Red Sands)\n"
                             "Sync for net frame 31 ------\nTraits:\n\t 236 tank Aim (5)\n"
                             "\t\t scan: 5\n\t\t pos: <1.5, 2, 3>\n\t\t heading: 4, square: 77\n";
static const char csv[] =
    "My run\ntick,name,hp,ms\n1,\"orc, big\",7,0.5\n2,elf,,0.7\n3,elf,4,0.1\n";
static const char json[] = "{\"t\":1,\"hero\":{\"pos\":[3,4],\"name\":\"a b\"},"
                           "\"foes\":[{\"hp\":1},{\"hp\":2}],\"bag\":[]}\n";

TEST(a_value_is_called_by_its_own_key_and_its_blocks)
{
    static const char *const cases[][4] = {
        {nes, "P:26", "P:27", "2 2 | P: 26 ~ 27"},
        {nes, "0, 21", "0, 22", "1 1 | PPU: 0, 21 ~ 0, 22"},
        {nes, "100, 36", "100,136", "2 2 | PPU: 100, 36 ~ 100,136"},
        {nes, "= 11", "= 12", "2 2 | column6: 11 ~ 12"},
        {"A:01 PC:0100 PCMEM:00,C3,13,02\n", "C3", "C4", "1 1 | PCMEM: 00,C3,13,02 ~ 00,C4,13,02"},
        {"nop A: 01 F: B0\n", "01", "02", "1 1 | A: 01 ~ 02"},
        {"R8 =0001 R9 =0002 [---Z-]\n", "0001", "0003", "1 1 | R8: 0001 ~ 0003"},
        {"ES =0000 0000ffff\n", "ffff", "fffe", "1 1 | ES: 0000 0000ffff ~ 0000 0000fffe"},
        {" x1/ra    0000 x2/sp    a000\n", "a000", "a004", "1 1 | x2/sp: a000 ~ a004"},
        {report, "4c1f", "4c20", "2 2 | Game ID: 4c1f-0922 ~ 4c20-0922"},
        {report, "(5)", "(6)", "5 5 | Sync for net frame 31/Traits/Aim: 5 ~ 6"},
        {report, "77", "78", "8 8 | Sync for net frame 31/Traits/236 tank Aim (5)/square: 77 ~ 78"},
        {"[side]\n[unit]\nhp=3\n[/unit]\ngold=4\n[/side]\n", "3", "5", "3 3 | side/unit/hp: 3 ~ 5"},
        {"[side]\n[unit]\nhp=3\n[/unit]\ngold=4\n[/side]\n", "4", "5", "5 5 | side/gold: 4 ~ 5"},
        {"[video]\nx=1\n[sound]\nx=2\n", "2", "3", "4 4 | sound/x: 2 ~ 3"},
        {"unit 7 {\nx 1\n}\nunit 8\n{\nx 2\n}\n", "2", "3", "6 6 | unit 8/x: 2 ~ 3"},
        {"<map>\n<unit hp=\"3\"/>\n</map>\n", "3", "4", "2 2 | map/hp: 3 ~ 4"},
        {"100 x=1\n 99 x=2\n", "x=2", "x=3", "2 2 | x: 2 ~ 3"},
        {csv, "big", "small", "3 3 | name: orc, big ~ orc, small"},
        {csv, "elf,,", "elf,6,", "4 4 | hp:  ~ 6"},
        {"tick  hp  x\n1  5  3\n2  5  4\n", "4", "6", "3 3 | x: 4 ~ 6"},
        {"t\thp\n1\t5\n\t6\n", "6", "7", "3 3 | hp: 6 ~ 7"},
        {"AF=01B0 FACE=3\n", "3", "4", "1 1 | FACE: 3 ~ 4"},
        {"LDA $0300,Y @ C000 = 89\n", "C000", "C001", "1 1 | column5: C000 ~ C001"},
        {"$t0=1 %eax: 2\n", "1 %eax: 2", "3 %eax: 4", "1 1 | $t0: 1 ~ 3 | %eax: 2 ~ 4"},
        {json, "4]", "5]", "1 1 | hero.pos[1]: 4 ~ 5"},
        {json, ":2", ":\"2\"", "1 1 | foes[1].hp: 2 ~ \"2\""},
        {json, "a b", "a  b", "1 1 | hero.name: a b ~ a  b"},
        {csv, "big\"", "big\"\"\"", "3 3 | name: orc, big ~ orc, big\"\""},
        {"dir=\"c:\\\\\" name=\"a b\"\n", "a b", "a  b", "1 1 | name: a b ~ a  b"},
        {"x=1 name='a b'\n", "a b", "a  b", "1 1 | name: 'a b' ~ 'a  b'"},
        {json, "[]", "{}", "1 1 | bag: [] ~ {}"},
        {"#  @ #\n", "  @ ", " @  ", "1 1 | line: #  @ # ~ # @  #"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(
            compared(cases[i][0], replaced(cases[i][0], cases[i][1], cases[i][2]), NULL),
            cases[i][3]);
}

TEST(ignoring_passes_over_what_is_named_and_no_more)
{
    static const char *const cases[][5] = {
        {nes, " PPU:  0, 21", "", "PPU", "same"},
        {nes, "P:24 PPU:  0", "P:25 PPU:  1", "PPU", "1 1 | P: 24 ~ 25"},
        {report, "Ada (Linux 5.4)", "Bo B (Windows NT 6)", "Player", "same"},
        {report, "Player: Ada (Linux 5.4)\n", "", "Player", "same"},
        {report, "\t\t scan: 5\n", "\t\t scan: 6\n\t\t more: 1\n", "Traits", "same"},
        {"frame: 1, seed: 5\n\thp: 3\n", "3", "4", "*seed*", "2 2 | frame: 1, seed: 5/hp: 3 ~ 4"},
        {"t=5 orc hits\n", "5 orc hits", "6 orc bites", "t", "1 1 | column2: hits ~ bites"},
        {"[2024-01-01 12:00:01] sync: 0b; 1a\n", "12:00", "13:10", "time", "same"},
        {"DEBUG loaded\nx=1\n", "DEBUG loaded\n", "", "DEBUG*", "same"},
        {"RTS R0:1 PC:2\n", "PC:2", "PC:3", "R*", "1 1 | PC: 2 ~ 3"},
        {csv, "0.7", "0.9", "ms", "same"},
        {json, ":2", ":3", "foes[*].hp", "same"},
        {json, "[3,4]", "{\"x\":[1]}", "hero", "same"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(
            compared(cases[i][0], replaced(cases[i][0], cases[i][1], cases[i][2]), cases[i][3]),
            cases[i][4]);
}

TEST(keys_and_columns_are_matched_by_name)
{
    assert_string_equal(compared("x,y\n1,2\n3,4\n", "y,x\n1,2\n3,4\n", NULL),
                        "2 2 | x: 1 ~ 2 | y: 2 ~ 1");
    assert_string_equal(compared("{\"a\":\"1\",\"b\":2}", "{\"b\":\"2\",\"a\":1}", NULL),
                        "1 1 | a: \"1\" ~ 1 | b: 2 ~ \"2\"");
    assert_string_equal(compared("{\"a\":1,\"b\":[2]}", "{\"b\": [2], \"a\": 1}", NULL), "same");
    assert_string_equal(compared("{\"a\":1,\"b\":2}", "{\"b\":1,\"a\":2}", NULL),
                        "1 1 | a: 1 ~ 2 | b: 2 ~ 1");
    assert_string_equal(compared("x,y\n1,2\n3,4\n", "\"y\";\"x\"\n2;1\n4;3\n", NULL), "same");
    assert_contains(compared("name,kind\norc,big\nelf,old\nant,red\n",
                             "name,kind\norc,big,x\nelf,old\nant,red\n", NULL),
                    "2 2 | ");
    assert_string_equal(compared("x,y\n1,2\n# done\n", "y,x\n2,1\n# done\n", NULL), "same");
    assert_string_equal(compared("ms,hp\n1,1\n3,5\n", "hp,ms\n1,1\n3,5\n", "ms"),
                        "3 3 | hp: 5 ~ 3");
}

TEST(a_later_start_is_found_and_a_changed_first_line_is_not_taken_for_one)
{
    const char *whole = "x=1\nx=2\nx=1\nx=3\nx=4\nx=5\n";
    assert_string_equal(compared(whole, "x=1\nx=2\nx=1\n", NULL), "4 0 | x: 3 ~ -");
    assert_string_equal(compared(whole, "x=3\nx=4\nx=5\n", NULL), "same");
    assert_string_equal(compared("x=2\nx=1\nx=3\nx=9\n", whole, NULL), "4 5 | x: 9 ~ 4");
    assert_string_equal(compared(whole, "x=5\nx=2\nx=1\nx=3\nx=4\nx=5\n", NULL), "1 1 | x: 1 ~ 5");
    assert_string_equal(compared(csv, "My run\ntick,name,hp,ms\n2,elf,,0.7\n3,elf,9,0.1\n", NULL),
                        "5 4 | hp: 4 ~ 9");
}

/* ---- Whatever is changed --------------------------------------------------------------------- */

static const char *generated_log(struct karst_dice *dice)
{
    static const char *const shapes[][4] = {
        {"# turn %d\n", "roll(6)=%d @ dig(mine.c:14)\n", "17 pick(9) = %d\n", "loaded %d maps\n"},
        {"# turn %d\n", "hp=%d\n", "players[1].x = %d\n", "[crate %d]\n"},
        {"8000  LDA #$0%d  A:00 T:5\n", "8002  NOP  A:%d PPU: 1, 2\n", "T:%d\n", "IRQ %d\n"},
        {"frame: %d\n", "\tunit %d (tank)\n", "\t\tpos: <%d, 2>\n", "\t\tT: %d, name: \"a b\"\n"},
        {"%d,orc,7\n", "2,\"elf, old\",%d\n", "3,,%d\n", "4,%d,x\n"},
        {"{\"T\":%d}\n", "{\"a\":[%d,2],\"b\":{}}\n", "{\"s\":\"x %d\",\"T\":1}\n", "[%d]\n"},
    };
    const char *const *shape = shapes[karst_below(dice, COUNT(shapes))];
    const char *log = "";
    for (int i = 0; i < 12; i++) {
        const char *line = shape[i % 4];
        int number = i % 4 == 0 ? i : (int)karst_below(dice, 10);
        log = test_format("%s%s", log, replaced(line, "%d", test_format("%d", number)));
    }
    return log;
}

/* Changes, adds or takes out a character, or takes out, doubles or moves a line. */
static const char *changed_log(struct karst_dice *dice, const char *log)
{
    static const char characters[] = "0179aT \t:=,[]{}()\"#@\n";
    int at = (int)karst_below(dice, (uint32_t)strlen(log));
    char character = characters[karst_below(dice, sizeof characters - 1)];
    uint32_t how = karst_below(dice, 6);
    if (how < 3)
        return test_format("%.*s%.*s%s", at, log, how != 0, &character, log + at + (how != 1));
    while (at > 0 && log[at - 1] != '\n')
        at--;
    const char *line = log + at, *rest = strchr(line, '\n') + 1;
    int size = (int)(rest - line);
    return test_format("%.*s%s%.*s", at + (how == 3 ? size : 0), log, how == 3 ? line : rest,
                       how == 4 ? size : 0, line);
}

/* What every mode reads alike: no blank lines, and no spaces at the end of a line. */
static const char *plain(const char *log)
{
    const char *result = "";
    struct slice text = slice_of(test_format("%s\n", log));
    for (struct slice line; (line = slice_take_filled_line(&text)).size > 0;)
        result = test_format("%s%.*s\n", result,
                             SLICE_ARGS(slice_between(line.at, slice_end(slice_trim(line)))));
    return result;
}

/* These three say whether a comparison calls the logs the same, and says nothing more. */
static bool silently_same_logs(struct log_reader readers[2], const char *ignored)
{
    struct logs_diff diff;
    enum karst_status status = logs_compare(readers, (const char *[]){ignored, NULL}, &diff, NULL);
    logs_diff_free(&diff);
    return status == KARST_OK && diff.same && !diff.ignored[A].count && !diff.ignored[B].count &&
           !diff.respaced.count && !diff.earlier[A].count && !diff.earlier[B].count;
}

static bool silently_same_states(struct log_reader readers[2])
{
    struct states_diff diff;
    enum karst_status status = states_compare(readers, nothing, &diff, NULL);
    states_diff_free(&diff);
    return status == KARST_OK && diff.verdict == STATES_SAME && !diff.reordered.count &&
           !diff.remarked.count && !diff.respaced.count && !diff.lone_turns[A].count &&
           !diff.lone_turns[B].count;
}

static bool silently_same_traces(struct log_reader readers[2], struct trace_comparer *comparer)
{
    struct trace_diff diff;
    enum karst_status status = trace_compare(comparer, readers, &diff, NULL);
    return status == KARST_OK && diff.same && diff.totals[A].draws > 0 && !diff.reworded.count &&
           !diff.renumbered.count && diff.totals[A].marks_hash == diff.totals[B].marks_hash &&
           diff.totals[A].unread_hash == diff.totals[B].unread_hash;
}

TEST(no_change_to_a_log_is_passed_over_in_silence)
{
    struct trace_sites sites;
    assert_ok(trace_sites_open(&sites, &test_error));
    struct trace_comparer *comparer = trace_comparer_new(nothing, &sites);
    require(comparer);
    struct karst_dice dice = karst_dice_open(14, 0);
    int unchanged[4] = {0};
    for (int trial = 0; trial < 8000; trial++) {
        const char *a = generated_log(&dice), *b = trial % 64 < 4 ? a : changed_log(&dice, a);
        int mode = trial % 4;
        struct log_reader readers[2];
        open_texts(readers, a, b);
        bool same = mode == 0   ? silently_same_traces(readers, comparer)
                    : mode == 1 ? silently_same_states(readers)
                                : silently_same_logs(readers, mode == 2 ? "T" : NULL);
        log_close_pair(readers);
        unchanged[mode] += same;
        if (same && strcmp(plain(a), plain(b)) != 0)
            fail_msg("trial %d calls these the same:\n%s\n%s", trial, a, b);
    }
    for (int mode = 0; mode < 4; mode++)
        assert_true(unchanged[mode] > 10);
    trace_comparer_free(comparer);
    trace_sites_close(&sites);
}
