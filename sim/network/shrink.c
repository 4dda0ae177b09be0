#include "sim/network/shrink.h"

#include <string.h>

static enum karst_status try_fewer(const struct simulator *simulator, void *room,
                                   struct scenario *scenario, uint64_t seed,
                                   struct run_result *result, struct karst_error *error)
{
    for (int count = 0; count < scenario->fault_count; count++) {
        for (unsigned set = 0; set < 1U << scenario->fault_count; set++) {
            if (seats_count(set) != count)
                continue;
            struct scenario fewer = *scenario;
            struct run_result with_fewer;
            fewer.fault_count = 0;
            FOR_EACH_BIT (index, set)
                fewer.faults[fewer.fault_count++] = scenario->faults[index];
            enum karst_status status = simulator->run(room, &fewer, seed, &with_fewer, NULL, error);
            if (status != KARST_OK || (scenario->stop && scenario->stop()))
                return status;
            if (with_fewer.violation == result->violation) {
                *scenario = fewer;
                *result = with_fewer;
                return KARST_OK;
            }
        }
    }
    return KARST_OK;
}

enum karst_status scenario_shrink(const struct simulator *simulator, struct scenario *scenario,
                                  uint64_t seed, struct run_result *result,
                                  struct karst_error *error)
{
    struct scenario drawn = *scenario;
    void *room;
    enum karst_status status = simulator->draw(&drawn, seed, error);
    if (status != KARST_OK || (status = simulator->open(&room, error)) != KARST_OK)
        return status;
    scenario->swarm &= ~(unsigned)(SWARM_FAULTS | SWARM_PLAYERS);
    scenario->setup = drawn.setup;
    scenario->fault_count = drawn.fault_count;
    memcpy(scenario->faults, drawn.faults, sizeof drawn.faults);
    status = simulator->run(room, scenario, seed, result, NULL, error);
    if (status == KARST_OK && result->violation)
        status = try_fewer(simulator, room, scenario, seed, result, error);
    simulator->close(room);
    return status;
}
