#include "replay/diff/ignore.h"

/* Whether the pattern matches the text up to its end, or up to one of the characters in `stops`. */
static bool matches(const char *pattern, struct slice text, const char *stops)
{
    const char *after_star = NULL;
    for (size_t at = 0, star_end = 0;;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = at;
        } else if (!*pattern && (at == text.size || is_one_of(text.at[at], stops))) {
            return true;
        } else if (*pattern && at < text.size && (*pattern == '?' || *pattern == text.at[at])) {
            pattern++;
            at++;
        } else if (after_star && star_end < text.size) {
            pattern = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
}

bool ignores_name(const char *const *patterns, struct slice name)
{
    for (; *patterns; patterns++)
        if (matches(*patterns, name, ""))
            return true;
    return false;
}

bool ignores_path(const char *const *patterns, struct slice path)
{
    for (; *patterns; patterns++) {
        /* A pattern that begins with * needs only the first start. */
        size_t starts = **patterns == '*' ? 1 : path.size;
        for (size_t at = 0; at < starts; at++)
            if ((at == 0 || is_one_of(path.at[at - 1], "./ ")) &&
                matches(*patterns, (struct slice){path.at + at, path.size - at}, "./["))
                return true;
    }
    return false;
}

bool ignores_line(const char *const *patterns, struct slice line)
{
    for (; *patterns; patterns++)
        if (**patterns != '*' && matches(*patterns, slice_trim(line), ""))
            return true;
    return false;
}
