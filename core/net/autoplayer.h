/* A bot as one of a member's players. It chooses from the predicted game, as a person would, and is
 * given the confirmed events. It begins afresh in each seat that it gets. */
#ifndef CORE_NET_AUTOPLAYER_H
#define CORE_NET_AUTOPLAYER_H

#include "core/net/net.h"

/* Set the first three, and leave the rest zeroed. */
struct autoplayer {
    const struct karst_bot *const *bots;
    const char *spec;
    int player;

    struct agent agent;
    uint32_t turn; /* for which it last chose */
};

/* Give it every event of the member's. */
void autoplayer_hear(struct autoplayer *bot, const struct karst_net_event *event);
/* Has the bot choose, if it has a seat and has not chosen for this turn. Otherwise, as when it is
 * idle, the input is left empty. */
enum karst_status autoplayer_choose(struct autoplayer *bot, struct net *net,
                                    struct karst_input *input, struct karst_error *error);
void autoplayer_close(struct autoplayer *bot);

#endif
