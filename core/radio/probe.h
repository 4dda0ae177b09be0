/* Finding out which module is on a port, without making it transmit.
 *
 * A Waveshare sends whatever it is given, except "+++". So at first that is all that is said. Other
 * words follow only once something has answered it, or once even a Waveshare that was restarting
 * must have heard it. Then each family is asked in turn, for long enough to outlast a board that
 * opening the port has reset. */
#ifndef CORE_RADIO_PROBE_H
#define CORE_RADIO_PROBE_H

#include "core/radio/driver.h"

enum { PROBE_FAMILIES = 3, PROBE_ROUND_MS = 200, PROBE_SECONDS = 8 };

struct probe {
    const struct module *expected; /* or NULL */
    int rounds, questions;
    bool answered;  /* something has answered "+++" */
    bool got_bytes; /* of any kind */
    struct parser parsers[PROBE_FAMILIES];
};

/* What to write in this round; NULL when it is time to give up. */
const struct order *probe_round(struct probe *probe);
/* Once a byte completes a REPLY_IDENTITY, the driver of that family; until then NULL. */
const struct driver *probe_take(struct probe *probe, uint8_t byte, struct reply *reply);

#endif
