/* Real parties over TCP on the loopback, and all of the lobby that needs no radio. */
#include <arpa/inet.h>
#include <signal.h>
#include <sodium.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/party/identity.h"
#include "tests/support/members.h"
#include "tests/support/pane.h"

#define DATA ".local/share/karst"

static void type_waits(const struct member *member, int count)
{
    for (int i = 0; i < count; i++)
        member_type(member, "wait");
}

/* Ana is a script, so the game goes no faster than a test types. Bo and Cy are bots. */
static const char *start_trio(struct member *trio[3])
{
    trio[0] = member_start("p/ana", LISTENING " --party-size 3 " SHORT_DELVE);
    const char *address = member_address(trio[0]);
    trio[1] = member_start("p/bo", "%s --bot greedy", address);
    trio[2] = member_start("p/cy", "%s --bot greedy", address);
    member_type(trio[0], "wait");
    for (int i = 0; i < 3; i++)
        await_text(trio[i]->out, "cy> ");
    return address;
}

static void start_pair(struct member *pair[2], const char *flags)
{
    pair[0] = member_start("p/ana", LISTENING " %s", flags);
    pair[1] = member_start("p/bo", "%s", member_address(pair[0]));
    await_text(pair[0]->err, "bo is here");
    await_text(pair[1]->err, "ana is here");
}

TEST(three_bots_finish_and_print_their_transcript)
{
    struct member *trio[3] = {member_start("p/ana", LISTENING " --bot greedy --party-size 3")};
    const char *address = member_address(trio[0]);
    trio[1] = member_start("p/bo", "%s --bot greedy --party-size 3", address);
    trio[2] = member_start("p/cy", "%s " UNATTENDED, address);
    assert_one_signed_game(trio, 3);
    assert_contains(file_text(trio[0]->err), "cy calls delve depth=1, with the chosen seed 456");
    assert_string_equal(file_text(trio[1]->out), sh_ok("karst replay p/bo.karst"));

    struct stat key;
    require(stat(DATA "/keys/ana.key", &key) == 0);
    assert_int_equal(key.st_mode & 0777, 0600);
    assert_string_not_equal(file_text(DATA "/keys/ana.key"), file_text(DATA "/keys/bo.key"));
}

TEST(a_killed_member_resumes_and_so_does_the_listener)
{
    struct member *trio[3];
    const char *address = start_trio(trio);
    member_kill(trio[2]);
    member_type(trio[0], "wait");
    member_resume(trio[2], "%s", address);
    await_text(trio[0]->out, "ana> wait");
    await_text(trio[2]->err, "Back at turn");

    member_kill(trio[0]);
    member_resume(trio[0], "--listen %s", strchr(address, ' '));
    type_waits(trio[0], 60);
    assert_one_signed_game(trio, 3);
    assert_string_equal(file_text(trio[2]->out), sh_ok("karst replay p/cy.karst"));
}

TEST(everybody_stops_and_goes_on_another_day)
{
    struct member *trio[3];
    const char *address = start_trio(trio);
    member_end(trio[0], 0);
    assert_contains(file_text(trio[0]->err), "karst party --resume p/ana.karst --listen 127");
    for (int i = 1; i < 3; i++) {
        kill(trio[i]->pid, SIGINT);
        member_end(trio[i], 1);
    }
    setenv("KARST_PASSPHRASE", "p", 1);
    assert_contains(sh_trouble("karst party --resume p/ana.karst --nick bo"), "recording of ana");
    assert_contains(sh_trouble("karst party --resume p/ana.karst --bot greedy"), "leave --bot out");
    assert_contains(
        sh_trouble("XDG_DATA_HOME=$PWD/else karst party --resume p/ana.karst " LISTENING),
        "copy it from the machine that played");
    unsetenv("KARST_PASSPHRASE");

    member_resume(trio[0], "--listen %s", strchr(address, ' '));
    member_resume(trio[1], "%s", address);
    member_resume(trio[2], "%s", address);
    type_waits(trio[0], 60);
    assert_one_signed_game(trio, 3);
}

TEST(a_full_disk_stops_a_member_before_it_shows_a_turn_that_is_not_saved)
{
    struct member *ana = member_start("p/ana", LISTENING " --bot greedy --party-size 2 --seed 1");
    const char *address = member_address(ana);
    struct ran full = sh("(ulimit -f 2; KARST_PASSPHRASE=p karst party %s --nick bo --bot greedy "
                         "-o p/bo.karst; echo status $? >&2) | cat",
                         address);
    assert_contains(full.err, "cannot write p/bo.karst");
    assert_contains(full.err, "status 2");
    assert_string_equal(full.out, sh_ok("karst replay p/bo.karst"));
    sh_ok("KARST_PASSPHRASE=p karst party %s --resume p/bo.karst > /dev/null", address);
    member_end(ana, 0);
    assert_contains(sh_ok("karst verify p/bo.karst"), "signed by ana, bo");
}

TEST(a_dead_member_is_dropped_by_a_person_and_a_bot)
{
    struct member *trio[3];
    start_trio(trio);
    member_kill(trio[2]);
    member_type(trio[0], "/drop zed\n/drop CY");
    await_text(trio[1]->err, "ana would go on without cy");
    type_waits(trio[0], 60);
    assert_one_signed_game(trio, 2);
    assert_contains(file_text(trio[0]->err), "ana (0), bo (1) or cy (2)");
    assert_contains(file_text(trio[1]->out), "(cy leaves the game.)");
}

TEST(a_dropped_member_talks_and_then_goes_on_with_bots)
{
    struct member *pair[2];
    start_pair(pair, SHORT_DELVE);
    member_type(pair[0], "/delve\n/begin\nwait\n/drop bo");
    member_type(pair[1], "/join");
    await_text(pair[1]->err, "The others have gone on without you");
    await_text(pair[1]->err, "/bots goes on from turn 0");
    member_type(pair[1], "wait for me!");
    await_text(pair[0]->out, "<bo> wait for me!");
    member_type(pair[1], "/bots\nwait");
    member_end(pair[1], 0);
    json_t *branch = sh_json("karst inspect --json " DATA "/*.karst");
    assert_string_equal(json_text_at(branch, "players.0.bot"), "greedy");
    assert_near(json_number_at(branch, "turns"), 1, 0);
    assert_contains(sh_trouble("karst party --resume p/bo.karst"), "--resume p/bo.karst --at 0");
}

TEST(scripts_talk_play_two_games_and_lose_no_line)
{
    struct member *pair[2];
    start_pair(pair, SHORT_DELVE);
    member_type(pair[0],
                "Zo\xc3\xab  says \x1b[2J\n/ping\n/who\n/bgin\n/delve deep=2\n/delve\n/begin\n"
                "hello\n/say  <b> # kept\n  MOVE\ne");
    member_type(pair[1], "/join\ne");
    type_waits(pair[0], 60);
    type_waits(pair[1], 60);
    member_type(pair[0], "/wumpus pits=0\n/begin\nclimb");
    member_type(pair[1], "/join\nclimb");
    assert_one_signed_game(pair, 2);

    const char *said = file_text(pair[0]->err), *seen = file_text(pair[1]->out);
    assert_contains(seen, "<ana> Zo\xc3\xab  says \\x1b[2J\n");
    assert_contains(seen, "<ana>  <b> # kept\n");
    assert_contains(seen, "ana> move e\nbo> move e\n");
    assert_lacks(seen, "<ana> wait");
    assert_lacks(seen, "hello");
    assert_contains(said, "To talk, begin with /say");
    assert_contains(said, "bo answers over TCP. You hear them: 0% loss");
    assert_contains(said, "ana (you): key ");
    assert_contains(said, "Did you mean /begin?");
    assert_contains(said, "That cannot be called: there is no setting 'deep'");
    assert_contains(sh_ok("karst verify " DATA "/wumpus-*.karst"), "signed by ana, bo");
}

TEST(a_latecomer_talks_and_joins_the_next_game)
{
    struct member *pair[2];
    start_pair(pair, "");
    member_type(pair[0], "/wumpus\n/begin");
    member_type(pair[1], "/join");
    await_text(pair[1]->err, "The party is ana and bo");
    struct member *late = member_start("p/cy", "%s", member_address(pair[0]));
    member_type(late, "room for one more?");
    await_text(pair[0]->out, "<cy> room for one more?");
    member_type(pair[1], "/leave\n/stay");
    await_text(pair[0]->err, "bo is leaving");
    member_type(pair[0], "climb\n/wumpus");
    await_text(pair[0]->err, "bo stays behind");
    member_type(late, "/join\nclimb");
    await_text(pair[0]->err, "cy joins");
    member_type(pair[0], "/begin\nclimb");
    member_end(late, 0);
    assert_contains(sh_ok("karst verify p/cy.karst"), "signed by ana, cy");
}

static const char *loading(const char *game)
{
    return test_format("--load %s/%s.so pig", getenv("KARST_BUILD"), game);
}

TEST(a_loaded_game_is_played_and_one_who_lacks_it_is_named)
{
    struct member *pair[2];
    pair[0] = member_start("p/ana", "%s " LISTENING " --bot random --party-size 2", loading("pig"));
    const char *address = member_address(pair[0]);
    struct member *plain = member_start("p/cy", "%s", address);
    await_text(plain->err, "ana calls a game that you cannot join");
    await_text(pair[0]->err, "cy cannot join: their karst has no pig");
    pair[1] = member_start("p/bo", "%s %s --bot random", loading("pig"), address);
    member_end(pair[0], 0);
    member_end(pair[1], 0);
    assert_contains(file_text(pair[1]->err), "Signed by ana and bo.");
}

TEST(a_divergence_is_explained_on_the_spot)
{
    const char *flags = "--bot random --party-size 2 --seed 1";
    struct member *ana = member_start("p/ana", "%s " LISTENING " %s", loading("pig"), flags);
    struct member *bo =
        member_start("p/bo", "%s %s %s", loading("pig-global"), member_address(ana), flags);
    member_end(ana, 1);
    member_end(bo, 1);
    assert_contains(file_text(ana->out), "the machines disagree");
    assert_contains(file_text(ana->err), "draw");
    assert_contains(file_text(bo->err), "/pig-global.so play --resume p/bo.karst --at 0");
}

#define FROGS "--load $KARST_BUILD/frogs.so frogs --party-size 3"
/* A card that is not in hand is refused, so the first that is gets swapped. */
#define ANY_SWAP "1 swap\n2 swap\n3 swap\n4 swap"

TEST(a_loaded_game_has_its_screen_and_its_bot_and_keeps_its_secrets)
{
    struct member *ana = member_start("p/ana", LISTENING " " FROGS " --set turns=1");
    const char *address = member_address(ana);
    struct member *cy = member_start("p/cy", "%s " FROGS " --bot hungry", address);
    setenv("KARST_PASSPHRASE", "p", 1);
    struct pane *bo = pane_open(100, 40, "karst party --nick bo %s " FROGS, address);
    member_type(ana, ANY_SWAP);
    pane_await(bo, "turns left: 1");
    pane_press(bo, "x");
    pane_await(bo, "Signed by ana, bo and cy");
    assert_contains(pane_await(bo, "/quit leave"), "turns left: 0");
    pane_type(bo, "/who\r");
    const char *seen = pane_await(bo, "bo (you): key");
    member_end(ana, 0);
    member_end(cy, 0);

    assert_contains(seen, "ana> (a secret move)");
    assert_lacks(seen, "bo> (a secret move)");
    assert_contains(file_text(ana->out), " swap\nbo> (a secret move)\n");
    assert_contains(file_text(cy->out), "ana> (a secret move)\nbo> (a secret move)\n");
    assert_lacks(file_text(cy->err), "swap");
}

TEST(a_divergence_gives_no_secret_away_and_its_commands_can_be_pasted)
{
    sh_ok("sed 's/pond->turns_left--;/& pond->eaten[0]++;/' $KARST_SOURCE/examples/frogs.c | "
          "cc -shared -fPIC -I$KARST_SOURCE/core -x c - -o 'odd frogs.so'");
    struct member *ana = member_start("p/ana", LISTENING " " FROGS " --party-size 2 --seed 1");
    struct member *bo =
        member_start("p/bo", "%s --load './odd frogs.so' frogs --bot hungry", member_address(ana));
    member_type(ana, ANY_SWAP);
    member_end(bo, 1);
    member_end(ana, 1);
    assert_lacks(file_text(bo->out), "swap");
    assert_lacks(file_text(bo->err), "swap");
    assert_lacks(file_text(bo->err), "eaten");

    assert_contains(sh("eval \"$(sed -n \"s/.*secrets: //p\" p/bo.err)\"").out, "eaten[0]");
    assert_contains(sh_ok("eval \"$(sed -n 's/.*bots by: //p' p/bo.err)\" 2>&1"),
                    "Saved at turn 0");
}

TEST(a_known_nick_with_a_new_key_gets_a_warning_until_it_is_trusted)
{
    sh_ok("mkdir -p " DATA "/known; printf '%%064d\\n' 7 > " DATA "/known/bo.pub");
    struct member *ana = member_start("p/ana", LISTENING);
    const char *address = member_address(ana);
    sh_start(
        "XDG_DATA_HOME=$PWD/else KARST_PASSPHRASE=p exec karst party %s --nick bo --bot greedy "
        "2> /dev/null",
        address);
    await_text(ana->err, "Warning: bo has a new key");
    member_type(ana, "/who\n/trust bo");
    member_end(ana, 0);
    assert_contains(file_text(ana->err), "(NEW)");
    assert_string_equal(file_text(DATA "/known/bo.pub"), file_text("else/karst/known/bo.pub"));
}

TEST(a_passphrase_is_kept_exactly_and_a_wrong_one_is_named)
{
    file_put("same", "\xef\xbb\xbf\r\np\r\n");
    file_put("other", "p \n");
    struct member *ana = member_start("p/ana", LISTENING);
    struct member *bo = member_start("q/bo", "%s --passphrase-file same", member_address(ana));
    await_text(bo->err, "ana is here");
    struct member *cy = member_start("p/cy", "%s --passphrase-file other", member_address(ana));
    await_text(cy->err, "has a different passphrase");
    await_text(ana->err, "has a different passphrase");
    assert_lacks(file_text(ana->err), "cy is here");
}

TEST(on_the_full_screen_chat_never_moves_anybody)
{
    unsetenv("KARST_PASSPHRASE");
    struct member *ana = member_start("sesame/ana", LISTENING " " SHORT_DELVE);
    struct pane *bo = pane_open(80, 24, "karst party --nick bo %s", member_address(ana));
    pane_await(bo, "Passphrase");
    pane_type(bo, "sesame");
    assert_lacks(pane_await(bo, "Passphrase"), "sesame");
    pane_press(bo, "Enter");
    member_type(ana, "/delve\n/begin");
    pane_await(bo, "ana calls delve: /join or /stay?");
    pane_type(bo, "hold on\r/join\r");
    pane_await(bo, "Your move, bo.");

    /* Every one of these letters is a move, while the text line is closed. */
    pane_type(bo, "\rhjkl\rll.\r");
    await_text(ana->out, "<bo> ll.");
    pane_press(bo, "Escape");
    pane_await(bo, "Your move, bo.");
    pane_press(bo, ".");
    assert_contains(pane_await(bo, "You play: wait"), "Waiting for ana");
    pane_press(bo, "l");
    pane_await(bo, "cannot be taken back");
    member_type(ana, "wait");
    await_text(ana->out, "<bo> hjkl\n<bo> ll.\nana> wait\nbo> wait\n");

    pane_press(bo, "C-c");
    assert_int_equal(pane_finish(bo), 0);
    await_text(ana->err, "bo has gone, and can come back");
    assert_contains(file_text(ana->out), "<bo> hold on");
}

TEST(what_cannot_work_is_refused_and_leaves_nothing)
{
    unsetenv("KARST_PASSPHRASE");
    file_put("empty", "\n");
    file_put("taken.karst", "mine");
    static const char *const rows[][2] = {
        {LISTENING, "--nick NAME"},
        {"--nick ana", "--listen PORT"},
        {"--nick ana -o new.karst " LISTENING, "set KARST_PASSPHRASE"},
        {"--nick ana --passphrase secret " LISTENING, "--passphrase-file"},
        {"--nick ana --passphrase-file empty " LISTENING, "the file is empty"},
        {"--nick ana -o taken.karst " LISTENING, "--force"},
        {"--nick ana --party-size 5 " LISTENING, "2 to 4"},
        {"--nick ana --players ana,bo " LISTENING, "its own --nick"},
        {"--nick ana --bot nose " LISTENING, "greedy"},
        {"--nick ana --port nowhere --band eu868", "there is no port"},
        {"--nick ana --port a --port b --band eu868", "--port is given as both a and b"},
        {"--nick ana --listen 7373 " LISTENING, "--listen is given as both"},
        {"--nick ana --port a --band eu868 --band eu433", "eu433 is used, and not eu868"},
        {"--nick ana delve wumpus " LISTENING, "one word too many"},
        {"--resume " LISTENING, "no party's game in the data folder"},
        {"--resume=a.karst b.karst " LISTENING, "not both"},
        {"--resume taken.karst " LISTENING, "taken.karst"},
    };
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_contains(sh_trouble("karst party %s", rows[i][0]), rows[i][1]);
    assert_string_equal(file_text("taken.karst"), "mine");
    assert_int_not_equal(access("new.karst", F_OK), 0);

    const char *alone = "KARST_PASSPHRASE=p karst party --nick ana " LISTENING;
    assert_contains(sh_trouble("%s --bot greedy --patience 1", alone), "no game began within 1 s");
    sh_ok("chmod 644 " DATA "/keys/ana.key");
    assert_contains(sh_trouble("%s", alone), "chmod 600");
}

TEST(with_nobody_to_hear_there_are_bots)
{
    sh_ok(
        "printf '/bots\\nwait\\n' | KARST_PASSPHRASE=p karst party --nick ana -o g.karst " LISTENING);
    json_t *game = sh_json("karst inspect --json g.karst");
    assert_string_equal(json_text_at(game, "players.0.name"), "ana");
    assert_string_equal(json_text_at(game, "players.2.bot"), "greedy");
    assert_near(json_number_at(game, "turns"), 1, 0);
}

static long resident_kib(pid_t pid)
{
    return strtol(sh_ok("grep VmRSS /proc/%d/status | tr -cd 0-9", (int)pid), NULL, 10);
}

/* Well-framed, so that all of it reaches the protocol. Returns once the listener has read it. */
static void pour_frames(const char *address, size_t total)
{
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port =
                                 htons((uint16_t)strtol(strchr(address, ':') + 1, NULL, 10)),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    require(fd >= 0 && connect(fd, (struct sockaddr *)&to, sizeof to) == 0);
    require(dprintf(fd, "karst link 1\n") > 0);
    uint8_t block[1 << 16], seed[randombytes_SEEDBYTES] = {0};
    for (size_t sent = 0; sent < total; sent += sizeof block) {
        store_fixed(seed, sent, 8);
        randombytes_buf_deterministic(block, sizeof block, seed);
        for (size_t at = 0; at < sizeof block; at += 1 + block[at])
            block[at] = (uint8_t)min64(block[at] % 255, (int64_t)(sizeof block - at - 1));
        assert_int_equal(write(fd, block, sizeof block), sizeof block);
    }
    shutdown(fd, SHUT_WR);
    while (read(fd, block, sizeof block) > 0)
        continue;
    close(fd);
}

TEST(megabytes_of_noise_in_mid_game_change_nothing)
{
    struct member *trio[3];
    const char *address = start_trio(trio);
    pour_frames(address, 1 << 20);
    long before = resident_kib(trio[0]->pid);
    pour_frames(address, 8 << 20);
    assert_in_range(resident_kib(trio[0]->pid), 1, before + 512);
    type_waits(trio[0], 60);
    assert_one_signed_game(trio, 3);
}

TEST(a_remembered_radio_is_used_unless_only_tcp_is_asked_for)
{
    sh_ok("mkdir -p .config/karst");
    file_put(".config/karst/config", "nick = hank\nport = gone\nband = eu868\n");
    assert_contains(sh_trouble("karst party"), "there is no port gone");
    assert_contains(sh_ok("KARST_PASSPHRASE=p karst party " LISTENING " 2>&1"),
                    "You are hank. Link: TCP.");
}

TEST(nodes_that_make_one_key_at_once_agree_on_it)
{
    enum { NODES = 8 };
    pid_t nodes[NODES];
    for (int i = 0; i < NODES; i++) {
        if ((nodes[i] = fork()) != 0)
            continue;
        struct karst_player ana = {.name = "ana"};
        uint8_t secret[PARTY_SECRET_SIZE];
        FILE *out = fopen(test_format("key%d", i), "w");
        _exit(!out || identity_load(&ana, secret, true, NULL) != KARST_OK ||
              fwrite(ana.key, sizeof ana.key, 1, out) != 1 || fclose(out) != 0);
    }
    for (int i = 0; i < NODES; i++)
        assert_int_equal(sh_wait(nodes[i]), 0);
    sh_ok("for key in key?; do cmp key0 $key || exit; done");
    assert_string_equal(sh_ok("ls " DATA "/keys"), "ana.key\n");
}
