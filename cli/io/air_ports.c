#include "cli/io/air_ports.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* Nothing wakes the loop when a host opens a port, so ports without one are read this often. */
#define HOST_CHECK_US (20 * MILLISECOND_US)

/* The port is raw, but with XON/XOFF on, as a real port is found. Opening and closing the host's
 * end also makes ours report a hang-up from now until a host comes. */
static bool set_modes(const char *device)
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
    if (!device || !set_modes(device) || fcntl(fd, F_SETFL, O_NONBLOCK) != 0 ||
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

/* Output that no host is there to read is lost. */
static void prepare(void *context, struct loop *loop)
{
    struct air_ports *air = context;
    loop_wake_at(loop, emulator_advance(&air->emulator, loop_now_us(loop)));
    for (int i = 0; i < air->emulator.channel.node_count; i++) {
        struct emulated_module *device = &air->emulator.nodes[i].device;
        const struct pty *pty = &air->ptys[i];
        while (pty->attached && device->output_size > 0 &&
               write(pty->fd, device->output, device->output_size) < 0 && errno == EINTR)
            continue;
        device->output_size = 0;
        if (pty->attached)
            loop_watch(loop, pty->fd, POLLIN);
        else
            loop_wake_at(loop, loop_now_us(loop) + HOST_CHECK_US);
    }
}

/* With no host, a read gives what the last one wrote before closing, and then fails. */
static void serve(void *context, struct loop *loop)
{
    struct air_ports *air = context;
    emulator_advance(&air->emulator, loop_now_us(loop));
    for (int i = 0; i < air->emulator.channel.node_count; i++) {
        struct pty *pty = &air->ptys[i];
        uint8_t bytes[4096];
        ssize_t size = pty->fd >= 0 ? read(pty->fd, bytes, sizeof bytes) : 0;
        bool was_attached = pty->attached;
        pty->attached = size > 0 || (size < 0 && errno == EAGAIN);
        if (pty->attached && !was_attached)
            emulator_port_opened(&air->emulator, i);
        if (size > 0)
            emulator_write(&air->emulator, i, bytes, size);
    }
}

enum karst_status air_ports_open(struct air_ports *air, struct loop *loop, const char *dir,
                                 struct karst_error *error)
{
    for (int i = 0; i < CHANNEL_MAX_NODES; i++)
        air->ptys[i].fd = -1;
    air->lock = -1;
    if (make_folders(dir, error) != KARST_OK)
        return KARST_SYSTEM;
    air->lock = open(dir, O_RDONLY | O_DIRECTORY);
    if (air->lock < 0)
        return fail(error, KARST_SYSTEM, "cannot use %s: %s", dir, strerror(errno));
    if (flock(air->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(error, KARST_REFUSED,
                    "another `karst air` has its ports in %s; stop it, or give this one a --dir",
                    dir);
    for (int i = 0; i < air->emulator.channel.node_count; i++) {
        struct karst_text name = TEXT(air->ptys[i].name.text);
        karst_say(&name, "%s/%d", dir, i);
        if (pty_open(&air->ptys[i], error) != KARST_OK)
            return KARST_SYSTEM;
    }
    air->source = (struct loop_source){prepare, serve, .context = air};
    loop_add(loop, &air->source);
    return KARST_OK;
}

void air_ports_close(struct air_ports *air, struct loop *loop)
{
    loop_remove(loop, &air->source);
    for (int i = 0; i < CHANNEL_MAX_NODES; i++)
        pty_close(&air->ptys[i]);
    if (air->lock >= 0)
        close(air->lock);
}
