#include "cli/report/diff/text.h"

enum { PARAGRAPH_MAX_COLUMNS = 88 };

void print_paragraph(FILE *out, const char *format, ...)
{
    char paragraph[TEXT_MAX_LINE];
    struct karst_text text = TEXT(paragraph);
    TEXT_SAY_REST(&text, format);
    print_wrapped(out, SAFE(paragraph), 0, 0,
                  (int)min64(terminal_columns(out), PARAGRAPH_MAX_COLUMNS));
}

void print_titled_table(struct table *table, const char *format, ...)
{
    char heading[TEXT_MAX_LINE];
    struct karst_text text = TEXT(heading);
    TEXT_SAY_REST(&text, format);
    printf("\n%s%s%s\n", style(stdout, STYLE_BOLD), SAFE(heading), style(stdout, STYLE_PLAIN));
    table_print(table, "  ");
}
