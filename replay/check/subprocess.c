/* A request and a reply are each a size_t and then that many bytes, over a pair of sockets. */
#include "replay/check/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "core/text.h"

enum { TICK_MS = 50, WAITING_FACTOR = 3, RETRY_MS = 500 };

static const char *const call_names[CALL_COUNT] = {
    [CALL_NONE] = "karst, whose memory the game may have overwritten,",
    [CALL_LOOP] = "a bot's loop",
    [CALL_SETTLE] = "settle()",
    [CALL_FIELDS] = "prepare() or a field list",
    [CALL_START] = "start()",
    [CALL_OUTCOME] = "outcome()",
    [CALL_DUE] = "due()",
    [CALL_OBSERVE] = "observe()",
    [CALL_CHECK] = "check()",
    [CALL_APPLY] = "apply()",
    [CALL_JOIN] = "join()",
    [CALL_LEAVE] = "leave()",
    [CALL_RESTORE] = "restore(), or the turn after it,",
    [CALL_MEASURE] = "measure()",
    [CALL_SCORE] = "score()",
    [CALL_EARNED] = "earned()",
    [CALL_HAUL] = "haul()",
    [CALL_RANDOM] = "random()",
    [CALL_ACTION] = "action()",
    [CALL_FORMAT] = "format()",
    [CALL_PARSE] = "parse()",
    [CALL_WORDS] = "words()",
    [CALL_INSTRUCTIONS] = "instructions()",
    [CALL_AUDIENCE] = "input_audience()",
    [CALL_DRAWING] = "drawing the screen",
    [CALL_BOT_OPEN] = "open()",
    [CALL_BOT_BEGIN] = "begin() or event()",
    [CALL_BOT_EVENT] = "event()",
    [CALL_BOT_CHOOSE] = "choose()",
    [CALL_BOT_ADVISE] = "advise()",
    [CALL_BOT_END] = "end() or close()",
};

/* ---- Both ends ------------------------------------------------------------------------------- */

static bool send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool send_message(int socket, const void *bytes, size_t size)
{
    return send_all(socket, &size, sizeof size) && send_all(socket, bytes, size);
}

/* A message that is arriving. */
struct arrival {
    struct buffer *bytes;
    size_t size, size_read;
};

static bool has_arrived(const struct arrival *arrival)
{
    return arrival->size_read == sizeof arrival->size && arrival->bytes->size == arrival->size;
}

/* Reads once. It is false if the other end has gone, or memory has run out. */
static bool receive_some(int socket, struct arrival *arrival)
{
    bool sized = arrival->size_read == sizeof arrival->size;
    size_t *done = sized ? &arrival->bytes->size : &arrival->size_read;
    size_t left = (sized ? arrival->size : sizeof arrival->size) - *done;
    uint8_t *to = sized ? buffer_reserve(arrival->bytes, left) : (uint8_t *)&arrival->size + *done;
    ssize_t got = to ? read(socket, to, left) : 0;
    *done += got > 0 ? (size_t)got : 0;
    return got > 0 || (got < 0 && errno == EINTR);
}

/* ---- The child ------------------------------------------------------------------------------- */

static void set_signals(const struct subprocess *process, pid_t parent)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* An endless loop would never notice that it was alone. */
#endif
    if (getppid() != parent)
        _exit(0);
    /* A sanitizer's handler would turn these into an exit status. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT(faults); i++)
        signal(faults[i], SIG_DFL);
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    sigaddset(&interrupts, SIGHUP);
    if (process->stop)
        sigprocmask(SIG_BLOCK, &interrupts, NULL);
}

_Noreturn static void answer_requests(const struct subprocess *process, subprocess_server *serve,
                                      void *context)
{
    for (struct buffer request = {0}, reply = {0};; request.size = reply.size = 0) {
        for (struct arrival arrival = {.bytes = &request}; !has_arrived(&arrival);)
            if (!receive_some(process->socket, &arrival))
                _exit(0);
        serve(context, cursor_over(request.data, request.size), &reply, process->activity);
        process->activity->call = CALL_NONE;
        fflush(NULL); /* The game may have printed something to debug by. */
        if (!send_message(process->socket, reply.data, reply.failed ? 0 : reply.size))
            _exit(0);
    }
}

/* ---- The parent ------------------------------------------------------------------------------ */

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

/* The page lies between two that cannot be touched, so that a write that runs on cannot reach it.
 */
static volatile struct activity *map_activity(void)
{
    char *pages = mmap(NULL, 3 * page_size(), PROT_NONE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    if (mprotect(pages + page_size(), page_size(), PROT_READ | PROT_WRITE) == 0)
        return (void *)(pages + page_size());
    munmap(pages, 3 * page_size());
    return NULL;
}

static void unmap_activity(volatile struct activity *activity)
{
    if (activity)
        munmap((char *)activity - page_size(), 3 * page_size());
}

enum karst_status subprocess_start(struct subprocess *process, subprocess_server *serve,
                                   void *context, bool (*stop)(void), struct karst_error *error)
{
    *process = (struct subprocess){.activity = map_activity(), .stop = stop};
    int ends[2] = {-1, -1};
    pid_t parent = getpid(), pid = -1;
    if (process->activity && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        fflush(NULL); /* Otherwise the child would write what is buffered a second time. */
        pid = fork();
    }
    int refusal = errno;
    process->socket = ends[pid == 0];
    close(ends[pid != 0]);
    if (pid == 0) {
        set_signals(process, parent);
        answer_requests(process, serve, context);
    }
    if (pid > 0) {
        process->pid = pid;
        return KARST_OK;
    }
    close(process->socket);
    unmap_activity(process->activity);
    return fail(error, KARST_SYSTEM, "cannot start a process: %s", strerror(refusal));
}

void subprocess_stop(struct subprocess *process)
{
    if (!process->pid)
        return;
    kill(process->pid, SIGKILL);
    while (waitpid(process->pid, &process->crash.wait_status, 0) < 0 && errno == EINTR)
        continue;
    process->crash.at = *process->activity;
    close(process->socket);
    unmap_activity(process->activity);
    process->pid = 0;
}

/* Gives 0 where the system does not say, which leaves the limit by the clock. */
static int64_t processor_ms(pid_t pid)
{
    struct timespec used = {0};
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
    clockid_t clock;
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &used);
#endif
    return (int64_t)used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

/* The clock is counted in ticks, so that time for which karst was suspended does not count. */
struct watchdog {
    struct activity seen;
    int64_t ticks, cpu_ms; /* since it changed, and when it did */
};

/* Is called once a tick. It gives the limit that the process has broken, or 0. */
static int64_t broken_limit_ms(struct watchdog *watchdog, const struct subprocess *process,
                               struct time_limit limit)
{
    struct activity now = *process->activity;
    int64_t cpu_ms = processor_ms(process->pid);
    if (watchdog->ticks == 0 || memcmp(&now, &watchdog->seen, sizeof now) != 0)
        *watchdog = (struct watchdog){now, 0, cpu_ms};
    int64_t waited_ms = watchdog->ticks++ * TICK_MS;
    if (cpu_ms - watchdog->cpu_ms > limit.cpu_ms)
        return limit.cpu_ms;
    return !limit.may_wait && waited_ms > WAITING_FACTOR * limit.cpu_ms ? limit.cpu_ms : 0;
}

enum karst_status subprocess_call(struct subprocess *process, const void *request, size_t size,
                                  struct time_limit limit, struct buffer *reply,
                                  struct karst_error *error)
{
    struct watchdog watchdog = {0};
    struct arrival arrival = {.bytes = reply};
    reply->size = 0;
    bool alive = send_message(process->socket, request, size), stopped = false;
    while (alive && !has_arrived(&arrival) && !(stopped = process->stop && process->stop())) {
        int ready = poll(&(struct pollfd){process->socket, POLLIN, 0}, 1, TICK_MS);
        if (ready > 0)
            alive = receive_some(process->socket, &arrival);
        else if (ready == 0)
            alive = !(process->crash.stuck_ms = broken_limit_ms(&watchdog, process, limit));
    }
    if (has_arrived(&arrival) && reply->size > 0)
        return KARST_OK;
    subprocess_stop(process);
    if (stopped)
        return KARST_UNFINISHED;
    return alive || reply->failed ? fail_memory(error) : KARST_DIVERGED;
}

struct time_limit crash_retry_limit(const struct crash *crash, struct time_limit limit)
{
    if (crash->stuck_ms > RETRY_MS)
        limit.cpu_ms = RETRY_MS;
    return limit;
}

void crash_say(struct karst_text *text, const struct crash *crash, const char *bot)
{
    enum call call = (unsigned)crash->at.call < CALL_COUNT ? crash->at.call : CALL_NONE;
    karst_say(text, "%s", call_names[call]);
    if (call >= CALL_BOT_OPEN)
        karst_say(text, " of the bot %s", bot);
    if (crash->stuck_ms > 0)
        karst_say(text, " hangs or loops for ever: it did not return within %g s",
                  (double)crash->stuck_ms / 1000);
    else if (WIFSIGNALED(crash->wait_status))
        karst_say(text, " crashed (%s)", strsignal(WTERMSIG(crash->wait_status)));
    else
        karst_say(text, " ended the program, with exit status %d", WEXITSTATUS(crash->wait_status));
}
