#include "core/radio/probe.h"

static const struct module_driver *const families[PROBE_FAMILIES] = {&waveshare_driver,
                                                                     &rylr_driver, &rnode_driver};

const struct module_driver *driver_of(const struct module *module)
{
    static const struct module_driver *const drivers[MODULE_COUNT] = {
        [MODULE_WAVESHARE] = &waveshare_driver,
        [MODULE_RNODE] = &rnode_driver,
        [MODULE_RYLR998] = &rylr_driver,
        [MODULE_RYLR896] = &rylr_driver,
    };
    return drivers[module->id];
}

const struct module_command *probe_round(struct probe *probe)
{
    static const struct module_command escape = MODULE_COMMAND("+++\r\n");
    int elapsed_ms = probe->rounds++ * PROBE_ROUND_MS;
    if (elapsed_ms >= 1000 * PROBE_SECONDS)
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
                                       struct module_reply *reply)
{
    probe->got_bytes = true;
    for (int i = 0; i < PROBE_FAMILIES; i++) {
        if (!families[i]->parse(&probe->parsers[i], byte, reply))
            continue;
        if (reply->kind == REPLY_IDENTITY)
            return families[i];
        probe->answered |= reply->kind == REPLY_ESCAPED || reply->kind == REPLY_ERROR;
    }
    return NULL;
}
