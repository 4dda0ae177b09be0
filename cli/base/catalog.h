/* The program's catalog of games, to which --load adds. */
#ifndef CLI_BASE_CATALOG_H
#define CLI_BASE_CATALOG_H

#include "sim/catalog.h"

/* karst_load(), after which the commands that karst suggests have the same --load. Only that flag
 * calls this: no recording or peer ever does. */
enum karst_status catalog_load(const char *path, struct karst_error *error);

#endif
