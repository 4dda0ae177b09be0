#include "core/radio/probe.h"

#include <string.h>

#include "core/text.h"

enum { ONE_TURN_SECONDS = 2 }; /* in which every family is asked */

static const struct module_driver *const families[PROBE_FAMILIES] = {
    &waveshare_driver, &rylr_driver, &rnode_driver, &meshtastic_driver, &meshcore_driver};

const struct module_driver *driver_of(const struct module *module)
{
    static const struct module_driver *const drivers[MODULE_COUNT] = {
        [MODULE_WAVESHARE] = &waveshare_driver,   [MODULE_RNODE] = &rnode_driver,
        [MODULE_RYLR998] = &rylr_driver,          [MODULE_RYLR896] = &rylr_driver,
        [MODULE_MESHTASTIC] = &meshtastic_driver, [MODULE_MESHCORE] = &meshcore_driver,
    };
    return drivers[module->id];
}

const struct module_command *probe_round(struct probe *probe)
{
    static const struct module_command escape = MODULE_COMMAND("+++\r\n");
    int elapsed_ms = probe->rounds++ * PROBE_ROUND_MS;
    bool may_assume = probe->expected && probe_assumption(probe);
    if (elapsed_ms >= 1000 * (may_assume ? ONE_TURN_SECONDS : PROBE_SECONDS))
        return NULL;
    const struct module_driver *first = probe->expected ? driver_of(probe->expected) : families[0];
    int careful_ms = first->commit_ms + PROBE_ROUND_MS;
    if (elapsed_ms == 0 || (!probe->answered && elapsed_ms < careful_ms))
        return &escape;
    int turn = probe->questions++ % (PROBE_FAMILIES + 2);
    if (turn == 0)
        return &first->identify;
    return turn <= PROBE_FAMILIES ? &families[turn - 1]->identify : &escape;
}

const struct module_driver *probe_take(struct probe *probe, uint8_t byte,
                                       struct module_reply *reply, struct reply_parser *parser)
{
    for (int i = 0; i < PROBE_FAMILIES; i++) {
        if (!families[i]->parse(&probe->parsers[i], byte, reply))
            continue;
        if (reply->kind == REPLY_IDENTITY) {
            *parser = probe->parsers[i];
            memset(probe->parsers, 0, sizeof probe->parsers);
            return families[i];
        }
        probe->answered |= reply->kind == REPLY_ESCAPED || reply->kind == REPLY_ERROR;
    }
    return NULL;
}

const struct module *probe_assumption(const struct probe *probe)
{
    const struct module *silent = &modules[MODULE_MESHTASTIC];
    return !probe->answered && (!probe->expected || probe->expected == silent) ? silent : NULL;
}

void probe_explain(const struct probe *probe, struct karst_error *error)
{
    struct karst_text text = TEXT(error->message);
    const struct module *expected = probe->expected;
    karst_say(&text, "%s; check the port with `karst ports`",
              probe->got_bytes
                  ? "something is talking there, but not as any module that karst knows"
                  : "no module answered");
    if (!expected || !expected->is_node)
        karst_say(&text, ". Check the cable (on an RYLR, TX goes to RX), and that the module is "
                         "set to 115200 baud");
    if (!expected || expected->id == MODULE_MESHCORE)
        karst_say(&text, ". MeshCore needs its USB or Wi-Fi companion build, since the Bluetooth "
                         "build and a repeater do not answer here");
    if (!expected || expected->id == MODULE_MESHTASTIC)
        karst_say(&text, ". Meshtastic answers only by Bluetooth if Serial Console is off in its "
                         "app, under Security");
}
