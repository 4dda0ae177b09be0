#include "tests/support/air.h"

#include <sys/stat.h>

#include "cli/io/air_console.h"

void air_start(const char *name, const char *flags)
{
    require(mkfifo(test_format("%s.in", name), 0600) == 0);
    const char *folder = strstr(flags, "--tcp") ? "" : test_format("--dir %s", name);
    sh_start("exec karst air %s %s <> %s.in > %s.log 2>&1", folder, flags, name, name);
    await_text(test_format("%s.log", name), CONSOLE_COMMANDS);
}

const char *air_link_flags(const char *name, int module)
{
    const char *at = file_text(test_format("%s.log", name));
    for (int i = 0; i <= module; i++)
        require((at = strstr(at + 1, "--port ")));
    return test_format("%.*s", (int)(strstr(at, " --nick") - at), at);
}

/* A mistyped command after the real one shows, by its refusal, that the real one is done. */
const char *air_tell(const char *name, const char *command)
{
    static int marks;
    const char *log = test_format("%s.log", name), *mark = test_format("mark%dmark", ++marks);
    size_t before = file_read(log).size;
    file_put(test_format("%s.in", name), test_format("%s\n%s\n", command, mark));
    await_text(log, mark);
    return file_text(log) + before;
}

/* ASan insists on being loaded first unless it is told otherwise. */
const char *air_shim(void)
{
    return "env LD_PRELOAD=\"$KARST_BUILD/ptyshim.so\" "
           "ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\"";
}
