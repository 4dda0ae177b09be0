#include "core/spelling.h"

#include <string.h>

enum { FULL_WIDTH_FIRST = 0xff01, FULL_WIDTH_LAST = 0xff5e };

struct likeness {
    uint32_t first, last;
    const char *ascii;
};

/* Characters that show nothing are like an empty string. */
static const struct likeness likenesses[] = {
    {0x00a1, 0x00a1, "!"},    {0x00ab, 0x00ab, "\""},   {0x00ad, 0x00ad, ""},
    {0x00b4, 0x00b4, "'"},    {0x00bb, 0x00bb, "\""},   {0x00bc, 0x00bc, " 1/4"},
    {0x00bd, 0x00bd, " 1/2"}, {0x00be, 0x00be, " 3/4"}, {0x00bf, 0x00bf, "?"},
    {0x034f, 0x034f, ""},     {0x061c, 0x061c, ""},     {0x115f, 0x1160, ""},
    {0x1680, 0x1680, " "},    {0x17b4, 0x17b5, ""},     {0x180b, 0x180f, ""},
    {0x200c, 0x200f, ""},     {0x2010, 0x2015, "-"},    {0x2018, 0x201b, "'"},
    {0x201c, 0x201f, "\""},   {0x2022, 0x2022, "*"},    {0x2026, 0x2026, "..."},
    {0x2028, 0x202e, ""},     {0x2039, 0x203a, "'"},    {0x2044, 0x2044, "/"},
    {0x205f, 0x205f, " "},    {0x2060, 0x206f, ""},     {0x2153, 0x2153, " 1/3"},
    {0x2154, 0x2154, " 2/3"}, {0x2192, 0x2192, "->"},   {0x2212, 0x2212, "-"},
    {0x2215, 0x2215, "/"},    {0x2800, 0x2800, " "},    {0x3001, 0x3001, ","},
    {0x3002, 0x3002, "."},    {0x300c, 0x300f, "\""},   {0x3164, 0x3164, ""},
    {0xfe00, 0xfe0f, ""},     {0xffa0, 0xffa0, ""},     {0x1d173, 0x1d17a, ""},
    {0xe0000, 0xe0fff, ""},
};

/* The ASCII that a character is like, or NULL. */
static const char *likeness_of(uint32_t point)
{
    for (size_t i = 0; i < COUNT(likenesses); i++)
        if (point >= likenesses[i].first && point <= likenesses[i].last)
            return likenesses[i].ascii;
    return NULL;
}

void spelling_fold(struct karst_text *text, const char *typed)
{
    while (*typed) {
        int ascii = 0;
        while (typed[ascii] && (uint8_t)typed[ascii] < 0x80)
            ascii++;
        if (ascii > 0) {
            karst_say(text, "%.*s", ascii, typed);
            typed += ascii;
            continue;
        }
        uint32_t point;
        int length = text_decode(typed, &point);
        if (length > 1 && point >= FULL_WIDTH_FIRST && point <= FULL_WIDTH_LAST)
            karst_say(text, "%c", (char)(point - FULL_WIDTH_FIRST + '!'));
        else if (length > 1 && likeness_of(point))
            karst_say(text, "%s", likeness_of(point));
        else
            karst_say(text, "%.*s", length ? length : 1, typed);
        typed += length ? length : 1;
    }
}

size_t spelling_quote(const char *string)
{
    uint32_t point;
    int length = text_decode(string, &point);
    const char *ascii = length > 1 ? likeness_of(point) : string;
    return ascii && (*ascii == '"' || *ascii == '\'') ? (size_t)length : 0;
}

/* Moves past the next letter or digit, and gives it in lower case. It gives 0 at the end. */
static char next_letter(const char **at)
{
    while (**at) {
        char letter = *(*at)++;
        if (letter >= 'A' && letter <= 'Z')
            return (char)(letter - 'A' + 'a');
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter & 0x80)
            return letter;
    }
    return '\0';
}

bool spelling_same(const char *a, const char *b)
{
    for (char letter; (letter = next_letter(&a)) == next_letter(&b);)
        if (!letter)
            return true;
    return false;
}

bool spelling_is_blank(const char *string)
{
    uint32_t point;
    for (int length; (length = text_decode(string, &point)) > 0; string += length) {
        const char *ascii = likeness_of(point);
        bool is_control = point < ' ' || (point >= 0x7f && point < 0xa0);
        if (!is_control && !text_space(string) && (!ascii || ascii[strspn(ascii, " ")]))
            return false;
    }
    return *string == '\0';
}
