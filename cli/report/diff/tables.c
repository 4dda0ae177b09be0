#include "cli/report/diff/tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/report/diff/text.h"
#include "replay/diff/names.h"

enum { DRAWS_BEFORE = 3, DRAWS_FROM = 5, STATE_ROWS = 32 };

void print_text_changes(const struct diff *diff)
{
    if (diff->text_change_count == 0)
        return;
    struct table table = {.align = "lll"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "%s", "");
    for (int side = 0; side < 2; side++)
        table_cell(&table, "%s", diff->sides[side]->path);
    for (int i = 0; i < diff->text_change_count; i++) {
        const struct text_change *change = &diff->text_changes[i];
        table_row(&table, STYLE_PLAIN);
        table_cell(&table, "%s", change->name);
        for (int side = 0; side < 2; side++)
            table_cell(&table, "%s", *change->values[side] ? change->values[side] : "-");
    }
    printf("\n");
    table_print(&table, "  ");
}

static void add_hashes(struct table *table, const struct diff *diff,
                       const struct diff_machine *machine)
{
    bool wrong = machine->agreement == AGREEMENT_NO && !diff->isolated;
    table_row(table, wrong ? STYLE_RED : STYLE_PLAIN);
    table_cell(table, "%s", WHO(diff, machine));
    for (int i = 0; i < diff->history_count; i++) {
        const struct agreed_turn *agreed = &diff->history[i];
        if (machine == &diff->referee)
            table_cell(table, "%016" PRIx64, agreed->referee_hash);
        else if (agreed->files >> (machine - diff->machines) & 1)
            table_cell(table, "%016" PRIx64, agreed->hash);
        else
            table_cell(table, "-");
    }
    if (machine->has_sum && !(diff->sides[0]->has_hash && diff->sides[1]->has_hash))
        table_cell(table, "sum %08" PRIx32, machine->sum);
    else if (machine->has_hash && !machine->refused)
        table_cell(table, "%016" PRIx64, machine->hash);
    else
        table_cell(table, "%s", machine->refused ? "would not play" : "-");
    if (wrong)
        table_cell(table, "<-");
}

void print_hashes(const struct diff *diff)
{
    struct table table = {.align = "lllll"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "%s", "");
    for (int i = 0; i < diff->history_count; i++)
        table_cell(&table, "turn %" PRIu32, diff->history[i].turn);
    table_cell(&table, "turn %" PRIu32, diff->turn);
    for (int i = 0; i < diff->machine_count; i++)
        add_hashes(&table, diff, &diff->machines[i]);
    add_hashes(&table, diff, &diff->referee);
    print_titled_table(&table, "Hashes");
}

void print_draws(const struct diff *diff)
{
    const struct draw_mismatch *mismatch = &diff->mismatch;
    if (diff->cause != CAUSE_DRAWS || !mismatch->found)
        return;
    struct table table = {.align = "rlll"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "%s", "");
    for (int side = 0; side < 2; side++)
        table_cell(&table, "%s", WHO(diff, diff->sides[side]));

    struct cursor draws[2] = {diff->known[0]->draws, diff->known[1]->draws};
    int64_t end =
        min64(max64(mismatch->counts[0], mismatch->counts[1]), mismatch->index + DRAWS_FROM);
    for (uint32_t i = 0; i < end; i++) {
        struct evidence_draw next[2];
        bool has[2] = {evidence_next_draw(&draws[0], &next[0]),
                       evidence_next_draw(&draws[1], &next[1])};
        if (i + DRAWS_BEFORE < mismatch->index)
            continue;
        table_row(&table, i == mismatch->index ? STYLE_RED : STYLE_PLAIN);
        table_cell(&table, "%" PRIu32, i + 1);
        for (int side = 0; side < 2; side++) {
            const struct draw *draw = &next[side].draw;
            if (has[side])
                table_cell(&table, "below(%" PRIu32 ")=%" PRIu32 " @ %s", draw->bound, draw->result,
                           DRAW_SITE(draw));
            else
                table_cell(&table, "-");
        }
        if (i == mismatch->index)
            table_cell(&table, "<-");
    }
    print_titled_table(&table, "The dice of turn %" PRIu32, diff->turn);
}

/* Both sides' fields as the turn began, and as it ended. A column that is not known is NULL. */
enum { BEGAN_A, BEGAN_B, ENDED_A, ENDED_B, COLUMNS };

static bool pair_differs(int64_t *const *columns, int column, uint32_t field)
{
    const int64_t *own = columns[column], *other = columns[column ^ 1];
    return own && other && own[field] != other[field];
}

static bool field_differs(int64_t *const *columns, uint32_t field)
{
    return pair_differs(columns, BEGAN_A, field) || pair_differs(columns, ENDED_A, field);
}

/* Whether two fields belong to one thing, as players[1].x and players[1].hp do. */
static bool are_siblings(const struct diff *diff, uint32_t first, uint32_t second)
{
    char a[KARST_MAX_PATH + 1], b[KARST_MAX_PATH + 1];
    field_path(fields_at(&diff->run.fields, first), a);
    field_path(fields_at(&diff->run.fields, second), b);
    const char *dot = strrchr(a, '.'), *other_dot = strrchr(b, '.');
    return dot && other_dot && dot - a == other_dot - b && memcmp(a, b, (size_t)(dot - a)) == 0;
}

/* A small state is shown whole; a large one, where it differs and around the first root. */
static bool is_shown(const struct diff *diff, int64_t *const *columns, uint32_t field)
{
    return diff->run.fields.count <= STATE_ROWS || field_differs(columns, field) ||
           are_siblings(diff, diff->changes[0].field, field);
}

static void add_field(struct table *table, const struct diff *diff, int64_t *const *columns,
                      uint32_t field)
{
    bool differs = field_differs(columns, field);
    table_row(table, differs ? STYLE_RED : STYLE_PLAIN);
    table_cell(table, "%s", DIFF_FIELD(diff, field));
    for (int column = 0; column < COLUMNS; column++) {
        if (columns[column])
            table_cell(table, "%" PRId64, columns[column][field]);
        else
            table_cell(table, "-");
    }
    if (differs)
        table_cell(table, "<-");
}

static void print_fields(const struct diff *diff, int64_t *const *columns)
{
    struct table table = {.align = "lrrrrl"};
    table_row(&table, STYLE_DIM);
    table_cell(&table, "%s", "");
    for (int column = 0; column < COLUMNS; column++) {
        int seat = diff->sides[column % 2]->seat;
        const char *moment = column == BEGAN_A ? "before: " : column == ENDED_A ? "  after: " : "";
        table_cell(&table, seat >= 0 ? "%sseat %d" : "%sthis build", moment, seat);
    }

    uint32_t rows = 0, left_out = 0;
    for (uint32_t field = 0; field < diff->run.fields.count; field++) {
        if (is_shown(diff, columns, field) &&
            (rows++ < STATE_ROWS || field == diff->changes->field))
            add_field(&table, diff, columns, field);
        else
            left_out += field_differs(columns, field);
    }
    print_titled_table(&table, "The two states, before and after turn %" PRIu32, diff->turn);
    if (left_out > 0)
        printf("  and %" PRIu32 " more; --json lists them all\n", left_out);
}

void print_states(const struct diff *diff)
{
    uint32_t count = diff->run.fields.count;
    if (!diff->known[0] || !diff->known[1] || diff->change_count == 0)
        return;
    int64_t *values = calloc((size_t)COLUMNS * count, sizeof *values), *columns[COLUMNS];
    for (int column = 0; column < COLUMNS && values; column++) {
        const struct evidence *known = diff->known[column % 2];
        columns[column] = values + (size_t)column * count;
        if (!snapshot_values(column < ENDED_A ? known->before : known->after, columns[column],
                             count))
            columns[column] = NULL;
    }
    if (values)
        print_fields(diff, columns);
    free(values);
}
