/* How a party's member reaches the others: its socket, and where it looks for them. */
#ifndef CLI_WORLD_TRANSPORT_H
#define CLI_WORLD_TRANSPORT_H

#include "cli/world/plan.h"

/* Zeroed, it is that of a member who plays alone. */
struct world_transport {
    struct karst_udp *udp;
    struct karst_address contacts[KARST_MAX_CONTACTS];
    int contact_count;
    char description[120];
};

enum karst_status transport_open(struct world_transport *transport, const struct world_plan *plan,
                                 struct karst_error *error);
/* What to do about having found nobody. */
void transport_advise(const struct world_transport *transport, const struct world_plan *plan,
                      struct karst_text *text);

#endif
