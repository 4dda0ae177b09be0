#include "sim/experiment/csv.h"

#include <string.h>

#include "sim/experiment/results.h"

void csv_text(FILE *out, const char *raw)
{
    char safe[TEXT_MAX_LINE];
    struct karst_text text = TEXT(safe);
    text_escape(&text, raw);
    const char *quote = strpbrk(safe, ",\"") ? "\"" : "";
    fprintf(out, "%s%s", quote, *safe && strchr("=+-@", *safe) ? "'" : "");
    for (const char *c = safe; *c; c++) {
        if (*c == '"')
            fputc('"', out);
        fputc(*c, out);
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

/* Adds each value under `object` to a row, by its path. Lists and nulls are left out. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes as deep as a line does, and jansson limits that. */
static void flatten(json_t *row, json_t *object, const char *path)
{
    const char *key;
    json_t *member;
    json_object_foreach (object, key, member) {
        char deeper[256];
        struct karst_text text = TEXT(deeper);
        karst_say(&text, "%s%s%s", path, *path ? "." : "", key);
        if (json_is_object(member))
            flatten(row, member, deeper);
        else if (!json_is_array(member) && !json_is_null(member))
            json_object_set(row, deeper, member);
    }
}

/* With no row, it writes the headings. */
static void write_row(FILE *out, json_t *headings, const json_t *row)
{
    const char *path, *comma = "";
    json_t *unused;
    json_object_foreach (headings, path, unused) {
        fputs(comma, out);
        if (row)
            csv_value(out, json_object_get(row, path));
        else
            csv_text(out, path);
        comma = ",";
    }
    fputc('\n', out);
}

void csv_write_lines(FILE *out, json_t *lines)
{
    json_t *headings = json_object(), *row = json_object();
    for (size_t i = 0; i < json_array_size(lines); i++)
        flatten(headings, json_array_get(lines, i), "");
    write_row(out, headings, NULL);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_object_clear(row);
        flatten(row, json_array_get(lines, i), "");
        write_row(out, headings, row);
    }
    json_decref(headings);
    json_decref(row);
}
