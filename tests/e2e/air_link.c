/* TCP on loopback; and `karst air` and `karst ports` as a user has them, with no shim. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/air_ends.h"
#include "tests/support/caps.h"

static int port_of(const struct end *listener)
{
    return (int)strtol(strchr(listener->told, ':') + 1, NULL, 10);
}

static int call(int port, const char *opening)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    require(fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) == 0);
    require(write(fd, opening, strlen(opening)) == (ssize_t)strlen(opening));
    require(fcntl(fd, F_SETFL, O_NONBLOCK) == 0);
    return fd;
}

TEST(callers_hear_each_other_and_call_again)
{
    struct end *hub = end_open("--listen 127.0.0.1:0");
    int port = port_of(hub);
    struct end *ana = end_open("--connect 127.0.0.1:%d", port);
    struct end *bo = end_open("--connect 127.0.0.1:%d", port);
    serve_until(tcp_peers_up(&hub->link.tcp) == 2 && link_paths_up(&ana->link) == LINK_TCP);
    assert_reaches(ana, bo, MODULE_MAX_FRAME, 0);
    assert_int_equal(hub->frames, 1);
    assert_int_equal(ana->frames, 0);
    assert_reaches(hub, ana, 1, 0);
    assert_contains(end_trouble("--listen 127.0.0.1:%d", port), "another program is listening");

    end_close(hub);
    serve_until(strstr(ana->told, "Calling again") && link_paths_up(&bo->link) == 0);
    struct end *late = end_open("--connect 127.0.0.1:%d", port);
    serve_until(strstr(late->told, "Cannot reach"));
    end_open("--listen 127.0.0.1:%d", port);
    assert_reaches(bo, ana, 40, 7);
    assert_reaches(ana, late, 40, 9);
}

TEST(bad_addresses_are_refused)
{
    assert_contains(end_trouble("--connect localhost"), "give HOST:PORT");
    assert_contains(end_trouble("--connect 127.0.0.1:0"), "give HOST:PORT");
    assert_contains(end_trouble("--listen 127.0.0.1:65536"), "give HOST:PORT");
}

TEST(strangers_and_noise_on_the_socket_hold_nobody_up)
{
    signal(SIGPIPE, SIG_IGN);
    struct end *hub = end_open("--listen 127.0.0.1:0");
    int port = port_of(hub), idle[30];
    for (size_t i = 0; i < COUNT(idle); i++) {
        idle[i] = call(port, i % 2 ? "" : "GET / HTTP/1.0\r\n\r\n");
        ends_serve(0);
    }
    int deaf = call(port, "karst link 1\n"), loud = call(port, "karst link 1\n");
    serve_until(tcp_peers_up(&hub->link.tcp) == 2);
    pour_noise(loud, 16 << 20, MODULE_MAX_FRAME);
    require(hub->frames > 50000);
    char bad[MODULE_MAX_FRAME * 3];
    memset(bad, 0xff, sizeof bad);
    serve_until(write(loud, bad, sizeof bad) != 0 && strstr(hub->told, "not a frame"));

    struct end *ana = end_open("--connect 127.0.0.1:%d", port);
    assert_reaches(ana, hub, 20, 0);
    assert_reaches(hub, ana, 20, 1);
    close(deaf);
    close(loud);
    for (size_t i = 0; i < COUNT(idle); i++)
        close(idle[i]);
}

TEST(air_needs_no_shim_and_obeys_its_console)
{
    air_start("air", "--module rylr998 --band us915 --sf 8 --topology chain --trace");
    assert_contains(file_text("air.log"),
                    "karst party --port air/2 --band us915 --module rylr998 --sf 8 --nick");
    struct end *first = end_open("--port air/0 --band us915");
    struct end *middle = end_open("--port air/1 --band us915 --listen 127.0.0.1:0");
    struct end *last = end_open("--port air/2 --band us915");
    struct end *wired = end_open("--connect 127.0.0.1:%d", port_of(middle));
    assert_reaches(first, middle, 20, 0);
    assert_int_equal(last->frames, 0);
    await_text("air.log", "module 0 sent 21 bytes in 17.7 ms; heard by 1\n");
    assert_reaches(middle, wired, 20, 1);
    assert_reaches(middle, last, 20, 2);
    assert_contains(air_tell("air", " MEND  0 2 # now"), "in range");
    assert_reaches(first, last, 20, 3);

    assert_contains(air_tell("air", "reset 2"), "is reset");
    serve_until(strstr(last->told, "is back"));
    assert_contains(air_tell("air", "loss 30%"), "The loss is 30%.");
    assert_contains(air_tell("air", "unplug 3"), "from 0 to 2");
    assert_contains(air_tell("air", "plug 0"), "plugged in already");
    assert_contains(air_tell("air", "unplg 0"), "did you mean 'unplug'");
    assert_contains(sh_trouble("karst air --dir air"), "another `karst air`");
}

TEST(air_refuses_what_it_cannot_do_and_loses_no_file)
{
    assert_contains(sh_trouble("karst air --module rnod"), "did you mean 'rnode'");
    assert_contains(sh_trouble("karst air --quirk tnc"), "no waveshare quirk 'tnc'");
    assert_contains(sh_trouble("karst air --freq 868000000"), "not a number of MHz");
    assert_contains(sh_trouble("karst air --loss 2"), "--loss");
    assert_contains(sh_ok("karst air --module rnode --quirk tnc --quirks"), "tnc=1 ");
    file_put("1", "mine");
    assert_contains(sh_trouble("karst air --dir ."), "cannot make the port ./1");
    assert_string_equal(file_text("1"), "mine");
    assert_contains(sh_ok("echo quit | karst air --dir d && rmdir d"), "sent 0 packets");
}

TEST(ports_lists_those_of_a_running_air)
{
    assert_lacks(sh_ok("karst ports"), "emulated");
    pid_t air = sh_start("exec karst air --nodes 2 < /dev/null > log");
    await_text("log", "Type ");
    assert_contains(sh_ok("karst ports"), "karst/air/1  an emulated module");
    assert_contains(sh_ok("karst ports --json"), "\"emulated\"");
    kill(air, SIGINT);
    assert_int_equal(sh_wait(air), 0);
    assert_lacks(sh_ok("karst ports"), "emulated");
}

TEST(a_listener_hangs_up_on_the_21st_caller)
{
    cap_this_process();
    struct end *hub = end_open("--listen 127.0.0.1:0");
    int callers[20];
    for (int i = 0; i < 20; i++) {
        callers[i] = call(port_of(hub), "karst link 1\n");
        serve_until(tcp_peers_up(&hub->link.tcp) == i + 1);
    }
    int extra = call(port_of(hub), "");
    ssize_t got;
    serve_until((got = read(extra, &(char){0}, 1)) >= 0);
    assert_int_equal(got, 0);
    assert_int_equal(tcp_peers_up(&hub->link.tcp), 20);
    close(extra);
    for (size_t i = 0; i < COUNT(callers); i++)
        close(callers[i]);
}
