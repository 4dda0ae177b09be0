/* A table for people to read, whose columns fit what is in them. */
#ifndef CLI_BASE_TABLE_H
#define CLI_BASE_TABLE_H

#include "cli/base/output.h"
#include "core/bytes.h"

/* Set `align` to a letter a column, l for left and r for right, and leave the rest zero. */
struct table {
    const char *align;
    struct buffer cells;
};

/* table_row() begins a row, and table_cell() adds a cell to it. Cells are escaped. */
void table_row(struct table *table, enum style style);
void table_cell(struct table *table, const char *format, ...) KARST_PRINTF(2, 3);
/* Prints the table on stdout, each row after `indent`, and frees it. */
void table_print(struct table *table, const char *indent);

#endif
