/* A running `karst air`, and what can be typed at it. */
#ifndef CLI_IO_AIR_CONSOLE_H
#define CLI_IO_AIR_CONSOLE_H

#include "cli/io/pty.h"
#include "sim/modules/emulator.h"

struct air {
    struct emulator emulator;
    struct pty ptys[CHANNEL_MAX_NODES];
    bool ending;
};

#define CONSOLE_COMMANDS "unplug N, plug N, reset N, cut A B, mend A B, loss P, status or quit"

/* Carries out one line, and prints what it did. */
enum karst_status console_execute(struct air *air, char *line, struct karst_error *error);
/* A line for each module: its state, its settings and what it has sent. */
void console_status(const struct air *air);
enum karst_status console_read_chance(const char *typed, double *chance, struct karst_error *error);

#endif
