#ifndef CLI_IO_SAME_FILE_H
#define CLI_IO_SAME_FILE_H

#include <stdbool.h>

/* Whether two paths lead to one regular file, or would once it was made. */
bool same_file(const char *a, const char *b);

#endif
