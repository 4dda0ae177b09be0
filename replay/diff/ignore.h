/* What a comparison was told to ignore. In a pattern, * stands for any text and ? for one byte.
 * Brackets stand for themselves, so that players[*].hp means what it seems to. */
#ifndef REPLAY_DIFF_IGNORE_H
#define REPLAY_DIFF_IGNORE_H

#include "replay/diff/slice.h"

/* In each of these, `patterns` is a list that ends with NULL. */

/* Whether a pattern matches all of a name. */
bool ignores_name(const char *const *patterns, struct slice name);
/* Whether one matches whole parts of a path: hp, players and players[1] all match players[1].hp. */
bool ignores_path(const char *const *patterns, struct slice path);
/* Whether one matches all of a line that has no key. A pattern that begins with * never does, since
 * it is meant for keys and would match lines by accident. */
bool ignores_line(const char *const *patterns, struct slice line);

#endif
