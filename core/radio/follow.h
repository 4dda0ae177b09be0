/* Following a mesh node. Its settings are its owner's, so karst reads them, checks them against
 * what the user asked for, and works out its own limits from them. It never changes one. */
#ifndef CORE_RADIO_FOLLOW_H
#define CORE_RADIO_FOLLOW_H

#include "core/radio/radio.h"

/* Each player's share of a public default. Four then use a tenth of the air, and Meshtastic nodes
 * begin to hold back their own traffic when a quarter is used. */
enum { PUBLIC_DUTY_PERMILLE = 25 };

/* Sets the limits of a node's settings: the strictest of the band's, the region's and the public
 * share. The band's dwell limit is kept unless it leaves no room to play. */
void follow_limits(struct radio *radio);

/* Refuses a flag that only another family has. */
enum karst_status follow_check_flags(const struct radio *asked, struct karst_error *error);

/* Completes `radio` from `node`, which holds what the node has reported. It refuses whatever was
 * asked for and is not so. If `radio` is complete already, it refuses any change but in power.
 * `cautions` gets a line if the node is outside karst's table of bands. */
enum karst_status follow_node(struct radio *radio, struct radio node, struct karst_text *cautions,
                              struct karst_error *error);

#endif
