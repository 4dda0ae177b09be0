/* Catches Ctrl-C and the other signals that ask the program to stop. */
#ifndef CLI_BASE_INTERRUPT_H
#define CLI_BASE_INTERRUPT_H

#include "core/base.h"

/* From now on SIGINT, SIGTERM and SIGHUP ask the program to stop, and a second one ends it. */
void interrupt_catch(void);
/* Whether such a signal has arrived. Any thread may call this. */
bool interrupted(void);
/* Returns a descriptor that becomes readable when one arrives, or -1 before interrupt_catch(). */
int interrupt_fd(void);

#endif
