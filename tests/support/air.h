/* A `karst air` that lasts until the test ends. Its name is also the folder of its ports: those of
 * "air" are air/0, air/1 and so on. What it prints is in air.log. */
#ifndef TESTS_SUPPORT_AIR_H
#define TESTS_SUPPORT_AIR_H

#include "tests/support/shell.h"

/* Returns once the ports are there. */
void air_start(const char *name, const char *flags);
/* The flags with which it has said to join a module. */
const char *air_link_flags(const char *name, int module);
/* Types a command, such as "unplug 1", and returns what it printed. */
const char *air_tell(const char *name, const char *command);

/* Put before a program in a shell command, so that it opens those ports through libserialport:
 *     sh_start("exec %s karst party ...", air_shim()); */
const char *air_shim(void);

#endif
