#include "core/radio/driver.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"

bool parser_flush(struct reply_parser *parser, struct module_reply *reply)
{
    bool whole = parser->holding && parser->held.kind == REPLY_FRAME;
    if (whole)
        *reply = parser->held;
    *parser = (struct reply_parser){.report = parser->report};
    return whole;
}

void parser_keep(struct reply_parser *parser, uint8_t byte)
{
    parser->overflowed |= parser->size + 1 == sizeof parser->bytes;
    if (!parser->overflowed)
        parser->bytes[parser->size++] = byte;
    parser->bytes[parser->size] = '\0';
}

size_t parser_end(struct reply_parser *parser)
{
    size_t size = parser->overflowed ? 0 : parser->size;
    parser->size = 0;
    parser->overflowed = false;
    return size;
}

void framing_put(struct buffer *out, const struct framing *framing, const struct buffer *body)
{
    put_bytes(out, framing->start, strlen(framing->start));
    put_u8(out, (uint8_t)(framing->is_big_endian ? body->size >> 8 : body->size));
    put_u8(out, (uint8_t)(framing->is_big_endian ? body->size : body->size >> 8));
    put_bytes(out, body->data, body->size);
}

/* Text can look like the start of a frame. So a head that turns out wrong loses only its first
 * byte, and a frame that begins inside it is still found. */
bool framing_take(struct reply_parser *parser, const struct framing *framing, uint8_t byte,
                  body_reader *read, struct module_reply *reply)
{
    size_t start = strlen(framing->start), head = start + 2;
    parser_keep(parser, byte);
    if (parser->size < head)
        return false;
    const uint8_t *length = parser->bytes + start;
    size_t size = framing->is_big_endian ? length[0] << 8 | length[1] : length[1] << 8 | length[0];
    if (memcmp(parser->bytes, framing->start, start) != 0 || size > FRAMING_MAX_BODY) {
        memmove(parser->bytes, parser->bytes + 1, --parser->size);
        return false;
    }
    if (parser->size < head + size)
        return false;
    bool is_reply = read(&parser->report, cursor_over(parser->bytes + head, size), reply);
    sodium_memzero(parser->bytes, parser_end(parser));
    return is_reply;
}

bool reply_with_frame(struct module_reply *reply, struct cursor bytes)
{
    if (bytes.left == 0 || bytes.left > MODULE_MAX_FRAME)
        return false;
    *reply = (struct module_reply){.kind = REPLY_FRAME, .frame.size = bytes.left};
    memcpy(reply->frame.bytes, bytes.at, bytes.left);
    return true;
}

struct module_setting *script_add(struct setup_script *script, const char *key, int64_t wanted,
                                  const char *what, ...)
{
    assert(script->count < (int)COUNT(script->settings));
    struct module_setting *setting = &script->settings[script->count++];
    *setting = (struct module_setting){.low = wanted, .high = wanted};
    snprintf(setting->key, sizeof setting->key, "%s", key);
    va_list args;
    va_start(args, what);
    vsnprintf(setting->what, sizeof setting->what, what, args);
    va_end(args);
    return setting;
}

void setting_by_at(struct module_setting *setting, const char *value)
{
    struct karst_text ask = text_over((char *)setting->ask.bytes, sizeof setting->ask.bytes);
    struct karst_text set = text_over((char *)setting->set.bytes, sizeof setting->set.bytes);
    karst_say(&ask, "AT+%s?\r\n", setting->key);
    if (value)
        karst_say(&set, "AT+%s=%s\r\n", setting->key, value);
    else
        karst_say(&set, "AT+%s=%lld\r\n", setting->key, (long long)setting->low);
    setting->ask.size = ask.length;
    setting->set.size = set.length;
}

const char *scan_digits(const char *at, size_t max_digits, int64_t *number)
{
    size_t digits = strspn(at, "0123456789");
    if (digits == 0 || digits > max_digits)
        return NULL;
    for (*number = 0; digits > 0; digits--)
        *number = 10 * *number + (*at++ - '0');
    return at;
}

int scan_version(struct cursor text)
{
    char version[12] = "";
    if (text.left > 0)
        memcpy(version, text.at, min64((int64_t)text.left, sizeof version - 1));
    int64_t major = 0, minor = 0;
    const char *at = scan_digits(version + (version[0] == 'v'), 2, &major);
    return at && *at == '.' && scan_digits(at + 1, 2, &minor) ? (int)(100 * major + minor) : 0;
}

bool reply_from_at(const char *line, struct module_reply *reply)
{
    enum { MAX_VALUE = 15 }; /* so many characters cannot overflow `number` */
    *reply = (struct module_reply){.kind = REPLY_VALUE};
    size_t key_size = line[0] == '+' ? strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    if (key_size == 0 || key_size >= sizeof reply->key || line[1 + key_size] != '=')
        return false;
    const char *value = line + 2 + key_size;
    memcpy(reply->key, line + 1, key_size);
    memcpy(reply->text, value, min64((int64_t)strspn(value, "0123456789,"), MAX_VALUE));
    int64_t item;
    for (const char *at = reply->text; (at = scan_digits(at, MAX_VALUE, &item)); at += *at == ',')
        reply->number = 100 * reply->number + item;
    return reply->text[0] != '\0';
}
