#include "cli/diff/prose.h"

enum { PROSE_MAX_COLUMNS = 88 };

void print_prose(FILE *out, const char *format, ...)
{
    char paragraph[TEXT_MAX_LINE];
    struct karst_text text = TEXT(paragraph);
    va_list args;
    va_start(args, format);
    text_vsay(&text, format, args);
    va_end(args);
    print_wrapped(out, SAFE(paragraph), 0, 0, (int)least(terminal_columns(out), PROSE_MAX_COLUMNS));
}

void print_exhibit(struct table *table, const char *format, ...)
{
    char heading[TEXT_MAX_LINE];
    struct karst_text text = TEXT(heading);
    va_list args;
    va_start(args, format);
    text_vsay(&text, format, args);
    va_end(args);
    printf("\n%s%s%s\n", style(stdout, STYLE_BOLD), SAFE(heading), style(stdout, STYLE_PLAIN));
    table_print(table, "  ");
}
