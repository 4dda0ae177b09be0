#include "cli/io/air_ports.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "cli/io/module_line.h"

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

static enum karst_status open_terminal(struct air_port *port, struct karst_error *error)
{
    const char *name = port->name.text;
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
    port->fd = fd;
    port->attached = false;
    return KARST_OK;
}

/* Once it has a port, its name keeps that. */
static enum karst_status open_listener(struct air_port *port, struct karst_error *error)
{
    struct addrinfo *address;
    if (socket_resolve(line_tcp_address(port->name.text),
                       (struct address_defaults){.listening = true}, &address, error) != KARST_OK)
        return KARST_SYSTEM;
    port->listener = socket_listen(address, 1);
    int cause = errno;
    freeaddrinfo(address);
    if (port->listener < 0)
        return fail(error, KARST_SYSTEM, "cannot make the port %s: %s", port->name.text,
                    strerror(cause));
    char bound[ADDRESS_TEXT];
    address_name(port->listener, false, bound);
    struct karst_text name = TEXT(port->name.text);
    karst_say(&name, LINE_TCP_PREFIX "%s", bound);
    return KARST_OK;
}

enum karst_status air_port_open(struct air_port *port, struct karst_error *error)
{
    return line_tcp_address(port->name.text) ? open_listener(port, error)
                                             : open_terminal(port, error);
}

static void close_end(struct air_port *port)
{
    if (port->fd >= 0)
        close(port->fd);
    port->fd = -1;
    port->attached = false;
}

void air_port_hang_up(struct air_port *port)
{
    if (port->listener >= 0)
        close_end(port);
}

void air_port_close(struct air_port *port)
{
    if (port->listener >= 0)
        close(port->listener);
    else if (port->fd >= 0)
        unlink(port->name.text);
    port->listener = -1;
    close_end(port);
}

static ssize_t write_host(const struct air_port *port, const uint8_t *bytes, size_t size)
{
    return port->listener >= 0 ? send(port->fd, bytes, size, MSG_NOSIGNAL)
                               : write(port->fd, bytes, size);
}

/* Output that no host is there to read is lost. */
static void prepare(void *context, struct loop *loop)
{
    struct air_ports *air = context;
    loop_wake_at(loop, emulator_advance(&air->emulator, loop_now_us(loop)));
    for (int i = 0; i < air->emulator.hosted; i++) {
        struct emulated_module *device = &air->emulator.nodes[i].device;
        const struct air_port *port = &air->ports[i];
        while (port->attached && device->output_size > 0 &&
               write_host(port, device->output, device->output_size) < 0 && errno == EINTR)
            continue;
        device->output_size = 0;
        if (port->attached)
            loop_watch(loop, port->fd, POLLIN);
        else
            loop_wake_at(loop, loop_now_us(loop) + HOST_CHECK_US);
        if (port->listener >= 0)
            loop_watch(loop, port->listener, POLLIN);
    }
}

/* A new connection takes the place of the old. */
static void accept_host(struct air_port *port)
{
    int fd = port->listener >= 0 ? socket_accept(port->listener) : -1;
    if (fd < 0)
        return;
    close_end(port);
    port->fd = fd;
}

/* With no host, a read gives what the last one wrote before closing, and then fails. Opening a
 * terminal may reset a module, and a connection does not. */
static void serve(void *context, struct loop *loop)
{
    struct air_ports *air = context;
    emulator_advance(&air->emulator, loop_now_us(loop));
    for (int i = 0; i < air->emulator.hosted; i++) {
        struct air_port *port = &air->ports[i];
        accept_host(port);
        uint8_t bytes[4096];
        ssize_t size = port->fd >= 0 ? read(port->fd, bytes, sizeof bytes) : 0;
        bool was_attached = port->attached;
        port->attached = size > 0 || (size < 0 && errno == EAGAIN);
        if (!port->attached)
            air_port_hang_up(port);
        else if (!was_attached && port->listener < 0)
            emulator_port_opened(&air->emulator, i);
        if (size > 0)
            emulator_write(&air->emulator, i, bytes, size);
    }
}

static enum karst_status lock_folder(struct air_ports *air, const char *dir,
                                     struct karst_error *error)
{
    if (make_folders(dir, error) != KARST_OK)
        return KARST_SYSTEM;
    air->lock = open(dir, O_RDONLY | O_DIRECTORY);
    if (air->lock < 0)
        return fail(error, KARST_SYSTEM, "cannot use %s: %s", dir, strerror(errno));
    if (flock(air->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(error, KARST_REFUSED,
                    "another `karst air` has its ports in %s; stop it, or give this one a --dir",
                    dir);
    return KARST_OK;
}

enum karst_status air_ports_open(struct air_ports *air, struct loop *loop, const char *dir,
                                 struct karst_error *error)
{
    for (int i = 0; i < CHANNEL_MAX_NODES; i++)
        air->ports[i].fd = air->ports[i].listener = -1;
    air->lock = -1;
    enum karst_status status = dir ? lock_folder(air, dir, error) : KARST_OK;
    for (int i = 0; i < air->emulator.hosted && status == KARST_OK; i++) {
        struct karst_text name = TEXT(air->ports[i].name.text);
        if (dir)
            karst_say(&name, "%s%s/%d", line_tcp_address(dir) ? "./" : "", dir, i);
        else
            karst_say(&name, LINE_TCP_PREFIX ADDRESS_LOOPBACK ":0");
        air->emulator.nodes[i].device.is_on_tcp = !dir;
        status = air_port_open(&air->ports[i], error);
    }
    air->source = (struct loop_source){prepare, serve, .context = air};
    if (status == KARST_OK)
        loop_add(loop, &air->source);
    return status;
}

void air_ports_close(struct air_ports *air, struct loop *loop)
{
    loop_remove(loop, &air->source);
    for (int i = 0; i < CHANNEL_MAX_NODES; i++)
        air_port_close(&air->ports[i]);
    if (air->lock >= 0)
        close(air->lock);
}
