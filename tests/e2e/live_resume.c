/* Finding a party's game again, and collecting its last signatures. */
#include "recorder/reader.h"
#include "tests/support/clock.h"
#include "tests/support/live_nodes.h"
#include "tests/support/members.h"

#define DATA ".local/share/karst"

TEST(a_bare_resume_finds_the_latest_unfinished_party_that_is_not_running)
{
    struct member *ana = member_start("p/ana", LISTENING " --party-size 2 " SHORT_DELVE);
    const char *address = member_address(ana);
    struct member *bo = member_start("p/bo", "%s --bot greedy", address);
    member_type(ana, "wait");
    await_text(bo->out, "bo> ");
    member_kill(bo);
    sh_ok("mv p/bo.karst " DATA "; ln p/ana.karst " DATA "; touch p/ana.karst");
    sh_ok("karst play < /dev/null 2>&1");

    setenv("KARST_PASSPHRASE", "p", 1);
    assert_contains(sh_trouble("karst party --resume --nick ana %s", address), "game of ana");
    assert_contains(sh_trouble("karst party --resume wumpus %s", address), "left unfinished");
    for (int i = 0; i < 60; i++)
        member_type(ana, "wait");
    assert_contains(sh_ok("karst party --resume %s 2>&1", address), "Signed by ana and bo");
    member_end(ana, 0);
    assert_contains(sh_trouble("karst party --resume %s", address), "left unfinished");
}

/* Where the file ended when its END record was written, and after each record from then on. */
static int find_endings(const char *path, uint64_t *sizes, int most)
{
    struct reader reader;
    struct record record;
    int count = 0;
    assert_ok(reader_open(&reader, path, &test_error));
    for (uint64_t before = 0; reader_next(&reader, &record, NULL) == KARST_OK && count < most;
         before = reader.offset)
        if (count > 0 || record.type == RECORD_END)
            sizes[count++] = before;
    reader_close(&reader);
    return count;
}

static struct live_node *make_resumed(const char *nick, const char *path)
{
    struct live_node *node = node_make(nick);
    node->live.plan.resume = path;
    node->live.plan.bot = "greedy";
    return node;
}

/* The clock moves on every round, so that no two frames arrive at the same instant. */
static void pass_rounds(int rounds)
{
    for (int round = 0; round < rounds; round++) {
        ((struct skipping_clock *)nodes_loop.clock)->now_us += 10 * MILLISECOND_US;
        loop_once_until(&nodes_loop, 0);
    }
}

/* Each bot stops as soon as it thinks that it may. After some rounds, Bo is slow to answer. */
static void resume_both(const char *name, bool ana_listens, int quick_rounds)
{
    struct live_node *ana = make_resumed("ana", test_format("%s-ana.karst", name)),
                     *bo = make_resumed("bo", test_format("%s-bo.karst", name));
    node_connect(ana_listens ? bo : ana, node_enter(ana_listens ? ana : bo, NULL));
    pass_rounds(quick_rounds);
    loop_remove(&nodes_loop, &bo->live.source);
    pass_rounds(50);
    loop_add(&nodes_loop, &bo->live.source);
    pass_rounds(1000);
    if (!ana->live.stopped || !bo->live.stopped)
        fail_msg("try %s goes on:\n%s\n%s", name, ana->said, bo->said);
    assert_contains(bo->said, "Signed by ana and bo.");
}

TEST(a_member_who_has_every_signature_stays_until_its_own_is_taken)
{
    struct member *pair[2] = {
        member_start("p/ana", LISTENING " --bot greedy --party-size 2 " SHORT_DELVE)};
    pair[1] = member_start("p/bo", "%s --bot greedy", member_address(pair[0]));
    assert_one_signed_game(pair, 2);

    uint64_t sizes[3] = {0};
    assert_int_equal(find_endings("p/bo.karst", sizes, COUNT(sizes)), COUNT(sizes));
    for (int try = 0; try < 24; try++) {
        sh_ok("cp p/ana.karst %d-ana.karst; head -c %d p/bo.karst > %d-bo.karst", try,
              (int)sizes[try % 3], try);
        resume_both(test_format("%d", try), try / 3 % 2, 1 + try / 6);
    }
}

/* Ana and Bo begin a game, and Bo is killed in it. */
static struct member *play_until_bo_dies(void)
{
    struct member *ana = member_start("p/ana", LISTENING " --party-size 2 " SHORT_DELVE);
    struct member *bo = member_start("p/bo", "%s --bot greedy", member_address(ana));
    await_text(bo->err, "The party is");
    member_kill(bo);
    return ana;
}

TEST(after_the_machine_restarts_a_drop_takes_a_second_asking)
{
    member_kill(play_until_bo_dies());
    const char *resume = "KARST_PASSPHRASE=p karst party " LISTENING " --resume";
    sh_ok("for name in killed once twice future; do cp p/ana.karst $name.karst; done");
    sh_ok("touch -t 198001010000 once.karst twice.karst; touch -t 209901010000 future.karst");

    const char *killed = sh_ok("echo /drop bo | %s killed.karst 2>&1", resume);
    assert_contains(killed, "(bo leaves the game.)");
    assert_lacks(killed, "restarted");
    const char *once = sh_ok("echo /drop bo | %s once.karst 2>&1", resume);
    assert_contains(once, "this machine has restarted");
    assert_lacks(once, "(bo leaves the game.)");
    assert_contains(sh_ok("echo /drop bo | %s future.karst 2>&1", resume), "has restarted");
    assert_contains(sh_ok("printf '/drop bo\\n/drop bo\\n' | %s twice.karst 2>&1", resume),
                    "(bo leaves the game.)");
}

TEST(a_member_whose_leaving_went_unheard_resumes_to_say_so)
{
    struct member *ana = play_until_bo_dies();
    member_type(ana, "/leave");
    await_text(ana->err, "You have left the game.");
    member_kill(ana);
    member_resume(ana, LISTENING);
    await_text(ana->err, "Telling the others again");
    const char *bo = sh_ok("KARST_PASSPHRASE=p karst party --resume p/bo.karst %s 2>&1 || true",
                           member_address(ana));
    assert_contains(bo, "(ana leaves the game.)");
    member_end(ana, 0);
    assert_string_equal(json_text_at(sh_json("karst verify --json p/ana.karst"), "status"), "ok");
}
