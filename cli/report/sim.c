/* The tables of `karst sim`: in full for one point, and a row a point for a sweep. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/commands/flags/args.h"
#include "sim/experiment/sim_results.h"

enum { BAR_COLUMNS = 40, OUTCOME_BAR_COLUMNS = 24, PAGE_COLUMNS = 80 };

/* Enough decimals for two digits of the margin at a rate of one half. */
static int percent_places(json_t *line)
{
    uint64_t games = DIG_COUNT(line, "games");
    return games < 10000 ? 1 : games <= 1000000 ? 2 : games <= 100000000 ? 3 : 4;
}

static double margin_of(json_t *estimate)
{
    return (DIG_NUMBER(estimate, "high") - DIG_NUMBER(estimate, "low")) / 2;
}

static int mean_places(json_t *line)
{
    return (int)most(percent_places(line), 2);
}

static void bar_cell(struct table *table, double share, int columns)
{
    char bar[BAR_COLUMNS + 1] = {0};
    memset(bar, '#', (size_t)lround(fmin(fmax(share, 0), 1) * columns));
    table_cell(table, "%s", bar);
}

static void headings(struct table *table, const char *const *names)
{
    table_row(table, STYLE_BOLD);
    for (; *names; names++)
        table_cell(table, "%s", *names);
    printf("\n");
}

static void print_title(json_t *lines)
{
    char line[TEXT_MAX_LINE];
    struct karst_text text = TEXT(line);
    results_say_title(&text, lines);
    printf("%s\n", SAFE(line));

    text = TEXT(line);
    const char *key;
    json_t *unused;
    json_object_foreach (dig(json_array_get(lines, 0), "settings"), key, unused) {
        char path[2 * KARST_MAX_NAME];
        struct karst_text path_text = TEXT(path);
        karst_say(&path_text, "settings.%s", key);
        json_t *value = results_shared(lines, path);
        if (value || !json_object_get(dig(json_array_get(lines, 0), "sweep"), key))
            karst_say(&text, "%s%s=%s", text.length ? " " : "", key,
                      value ? SPELLED(value) : "(varies)");
    }
    if (text.length > 0)
        print_wrapped(stdout, SAFE(line), 0, 0, PAGE_COLUMNS);
}

static void print_outcomes(json_t *line)
{
    struct table table = {.align = "lrrrl"};
    headings(&table, (const char *[]){"outcome", "games", "rate", "95% interval", NULL});
    int places = percent_places(line);
    const char *name;
    json_t *outcome;
    json_object_foreach (dig(line, "outcomes"), name, outcome) {
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", name);
        table_cell(&table, "%s", GROUPED(DIG_COUNT(outcome, "count")));
        table_cell(&table, "%.*f%%", places, 100 * DIG_NUMBER(outcome, "rate"));
        table_cell(&table, "%.*f to %*.*f%%", places, 100 * DIG_NUMBER(outcome, "low"), places + 3,
                   places, 100 * DIG_NUMBER(outcome, "high"));
        bar_cell(&table, DIG_NUMBER(outcome, "rate"), OUTCOME_BAR_COLUMNS);
    }
    table_print(&table, "");
}

static void print_metrics(json_t *line)
{
    static const char *const keys[] = {"min", "p5", "p25", "median", "p75", "p95", "p99", "max"};
    struct table table = {.align = "lrrrrrrrrrrr"};
    headings(&table, (const char *[]){"metric", "mean", "+-", "sd", "min", "5%", "25%", "median",
                                      "75%", "95%", "99%", "max", NULL});
    const char *name;
    json_t *metric;
    json_object_foreach (dig(line, "metrics"), name, metric) {
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", name);
        table_cell(&table, "%.*f", mean_places(line), DIG_NUMBER(metric, "mean"));
        table_cell(&table, "%.*f", mean_places(line), margin_of(metric));
        table_cell(&table, "%.2f", DIG_NUMBER(metric, "sd"));
        for (size_t i = 0; i < COUNT(keys); i++)
            table_cell(&table, "%s", SPELLED(dig(metric, "%s", keys[i])));
    }
    table_print(&table, "");
}

static void print_histogram(json_t *line, const char *name)
{
    json_t *metric = dig(line, "metrics.%s", name), *counts = dig(metric, "histogram.counts");
    uint64_t from = DIG_COUNT(metric, "histogram.from"),
             width = DIG_COUNT(metric, "histogram.width");
    double tallest = 0;
    for (size_t bar = 0; bar < json_array_size(counts); bar++)
        tallest = fmax(tallest, json_number_value(json_array_get(counts, bar)));

    char point[256];
    struct karst_text text = TEXT(point);
    report_say_point(&text, line, NULL);
    struct table table = {.align = "rrrl"};
    headings(&table, (const char *[]){name, "games", "share", point, NULL});
    for (size_t bar = 0; bar < json_array_size(counts); bar++, from += width) {
        double count = json_number_value(json_array_get(counts, bar));
        bool last = bar + 1 == json_array_size(counts);
        int64_t to = (int64_t)(last ? DIG_COUNT(metric, "max") : from + width - 1);
        table_row(&table, STYLE_PLAIN);
        if (to == (int64_t)from)
            table_cell(&table, "%" PRId64, to);
        else
            table_cell(&table, "%" PRId64 " to %" PRId64, (int64_t)from, to);
        table_cell(&table, "%s", GROUPED((uint64_t)count));
        table_cell(&table, "%.1f%%", 100 * count / DIG_NUMBER(line, "games"));
        bar_cell(&table, count / tallest, BAR_COLUMNS);
    }
    table_print(&table, "");
}

static void estimate_cell(struct table *table, json_t *line, json_t *estimate, bool is_rate)
{
    int places = is_rate ? percent_places(line) : mean_places(line);
    double factor = is_rate ? 100 : 1, margin = factor * margin_of(estimate);
    json_t *difference = dig(estimate, "difference");
    double value = factor * json_number_value(
                                difference ? difference : dig(estimate, is_rate ? "rate" : "mean"));
    table_cell(table, difference ? "%+.*f +-%.*f" : "%.*f +-%.*f", places, value, places, margin);
}

/* The columns of a sweep's tables. */
struct shown {
    json_t *outcomes, *metrics;
    bool games, where;
};

static void sweep_headings(struct table *table, const struct shown *shown)
{
    if (shown->games)
        table_cell(table, "games");
    for (size_t i = 0; i < json_array_size(shown->outcomes); i++)
        table_cell(table, "%s %%", SPELLED(json_array_get(shown->outcomes, i)));
    for (size_t i = 0; i < json_array_size(shown->metrics); i++)
        table_cell(table, "mean %s", SPELLED(json_array_get(shown->metrics, i)));
    if (shown->where)
        table_cell(table, "matched %%");
}

/* `part` is "" for the lines' own figures, or "versus". */
static void print_sweep(json_t *lines, const char *part, const struct shown *shown)
{
    char align[REPORT_MAX_COLUMNS + 1];
    struct table table = report_table(json_array_get(lines, 0), align);
    sweep_headings(&table, shown);
    for (size_t row = 0; row < json_array_size(lines); row++) {
        json_t *line = json_array_get(lines, row), *figures = dig(line, "%s", part);
        if (!json_is_object(figures))
            continue;
        report_row(&table, line);
        if (shown->games)
            table_cell(&table, "%s", GROUPED(DIG_COUNT(line, "games")));
        for (size_t i = 0; i < json_array_size(shown->outcomes); i++)
            estimate_cell(&table, line,
                          dig(figures, "outcomes.%s", SPELLED(json_array_get(shown->outcomes, i))),
                          true);
        for (size_t i = 0; i < json_array_size(shown->metrics); i++)
            estimate_cell(&table, line,
                          dig(figures, "metrics.%s", SPELLED(json_array_get(shown->metrics, i))),
                          false);
        if (shown->where)
            estimate_cell(&table, line, dig(line, "where"), true);
    }
    table_print(&table, "");
}

/* For a comparison at one point: the games on which two bots parted ways over the first outcome. */
static void print_upsets(json_t *line)
{
    json_t *outcomes = dig(line, "versus.outcomes");
    const char *name = json_object_iter_key(json_object_iter(outcomes));
    if (name)
        printf("%s: %s games for %s alone, and %s for %s alone.\n", SAFE(name),
               GROUPED(DIG_COUNT(outcomes, "%s.gained", name)), SAFE(SPELLED(dig(line, "bot"))),
               GROUPED(DIG_COUNT(outcomes, "%s.lost", name)),
               SAFE(SPELLED(dig(line, "versus.bot"))));
}

static void print_sweeps(json_t *lines, const struct args *args, bool one_point)
{
    json_t *first = json_array_get(lines, 0);
    json_t *rival = dig(json_array_get(lines, 1), "versus.bot");
    bool chosen = args_has(args, "show");
    struct shown shown = {
        chosen ? results_asked(first, "outcomes", args, "show") : results_outcomes_seen(lines),
        chosen ? results_asked(first, "metrics", args, "show") : json_pack("[s]", "turns"),
        .games = !results_shared(lines, "games"),
        .where = !one_point && json_is_object(dig(first, "where")),
    };
    printf("\n");
    print_sweep(lines, "", &shown);
    if (rival) {
        printf("\nThe difference from %s, on the same games:\n", SAFE(SPELLED(rival)));
        shown.where = false;
        print_sweep(lines, "versus", &shown);
    }
    printf("\n+- is half of the 95%% interval.\n");
    for (size_t i = 1; one_point && i < json_array_size(lines); i++)
        print_upsets(json_array_get(lines, i));
    json_decref(shown.outcomes);
    json_decref(shown.metrics);
}

void results_print(json_t *lines, const struct args *args)
{
    if (results_give_way(args))
        return;
    json_t *first = json_array_get(lines, 0), *where = dig(first, "where");
    size_t points = 0;
    for (size_t i = 0; i < json_array_size(lines); i++)
        points += !dig(json_array_get(lines, i), "versus.bot");

    print_title(lines);
    if (json_is_object(dig(first, "sweep"))) {
        print_sweeps(lines, args, points == 1);
    } else {
        print_outcomes(first);
        print_metrics(first);
    }
    json_t *names = results_asked(first, "metrics", args, "histogram");
    for (size_t name = 0; name < json_array_size(names); name++)
        for (size_t i = 0; i < json_array_size(lines); i++)
            print_histogram(json_array_get(lines, i), SPELLED(json_array_get(names, name)));
    json_decref(names);
    if (points == 1 && json_is_object(where))
        printf("\nGames where %s: %s (%.3g%%).\n", SAFE(SPELLED(dig(where, "condition"))),
               GROUPED(DIG_COUNT(where, "count")), 100 * DIG_NUMBER(where, "rate"));
}
