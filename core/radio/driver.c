#include "core/radio/driver.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

const struct driver *driver_of(const struct module *module)
{
    static const struct driver *const drivers[MODULE_COUNT] = {
        [MODULE_WAVESHARE] = &waveshare_driver,
        [MODULE_RNODE] = &rnode_driver,
        [MODULE_RYLR998] = &rylr_driver,
        [MODULE_RYLR896] = &rylr_driver,
    };
    return drivers[module->id];
}

bool parser_rest(struct parser *parser, struct reply *reply)
{
    bool whole = parser->holding && parser->held.kind == REPLY_FRAME;
    if (whole)
        *reply = parser->held;
    *parser = (struct parser){0};
    return whole;
}

void parser_keep(struct parser *parser, uint8_t byte)
{
    if (parser->size + 1 == sizeof parser->bytes)
        parser->size = 0;
    parser->bytes[parser->size++] = byte;
    parser->bytes[parser->size] = '\0';
}

struct setting *script_add(struct script *script, const char *key, int64_t wanted, const char *what,
                           ...)
{
    assert(script->count < (int)COUNT(script->settings));
    struct setting *setting = &script->settings[script->count++];
    *setting = (struct setting){.low = wanted, .high = wanted};
    snprintf(setting->key, sizeof setting->key, "%s", key);
    va_list args;
    va_start(args, what);
    vsnprintf(setting->what, sizeof setting->what, what, args);
    va_end(args);
    return setting;
}

void setting_by_at(struct setting *setting, const char *value)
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

bool reply_from_at(const char *line, struct reply *reply)
{
    *reply = (struct reply){.kind = REPLY_VALUE};
    if (sscanf(line, "+%15[A-Z]=%15[0-9,]", reply->key, reply->text) != 2)
        return false;
    /* Fifteen characters cannot overflow, as long as each item has a digit. */
    for (char *at = reply->text; *at >= '0'; at += *at == ',')
        reply->number = 100 * reply->number + strtoll(at, &at, 10);
    return true;
}
