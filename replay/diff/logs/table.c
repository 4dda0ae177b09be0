#include "replay/diff/logs/table.h"

enum { TITLE_LINES_MAX = 16, CONFIRMING_ROWS = 3 };

bool table_take_cell(struct slice *row, char separator, struct slice *cell)
{
    if (!row->at)
        return false;
    if (separator == ' ')
        *row = slice_trim(*row);
    size_t size = 0;
    for (bool quoted = false; size < row->size && (quoted || row->at[size] != separator); size++)
        quoted ^= row->at[size] == '"';
    *cell = slice_trim((struct slice){row->at, size});
    *row =
        size < row->size ? slice_between(row->at + size + 1, slice_end(*row)) : (struct slice){0};
    return true;
}

size_t table_count_cells(struct slice row, char separator)
{
    size_t count = 0;
    for (struct slice cell; table_take_cell(&row, separator, &cell);)
        count++;
    return count;
}

/* What the cells of a row look like. */
struct row_shape {
    size_t cells, numbers, with_spaces;
    bool has_keys;
};

static struct row_shape shape_of(struct slice row, char separator)
{
    struct row_shape shape = {0};
    for (struct slice cell; table_take_cell(&row, separator, &cell); shape.cells++) {
        struct slice bare = slice_strip(cell, "\"+-.$");
        shape.numbers += bare.size > 0 && is_digit(bare.at[0]);
        shape.with_spaces += cell.size > 0 && cell.at[0] != '"' && memchr(cell.at, ' ', cell.size);
        for (size_t i = 1; i < cell.size; i++)
            shape.has_keys |= cell.at[i] == '=' || (cell.at[i] == ':' && !is_digit(cell.at[0]));
    }
    return shape;
}

static bool begins_table(struct log_table *table, struct slice first, struct slice rest,
                         char separator)
{
    bool is_comment = first.at[0] == '#';
    if (is_comment)
        first = slice_between(first.at + 1, slice_end(first));
    struct row_shape top = shape_of(first, separator);
    bool is_header = top.numbers == 0;
    if (top.cells < 2 || top.has_keys ||
        (!is_header && (separator == ' ' || is_comment || top.with_spaces > 0)))
        return false;

    size_t rows = 0, numbers = 0;
    for (struct slice row; rows < CONFIRMING_ROWS && (row = slice_take_filled_line(&rest)).size;) {
        struct row_shape shape = shape_of(row, separator);
        bool words = separator == ' ' && (shape.has_keys || 2 * shape.numbers < shape.cells);
        /* A later row that does not fit may be the very difference. */
        bool must_fit = rows++ == 0 || separator == ' ';
        if (must_fit && (shape.cells != top.cells || words))
            return false;
        numbers += shape.numbers;
    }
    if (rows == 0 || (numbers == 0 && top.with_spaces > 0))
        return false;
    table->separator = separator;
    table->columns = top.cells;
    for (struct slice cell; is_header && table_take_cell(&first, separator, &cell);)
        put_slice(&table->header, slice_strip(cell, "\""));
    return true;
}

void table_detect(struct log_table *table, struct slice sample)
{
    *table = (struct log_table){0};
    for (uint64_t number = 1; number <= TITLE_LINES_MAX && sample.size > 0; number++) {
        struct slice line = slice_take_line(&sample), trimmed = slice_trim(line);
        if (trimmed.size == 0)
            continue;
        if (is_one_of(trimmed.at[0], "{[<") || memchr(line.at, '\0', line.size))
            return;
        table->first_line = number;
        for (const char *separator = ",\t;| "; *separator; separator++)
            if ((line.at[0] != '\t' || number == 1) &&
                begins_table(table, line, sample, *separator))
                return;
    }
}
