/* The other ways in which people, phones and word processors write the same thing. */
#ifndef CORE_SPELLING_H
#define CORE_SPELLING_H

#include "core/text.h"

/* Appends a line with its curly quotes, dashes, full-width forms and the like in ASCII. */
void spelling_fold(struct karst_text *text, const char *typed);
/* The length of the quotation mark, straight or not, at `string`; 0 if there is none. */
size_t spelling_quote(const char *string);
/* Whether two names differ only in ASCII case, spaces and punctuation. */
bool spelling_same(const char *a, const char *b);
/* Whether a string has nothing but spaces, controls and characters that show nothing. */
bool spelling_is_blank(const char *string);

#endif
