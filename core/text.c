#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/karst_ui.h"

struct karst_text karst_text_over(char *data, size_t size)
{
    data[0] = '\0';
    return (struct karst_text){data, size, 0};
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void text_vsay(struct karst_text *text, const char *format, va_list args)
{
    if (!text)
        return;
    size_t room = text->size - text->length;
    int wanted = vsnprintf(text->data + text->length, room, format, args);
    if (wanted >= 0 && (size_t)wanted < room) {
        text->length += (size_t)wanted;
        return;
    }
    size_t end = wanted < 0 ? text->length : text->size - 1, last = end;
    while (last > text->length && is_continuation(text->data[--last]))
        continue;
    uint32_t point;
    text->length = text_decode(text->data + last, &point) ? end : last;
    text->data[text->length] = '\0';
}

bool karst_say(struct karst_text *text, const char *format, ...)
{
    TEXT_SAY_REST(text, format);
    return false;
}

void text_separate(struct karst_text *text, size_t index, size_t count, const char *last)
{
    if (index > 0 && index + 1 < count)
        karst_say(text, ", ");
    else if (index > 0)
        karst_say(text, " %s ", last);
}

void text_duration(struct karst_text *text, int64_t span_ms)
{
    int64_t seconds = (max64(span_ms, 0) + 500) / 1000, minutes = (seconds + 30) / 60;
    int64_t tenths_of_hours = (seconds + 180) / 360;
    if (seconds < 120)
        karst_say(text, "%d s", (int)seconds);
    else if (minutes < 120)
        karst_say(text, "%d min", (int)minutes);
    else
        karst_say(text, "%" PRId64 ".%d h", tenths_of_hours / 10, (int)(tenths_of_hours % 10));
}

const char *grouped_text(char *room, size_t size, uint64_t number)
{
    uint64_t unit = 1;
    while (number / unit >= 1000)
        unit *= 1000;
    struct karst_text text = text_over(room, size);
    karst_say(&text, "%" PRIu64, number / unit);
    while ((unit /= 1000) > 0)
        karst_say(&text, ",%03" PRIu64, number / unit % 1000);
    return room;
}

const char *text_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

const char *karst_status_name(enum karst_status status)
{
    static const char *const names[] = {"ok",       "refused", "system",     "unfinished",
                                        "diverged", "damaged", "unsupported"};
    return (size_t)status < COUNT(names) ? names[status] : "unknown";
}

void error_say(struct karst_error *error, const char *format, ...)
{
    if (!error)
        return;
    struct karst_text text = TEXT(error->message);
    TEXT_SAY_REST(&text, format);
}

void error_prefix(struct karst_error *error, const char *format, ...)
{
    if (!error)
        return;
    struct karst_error cause = *error;
    struct karst_text text = TEXT(error->message);
    TEXT_SAY_REST(&text, format);
    karst_say(&text, ": %s", cause.message);
}

int text_decode(const char *string, uint32_t *point)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)string[0];
    *point = lead;
    if (lead < 0x80)
        return lead != 0;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    int length = 2 + (lead >= 0xe0) + (lead >= 0xf0);
    *point = lead & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if (!is_continuation(string[i]))
            return 0;
        *point = *point << 6 | ((unsigned char)string[i] & 0x3fU);
    }
    bool surrogate = *point >= 0xd800 && *point <= 0xdfff;
    return *point >= lowest[length] && *point <= 0x10ffff && !surrogate ? length : 0;
}

bool text_is_utf8(const char *string)
{
    uint32_t point;
    for (int length; (length = text_decode(string, &point)) > 0;)
        string += length;
    return *string == '\0';
}

static bool is_control(uint32_t point)
{
    return point < 0x20 || (point >= 0x7f && point < 0xa0) ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

void text_escape(struct karst_text *text, const char *raw)
{
    while (*raw) {
        uint32_t point;
        int length = text_decode(raw, &point);
        if (length > 0 && !is_control(point))
            karst_say(text, "%.*s", length, raw);
        else if (length > 1)
            karst_say(text, "\\u%04x", (unsigned)point);
        else
            karst_say(text, "\\x%02x", (unsigned char)*raw);
        raw += length ? length : 1;
    }
}

const char *safe_text(char *room, size_t size, const char *raw)
{
    struct karst_text text = text_over(room, size);
    text_escape(&text, raw);
    return room;
}

void karst_say_json(struct karst_text *text, const char *string)
{
    if (!string) {
        karst_say(text, "null");
        return;
    }
    karst_say(text, "\"");
    for (uint32_t point; *string;) {
        int bytes = text_decode(string, &point);
        if (bytes == 0 || point < ' ' || point == '"' || point == '\\')
            karst_say(text, "\\u%04x", bytes ? (unsigned)point : 0xfffdU);
        else
            karst_say(text, "%.*s", bytes, string);
        string += bytes ? bytes : 1;
    }
    karst_say(text, "\"");
}

size_t text_space(const char *string)
{
    uint32_t point;
    int length = text_decode(string, &point);
    bool space = point == ' ' || (point >= '\t' && point <= '\r') || point == 0xa0 ||
                 (point >= 0x2000 && point <= 0x200b) || point == 0x202f || point == 0x3000 ||
                 point == 0xfeff;
    return space ? (size_t)length : 0;
}

char *text_trim(char *string)
{
    while (text_space(string))
        string += text_space(string);
    /* Nothing up to the last visible ASCII character can be cut. */
    char *end = string + strlen(string);
    while (end > string && (end[-1] <= ' ' || end[-1] > '~'))
        end--;
    for (char *at = end; *at;) {
        size_t space = text_space(at);
        at += space ? space : 1;
        if (!space)
            end = at;
    }
    *end = '\0';
    return string;
}

/* tolower() is not used, since it depends on the locale. */
static char lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

const char *text_command(const char *line, const char *name)
{
    while (text_space(line))
        line += text_space(line);
    line += *line == '/';
    for (; *name; name++, line++)
        if (*line != *name && lower(*line) != *name)
            return NULL;
    return !*line || *line == '#' || text_space(line) ? line + text_space(line) : NULL;
}

void text_squeeze(char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *out = line;
    for (const char *in = text_trim(line); *in;) {
        size_t space = text_space(in);
        if (!space)
            *out++ = *in++;
        else if (out[-1] != ' ')
            *out++ = ' ';
        in += space;
    }
    *out = '\0';
}

void text_lower(char *line)
{
    for (; *line; line++)
        *line = lower(*line);
}

void text_tidy(char *line)
{
    text_squeeze(line);
    text_lower(line);
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static char fold(char letter)
{
    return letter == '-' || letter == ' ' ? '_' : lower(letter);
}

/* The edit distance between two words, with a swap of adjacent letters counted as one edit. */
static size_t distance(const char *a, const char *b)
{
    enum { LONGEST = KARST_MAX_PATH };
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST || columns > LONGEST)
        return SIZE_MAX;
    uint8_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int64_t best = (int64_t)(i + j);
            if (i > 0 && j > 0)
                best = min64(min64(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min64(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

bool guess_offer(struct guess *guess, const char *name)
{
    struct karst_text known = {guess->known, sizeof guess->known, strlen(guess->known)};
    karst_say(&known, "%s%s", known.length ? ", " : "", name);

    size_t edits = distance(guess->typed, name), typed = strlen(guess->typed);
    bool near = edits <= 1 + typed / 4 || (typed >= 3 && strncmp(guess->typed, name, typed) == 0);
    if (near && (!guess->nearest || edits < guess->distance)) {
        guess->nearest = name;
        guess->distance = edits;
    }
    return edits == 0;
}

enum karst_status guess_refuse(const struct guess *guess, const char *what,
                               struct karst_error *error)
{
    if (guess->nearest)
        return fail(error, KARST_REFUSED, "there is no %s '%.64s'; did you mean '%s'?", what,
                    guess->typed, guess->nearest);
    if (!guess->known[0])
        return fail(error, KARST_REFUSED, "there is no %s '%.64s', nor any other", what,
                    guess->typed);
    bool cut = strlen(guess->known) + 1 == sizeof guess->known;
    return fail(error, KARST_REFUSED, "there is no %s '%.64s'; choose from %s%s", what,
                guess->typed, guess->known, cut ? "..." : "");
}

enum karst_status guess_among(const char *typed, const char *const *names, const char *what,
                              int *index, struct karst_error *error)
{
    struct guess guess = {.typed = typed};
    for (int i = 0; i < names_count(names); i++) {
        if (guess_offer(&guess, names[i])) {
            *index = i;
            return KARST_OK;
        }
    }
    guess_refuse(&guess, what, error);
    return KARST_REFUSED;
}

int names_count(const char *const *names)
{
    int count = 0;
    while (names && names[count])
        count++;
    return count;
}
