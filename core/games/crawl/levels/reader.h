/* The words, numbers and signs of a level file, and the first fault that is found in it. */
#ifndef CRAWL_LEVELS_READER_H
#define CRAWL_LEVELS_READER_H

#include "core/games/crawl/level.h"

enum { PHRASE_SIZE = 48 };

enum crawl_token_kind {
    TOKEN_END,
    TOKEN_LINE_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_TEXT,
    TOKEN_SIGN
};

struct crawl_token {
    enum crawl_token_kind kind;
    int start, end; /* offsets in the file */
    int value;      /* of a number; or the character, of a sign */
};

/* After a fault there are no more tokens, so a caller need not test for one at every step. */
struct crawl_reader {
    const char *text;
    int size;
    struct crawl_token token; /* the next one */
    bool has_failed;
    struct karst_text *why; /* or NULL */

    /* While a file is checked, each piece of work counts as often as it could be repeated. */
    int64_t work, repeats;
};

/* Units of work, of roughly 10 ns. */
enum { MAX_WORK = 3000000 };

/* Says what is wrong at an offset, as printf would, unless there has been a fault already. */
#define FAULT(reader, at, ...) karst_say(crawl_fault(reader, at), __VA_ARGS__)
struct karst_text *crawl_fault(struct crawl_reader *reader, int at);
/* Faults the next token: `expected WANTED, not "..."`. */
void crawl_expected(struct crawl_reader *reader, const char *wanted);
void crawl_spend(struct crawl_reader *reader, int work);

/* The character at an offset, with other spaces, quotes and dashes made ASCII ones, any line end
 * made \n, and all else beyond ASCII made CHARACTER_OTHER. It moves the offset on. */
enum { CHARACTER_END = -1, CHARACTER_OTHER = 0x80 };
int crawl_read_character(const struct crawl_reader *reader, int *at);

/* Goes to the first token from an offset on. */
void crawl_seek(struct crawl_reader *reader, int at);
void crawl_advance(struct crawl_reader *reader);
bool crawl_at_line_end(const struct crawl_reader *reader);
/* Words are given in lower case, and match in any. */
bool crawl_at_word(const struct crawl_reader *reader, const char *word);
bool crawl_at_sign(const struct crawl_reader *reader, char sign);
bool crawl_accept(struct crawl_reader *reader, const char *word);
bool crawl_accept_sign(struct crawl_reader *reader, char sign);
void crawl_expect(struct crawl_reader *reader, const char *word);
void crawl_expect_sign(struct crawl_reader *reader, char sign);

/* After a fault this gives `least`. */
int crawl_read_number(struct crawl_reader *reader, int least, int most);
/* Text in quotes, kept exactly. */
void crawl_read_text(struct crawl_reader *reader, char *text, size_t size);

/* A name: text in quotes, or the words up to one that belongs to the language. */
struct crawl_phrase {
    char words[PHRASE_SIZE];
    int at;
};

bool crawl_at_phrase(const struct crawl_reader *reader);
struct crawl_phrase crawl_read_phrase(struct crawl_reader *reader, const char *wanted);
/* The same, of one word. */
struct crawl_phrase crawl_read_word(struct crawl_reader *reader, const char *wanted);
bool crawl_phrase_is(const struct crawl_phrase *phrase, const char *name);

#endif
