/* Every range that karst itself reports, of a setting, a number of players or a flag, is tried at
 * both ends and one step outside each. A new game, setting or flag is tried without being named. */
#include <inttypes.h>

#include "sim/modules/quirks.h"
#include "tests/support/caps.h"

#define SIM "karst sim %s --games 1 --max-turns 20 --threads 1"

static const struct caps usual;

/* `command` lacks only the number. */
static void assert_range(const char *command, int64_t min, int64_t max, const char *refusal)
{
    assert_capped(usual, test_format("%s%" PRId64, command, min), 0, "");
    assert_capped(usual, test_format("%s%" PRId64, command, max), 0, "");
    assert_capped(usual, test_format("%s%" PRId64, command, min - 1), 2, refusal);
    assert_capped(usual, test_format("%s%" PRId64, command, max + 1), 2, refusal);
}

/* What the other settings must be for one to reach the ends of its range. */
static const char *room_for(const char *game, const char *key)
{
    static const char *const needs[][3] = {
        {"wumpus", "tunnels", "--set rooms=50"},
        {"wumpus", "pits", "--set rooms=1000 --set bats=0"},
        {"wumpus", "bats", "--set rooms=1000 --set pits=0"},
    };
    for (size_t i = 0; i < COUNT(needs); i++)
        if (strcmp(needs[i][0], game) == 0 && strcmp(needs[i][1], key) == 0)
            return needs[i][2];
    return "";
}

static bool try_setting(const char *game, const char *key, json_t *setting)
{
    const char *type = json_text_at(setting, "type");
    const char *command = test_format(SIM " %s --set %s=", game, room_for(game, key), key);
    if (strcmp(type, "chance") == 0) {
        assert_range(command, 0, 1, "from 0 to 1");
        assert_capped(usual, test_format("%s1.000000001", command), 2, "from 0 to 1");
        return true;
    }
    if (strcmp(type, "integer") != 0)
        return false;
    int64_t min = json_integer_value(json_at(setting, "min"));
    int64_t max = json_integer_value(json_at(setting, "max"));
    assert_range(command, min, max, test_format("from %" PRId64 " to %" PRId64, min, max));
    return true;
}

TEST(every_setting_and_number_of_players_of_every_game)
{
    int tried = 0;
    const char *lines = sh_ok("karst games --json | wc -l");
    for (long line = strtol(lines, NULL, 10); line > 0; line--) {
        json_t *game = sh_json("karst games --json | sed -n %ldp", line), *setting;
        const char *name = json_text_at(game, "game"), *key;
        int min = (int)json_number_at(game, "min_players");
        int max = (int)json_number_at(game, "max_players");
        assert_range(test_format(SIM " --players=", name), min, max, "player");
        json_object_foreach (json_at(game, "settings"), key, setting)
            tried += try_setting(name, key, setting);
    }
    printf("%d settings\n", tried);
    require(tried >= 17);
}

/* ---- Flags ----------------------------------------------------------------------------------- */

/* A short run of each command, in which the shell's $flag is the one on trial. A number of games or
 * runs is left out where the flag picks one. */
static const char *const short_runs[][2] = {
    {"air", "echo quit | karst air --dir ports $flag"},
    {"check", "karst check wumpus --rules yob --players 1 --max-turns 5 ${one:+--games 1} $flag"},
    {"diff", "karst diff a.karst a.karst $flag"},
    {"export", "karst export a.karst --format html $flag"},
    {"inspect", "karst inspect a.karst $flag"},
    {"list", "karst list $flag"},
    {"net", "karst net --threads 1 --seconds 1 --players 2 ${one:+--runs 1} $flag"},
    {"party", "karst party $world --nick ana --listen 127.0.0.1:0 $flag"},
    {"play", "karst play --resume a.karst --force -o b.karst $flag"},
    {"radio", "karst radio --threads 1 ${one:+--runs 1} $flag"},
    {"replay", "karst replay a.karst $flag"},
    {"scores", "karst scores $flag"},
    {"serve", "rm -f url; karst serve --listen 127.0.0.1:0 --dir hall $flag > url &\n"
              "until [ -s url ] || ! kill -0 $!; do sleep 0.01; done; kill $!; wait $!"},
    {"sim", "karst sim wumpus --threads 1 ${one:+--games 1} $top $flag"},
    {"stash", "karst stash $flag"},
    {"verify", "karst verify a.karst --threads 1 $flag"},
};

static const char *short_run(const char *command, const char *flag, const char *value)
{
    for (size_t i = 0; i < COUNT(short_runs); i++)
        if (strcmp(short_runs[i][0], command) == 0)
            return test_format("export KARST_PASSPHRASE=x; flag=--%s=%s one=1\n"
                               "case $flag in --game=*|--run=*) one=;; --world=*) world=quest;;\n"
                               "--top=*) top='--by turns --per-game -';; esac\n%s",
                               flag, value, short_runs[i][1]);
    fail_msg("karst %s has the number --%s, and needs a short run in this test", command, flag);
}

static bool is_among(const char *word, const char *spaced_words)
{
    return strstr(test_format(" %s ", spaced_words), test_format(" %s ", word)) != NULL;
}

/* An end of a range must work, but a recording may lack such a game, turn or seat. */
static void try_end(const char *command, const char *flag, int64_t value)
{
    const char *run = short_run(command, flag, test_format("%" PRId64, value));
    if (value > 0 && strstr(run, "a.karst") && is_among(flag, "game at turn seat")) {
        struct ran ran = sh_capped(usual, run);
        const char *said = test_format("%s%s", ran.out, ran.err);
        bool is_lacking = strstr(said, "there is no ") || strstr(said, "has only 1 turn");
        if (ran.status != 0 && (ran.status != 2 || !is_lacking))
            fail_msg("`%s` gave %d: %s", run, ran.status, ran.err);
        return;
    }
    /* Each thread reserves 8 MiB for its stack and may reserve 64 for its heap, but uses little. */
    bool has_threads = is_among(flag, "threads");
    assert_capped((struct caps){.memory_mib = has_threads ? (int)value * 80 + 250 : 0}, run, 0, "");
}

static void try_flag(const char *command, const char *flag)
{
    const char *refusal = sh_capped(usual, short_run(command, flag, "x")).err;
    const char *range = strstr(refusal, "number from ");
    if (!range)
        fail_msg("karst %s --%s=x names no range: %s", command, flag, refusal);
    char *rest;
    int64_t min = strtoll(range + strlen("number from "), &rest, 10);
    int64_t max = strtoll(rest + strlen(" to "), &rest, 10);
    const char *fraction = strstr(rest, "with at most ");
    int places = fraction ? (int)strtol(fraction + strlen("with at most "), NULL, 10) : 0;

    const char *below = !places ? test_format("%" PRId64, min - 1)
                        : min   ? test_format("%" PRId64 ".%.*s", min - 1, places, "999999999")
                                : test_format("-0.%0*d", places, 1);
    const char *above = places ? test_format("%" PRId64 ".%0*d", max, places, 1)
                               : test_format("%" PRIu64, (uint64_t)max + 1);
    range = test_format("number from %" PRId64 " to %" PRId64, min, max);
    assert_capped(usual, short_run(command, flag, below), 2, range);
    assert_capped(usual, short_run(command, flag, above), 2, range);

    if (is_among(command, "replay") && is_among(flag, "at"))
        return; /* it needs a terminal */
    try_end(command, flag, min);
    /* The greatest --games, --runs or --seconds would take hours or years. The greatest --hours or
     * --threads takes some seconds. */
    if (!is_among(flag, "games runs seconds") &&
        (tries_slow_edges() || !is_among(flag, "hours threads")))
        try_end(command, flag, max);
}

TEST(every_flag_that_takes_a_number)
{
    sh_ok("echo 'm 1' | karst play --seed 4 -o a.karst");
    char *list = test_format(
        "%s", sh_ok("for command in $(karst complete -- ''); do karst $command --help | sed -nE "
                    "\"s/^  --([a-z-]+) (N|TURN|MS|SECONDS|MIB)  .*/$command \\1/p\"; done"));
    int tried = 0;
    for (char *command; (command = strsep(&list, " ")) && list;) {
        const char *flag = strsep(&list, "\n");
        /* A radio's ranges depend on its module and band; see limits_stated.c. */
        if (!is_among(flag, "sf cr antenna-dbi")) {
            try_flag(command, flag);
            tried++;
        }
    }
    printf("%d flags\n", tried);
    require(tried >= 40);
}

TEST(every_quirk_of_an_emulated_module)
{
    for (const struct quirk *quirk = all_quirks; quirk < all_quirks + QUIRK_COUNT; quirk++) {
        const char *run = test_format("karst air --module %s --quirks --quirk %s=",
                                      modules[__builtin_ctz(quirk->modules)].name, quirk->name);
        const char *range = test_format("from 0 to %d", quirk->max);
        assert_capped(usual, test_format("%s%d", run, quirk->max), 0,
                      test_format("%s=%d ", quirk->name, quirk->max));
        assert_capped(usual, test_format("%s%d", run, quirk->max + 1), 2, range);
        assert_capped(usual, test_format("%s-1", run), 2, range);
    }
}
