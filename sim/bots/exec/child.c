#include "sim/bots/exec/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { SHELL_CANNOT_RUN = 126, SHELL_CANNOT_FIND = 127 };

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int64_t deadline_ms(const struct child_process *child)
{
    return child->limit_ms ? now_ms() + child->limit_ms : INT64_MAX;
}

/* Returns false if the deadline passes with none of the files ready. */
static bool await(struct pollfd *files, nfds_t count, int64_t until_ms)
{
    for (;;) {
        int64_t left_ms = max64(until_ms - now_ms(), 0);
        if (poll(files, count, (int)min64(left_ms, INT32_MAX)) > 0)
            return true;
        if (left_ms == 0)
            return false;
    }
}

/* ---- Starting -------------------------------------------------------------------------------- */

static void close_file(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool open_pipe(int *reader, int *writer)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    fcntl(*reader = ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(*writer = ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

/* The child gets its own process group, so that Ctrl-C reaches only karst, and one signal stops the
 * child and all that it started. */
static int spawn(pid_t *pid, char *command, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);

    char name[] = "sh", flag[] = "-c", *words[] = {name, flag, command, NULL};
    int fault = posix_spawn(pid, "/bin/sh", &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return fault;
}

static void close_files(struct child_process *child)
{
    close_file(&child->to);
    close_file(&child->from);
    close_file(&child->spare_reader);
    child->pid = 0;
}

enum karst_status child_start(struct child_process *child, char *command, struct karst_error *error)
{
    /* Another thread's child must not inherit a pipe that is not yet marked close-on-exec. */
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    int output = child->to = child->from = child->spare_reader = -1;
    pthread_mutex_lock(&starting);
    bool piped = open_pipe(&child->spare_reader, &child->to) && open_pipe(&child->from, &output);
    int fault = piped ? spawn(&child->pid, command, child->spare_reader, output) : errno;
    pthread_mutex_unlock(&starting);
    close_file(&output);
    if (fault) {
        close_files(child);
        return fail(error, KARST_SYSTEM, "could not be started: %s", strerror(fault));
    }
    fcntl(child->to, F_SETFL, O_NONBLOCK);
    lines_from_fd(&child->lines, child->from);
    return KARST_OK;
}

/* ---- Stopping -------------------------------------------------------------------------------- */

void child_kill(struct child_process *child)
{
    if (!child->pid)
        return;
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL); /* in case it has left its group */
    while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    close_files(child);
}

/* Closes the child's input and returns how it exited; si_pid is 0 if it had to be killed. It is
 * reaped only after its group has been signalled, so that its pid cannot have been reused. */
static siginfo_t wait_and_kill(struct child_process *child)
{
    siginfo_t ending = {0};
    close_file(&child->to);
    int64_t until_ms = deadline_ms(child);
    while (waitid(P_PID, child->pid, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ending.si_pid == 0 && now_ms() < until_ms)
        poll(NULL, 0, 2);
    child_kill(child);
    return ending;
}

void child_stop(struct child_process *child)
{
    if (child->pid)
        wait_and_kill(child);
}

static enum karst_status fail_exited(struct child_process *child, struct karst_error *error)
{
    siginfo_t ending = wait_and_kill(child);
    int code = ending.si_status;
    if (ending.si_pid == 0)
        return fail(error, KARST_REFUSED, "closed its standard output");
    if (ending.si_code != CLD_EXITED)
        return fail(error, KARST_REFUSED, "was killed by signal %d (%s)", code, strsignal(code));
    if (code == SHELL_CANNOT_FIND || code == SHELL_CANNOT_RUN)
        return fail(error, KARST_SYSTEM, "could not be started: the command %s",
                    code == SHELL_CANNOT_FIND ? "was not found" : "is not executable");
    return fail(error, KARST_REFUSED, "exited with status %d", code);
}

static enum karst_status fail_timeout(struct child_process *child, const char *what,
                                      const char *advice, struct karst_error *error)
{
    child_kill(child);
    return fail(error, KARST_REFUSED,
                "%s for %g s. %s; KARST_BOT_TIMEOUT=SECONDS allows it more time", what,
                (double)child->limit_ms / 1000, advice);
}

/* ---- Talking --------------------------------------------------------------------------------- */

enum karst_status child_write(struct child_process *child, const uint8_t *bytes, size_t size,
                              struct karst_error *error)
{
    int64_t until_ms = deadline_ms(child);
    while (size > 0) {
        ssize_t written = write(child->to, bytes, size);
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
            continue;
        }
        struct pollfd files[] = {{.fd = child->to, .events = POLLOUT}, {.fd = child->from}};
        if (!await(files, COUNT(files), until_ms))
            return fail_timeout(child, "read nothing", "It must read every line that it is sent",
                                error);
        if (files[1].revents)
            return fail_exited(child, error);
    }
    return KARST_OK;
}

enum karst_status child_read(struct child_process *child, char **line, struct karst_error *error)
{
    int64_t until_ms = deadline_ms(child);
    for (bool overdue = false;;) {
        enum line_state state = lines_take(&child->lines);
        if (state == LINE_END)
            return fail_exited(child, error);
        if (state == LINE_UNFIT) {
            child_kill(child);
            return fail(error, KARST_REFUSED, "wrote no answer: %s", child->lines.fault);
        }
        if (state == LINE_READY) {
            *line = text_trim(child->lines.line);
            if (**line)
                return KARST_OK;
            continue;
        }
        struct pollfd file = {.fd = child->from, .events = POLLIN};
        if (overdue || !await(&file, 1, until_ms))
            return fail_timeout(child, "gave no answer",
                                "It must end each answer with a newline and flush it", error);
        lines_fill(&child->lines);
        overdue = now_ms() > until_ms;
    }
}
