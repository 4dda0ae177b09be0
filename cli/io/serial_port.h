/* A serial port at 115200 baud, 8N1, that this process alone has open. Nothing here blocks.
 *
 * libserialport does the work. It cannot open a pseudo-terminal, such as those of `karst air`, so a
 * terminal that it does not know is opened directly. */
#ifndef CLI_IO_SERIAL_PORT_H
#define CLI_IO_SERIAL_PORT_H

#include <sys/types.h>

#include "core/text.h"

struct sp_port;

struct serial_port {
    int fd;                 /* for poll(); -1 while it is closed */
    struct sp_port *serial; /* NULL for a pseudo-terminal */
    uint64_t identity;      /* the same for one device, as far as can be told */
};

/* A failure says what to do about it, and leaves the port closed. */
enum karst_status serial_open(struct serial_port *port, const char *path,
                              struct karst_error *error);
void serial_close(struct serial_port *port);

/* Both return how many bytes moved, which may be 0; or -1 if the device has gone. `ready` is what
 * poll() said of the port: after a hang-up a read gives 0, just as on an idle line. */
ssize_t serial_read(struct serial_port *port, short ready, uint8_t *bytes, size_t size);
ssize_t serial_write(struct serial_port *port, const uint8_t *bytes, size_t size);
/* What read() or write() returned, in those terms. */
ssize_t bytes_moved(ssize_t result);

#endif
