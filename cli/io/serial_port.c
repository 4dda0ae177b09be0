#include "cli/io/serial_port.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <libserialport.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "core/bytes.h"

static enum karst_status explain(const char *path, int cause, struct karst_error *error)
{
    if (cause == ENOENT || cause == ENODEV || cause == ENXIO)
        return fail(error, KARST_SYSTEM,
                    "there is no port %s; plug the module in, and find it with `karst ports`",
                    path);
    if (cause == EBUSY || cause == EAGAIN)
        return fail(error, KARST_SYSTEM,
                    "%s is in use by another program; close that one (another karst, rnsd, "
                    "ModemManager or a serial terminal), or choose another port",
                    path);
    if (cause == ENOTTY)
        return fail(error, KARST_REFUSED, "%s is not a serial port; `karst ports` lists them",
                    path);
    if (cause != EACCES && cause != EPERM)
        return fail(error, KARST_SYSTEM, "cannot open %s: %s", path, strerror(cause));
    struct stat about;
    const struct group *owner = stat(path, &about) == 0 ? getgrgid(about.st_gid) : NULL;
    const char *group = owner && strcmp(owner->gr_name, "uucp") == 0 ? "uucp" : "dialout";
    return fail(error, KARST_SYSTEM,
                "you have no permission to use %s; join the %s group with "
                "`sudo usermod -aG %s $USER`, then log out and in again",
                path, group, group);
}

/* These three return 0 or an errno. */

static int open_serial(struct serial_port *port)
{
    struct sp_port *serial = port->serial;
    if (sp_open(serial, SP_MODE_READ_WRITE) != SP_OK)
        return errno ? errno : EIO;
    /* Flow control must be named: XON/XOFF is otherwise left on, and eats two byte values. */
    bool set =
        sp_get_port_handle(serial, &port->fd) == SP_OK && flock(port->fd, LOCK_EX | LOCK_NB) == 0 &&
        sp_set_baudrate(serial, 115200) == SP_OK && sp_set_bits(serial, 8) == SP_OK &&
        sp_set_parity(serial, SP_PARITY_NONE) == SP_OK && sp_set_stopbits(serial, 1) == SP_OK &&
        sp_set_flowcontrol(serial, SP_FLOWCONTROL_NONE) == SP_OK;
    return set ? 0 : errno ? errno : EIO;
}

static int open_terminal(struct serial_port *port, const char *device)
{
    struct termios modes;
    port->fd = open(device, O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (port->fd < 0 || tcgetattr(port->fd, &modes) != 0 || flock(port->fd, LOCK_EX | LOCK_NB) != 0)
        return errno;
    cfmakeraw(&modes);
    cfsetspeed(&modes, B115200);
    return tcsetattr(port->fd, TCSANOW, &modes) == 0 ? 0 : errno;
}

/* DTR and RTS are left alone, and stay so on closing: a change can reset a board. */
static int settle(int fd)
{
    struct termios modes;
    if (fcntl(fd, F_SETFD, FD_CLOEXEC) != 0 || tcgetattr(fd, &modes) != 0)
        return errno;
    modes.c_cflag &= ~(tcflag_t)HUPCL;
    return tcsetattr(fd, TCSANOW, &modes) == 0 && tcflush(fd, TCIFLUSH) == 0 ? 0 : errno;
}

/* A USB device may come back under another name, so it goes by its serial number. Those that have
 * none all count as one. */
static uint64_t identity_of(const struct sp_port *serial, const char *path)
{
    const char *name = path;
    if (serial && sp_get_port_transport(serial) == SP_TRANSPORT_USB)
        name = sp_get_port_usb_serial(serial);
    return name ? short_hash(0, name, strlen(name)) : 0;
}

enum karst_status serial_open(struct serial_port *port, const char *path, struct karst_error *error)
{
    *port = (struct serial_port){.fd = -1};
    char device[PATH_MAX]; /* libserialport 0.1.1 takes no symbolic link */
    struct stat about;
    if (!realpath(path, device) || stat(device, &about) != 0)
        return explain(path, errno, error);
    if (!S_ISCHR(about.st_mode))
        return explain(path, ENOTTY, error);
    if (sp_get_port_by_name(device, &port->serial) != SP_OK)
        port->serial = NULL;
    errno = 0;
    int cause = port->serial ? open_serial(port) : open_terminal(port, device);
    if (cause == 0)
        cause = settle(port->fd);
    if (cause != 0) {
        serial_close(port);
        return explain(path, cause, error);
    }
    port->identity = identity_of(port->serial, path);
    return KARST_OK;
}

void serial_close(struct serial_port *port)
{
    if (port->serial) {
        sp_close(port->serial);
        sp_free_port(port->serial);
    } else if (port->fd >= 0) {
        close(port->fd);
    }
    port->fd = -1;
    port->serial = NULL;
}

ssize_t bytes_moved(ssize_t result)
{
    return result >= 0 ? result : errno == EAGAIN || errno == EINTR ? 0 : -1;
}

ssize_t serial_read(struct serial_port *port, short ready, uint8_t *bytes, size_t size)
{
    if (ready & (POLLHUP | POLLERR | POLLNVAL))
        return -1;
    return bytes_moved(port->serial ? sp_nonblocking_read(port->serial, bytes, size)
                                    : read(port->fd, bytes, size));
}

ssize_t serial_write(struct serial_port *port, const uint8_t *bytes, size_t size)
{
    return bytes_moved(port->serial ? sp_nonblocking_write(port->serial, bytes, size)
                                    : write(port->fd, bytes, size));
}
