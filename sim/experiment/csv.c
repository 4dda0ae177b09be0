#include "sim/experiment/csv.h"

#include <string.h>

#include "cli/base/output.h"
#include "cli/report/report.h"

void csv_text(FILE *out, const char *raw)
{
    const char *text = SAFE(raw), *quote = strpbrk(text, ",\"") ? "\"" : "";
    fprintf(out, "%s%s", quote, *text && strchr("=+-@", *text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputs(quote, out);
}

void csv_value(FILE *out, const json_t *value)
{
    if (json_is_string(value))
        csv_text(out, json_string_value(value));
    else
        fputs(SPELLED(value), out);
}

/* Adds the path of each plain value under `value` to a set of headings. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes as deep as a line does, and jansson limits that. */
static void collect(json_t *headings, json_t *value, const char *path)
{
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        char deeper[256];
        struct karst_text text = TEXT(deeper);
        karst_say(&text, "%s%s%s", path, *path ? "." : "", key);
        if (json_is_object(member))
            collect(headings, member, deeper);
        else if (!json_is_array(member) && !json_is_null(member))
            json_object_set_new(headings, deeper, json_null());
    }
}

/* With no line, it prints the headings. */
static void print_row(json_t *headings, json_t *line)
{
    const char *path, *comma = "";
    json_t *unused;
    json_object_foreach (headings, path, unused) {
        fputs(comma, stdout);
        if (line)
            csv_value(stdout, dig(line, "%s", path));
        else
            csv_text(stdout, path);
        comma = ",";
    }
    fputc('\n', stdout);
}

void csv_print(json_t *lines)
{
    json_t *headings = json_object();
    for (size_t i = 0; i < json_array_size(lines); i++)
        collect(headings, json_array_get(lines, i), "");
    print_row(headings, NULL);
    for (size_t i = 0; i < json_array_size(lines); i++)
        print_row(headings, json_array_get(lines, i));
    json_decref(headings);
}
