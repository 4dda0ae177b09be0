/* The manual's commands print what it shows, and its links and source paths lead somewhere. */
#include "tests/support/shell.h"

/* A line for each command in some pages: see the script. */
static const char *commands_in(const char *folder, const char *pages)
{
    return sh_ok("cd '%s' && python3 '%s' %s", folder, source_path("tests/support/manual.py"),
                 pages);
}

TEST(the_manuals_commands_print_what_it_shows)
{
    /* Its programs are linked as a user would link them, and it shows the browser. */
    if (TEST_SANITIZED || !WITH_WEB)
        skip();
    file_put("commands", commands_in(source_path("."), "README.md docs/*.md"));
    assert_string_equal(sh("grep -Ev '^(same|ran|flags) ' commands").out, "");
    assert_contains(file_text("commands"), "same README.md karst sim");
    assert_contains(file_text("commands"), "ran docs/library.md cc ");
}

TEST(a_wrong_output_status_or_flag_is_noticed)
{
    file_put(
        "a.md",
        "Right:\n\n    $ karst sim wumpus \\\n        --games 3\n    3 games of wumpus, bot nose, seed 0\n    ...\n\n"
        "Wrong:\n\n    $ karst sim wumpus --games 4\n    3 games of wumpus, bot nose, seed 0\n    ...\n\n"
        "```sh\nkarst play chess  # no such game\nkarst party --port x --volume 11\n```\n");
    const char *said = commands_in(".", "a.md");
    assert_contains(said, "same a.md karst sim wumpus --games 3\n");
    assert_contains(said, "FAILED a.md karst sim wumpus --games 4 it printed\n4 games");
    assert_contains(said, "no such game status 2");
    assert_contains(said, "no flag {'--volume'}");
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
