/* Bounded strings, error messages, UTF-8, escaping, and suggestions for mistyped words. */
#ifndef CORE_TEXT_H
#define CORE_TEXT_H

#include <stdarg.h>

#include "core/base.h"

enum { TEXT_MAX_LINE = 4096, TEXT_MAX_CHAT = 200 };

/* Short names for these two of karst.h. */
#define TEXT KARST_TEXT
#define text_over karst_text_over

void text_vsay(struct karst_text *text, const char *format, va_list args) KARST_PRINTF(2, 0);
/* In a function whose last named parameter is a printf format, this appends the formatted arguments
 * to `text`. */
#define TEXT_SAY_REST(text, format)    \
    do {                               \
        va_list rest;                  \
        va_start(rest, format);        \
        text_vsay(text, format, rest); \
        va_end(rest);                  \
    } while (0)

/* Appends the separator before item `index` of `count`: nothing, ", ", or the word `last`. */
void text_separate(struct karst_text *text, size_t index, size_t count, const char *last);
/* Appends a length of time, to the nearest unit: "45 s", "12 min" or "3.5 h". */
void text_duration(struct karst_text *text, int64_t span_ms);
/* Gives 1234567 as 1,234,567, until the end of the enclosing block. */
#define GROUPED(number) grouped_text((char[32]){0}, 32, number)
const char *grouped_text(char *room, size_t size, uint64_t number);
/* "s" unless the count is 1. */
const char *text_plural(int64_t count);

/* Writes the message and evaluates to `status`. */
#define fail(error, status, ...) (error_say(error, __VA_ARGS__), status)
#define fail_memory(error) fail(error, KARST_SYSTEM, "out of memory")
__attribute__((cold)) void error_say(struct karst_error *error, const char *format, ...)
    KARST_PRINTF(2, 3);
/* Puts "PREFIX: " before the message that is there. */
void error_prefix(struct karst_error *error, const char *format, ...) KARST_PRINTF(2, 3);

/* The length of the UTF-8 character at `string`, whose code point it gives; 0 if it is not one. */
int text_decode(const char *string, uint32_t *point);
bool text_is_utf8(const char *string);

/* Appends untrusted text so that it cannot control a terminal or break a line: control characters,
 * direction overrides and invalid bytes are escaped, as \x1b or \u202e. That takes at most
 * TEXT_ESCAPED(n) bytes for n. */
#define TEXT_ESCAPED(bytes) (4 * (bytes) + 1)
void text_escape(struct karst_text *text, const char *raw);
/* Somebody's text, made safe to print, until the end of the enclosing block:
 *     printf("%s\n", SAFE(path)); */
#define SAFE(raw) safe_text((char[TEXT_MAX_LINE]){0}, TEXT_MAX_LINE, raw)
const char *safe_text(char *room, size_t size, const char *raw);

/* The length of the space, tab, line end or no-break space at `string`; 0 if there is none. */
size_t text_space(const char *string);
/* Cuts such spaces from both ends, in place, and returns the new start. */
char *text_trim(char *string);
/* Makes a command canonical, in place: trimmed, single spaces, lower case, no # comment. */
void text_tidy(char *line);
/* The two halves of that: all but the change of case, and that change alone. */
void text_squeeze(char *line);
void text_lower(char *line);
/* If a line is the command `name`, in any case and with or without its slash, this returns what
 * follows it, exactly as typed. Otherwise it returns NULL. */
const char *text_command(const char *line, const char *name);

/* What follows the last slash, or all of a path that has none. */
const char *path_file_name(const char *path);

/* Looks a mistyped word up among names that are offered one at a time. */
struct guess {
    const char *typed;
    const char *nearest; /* NULL while nothing is near enough */
    size_t distance;
    char known[256]; /* the names offered */
};

/* Whether `name` is the typed word, apart from letter case and - or a space for _. */
bool guess_offer(struct guess *guess, const char *name);
/* Refuses the word, suggesting the nearest name or else listing them. `what` is "setting", say. */
enum karst_status guess_refuse(const struct guess *guess, const char *what,
                               struct karst_error *error);
/* Calls guess_offer() on a list that ends with NULL, and guess_refuse() if nothing matched. */
enum karst_status guess_among(const char *typed, const char *const *names, const char *what,
                              int *index, struct karst_error *error);

/* The length of a list that ends with NULL, or 0 if there is no list. */
int names_count(const char *const *names);

#endif
