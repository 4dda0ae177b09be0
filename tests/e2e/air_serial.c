/* Links on the ports of `karst air`, through the real libserialport: the shim is linked in. */
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "cli/io/airtime_file.h"
#include "cli/io/serial_port.h"
#include "tests/support/air_ends.h"

static const struct radio eu868 = {&bands[0], .duty_permille = 10};

static void close_port(void *port)
{
    serial_close(port);
}

static ssize_t read_port(struct serial_port *port, uint8_t *bytes, size_t size)
{
    struct pollfd watch = {.fd = port->fd, .events = POLLIN};
    require(poll(&watch, 1, 0) >= 0);
    return serial_read(port, watch.revents, bytes, size);
}

TEST(a_port_passes_every_byte_and_notices_a_hang_up)
{
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    require(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    require(symlink(ptsname(master), "by-id") == 0);
    static struct serial_port port;
    struct serial_port second;
    assert_ok(serial_open(&port, "by-id", &test_error));
    test_defer(close_port, &port);
    require(port.serial);
    require(fcntl(port.fd, F_GETFD) & FD_CLOEXEC);
    struct termios modes;
    require(tcgetattr(master, &modes) == 0);
    assert_int_equal(cfgetospeed(&modes), B115200);
    assert_false(modes.c_cflag & HUPCL);
    assert_int_not_equal(serial_open(&second, "by-id", &test_error), KARST_OK);
    assert_contains(test_error.message, "in use by another program");

    uint8_t all[256], got[256];
    for (int i = 0; i < 256; i++)
        all[i] = (uint8_t)i;
    assert_int_equal(read_port(&port, got, sizeof got), 0);
    assert_int_equal(write(master, all, 256), 256);
    ssize_t size = 0;
    serve_until((size += read_port(&port, got + size, 256 - size)) == 256);
    assert_memory_equal(got, all, 256);
    assert_int_equal(serial_write(&port, all, 256), 256);
    for (size = 0; size < 256;)
        size += read(master, got + size, 256 - size);
    assert_memory_equal(got, all, 256);

    while ((size = serial_write(&port, all, 256)) > 0)
        continue;
    assert_int_equal(size, 0); /* a full buffer is no failure */
    close(master);
    assert_int_equal(read_port(&port, got, sizeof got), -1);
    assert_int_equal(serial_write(&port, all, 1), -1);
}

TEST(each_family_carries_frames_and_survives_unplugging)
{
    struct end *ends[MODULE_FIRST_NODE][2];
    for (int id = 0; id < MODULE_FIRST_NODE; id++) {
        const char *name = modules[id].name;
        air_start(name, test_format("--module %s --nodes 2", name));
        for (int i = 0; i < 2; i++)
            ends[id][i] = end_open("--port %s/%d --band us915 --module %s", name, i, name);
    }
    for (int id = 0; id < MODULE_FIRST_NODE; id++) {
        air_tell(modules[id].name, "unplug 1");
        serve_until(link_paths_up(&ends[id][1]->link) == 0);
        assert_contains(ends[id][1]->told, "was unplugged");
        assert_int_equal(link_send(&ends[id][1]->link, LINK_RADIO, (const uint8_t *)"x", 1), 0);
        air_tell(modules[id].name, "plug 1");
    }
    for (int id = MODULE_FIRST_NODE - 1; id >= 0; id--) {
        size_t largest = radio_max_frame(link_radio(&ends[id][0]->link));
        assert_reaches(ends[id][1], ends[id][0], largest, 0);
        assert_reaches(ends[id][0], ends[id][1], largest, 128);
        assert_contains(ends[id][1]->told, "is back");
        assert_in_range(-ends[id][1]->last.rssi_dbm, 70, 85);
    }
}

TEST(trouble_says_what_to_do)
{
    air_start("air", "--module rylr998 --quirk max-dbm=12");
    file_put("notes", "");
    assert_contains(end_trouble("--sf 7"), "--port DEV");
    assert_contains(end_trouble("--port air/0"), "needs --band");
    assert_contains(end_trouble("--port air/9 --band eu868"), "there is no port air/9");
    assert_contains(end_trouble("--port notes --band eu868"), "is not a serial port");
    assert_contains(end_trouble("--port air/0 --band eu868"), "air/0: the REYAX RYLR998 refused a");
    assert_contains(end_trouble("--port air/0 --band eu868 --freq 867.9 --bw 500"),
                    "--freq 867.75");
    end_open("--port air/0 --band eu868 --power 12");
    assert_contains(end_trouble("--port air/0 --band eu868"), "air/0 is in use");

    /* The superuser may open anything, so a child that is nobody tries. */
    char device[PATH_MAX];
    require(realpath("air/1", device) && chmod(device, 0) == 0);
    pid_t child = fork();
    if (child == 0) {
        struct serial_port port;
        bool told = (geteuid() != 0 || setuid(65534) == 0) &&
                    serial_open(&port, device, &test_error) != KARST_OK &&
                    strstr(test_error.message, "join the dialout group");
        _exit(!told);
    }
    assert_int_equal(sh_wait(child), 0);
}

TEST(a_waveshare_is_never_left_in_command_mode)
{
    air_start("air", "--nodes 1");
    assert_contains(end_trouble("--port air/0 --band eu869"), "no channel inside eu869");
    serve_until(!strstr(air_tell("air", "status"), "command mode"));
    assert_contains(air_tell("air", "status"), "sent 0 packets");
}

TEST(a_waveshare_comes_with_two_cautions)
{
    air_start("air", "--nodes 2");
    assert_contains(end_open("--port air/0 --band eu868 --power 14")->told, "too much power");
    const char *told = end_open("--port air/1 --band eu868")->told;
    assert_contains(told, "the -HF model");
    assert_lacks(told, "too much power");
}

TEST(an_rylr_in_europe_is_kept_to_its_guide_and_told_of_meshtastic)
{
    air_start("air", "--module rylr998 --nodes 2");
    const char *told = end_open("--port air/0 --band eu869 --power 14")->told;
    assert_contains(told, "under 14 dBm for CE conformity");
    assert_contains(told, "Every Meshtastic node of region EU_868 shares this channel");
    told = end_open("--port air/1 --band eu868")->told;
    assert_lacks(told, "CE");
    assert_lacks(told, "Meshtastic");
}

TEST(the_hour_holds_across_restarts_and_a_full_queue_refuses)
{
    air_start("air", "--module rylr998 --nodes 2");
    const char *flags = "--port air/0 --band eu868 --bw 500";
    const uint8_t frame[200] = {0};
    struct end *end = end_open("%s", flags);
    int64_t airtime_us = radio_airtime_us(link_radio(&end->link), sizeof frame);
    end_close(end);

    /* An earlier run has left room for two such frames. */
    struct airtime_file airtime;
    assert_ok(airtime_file_open(&airtime, &eu868, short_hash(0, "air/0", 5), 0, &test_error));
    require(airtime_file_spend(&airtime, 0, 36 * SECOND_US - 2 * airtime_us));
    airtime_file_close(&airtime);

    end = end_open("%s", flags);
    assert_int_equal(duty_left_us(&end->link.port.airtime.duty, loop_now_us(&ends_loop)),
                     2 * airtime_us);
    int taken = 0;
    while (link_send(&end->link, LINK_RADIO, frame, sizeof frame))
        require(++taken < 20);
    assert_in_range(taken, 8, 9);
    serve_until(strstr(air_tell("air", "status"), "sent 2 packets"));
    end_close(end);

    end = end_open("%s", flags);
    assert_in_range(radio_port_wait_us(&end->link.port, 1), HOUR_US - 120 * SECOND_US,
                    HOUR_US + 20 * SECOND_US);
    require(link_send(&end->link, LINK_RADIO, frame, 1));
    for (int i = 0; i < 20; i++)
        ends_serve(5);
    assert_contains(air_tell("air", "status"), "sent 2 packets");
    struct end *other = end_open("--port air/1 --band eu868");
    assert_int_equal(duty_left_us(&other->link.port.airtime.duty, loop_now_us(&ends_loop)),
                     36 * SECOND_US);
}

TEST(the_ledger_forgets_old_bins_and_ignores_stray_bytes)
{
    struct airtime_file airtime;
    assert_ok(airtime_file_open(&airtime, &eu868, 1, 0, &test_error));
    int64_t now = time(NULL) / 5, bins[] = {now - 800, now - 700, now + 1000};
    for (size_t i = 0; i < COUNT(bins); i++) {
        uint8_t slot[16];
        memset(slot, 'x', sizeof slot);
        store_fixed(slot, bins[i], 4);
        store_fixed(slot + 4, SECOND_US << i, 4);
        store_fixed(slot + 8, bins[i], 4); /* in a slot that is not its own */
        require(pwrite(airtime.fd, slot, sizeof slot, bins[i] % DUTY_BINS * 8) == sizeof slot);
    }
    airtime_file_close(&airtime);
    assert_ok(airtime_file_open(&airtime, &eu868, 1, 0, &test_error));
    airtime_file_close(&airtime);
    assert_int_equal(duty_left_us(&airtime.duty, 0), 30 * SECOND_US);
    assert_int_equal(duty_left_us(&airtime.duty, 200 * SECOND_US), 32 * SECOND_US);
}

/* A terminal of the test's own, between a link and its module. */
static struct {
    int master;
    struct serial_port module;
} tap;

static void relay(void)
{
    uint8_t bytes[1024];
    ssize_t size = read(tap.master, bytes, sizeof bytes);
    require(size <= 0 || serial_write(&tap.module, bytes, size) == size);
    size = read_port(&tap.module, bytes, sizeof bytes);
    require(size <= 0 || write(tap.master, bytes, size) == size);
}

static void keep_calling(struct end *end)
{
    if (radio_port_wait_us(&end->link.port, 5) == 0)
        link_send(&end->link, LINK_RADIO, (const uint8_t *)"hello", 5);
}

static void assert_survives_noise(const char *name)
{
    air_start(name, test_format("--module %s --nodes 2", name));
    const char *port = test_format("%s.port", name), *module = test_format("%s/0", name);
    require(symlink(module, port) == 0);
    struct end *end = end_open("--port %s --band us915 --module %s", port, name);
    struct end *other = end_open("--port %s/1 --band us915 --module %s", name, name);

    tap.master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    require(tap.master >= 0 && grantpt(tap.master) == 0 && unlockpt(tap.master) == 0);
    require(unlink(port) == 0 && symlink(ptsname(tap.master), port) == 0);
    air_tell(name, "unplug 0");
    air_tell(name, "plug 0");
    assert_ok(serial_open(&tap.module, module, &test_error));
    serve_until((relay(), strstr(end->told, "is back")));

    pour_noise(tap.master, 4 << 20, 255);
    serve_until((relay(), keep_calling(other), memcmp(end->last.bytes, "hello", 5) == 0));
    end_close(end);
    end_close(other);
    close(tap.master);
    serial_close(&tap.module);
}

TEST(megabytes_of_noise_on_the_line_change_nothing)
{
    assert_survives_noise("waveshare");
    assert_survives_noise("rnode");
    assert_survives_noise("rylr998");
}
