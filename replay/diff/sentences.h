/* A comparison of recordings in sentences, which the terminal and the web page share. Each function
 * appends unescaped text, or nothing if it has nothing to say. */
#ifndef REPLAY_DIFF_SENTENCES_H
#define REPLAY_DIFF_SENTENCES_H

#include "replay/diff/names.h"

/* What one of these says, until the end of the enclosing block. */
#define SENTENCE(say, diff) sentence_text((char[TEXT_MAX_LINE]){0}, say, diff)
const char *sentence_text(char *room, void (*say)(const struct diff *, struct karst_text *),
                          const struct diff *diff);

/* The turn, the kind of difference and who is at fault. */
void diff_say_verdict(const struct diff *diff, struct karst_text *text);
/* How it came about. If changes or draws follow, this ends with a colon. */
void diff_say_cause(const struct diff *diff, struct karst_text *text);
/* How far a search went. */
void diff_say_search(const struct diff *diff, struct karst_text *text);
/* That the referee agrees with nobody. */
void diff_say_isolation(const struct diff *diff, struct karst_text *text);

/* Where the stray draws that a search found were made: "at the start of the turn". */
void diff_say_stray_place(const struct diff *diff, const struct search_candidate *candidate,
                          struct karst_text *text);

#endif
