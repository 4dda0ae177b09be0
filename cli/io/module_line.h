/* The stream of bytes to a module: a serial port, or with a name like tcp:HOST[:PORT] a connection
 * to a mesh node on the network. */
#ifndef CLI_IO_MODULE_LINE_H
#define CLI_IO_MODULE_LINE_H

#include "cli/io/serial_port.h"
#include "cli/io/sockets.h"

#define LINE_TCP_PREFIX "tcp:"

struct module_line {
    const char *name;
    int fd;            /* for poll(); -1 while it is closed */
    uint64_t identity; /* the same for one device, as far as can be told */

    struct serial_port serial;
    int usual_port;
    struct addrinfo *addresses;
    const struct addrinfo *address; /* the one that answered; NULL on a serial port */
    bool is_connecting;
};

/* What follows the prefix of a TCP name; NULL for any other name. */
const char *line_tcp_address(const char *name);

/* A closed line. `usual_port` is for a TCP name that has none. */
struct module_line line_named(const char *name, int usual_port);

/* A failure says what to do about it. The first opening of a TCP line may block for seconds. Later
 * ones do not, and their failure may show only as a failure to read. */
enum karst_status line_open(struct module_line *line, struct karst_error *error);
void line_close(struct module_line *line);
/* Closes it for good. */
void line_free(struct module_line *line);

/* As serial_read() and serial_write(). */
ssize_t line_read(struct module_line *line, short ready, uint8_t *bytes, size_t size);
ssize_t line_write(struct module_line *line, const uint8_t *bytes, size_t size);

#endif
