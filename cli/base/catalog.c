#include "cli/base/catalog.h"

#include <string.h>

#include "cli/base/output.h"

enum karst_status catalog_load(const char *path, struct karst_error *error)
{
    enum karst_status status = karst_load(path, error);
    const char *dot = strrchr(path, '.');
    if (status == KARST_OK)
        program_words_add("--load", path);
    else if (dot && strcmp(dot, ".c") == 0)
        return fail(error, KARST_REFUSED,
                    "--load takes a shared object, not C source; build one with: "
                    "cc -shared -fPIC %s $(pkg-config --cflags karst) -o game.so",
                    QUOTED(path));
    else if (status == KARST_SYSTEM)
        error_prefix(error, "--load takes a shared object");
    return status;
}
