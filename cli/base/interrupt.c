#include "cli/base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool stop_asked;
static int wake_pipe[2] = {-1, -1};

static void on_signal(int number)
{
    (void)number;
    int saved = errno;
    stop_asked = true;
    while (write(wake_pipe[1], "", 1) < 0 && errno == EINTR)
        continue;
    errno = saved;
}

void interrupt_catch(void)
{
    if (wake_pipe[0] >= 0 || pipe(wake_pipe) != 0)
        return;
    fcntl(wake_pipe[0], F_SETFD, FD_CLOEXEC);
    fcntl(wake_pipe[1], F_SETFD, FD_CLOEXEC);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

bool interrupted(void)
{
    return stop_asked;
}

int interrupt_fd(void)
{
    return wake_pipe[0];
}
