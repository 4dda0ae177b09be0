#include "sim/experiment/sim_query.h"

#include <string.h>

/* ---- Choosing by name ------------------------------------------------------------------------ */

static unsigned offer_all(struct guess *guess, const char *const *names, int count)
{
    unsigned found = 0;
    for (int i = 0; i < count; i++)
        found |= (unsigned)guess_offer(guess, names[i]) << i;
    return found;
}

enum karst_status sim_check_names(const struct sim_plan *plan, const char *const *shown,
                                  const char *const *histograms, struct karst_error *error)
{
    for (const char *const *typed = histograms; *typed; typed++) {
        struct guess guess = {.typed = *typed};
        if (!offer_all(&guess, plan->metrics, plan->metric_count) && !guess_offer(&guess, "all"))
            return guess_refuse(&guess, "metric", error);
    }
    for (const char *const *typed = shown; *typed; typed++) {
        struct guess guess = {.typed = *typed};
        if (!offer_all(&guess, plan->outcomes, plan->outcome_count) &&
            !offer_all(&guess, plan->metrics, plan->metric_count))
            return guess_refuse(&guess, "outcome or metric", error);
    }
    return KARST_OK;
}

struct selection sim_select(const struct sim_plan *plan, const char *const *names)
{
    struct selection selected = {0};
    for (; *names; names++) {
        struct guess guess = {.typed = *names};
        selected.outcomes |= offer_all(&guess, plan->outcomes, plan->outcome_count);
        selected.metrics |= guess_offer(&guess, "all")
                                ? (1U << plan->metric_count) - 1
                                : offer_all(&guess, plan->metrics, plan->metric_count);
    }
    return selected;
}

unsigned sim_outcomes_seen(const struct results *results)
{
    unsigned seen = 0;
    for (size_t i = 0; i < results->count; i++)
        for (int outcome = 0; outcome < sim_result_at(results, 0)->plan.outcome_count; outcome++)
            seen |= (unsigned)(sim_result_at(results, i)->outcomes[outcome].count > 0) << outcome;
    return seen;
}

/* ---- What results have in common ------------------------------------------------------------- */

/* Each is true if all the results have the same. */
struct alike {
    bool games, players, seed, bot, seats;
};

static struct alike find_alike(const struct results *results)
{
    struct alike alike = {true, true, true, true, true};
    const struct sim_result *first = sim_result_at(results, 0);
    for (size_t i = 1; i < results->count; i++) {
        const struct sim_result *result = sim_result_at(results, i);
        const struct sim_plan *plan = &result->plan;
        alike.games &= result->games == first->games;
        alike.players &= plan->players == first->plan.players;
        alike.seed &= strcmp(plan->seed, first->plan.seed) == 0;
        alike.bot &= strcmp(plan->bots[result->variant], first->plan.bots[0]) == 0;
        alike.seats &= alike.players;
        for (int seat = 0; alike.seats && seat < plan->players; seat++)
            alike.seats =
                strcmp(plan->seats[result->variant][seat], first->plan.seats[0][seat]) == 0;
    }
    return alike;
}

bool sim_games_alike(const struct results *results)
{
    return find_alike(results).games;
}

void sim_say_title(struct karst_text *text, const struct results *results)
{
    const struct sim_result *first = sim_result_at(results, 0);
    const struct sim_plan *plan = &first->plan;
    struct alike alike = find_alike(results);
    if (alike.games)
        karst_say(text, "%s game%s of ", GROUPED(first->games), text_plural((int64_t)first->games));
    karst_say(text, "%s%s", plan->game, alike.games && results->count > 1 ? " each" : "");
    if (alike.players && plan->players > 1)
        karst_say(text, ", %d players", plan->players);

    bool mixed = false;
    for (int seat = 0; alike.seats && seat < plan->players; seat++)
        mixed |= !alike.bot || strcmp(plan->seats[0][seat], plan->bots[0]) != 0;
    for (int seat = 0; mixed && seat < plan->players; seat++)
        karst_say(text, "%s%s", seat ? " + " : ", bots ", plan->seats[0][seat]);
    if (alike.bot && !mixed)
        karst_say(text, ", bot %s", plan->bots[0]);
    if (alike.seed)
        karst_say(text, ", seed %s", plan->seed);
}
