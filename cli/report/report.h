/* Results, as a list of the lines that --json prints. Tables and plots are made from those. */
#ifndef CLI_LAB_REPORT_H
#define CLI_LAB_REPORT_H

#include <jansson.h>

#include "cli/base/table.h"
#include "cli/commands/flags/args.h"
#include "sim/tally.h"

/* --json, --csv, --plot, --force */
extern const struct flag report_flags[];

struct plot;

/* How one command's tallies are shown. */
struct report {
    const char *command; /* "sim" */
    const char *trial;   /* "game" */

    /* Appends a point's line, or lines, for a tally with some rows. Each then gets "sweep", unless
     * it has it, and "interrupted". Plan and tally may come from a file: check tally->columns. */
    enum karst_status (*summarise)(json_t *plan, const struct tally *tally, json_t *lines,
                                   struct karst_error *error);
    void (*print)(json_t *lines, const struct args *args);
    enum karst_status (*plot)(json_t *lines, const struct args *args, struct plot *plot,
                              struct karst_error *error);

    /* Optional: refuses flags that do not suit a plan, before any time is spent. */
    enum karst_status (*check)(json_t *plan, const struct args *args, struct karst_error *error);
    /* Optional: the command's answer, once everything has been shown. */
    enum karst_status (*verdict)(json_t *lines, struct karst_error *error);
};

/* Refuses flags that report_show() could not obey. */
enum karst_status report_check(const struct report *report, json_t *plan, const struct args *args,
                               struct karst_error *error);
/* Appends a point's lines, if it has any trials. */
enum karst_status report_add(const struct report *report, json_t *plan, const struct tally *tally,
                             bool interrupted, json_t *lines, struct karst_error *error);
/* Prints the lines in the form that the flags ask for, plots them, and gives the verdict. */
enum karst_status report_show(const struct report *report, json_t *lines, const struct args *args,
                              struct karst_error *error);

/* The member at a path such as "outcomes.won.rate", or NULL. */
json_t *dig(json_t *root, const char *path, ...) KARST_PRINTF(2, 3);
#define DIG_NUMBER(root, ...) json_number_value(dig(root, __VA_ARGS__))
#define DIG_COUNT(root, ...) ((uint64_t)json_integer_value(dig(root, __VA_ARGS__)))

/* A value as a person would type it, until the end of the enclosing block; "" if it is null. */
#define SPELLED(value) spelled_value((char[TEXT_MAX_LINE]){0}, TEXT_MAX_LINE, value)
const char *spelled_value(char *room, size_t size, const json_t *value);
/* A line's or a plan's place in its sweep, as "arrows=3 pits=2", without the key `except`. */
void report_say_point(struct karst_text *text, json_t *line, const char *except);

/* A table of a sweep has a column for each swept key, and then the caller's, set to the right.
 * report_table() begins its headings from any line, and report_row() begins a line's row. */
enum { REPORT_MAX_COLUMNS = 32 };
struct table report_table(json_t *line, char align[REPORT_MAX_COLUMNS + 1]);
void report_row(struct table *table, json_t *line);

#endif
