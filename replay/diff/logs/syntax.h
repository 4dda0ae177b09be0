/* Where the keys and values of a line begin and end. Each function takes a place in a string. */
#ifndef REPLAY_DIFF_LOGS_SYNTAX_H
#define REPLAY_DIFF_LOGS_SYNTAX_H

#include "replay/diff/slice.h"

#define SYNTAX_SEPARATORS " \t,;|"
#define SYNTAX_OPENERS "([{<"
#define SYNTAX_CLOSERS ")]}>"

/* If a key and its : or = begin here, this gives the key and returns what follows. Else NULL. */
const char *syntax_key(const char *at, struct slice *key);
/* The same at the start of a line, for a key of several words, as in "Game ID: 7". */
const char *syntax_long_key(const char *at, struct slice *key);

/* The end of a quoted string, or of a word without a key. It is after `at`. */
const char *syntax_word_end(const char *at);
/* The end of a key's value, or `at` if it has none. A spaced value has a space before it, and a
 * nested one is inside brackets. */
const char *syntax_value_end(const char *at, bool spaced, bool nested);
/* Whether the bracket here holds keys or a list, and is not just part of a value. */
bool syntax_is_container(const char *at);
/* The place after the bracket that closes the one here, or the end of the line. */
const char *syntax_container_end(const char *at);

/* A number in any base, a date or a time. */
bool syntax_is_number(const char *at);
bool syntax_is_time(const char *at);

#endif
