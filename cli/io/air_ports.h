/* The serial ports of `karst air`: a pseudo-terminal for each emulated module, under a name that
 * stays the same when the module is unplugged and put back. */
#ifndef CLI_IO_AIR_PORTS_H
#define CLI_IO_AIR_PORTS_H

#include "cli/base/store.h"
#include "cli/loop/loop.h"
#include "sim/modules/emulator.h"

struct pty {
    int fd;        /* the module's end; -1 while it is unplugged */
    bool attached; /* a host has the other end open */
    struct path name;
};

struct air_ports {
    struct emulator emulator;
    struct pty ptys[CHANNEL_MAX_NODES];
    int lock; /* on the folder, so that a second `karst air` cannot take over the ports */
    struct loop_source source;
};

/* Makes DIR/0, DIR/1 and so on for an emulator that has been initialised, and serves them from the
 * loop. Close the ports whatever happens. */
enum karst_status air_ports_open(struct air_ports *air, struct loop *loop, const char *dir,
                                 struct karst_error *error);
void air_ports_close(struct air_ports *air, struct loop *loop);

/* Makes the terminal, and the symbolic link that is its name. Only an old link is replaced. */
enum karst_status pty_open(struct pty *pty, struct karst_error *error);
/* To a host, this is the device going away. */
void pty_close(struct pty *pty);

#endif
