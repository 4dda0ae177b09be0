/* scripts/check-layers, on a tiny tree with one planted fault at a time. */
#include "tests/support/shell.h"

static struct ran check_tree(const char *fault)
{
    return sh(
        "rm -rf tree && mkdir tree && cd tree && "
        "mkdir -p core/games/moles core/games/crawl recorder replay sim cli/commands && "
        "for layer in core recorder replay sim cli; do "
        "echo \"int in_$layer(void) { return 1; }\" > $layer/$layer.c; done && "
        "touch core/games/moles/moles.h cli/cli.h && "
        "echo 'const char *help = \"karst play moles\";' > cli/commands/play.c && %s && "
        "for source in $(find . -name '*.c' | cut -c 3-); do mkdir -p obj/$(dirname $source); "
        "cc -w -fPIC -I. -c $source -o obj/${source%%.c}.o || exit 9; done && %s obj",
        fault, source_path("scripts/check-layers"));
}

TEST(each_rule_of_the_layout_can_fire)
{
    static const char *const faults[][2] = {
        {"echo '#include \"cli/cli.h\"' >> sim/sim.c", "sim/ includes from a later folder"},
        {"echo 'int a(void) { return b(); }' > cli/a.c && echo 'int b(void) { return a(); }' > cli/b.c",
         "in a circle"},
        {"echo '#include \"cli/b.h\"' > cli/a.h && echo '#include \"cli/a.h\"' > cli/b.h",
         "in a circle"},
        {"echo 'struct twin { int a; };' | tee -a sim/sim.c >> cli/cli.c", "names two things"},
        {"echo 'struct args *flags;' >> cli/cli.c", "flags are read outside"},
        {"echo '#include \"core/games/moles/moles.h\"' >> cli/cli.c", "moles is included outside"},
        {"echo '#include \"core/run.h\"' > core/games/crawl/a.h", "more than a plug-in could"},
        {"touch cli/moles.js", "cli/ knows moles"},
        {"echo 'int is_moles;' >> cli/commands/play.c", "cli/ knows moles"},
        {"echo 'const char *name = \"moles\";' >> cli/cli.c", "cli/ knows moles"},
        {"echo 'int late(void) { return time(0); }' >> core/core.c", "not known to be pure"},
        {"echo 'int games = 1;' >> core/core.c", "mutable global"},
        {"echo 'int say(void) { return puts(\"hi\"); }' >> replay/replay.c", "prints or exits"},
    };
    struct ran clean = check_tree("true");
    assert_string_equal(clean.err, "");
    assert_int_equal(clean.status, 0);
    for (size_t i = 0; i < COUNT(faults); i++) {
        struct ran ran = check_tree(faults[i][0]);
        assert_contains(ran.err, faults[i][1]);
        assert_int_equal(ran.status, 1);
    }
}
