/* Programs, plug-ins and bots that were written for 1.0.0 work with today's library and program.
 * mk/compat.mk builds them, and the expected results are those of 1.0.0 itself. */
#include "tests/support/shell.h"

#define FROZEN "\"$KARST_SOURCE\"/tests/compat/1.0.0"
#define BUILT "\"$KARST_BUILD\"/compat/1.0.0"

static const char *const linkages[] = {"static", "shared"};

static const char *digest_of(const char *flags, const char *recording)
{
    json_t *verdict = sh_json("karst %s verify --json %s", flags, recording);
    assert_string_equal(json_text_at(verdict, "status"), "ok");
    return json_text_at(verdict, "digest");
}

/* The shared library is offered only under the soname that 1.0.0's programs ask for. */
static const char *run_linked(const char *program, const char *linkage, const char *arguments)
{
    return sh_ok("rm -f *.karst; ln -sf \"$KARST_BUILD\"/libkarst.so libkarst.so.1; "
                 "LD_LIBRARY_PATH=. " BUILT "/%s-%s %s",
                 program, linkage, arguments);
}

TEST(the_frozen_files_are_unedited)
{
    assert_string_equal(sh_ok("cd " FROZEN " && find . -type f | LC_ALL=C sort | "
                              "xargs sha256sum | diff - ../1.0.0.sha256 || true"),
                        "");
}

TEST(the_embedding_example_records_the_same_hunt)
{
    file_put("moves", "m 9\nclimb\n");
    for (size_t i = 0; i < sizeof linkages / sizeof *linkages; i++) {
        assert_contains(run_linked("examples/embed", linkages[i], "a.karst < moves"), "room 9");
        assert_string_equal(digest_of("", "a.karst"),
                            "430145af6818ad3a9e9d2d9e2185f2b2c7f08e93828ec4ec978b8cf3846097e8");
    }
}

TEST(every_function_gives_the_same_answers)
{
    const char *expected = file_text(source_path("tests/compat/1.0.0/every_call.txt"));
    for (size_t i = 0; i < sizeof linkages / sizeof *linkages; i++)
        assert_string_equal(run_linked("every_call", linkages[i], ""), expected);
    assert_string_equal(sh_ok("nm -u " BUILT "/every_call-shared | grep -o 'karst_.*' | "
                              "LC_ALL=C sort | diff - " FROZEN "/symbols.txt || true"),
                        "");
}

TEST(the_plug_in_loads_and_plays_the_same_game)
{
    const char *load = "--load " BUILT "/examples/pig.so";
    sh_ok("karst %s check pig --games 5", load);
    sh_ok("karst %s play pig --seed 1 --players bot:random,bot:random -o a.karst", load);
    assert_string_equal(digest_of(load, "a.karst"),
                        "94a09b87f1ed4ec87883a912ee3ca22f1311c94787ceed64167c31d09cc962d3");
}

TEST(the_python_bot_plays_the_same_games)
{
    sh_ok("cp " FROZEN "/examples/agent.py . && karst sim wumpus --games 20 --threads 1 "
          "--bot 'exec:python3 agent.py' --record a.karst");
    assert_string_equal(digest_of("", "a.karst"),
                        "76f5c3e43c3cbe58be59e52c9b158dda2d79ce4e0569b0cbdde4626a6a04acc9");
}

/* Compiles abi.c against today's karst.h, after a sed script has edited it. */
static struct ran compare_headers(const char *edit)
{
    return sh("sed -E 's/^(struct|enum) karst_([a-z_]+ [{])/\\1 old_\\2/; s/KARST_/OLD_/g; "
              "/define karst_below/d' " FROZEN "/include/karst.h > renamed.h && "
              "sed '%s' \"$KARST_SOURCE\"/core/karst.h > karst.h && "
              "cc -std=c11 -fsyntax-only -I. " FROZEN "/abi.c",
              edit);
}

TEST(the_header_keeps_every_layout_number_and_prototype)
{
    struct ran ran = compare_headers("");
    assert_string_equal(ran.err, "");
    assert_int_equal(ran.status, 0);
}

TEST(a_header_that_breaks_the_abi_is_noticed)
{
    static const struct {
        const char *edit, *complaint;
    } breaks[] = {
        {"s/int min_seats, max_seats;/int max_seats, min_seats;/", "moved: game.min_seats"},
        {"s/unsigned (.due)/int (*due)/", "retyped: game.due"},
        {"s/^struct karst_error {/& int code;/", "resized: error"},
        {"s/KARST_DAMAGED = 5/KARST_DAMAGED = 9/", "changed: DAMAGED"},
        {"s/uint32_t karst_turn(/uint64_t karst_turn(/", "conflicting types"},
    };
    for (size_t i = 0; i < sizeof breaks / sizeof *breaks; i++) {
        struct ran ran = compare_headers(breaks[i].edit);
        assert_int_not_equal(ran.status, 0);
        assert_contains(ran.err, breaks[i].complaint);
    }
}

/* Leaves in the file "exported" the names that a binary offers, less those of the C runtime. */
static void list_exports(const char *nm_flag, const char *binary)
{
    sh_ok("nm %s --defined-only %s | awk 'NF == 3 && $3 !~ /^_|^data_start$|@/ { print $3 }' "
          "> exported",
          nm_flag, binary);
}

static const char *lost_exports(void)
{
    return sh("grep -vxFf exported " FROZEN "/symbols.txt 2>&1").out;
}

static const char *unprefixed_exports(void)
{
    return sh("grep -v ^karst_ exported 2>&1").out;
}

TEST(every_symbol_is_still_exported_and_all_have_the_prefix)
{
    static const char *const binaries[][2] = {
        {"-g", "libkarst.a"}, {"-D", "libkarst.so"}, {"-D", "karst"}};
    for (size_t i = 0; i < sizeof binaries / sizeof *binaries; i++) {
        list_exports(binaries[i][0], test_format("\"$KARST_BUILD\"/%s", binaries[i][1]));
        assert_string_equal(lost_exports(), "");
        /* A sanitizer's runtime is linked into the program, and exports much of libc. */
        if (!TEST_SANITIZED || strcmp(binaries[i][1], "karst") != 0)
            assert_string_equal(unprefixed_exports(), "");
    }
}

TEST(a_lost_or_unprefixed_symbol_is_noticed)
{
    sh_ok("objcopy --redefine-sym karst_view=view \"$KARST_BUILD\"/libkarst.a renamed.a");
    list_exports("-g", "renamed.a");
    assert_string_equal(lost_exports(), "karst_view\n");
    assert_string_equal(unprefixed_exports(), "view\n");
}
