/* Completing link settings, so that they are legal in a band and possible on a module. */
#ifndef CORE_RADIO_SETTLE_H
#define CORE_RADIO_SETTLE_H

#include "core/radio/radio.h"

/* Fills in what is unset, and refuses what band or module rule out, naming the nearest choice that
 * they allow. For a mesh node it gives the settings that one would have in this band, which is what
 * a simulation needs. A real one has its own: see follow.h. */
enum karst_status radio_settle(struct radio *radio, struct karst_error *error);

#endif
