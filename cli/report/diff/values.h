/* The parts that the reports on text files have in common. */
#ifndef CLI_REPORT_DIFF_VALUES_H
#define CLI_REPORT_DIFF_VALUES_H

#include "cli/base/table.h"
#include "replay/diff/changes.h"
#include "replay/diff/line_tally.h"
#include "replay/diff/log_reader.h"

/* "1 line" or "1,024 lines", until the end of the enclosing block. */
#define COUNTED(count, noun) counted_text((char[64]){0}, 64, (int64_t)(count), noun)
const char *counted_text(char *room, size_t size, int64_t count, const char *noun);

/* Prints a bold line on stdout. */
void print_verdict(const char *format, ...) KARST_PRINTF(1, 2);
void print_value_changes(const struct value_changes *changes, const char *const paths[2],
                         bool with_lines);
/* Adds a row to a table that is aligned "lrl". */
void add_shown_line(struct table *table, enum style look, const char *path,
                    const struct shown_line *line);

/* Prints a note on one line, however long, so that it can be searched for. */
void print_note(FILE *out, const char *format, ...) KARST_PRINTF(2, 3);
/* Unless the count is 0, prints a note such as "WHAT: 3 lines in a.txt, the first at line 7." */
void print_tally(FILE *out, struct line_tally tally, const char *noun, const char *path,
                 const char *what);

#endif
