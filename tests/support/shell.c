#include "tests/support/shell.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_COMMAND = 16384, WAIT_MS = 300000, AWAIT_MS = 60000 };

#define COMMAND(command, format)                                    \
    char command[MAX_COMMAND];                                      \
    va_list args;                                                   \
    va_start(args, format);                                         \
    int length = vsnprintf(command, sizeof(command), format, args); \
    va_end(args);                                                   \
    require(length < MAX_COMMAND)

static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void kill_group(void *leader)
{
    pid_t pid = *(pid_t *)leader;
    kill(-pid, SIGKILL);
    waitpid(pid, NULL, 0);
    free(leader);
}

static pid_t start(const char *command)
{
    fflush(NULL);
    pid_t pid = fork();
    require(pid >= 0);
    if (pid == 0) {
        setsid();
        signal(SIGINT, SIG_DFL); /* make's background jobs ignore it */
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return pid;
}

pid_t sh_start(const char *format, ...)
{
    COMMAND(command, format);
    pid_t *leader = test_defer(kill_group, malloc(sizeof *leader));
    return *leader = start(command);
}

int sh_wait(pid_t pid)
{
    int status;
    for (int waited_ms = 0; waitpid(pid, &status, WNOHANG) != pid; waited_ms++) {
        if (waited_ms == WAIT_MS) {
            kill(-pid, SIGKILL);
            fail_msg("process %d did not end", (int)pid);
        }
        nap();
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static struct ran run(const char *command)
{
    const char *out = test_format("%s/.out", getenv("HOME"));
    const char *err = test_format("%s/.err", getenv("HOME"));
    int status = sh_wait(start(test_format("exec > '%s' 2> '%s'\n%s", out, err, command)));
    struct ran ran = {status, file_text(out), file_text(err)};
    assert_lacks(ran.err, "Sanitizer");
    assert_lacks(ran.err, "runtime error:");
    return ran;
}

static struct ran run_expecting(const char *command, int status)
{
    struct ran ran = run(command);
    if (ran.status != status)
        fail_msg("`%s` gave %d, not %d:\n%.2000s%.2000s", command, ran.status, status, ran.out,
                 ran.err);
    return ran;
}

struct ran sh(const char *format, ...)
{
    COMMAND(command, format);
    return run(command);
}

const char *sh_ok(const char *format, ...)
{
    COMMAND(command, format);
    return run_expecting(command, 0).out;
}

const char *sh_trouble(const char *format, ...)
{
    COMMAND(command, format);
    return run_expecting(command, 2).err;
}

static void release_json(void *json)
{
    json_decref(json);
}

json_t *test_defer_json(json_t *json)
{
    return test_defer(release_json, json);
}

json_t *sh_json(const char *format, ...)
{
    COMMAND(command, format);
    struct ran ran = run(command);
    if (ran.status > 128)
        fail_msg("`%s` was killed by signal %d:\n%.2000s", command, ran.status - 128, ran.err);
    json_t *json = json_loadb(ran.out, strcspn(ran.out, "\n"), 0, NULL);
    if (!json)
        fail_msg("`%s` printed no JSON:\n%.2000s%.2000s", command, ran.out, ran.err);
    return test_defer_json(json);
}

void await_text(const char *path, const char *part)
{
    for (int waited_ms = 0; waited_ms < AWAIT_MS; waited_ms += 20) {
        if (access(path, R_OK) == 0 && strstr(file_text(path), part))
            return;
        for (int i = 0; i < 20; i++)
            nap();
    }
    assert_contains(file_text(path), part);
}

const char *rest_of_line(const char *text, const char *label)
{
    assert_contains(text, label);
    const char *rest = strstr(text, label) + strlen(label);
    return test_format("%.*s", (int)strcspn(rest, "\n"), rest);
}

const char *skip_lines(const char *text, int count)
{
    for (const char *end; count > 0; count--, text = end + 1)
        require((end = strchr(text, '\n')));
    return text;
}

json_t *json_at(json_t *root, const char *path)
{
    json_t *at = root;
    for (char *key = strtok(test_format("%s", path), "."); key; key = strtok(NULL, "."))
        at = json_is_array(at) ? json_array_get(at, strtoul(key, NULL, 10))
                               : json_object_get(at, key);
    if (!at)
        fail_msg("no %s in %.2000s", path, (char *)test_defer(free, json_dumps(root, 0)));
    return at;
}

const char *json_text_at(json_t *root, const char *path)
{
    const char *text = json_string_value(json_at(root, path));
    if (!text)
        fail_msg("%s is not a string", path);
    return text;
}

double json_number_at(json_t *root, const char *path)
{
    if (!json_is_number(json_at(root, path)))
        fail_msg("%s is not a number", path);
    return json_number_value(json_at(root, path));
}

struct buffer file_read(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_msg("cannot read %s", path);
    struct buffer bytes = {0};
    char chunk[4096];
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, file)) > 0;)
        put_bytes(&bytes, chunk, got);
    fclose(file);
    put_u8(&bytes, 0);
    bytes.size--;
    test_defer(free, bytes.data);
    return bytes;
}

const char *file_text(const char *path)
{
    return (const char *)file_read(path).data;
}

void file_write(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        fail_msg("cannot write %s", path);
}

void file_put(const char *path, const char *text)
{
    file_write(path, text, strlen(text));
}

const char *source_path(const char *relative)
{
    return test_format("%s/%s", getenv("KARST_SOURCE"), relative);
}

const char *world_address_in(const char *path)
{
    static const char before[] = "THIS-MACHINE:";
    await_text(path, before);
    return test_format("127.0.0.1:%ld",
                       strtol(strstr(file_text(path), before) + strlen(before), NULL, 10));
}
