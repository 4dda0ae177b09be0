#include "cli/io/pty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* Raw, but with XON/XOFF on, as a real port is found. Opening and closing the host's end also makes
 * ours report a hang-up from now until a host comes. */
static bool prepare(const char *device)
{
    int fd = open(device, O_RDWR | O_NOCTTY);
    if (fd < 0)
        return false;
    struct termios modes;
    bool done = tcgetattr(fd, &modes) == 0;
    if (done) {
        cfmakeraw(&modes);
        modes.c_iflag |= IXON;
        done = tcsetattr(fd, TCSANOW, &modes) == 0;
    }
    close(fd);
    return done;
}

enum karst_status pty_open(struct pty *pty, struct karst_error *error)
{
    const char *name = pty->name.text;
    struct stat about;
    bool is_link = lstat(name, &about) == 0 && S_ISLNK(about.st_mode);
    if (is_link && (stat(name, &about) != 0 || S_ISCHR(about.st_mode)))
        unlink(name);
    int fd = posix_openpt(O_RDWR | O_NOCTTY);
    const char *device = fd >= 0 && grantpt(fd) == 0 && unlockpt(fd) == 0 ? ptsname(fd) : NULL;
    if (!device || !prepare(device) || fcntl(fd, F_SETFL, O_NONBLOCK) != 0 ||
        symlink(device, name) != 0) {
        error_say(error, "cannot make the port %s: %s", name, strerror(errno));
        if (fd >= 0)
            close(fd);
        return KARST_SYSTEM;
    }
    pty->fd = fd;
    pty->attached = false;
    return KARST_OK;
}

void pty_close(struct pty *pty)
{
    if (pty->fd < 0)
        return;
    unlink(pty->name.text);
    close(pty->fd);
    pty->fd = -1;
    pty->attached = false;
}

bool pty_check_host(struct pty *pty)
{
    struct pollfd watch = {.fd = pty->fd};
    bool was_attached = pty->attached;
    pty->attached = pty->fd >= 0 && poll(&watch, 1, 0) == 0;
    return pty->attached && !was_attached;
}
