/* Printing. Results go to stdout; prompts, refusals, progress and timings go to stderr. */
#ifndef CLI_BASE_OUTPUT_H
#define CLI_BASE_OUTPUT_H

#include <jansson.h>
#include <stdio.h>

#include "core/canvas.h"

/* As SAFE(), and quoted for a shell if it needs that: for commands that we suggest. */
#define QUOTED(raw) quoted_text((char[TEXT_MAX_LINE]){0}, TEXT_MAX_LINE, raw)
const char *quoted_text(char *room, size_t size, const char *raw);
/* How a command that we suggest begins: "karst", and then each --load that this run was given. */
const char *program_words(void);
void program_words_add(const char *flag, const char *value);

/* One escaped line on stderr, after whatever stdout has so far. */
void notify(const char *format, ...) KARST_PRINTF(1, 2);
/* Prints a value on one line, and releases it. */
enum karst_status print_json(FILE *out, json_t *value, struct karst_error *error);
/* Prints safe text from column `at`, breaking at spaces to fit `width` and indenting what follows
 * each break. Ends with a newline. */
void print_wrapped(FILE *out, const char *text, int at, int indent, int width);

/* The columns that safe text takes on a terminal. */
int text_columns(const char *text);
/* Sets which characters a canvas can show, and how wide, as the locale says. */
void canvas_suit_locale(struct karst_canvas *canvas);
/* The terminal's width, or 80. */
int terminal_columns(FILE *out);

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_GREEN, STYLE_YELLOW };
/* The escape that starts a style, or "" unless `out` is a terminal and NO_COLOR is unset. */
const char *style(FILE *out, enum style style);

/* Says that a file exists, and what to do about it. */
enum karst_status output_refuse(const char *path, struct karst_error *error);
/* Does so for a regular file that exists, unless `force`. */
enum karst_status output_allowed(const char *path, bool force, struct karst_error *error);

/* Whether two paths lead to one regular file, or would once it was made. */
bool same_file(const char *a, const char *b);
/* Refuses a path that is the same file as `source`. */
enum karst_status output_apart(const char *path, const char *source, struct karst_error *error);

/* A crash leaves a file's draft behind, as PATH.PID.part. This removes those of one path or, if
 * `prefix` ends with a slash, of a whole folder. A draft is abandoned once its process has gone. */
enum drafts { DRAFTS_ABANDONED, DRAFTS_ALL };
void drafts_remove(const char *prefix, enum drafts which);

/* A file that takes its name only once it is whole, so that failing loses nothing. */
struct output {
    FILE *file;
    FILE *replaced; /* kept locked meanwhile, so that it is no live game's recording */
    const char *path;
    char draft[TEXT_MAX_LINE]; /* where it is being written; empty if that is `path` itself */
};

/* A path of NULL or "-" is stdout. */
enum karst_status output_open(struct output *output, const char *path, bool force,
                              struct karst_error *error);
/* Keeps the file if `status` is KARST_OK, and returns that or its own failure. */
enum karst_status output_close(struct output *output, enum karst_status status,
                               struct karst_error *error);

#endif
