/* A log that is a table: CSV, with commas, semicolons, tabs or bars, or columns under a header with
 * spaces between them. A title may stand above the header. */
#ifndef REPLAY_DIFF_LOGS_TABLE_H
#define REPLAY_DIFF_LOGS_TABLE_H

#include "replay/diff/slice.h"

struct log_table {
    char separator;      /* 0 if the log is no table */
    uint64_t first_line; /* the header, or without one the first row */
    size_t columns;
    struct buffer header; /* a string for each column, or empty */
};

/* `sample` is the whole lines that the log begins with. */
void table_detect(struct log_table *table, struct slice sample);
/* Takes the next cell off a row, with its quotes. Returns false after the last. */
bool table_take_cell(struct slice *row, char separator, struct slice *cell);
size_t table_count_cells(struct slice row, char separator);

#endif
