/* The ports of `karst air`: a pseudo-terminal or a TCP port for each emulated module, under a name
 * that stays the same when the module is unplugged and put back. */
#ifndef CLI_IO_AIR_PORTS_H
#define CLI_IO_AIR_PORTS_H

#include "cli/base/store.h"
#include "cli/loop/loop.h"
#include "sim/modules/emulator.h"

struct air_port {
    struct path name; /* as --port takes it */
    int fd;           /* the module's end of the terminal or the connection, or -1 */
    int listener;     /* of a TCP port, or -1 */
    bool attached;    /* a host has the other end open */
};

struct air_ports {
    struct emulator emulator;
    struct air_port ports[CHANNEL_MAX_NODES];
    int lock; /* on the folder, so that a second `karst air` cannot take over the ports */
    struct loop_source source;
};

/* Makes DIR/0, DIR/1 and so on for an emulator that has been initialised, and serves them from the
 * loop. With no folder they are TCP ports on this machine. Close them whatever happens. */
enum karst_status air_ports_open(struct air_ports *air, struct loop *loop, const char *dir,
                                 struct karst_error *error);
void air_ports_close(struct air_ports *air, struct loop *loop);

/* Listens again, or makes the terminal and the symbolic link that is its name. Only an old link is
 * replaced. */
enum karst_status air_port_open(struct air_port *port, struct karst_error *error);
/* To a host, this is the device going away. */
void air_port_close(struct air_port *port);
/* Ends the connection to a TCP port, as a restart does. A terminal stays open. */
void air_port_hang_up(struct air_port *port);

#endif
