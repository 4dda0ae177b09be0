/* The serial port of an emulated module: a pseudo-terminal, under a name that stays the same when
 * the module is unplugged and put back. */
#ifndef CLI_IO_PTY_H
#define CLI_IO_PTY_H

#include "cli/base/store.h"

struct pty {
    int fd;        /* the module's end; -1 while it is unplugged */
    bool attached; /* a host has the other end open */
    struct path name;
};

/* Makes the terminal, and the symbolic link that is its name. Only an old link is replaced. */
enum karst_status pty_open(struct pty *pty, struct karst_error *error);
/* To a host, this is the device going away. */
void pty_close(struct pty *pty);
/* Brings `attached` up to date, and says whether a host has just come. */
bool pty_check_host(struct pty *pty);

#endif
