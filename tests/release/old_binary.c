/* The program of 1.0.0, which is in the folder that KARST_OLD names, plays with today's and reads
 * what today's records. */
#include "recorder/keyframe.h"
#include "tests/support/air.h"
#include "tests/support/long_games.h"
#include "tests/support/members.h"
#include "tests/support/wander.h"

#define PAIR "--bot greedy --party-size 2"

/* With no hazards, seed 1 starts in room 11, and room 10 is next door and safe. */
#define EMPTY_CAVE "--seed 1 --set 'pits=0 bats=0'"

enum version { OLD, TODAY };

/* Chooses which program `karst` is, in the commands that follow. */
static void use(enum version version)
{
    static char rest[8192];
    if (!*rest)
        snprintf(rest, sizeof rest, "%s", getenv("PATH"));
    const char *folder = getenv(version == OLD ? "KARST_OLD" : "KARST_BUILD");
    require(folder);
    setenv("PATH", test_format("%s:%s", folder, rest), 1);
    assert_string_equal(sh_ok("command -v karst"), test_format("%s/karst\n", folder));
}

/* What both programs make of a recording, which must be the same. */
static json_t *agreed_verdict(const char *path)
{
    json_t *verdicts[2];
    for (enum version version = OLD; version <= TODAY; version++) {
        use(version);
        verdicts[version] = sh_json("karst verify --json %s", path);
    }
    const char *key;
    json_t *value;
    json_object_foreach (verdicts[OLD], key, value)
        if (strcmp(key, "message") != 0 && !json_equal(value, json_at(verdicts[TODAY], key)))
            fail_msg("the two programs disagree on the %s of %s", key, path);
    return verdicts[OLD];
}

/* Only the caller is given the game's set-up, so the other must learn it from the wire. */
static struct member *start_caller(enum version version, const char *link)
{
    use(version);
    return member_start("p/ana", "%s " PAIR " " SHORT_DELVE, link);
}

static void join_and_finish(struct member *caller, enum version version, const char *link)
{
    use(version);
    struct member *pair[] = {caller, member_start("p/bo", "%s --bot greedy", link)};
    assert_one_signed_game(pair, 2);
    assert_contains(file_text(pair[1]->err), "ana calls delve");
    for (int i = 0; i < 2; i++)
        assert_string_equal(json_text_at(agreed_verdict(pair[i]->recording), "status"), "ok");
    assert_string_equal(file_text(pair[0]->out), file_text(pair[1]->out));
}

TEST(the_old_program_calls_a_party_over_tcp)
{
    struct member *caller = start_caller(OLD, LISTENING);
    join_and_finish(caller, TODAY, member_address(caller));
}

TEST(todays_program_calls_a_party_over_tcp)
{
    struct member *caller = start_caller(TODAY, LISTENING);
    join_and_finish(caller, OLD, member_address(caller));
}

TEST(they_play_a_party_over_radio)
{
    use(TODAY);
    air_start("air", "--module rnode --nodes 2");
    struct member *caller = start_caller(TODAY, "--port air/0 --band us915 --module rnode");
    join_and_finish(caller, OLD, "--port air/1 --band us915 --module rnode");
}

TEST(the_old_program_verifies_and_replays_todays_recordings)
{
    static const char *const recorders[] = {
        "karst play wumpus --seed 2 --bot sage -o a.karst",
        "karst play delve --seed 2 --players bot:veteran,bot:greedy -o a.karst",
        "printf '/show\\nhint\\nclimb\\n' | karst play --seed 2 --wizard -o a.karst",
        "karst sim wumpus --games 20 --record a.karst",
    };
    for (size_t i = 0; i < COUNT(recorders); i++) {
        use(TODAY);
        sh_ok("rm -f a.karst; %s", recorders[i]);
        assert_string_equal(json_text_at(agreed_verdict("a.karst"), "status"), "ok");
        const char *transcript = sh_ok("karst replay a.karst --game 0");
        use(OLD);
        assert_string_equal(sh_ok("karst replay a.karst --game 0"), transcript);
    }
}

/* Today's program records a walk, and each program then finishes a copy of it. */
static void resume_a_walk(int turns)
{
    use(TODAY);
    sh_ok("yes 'm 10\nm 11' | head -%d | karst play " EMPTY_CAVE " -o a.karst > live", turns);
    json_t *verdict = agreed_verdict("a.karst");
    assert_string_equal(json_text_at(verdict, "status"), "unfinished");
    assert_int_equal(json_number_at(verdict, "turns"), turns);
    sh_ok("cp a.karst b.karst && echo climb | karst play --resume b.karst > /dev/null");

    use(OLD);
    sh_ok("karst replay a.karst | cmp - live");
    sh_ok("echo climb | karst play --resume a.karst > /dev/null");
    verdict = agreed_verdict("a.karst");
    assert_string_equal(json_text_at(verdict, "status"), "ok");
    assert_int_equal(json_number_at(verdict, "turns"), turns + 1);
    assert_string_equal(json_text_at(verdict, "digest"),
                        json_text_at(agreed_verdict("b.karst"), "digest"));
}

TEST(the_old_programs_shards_of_a_swarm_merge_to_its_own_figures)
{
    use(OLD);
    sh_ok("for i in 0 1; do karst radio --swarm --runs 20 --json --shard $i/2 > $i.json; done");
    const char *figures = sh_ok("karst merge 0.json 1.json");
    use(TODAY);
    assert_string_equal(sh_ok("karst merge 0.json 1.json 2>&1"), figures);
}

/* At today's default power the third node is out of range, so no game begins. */
TEST(a_failure_in_the_old_programs_shard_is_reported_though_it_does_not_recur)
{
    use(OLD);
    sh("karst radio --module rylr998 --band eu869 --fault far:2=4000 --fault bug:disagreement "
       "--runs 1 --json --shard 0/1 > 0.json");
    use(TODAY);
    assert_int_equal(sh("karst merge 0.json").status, 1);
    assert_contains(sh("karst merge 0.json").out,
                    "Run 0, unknown: it broke a guarantee when it was counted");
}

TEST(the_old_program_resumes_a_short_game)
{
    resume_a_walk(4);
}

TEST(the_old_program_resumes_a_game_of_30000_turns)
{
    resume_a_walk(30000);
}

TEST(the_old_program_skips_keyframes_and_plays_on_after_them)
{
    wander_record("long.karst", 2 * KEYFRAME_MIN_INTERVAL + 1);
    assert_int_equal(find_records("long.karst", RECORD_KEYFRAME).count, 2);
    assert_string_equal(json_text_at(agreed_verdict("long.karst"), "status"), "unfinished");
    use(OLD);
    sh_ok("echo climb | karst play --resume long.karst");
    assert_string_equal(json_text_at(agreed_verdict("long.karst"), "status"), "ok");
}
