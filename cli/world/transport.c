#include "cli/world/transport.h"

#include "cli/base/output.h"
#include "replay/net/udp.h"

/* On a local network everybody looks at one port. A second karst on a machine takes another, and is
 * found through the first, or by its own announcements. */
static enum karst_status open_socket(struct world_transport *transport,
                                     const struct world_plan *plan, struct karst_error *error)
{
    if (plan->is_on_lan && !plan->listen &&
        karst_udp_open("lan", &transport->udp, NULL) == KARST_OK)
        return KARST_OK;
    return karst_udp_open(plan->listen, &transport->udp, error);
}

enum karst_status transport_open(struct world_transport *transport, const struct world_plan *plan,
                                 struct karst_error *error)
{
    if (!plan->listen && !plan->is_on_lan && plan->connect_count == 0)
        return KARST_OK;
    enum karst_status status = open_socket(transport, plan, error);
    for (int i = 0; i < plan->connect_count && status == KARST_OK; i++)
        status = karst_udp_address(plan->connect[i],
                                   &transport->contacts[transport->contact_count++], error);
    if (status != KARST_OK)
        return status;
    struct karst_address networks[KARST_MAX_CONTACTS];
    int port = udp_port(transport->udp);
    int count =
        plan->is_on_lan ? udp_local_networks(plan->listen ? port : KARST_UDP_PORT, networks) : 0;
    for (int i = 0; i < count && transport->contact_count < KARST_MAX_CONTACTS; i++)
        transport->contacts[transport->contact_count++] = networks[i];
    karst_say((struct karst_text[]){TEXT(transport->description)}, "UDP port %d%s", port,
              plan->is_on_lan ? ", on the local network" : "");
    return KARST_OK;
}

void transport_advise(const struct world_transport *transport, const struct world_plan *plan,
                      struct karst_text *text)
{
    const char *game = plan->request.setup.game->name;
    if (plan->connect_count > 0)
        karst_say(
            text,
            "Nothing has answered at %s. Check the address, that its UDP port is open, and that "
            "you have the same passphrase. You will join as soon as it answers.",
            plan->connect[0]);
    else if (plan->is_on_lan && !plan->listen)
        karst_say(
            text,
            "Friends on this network, with your passphrase, can join with: karst party %s --lan",
            game);
    else
        karst_say(
            text,
            "Friends with your passphrase can join with: karst party %s --connect THIS-MACHINE:%d",
            game, udp_port(transport->udp));
}
