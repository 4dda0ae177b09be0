#include "core/games/crawl/levels/reader.h"

#include <string.h>

enum { LARGEST_NUMBER = 1000000, TOKEN_WORK = 20 };

/* ---- Characters ------------------------------------------------------------------------------ */

static bool is_letter(int character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static bool is_digit(int character)
{
    return character >= '0' && character <= '9';
}

static int read_wide_character(const struct crawl_reader *reader, int *at)
{
    static const struct {
        const char *bytes;
        char plain;
    } others[] = {{"\xc2\xa0", ' '},      {"\xe2\x80\xaf", ' '},  {"\xe3\x80\x80", ' '},
                  {"\xe2\x80\x98", '\''}, {"\xe2\x80\x99", '\''}, {"\xe2\x80\x9c", '"'},
                  {"\xe2\x80\x9d", '"'},  {"\xe2\x80\x9e", '"'},  {"\xe2\x80\x93", '-'},
                  {"\xe2\x80\x94", '-'},  {"\xe2\x88\x92", '-'}};
    int start = (*at)++;
    while (*at < reader->size && *at < start + 4 && (reader->text[*at] & 0xc0) == 0x80)
        ++*at;
    size_t length = (size_t)(*at - start);
    for (int i = 0; i < LENGTH(others); i++)
        if (strlen(others[i].bytes) == length &&
            memcmp(others[i].bytes, reader->text + start, length) == 0)
            return others[i].plain;
    return CHARACTER_OTHER;
}

int crawl_read_character(const struct crawl_reader *reader, int *at)
{
    if (*at >= reader->size)
        return CHARACTER_END;
    int byte = (unsigned char)reader->text[*at];
    if (byte >= CHARACTER_OTHER)
        return read_wide_character(reader, at);
    ++*at;
    if (byte == '\r' && *at < reader->size && reader->text[*at] == '\n')
        ++*at;
    return byte == '\r' ? '\n' : byte;
}

/* Moves an offset past every character that passes a test. */
static int skip(const struct crawl_reader *reader, int at, bool (*passes)(int character))
{
    for (int next = at; passes(crawl_read_character(reader, &next));)
        at = next;
    return at;
}

static bool is_space(int character)
{
    return character == ' ' || character == '\t';
}

static bool is_in_line(int character)
{
    return character != '\n' && character != CHARACTER_END;
}

static bool is_in_text(int character)
{
    return is_in_line(character) && character != '"';
}

static bool is_in_word(int character)
{
    return is_letter(character) || is_digit(character) || character == CHARACTER_OTHER ||
           character == '-' || character == '_' || character == '\'';
}

/* ---- Faults ---------------------------------------------------------------------------------- */

struct karst_text *crawl_fault(struct crawl_reader *reader, int at)
{
    if (reader->has_failed)
        return NULL;
    reader->has_failed = true;
    reader->token = (struct crawl_token){TOKEN_END, reader->size, reader->size, 0};
    int line = 1, column = 1;
    for (int offset = 0; reader->why && offset < lesser(at, reader->size); column++)
        if (crawl_read_character(reader, &offset) == '\n') {
            line++;
            column = 0;
        }
    karst_say(reader->why, "%d:%d: ", line, column);
    return reader->why;
}

void crawl_expected(struct crawl_reader *reader, const char *wanted)
{
    struct crawl_token token = reader->token;
    char found[PHRASE_SIZE] = "";
    memcpy(found, reader->text + token.start, lesser(token.end - token.start, PHRASE_SIZE - 1));
    if (crawl_at_line_end(reader))
        FAULT(reader, token.start, "expected %s before the end of the line", wanted);
    else if (!found[0] || !crawl_is_plain_text(found, sizeof found))
        FAULT(reader, token.start, "expected %s here", wanted);
    else if (token.kind == TOKEN_TEXT)
        FAULT(reader, token.start, "expected %s, not %s", wanted, found);
    else
        FAULT(reader, token.start, "expected %s, not \"%s\"", wanted, found);
}

void crawl_spend(struct crawl_reader *reader, int work)
{
    reader->work += work * reader->repeats;
    if (reader->work > MAX_WORK)
        FAULT(reader, reader->token.start,
              "this could take too long to build; repeat less, or select less often");
}

/* ---- Tokens ---------------------------------------------------------------------------------- */

static struct crawl_token scan(struct crawl_reader *reader, int at)
{
    struct crawl_token token = {.kind = TOKEN_SIGN, .start = skip(reader, at, is_space)};
    token.end = token.start;
    token.value = crawl_read_character(reader, &token.end);
    if (token.value == '#') {
        token.end = skip(reader, token.end, is_in_line);
        token.value = crawl_read_character(reader, &token.end);
    }
    if (!is_in_line(token.value)) {
        token.kind = token.value == '\n' ? TOKEN_LINE_END : TOKEN_END;
    } else if (is_digit(token.value)) {
        token =
            (struct crawl_token){TOKEN_NUMBER, token.start, skip(reader, token.end, is_digit), 0};
        for (int i = token.start; i < token.end; i++)
            token.value = lesser(10 * token.value + reader->text[i] - '0', LARGEST_NUMBER);
    } else if (is_letter(token.value) || token.value == CHARACTER_OTHER) {
        token.kind = TOKEN_WORD;
        token.end = skip(reader, token.end, is_in_word);
    } else if (token.value == '"') {
        token.kind = TOKEN_TEXT;
        token.end = skip(reader, token.end, is_in_text);
        if (crawl_read_character(reader, &token.end) != '"')
            FAULT(reader, token.start, "this text has no closing quote on its line");
    }
    return token;
}

void crawl_seek(struct crawl_reader *reader, int at)
{
    if (reader->has_failed)
        return;
    struct crawl_token token = scan(reader, at);
    if (!reader->has_failed)
        reader->token = token;
    crawl_spend(reader, TOKEN_WORK + token.end - at);
}

void crawl_advance(struct crawl_reader *reader)
{
    crawl_seek(reader, reader->token.end);
}

bool crawl_at_line_end(const struct crawl_reader *reader)
{
    return reader->token.kind == TOKEN_LINE_END || reader->token.kind == TOKEN_END;
}

bool crawl_at_word(const struct crawl_reader *reader, const char *word)
{
    if (reader->token.kind != TOKEN_WORD)
        return false;
    for (int at = reader->token.start; at < reader->token.end; at++, word++)
        if ((reader->text[at] | 0x20) != *word)
            return false;
    return *word == '\0';
}

bool crawl_at_sign(const struct crawl_reader *reader, char sign)
{
    return reader->token.kind == TOKEN_SIGN && reader->token.value == sign;
}

bool crawl_accept(struct crawl_reader *reader, const char *word)
{
    if (!crawl_at_word(reader, word))
        return false;
    crawl_advance(reader);
    return true;
}

bool crawl_accept_sign(struct crawl_reader *reader, char sign)
{
    if (!crawl_at_sign(reader, sign))
        return false;
    crawl_advance(reader);
    return true;
}

static void expected_literally(struct crawl_reader *reader, const char *wanted)
{
    char quoted[PHRASE_SIZE];
    struct karst_text text = KARST_TEXT(quoted);
    karst_say(&text, "\"%s\"", wanted);
    crawl_expected(reader, quoted);
}

void crawl_expect(struct crawl_reader *reader, const char *word)
{
    if (!crawl_accept(reader, word))
        expected_literally(reader, word);
}

void crawl_expect_sign(struct crawl_reader *reader, char sign)
{
    if (!crawl_accept_sign(reader, sign))
        expected_literally(reader, (char[]){sign, '\0'});
}

int crawl_read_number(struct crawl_reader *reader, int least, int most)
{
    struct crawl_token token = reader->token;
    if (token.kind == TOKEN_NUMBER && token.value >= least && token.value <= most) {
        crawl_advance(reader);
        return token.value;
    }
    char wanted[PHRASE_SIZE];
    struct karst_text text = KARST_TEXT(wanted);
    karst_say(&text, "a number from %d to %d", least, most);
    crawl_expected(reader, wanted);
    return least;
}

void crawl_read_text(struct crawl_reader *reader, char *text, size_t size)
{
    struct crawl_token token = reader->token;
    memset(text, 0, size);
    if (token.kind != TOKEN_TEXT) {
        crawl_expected(reader, "text in \"quotes\"");
        return;
    }
    int start = token.start;
    crawl_read_character(reader, &start);
    size_t length = (size_t)(skip(reader, start, is_in_text) - start);
    if (length >= size) {
        FAULT(reader, token.start, "this text has %zu bytes, and may have %zu", length, size - 1);
        return;
    }
    memcpy(text, reader->text + start, length);
    if (strlen(text) < length || !crawl_is_plain_text(text, size)) {
        memset(text, 0, size);
        FAULT(reader, token.start, "text must be UTF-8, with no tab or other control character");
    }
    crawl_advance(reader);
}

/* ---- Phrases --------------------------------------------------------------------------------- */

static bool at_word_of_name(const struct crawl_reader *reader)
{
    static const char *const reserved[] = {"at",     "by",       "to",     "plus", "minus",
                                           "within", "awake",    "dozing", "pack", "for",
                                           "cursed", "peaceful", "asleep"};
    for (int i = 0; i < LENGTH(reserved); i++)
        if (crawl_at_word(reader, reserved[i]))
            return false;
    return reader->token.kind == TOKEN_WORD;
}

bool crawl_at_phrase(const struct crawl_reader *reader)
{
    return reader->token.kind == TOKEN_TEXT || at_word_of_name(reader);
}

/* Appends the next token, without quotes and with single spaces. A phrase is shown in messages, so
 * whatever is not printable ASCII becomes a question mark. */
static void append_token(struct crawl_reader *reader, struct crawl_phrase *phrase)
{
    size_t length = strlen(phrase->words);
    bool needs_space = true;
    for (int at = reader->token.start; at < reader->token.end && length < PHRASE_SIZE - 2;) {
        int character = crawl_read_character(reader, &at);
        if (is_space(character) || character == '"') {
            needs_space = true;
            continue;
        }
        if (needs_space && length > 0)
            phrase->words[length++] = ' ';
        needs_space = false;
        phrase->words[length++] = (char)(character > ' ' && character <= '~' ? character : '?');
    }
    crawl_advance(reader);
}

struct crawl_phrase crawl_read_word(struct crawl_reader *reader, const char *wanted)
{
    struct crawl_phrase phrase = {.at = reader->token.start};
    if (crawl_at_phrase(reader))
        append_token(reader, &phrase);
    else
        crawl_expected(reader, wanted);
    return phrase;
}

struct crawl_phrase crawl_read_phrase(struct crawl_reader *reader, const char *wanted)
{
    bool is_quoted = reader->token.kind == TOKEN_TEXT;
    struct crawl_phrase phrase = crawl_read_word(reader, wanted);
    while (!is_quoted && at_word_of_name(reader))
        append_token(reader, &phrase);
    return phrase;
}

bool crawl_phrase_is(const struct crawl_phrase *phrase, const char *name)
{
    const char *rest = crawl_after(phrase->words, name);
    return rest && *rest == '\0';
}
