/* The commands that can be typed at a running `karst air`. */
#ifndef CLI_IO_AIR_CONSOLE_H
#define CLI_IO_AIR_CONSOLE_H

#include "cli/io/air_ports.h"

#define CONSOLE_COMMANDS "unplug N, plug N, reset N, cut A B, mend A B, loss P, status or quit"

/* Turns the loop until `quit` or Ctrl-C, carrying out each line of standard input. Then prints each
 * module's state, its settings and what it has sent. */
void console_run(struct air_ports *air, struct loop *loop);

#endif
