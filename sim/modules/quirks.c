#include "sim/modules/quirks.h"

#include <stdio.h>
#include <string.h>

#include "core/number.h"
#include "core/text.h"

enum {
    WAVESHARE = 1 << MODULE_WAVESHARE,
    RNODE = 1 << MODULE_RNODE,
    RYLR = 1 << MODULE_RYLR998 | 1 << MODULE_RYLR896,
    ANY = WAVESHARE | RNODE | RYLR,
};

/* In the order of enum quirk_id. */
const struct quirk all_quirks[QUIRK_COUNT] = {
    {"mute", ANY, 0, 1, "it never answers"},
    {"boot-ms", ANY, 0, 60000, "opening the port resets it for this long, with boot text"},
    {"max-dbm", ANY, 22, 22, "the most power that it accepts"},
    {"extra-bytes", ANY, 0, 7, "its header on the air is this much longer than supposed"},
    {"escape-echo", WAVESHARE, 1, 1, "it echoes the +++ that starts command mode"},
    {"escape-error", WAVESHARE, 1, 1, "it answers ERROR to +++ in command mode"},
    {"escape-anywhere", WAVESHARE, 0, 1, "+++ counts inside a longer write too"},
    {"echo", WAVESHARE, 1, 1, "it echoes commands"},
    {"blank-lines", WAVESHARE, 1, 1, "it puts blank lines around a value"},
    {"dead-ms", WAVESHARE, 1100, 60000, "it is deaf for this long after AT+EXIT"},
    {"gap-ms", WAVESHARE, 2, 1000, "this much silence from the host ends a packet"},
    {"merge", WAVESHARE, 0, 1, "writes that wait for the air join into one packet"},
    {"overflow-clears", WAVESHARE, 0, 1, "a full buffer loses all it holds, not just the rest"},
    {"warm-up", WAVESHARE, 1, 100, "it loses this many packets after the port is opened"},
    {"rssi-byte", WAVESHARE, 1, 2, "a signal byte follows a packet: 0 never, 1 if set, 2 always"},
    {"rssi-negated", WAVESHARE, 0, 1, "that byte is -dBm, not dBm as a signed byte"},
    {"crosstalk", WAVESHARE, 0, 1, "a packet heard in command mode garbles the next setting"},
    {"tnc", RNODE, 0, 1, "it starts with a saved configuration and its radio on"},
    {"firmware", RNODE, 186, 999, "its version, times 100"},
    {"preamble", RNODE, 0, 200, "it sends this many preamble symbols; 0 for the rule of 1.86"},
    {"sx127x", RNODE, 0, 1, "it tunes in steps of 61 Hz and gives at most 17 dBm"},
    {"ok-early", RYLR, 0, 1, "+OK comes before the packet is sent, not after"},
    {"busy-ms", RYLR, 0, 1000, "it takes no packet for this long after sending one"},
    {"binary-safe", RYLR, 0, 1, "data may hold CR, LF and NUL"},
    {"echo", RYLR, 0, 1, "it echoes commands"},
    {"crc-errors", RYLR, 1, 1, "it reports a lost packet as +ERR=12"},
    {"nameless", RYLR, 0, 1, "its version does not name the model"},
};

struct quirks quirks_standard(void)
{
    struct quirks quirks;
    for (int i = 0; i < QUIRK_COUNT; i++)
        quirks.of[i] = all_quirks[i].standard;
    return quirks;
}

enum karst_status quirks_set(struct quirks *quirks, const struct module *module, const char *typed,
                             struct karst_error *error)
{
    char name[64];
    const char *equals = strchr(typed, '=');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    struct guess guess = {.typed = text_trim(name)};
    for (int i = 0; i < QUIRK_COUNT; i++) {
        const struct quirk *quirk = &all_quirks[i];
        int64_t value = 1;
        if (!seats_have(quirk->modules, module->id) || !guess_offer(&guess, quirk->name))
            continue;
        if (equals && number_whole(equals + 1, 0, quirk->max, &value, error) != KARST_OK) {
            error_prefix(error, "%s", quirk->name);
            return KARST_REFUSED;
        }
        quirks->of[i] = (int)value;
        return KARST_OK;
    }
    char what[48];
    snprintf(what, sizeof what, "%s quirk", module->name);
    return guess_refuse(&guess, what, error);
}
