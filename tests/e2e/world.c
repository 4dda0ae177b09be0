/* Games in real time between real processes, on loopback. */
#include <signal.h>

#include "tests/support/pane.h"

#define KARST "karst --load $KARST_BUILD/bats.so "
#define SECRET "export KARST_PASSPHRASE='moths after midnight'; "
#define PARTY SECRET "exec " KARST "party bats "

static pid_t start_bot(const char *name, const char *flags)
{
    return sh_start(PARTY "--bot hunter --nick %s -o %s.karst %s > %s.txt 2>&1", name, name, flags,
                    name);
}

static const char *digest_of(const char *name)
{
    json_t *json = sh_json(KARST "verify %s.karst --json", name);
    assert_string_equal(json_text_at(json, "status"), "ok");
    return json_text_at(json, "digest");
}

TEST(one_joins_late_the_host_is_killed_and_the_survivors_have_one_digest)
{
    pid_t ana = start_bot("ana", "--listen 127.0.0.1:0 --set seconds=15");
    const char *connect = test_format("--connect %s", world_address_in("ana.txt"));
    pid_t bo = start_bot("bo", connect);
    pid_t watcher = sh_start(PARTY "--watch -o eye.karst %s > eye.txt 2>&1", connect);
    await_text("ana.txt", "bo has joined.");
    pid_t cy = start_bot("cy", connect);
    await_text("bo.txt", "cy has joined.");
    await_text("eye.txt", "You are in world 1.");
    kill(ana, SIGKILL);
    assert_int_equal(sh_wait(bo) + sh_wait(cy) + sh_wait(watcher), 0);
    assert_contains(file_text("cy.txt"), "The host has gone.");
    assert_contains(file_text("eye.txt"), "Standings");
    assert_string_equal(digest_of("bo"), digest_of("cy"));
    assert_string_equal(digest_of("bo"), digest_of("eye"));
    assert_string_equal(json_text_at(sh_json(KARST "verify ana.karst --json"), "status"),
                        "unfinished");
}

TEST(a_tampered_member_is_traced_to_the_turn_and_field_while_the_rest_play_on)
{
    pid_t host = sh_start(PARTY "--headless --listen 127.0.0.1:0 --set seconds=10 -o host.karst "
                                "> host.txt 2>&1");
    const char *connect = test_format("--connect %s", world_address_in("host.txt"));
    pid_t bo = start_bot("bo", connect);
    struct ran cheat = sh(SECRET "karst --load $KARST_BUILD/tampered-bats.so party bats "
                                 "--bot hunter -o cheat.karst %s",
                          connect);
    assert_int_equal(cheat.status, 1);
    assert_contains(cheat.err, "diff cheat.karst THEIRS");
    assert_int_equal(sh_wait(bo) + sh_wait(host), 0);
    assert_string_equal(digest_of("host"), digest_of("bo"));
    json_t *json = sh_json(KARST "diff cheat.karst bo.karst --json");
    assert_int_equal(json_number_at(json, "turn"), 10 * 60 - 180);
    assert_string_equal(json_text_at(json, "fields.0.path"), "bats[0].caught");
}

TEST(a_watcher_that_comes_back_to_play_takes_nobodys_seat)
{
    start_bot("ana", "--listen 127.0.0.1:0");
    const char *address = world_address_in("ana.txt");
    pid_t eye = sh_start(PARTY "--watch -o eye.karst --connect %s > eye.txt 2>&1", address);
    await_text("eye.txt", "You are in world 1.");
    assert_contains(sh_trouble(PARTY "--watch --resume=eye.karst --connect %s", address),
                    "eye.karst");
    kill(eye, SIGTERM);
    assert_int_equal(sh_wait(eye), 0);
    sh_start(PARTY "--bot hunter --nick bo --resume=eye.karst --connect %s > bo.txt 2>&1", address);
    await_text("ana.txt", "bo has joined.");
    assert_lacks(file_text("ana.txt"), "ana has");
}

TEST(a_member_that_cannot_join_is_told_what_to_do)
{
    start_bot("ana", "--listen 127.0.0.1:0");
    const char *address = world_address_in("ana.txt");
    assert_contains(sh_trouble(PARTY "--bot hunter --listen %s", address), "another");
    sh_start("KARST_PASSPHRASE='beetles before dawn' exec " KARST
             "party bats --bot hunter --connect %s > wrong.txt 2>&1",
             address);
    sh_start(SECRET "exec karst --load $KARST_BUILD/bats-20.so party bats --bot hunter "
                    "--connect %s > old.txt 2>&1",
             address);
    await_text("wrong.txt", "that you have the same passphrase");
    await_text("ana.txt", "Somebody has another passphrase.");
    await_text("old.txt", "Whoever has the older should upgrade.");
    assert_lacks(file_text("old.txt"), "Nothing has answered");
}

TEST(flags_that_do_not_fit_real_time_are_refused_with_the_reason)
{
    assert_contains(sh_trouble(PARTY "--nick a --port /dev/null"), "LoRa takes seconds");
    assert_contains(sh_trouble(PARTY "--nick a"), "--lan");
    assert_contains(sh_trouble(PARTY "--listen 127.0.0.1:0"), "--nick");
    assert_contains(sh_trouble(PARTY "--listen 127.0.0.1:0 --watch --headless"), "choose one");
    assert_contains(sh_trouble(PARTY "--listen 127.0.0.1:0 --nick a --patience 5"), "nobody");
    assert_contains(sh_trouble(SECRET "karst party delve --nick a --watch --listen 127.0.0.1:0"),
                    "real time");
    assert_contains(sh_trouble(KARST "play bats --players 2"), "--web=lan");
}

TEST(a_party_that_plays_by_turns_cannot_be_called_to_it)
{
    struct ran ran = sh(SECRET "echo /bats | " KARST "party --nick a --listen 127.0.0.1:0 2>&1");
    assert_contains(ran.out, "karst party bats --lan");
}

TEST(check_finds_a_seat_that_may_not_be_idle)
{
    assert_contains(sh_ok(KARST "check bats --games 2"), "no fault");
    assert_contains(sh("karst --load $KARST_BUILD/restless-bats.so check bats").out, "be idle");
}

TEST(alone_at_a_terminal_it_can_be_paused_left_resumed_and_branched)
{
    struct pane *pane = pane_open(80, 24, KARST "play bats --players ana,bot:hunter -o a.karst");
    pane_await(pane, "179 s until dawn");
    pane_press(pane, "Right Space p");
    pane_await(pane, "Paused.");
    pane_press(pane, "q");
    assert_int_equal(pane_finish(pane), 0);
    const char *before = sh_ok(KARST "export a.karst --format jsonl");
    assert_contains(before, "fly e");
    int turns = (int)json_number_at(sh_json(KARST "verify a.karst --json"), "turns");

    pane = pane_open(80, 24, KARST "play --resume a.karst");
    pane_await(pane, test_format("%d s until dawn", 178 - turns / 60));
    pane_await(pane, "hunter");
    pane_press(pane, "Up q");
    assert_int_equal(pane_finish(pane), 0);
    assert_true(json_number_at(sh_json(KARST "verify a.karst --json"), "turns") > turns + 60);

    sh_ok("echo 'fly sw' | " KARST "play --resume a.karst --at 10 -o b.karst");
    assert_contains(sh_ok(KARST "export b.karst --format jsonl"), "fly sw");
    assert_in_range(json_number_at(sh_json(KARST "diff a.karst b.karst --json"), "turn"), 11,
                    turns);
}

TEST(branching_to_a_device_leaves_it_there)
{
    sh_ok("echo hover | " KARST "play bats -o a.karst && ln -s /dev/null nowhere");
    assert_contains(
        sh_trouble("echo hover | " KARST "play --resume a.karst --at 0 -o nowhere --force"),
        "nowhere holds no game");
    sh_ok("test -c nowhere");
}

TEST(a_branch_that_replaces_a_file_is_written_through_a_link_to_it)
{
    sh_ok("echo hover | " KARST "play bats -o a.karst && echo old > b.karst && ln -s b.karst link");
    assert_contains(sh_trouble(KARST "play --resume a.karst --at 9999 -o link --force"),
                    "there is no turn 9999");
    assert_string_equal(file_text("b.karst"), "old\n");
    sh_ok("echo 'fly sw' | " KARST "play --resume a.karst --at 0 -o link --force && test -L link");
    assert_contains(sh_ok(KARST "export b.karst --format jsonl"), "fly sw");
}

TEST(a_person_at_a_terminal_chats_leaves_and_rejoins_with_their_catch)
{
    sh_start(PARTY "--headless --listen 127.0.0.1:0 -o host.karst > host.txt 2>&1");
    const char *address = world_address_in("host.txt");
    sh_ok(SECRET "echo 'bring 321' | " KARST "party bats --nick bo --connect %s -o bo.karst",
          address);
    await_text("host.txt", "bo has left.");
    struct pane *pane =
        pane_open(80, 24, SECRET KARST "party --resume=bo.karst --connect %s", address);
    pane_await(pane, "ms to the host and back");
    pane_await(pane, " bo");
    pane_type(pane, "/say \033[31mhello");
    pane_press(pane, "Enter");
    await_text("host.txt", "hello");
    assert_lacks(file_text("host.txt"), "\033");
    pane_press(pane, "p");
    pane_await(pane, "cannot be paused");
    pane_press(pane, "q Enter");
    assert_int_equal(pane_finish(pane), 0);
}

TEST(two_people_play_the_example_in_windows_and_replay_it)
{
    sh_start("exec Xvfb -displayfd 1 -nolisten tcp -screen 0 900x500x24 > display 2> xvfb.txt");
    await_text("display", "\n");
    const char *env =
        test_format(SECRET "export DISPLAY=:%ld BATS_SETTINGS=seconds=8 "
                           "SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 "
                           "LSAN_OPTIONS=detect_leaks=0;",
                    strtol(file_text("display"), NULL, 10));
    const char *port =
        sh_ok("python3 -c 'import socket; s = socket.socket(type=socket.SOCK_DGRAM); "
              "s.bind((\"127.0.0.1\", 0)); print(s.getsockname()[1], end=\"\")'");
    pid_t ana = sh_start("%s exec $KARST_BUILD/bats_window ana ana.karst 127.0.0.1:%s > ana.txt",
                         env, port);
    await_text("ana.txt", "to yourself");
    pid_t bo = sh_start("%s exec $KARST_BUILD/bats_window bo bo.karst 127.0.0.1:0 127.0.0.1:%s "
                        "> bo.txt",
                        env, port);
    await_text("bo.txt", "bo has joined.");
    sh_ok("%s xdotool search --name '^bo$' windowfocus --sync keydown Left sleep 0.5 keyup Left",
          env);
    assert_int_equal(sh_wait(ana) + sh_wait(bo), 0);
    assert_string_equal(digest_of("ana"), digest_of("bo"));
    const char *replay = sh_ok(KARST "replay ana.karst");
    assert_contains(replay, "bo> fly w");
    assert_contains(replay, "bo> hover");
}
