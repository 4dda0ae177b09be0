#include "tests/support/releases.h"

#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/shell.h"

void choose_release(const char *release)
{
    setenv("frozen", source_path(test_format("tests/compat/%s", release)), 1);
    setenv("built", test_format("%s/compat/%s", getenv("KARST_BUILD"), release), 1);
}

void for_each_release(void (*check)(const char *release))
{
    const char *home = test_format("%s", getenv("HOME"));
    char *rest, *names = test_format("%s", sh_ok("cd \"$KARST_SOURCE\"/tests/compat && ls -d */"));
    for (char *name = strtok_r(names, "/\n", &rest); name; name = strtok_r(NULL, "/\n", &rest)) {
        const char *folder = test_format("%s/%s", home, name);
        require(mkdir(folder, 0700) == 0 && chdir(folder) == 0);
        setenv("HOME", folder, 1);
        choose_release(name);
        print_message("release %s\n", name);
        check(name);
    }
}
