#include "core/number.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "core/bytes.h"
#include "core/spelling.h"

enum { LONGEST = 96 };

/* digits x 10^exponent */
struct decimal {
    uint64_t digits;
    int exponent;
};

/* What a comma means. "1,000" is a thousand as a count and one as a chance. */
enum comma { COMMA_GROUPS, COMMA_IS_POINT };

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool append_digit(uint64_t *value, unsigned base, unsigned digit)
{
    if (*value > (UINT64_MAX - digit) / base)
        return false;
    *value = *value * base + digit;
    return true;
}

/* Reads digits, with any decimal point and group separators, and moves `at` past them. */
static bool scan(const char **at, enum comma comma, struct decimal *number)
{
    bool any = false, fraction = false;
    *number = (struct decimal){0};
    for (const char *c = *at;; c++) {
        if (is_digit(*c)) {
            if (!append_digit(&number->digits, 10, (unsigned)(*c - '0')))
                return false;
            number->exponent -= fraction;
            any = true;
        } else if (!fraction && (*c == '.' || (*c == ',' && comma == COMMA_IS_POINT))) {
            fraction = true;
        } else {
            size_t group = *c ? strspn(c + 1, "0123456789") : 0;
            bool mark = (*c == '_' && group > 0) || (group == 3 && strchr(", '", *c));
            if (!any || fraction || !mark) {
                *at = c;
                return any;
            }
        }
    }
}

/* The number as an integer, if it is one that fits. */
static bool to_integer(struct decimal number, uint64_t *value)
{
    for (; number.exponent < 0; number.exponent++, number.digits /= 10)
        if (number.digits % 10 != 0)
            return false;
    for (; number.exponent > 0; number.exponent--)
        if (!append_digit(&number.digits, 10, 0))
            return false;
    *value = number.digits;
    return true;
}

/* Moves `at` past a word, and any space before it, if that is what comes next. */
static bool skip(const char **at, const char *word)
{
    const char *start = *at + (**at == ' ');
    bool found = strncmp(start, word, strlen(word)) == 0;
    if (found)
        *at = start + strlen(word);
    return found;
}

/* The same as scan(), with any power of ten, as in 1e6 or 5e-05. */
static bool scan_scientific(const char **at, enum comma comma, struct decimal *number)
{
    struct decimal power;
    if (!scan(at, comma, number))
        return false;
    if (**at != 'e')
        return true;
    char sign = (*at)[1];
    *at += sign == '+' || sign == '-' ? 2 : 1;
    if (!scan(at, comma, &power) || power.exponent != 0 || power.digits > 20)
        return false;
    number->exponent += sign == '-' ? -(int)power.digits : (int)power.digits;
    return true;
}

static bool parse_unsigned(const char *at, enum comma comma, int places, uint64_t *value)
{
    static const struct {
        const char *word;
        int exponent;
    } units[] = {{"thousand", 3}, {"million", 6}, {"billion", 9}, {"k", 3},
                 {"m", 6},        {"g", 9},       {"b", 9}};
    struct decimal number;
    if (!scan_scientific(&at, comma, &number))
        return false;
    for (size_t i = 0; i < COUNT(units) && comma == COMMA_GROUPS; i++) {
        if (skip(&at, units[i].word)) {
            number.exponent += units[i].exponent;
            break;
        }
    }
    number.exponent += places;
    return *at == '\0' && to_integer(number, value);
}

static const char *tidied(const char *typed, char copy[LONGEST])
{
    struct karst_text text = text_over(copy, LONGEST);
    spelling_fold(&text, strlen(typed) < LONGEST ? typed : "");
    text_tidy(copy);
    return copy;
}

static bool parse_in_range(const char *typed, enum comma comma, int places, int64_t min,
                           int64_t max, int64_t *value)
{
    char copy[LONGEST];
    const char *at = tidied(typed, copy);
    uint64_t size;
    if (!parse_unsigned(at + (*at == '-' || *at == '+'), comma, places, &size) || size > INT64_MAX)
        return false;
    int64_t number = *at == '-' ? -(int64_t)size : (int64_t)size;
    if (number < min || number > max)
        return false;
    *value = number;
    return true;
}

enum karst_status number_whole(const char *typed, int64_t min, int64_t max, int64_t *value,
                               struct karst_error *error)
{
    if (parse_in_range(typed, COMMA_GROUPS, 0, min, max, value))
        return KARST_OK;
    return fail(error, KARST_REFUSED, "'%.40s' is not a whole number from %" PRId64 " to %" PRId64,
                typed, min, max);
}

enum karst_status number_decimal(const char *typed, int places, int64_t min, int64_t max,
                                 int64_t *value, struct karst_error *error)
{
    if (parse_in_range(typed, COMMA_IS_POINT, places, min, max, value))
        return KARST_OK;
    int64_t unit = 1;
    for (int i = 0; i < places; i++)
        unit *= 10;
    return fail(error, KARST_REFUSED,
                "'%.40s' is not a number from %" PRId64 " to %" PRId64
                " with at most %d decimal place%s",
                typed, min / unit, max / unit, places, text_plural(places));
}

static bool parse_fraction(const char *at, uint64_t *above, uint64_t *below)
{
    struct decimal top, bottom = {.digits = 1};
    if (!scan_scientific(&at, COMMA_IS_POINT, &top))
        return false;
    if (skip(&at, "%") || skip(&at, "percent") || skip(&at, "per cent")) {
        bottom.digits = 100;
    } else if (skip(&at, "/") || skip(&at, "in") || skip(&at, "out of")) {
        at += *at == ' ';
        if (!scan(&at, COMMA_IS_POINT, &bottom))
            return false;
    }
    int shift = top.exponent - bottom.exponent;
    return *at == '\0' && to_integer((struct decimal){top.digits, (int)max64(shift, 0)}, above) &&
           to_integer((struct decimal){bottom.digits, (int)max64(-shift, 0)}, below);
}

enum karst_status number_chance(const char *typed, struct karst_value *value,
                                struct karst_error *error)
{
    char copy[LONGEST];
    uint64_t above, below;
    if (!parse_fraction(tidied(typed, copy), &above, &below) || below == 0 || above > below)
        return fail(error, KARST_REFUSED,
                    "'%.40s' is not a chance from 0 to 1, such as 3/4, 0.75 or 75%%", typed);
    uint64_t common = below;
    for (uint64_t rest = above; rest != 0;) {
        uint64_t next = common % rest;
        common = rest;
        rest = next;
    }
    if (below / common > UINT32_MAX)
        return fail(error, KARST_REFUSED,
                    "'%.40s' is too fine a chance; give nine decimal places at most, or a fraction",
                    typed);
    value->number = (int64_t)(above / common);
    value->out_of = (uint32_t)(below / common);
    return KARST_OK;
}

static bool parse_hexadecimal(const char *at, uint64_t *value)
{
    static const char digits[] = "0123456789abcdef";
    *value = 0;
    for (const char *c = at; *c; c++) {
        const char *digit = strchr(digits, *c);
        if (!digit || !append_digit(value, 16, (unsigned)(digit - digits)))
            return false;
    }
    return *at != '\0';
}

/* This approximates Unicode's tables: all but the blocks of punctuation, symbols and emoji
 * count. */
static bool is_letter(uint32_t point)
{
    if (point < 0xc0)
        return point < 0x80 && (point | 0x20) >= 'a' && (point | 0x20) <= 'z';
    return (point < 0x2000 || point >= 0x3040) && (point < 0xff00 || point > 0xff20) &&
           (point < 0x1f000 || point >= 0x20000);
}

enum karst_status number_seed(const char *typed, uint64_t *seed, struct karst_error *error)
{
    const char *first = typed;
    while (text_space(first))
        first += text_space(first);
    uint32_t point;
    if (text_decode(first, &point) && is_letter(point)) {
        uint8_t hash[crypto_generichash_BYTES];
        crypto_generichash(hash, sizeof hash, (const uint8_t *)typed, strlen(typed), NULL, 0);
        *seed = load_fixed(hash, 8);
        return KARST_OK;
    }
    char copy[LONGEST];
    const char *at = tidied(typed, copy);
    if (strncmp(at, "0x", 2) == 0 ? parse_hexadecimal(at + 2, seed)
                                  : parse_unsigned(at, COMMA_GROUPS, 0, seed))
        return KARST_OK;
    return fail(error, KARST_REFUSED,
                "'%.40s' is not a seed: give a number from 0 to %" PRIu64
                ", or a word that starts with a letter",
                typed, UINT64_MAX);
}
