#include "cli/base/table.h"

#include <string.h>

enum { MAX_COLUMNS = 32 };

/* `cells` holds strings one after another. Escaped text has no control character, so one that is a
 * newline and a digit can stand for the start of a row in that style. */
void table_row(struct table *table, enum style style)
{
    put_bytes(&table->cells, (char[]){'\n', (char)('0' + style), '\0'}, 3);
}

void table_cell(struct table *table, const char *format, ...)
{
    char cell[TEXT_MAX_LINE];
    struct karst_text text = TEXT(cell);
    TEXT_SAY_REST(&text, format);
    const char *safe = SAFE(cell);
    put_bytes(&table->cells, safe, strlen(safe) + 1);
}

void table_print(struct table *table, const char *indent)
{
    if (table->cells.size == 0)
        return;
    const char *first = (const char *)table->cells.data, *end = first + table->cells.size;
    int widths[MAX_COLUMNS] = {0}, column = 0, padding = 0;
    for (const char *cell = first; cell < end; cell += strlen(cell) + 1) {
        if (*cell != '\n' && column < MAX_COLUMNS)
            widths[column] = (int)max64(widths[column], text_columns(cell));
        column = *cell == '\n' ? 0 : column + 1;
    }
    for (const char *cell = first; cell < end; cell += strlen(cell) + 1) {
        if (*cell == '\n') {
            printf("%s%s%s%s", style(stdout, STYLE_PLAIN), cell == first ? "" : "\n", indent,
                   style(stdout, (enum style)(cell[1] - '0')));
            column = padding = 0;
        } else if (column < MAX_COLUMNS && table->align[column]) {
            int slack = widths[column] - text_columns(cell);
            bool right = table->align[column++] == 'r';
            printf("%*s%s", *cell ? padding + (right ? slack : 0) : 0, "", cell);
            padding = 2 + (!*cell ? padding + slack : right ? 0 : slack);
        }
    }
    printf("%s\n", style(stdout, STYLE_PLAIN));
    buffer_free(&table->cells);
}
