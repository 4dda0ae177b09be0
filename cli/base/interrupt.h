/* The clock and Ctrl-C. */
#ifndef CLI_BASE_INTERRUPT_H
#define CLI_BASE_INTERRUPT_H

#include "core/base.h"

/* Milliseconds that only ever go forward, from no time in particular. */
int64_t clock_ms(void);

/* From now on SIGINT, SIGTERM and SIGHUP ask the program to stop, and a second one ends it. */
void interrupt_catch(void);
/* Whether one has come. Any thread may ask. */
bool interrupted(void);
/* Becomes readable when one has, for poll(); -1 until interrupt_catch(). */
int interrupt_fd(void);

#endif
