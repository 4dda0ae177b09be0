/* Limits that the manual or a refusal states in words, each met and then exceeded by one. */
#include <signal.h>

#include "tests/support/caps.h"

/* What the commands may use. `each N FORMAT` prints a format for each number from 1 to N, `pad N`
 * prints N spaces, and `object N TEXT` is a JSON object of N bytes that begins with TEXT. */
static const char tools[] =
    "export KARST_PASSPHRASE=x\n"
    "each() { for i in $(seq $1); do printf -- \"$2\" $i; done; }\n"
    "pad() { head -c $1 /dev/zero | tr '\\0' ' '; }\n"
    "object() { printf %s \"$2\"; pad $(($1 - ${#2} - 1)); echo '}'; }\n"
    "sim() { karst sim --games 1 --max-turns 20 --threads 1 \"$@\"; }\n"
    "radio() { karst radio --runs 1 --threads 1 \"$@\"; }\n"
    "net() { karst net --runs 1 --seconds 2 --players 2 --threads 1 \"$@\"; }\n"
    "hunt='{\"game\": \"wumpus\", \"seed\": 1'\n";

static const struct limit {
    const char *command;   /* in which the shell's $n is the amount */
    const char *at, *past; /* the first may be NULL, if it cannot be run */
    const char *refusal;
    bool is_slow; /* at its edge */
    int memory_mib;
} limits[] = {
    /* docs/settings.md */
    {"sim wumpus --seed $n", "18446744073709551615", "18446744073709551616",
     .refusal = "from 0 to 18446744073709551615"},
    {"sim wumpus --seed $n", "0xffffffffffffffff", "0x10000000000000000", .refusal = "not a seed"},
    {"sim wumpus --set wumpus_moves=$n", "0.000000001", "0.0000000001", .refusal = "nine decimal"},
    /* A number above 1000 is a player's name. */
    {"sim wumpus --players $n", "1001", "1000", .refusal = "1 to 4 players"},
    {"sim wumpus --players $n", "a,b,c,d", "a,b,c,d,e", .refusal = "1 to 4 players"},
    {"(printf '#'; pad $((n - 1))) > a.ini; sim wumpus --config a.ini", "4096", "4097",
     .refusal = "longer than 4096 bytes"},
    {"object $n \"$hunt\" | karst import - --force -o a.karst", "7340032", "7340033",
     .refusal = "7168 KiB at most"},
    {"(echo \"$hunt}\"; object $n '{\"seat\": 0, \"chat\": \"hi\"') |\n"
     "karst import - --force -o a.karst",
     "65536", "65537", .refusal = "64 KiB at most"},
    {"echo \"$hunt, \\\"players\\\": $n}\" | karst import - --force -o a.karst", "4", "5",
     .refusal = "1 to 4 players"},
    {"karst games $(each $n '--json%.0s ')", "256", "257", .refusal = "at most 256 flags"},

    /* docs/wumpus.md and docs/crawl-levels.md */
    {"sim wumpus --set rooms=10 --set tunnels=$n", "5", "6", .refusal = "at most 5 tunnels"},
    {"sim wumpus --set pits=9 --set bats=$n", "9", "10", .refusal = "at most 18 pits and bats"},
    {"(cat \"$KARST_SOURCE/examples/mill.level\"; yes '#') | head -c $n > a.level\n"
     "sim crawl --set level=a.level",
     "32768", "32769", .refusal = "at most 32,768 bytes"},
    {"printf 'depth %s\\nmap\\n<.>\\nend\\n' $n > a.level; sim crawl --set level=a.level", "16",
     "17", .refusal = "1 to 16"},
    {"printf 'map\\n%s\\n|<.>\\n|\\nend\\n' $(pad $n | tr ' ' -) > a.level\n"
     "sim crawl --set level=a.level",
     "80", "81", .refusal = "80 wide"},

    /* docs/simulation.md and docs/bots.md */
    {"sim wumpus $(echo rooms=20 tunnels=3 pits=1 bats=1 arrows=1 range=1 smell=1 depth=1 "
     "seed=1 |\n"
     "cut -d ' ' -f -$n | sed 's/[^ ]*/--sweep &/g')",
     "8", "9", .refusal = "at most 8 things"},
    {"sim wumpus --sweep seed=1..$n", "10000", "10001", "at most 10000 points", true, 600},
    {"sim wumpus $(each $n '--bot nose%.0s ')", "8", "9", .refusal = "at most 8 bots"},
    {"sim wumpus $(each $n '--where turns>-%d ')", "16", "17", .refusal = "at most 16 conditions"},
    {"sim wumpus --shard 0/$n", "1000000", "1000001", .refusal = "at most 1,000,000"},
    {"sim wumpus --shard $n/4", "3", "4", .refusal = "0/4 to 3/4"},
    {"sim wumpus --shard 0/1 --json > a.json\n"
     "(cat a.json; cat /dev/zero) | head -c $n | karst merge -",
     "536870912", "536870913", "larger than 512 MiB", .is_slow = true},
    {"sim wumpus --precision $n", "0.999", "1", .refusal = "above 0 and below 1"},
    {"sim wumpus --precision $n", "0.000000001", "0", .refusal = "above 0 and below 1"},
    {"karst sim wumpus --threads 1 --precision 10% --games $n", "1000000000000000",
     "1000000000000001", .refusal = "from 1 to 1000000000000000"},
    {"sim wumpus --bot \"exec:while read line; do case \\$line in *turn*) "
     "printf '%${n}s\\n' climb;; esac; done\"",
     "4096", "4097", .refusal = "longer than 4096 bytes"},
    {"karst play --players \"bot:exec:cat$(pad $((n - 9)))-\" -o a.karst", NULL, "1024",
     .refusal = "at most 1023 bytes"},
    {"KARST_BOT_TIMEOUT=$n sim wumpus --bot 'exec:echo climb; cat > /dev/null'", "86400",
     "86400.001", .refusal = "from 0 to 86400"},

    /* docs/diff.md */
    {"echo a=1 > log; karst diff --logs log log --ignore $(each $n k%d,)", "256", "257",
     .refusal = "at most 256 names"},

    /* docs/modules.md, docs/radio-sim.md and docs/net-sim.md */
    {"radio --sf $n", "7", "6", .refusal = "SF7 to SF12"},
    {"radio --sf $n", "12", "13", .refusal = "SF7 to SF12"},
    {"radio --module meshtastic --cr $n", "5", "4", .refusal = "5, 6, 7 or 8"},
    {"radio --module meshtastic --cr $n", "8", "9", .refusal = "5, 6, 7 or 8"},
    {"radio --power $n", "10", "9", .refusal = "10 to 22 dBm"},
    {"radio --power $n", "14", "15", .refusal = "allows 14 dBm"},
    {"radio --antenna-dbi $n", "-20", "-20.01", .refusal = "from -20 to 40"},
    {"radio --antenna-dbi $n", NULL, "40.01", .refusal = "from -20 to 40"},
    {"radio --players $n", "2", "1", .refusal = "2 to 4 players"},
    {"radio --players $n", "4", "5", .refusal = "2 to 4 players"},
    {"radio --loss $n", "1", "1.000001", .refusal = "from 0 to 1"},
    {"radio --think $n..$n", "360000", "360000.000001", "from 0 to 360000", .is_slow = true},
    {"radio $(each $n '--fault talk:1@%d ')", "16", "17", .refusal = "at most 16 faults"},
    {"radio --fault crash:1@$n", "360000", "360000.000001", .refusal = "from 0 to 360000"},
    {"radio --fault talk:$n", "2", "3", .refusal = "are 0 to 2"},
    {"radio --fault far:1=$n", "1000000", "1000001", .refusal = "from 1 to 1000000"},
    {"net --players $n", "8", "9", .refusal = "1 to 8 players"},
    {"net $(each $n '--fault talk:1@%d ')", "16", "17", .refusal = "at most 16 faults"},
    {"net --fault spike:1=$n", "60000", "60001", .refusal = "from 1 to 60000"},
    {"net --fault narrow:1=$n", "1", "0", .refusal = "from 1 to 1000000"},
    {"net --fault drift:1=$n", "50000", "50001", .refusal = "from -50000 to 50000"},
    {"net --fault drift:1=$n", "-50000", "-50001", .refusal = "from -50000 to 50000"},

    /* These are counted before they are read, so none need be an address. */
    {"karst party --nick a $(each $n '--connect :x%d ')", NULL, "5",
     .refusal = "at most 4 addresses"},
    {"karst party quest --nick a $(each $n '--connect :x%d ')", NULL, "9",
     .refusal = "at most 8 addresses"},

    /* A port that is sure to be free cannot be named, so only the refusal is tried. */
    {"karst party --nick a --listen 127.0.0.1:$n", NULL, "65536", .refusal = "to 65535"},
    {"karst serve --dir hall --listen 127.0.0.1:$n", NULL, "65536", .refusal = "to 65535"},
};

static void try_limit(const struct limit *limit)
{
    struct caps caps = {.memory_mib = limit->memory_mib};
    if (limit->at && (!limit->is_slow || tries_slow_edges()))
        assert_capped(caps, test_format("%sn=%s\n%s", tools, limit->at, limit->command), 0, "");
    assert_capped(caps, test_format("%sn=%s\n%s", tools, limit->past, limit->command), 2,
                  limit->refusal);
}

TEST(each_limit_is_met_and_one_more_is_refused)
{
    for (size_t i = 0; i < COUNT(limits); i++)
        try_limit(&limits[i]);
    printf("%zu limits\n", COUNT(limits));
}

TEST(each_cap_stops_a_karst_that_exceeds_it)
{
    const char *endless = "karst sim wumpus --threads 1 --games 1e15";
    assert_int_equal(sh_capped((struct caps){.cpu_s = 1}, endless).status, 128 + SIGKILL);
    const char *waiting = "sleep 60 | karst play";
    assert_int_equal(sh_capped((struct caps){.wall_s = 1}, waiting).status, 128 + SIGKILL);
    /* The key of a passphrase takes 64 MiB. */
    const char *greedy = "KARST_PASSPHRASE=x karst party --nick a --listen 127.0.0.1:0";
    assert_capped((struct caps){0}, greedy, 0, "");
    if (!TEST_SANITIZED)
        assert_capped((struct caps){.memory_mib = 64}, greedy, 2, "needs 64 MiB of memory");
}
