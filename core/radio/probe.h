/* Finding out which module is on a port, without making it transmit.
 *
 * A Waveshare transmits whatever it is given, except "+++", so at first only that is written.
 * Other commands follow once something has answered it, or once even a Waveshare that was
 * restarting must have received it. Then each family is asked in turn, for long enough to
 * outlast a board that opening the port has reset.
 *
 * Each question is harmless to the other families. It ends its line, for those that read lines, and
 * only MeshCore's holds a '<', after which a MeshCore node would wait for a frame of any length.
 * Meshtastic before 2.7.15 answers no question that leaves its owner's messages alone, so it can
 * only be assumed, once nothing else has answered. */
#ifndef CORE_RADIO_PROBE_H
#define CORE_RADIO_PROBE_H

#include "core/radio/driver.h"

enum { PROBE_FAMILIES = 5, PROBE_ROUND_MS = 200, PROBE_SECONDS = 8 };

struct probe {
    const struct module *expected; /* or NULL */
    int rounds, questions;
    bool answered;  /* something has answered "+++" */
    bool got_bytes; /* of any kind */
    struct reply_parser parsers[PROBE_FAMILIES];
};

const struct module_driver *driver_of(const struct module *module);

/* What to write in this round; NULL when it is time to give up. */
const struct module_command *probe_round(struct probe *probe);
/* Once a byte completes a REPLY_IDENTITY, the driver of that family, whose parser is then moved to
 * `parser`; until then NULL. */
const struct module_driver *probe_take(struct probe *probe, uint8_t byte,
                                       struct module_reply *reply, struct reply_parser *parser);
/* After it has given up: the module that may be there all the same, or NULL. */
const struct module *probe_assumption(const struct probe *probe);
/* Says why nothing was found, and what to try. */
void probe_explain(const struct probe *probe, struct karst_error *error);

#endif
