#include "sim/experiment/sim_results.h"

#include <math.h>

#include "cli/base/output.h"
#include "sim/comparison.h"
#include "sim/stats.h"

const struct flag view_flags[] = {
    {"histogram", "METRIC", "show how a metric is spread, or all of them; may be repeated", 0},
    {"show", "NAME", "the outcomes or metrics that a sweep lists and plots; may be repeated", 0},
    {0},
};

/* A plan and its tally. */
struct findings {
    json_t *plan, *outcomes, *metrics, *sides;
    const struct tally *tally;
    int width, side_count;
};

static const char *name_at(json_t *names, size_t index)
{
    const char *name = json_string_value(json_array_get(names, index));
    return name ? name : "";
}

/* How a side's games differ from the first side's, in one outcome. */
struct shift {
    uint64_t gained, lost;
};

static struct shift shift_of(const struct tally *tally, int column, int outcome)
{
    struct shift shift = {0};
    for (int other = 0; other < CONTEST_MAX_OUTCOMES; other++) {
        if (other != outcome) {
            shift.gained += tally_count(tally, column, contest_pair(other, outcome));
            shift.lost += tally_count(tally, column, contest_pair(outcome, other));
        }
    }
    return shift;
}

double results_margin(const struct tally *tally, int outcome_count, int width, int side_count)
{
    double widest = 0;
    for (int group = 0; group < contest_group_count(side_count); group++) {
        for (int outcome = 0; outcome < outcome_count; outcome++) {
            struct shift shift = shift_of(tally, group * width, outcome);
            struct estimate estimate =
                group < side_count
                    ? stats_rate(tally_count(tally, group * width, outcome), tally->count)
                    : stats_paired(shift.gained, shift.lost, tally->count);
            widest = fmax(widest, estimate_margin(estimate));
        }
    }
    return widest;
}

static json_t *rate_json(const struct tally *tally, int column, int value)
{
    uint64_t count = tally_count(tally, column, value);
    struct estimate rate = stats_rate(count, tally->count);
    return json_pack("{s:I, s:f, s:f, s:f}", "count", (json_int_t)count, "rate", rate.value, "low",
                     rate.low, "high", rate.high);
}

static json_t *shift_json(const struct tally *tally, int column, int outcome)
{
    struct shift shift = shift_of(tally, column, outcome);
    struct estimate difference = stats_paired(shift.gained, shift.lost, tally->count);
    return json_pack("{s:f, s:f, s:f, s:I, s:I}", "difference", difference.value, "low",
                     difference.low, "high", difference.high, "gained", (json_int_t)shift.gained,
                     "lost", (json_int_t)shift.lost);
}

static json_t *histogram_json(const struct summary *summary)
{
    struct histogram histogram = summary_histogram(summary);
    json_t *counts = json_array();
    for (int bar = 0; bar < histogram.bar_count; bar++)
        json_array_append_new(counts, json_integer((json_int_t)histogram.bars[bar]));
    return json_pack("{s:I, s:I, s:o}", "from", (json_int_t)histogram.from, "width",
                     (json_int_t)histogram.width, "counts", counts);
}

static json_t *metric_json(const struct summary *summary)
{
    static const uint32_t percents[] = {1, 5, 25, 75, 95, 99};
    json_t *metric =
        json_pack("{s:f, s:f, s:f, s:f, s:I, s:I, s:I}", "mean", summary->mean.value, "low",
                  summary->mean.low, "high", summary->mean.high, "sd", summary->deviation, "median",
                  (json_int_t)summary_quantile(summary, 50), "min", (json_int_t)summary->min.value,
                  "max", (json_int_t)summary->max.value);
    for (size_t i = 0; i < COUNT(percents); i++) {
        char key[8];
        struct karst_text text = TEXT(key);
        karst_say(&text, "p%u", (unsigned)percents[i]);
        json_object_set_new(metric, key, json_integer(summary_quantile(summary, percents[i])));
    }
    json_object_set_new(metric, "min_game", json_integer((json_int_t)summary->min.trial));
    json_object_set_new(metric, "max_game", json_integer((json_int_t)summary->max.trial));
    json_object_set_new(metric, "histogram", histogram_json(summary));
    return metric;
}

static json_t *difference_json(const struct summary *summary)
{
    return json_pack("{s:f, s:f, s:f}", "difference", summary->mean.value, "low", summary->mean.low,
                     "high", summary->mean.high);
}

static json_t *outcomes_json(const struct findings *found, int group)
{
    json_t *outcomes = json_object();
    for (size_t i = 0; i < json_array_size(found->outcomes); i++)
        json_object_set_new(outcomes, name_at(found->outcomes, i),
                            (group < found->side_count ? rate_json : shift_json)(
                                found->tally, group * found->width, (int)i));
    return outcomes;
}

static json_t *metrics_json(const struct findings *found, int group)
{
    json_t *metrics = json_object();
    for (int i = 0; metrics && i < found->width - 1; i++) {
        struct summary summary;
        if (summary_open(&summary, found->tally, group * found->width + 1 + i, NULL) != KARST_OK ||
            json_object_set_new(
                metrics, name_at(found->metrics, (size_t)i),
                (group < found->side_count ? metric_json : difference_json)(&summary)) != 0) {
            json_decref(metrics);
            metrics = NULL;
        }
        summary_close(&summary);
    }
    return metrics;
}

static json_t *versus_json(const struct findings *found, int side)
{
    if (side == 0)
        return json_null();
    int group = contest_versus_group(found->side_count, side);
    return json_pack("{s:O, s:o, s:o}", "bot", dig(json_array_get(found->sides, 0), "bot"),
                     "outcomes", outcomes_json(found, group), "metrics",
                     metrics_json(found, group));
}

static json_t *where_json(const struct findings *found)
{
    json_t *condition = dig(found->plan, "where");
    if (!json_is_string(condition))
        return json_null();
    json_t *where = rate_json(found->tally, found->tally->columns - 1, 1);
    json_object_set(where, "condition", condition);
    return where;
}

/* Bots that are compared count as one more thing swept. */
static json_t *sweep_of(const struct findings *found, json_t *bot)
{
    json_t *swept = dig(found->plan, "sweep");
    if (found->side_count == 1)
        return json_incref(swept);
    json_t *sweep = json_is_object(swept) ? json_deep_copy(swept) : json_object();
    json_object_set(sweep, "bot", bot);
    return sweep;
}

static json_t *line_json(const struct findings *found, int side)
{
    json_t *plan = found->plan, *own = json_array_get(found->sides, (size_t)side);
    json_t *line =
        json_pack("{s:O, s:O, s:O, s:O, s:O, s:O, s:I, s:I, s:o, s:o}", "game", dig(plan, "game"),
                  "rules_version", dig(plan, "rules_version"), "settings", dig(plan, "settings"),
                  "players", dig(plan, "players"), "bot", dig(own, "bot"), "seed",
                  dig(plan, "seed"), "games", (json_int_t)found->tally->count, "turns",
                  (json_int_t)tally_total(found->tally, side * found->width + 1), "outcomes",
                  outcomes_json(found, side), "metrics", metrics_json(found, side));
    json_object_set(line, "seats", dig(own, "seats"));
    json_object_set(line, "max_turns", dig(plan, "max_turns"));
    json_object_set_new(line, "versus", versus_json(found, side));
    json_object_set_new(line, "where", where_json(found));
    json_object_set_new(line, "sweep", sweep_of(found, dig(own, "bot")));
    return line;
}

static enum karst_status summarise(json_t *plan, const struct tally *tally, json_t *lines,
                                   struct karst_error *error)
{
    struct findings found = {plan, dig(plan, "outcomes"), dig(plan, "metrics"), dig(plan, "sides"),
                             .tally = tally};
    size_t metrics = json_array_size(found.metrics), sides = json_array_size(found.sides);
    found.width = 1 + (int)metrics;
    found.side_count = (int)sides;
    if (metrics < 1 || metrics >= CONTEST_MAX_WIDTH || sides < 1 || sides > CONTEST_MAX_SIDES ||
        json_array_size(found.outcomes) > CONTEST_MAX_OUTCOMES ||
        tally->columns != contest_group_count(found.side_count) * found.width +
                              json_is_string(dig(plan, "where")))
        return fail(error, KARST_DAMAGED, "the tally does not fit its plan");
    for (int side = 0; side < found.side_count; side++)
        if (json_array_append_new(lines, line_json(&found, side)) != 0)
            return fail(error, KARST_DAMAGED, "the results cannot be put together");
    return KARST_OK;
}

static bool offer_all(struct guess *guess, json_t *names)
{
    bool found = false;
    for (size_t i = 0; i < json_array_size(names); i++)
        found |= guess_offer(guess, name_at(names, i));
    return found;
}

bool results_give_way(const struct args *args)
{
    return args_has(args, "per-game") && strcmp(args_text(args, "per-game"), "-") == 0;
}

static enum karst_status check(json_t *plan, const struct args *args, struct karst_error *error)
{
    if (results_give_way(args) && (args_has(args, "json") || args_has(args, "csv")))
        return fail(error, KARST_REFUSED, "with --json or --csv, --per-game needs a file");
    const char *typed;
    for (int place = 0; (typed = args_each(args, "histogram", &place));) {
        struct guess guess = {.typed = typed};
        if (!offer_all(&guess, dig(plan, "metrics")) && !guess_offer(&guess, "all"))
            return guess_refuse(&guess, "metric", error);
    }
    for (int place = 0; (typed = args_each(args, "show", &place));) {
        struct guess guess = {.typed = typed};
        if (!offer_all(&guess, dig(plan, "outcomes")) && !offer_all(&guess, dig(plan, "metrics")))
            return guess_refuse(&guess, "outcome or metric", error);
    }
    return KARST_OK;
}

const struct report sim_report = {"sim",         "game",       summarise,
                                  results_print, results_plot, .check = check};

json_t *results_asked(json_t *line, const char *group, const struct args *args, const char *flag)
{
    json_t *names = json_array(), *unused;
    const char *name;
    json_object_foreach (dig(line, "%s", group), name, unused) {
        bool asked = false;
        int place = 0;
        for (const char *typed; (typed = args_each(args, flag, &place));) {
            struct guess guess = {.typed = typed};
            asked |= guess_offer(&guess, name) || guess_offer(&guess, "all");
        }
        if (asked)
            json_array_append_new(names, json_string(name));
    }
    return names;
}

json_t *results_outcomes_seen(json_t *lines)
{
    json_t *names = json_array(), *unused;
    const char *name;
    json_object_foreach (dig(json_array_get(lines, 0), "outcomes"), name, unused) {
        bool seen = false;
        for (size_t i = 0; i < json_array_size(lines) && !seen; i++)
            seen = DIG_COUNT(json_array_get(lines, i), "outcomes.%s.count", name) > 0;
        if (seen)
            json_array_append_new(names, json_string(name));
    }
    return names;
}

json_t *results_shared(json_t *lines, const char *path)
{
    json_t *first = dig(json_array_get(lines, 0), "%s", path);
    for (size_t i = 1; i < json_array_size(lines); i++)
        if (!json_equal(first, dig(json_array_get(lines, i), "%s", path)))
            return NULL;
    return first;
}

void results_say_title(struct karst_text *text, json_t *lines)
{
    json_t *first = json_array_get(lines, 0), *games = results_shared(lines, "games");
    json_t *seats = results_shared(lines, "seats"), *bot = results_shared(lines, "bot");
    json_t *players = results_shared(lines, "players"), *seed = results_shared(lines, "seed");
    if (games)
        karst_say(text, "%s game%s of ", GROUPED(DIG_COUNT(first, "games")),
                  text_plural(json_integer_value(games)));
    karst_say(text, "%s", SPELLED(dig(first, "game")));
    if (games && json_array_size(lines) > 1)
        karst_say(text, " each");
    if (json_integer_value(players) > 1)
        karst_say(text, ", %s players", SPELLED(players));

    bool mixed = false;
    for (size_t seat = 0; seat < json_array_size(seats); seat++)
        mixed |= !json_equal(json_array_get(seats, seat), bot);
    for (size_t seat = 0; mixed && seat < json_array_size(seats); seat++)
        karst_say(text, "%s%s", seat ? " + " : ", bots ", name_at(seats, seat));
    if (bot && !mixed)
        karst_say(text, ", bot %s", SPELLED(bot));
    if (seed)
        karst_say(text, ", seed %s", SPELLED(seed));
}
