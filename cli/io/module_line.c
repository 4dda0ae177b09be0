#include "cli/io/module_line.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/bytes.h"

enum { PREFIX_BYTES = sizeof LINE_TCP_PREFIX - 1, CONNECT_MS = 5000 };

const char *line_tcp_address(const char *name)
{
    return strncmp(name, LINE_TCP_PREFIX, PREFIX_BYTES) == 0 ? name + PREFIX_BYTES : NULL;
}

struct module_line line_named(const char *name, int usual_port)
{
    return (struct module_line){name, .fd = -1, .serial.fd = -1, .usual_port = usual_port};
}

/* Returns 0 or an errno. */
static int connect_and_wait(struct module_line *line, const struct addrinfo *address)
{
    struct pollfd watch = {.fd = socket_connect(address), .events = POLLOUT};
    if (watch.fd < 0)
        return errno;
    int ready = poll(&watch, 1, CONNECT_MS);
    int cause = ready > 0 ? socket_connect_result(watch.fd) : ready == 0 ? ETIMEDOUT : errno;
    if (cause != 0) {
        close(watch.fd);
        return cause;
    }
    line->fd = watch.fd;
    line->address = address;
    return 0;
}

static enum karst_status open_tcp(struct module_line *line, struct karst_error *error)
{
    struct address_defaults defaults = {false, "", line->usual_port};
    int cause = 0;
    if (line->address) {
        line->fd = socket_connect(line->address);
        line->is_connecting = true;
        cause = errno;
    } else if (socket_resolve(line_tcp_address(line->name), defaults, &line->addresses, error)) {
        return KARST_REFUSED;
    }
    for (const struct addrinfo *at = line->addresses; at && !line->address; at = at->ai_next)
        cause = connect_and_wait(line, at);
    line->identity = short_hash(0, line->name, strlen(line->name));
    if (line->fd >= 0)
        return KARST_OK;
    return fail(error, KARST_SYSTEM,
                "cannot reach %s (%s); check that the node is on your network. Meshtastic listens "
                "on port 4403, and MeshCore's Wi-Fi build on 5000",
                line->name, strerror(cause));
}

enum karst_status line_open(struct module_line *line, struct karst_error *error)
{
    if (line_tcp_address(line->name))
        return open_tcp(line, error);
    enum karst_status status = serial_open(&line->serial, line->name, error);
    line->fd = line->serial.fd;
    line->identity = line->serial.identity;
    return status;
}

void line_close(struct module_line *line)
{
    if (line->address && line->fd >= 0)
        close(line->fd);
    serial_close(&line->serial);
    line->fd = -1;
}

void line_free(struct module_line *line)
{
    line_close(line);
    if (line->addresses)
        freeaddrinfo(line->addresses);
    line->address = line->addresses = NULL;
}

ssize_t line_read(struct module_line *line, short ready, uint8_t *bytes, size_t size)
{
    if (!line->address)
        return serial_read(&line->serial, ready, bytes, size);
    if (!ready)
        return 0;
    if (line->is_connecting && socket_connect_result(line->fd) != 0)
        return -1;
    line->is_connecting = false;
    ssize_t got = recv(line->fd, bytes, size, 0);
    return got == 0 ? -1 : bytes_moved(got);
}

ssize_t line_write(struct module_line *line, const uint8_t *bytes, size_t size)
{
    if (!line->address)
        return serial_write(&line->serial, bytes, size);
    return line->is_connecting ? 0 : bytes_moved(send(line->fd, bytes, size, MSG_NOSIGNAL));
}
