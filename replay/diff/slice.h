/* Parts of a text, and the classes of characters that logs are split by. */
#ifndef REPLAY_DIFF_SLICE_H
#define REPLAY_DIFF_SLICE_H

#include <string.h>

#include "core/bytes.h"

struct slice {
    const char *at;
    size_t size;
};

/* The arguments for printf's %.*s. */
#define SLICE_ARGS(slice) (int)(slice).size, (slice).at

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* An underscore and any byte outside ASCII count as letters. */
static inline bool is_letter(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80);
}

static inline bool is_alphanumeric(char c)
{
    return is_letter(c) || is_digit(c);
}

static inline bool is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set != '\0';
}

static inline const char *skip_blanks(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

static inline struct slice slice_of(const char *string)
{
    return (struct slice){string, strlen(string)};
}

static inline struct slice slice_between(const char *start, const char *end)
{
    return (struct slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(struct slice slice)
{
    return slice.at + slice.size;
}

static inline bool slice_equal(struct slice a, struct slice b)
{
    return a.size == b.size && memcmp(a.at, b.at, a.size) == 0;
}

/* Cuts any of the characters in `set` from both ends. */
static inline struct slice slice_strip(struct slice slice, const char *set)
{
    for (; slice.size > 0 && is_one_of(*slice.at, set); slice.size--)
        slice.at++;
    while (slice.size > 0 && is_one_of(slice.at[slice.size - 1], set))
        slice.size--;
    return slice;
}

static inline struct slice slice_trim(struct slice slice)
{
    return slice_strip(slice, " \t");
}

static inline struct slice slice_trim_end(struct slice slice)
{
    while (slice.size > 0 && is_blank(slice.at[slice.size - 1]))
        slice.size--;
    return slice;
}

/* Cuts one pair of double quotes, if it has them. */
static inline struct slice slice_unquote(struct slice slice)
{
    bool quoted = slice.size >= 2 && slice.at[0] == '"' && slice.at[slice.size - 1] == '"';
    return quoted ? (struct slice){slice.at + 1, slice.size - 2} : slice;
}

/* Takes the first line off a text that ends with a newline, and returns it without its own. */
static inline struct slice slice_take_line(struct slice *text)
{
    struct slice line = slice_between(text->at, memchr(text->at, '\n', text->size));
    *text = (struct slice){text->at + line.size + 1, text->size - line.size - 1};
    return line;
}

/* The same for the first line that is not blank. It is empty if there is none. */
static inline struct slice slice_take_filled_line(struct slice *text)
{
    while (text->size > 0) {
        struct slice line = slice_take_line(text);
        if (slice_trim(line).size > 0)
            return line;
    }
    return *text;
}

/* Appends a slice and a NUL. */
static inline void put_slice(struct buffer *buffer, struct slice slice)
{
    put_bytes(buffer, slice.at, slice.size);
    put_u8(buffer, 0);
}

/* A slice as a string, which lasts until `room` is next used. It is empty if memory ran out. */
static inline const char *slice_string(struct slice slice, struct buffer *room)
{
    room->size = 0;
    put_slice(room, slice);
    return room->failed ? "" : (const char *)room->data;
}

#endif
