/* Programs, plug-ins and bots that were written for a release work with today's library and
 * program. mk/compat.mk builds them, and the expected results are those of the release itself.
 * Those of 1.0.0's examples are here, and a later release has them in its programs.txt. */
#include "tests/support/releases.h"
#include "tests/support/shell.h"

#define FROZEN "\"$frozen\""
#define BUILT "\"$built\""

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

static void check_sums(const char *release)
{
    assert_string_equal(sh_ok("cd " FROZEN " && find . -type f | LC_ALL=C sort | "
                              "xargs sha256sum | diff - ../%s.sha256 2>&1 || true",
                              release),
                        "");
}

TEST(the_frozen_files_are_unedited)
{
    for_each_release(check_sums);
}

TEST(the_embedding_example_records_the_same_hunt)
{
    choose_release("1.0.0");
    file_put("moves", "m 9\nclimb\n");
    for (size_t i = 0; i < sizeof linkages / sizeof *linkages; i++) {
        assert_contains(run_linked("examples/embed", linkages[i], "a.karst < moves"), "room 9");
        assert_string_equal(digest_of("", "a.karst"),
                            "430145af6818ad3a9e9d2d9e2185f2b2c7f08e93828ec4ec978b8cf3846097e8");
    }
}

static void check_calls(const char *release)
{
    const char *expected =
        file_text(source_path(test_format("tests/compat/%s/every_call.txt", release)));
    const char *arguments = BUILT "/every_call_plugin.so " FROZEN "/stored";
    for (size_t i = 0; i < sizeof linkages / sizeof *linkages; i++)
        assert_string_equal(run_linked("every_call", linkages[i], arguments), expected);
    sh_ok("find " BUILT " -name every_call-shared -o -name 'every_call*.so' | xargs nm -u | "
          "grep -o 'karst_.*' > called");
    assert_string_equal(sh("grep -vxFf called " FROZEN "/symbols.txt 2>&1").out, "");
}

TEST(every_function_gives_the_same_answers)
{
    for_each_release(check_calls);
}

TEST(the_plug_in_loads_and_plays_the_same_game)
{
    choose_release("1.0.0");
    const char *load = "--load " BUILT "/examples/pig.so";
    sh_ok("karst %s check pig --games 5", load);
    sh_ok("karst %s play pig --seed 1 --players bot:random,bot:random -o a.karst", load);
    assert_string_equal(digest_of(load, "a.karst"),
                        "94a09b87f1ed4ec87883a912ee3ca22f1311c94787ceed64167c31d09cc962d3");
}

TEST(the_python_bot_plays_the_same_games)
{
    choose_release("1.0.0");
    sh_ok("cp " FROZEN "/examples/agent.py . && karst sim wumpus --games 20 --threads 1 "
          "--bot 'exec:python3 agent.py' --record a.karst");
    assert_string_equal(digest_of("", "a.karst"),
                        "76f5c3e43c3cbe58be59e52c9b158dda2d79ce4e0569b0cbdde4626a6a04acc9");
}

/* Compiles abi.c against today's headers, after a sed script has edited them. */
static struct ran compare_headers(const char *edit)
{
    return sh("export LC_ALL=C; sed -E 's/^(struct|enum) karst_([a-z0-9_]+ [{])/\\1 old_\\2/; "
              "s/KARST_/OLD_/g; /(define|undef) karst_below|include \"karst/d; "
              "/static inline/,/^}/d' " FROZEN "/include/*.h > renamed.h && "
              "rm -f karst*.h && cp \"$KARST_SOURCE\"/core/karst*.h . && sed -i '%s' karst*.h && "
              "cc -std=c11 -fsyntax-only -I. " FROZEN "/abi.c",
              edit);
}

static void check_headers(const char *release)
{
    (void)release;
    struct ran ran = compare_headers("");
    assert_string_equal(ran.err, "");
    assert_int_equal(ran.status, 0);
    /* Macros and inline functions are kept if the old sources still compile. */
    sh_ok("cc -fsyntax-only -Werror=implicit-function-declaration -I. " FROZEN
          "/every_call*.c " FROZEN "/examples/*.c");
}

TEST(the_headers_keep_every_layout_number_and_prototype)
{
    for_each_release(check_headers);
}

TEST(a_header_that_breaks_the_abi_is_noticed)
{
    static const struct {
        const char *release, *edit, *complaint;
    } breaks[] = {
        {"1.0.0", "s/int min_seats, max_seats;/int max_seats, min_seats;/",
         "moved: game.min_seats"},
        {"1.0.0", "s/unsigned (.due)/int (*due)/", "retyped: game.due"},
        {"1.0.0", "s/^struct karst_error {/& int code;/", "resized: error"},
        {"1.0.0", "s/KARST_DAMAGED = 5/KARST_DAMAGED = 9/", "changed: DAMAGED"},
        {"1.0.0", "s/uint32_t karst_turn(/uint64_t karst_turn(/", "conflicting types"},
        {"1.1.0", "s/uint32_t best, worst;/uint32_t worst, best;/", "moved: envs_options.best"},
        {"1.1.0", "s/int32_t spare.2.;/int32_t spare[4];/", "resized: figure"},
        {"1.1.0", "s/KARST_KEY_HOME,/KARST_KEY_INSERT, &/", "changed: KEY_HOME"},
        {"1.1.0", "s/0x19e3779b1/0x19e3779b3/", "changed: DICE_TURN_STEPS"},
        {"1.1.0", "s/void karst_next_row(/int karst_next_row(/", "conflicting types"},
    };
    for (size_t i = 0; i < sizeof breaks / sizeof *breaks; i++) {
        choose_release(breaks[i].release);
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
    return sh("grep -hvxFf exported \"$KARST_SOURCE\"/tests/compat/*/symbols.txt 2>&1").out;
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
    sh_ok("objcopy --redefine-sym karst_view=view --redefine-sym karst_seek=seek "
          "\"$KARST_BUILD\"/libkarst.a renamed.a");
    list_exports("-g", "renamed.a");
    assert_string_equal(lost_exports(), "karst_view\nkarst_seek\n");
    assert_string_equal(unprefixed_exports(), "seek\nview\n");
}
