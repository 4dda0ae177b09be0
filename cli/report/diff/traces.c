/* diff --traces, on two files or on the files of two folders. */
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/base/store.h"
#include "cli/commands/flags/args.h"
#include "cli/report/diff/report.h"
#include "cli/report/diff/text.h"
#include "replay/diff/trace.h"
#include "replay/text/json.h"

enum { SITES_SHOWN = 12, IGNORED_MAX = 256 };

static const char *const fault_names[FAULT_KINDS] = {"extra", "missing", "early", "late",
                                                     "changed"};

struct comparing {
    const struct args *args;
    const char *ignored[IGNORED_MAX + 1];
    char ignored_text[4 * TEXT_MAX_LINE];
    struct trace_sites sites;
    struct trace_diff total; /* over folders: the sums, and where the first pair to differ does */

    /* Only for folders. */
    json_t *pairs, *unpaired;
    struct table rows;
    int64_t differing;
};

/* ---- JSON ------------------------------------------------------------------------------------ */

static json_t *json_of_counts(const int64_t *counts)
{
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I}", "extra", (json_int_t)counts[FAULT_EXTRA],
                     "missing", (json_int_t)counts[FAULT_MISSING], "moved",
                     (json_int_t)counts[FAULT_EARLY] + counts[FAULT_LATE], "changed",
                     (json_int_t)counts[FAULT_CHANGED], "early", (json_int_t)counts[FAULT_EARLY],
                     "late", (json_int_t)counts[FAULT_LATE]);
}

static json_t *json_of_trace_diff(const struct trace_diff *diff)
{
    bool placed = !diff->same && diff->first >= 0;
    json_t *object = json_pack("{s:b, s:o?, s:o?}", "same", diff->same, "first",
                               placed ? json_integer(diff->first) : NULL, "turn",
                               placed && diff->turn != NO_TURN ? json_integer(diff->turn) : NULL);
    json_object_update_new(object, json_of_counts(diff->counts));
    json_object_set_new(object, "knock_on", json_integer(diff->knock_on));
    json_object_set_new(object, "rough", json_boolean(diff->rough));
    return object;
}

static json_t *json_of_result(const struct comparing *c)
{
    json_t *object = json_of_trace_diff(&c->total), *sites = json_array();
    for (uint32_t i = 0; i < c->sites.count; i++) {
        const struct trace_site *site = &c->sites.list[i];
        json_t *entry = json_pack("{s:o, s:I}", "function", json_of_text(site->function), "count",
                                  (json_int_t)faults_total(site->counts));
        json_array_append_new(sites, entry);
    }
    json_object_set_new(object, "sites", sites);
    json_object_set(object, "pairs", c->pairs ? c->pairs : json_null());
    json_object_set(object, "unpaired", c->unpaired ? c->unpaired : json_null());
    return object;
}

/* ---- Words ----------------------------------------------------------------------------------- */

static void say_counts(struct karst_text *text, const int64_t *counts)
{
    for (int kind = 0; kind < FAULT_KINDS; kind++)
        if (counts[kind] > 0)
            karst_say(text, "%s%s %s", text->length ? ", " : "", GROUPED(counts[kind]),
                      fault_names[kind]);
}

static void add_row(struct table *table, const struct trace_row *row)
{
    static const enum style looks[] = {STYLE_PLAIN, STYLE_YELLOW, STYLE_RED, STYLE_GREEN};
    table_row(table, looks[row->kind]);
    for (int side = 0; side < 2; side++)
        table_cell(table, "%.0" PRIu64, row->sides[side].line);
    table_cell(table, "%c %s", " ~-+"[row->kind], row -> sides[row->kind == TRACE_EXTRA].text);

    struct draw_line other;
    if (row->kind == TRACE_CHANGED && line_is_draw(row->sides[1].text, &other))
        table_cell(table, "%.*s in B", (int)other.result.size, other.result.at);
}

static void print_context(const struct trace_diff *diff)
{
    struct table table = {.align = "rrll"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "A");
    table_cell(&table, "B");
    for (int i = 0; i < diff->row_count; i++)
        add_row(&table, &diff->rows[i]);
    print_exhibit(&table, "The first difference, by line (- only in A, + only in B, ~ changed)");
}

static void print_sites(const struct comparing *c)
{
    struct table table = {.align = "lrl"};
    for (uint32_t i = 0; i < c->sites.count && i < SITES_SHOWN; i++) {
        const struct trace_site *site = &c->sites.list[i];
        char counts[256];
        say_counts((struct karst_text[]){TEXT(counts)}, site->counts);
        table_row(&table, i == 0 ? STYLE_RED : STYLE_PLAIN);
        table_cell(&table, "%s", site->function);
        table_cell(&table, "%s", GROUPED(faults_total(site->counts)));
        table_cell(&table, "%s", counts);
    }
    if (c->sites.count > 0)
        print_exhibit(&table, "Functions at fault");
    if (c->sites.count > SITES_SHOWN)
        printf("  and %" PRIu32 " more; --json lists them all\n", c->sites.count - SITES_SHOWN);
    if (c->total.knock_on > 0 || c->total.rough)
        printf("\n");
    if (c->total.knock_on > 0)
        print_prose(stdout,
                    "No function is charged for %s changed result%s in the wake of a draw "
                    "that was extra, missing or moved: that shifts the dice for all.",
                    GROUPED(c->total.knock_on), text_plural(c->total.knock_on));
    if (c->total.rough)
        print_prose(stdout, "In places the traces have too little in common to be searched in "
                            "full, so the counts may be higher than they need be.");
}

static void print_files(const struct comparing *c)
{
    const struct trace_diff *diff = &c->total;
    if (diff->same) {
        printf("The two traces are the same: %s draw%s.\n", GROUPED(diff->draws[0]),
               text_plural(diff->draws[0]));
        return;
    }
    char counts[256];
    say_counts((struct karst_text[]){TEXT(counts)}, diff->counts);
    printf("%sThe traces part after %s draw%s", style(stdout, STYLE_BOLD), GROUPED(diff->first),
           text_plural(diff->first));
    if (diff->turn != NO_TURN)
        printf(", in turn %s", GROUPED(diff->turn));
    printf(": %s.%s\n", counts, style(stdout, STYLE_PLAIN));
    for (int side = 0; side < 2; side++)
        printf("  %c is %s, with %s draw%s\n", "AB"[side], SAFE(c->args->operands[side]),
               GROUPED(diff->draws[side]), text_plural(diff->draws[side]));
    print_context(diff);
    print_sites(c);
}

static void print_folders(struct comparing *c)
{
    uint64_t pairs = json_array_size(c->pairs);
    printf("%s%s of %s pair%s of traces differ%s.%s\n", style(stdout, STYLE_BOLD),
           c->differing ? GROUPED(c->differing) : "None", GROUPED(pairs),
           text_plural((int64_t)pairs), c->differing > 1 ? "" : "s", style(stdout, STYLE_PLAIN));
    table_print(&c->rows, "  ");
    print_sites(c);
}

/* ---- Folders --------------------------------------------------------------------------------- */

static void add_pair(struct comparing *c, const char *name, const struct trace_diff *diff)
{
    json_t *pair = json_pack("{s:o}", "file", json_of_text(name));
    json_object_update_new(pair, json_of_trace_diff(diff));
    json_array_append_new(c->pairs, pair);
    if (diff->same)
        return;
    if (c->differing++ == 0) {
        c->total.first = diff->first;
        c->total.turn = diff->turn;
    }
    c->total.same = false;
    c->total.knock_on += diff->knock_on;
    c->total.rough |= diff->rough;
    for (int kind = 0; kind < FAULT_KINDS; kind++)
        c->total.counts[kind] += diff->counts[kind];

    char counts[256];
    say_counts((struct karst_text[]){TEXT(counts)}, diff->counts);
    table_row(&c->rows, STYLE_PLAIN);
    table_cell(&c->rows, "%s", name);
    table_cell(&c->rows, diff->turn == NO_TURN ? "draw %s" : "turn %s",
               GROUPED(diff->turn == NO_TURN ? diff->first : diff->turn));
    table_cell(&c->rows, "%s", counts);
}

static void add_unpaired(struct comparing *c, const char *name, const char *path, int side)
{
    json_array_append_new(c->unpaired, json_of_text(path));
    c->total.same = false;
    table_row(&c->rows, STYLE_PLAIN);
    table_cell(&c->rows, "%s", name);
    table_cell(&c->rows, "%s", "");
    table_cell(&c->rows, "only in %s", c->args->operands[side]);
}

static bool is_of_kind(const char *path, mode_t kind)
{
    struct stat file;
    return stat(path, &file) == 0 && (file.st_mode & S_IFMT) == kind;
}

/* A name in the folder of `side`. Pairs are compared when A's names are gone through. */
static enum karst_status compare_named(struct comparing *c, const char *name, int side,
                                       struct karst_error *error)
{
    struct path paths[2];
    for (int i = 0; i < 2; i++)
        karst_say((struct karst_text[]){TEXT(paths[i].text)}, "%s/%s", c->args->operands[i], name);
    if (name[0] == '.' || !is_of_kind(paths[side].text, S_IFREG))
        return KARST_OK;
    if (!is_of_kind(paths[!side].text, S_IFREG)) {
        add_unpaired(c, name, paths[side].text, side);
        return KARST_OK;
    }
    if (side == 1)
        return KARST_OK;
    struct trace_diff diff;
    enum karst_status status =
        trace_compare(paths[0].text, paths[1].text, c->ignored, &c->sites, &diff, error);
    if (status == KARST_OK)
        add_pair(c, name, &diff);
    return status;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static enum karst_status compare_folders(struct comparing *c, struct karst_error *error)
{
    c->total = (struct trace_diff){.same = true, .first = -1};
    c->pairs = json_array();
    c->unpaired = json_array();
    enum karst_status status = c->pairs && c->unpaired ? KARST_OK : fail_memory(error);
    for (int side = 0; side < 2 && status == KARST_OK; side++) {
        struct dirent **entries;
        int count = scandir(c->args->operands[side], &entries, NULL, by_name);
        if (count < 0)
            return fail(error, KARST_SYSTEM, "%s: %s", c->args->operands[side], strerror(errno));
        for (int i = 0; i < count; i++) {
            if (status == KARST_OK)
                status = compare_named(c, entries[i]->d_name, side, error);
            free(entries[i]);
        }
        free(entries);
    }
    if (status == KARST_OK && json_array_size(c->pairs) == 0)
        return fail(error, KARST_REFUSED, "no file in %s has one of the same name in %s",
                    c->args->operands[0], c->args->operands[1]);
    return status;
}

/* ---- The command ----------------------------------------------------------------------------- */

static enum karst_status read_ignored(struct comparing *c, struct karst_error *error)
{
    struct karst_text text = TEXT(c->ignored_text);
    int place = 0, count = 0;
    for (const char *list; (list = args_each(c->args, "ignore", &place));)
        karst_say(&text, "%s,", list);
    char *rest, *name = strtok_r(c->ignored_text, ", ", &rest);
    for (; name && count < IGNORED_MAX; name = strtok_r(NULL, ", ", &rest))
        c->ignored[count++] = name;
    if (name || text.length + 1 >= text.size)
        return fail(error, KARST_REFUSED, "--ignore takes at most %d functions", IGNORED_MAX);
    return KARST_OK;
}

static enum karst_status compare(struct comparing *c, struct karst_error *error)
{
    char *const *paths = c->args->operands;
    bool folders[2] = {is_of_kind(paths[0], S_IFDIR), is_of_kind(paths[1], S_IFDIR)};
    if (folders[0] != folders[1])
        return fail(error, KARST_REFUSED, "%s is a folder and %s is not; name two of a kind",
                    paths[folders[1]], paths[folders[0]]);
    if (folders[0])
        return compare_folders(c, error);
    return trace_compare(paths[0], paths[1], c->ignored, &c->sites, &c->total, error);
}

enum karst_status run_diff_traces(const struct args *args, struct karst_error *error)
{
    struct comparing c = {.args = args, .rows.align = "lll"};
    enum karst_status status = read_ignored(&c, error);
    if (status == KARST_OK)
        status = trace_sites_open(&c.sites, error);
    if (status == KARST_OK)
        status = compare(&c, error);
    if (status == KARST_OK) {
        trace_sites_rank(&c.sites);
        if (args_has(args, "json"))
            status = print_json(stdout, json_of_result(&c), error);
        else if (c.pairs)
            print_folders(&c);
        else
            print_files(&c);
    }
    trace_sites_close(&c.sites);
    buffer_free(&c.rows.cells);
    json_decref(c.pairs);
    json_decref(c.unpaired);
    return status == KARST_OK && !c.total.same ? KARST_DIVERGED : status;
}
