#include "sim/network/world.h"

#include <inttypes.h>
#include <stdlib.h>

void report_violation(struct world *world, enum violation violation, const char *format, ...)
{
    struct run_result *result = world->result;
    if (result->violation)
        return;
    result->violation = violation;
    struct karst_text why = TEXT(result->why);
    karst_say(&why, "at %" PRId64 " s, ", world->now_us / SECOND_US);
    TEXT_SAY_REST(&why, format);
}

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

bool world_has_fault(const struct world *world, enum network_fault_kind kind, int node)
{
    FOR_EACH_SEAT (index, world->active)
        if (world->scenario.faults[index].kind == kind &&
            world->scenario.faults[index].node == node)
            return true;
    return false;
}

void world_fire(struct world *world, enum network_fault_kind kind, int node)
{
    FOR_EACH_SEAT (index, world->active & world->result->unfired)
        if (world->scenario.faults[index].kind == kind &&
            (node < 0 || world->scenario.faults[index].node == node))
            world->result->unfired &= ~(1U << index);
}

static bool topology_cuts(const struct world *world, int from, int to)
{
    return from < world->players && to < world->players &&
           world->scenario.topology == TOPOLOGY_CHAIN && abs(from - to) > 1;
}

void world_fire_between(struct world *world, int from, int to)
{
    FOR_EACH_SEAT (index, world->active & world->result->unfired)
        if (fault_cuts(&world->scenario.faults[index], from, to) && !topology_cuts(world, from, to))
            world->result->unfired &= ~(1U << index);
}

bool world_is_cut(const struct world *world, int from, int to)
{
    bool cut = topology_cuts(world, from, to);
    FOR_EACH_SEAT (index, world->active)
        cut |= fault_cuts(&world->scenario.faults[index], from, to);
    return cut;
}
