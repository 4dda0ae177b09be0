/* The README's commands run as they stand, and the manual's links lead somewhere. */
#include <signal.h>

#include "tests/support/shell.h"

static const char *commands_of(const char *page)
{
    return sh_ok("sed -n '/^```sh$/,/^```$/p' '%s' | grep '^karst '", source_path(page));
}

/* A server runs until it is stopped, so it only has to come up, and then stop when asked. */
static void run_server(const char *command, const char *sign_of_life)
{
    file_put("said", "");
    pid_t server = sh_start("exec > said 2>&1; exec %s", command);
    await_text("said", sign_of_life);
    kill(server, SIGTERM);
    assert_int_equal(sh_wait(server), 0);
}

TEST(the_readmes_commands_run)
{
    int count = 0;
    char *rest, *commands = test_format("%s", commands_of("README.md"));
    for (char *line = strtok_r(commands, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), count++) {
        if (strstr(line, "karst air")) {
            run_server(line, "karst party");
        } else if (strstr(line, "--web") || strstr(line, "karst serve")) {
            if (WITH_WEB)
                run_server(line, "http://");
        } else {
            struct ran ran = sh("echo climb | %s", line);
            if (ran.status != (strstr(line, "exits with 1") != NULL) || !*ran.out)
                fail_msg("`%s` gave %d: %s", line, ran.status, ran.err);
        }
    }
    assert_true(count >= 6);
}

TEST(every_link_in_the_manual_leads_somewhere)
{
    const char *broken = sh_ok(
        "cd '%s' && for page in README.md docs/*.md; do "
        "grep -oE '(\\]\\(|src=\")[a-z./][^)\"#:]*[)\"#]' $page | sed -E 's/^(\\]\\(|src=\")//; s/.$//' | "
        "while read -r to; do test -e \"$(dirname $page)/$to\" || echo \"$page: $to\"; done; done",
        source_path("."));
    assert_string_equal(broken, "");
}
