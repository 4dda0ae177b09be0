#include "replay/diff/trace.h"
#include "replay/diff/trace_align.h"
#include "tests/support/shell.h"
#include "tests/support/traces.h"

static struct trace_diff found;
static char worst[SITE_NAME_MAX + 1];

static void compare(const char *a, const char *b)
{
    static const char *const nothing[] = {NULL};
    static struct trace_sites sites;
    static struct trace_comparer *comparer;
    if (!comparer) {
        assert_ok(trace_sites_open(&sites, &test_error));
        require(comparer = trace_comparer_new(nothing, &sites));
    }
    struct log_reader readers[2];
    assert_ok(log_open_pair(readers, (const char *[]){a, b}, &test_error));
    trace_sites_clear(&sites);
    enum karst_status status = trace_compare(comparer, readers, &found, &test_error);
    log_close_pair(readers);
    trace_sites_rank(&sites);
    snprintf(worst, sizeof worst, "%s", sites.count ? sites.list[0].function : "");
    assert_ok(status);
}

static const char *counts(void)
{
    const int64_t *n = found.counts;
    return test_format("+%d -%d early %d late %d ~%d", (int)n[FAULT_EXTRA], (int)n[FAULT_MISSING],
                       (int)n[FAULT_EARLY], (int)n[FAULT_LATE], (int)n[FAULT_CHANGED]);
}

/* In "a1 b2 | c3", a letter is a function, a digit its result, and a bar the next turn's mark. */
static void put_sketch(const char *path, const char *sketch)
{
    FILE *file = fopen(path, "w");
    require(file);
    for (int turn = 0; *sketch; sketch++)
        if (*sketch == '|')
            fprintf(file, "# turn %d\n", ++turn);
        else if (*sketch >= 'a')
            fprintf(file, "d(10)=%c @ %c(%s:%d)\n", sketch[1], sketch[0], path, path[0]);
    fclose(file);
}

static const char *sketched(const char *a, const char *b)
{
    put_sketch("a", a);
    put_sketch("b", b);
    compare("a", "b");
    return counts();
}

TEST(each_kind_of_difference_is_told_apart)
{
    assert_string_equal(sketched("a1 b2 c3", "a1 b2 c3"), "+0 -0 early 0 late 0 ~0");
    assert_true(found.same);
    assert_string_equal(sketched("a1 b2 c3", "a1 x9 b2 c3"), "+1 -0 early 0 late 0 ~0");
    assert_int_equal(found.first, 1);
    assert_string_equal(sketched("a1 b2 c3", "a1 b2"), "+0 -1 early 0 late 0 ~0");
    assert_int_equal(found.first, 2);
    assert_string_equal(sketched("a1 | b2 c3", "a1 | b7 c3"), "+0 -0 early 0 late 0 ~1");
    assert_string_equal(found.turn.text, "1");
    assert_string_equal(sketched("a1 b2 c3 d4", "d4 a1 b2 c3"), "+0 -0 early 1 late 0 ~0");
    assert_string_equal(sketched("a1 b2 c3 d4", "b2 c3 d4 a8"), "+0 -0 early 0 late 1 ~0");
    assert_string_equal(sketched("a1 b2 | c3 d4", "a1 | c3 d4 b2"), "+0 -0 early 0 late 1 ~0");
    assert_string_equal(sketched("a1 | | | b2", "| | | b2 a5"), "+1 -1 early 0 late 0 ~0");
    assert_string_equal(sketched("a1 b2", ""), "+0 -2 early 0 late 0 ~0");
}

TEST(a_long_line_is_shown_cut_between_characters_and_marked)
{
    const char *fits = test_format("d(6)=1 @ f(%0108d.c:1)", 0);
    file_put("a", test_format("%s\n", fits));
    file_put("b", test_format("d(6)=2 @ f(%0112dé.c:1)\n", 0));
    compare("a", "b");
    assert_string_equal(found.rows[0].sides[1].text, test_format("d(6)=2 @ f(%0112d...", 0));
    assert_string_equal(found.rows[0].sides[0].text, fits);
}

TEST(results_tell_which_of_like_draws_was_lost)
{
    assert_string_equal(sketched("a1 a2 a3 a4 a5", "a1 a3 a4 a5"), "+0 -1 early 0 late 0 ~0");
    assert_int_equal(found.first, 1);
    assert_string_equal(sketched("a1 a2 a3 a4 a5", "a1 a3 a4 a9"), "+0 -1 early 0 late 0 ~1");
}

TEST(a_draw_that_moves_among_its_like_is_reported_once)
{
    assert_string_equal(sketched("a1 a2 a3 a4 a5 a6", "a2 a3 a4 a5 a1 a6"),
                        "+0 -0 early 0 late 1 ~0");
    assert_string_equal(sketched("a1 a2 a3 a4", "a2 a3 a4 a5"), "+0 -0 early 0 late 0 ~4");
}

TEST(a_draw_that_shifts_every_result_is_reported_once)
{
    assert_string_equal(sketched("a1 a2 a3 a4 | b1", "x1 a2 a3 a4 a5 | b1"),
                        "+1 -0 early 0 late 0 ~4");
    assert_string_equal(worst, "x");
    assert_int_equal(found.knock_on, 4);
}

TEST(marks_that_one_trace_lacks_are_no_difference)
{
    sketched("a1 | b2 | c3", "a1 b2 c3");
    assert_true(found.same);
}

TEST(shifted_marks_neither_make_nor_hide_a_difference)
{
    sketched("a1 b2 | c3", "a1 | b2 c3");
    assert_true(found.same);
    assert_int_equal(found.renumbered.count, 1);
    const char *a = "| a1 b2 | a3 b4 | a5 b6 | a7 b8";
    assert_string_equal(sketched(a, "| | | | | a1 b2 | a3 b9 | a5 b6 | a7 b8"),
                        "+0 -0 early 0 late 0 ~1");
    assert_string_equal(sketched(a, "| | a0 b2 | a3 b4 | a5 b6 | a7 b8"),
                        "+0 -0 early 0 late 0 ~1");
    assert_string_equal(sketched(a, "| a1 b2 | a0 b0 | a9 b9 | a3 b4 | a5 b6 | a7 b8"),
                        "+4 -0 early 0 late 0 ~0");
    assert_string_equal(sketched(a, "| a1 b2 | a5 b6 | a7 b8"), "+0 -2 early 0 late 0 ~0");
}

TEST(a_draw_is_read_whatever_stands_around_it)
{
    static const char *const lines[][2] = {
        {"roll(6)=2", "roll"},
        {"17 roll(6) = 2 @ dig(mine.c:14)", "dig"},
        {"[12:00:01.5] (main) RNG: roll(6)=2 @ dig", "dig"},
        {"#17\troll(6) -> 2 @ dig:14", "dig"},
        {"17:roll(6) => 2 @ src/mine.c:14:3", "src/mine.c"},
        {"t=0.5 >roll(6)=2@14", "roll"},
    };
    for (size_t i = 0; i < COUNT(lines); i++) {
        struct draw_line draw;
        require(line_is_draw(lines[i][0], &draw));
        assert_string_equal(test_format("%.*s %.*s %.*s", SLICE_ARGS(draw.call),
                                        SLICE_ARGS(draw.result), SLICE_ARGS(draw.owner)),
                            test_format("roll(6) 2 %s", lines[i][1]));
    }
    assert_false(line_is_draw("<dig=1 #3-5 @ main(main.c:3)", &(struct draw_line){0}));
}

TEST(a_trace_without_sites_is_paired_with_one_that_has_them)
{
    file_put("a", "d(6)=1 @ f(a.c:1)\nd(8)=2 @ g(a.c:2)\nd(4)=3 @ h(a.c:3)\nd(2)=1 @ i(a.c:4)\n");
    file_put("b", "d(6)=1\nd(4)=3\nd(2)=1\n");
    compare("a", "b");
    assert_string_equal(counts(), "+0 -1 early 0 late 0 ~0");
    assert_string_equal(worst, "g");
}

/* "whole" is the trace, and "cut" lacks `length` draws from line `from` on. */
static void expect_run_counted(struct trace_text trace, int from, int length, bool keeps_marks)
{
    FILE *file = fopen("cut", "w");
    require(file);
    int before = trace_write(file, trace, 0, from), to = from;
    for (int left = length; left > 0; to++)
        if (trace.lines[to][0] != '#')
            left--;
        else if (keeps_marks)
            trace_write(file, trace, to, to + 1);
    trace_write(file, trace, to, trace.count);
    fclose(file);

    compare("whole", "cut");
    assert_string_equal(counts(), test_format("+0 -%d early 0 late 0 ~0", length));
    assert_in_range(found.first, before, before + 5);
    compare("cut", "whole");
    assert_string_equal(counts(), test_format("+%d -0 early 0 late 0 ~0", length));
    assert_false(found.rough);
}

static struct trace_text put_whole(struct trace_text trace)
{
    FILE *file = fopen("whole", "w");
    require(file);
    trace_write(file, trace, 0, trace.count);
    fclose(file);
    return trace;
}

TEST(runs_of_1_to_300_draws_are_counted_exactly)
{
    struct trace_text traces[2] = {trace_of_delve(1000, false), trace_of_delve(1000, true)};
    struct karst_dice dice = karst_dice_open(1, 0);
    for (int length = 1; length <= 300; length++) {
        struct trace_text trace = put_whole(traces[length % 3 > 0]);
        expect_run_counted(trace, (int)karst_below(&dice, 600), length, length % 3 == 1);
    }
}

TEST(so_are_gaps_of_thousands_with_no_mark_in_sight)
{
    struct trace_text trace = put_whole(trace_of_delve(3 * ALIGN_WINDOW / 2, false));
    expect_run_counted(trace, 700, 4000, false);
    expect_run_counted(trace, ALIGN_WINDOW - 100, 300, false);
}

TEST(a_turn_longer_than_the_window_is_realigned_at_its_end)
{
    struct trace_text trace = put_whole(trace_of_delve(200, true));
    FILE *file = fopen("long", "w");
    require(file);
    trace_write(file, trace, 0, 50);
    for (int i = 0; i < 2 * ALIGN_WINDOW; i++)
        fprintf(file, "spin(2)=%d @ runaway(loop.c:1)\n", i % 2);
    trace_write(file, trace, 50, trace.count);
    fclose(file);
    compare("whole", "long");
    assert_string_equal(counts(), test_format("+%d -0 early 0 late 0 ~0", 2 * ALIGN_WINDOW));
}

/* The fewest draws that any alignment leaves unpaired, by the textbook table. */
static int fewest_unpaired(const struct token *a, int a_count, const struct token *b, int b_count)
{
    int best[21][21];
    for (int x = 0; x <= a_count; x++) {
        for (int y = 0; y <= b_count; y++) {
            best[x][y] = x && y ? (int)min64(best[x - 1][y], best[x][y - 1]) + 1 : x + y;
            if (x && y && a[x - 1].call == b[y - 1].call)
                best[x][y] = best[x - 1][y - 1];
        }
    }
    return best[a_count][b_count];
}

static void release_aligner(void *aligner)
{
    aligner_free(aligner);
}

/* The unpaired draws that the other side does not have unpaired too, result and all. */
static int unmoved(const struct alignment *alignment, const struct stretch sides[2])
{
    int surplus[6] = {0}, count = 0;
    for (int i = 0, x = 0, y = 0; i < alignment->count; i++) {
        enum align_move move = alignment->moves[i];
        if (move == ALIGN_ONLY_A)
            surplus[sides[0].tokens[x].whole]++;
        if (move == ALIGN_ONLY_B)
            surplus[sides[1].tokens[y].whole]--;
        x += move != ALIGN_ONLY_B;
        y += move != ALIGN_ONLY_A;
    }
    for (size_t i = 0; i < COUNT(surplus); i++)
        count += abs(surplus[i]);
    return count;
}

TEST(no_alignment_leaves_fewer_draws_unpaired_but_for_moves)
{
    struct aligner *aligner = test_defer(release_aligner, aligner_new());
    struct karst_dice dice = karst_dice_open(2, 0);
    for (int trial = 0; trial < 10000; trial++) {
        bool can_move = trial % 2; /* otherwise the sides have no result in common */
        struct token tokens[2][20];
        struct stretch sides[2];
        for (int side = 0; side < 2; side++) {
            sides[side] = (struct stretch){tokens[side], (int)karst_below(&dice, 21), false};
            for (int i = 0; i < sides[side].count; i++) {
                uint64_t whole =
                    can_move ? karst_below(&dice, 6) : 2 * karst_below(&dice, 3) + side;
                tokens[side][i] = (struct token){whole / 2, whole};
            }
        }
        const struct alignment *best = aligner_run(aligner, sides[0], sides[1]);
        assert_in_range(fewest_unpaired(tokens[0], sides[0].count, tokens[1], sides[1].count),
                        unmoved(best, sides), best->unpaired);
        assert_int_equal(2 * (best->equal + best->changed) + best->unpaired,
                         sides[0].count + sides[1].count);
    }
}
