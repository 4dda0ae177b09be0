#include "sim/network/world.h"

#include <stdlib.h>

bool world_check(struct world *world, enum karst_status status)
{
    if (world->status == KARST_OK)
        world->status = status;
    return status == KARST_OK;
}

bool world_has_link(const struct world *world, int node, enum party_link link)
{
    enum topology topology = world->scenario.topology;
    bool spoke =
        node > 0 && node < world->players &&
        (topology == TOPOLOGY_WIRE || (topology == TOPOLOGY_BRIDGE && node == world->players - 1));
    if (link == PARTY_WIRE)
        return spoke || (node == 0 && topology >= TOPOLOGY_BRIDGE);
    return !spoke && (node > 0 || topology != TOPOLOGY_WIRE);
}

bool world_has_fault(const struct world *world, enum radio_fault_kind kind, int node)
{
    FOR_EACH_SEAT (index, world->active)
        if (world->scenario.faults[index].kind == kind &&
            world->scenario.faults[index].node == node)
            return true;
    return false;
}

bool world_is_cut(const struct world *world, int from, int to)
{
    bool players = from < world->players && to < world->players;
    bool cut = players && world->scenario.topology == TOPOLOGY_CHAIN && abs(from - to) > 1;
    FOR_EACH_SEAT (index, world->active) {
        const struct fault *fault = &world->scenario.faults[index];
        cut |= fault->kind == FAULT_CUT && fault->node == from && fault->other == to;
        cut |= fault->kind == FAULT_SPLIT &&
               seats_have(fault->nodes, from) != seats_have(fault->nodes, to);
    }
    return cut;
}
