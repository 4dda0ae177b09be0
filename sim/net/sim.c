#include "sim/net/sim.h"

const struct fault *sim_fault_on(const struct net_sim *sim, enum network_fault_kind kind, int node)
{
    FOR_EACH_FAULT (fault, sim)
        if (fault->kind == kind && sim_target(sim, fault) == node && sim_is_active(sim, fault))
            return fault;
    return NULL;
}

const struct fault *sim_barrier(const struct net_sim *sim, int from, int to)
{
    FOR_EACH_FAULT (fault, sim)
        if (fault_cuts(fault, from, to) && sim_is_active(sim, fault))
            return fault;
    return NULL;
}

struct sim_member *sim_source_of(struct sim_member *member)
{
    const struct net_peer *source = member->net->source;
    FOR_EACH_MEMBER (other, member->sim)
        if (source && other->net && other->net->peers.name == source->name)
            return other;
    return NULL;
}

bool sim_chance(struct net_sim *sim, int64_t per_million)
{
    return per_million > 0 && dice_between(&sim->dice, 0, PER_MILLION - 1) < per_million;
}

void sim_sample(struct net_sim *sim, enum net_sample kind, int64_t value)
{
    tally_note(&sim->samples, (int)kind, value, 0);
}

bool sim_check(struct net_sim *sim, enum karst_status status)
{
    if (sim->status == KARST_OK)
        sim->status = status;
    return sim->status == KARST_OK;
}

void sim_violate(struct net_sim *sim, enum violation violation, const char *format, ...)
{
    if (sim->result->violation)
        return;
    struct karst_text text = TEXT(sim->result->why);
    sim->result->violation = violation;
    karst_say(&text, "at ");
    say_millionths(&text, sim->now_us / NET_MS * NET_MS);
    karst_say(&text, " s ");
    TEXT_SAY_REST(&text, format);
}
