#include "replay/diff/trace_line.h"

#include <stdlib.h>
#include <strings.h>

#include "core/text.h"

#define DIGITS "0123456789"
#define DECORATION "#-=*[]: \t"

/* ---- Turn marks ------------------------------------------------------------------------------ */

static const char *significant(const char *number)
{
    if (strncasecmp(number, "0x", 2) == 0)
        number += 2;
    while (number[0] == '0' && is_alphanumeric(number[1]))
        number++;
    return number;
}

int turn_mark_order(const struct turn_mark *a, const struct turn_mark *b)
{
    const char *left = significant(a->text), *right = significant(b->text);
    if (a->game != b->game)
        return a->game < b->game ? -1 : 1;
    int longer = (int)strlen(left) - (int)strlen(right);
    return longer ? longer : strcasecmp(left, right);
}

int64_t turn_mark_number(const struct turn_mark *mark)
{
    return mark->odd || !mark->text[0] ? NO_TURN : strtoll(mark->text, NULL, 10);
}

static const char *after_mark_word(const char *at)
{
    static const char *const words[] = {"turn", "frame", "tick", "step"};
    for (size_t i = 0; i < COUNT(words); i++)
        if ((*at | 0x20) == words[i][0] && strncasecmp(at, words[i], strlen(words[i])) == 0)
            return at + strlen(words[i]);
    return NULL;
}

bool line_is_mark(const char *line, struct turn_mark *mark, bool *says_more)
{
    const char *word_end = after_mark_word(line + strspn(line, DECORATION));
    if (!word_end || is_letter(*word_end))
        return false;
    const char *label = word_end + strspn(word_end, line[0] == '#' ? ": \t" : " \t"), *end = label;
    while (is_alphanumeric(*end) || (end > label && is_one_of(*end, ".,-/:") && is_digit(end[1])))
        end++;
    size_t size = (size_t)(end - label);
    bool numeric = strcspn(label, DIGITS) < size || strspn(label, "abcdefABCDEF") == size;
    struct draw_line draw;
    *says_more = end[strspn(end, DECORATION)] != '\0';
    if (size == 0 || size > TURN_MARK_MAX || !numeric ||
        (*says_more && (line[0] != '#' || line_is_draw(end, &draw))))
        return false;

    struct turn_mark next = {.odd = mark->odd || size > 18 || strspn(label, DIGITS) < size,
                             .game = mark->game};
    memcpy(next.text, label, size);
    next.game += turn_mark_order(&next, mark) < 0;
    *mark = next;
    return true;
}

/* ---- Draws ----------------------------------------------------------------------------------- */

/* The start of the name that ends at `end`, such as roll, dice[1].next or Dice::roll. */
static const char *name_start(const char *line, const char *end)
{
    if (is_letter(line[0]) && line + strcspn(line, " \t:=|,;>(") == end)
        return line;
    const char *start = end;
    for (const char *at = end;;) {
        while (at > line && is_alphanumeric(at[-1]))
            at--;
        if (!is_letter(*at))
            return start;
        start = at;
        if (at - line >= 2 && at[-1] == '.')
            at--;
        else if (at - line >= 3 && (!memcmp(at - 2, "::", 2) || !memcmp(at - 2, "->", 2)))
            at -= 2;
        else
            return start;
    }
}

/* Where the result begins if =, => or -> comes next, and otherwise NULL. */
static const char *after_equals(const char *at)
{
    at = skip_blanks(at);
    if (is_one_of(at[0], "=-") && at[1] == '>')
        return at + 2;
    return at[0] == '=' ? at + 1 : NULL;
}

/* The bracket that opens the arguments which end at `close`, or NULL. They may hold brackets. */
static const char *opening_bracket(const char *from, const char *close)
{
    for (int depth = 1; close > from;) {
        close--;
        depth += (*close == ')') - (*close == '(');
        if (depth == 0)
            return close;
    }
    return NULL;
}

/* A site is function(anything), function, function:line, file.c:line or a bare line number. */
static void read_site(const char *site, struct draw_line *draw)
{
    site = skip_blanks(site);
    const char *word_end = site + strcspn(site, "( \t"), *end = site;
    while (end < word_end && !(end[0] == ':' && is_digit(end[1])))
        end++;
    struct slice name = slice_between(site, end);
    bool is_file = end < word_end && strcspn(site, "./") < name.size;
    if (name.size == 0 || strspn(site, DIGITS) == name.size)
        return;
    draw->owner = name;
    draw->has_function = !is_file;
}

bool line_is_draw(const char *line, struct draw_line *draw)
{
    for (const char *close = line; (close = strchr(close, ')')); close++) {
        const char *result = after_equals(close + 1);
        if (!result)
            continue;
        const char *open = opening_bracket(line, close);
        const char *name = open ? name_start(line, open) : NULL;

        if (name == open) {
            line = close;
            continue;
        }
        const char *at = result + strcspn(result, "@");
        *draw = (struct draw_line){.name = slice_between(name, open),
                                   .arguments = slice_between(open + 1, close),
                                   .result = slice_trim(slice_between(result, at)),
                                   .call = slice_between(name, close + 1),
                                   .owner = slice_between(name, open)};
        if (*at)
            read_site(at + 1, draw);
        return draw->result.size > 0;
    }
    return false;
}

/* ---- Fields ---------------------------------------------------------------------------------- */

bool line_is_field(const char *line, struct slice *path, struct slice *value)
{
    const char *equals = strchr(line, '=');
    if (!equals || line[0] == '#')
        return false;
    *path = slice_trim(slice_between(line, equals));
    *value = slice_trim(slice_of(equals + 1));
    return path->size > 0;
}
