#include "sim/modules/quirks.h"

#include <stdio.h>
#include <string.h>

#include "core/number.h"
#include "core/text.h"

enum {
    WAVESHARE = 1 << MODULE_WAVESHARE,
    RNODE = 1 << MODULE_RNODE,
    RYLR = 1 << MODULE_RYLR998 | 1 << MODULE_RYLR896,
    MESHTASTIC = 1 << MODULE_MESHTASTIC,
    MESHCORE = 1 << MODULE_MESHCORE,
    PLAIN = WAVESHARE | RNODE | RYLR,
    NODE = MESHTASTIC | MESHCORE,
    ANY = PLAIN | NODE,
};

/* In the order of enum quirk_id. */
const struct quirk all_quirks[QUIRK_COUNT] = {
    {"mute", ANY, 0, 1, "it never answers, like a node that has only Bluetooth"},
    {"boot-ms", ANY, 0, 60000, "opening the port resets it for this long, with boot text"},
    {"max-dbm", PLAIN, 22, 22, "the most power that it accepts"},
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
    {"min-dbm", RNODE, 0, 22, "the least power that it gives; 11 or 13 on a Heltec V4"},
    {"unprovisioned", RNODE, 0, 1, "rnodeconf has not set it up, so its radio stays off"},
    {"ok-early", RYLR, 0, 1, "+OK comes before the packet is sent, not after"},
    {"busy-ms", RYLR, 0, 1000, "it takes no packet for this long after sending one"},
    {"binary-safe", RYLR, 0, 1, "data may hold CR, LF and NUL"},
    {"echo", RYLR, 0, 1, "it echoes commands"},
    {"crc-errors", RYLR, 1, 1, "it reports a lost packet as +ERR=12"},
    {"nameless", RYLR, 0, 1, "its version does not name the model"},
    {"short-network", RYLR, 0, 1, "it answers AT+NETWORKID? with +NETWORK="},
    {"password", RYLR, 0, 2, "1: it has a CPIN password; 2: it does not know that command"},
    {"strangers-ms", NODE, 0, 3600000, "a stranger sends about this often; 0 for never"},
    {"backlog", NODE, 0, 32, "it holds this many unread messages for its owner"},
    {"full-queue", NODE, 0, 1000, "its queue is full for this many of its host's first packets"},
    {"log-text", MESHTASTIC, 1, 2, "it logs between frames: 0 no, 1 yes, 2 with false starts"},
    {"poll-ms", MESHTASTIC, 250, 1000, "when idle, it looks at its port this late"},
    {"heartbeat", MESHTASTIC, 1, 1, "it answers a heartbeat, as from 2.7.15"},
    {"boot-frame", MESHTASTIC, 1, 1, "it says so when it has restarted"},
    {"half-frame", MESHTASTIC, 0, 1, "another program has left a long frame half written"},
    {"node-list", MESHTASTIC, 3, 3000, "it knows this many other nodes"},
    {"no-region", MESHTASTIC, 0, 1, "its region is unset"},
    {"tx-off", MESHTASTIC, 0, 1, "sending is switched off"},
    {"rebroadcast", MESHTASTIC, 0, 5, "its rebroadcast mode; 5, a router's, drops karst's port"},
    {"licensed", MESHTASTIC, 0, 1, "its owner is set as a licensed operator"},
    {"spent-s", MESHTASTIC, 0, 3600, "it starts with this much of its hour's airtime used"},
    {"slot", MESHTASTIC, 0, 400, "its frequency slot; 0 for the preset's usual one"},
    {"private-channel", MESHTASTIC, 1, 1, "it has a private channel, named karst"},
    {"uplink", MESHTASTIC, 0, 1, "its channels are copied to the internet"},
    {"rx-log", MESHCORE, 1, 1, "it pushes every packet that it hears, with code 88"},
    {"duplicates", MESHCORE, 1, 1, "it drops a packet whose content it has had"},
    {"khz-low", MESHCORE, 0, 1, "it reports its frequency 1 kHz low"},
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
