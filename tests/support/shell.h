/* Running the real program, and looking at the files that it leaves. `karst` is on the PATH, and
 * whatever is returned lasts until the test ends. */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include <jansson.h>
#include <sys/types.h>

#include "core/bytes.h"
#include "tests/support/test.h"

struct ran {
    int status; /* 128 + N after signal N */
    const char *out, *err;
};

/* Runs a shell command to its end. A sanitizer's report fails the test, whatever the status. */
struct ran sh(const char *format, ...) KARST_PRINTF(1, 2);
/* The output of a command that must succeed. Of a pipeline or a list with `;`, only the last
 * command's status counts. */
const char *sh_ok(const char *format, ...) KARST_PRINTF(1, 2);
/* The first line of a command's output, as JSON. Any status will do, but not a crash. */
json_t *sh_json(const char *format, ...) KARST_PRINTF(1, 2);
/* What a command that must exit with 2 wrote to stderr. */
const char *sh_trouble(const char *format, ...) KARST_PRINTF(1, 2);

/* Starts a shell command in a process group of its own, which is killed when the test ends. Begin
 * it with `exec` to get the program's own process id. */
pid_t sh_start(const char *format, ...) KARST_PRINTF(1, 2);
/* Its status. The test fails if it does not end within a few minutes. */
int sh_wait(pid_t pid);
/* Waits until a file holds some text, and fails the test if it does not within a minute. */
void await_text(const char *path, const char *part);
/* Waits for a karst that prints to a file to begin a world, and gives its address. */
const char *world_address_in(const char *path);

/* What follows the first `label` in a text, up to the end of its line. The label must be there. */
const char *rest_of_line(const char *text, const char *label);
/* A text without its first lines, which must be there. */
const char *skip_lines(const char *text, int count);

/* Has a value released when the test ends, and returns it. */
json_t *test_defer_json(json_t *json);
/* A member that must be there, by a path such as "outcomes.won.count" or "players.0.name". */
json_t *json_at(json_t *root, const char *path);
const char *json_text_at(json_t *root, const char *path);
double json_number_at(json_t *root, const char *path);

/* A whole file, with a NUL after it that `size` does not count. */
struct buffer file_read(const char *path);
const char *file_text(const char *path);
void file_write(const char *path, const void *bytes, size_t size);
void file_put(const char *path, const char *text);
/* A file of the source tree, such as "tests/golden/torn.karst". */
const char *source_path(const char *relative);

#endif
