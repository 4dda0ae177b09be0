/* The README's commands do what it says, and the manual's links and source paths lead somewhere. */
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

/* What a command must print. The first row whose words are in the command applies. */
static const struct expectation {
    const char *words, *output;
    enum { COMMAND, SERVER, WEB_SERVER } kind;
    int status;
} expectations[] = {
    {"--web", "http://", WEB_SERVER, 0},
    {"karst serve", "http://", WEB_SERVER, 0},
    {"karst air", "karst party", SERVER, 0},
    {"karst play delve", "Room 1 of 9", COMMAND, 0},
    {"karst play crawl", "into daylight with no Pearl", COMMAND, 0},
    {"karst play", "climb out into the daylight", COMMAND, 0},
    {"karst replay", "climb out into the daylight", COMMAND, 0},
    {"karst sim", "1,000,000 games", COMMAND, 0},
    {"karst radio", "diverged", COMMAND, 0},
    {"karst diff", "players[0].hp", COMMAND, 1},
};

static const struct expectation *expectation_of(const char *command)
{
    for (size_t i = 0; i < COUNT(expectations); i++)
        if (strstr(command, expectations[i].words))
            return &expectations[i];
    fail_msg("this test does not know what `%s` should print", command);
}

TEST(the_readmes_commands_do_what_it_says)
{
    int count = 0;
    char *rest, *commands = test_format("%s", commands_of("README.md"));
    for (char *line = strtok_r(commands, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), count++) {
        const struct expectation *expected = expectation_of(line);
        if (expected->kind == COMMAND) {
            struct ran ran = sh("echo climb | %s", line);
            if (ran.status != expected->status || !strstr(ran.out, expected->output))
                fail_msg("`%s` gave %d:\n%s%s", line, ran.status, ran.out, ran.err);
        } else if (expected->kind == SERVER || WITH_WEB) {
            run_server(line, expected->output);
        }
    }
    assert_true(count >= 6);
}

/* A line for each link and source path in the manual of a tree: "ok" or "dead", the page, and the
 * target. */
static const char *references_in(const char *tree)
{
    return sh_ok("cd '%s' && python3 '%s' README.md docs/*.md", tree,
                 source_path("tests/support/references.py"));
}

TEST(every_link_and_source_path_in_the_manual_leads_somewhere)
{
    file_put("references", references_in(source_path(".")));
    assert_string_equal(sh("grep -v ^ok references").out, "");
    assert_contains(file_text("references"), "ok README.md docs/building.md\n");
}

TEST(a_dead_link_heading_or_source_path_is_noticed)
{
    sh_ok("mkdir -p docs core/games/a && touch core/run.c");
    file_put("docs/a.md", "# The `--web` flag\n[up](../README.md) [here](#the---web-flag)\n");
    file_put("README.md", "[b](docs/b.md) [c](docs/a.md#gone) [d](https://example.org/core/d.c)\n"
                          "<img src=\"e.png\"> `core/run.c`, core/games/NAME/ and core/gone.c.\n");
    assert_string_equal(references_in("."), "dead README.md docs/b.md\n"
                                            "dead README.md docs/a.md#gone\n"
                                            "dead README.md e.png\n"
                                            "ok README.md core/run.c\n"
                                            "ok README.md core/games/NAME/\n"
                                            "dead README.md core/gone.c\n"
                                            "ok docs/a.md ../README.md\n"
                                            "ok docs/a.md #the---web-flag\n");
}
