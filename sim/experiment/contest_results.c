#include "sim/experiment/contest_results.h"

#include <math.h>

double contest_widest_margin(const struct comparison *comparison, const struct tally *tally)
{
    int count = comparison->variant_count;
    double widest = 0;
    for (int bot = 0; bot < count; bot++) {
        int column = contest_column(count, comparison->width, bot) + CONTEST_FIRST;
        widest = fmax(widest, estimate_margin(stats_clustered_rate(tally, column, count)));
    }
    return widest;
}

static json_t *line_json(const struct contest_result *result, int bot)
{
    const struct sim_plan *plan = &result->plan;
    struct estimate first = result->rates[CONTEST_FIRST], alone = result->rates[CONTEST_ALONE];
    return json_pack("{s:s, s:I, s:f, s:f, s:f, s:{s:f, s:f, s:f}, s:s, s:I, s:O, s:i, s:s}", "bot",
                     plan->bots[bot], "games", (json_int_t)result->games, "rate", first.value,
                     "low", first.low, "high", first.high, "alone", "rate", alone.value, "low",
                     alone.low, "high", alone.high, "game", plan->game, "rules_version",
                     plan->rules_version, "settings", plan->settings, "players", plan->players,
                     "seed", plan->seed);
}

/* A bot that is listed twice is "NAME" and "NAME 2" in tables and plots. */
static void name_result(struct contest_result *result, int bot)
{
    const char *const *bots = result->plan.bots;
    int twins = 0;
    for (int other = 0; other < bot; other++)
        twins += strcmp(bots[other], bots[bot]) == 0;
    char name[TEXT_MAX_LINE];
    struct karst_text text = TEXT(name);
    karst_say(&text, "%s", bots[bot]);
    if (twins > 0)
        karst_say(&text, " %d", twins + 1);
    results_sweep_over_bot(&result->common, name);
}

enum karst_status contest_summarise(struct results *results, json_t *json,
                                    const struct tally *tally, struct karst_error *error)
{
    struct sim_plan plan;
    if (sim_plan_read(&plan, json, error) != KARST_OK)
        return KARST_DAMAGED;
    int count = plan.variant_count, width = 1 + plan.metric_count;
    if (tally->columns != contest_column(count, width, count) || tally->sample_columns > 0)
        return fail(error, KARST_DAMAGED, "the tally does not fit its plan");
    for (int bot = 0; bot < count; bot++) {
        struct contest_result *result = results_add(results, sizeof *result, json);
        if (!result)
            return fail_memory(error);
        result->plan = plan;
        result->games = tally->count * (uint64_t)count;
        for (int i = 0; i < CONTEST_WIDTH; i++)
            result->rates[i] =
                stats_clustered_rate(tally, contest_column(count, width, bot) + i, count);
        name_result(result, bot);
        if (results_add_line(results, line_json(result, bot), error) != KARST_OK)
            return KARST_SYSTEM;
    }
    return KARST_OK;
}
