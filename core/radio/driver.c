#include "core/radio/driver.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"

bool parser_flush(struct reply_parser *parser, struct module_reply *reply)
{
    bool whole = parser->holding && parser->held.kind == REPLY_FRAME;
    if (whole)
        *reply = parser->held;
    *parser = (struct reply_parser){0};
    return whole;
}

void parser_keep(struct reply_parser *parser, uint8_t byte)
{
    if (parser->size + 1 == sizeof parser->bytes)
        parser->size = 0;
    parser->bytes[parser->size++] = byte;
    parser->bytes[parser->size] = '\0';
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
