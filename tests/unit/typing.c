/* Numbers, words and lines as people type and save them. */
#include <unistd.h>

#include "core/bytes.h"
#include "core/number.h"
#include "replay/text/lines.h"
#include "tests/support/test.h"

TEST(counts_have_many_spellings)
{
    static const char *const good[] = {
        "1000000", "1_000_000", "1,000,000", "1e6",       "1M",
        "1m",      " 1000k\t",  "0.001G",    "1 000 000", "1\u00a0000\u00a0000",
        "1E+6",    "1 million", "1 M",       "1’000’000", "１００００００"};
    static const char *const bad[] = {"",
                                      "x",
                                      "1,5",
                                      "1.5",
                                      "1e",
                                      "1e99",
                                      "-1",
                                      "1__0",
                                      "1,00,000",
                                      "1MM",
                                      "99999999999999999999",
                                      "0x10",
                                      "1 2"};
    int64_t value;
    for (size_t i = 0; i < COUNT(good); i++) {
        assert_ok(number_whole(good[i], 0, INT64_MAX, &value, &test_error));
        assert_int_equal(value, 1000000);
    }
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_int_equal(number_whole(bad[i], 0, INT64_MAX, &value, NULL), KARST_REFUSED);
    assert_ok(number_decimal("867,5", 3, 0, INT64_MAX, &value, &test_error));
    assert_int_equal(value, 867500);
}

TEST(chances_are_exact_fractions)
{
    static const char *const good[] = {"3/4",        "0.75",       ".75",    "0,75", "75%",
                                       "75 %",       "6 / 8",      "0.750",  "¾",    "3 in 4",
                                       "3 out of 4", "75 percent", "7.5e-1", "75％"};
    static const char *const bad[] = {"",     "5/4",   "1/0", "-0.1", "75",
                                      "101%", "3/4/5", "1½",  "1e1",  "0.1234567890123"};
    struct karst_value value;
    for (size_t i = 0; i < COUNT(good); i++) {
        assert_ok(number_chance(good[i], &value, &test_error));
        assert_true(value.number == 3 && value.out_of == 4);
    }
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_int_equal(number_chance(bad[i], &value, NULL), KARST_REFUSED);
    assert_ok(number_chance("0%", &value, &test_error));
    assert_true(value.number == 0 && value.out_of == 1);
}

static uint64_t seed_of(const char *typed)
{
    uint64_t seed;
    assert_ok(number_seed(typed, &seed, &test_error));
    return seed;
}

TEST(seeds_are_kept_whole)
{
    assert_true(seed_of("0") == 0 && seed_of("0xFF") == 255);
    assert_true(seed_of("4294967296") == UINT64_C(4294967296));
    assert_true(seed_of("18446744073709551615") == UINT64_MAX);
    /* BLAKE2b-256 of "abc" begins bd dd 81 3c 63 42 39 72. */
    assert_true(seed_of("abc") == UINT64_C(0x723942633c81ddbd));
    assert_true(seed_of("李雷") != seed_of("Émile"));
    assert_true(seed_of("abc") != seed_of("Abc") && seed_of("abc") != seed_of("abc "));
    static const char *const bad[] = {"-1", "−1", "€",   "18446744073709551616",
                                      "",   "0x", "12x", "0x10000000000000000"};
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_int_equal(number_seed(bad[i], &(uint64_t){0}, NULL), KARST_REFUSED);
}

TEST(only_the_shortest_varint_is_valid)
{
    static const int64_t values[] = {0, -1, 63, 64, -65, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT(values); i++) {
        uint8_t room[VARINT_MAX_BYTES];
        struct buffer out = BUFFER(room);
        put_signed(&out, values[i]);
        struct cursor in = cursor_over(out.data, out.size);
        assert_true(get_signed(&in) == values[i] && cursor_done(&in));
    }
    struct cursor padded = cursor_over("\x81\x00", 2);
    get_varint(&padded, UINT64_MAX);
    assert_true(padded.failed);
}

TEST(text_cannot_steer_a_terminal_or_be_cut_inside_a_character)
{
    char room[64], tight[6];
    struct karst_text text = TEXT(room), cramped = TEXT(tight);
    text_escape(&text, "Zoë\x1b[2J\n\xc2\x9b\xff\xe2\x80\xa8");
    assert_string_equal(room, "Zoë\\x1b[2J\\x0a\\u009b\\xff\\u2028");
    karst_say(&cramped, "李雷");
    assert_string_equal(tight, "李");
}

TEST(a_mistyped_word_gets_a_suggestion)
{
    static const char *const names[] = {"arrows", "wumpus_moves", NULL};
    int index;
    assert_ok(guess_among("Wumpus-Moves", names, "setting", &index, &test_error));
    assert_int_equal(index, 1);
    guess_among("arorws", names, "setting", &index, &test_error);
    assert_contains(test_error.message, "did you mean 'arrows'");
    guess_among("zebra", names, "setting", &index, &test_error);
    assert_contains(test_error.message, "arrows, wumpus_moves");
}

/* Through a pipe, a byte at a time, so that every split of a mark or a character is tried. */
static const char *lines_of(const char *bytes, size_t size)
{
    static struct lines lines;
    int ends[2];
    require(pipe(ends) == 0);
    lines_from_fd(&lines, ends[0]);
    const char *joined = "";
    for (enum line_state state; (state = lines_take(&lines)) != LINE_END;) {
        if (state != LINE_NEEDED) {
            joined = test_format("%s%s|", joined, state == LINE_READY ? lines.line : "(unfit)");
            continue;
        }
        require(size-- > 0 ? write(ends[1], bytes++, 1) == 1 : close(ends[1]) == 0);
        lines_fill(&lines);
    }
    close(ends[0]);
    return joined;
}

#define LINES_OF(literal) lines_of(literal, sizeof(literal) - 1)

TEST(lines_are_the_same_however_they_were_saved)
{
    const char *clean = "a||é😀|";
    assert_string_equal(LINES_OF("a\n\né😀\n"), clean);
    assert_string_equal(LINES_OF("a\r\n\r\né😀"), clean);
    assert_string_equal(LINES_OF("a\r\ré😀\r"), clean);
    assert_string_equal(LINES_OF("\xef\xbb\xbf"
                                 "a\n\né😀"),
                        clean);
    assert_string_equal(LINES_OF("\xff\xfe"
                                 "a\0\r\0\n\0\n\0\xe9\0\x3d\xd8\x00\xde"),
                        clean);
    assert_string_equal(LINES_OF("\xfe\xff\0a\0\n\0\n\0\xe9\xd8\x3d\xde\x00"), clean);
}

TEST(a_line_that_is_too_long_or_not_text_spoils_only_itself)
{
    const char *text = test_format("a\n%05000d\r\nb", 0);
    assert_string_equal(lines_of(text, strlen(text)), "a|(unfit)|b|");
    assert_string_equal(LINES_OF("a\0a\nb\n"), "(unfit)|b|");
}
