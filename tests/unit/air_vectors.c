/* The mesh drivers and emulators against bytes and figures that neither made. The bytes were worked
 * out from the firmwares' source, and the makers' own clients read them as said here. */
#include "core/radio/follow.h"
#include "core/radio/pace.h"
#include "tests/support/modems.h"

#define ASK_FOR_CONFIG "94c30004 18ac9e04"
#define CONFIG                                                                          \
    "94c30008 1a0608d487cb8d0a"                                                         \
    "94c30021 521f0801 1219 1210 000102030405060708090a0b0c0d0e0f 1a05 6b61727374 1802" \
    "94c3000e 2a0c320a 0801 3803 4003 4801 501b"                                        \
    "94c30004 38ac9e04"
#define BROADCAST "94c30019 0a17 15ffffffff 1801 2209 088002 1204 0094c3ff 3578563412"
#define QUEUED "94c3000c 5a0a 100f 1810 20f8acd19101"
#define HEARD                                                                            \
    "94c30033 1231 0dd4c3b2a1 15ffffffff 1801 220b 088002 1204 0094c3ff 4800 3578563412" \
    "450000c840 60a6ffffffffffffffff01 a80101"
#define OVER_DUTY "94c3000e 5a0c 0809 1010 1810 20f8acd19101"
#define ROUTING_ERROR \
    "94c30022 1220 0dd4c3b2a1 15d4c3b2a1 1801 220b 0805 1202 1809 3578563412 35fecaad0b 5878"
#define REBOOTED "94c30002 4001"

#define DEVICE_QUERY "3c0200 1603"
#define DEVICE_INFO                                                                     \
    "3e5200 0d0daf28 00000000 313420417567203230323600"                                 \
    "5465737400000000000000000000000000000000 0000000000000000000000000000000000000000" \
    "76312e31372e3100000000000000000000000000 0000"
#define APP_START "3c0d00 0103000000000000 6b61727374"
#define SELF_INFO                                                                      \
    "3e3d00 05011416 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f" \
    "00000000 00000000 00000000 f2440d00 24f40000 0805 616e61"
#define SEND_RAW "3c0600 1900 003c3eff"
#define RAW_HEARD "3e0900 8819a6 3e00 003c3eff 3e0800 8419a6ff 003c3eff"
#define CHANNEL_DATA_WAITS "3e0100 83"
#define CHANNEL_DATA "3e0d00 1b190000 01ff ffff 04 003c3eff"

static struct reply_parser parser;
static struct module_reply reply;

static const char *hex_of(const uint8_t *bytes, size_t size)
{
    char *hex = test_format("%*s", 2 * (int)size, "");
    for (size_t i = 0; i < size; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes[i]);
    return hex;
}

static struct buffer bytes_of(const char *hex)
{
    struct buffer bytes = {.data = (uint8_t *)test_format("%s", hex)};
    for (; *hex; hex += *hex == ' ' ? 1 : 2)
        if (*hex != ' ')
            bytes.data[bytes.size++] = (uint8_t)strtol(test_format("%.2s", hex), NULL, 16);
    return bytes;
}

static const char *squeezed(const char *hex)
{
    struct buffer bytes = bytes_of(hex);
    return hex_of(bytes.data, bytes.size);
}

/* How many replies the bytes make. The last is left in `reply`. */
static int feed(const struct module_driver *driver, const char *hex)
{
    struct buffer bytes = bytes_of(hex);
    struct module_reply next;
    int count = 0;
    for (size_t i = 0; i < bytes.size; i++)
        if (driver->parse(&parser, bytes.data[i], &next))
            reply = next, count++;
    return count;
}

static const char *written(const struct module_driver *driver, struct radio_frame frame)
{
    struct buffer out = BUFFER((uint8_t[64]){0});
    driver->put_frame(&out, &frame);
    return hex_of(out.data, out.size);
}

#define assert_command(command, hex) \
    assert_contains(hex_of((command).bytes, (command).size), squeezed(hex))

static struct radio last_followed;

/* The line for the parser's report and then any cautions; or why it is refused. */
static const char *followed(enum module_id id, const struct band *band)
{
    char words[2][1024];
    struct karst_text line = TEXT(words[0]), cautions = TEXT(words[1]);
    struct radio radio = radio_on(band, &modules[id]), node = radio_on(NULL, &modules[id]);
    if (driver_of(&modules[id])->read_report(&parser.report, &node, &cautions, &test_error) ||
        follow_node(&radio, node, &cautions, &test_error))
        return test_error.message;
    last_followed = radio;
    radio_describe(&line, &radio);
    return test_format("%s at %d/1000%s", words[0], radio.duty_permille, words[1]);
}

static void assert_heard(const char *payload)
{
    assert_int_equal(reply.kind, REPLY_FRAME);
    assert_string_equal(hex_of(reply.frame.bytes, reply.frame.size), payload);
    require(reply.frame.has_rssi && reply.frame.rssi_dbm == -90 && reply.frame.snr_db == 6);
}

TEST(the_meshtastic_driver_writes_and_reads_the_vectors)
{
    const struct module_driver *driver = &meshtastic_driver;
    assert_command(driver->query, ASK_FOR_CONFIG);
    assert_command(driver->identify, "94c30002 3a00");
    assert_command(driver->poll, "94c30002 3a00");
    assert_command(driver->shutdown, "94c30002 2001");
    require(feed(driver, CONFIG) == 4 && reply.kind == REPLY_REPORT);
    assert_int_equal(parser.report.number, 0xa1b2c3d4);
    assert_string_equal(followed(MODULE_MESHTASTIC, NULL),
                        "meshtastic, EU_868, LongFast, channel karst, 869.525 MHz, SF11, 250 kHz, "
                        "4/5, 27 dBm at 25/1000");
    struct radio_frame frame = {{0, 0x94, 0xc3, 0xff}, 4, .channel = 1, .id = 0x12345678};
    assert_string_equal(written(driver, frame), squeezed(BROADCAST));
    require(feed(driver, QUEUED) == 1 && reply.kind == REPLY_OK && reply.frame.id == frame.id);
    require(feed(driver, HEARD) == 1 && reply.frame.channel == 1);
    assert_heard("0094c3ff");
    require(feed(driver, OVER_DUTY ROUTING_ERROR) == 1 && reply.kind == REPLY_OVER_DUTY);
    require(feed(driver, REBOOTED) == 1 && reply.kind == REPLY_RESTARTED);
    require(feed(driver, "94 94c3 94c3a9 94" REBOOTED) == 1); /* after false starts */
}

TEST(the_meshcore_driver_writes_and_reads_the_vectors)
{
    const struct module_driver *driver = &meshcore_driver;
    assert_command(driver->identify, DEVICE_QUERY);
    assert_command(driver->query, APP_START);
    require(feed(driver, DEVICE_INFO) == 1 && reply.module == &modules[MODULE_MESHCORE]);
    require(feed(driver, SELF_INFO) == 1 && parser.report.firmware == 117);
    assert_string_equal(followed(MODULE_MESHCORE, &bands[1]),
                        "meshcore, eu869, 869.618 MHz, SF8, 62.5 kHz, 4/5, 20 dBm at 25/1000");
    assert_string_equal(written(driver, (struct radio_frame){{0, '<', '>', 0xff}, .size = 4}),
                        squeezed(SEND_RAW));
    require(feed(driver, "3e0100 00") == 1 && reply.kind == REPLY_OK);
    assert_int_equal(feed(driver, RAW_HEARD), 1);
    assert_heard("003c3eff");
    assert_int_equal(feed(driver, CHANNEL_DATA_WAITS CHANNEL_DATA), 0);
}

TEST(a_meshcore_build_with_a_name_for_a_version_has_its_preamble_counted)
{
    const char *info = DEVICE_INFO, *version = strstr(info, "76312e31372e31");
    feed(&meshcore_driver, /* with "nightly" in the version's place */
         test_format("%.*s6e696768746c79%s", (int)(version - info), info, version + 14));
    feed(&meshcore_driver, SELF_INFO);
    followed(MODULE_MESHCORE, &bands[1]);
    assert_near((double)radio_airtime_us(&last_followed, 32) / MILLISECOND_US, 365.6, 0.06);
}

/* What a node has written to its host by three seconds after it is given these bytes. */
static const char *answer(int node, const char *hex)
{
    struct buffer bytes = bytes_of(hex);
    struct emulated_module *device = &emulator.nodes[node].device;
    emulator_write(&emulator, node, bytes.data, bytes.size);
    emulator_advance(&emulator, now_us += 3 * SECOND_US);
    const char *output = hex_of(device->output, device->output_size);
    device->output_size = 0;
    return output;
}

/* The vectors have another signal than the simulated channel gives, so that is left out. */
TEST(the_emulators_answer_as_the_vectors_do)
{
    struct radio radio = radio_on(&bands[1], &modules[MODULE_MESHTASTIC]);
    radio.power_dbm = 27;
    build_on(radio, "log-text=0 spent-s=360");
    assert_string_equal(answer(0, ""), squeezed(REBOOTED));
    const char *config = answer(0, ASK_FOR_CONFIG);
    assert_contains(config, squeezed("94c30008 1a0608d487cb8d0a"));
    assert_contains(config, squeezed("94c3000e 2a0c320a 0801 3803 4003 4801 501b"));
    assert_string_equal(config + strlen(config) - 16, squeezed("94c30004 38ac9e04"));
    answer(1, ASK_FOR_CONFIG);
    assert_string_equal(answer(0, BROADCAST), squeezed(QUEUED));
    assert_int_equal(emulator.nodes[0].on_air.size, 27);
    assert_contains(
        answer(1, ""),
        squeezed("0dd4c3b2a1 15ffffffff 1802 220b 088002 1204 0094c3ff 4800 3578563412"));
    assert_string_equal(answer(0, BROADCAST), ""); /* it has had that id */
    assert_contains(answer(0, "94c30019 0a17 15ffffffff 1801 2209 088002 1204 0094c3ff 3579563412"),
                    squeezed("94c3000e 5a0c 0809 1010 1810 20f9acd19101"));
    assert_string_equal(answer(0, "94 94c30002 3a00"), ""); /* it misses that start */

    build_on(radio_on(&bands[1], &modules[MODULE_MESHCORE]), "");
    assert_contains(answer(0, DEVICE_QUERY), squeezed("3e5200 0d0daf28"));
    assert_contains(answer(0, APP_START), squeezed("f2440d00 24f40000 0805"));
    assert_string_equal(answer(0, SEND_RAW), "3e010000");
    const char *pushes = answer(1, "");
    assert_contains(pushes, squeezed("3e00 003c3eff 3e0800 84"));
    assert_string_equal(pushes + strlen(pushes) - 10, "ff003c3eff");
    answer(0, SEND_RAW);
    assert_lacks(answer(1, ""), "3e080084");                   /* it has had that content */
    assert_string_equal(answer(0, "3cffff" DEVICE_QUERY), ""); /* a stray start deafens it */
}

static double frame_ms(struct radio radio, int firmware)
{
    radio.firmware = firmware;
    assert_ok(radio_settle(&radio, &test_error));
    return (double)radio_airtime_us(&radio, 32) / MILLISECOND_US;
}

TEST(airtime_and_slots_are_those_of_each_preset)
{
    static const struct {
        const char *preset;
        int slot_ms;
        double ms, signed_ms;
    } costs[] = {{"SHORT_TURBO", 8, 29.0, 53.3},   {"short fast", 8, 58.0, 106.6},
                 {"ShortSlow", 10, 105.7, 187.6},  {"MediumFast", 12, 191.0, 344.6},
                 {"MediumSlow", 17, 361.5, 627.7}, {"LongTurbo", 17, 443.4, 836.6},
                 {"LongFast", 28, 641.0, 1132.5},  {"LongMod", 48, 2166.8, 4001.8},
                 {"LongSlow", 89, 3809.3, 7479.3}};
    for (size_t i = 0; i < COUNT(costs); i++) {
        struct radio radio = radio_on(&bands[3], &modules[MODULE_MESHTASTIC]);
        assert_ok(mesh_preset_find(costs[i].preset, &radio.preset, &test_error));
        assert_near(frame_ms(radio, 207), costs[i].ms, 0.06);
        assert_near(frame_ms(radio, 208), costs[i].signed_ms, 0.06);
        assert_ok(radio_settle(&radio, &test_error));
        assert_int_equal(radio_backoff(&radio, (struct contention){0}).slot_us,
                         costs[i].slot_ms * MILLISECOND_US);
    }
    static const double meshcore[][4] = {
        {7, 5, 203.3, 170.5}, {8, 5, 365.6, 300}, {8, 8, 476.2, 410.6}};
    for (size_t i = 0; i < COUNT(meshcore); i++) {
        struct radio radio = radio_on(&bands[1], &modules[MODULE_MESHCORE]);
        radio.sf = (int)meshcore[i][0];
        radio.coding = (int)meshcore[i][1];
        assert_near(frame_ms(radio, 116), meshcore[i][2], 0.06);
        assert_near(frame_ms(radio, 115), meshcore[i][3], 0.06);
    }
}

/* A report of LongFast in a region, at 14 dBm, with the private channel of the vectors. */
static struct node_report *report_in(uint32_t region)
{
    feed(&meshtastic_driver, CONFIG);
    parser.report.region = region;
    parser.report.power_dbm = 14;
    return &parser.report;
}

#define assert_line(part) assert_contains(followed(MODULE_MESHTASTIC, NULL), part)

TEST(a_nodes_frequency_and_limit_follow_from_its_region_slot_and_names)
{
    report_in(1);
    assert_line("906.875 MHz, SF11, 250 kHz, 4/5, 14 dBm at 25/1000");
    report_in(1)->slot = 1;
    assert_line("902.125 MHz, SF11, 250 kHz, 4/5, 14 dBm at 1000/1000");
    report_in(1)->channels[0] = (struct node_channel){CHANNEL_PRIMARY, "a", .key_size = 1};
    assert_line("911.625 MHz"); /* 5381 x 33 + 97 is 38 modulo 104 */
    report_in(3)->preset = 8;
    assert_line("LongFast"); /* ShortTurbo is wider than the region */
    report_in(3)->coding = 7;
    assert_line("4/7");
    report_in(29)->preset = 10;
    parser.report.slot = 2;
    assert_line("EU_866, LiteFast, channel karst, 866.3 MHz");
    report_in(15);
    assert_line("at 10/1000"); /* the region's limit, with no band of karst's */
    report_in(10)->slot = 1;
    assert_line("at 10/1000"); /* the band's limit, where the region has none */
    report_in(12)->slot = 1;
    assert_contains(followed(MODULE_MESHTASTIC, &bands[4]), "at 100/1000"); /* and the reverse */

    /* No preset, 62.5 kHz, SF9, 4/6, and 869.45 MHz less 0.0125 as floats. */
    feed(&meshtastic_driver,
         "94c3001b 2a193217 183e 2009 2806 35cdcc4cbc 3803 4801 75cd5c5944 ba0600");
    assert_line("no preset, channel karst, 869.4375 MHz, SF9, 62.5 kHz, 4/6, 0 dBm at 25/1000");
}

TEST(another_preset_on_longfasts_slot_is_on_a_public_default)
{
    report_in(1)->preset = 6;
    parser.report.slot = 20;
    assert_line("ShortFast, channel karst, 906.875 MHz, SF7, 250 kHz, 4/5, 14 dBm at 25/1000");
    parser.report.slot = 21;
    assert_line("907.125 MHz, SF7, 250 kHz, 4/5, 14 dBm at 1000/1000");
}

TEST(a_european_node_that_is_tuned_into_another_band_keeps_to_that_bands_limit)
{
    report_in(3)->frequency_hz = 867 * MHZ;
    assert_string_equal(followed(MODULE_MESHTASTIC, NULL),
                        "meshtastic, EU_868, LongFast, channel karst, 867 MHz, SF11, 250 kHz, 4/5, "
                        "14 dBm at 10/1000");
    assert_contains(followed(MODULE_MESHTASTIC, &bands[1]), "give --band eu868");
    report_in(1)->frequency_hz = 867 * MHZ;
    assert_line("it has no band for this region and frequency");
}

TEST(what_is_outside_the_table_is_said_and_followed)
{
    report_in(1);
    assert_line("outside karst's table: us915 wants a fixed channel to be 500 kHz wide. They are");
    report_in(5);
    assert_line("as923 allows 400 ms a packet");
    report_in(10)->power_dbm = 30;
    assert_line("in865 allows 14 dBm ERP");
    report_in(2)->slot = 1;
    assert_line("does not lie wholly inside eu433");
    report_in(7);
    assert_line("it has no band for this region");
    report_in(13);
    assert_line("unknown-region, LongFast, channel karst, SF11");
    report_in(3)->uses_preset = false;
    assert_line("radio settings that LoRa does not have");
}

TEST(a_faster_preset_is_named_in_regions_that_have_no_band_too)
{
    static const struct {
        uint32_t region;
        int32_t short_fast_hz; /* its name hashes to 7 of 12 slots, 19 of 20, 1 of 2 */
    } cases[] = {{3, 869525 * KHZ}, {7, 921875 * KHZ}, {8, 924875 * KHZ}, {15, 868375 * KHZ}};
    struct radio better;
    for (size_t i = 0; i < COUNT(cases); i++) {
        report_in(cases[i].region);
        assert_line("LongFast");
        require(pace_find_better(&last_followed, &better));
        assert_string_equal(better.preset->name, "ShortFast");
        assert_int_equal(better.frequency_hz, cases[i].short_fast_hz);
    }
    report_in(32)->preset = 13;
    assert_line("EU_N_868, NarrowSlow");
    assert_false(pace_find_better(&last_followed, &better));
}

TEST(of_two_channels_with_one_name_the_one_in_use_is_kept)
{
    struct node_report *report = report_in(3);
    report->channels[0] = (struct node_channel){CHANNEL_PRIMARY, .key_size = 1};
    report->channels[1].name[0] = '\0';
    char words[1024];
    struct karst_text cautions = TEXT(words);
    struct radio node = radio_on(NULL, &modules[MODULE_MESHTASTIC]);
    for (int session = 0; session < 2; session++) {
        assert_ok(meshtastic_radio(report, &node, &cautions, &test_error));
        require(node.channel_index == 1 && strcmp(node.channel, "LongFast") == 0);
    }
}

TEST(a_channels_name_stays_text)
{
    report_in(3)->channels[1] = (struct node_channel){CHANNEL_SECONDARY, "\x1b[2J\n%s", 1, true};
    assert_line("channel \\x1b[2J\\x0a%s, ");
    assert_line("Channel \\x1b[2J\\x0a%s has a public key");
    assert_line("Channel \\x1b[2J\\x0a%s has uplink on");
}
