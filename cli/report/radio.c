/* What `karst radio` found: its lines of JSON, and the tables and plots that are made from them. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/flags/radio.h"
#include "cli/report/plot.h"
#include "cli/report/radio.h"
#include "replay/text/json.h"

static const char *const ending_names[] = {"finished", "stalled", "diverged", "abandoned"};

/* Plays one run of a plan again: shrunk if `keep` is NULL, and otherwise as it was. */
static enum karst_status play_again(json_t *plan, uint64_t run, struct radio_request *asked,
                                    struct radio_result *result, struct radio_keep *keep,
                                    struct karst_error *error)
{
    struct world *world;
    if (radio_request_recall(asked, plan, error) != KARST_OK ||
        world_open(&world, error) != KARST_OK)
        return KARST_REFUSED;
    uint64_t seed = dice_game_seed(asked->request.setup.seed, run);
    enum karst_status status = keep ? radio_run(world, &asked->scenario, seed, result, keep, error)
                                    : radio_shrink(world, &asked->scenario, seed, result, error);
    world_close(world);
    return status;
}

static enum karst_status describe_failure(json_t *plan, uint64_t run, json_t **failure,
                                          struct karst_error *error)
{
    struct radio_request asked;
    struct radio_result result;
    enum karst_status status = play_again(plan, run, &asked, &result, NULL, error);
    if (status != KARST_OK)
        return status;
    char command[TEXT_MAX_LINE];
    struct karst_text text = TEXT(command);
    radio_say_command(&text, plan, &asked.scenario, run);
    *failure = json_pack("{s:I, s:s, s:s, s:o}", "run", (json_int_t)run, "violation",
                         violation_names[result.violation], "message", result.why, "command",
                         json_of_text(command));
    return KARST_OK;
}

static json_t *ratio(int64_t total, int64_t count, int64_t unit)
{
    return count > 0 ? json_real((double)total / (double)count / (double)unit) : json_null();
}

static void set_total(json_t *line, const char *key, const struct tally *tally, int column)
{
    json_object_set_new(line, key, json_integer(tally_total(tally, column)));
}

static enum karst_status summarise(json_t *plan, const struct tally *tally, json_t *lines,
                                   struct karst_error *error)
{
    if (tally->columns != RADIO_COLUMNS)
        return fail(error, KARST_DAMAGED, "these are not the results of karst radio");
    json_t *failure = NULL;
    const struct extreme *violated = &tally->spreads[COLUMN_VIOLATED].max;
    if (violated->value > 0 && describe_failure(plan, DIG_COUNT(plan, "first") + violated->trial,
                                                &failure, error) != KARST_OK)
        return KARST_REFUSED;

    json_t *line = json_pack("{s:I}", "runs", (json_int_t)tally->count);
    for (size_t ending = 0; ending < COUNT(ending_names); ending++)
        json_object_set_new(
            line, ending_names[ending],
            json_integer((json_int_t)tally_count(tally, COLUMN_ENDING, (int64_t)ending)));
    set_total(line, "violations", tally, COLUMN_VIOLATED);
    set_total(line, "turns", tally, COLUMN_TURNS);
    set_total(line, "frames", tally, COLUMN_FRAMES);
    int64_t turns = tally_total(tally, COLUMN_TURNS);
    json_object_set_new(line, "airtime_ms_per_player_turn",
                        ratio(tally_total(tally, COLUMN_AIRTIME_US),
                              tally_total(tally, COLUMN_PLAYER_TURNS), MILLISECOND_US));
    json_object_set_new(line, "seconds_per_turn",
                        ratio(tally_total(tally, COLUMN_PLAYING_US), turns, SECOND_US));
    json_object_set_new(line, "max_duty",
                        ratio(tally->spreads[COLUMN_BUSIEST_HOUR_US].max.value, 1, HOUR_US));
    json_object_set_new(
        line, "longest_turn_seconds",
        ratio(tally->spreads[COLUMN_LONGEST_TURN_US].max.value, turns > 0, SECOND_US));
    json_object_set_new(line, "elapsed_seconds_per_turn",
                        ratio(tally_total(tally, COLUMN_ELAPSED_US), turns, SECOND_US));
    set_total(line, "games", tally, COLUMN_GAMES);
    set_total(line, "drops", tally, COLUMN_DROPS);
    set_total(line, "unsigned", tally, COLUMN_UNSIGNED);
    set_total(line, "tampered", tally, COLUMN_TAMPERED);
    json_object_set_new(line, "failure", failure ? failure : json_null());
    static const char *const planned[] = {"game", "rules_version", "settings",
                                          "seed", "first",         "words"};
    for (size_t i = 0; i < COUNT(planned); i++)
        json_object_set(line, planned[i], json_object_get(plan, planned[i]));
    return json_array_append_new(lines, line) == 0 ? KARST_OK : fail_memory(error);
}

/* ---- For people ------------------------------------------------------------------------------ */

/* "100 runs of delve: 3 players, greedy, waveshare, ...", less what a sweep or a swarm varies. */
static void say_title(struct karst_text *text, json_t *lines)
{
    json_t *line = json_array_get(lines, 0);
    struct radio_request asked;
    uint64_t runs = DIG_COUNT(line, "runs");
    if (runs == 1)
        karst_say(text, "Run %" PRIu64, DIG_COUNT(line, "first"));
    else
        karst_say(text, "%s runs", GROUPED(runs));
    karst_say(text, " of %s", SPELLED(dig(line, "game")));
    if (radio_request_recall(&asked, line, NULL) != KARST_OK)
        return;
    const struct scenario *scenario = &asked.scenario;
    if (scenario->swarm) {
        karst_say(text, ", in a swarm of faults");
        return;
    }
    json_t *sweep = dig(line, "sweep");
    const char *lead = ": ";
    if (!json_object_get(sweep, "players")) {
        karst_say(text, "%s%d players", lead, scenario->setup.seats);
        lead = ", ";
    }
    if (!json_object_get(sweep, "topology")) {
        karst_say(text, "%s%s", lead, topology_names[scenario->topology]);
        lead = ", ";
    }
    if (!json_object_get(sweep, "loss")) {
        karst_say(text, "%s", lead);
        say_millionths(text, 100 * scenario->loss);
        karst_say(text, "%% loss");
    }
    for (const struct flag *flag = radio_flags; flag->name; flag++)
        if (json_object_get(sweep, flag->name))
            return;
    karst_say(text, "; ");
    radio_describe(text, &scenario->radio);
}

static void figure_cell(struct table *table, json_t *line, const char *key, double scale,
                        int places)
{
    if (json_is_number(dig(line, "%s", key)))
        table_cell(table, "%.*f", places, DIG_NUMBER(line, "%s", key) * scale);
    else
        table_cell(table, "-");
}

static const struct {
    const char *key, *heading, *meaning;
    double scale;
    int places;
} figures[] = {
    {"airtime_ms_per_player_turn", "airtime ms", "ms of airtime a player a turn, all included", 1,
     1},
    {"seconds_per_turn", "s a turn", "s a turn", 1, 2},
    {"longest_turn_seconds", "longest s", "s for the longest turn", 1, 1},
    {"max_duty", "duty %", "% of the busiest hour, for the busiest node", 100, 3},
};

static void print_sweep(json_t *lines)
{
    char align[REPORT_MAX_COLUMNS + 1];
    struct table table = report_table(json_array_get(lines, 0), align);
    for (size_t i = 0; i < COUNT(ending_names); i++)
        table_cell(&table, "%s", ending_names[i]);
    table_cell(&table, "violations");
    for (size_t i = 0; i < COUNT(figures); i++)
        table_cell(&table, "%s", figures[i].heading);
    for (size_t at = 0; at < json_array_size(lines); at++) {
        json_t *line = json_array_get(lines, at);
        report_row(&table, line);
        for (size_t i = 0; i < COUNT(ending_names); i++)
            table_cell(&table, "%s", GROUPED(DIG_COUNT(line, "%s", ending_names[i])));
        table_cell(&table, "%s", GROUPED(DIG_COUNT(line, "violations")));
        for (size_t i = 0; i < COUNT(figures); i++)
            figure_cell(&table, line, figures[i].key, figures[i].scale, figures[i].places);
    }
    table_print(&table, "  ");
}

static void count_row(struct table *table, json_t *line, const char *key, const char *meaning,
                      bool always)
{
    uint64_t count = DIG_COUNT(line, "%s", key);
    if (!always && count == 0)
        return;
    table_row(table, strcmp(key, "violations") == 0 && count > 0 ? STYLE_RED : STYLE_PLAIN);
    table_cell(table, "%s", GROUPED(count));
    table_cell(table, "%s", meaning);
}

static void print_point(json_t *line)
{
    struct table table = {.align = "rl"};
    for (size_t i = 0; i < COUNT(ending_names); i++)
        count_row(&table, line, ending_names[i], ending_names[i], i == RUN_FINISHED);
    count_row(&table, line, "violations", "broke a guarantee", true);
    count_row(&table, line, "tampered", "had a node tampered with", false);
    count_row(&table, line, "unsigned", "left somebody without every signature", false);
    count_row(&table, line, "drops", "seats dropped", false);
    if (DIG_COUNT(line, "games") > DIG_COUNT(line, "runs"))
        count_row(&table, line, "games", "games", true);
    count_row(&table, line, "turns", "turns", true);
    count_row(&table, line, "frames", "frames by radio", true);
    for (size_t i = 0; i < COUNT(figures); i++) {
        table_row(&table, STYLE_PLAIN);
        figure_cell(&table, line, figures[i].key, figures[i].scale, figures[i].places);
        table_cell(&table, "%s", figures[i].meaning);
    }
    if (DIG_COUNT(line, "games") > DIG_COUNT(line, "runs")) {
        table_row(&table, STYLE_PLAIN);
        figure_cell(&table, line, "elapsed_seconds_per_turn", 1, 2);
        table_cell(&table, "s a turn with the lobby and the signing");
    }
    table_print(&table, "  ");
}

static void print(json_t *lines, const struct args *args)
{
    (void)args;
    char title[TEXT_MAX_LINE];
    struct karst_text text = TEXT(title);
    say_title(&text, lines);
    printf("%s%s%s\n\n", style(stdout, STYLE_BOLD), SAFE(title), style(stdout, STYLE_PLAIN));
    if (json_is_object(dig(json_array_get(lines, 0), "sweep")))
        print_sweep(lines);
    else
        print_point(json_array_get(lines, 0));
    for (size_t at = 0; at < json_array_size(lines); at++) {
        json_t *failure = dig(json_array_get(lines, at), "failure");
        if (!json_is_object(failure))
            continue;
        printf("\nRun %" PRIu64 ", %s: ", DIG_COUNT(failure, "run"),
               SAFE(SPELLED(dig(failure, "violation"))));
        printf("%s. To repeat it with the fewest faults:\n",
               SAFE(SPELLED(dig(failure, "message"))));
        printf("  %s\n", SAFE(SPELLED(dig(failure, "command"))));
    }
}

static enum karst_status plot_lines(json_t *lines, const struct args *args, struct plot *plot,
                                    struct karst_error *error)
{
    (void)args;
    json_t *line = json_array_get(lines, 0);
    char title[TEXT_MAX_LINE];
    struct karst_text text = TEXT(title);
    if (json_is_object(dig(line, "sweep"))) {
        say_title(&text, lines);
        plot_begin(plot, title, 2);
        plot_sweep(plot, lines, "seconds a turn", 1, &(struct curve){.value = "seconds_per_turn"},
                   1);
        plot_sweep(plot, lines, "airtime a player a turn, ms", 1,
                   &(struct curve){.value = "airtime_ms_per_player_turn"}, 1);
        return KARST_OK;
    }

    /* The run that failed is the one to look at, and otherwise the first. */
    uint64_t run = json_is_object(dig(line, "failure")) ? DIG_COUNT(line, "failure.run")
                                                        : DIG_COUNT(line, "first");
    json_t *one = json_pack("[o]", json_copy(line));
    json_object_set_new(json_array_get(one, 0), "runs", json_integer(1));
    json_object_set_new(json_array_get(one, 0), "first", json_integer((json_int_t)run));
    say_title(&text, one);
    json_decref(one);
    struct radio_request asked;
    struct radio_result result;
    struct radio_keep keep = {0};
    enum karst_status status = play_again(line, run, &asked, &result, &keep, error);
    if (status == KARST_OK)
        radio_plot_timeline(plot, title, &result, &keep);
    radio_keep_free(&keep);
    return status;
}

static enum karst_status verdict(json_t *lines, struct karst_error *error)
{
    (void)error;
    json_t *first = json_array_get(lines, 0), *words = dig(first, "words");
    uint64_t missed = DIG_COUNT(first, "runs") - DIG_COUNT(first, "tampered");
    for (size_t i = 0; i < json_array_size(words) && missed > 0; i++)
        if (strcmp(SPELLED(json_array_get(words, i)), "--tamper") == 0) {
            notify("In %s run%s the game ended before the turn that was to be tampered with.",
                   GROUPED(missed), text_plural((int64_t)missed));
            break;
        }
    for (size_t at = 0; at < json_array_size(lines); at++)
        if (DIG_COUNT(json_array_get(lines, at), "violations") > 0)
            return KARST_DIVERGED;
    return KARST_OK;
}

const struct report radio_report = {
    .command = "radio",
    .trial = "run",
    .summarise = summarise,
    .print = print,
    .plot = plot_lines,
    .verdict = verdict,
};
