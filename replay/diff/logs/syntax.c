#include "replay/diff/logs/syntax.h"

#define DIGITS "0123456789"

/* No function looks further ahead than this for a bracket, which keeps a line's time linear. */
enum { LOOKAHEAD = 256, LONG_KEY_WORDS = 6 };

/* The place after the string that is quoted here, or NULL. */
static const char *string_end(const char *at)
{
    char quote = *at;
    if (quote != '"' && quote != '\'')
        return NULL;
    for (at++; *at && *at != quote; at++)
        at += *at == '\\' && at[1];
    return *at ? at + 1 : NULL;
}

/* The length of the word here if it is all hexadecimal digits, in one letter case; otherwise 0. */
static size_t hex_length(const char *at)
{
    size_t upper = strspn(at, DIGITS "ABCDEF"), lower = strspn(at, DIGITS "abcdef");
    size_t length = upper > lower ? upper : lower;
    return is_alphanumeric(at[length]) ? 0 : length;
}

bool syntax_is_number(const char *at)
{
    for (int i = 0; i < 3 && is_one_of(*at, "+-.$#(<["); i++)
        at++;
    return is_digit(*at) || hex_length(at) >= 2;
}

static bool has_pattern(const char *at, const char *pattern)
{
    for (; *pattern; at++, pattern++)
        if (*pattern == '9' ? !is_digit(*at) : *at != *pattern)
            return false;
    return true;
}

bool syntax_is_time(const char *at)
{
    return has_pattern(at, "99:99:99") || has_pattern(at, "9:99:99") ||
           has_pattern(at, "9999-99-99") || has_pattern(at, "9999/99/99");
}

/* ---- Keys ------------------------------------------------------------------------------------ */

/* A name may have subscripts or arguments, as players[1].hp and rn2(6) do. */
static const char *name_end(const char *at)
{
    for (const char *start = at;;) {
        while (is_alphanumeric(*at) || is_one_of(*at, ".-/'"))
            at++;
        if ((*at != '[' && *at != '(') || at - start > LOOKAHEAD)
            return at;
        const char *close = at + 1;
        while (is_alphanumeric(*close) || *close == ',')
            close++;
        if (*close != (*at == '[' ? ']' : ')'))
            return at;
        at = close + 1;
    }
}

static const char *after_sign(const char *at)
{
    at = skip_blanks(at);
    if (*at == ':')
        return at[1] == ':' || (at[1] == '/' && at[2] == '/') ? NULL : at + 1;
    return *at == '=' && at[1] != '=' ? at + 1 : NULL;
}

const char *syntax_key(const char *at, struct slice *key)
{
    const char *end = string_end(at);
    if (end) {
        *key = slice_between(at + 1, end - 1);
        return after_sign(end);
    }
    /* A register may have a prefix, as $t0 and %eax do. */
    const char *name = at + (is_one_of(at[0], "$%") && at[1] >= 'a');
    if (!is_letter(*name))
        return NULL;
    end = name_end(name);
    *key = slice_between(at, end);
    size_t size = (size_t)(end - name);
    const char *rest = after_sign(end);
    bool is_address = rest && *end != '=' && size >= 4 && hex_length(name) == size &&
                      (name[0] < 'a' || strcspn(name, DIGITS) < size);
    return is_address ? NULL : rest;
}

const char *syntax_long_key(const char *at, struct slice *key)
{
    const char *end = at;
    int words = 0;
    for (; words < LONG_KEY_WORDS && (!words || *end == ' ') && is_letter(end[words > 0]); words++)
        for (end++; is_letter(*end);)
            end++;
    const char *rest = words >= 2 && at[1] >= 'a' ? after_sign(end) : NULL;
    if (!rest || !is_blank(*rest))
        return NULL;
    /* In "nop A: 00 X: 00", the first word is not part of a key. */
    const char *next = syntax_value_end(skip_blanks(rest), true, false);
    *key = slice_between(at, end);
    return is_letter(next[strspn(next, SYNTAX_SEPARATORS)]) ? NULL : rest;
}

/* Whether a value must end before this, because a key or the end of a bracket or line follows. */
static bool is_boundary(const char *at)
{
    struct slice key;
    for (int i = 0; i < 3 && is_one_of(*at, SYNTAX_OPENERS " "); i++)
        at++;
    return !*at || is_one_of(*at, SYNTAX_CLOSERS) || syntax_key(at, &key);
}

/* ---- Values ---------------------------------------------------------------------------------- */

const char *syntax_word_end(const char *at)
{
    const char *end = string_end(at);
    return end ? end : at + 1 + strcspn(at + 1, SYNTAX_SEPARATORS SYNTAX_OPENERS SYNTAX_CLOSERS);
}

/* The place after the bracket that closes the one here, if that is near; otherwise NULL. */
static const char *group_end(const char *at)
{
    for (int i = 0, depth = 0; i < LOOKAHEAD && at[i]; i++) {
        depth += is_one_of(at[i], SYNTAX_OPENERS) - is_one_of(at[i], SYNTAX_CLOSERS);
        if (depth == 0)
            return at + i + 1;
    }
    return NULL;
}

/* One word of a value, with any brackets in it whole. */
static const char *piece_end(const char *at)
{
    for (const char *start = at; *at && !is_one_of(*at, SYNTAX_SEPARATORS);) {
        if (at > start && is_one_of(*at, ")]}"))
            break;
        const char *group = is_one_of(*at, SYNTAX_OPENERS) ? group_end(at) : NULL;
        if (!group && *at == '>' && !at[1])
            break;
        at = group ? group : at + 1;
    }
    return at;
}

/* The end of the numbers that begin here, if only numbers come before the next key; else NULL. */
static const char *numbers_end(const char *at)
{
    while (syntax_is_number(at)) {
        const char *end = piece_end(at);
        at = end + strspn(end, SYNTAX_SEPARATORS);
        if (is_boundary(at))
            return end;
    }
    return NULL;
}

/* A number takes in only more numbers, so that ignoring the t of "t=5 orc hits" leaves the rest. */
const char *syntax_value_end(const char *at, bool spaced, bool nested)
{
    const char *end = string_end(at);
    if (end)
        return end;
    if (!*at || is_one_of(*at, SYNTAX_SEPARATORS ")]}") || (spaced && is_boundary(at)))
        return at;
    if (spaced && !nested && (end = numbers_end(at)))
        return end;
    for (bool numeric = syntax_is_number(at);;) {
        end = piece_end(at);
        const char *next = end + strspn(end, SYNTAX_SEPARATORS);
        bool comma = *end == ',', touches = next == end + 1;
        if (next == end || is_boundary(next) || (nested && !is_blank(*end)))
            return end;
        bool joins = spaced ? touches || !is_blank(*end) : comma && touches;
        if (numeric)
            joins = comma ? syntax_is_number(next) : syntax_is_time(at) && syntax_is_time(next);
        if (!joins)
            return end;
        at = next;
    }
}

bool syntax_is_container(const char *at)
{
    struct slice key;
    return *at == '{' || *at == '[' || (*at == '(' && syntax_key(skip_blanks(at + 1), &key));
}

const char *syntax_container_end(const char *at)
{
    for (int depth = 0; *at;) {
        const char *end = *at == '"' ? string_end(at) : NULL;
        depth += is_one_of(*at, "([{") - is_one_of(*at, ")]}");
        at = end ? end : at + 1;
        if (depth == 0)
            break;
    }
    return at;
}
