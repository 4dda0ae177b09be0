/* The driver of each module that karst sets up, against its emulator. */
#include "core/radio/armor.h"
#include "tests/support/modems.h"

static struct karst_dice dice;

static void build(enum module_id id, const char *quirks)
{
    build_on(radio_on(&bands[0], &modules[id]), quirks);
}

static void bring_up(const struct module *named)
{
    for (int host = 0; host < HOSTS; host++)
        attach(host, radio_on(&bands[0], named));
    for (int host = 0; host < HOSTS; host++) {
        await_free(host);
        assert_int_equal(emulator.nodes[host].packets, 0); /* nothing went on the air meanwhile */
        emulator.nodes[host].device.ram.to_lose = 0;
    }
}

static void assert_works(enum module_id id, const char *quirks, bool named)
{
    build(id, quirks);
    bring_up(named ? &modules[id] : NULL);
    const struct radio *radio = &modems[0].radio, *tuned = &emulator.nodes[0].device.tuning;
    assert_int_equal(radio->module->id, id);
    assert_in_range(tuned->frequency_hz, 867000000 - 61, 867000000);
    assert_int_equal(tuned->bandwidth_hz, 125000);
    assert_int_equal(tuned->sf, 7);
    assert_int_equal(tuned->power_dbm, radio->power_dbm);

    size_t sizes[] = {1, 35, radio_max_frame(radio)};
    int64_t counted_us = 0;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        assert_carries(0, sizes[i]);
        assert_carries(1, sizes[i]);
        counted_us += modem_airtime_us(&modems[0], sizes[i]);
    }
    assert_int_equal(emulator.nodes[0].packets, COUNT(sizes));
    assert_int_equal(emulator.nodes[0].airtime_us, counted_us);
    if (emulator.quirks.of[QUIRK_RSSI_BYTE] > 0) {
        assert_true(last_heard[1].has_rssi);
        assert_int_equal(last_heard[1].rssi_dbm, channel_rssi_dbm(&emulator.channel, 0, 1));
    }

    /* As fast as the driver allows, no frame is merged with another or lost. */
    int before = heard_count[1];
    for (int i = 0; i < 6; i++)
        send_awkward(0, 30);
    run_for(3 * SECOND_US);
    assert_int_equal(heard_count[1], before + 6);
}

/* Every one of these alone, and then seeded mixtures. */
static void assert_works_across(enum module_id id, const char *const *quirks, size_t count)
{
    assert_works(id, "", false);
    for (size_t i = 0; i < count; i++)
        assert_works(id, quirks[i], i % 2);
    for (int round = 0; round < 12; round++) {
        const char *list = "";
        for (size_t i = 0; i < count; i++)
            list = karst_below(&dice, 2) ? test_format("%s %s", list, quirks[i]) : list;
        assert_works(id, list, round % 2);
    }
}

TEST(waveshare_works_across_its_switches)
{
    static const char *const quirks[] = {
        "escape-echo=0", "escape-error=0", "escape-anywhere", "echo=0",       "blank-lines=0",
        "dead-ms=3200",  "dead-ms=0",      "gap-ms=20",       "merge",        "overflow-clears",
        "rssi-byte=0",   "rssi-byte=2",    "rssi-negated",    "boot-ms=3000", "crosstalk"};
    assert_works_across(MODULE_WAVESHARE, quirks, COUNT(quirks));
}

TEST(rnode_works_across_its_switches)
{
    static const char *const quirks[] = {"tnc",          "preamble=40",  "sx127x",
                                         "firmware=152", "boot-ms=2000", "boot-ms=5000"};
    assert_works_across(MODULE_RNODE, quirks, COUNT(quirks));
}

TEST(rylr_works_across_its_switches)
{
    static const char *const quirks[] = {"ok-early",     "binary-safe",   "echo",
                                         "boot-ms=2000", "short-network", "password=2",
                                         "busy-ms=80"};
    assert_works_across(MODULE_RYLR998, quirks, COUNT(quirks));
    assert_works_across(MODULE_RYLR896, quirks, COUNT(quirks) - 1); /* it has no word for busy */
    assert_works(MODULE_RYLR896, "nameless", true);
}

TEST(a_cold_stick_loses_packets_and_a_longer_header_takes_longer)
{
    build(MODULE_WAVESHARE, "warm-up=2 extra-bytes=4");
    bring_up(NULL);
    emulator_port_opened(&emulator, 0);
    int before = heard_count[1];
    for (int i = 0; i < 3; i++)
        send_awkward(0, 30);
    run_for(SECOND_US);
    assert_int_equal(heard_count[1], before + 1);
    assert_int_equal(emulator.nodes[0].airtime_us, 3 * radio_airtime_us(&modems[0].radio, 34));
}

TEST(refused_settings_are_named)
{
    struct radio radio = radio_on(&bands[0], NULL);
    radio.power_dbm = 14;
    for (int id = 0; id < MODULE_FIRST_NODE; id++) {
        build(id, "max-dbm=12");
        assert_contains(trouble_with(radio), "refused a power of 14 dBm (it reports ");
    }
    build(MODULE_RNODE, "firmware=151");
    assert_contains(trouble_with(radio), "firmware 1.52 or later (it reports 1.51)");
    build(MODULE_WAVESHARE, "");
    radio.frequency_hz = 868000000;
    assert_contains(trouble_with(radio), "--freq 867");
}

TEST(a_refusal_that_no_other_setting_mends_says_what_does)
{
    struct radio radio = radio_on(&bands[0], NULL);
    build(MODULE_RNODE, "unprovisioned");
    assert_contains(trouble_with(radio), "run `rnodeconf --autoinstall`");
    assert_lacks(modems[0].error.message, "choose settings");
    build(MODULE_RYLR998, "password");
    assert_contains(trouble_with(radio), "going without a password (it reports that it has one)");
    assert_lacks(modems[0].error.message, "eedcaa90");
    build(MODULE_RNODE, "min-dbm=13");
    radio.power_dbm = 10;
    assert_contains(trouble_with(radio), "(it reports 13); a board with an amplifier");
    assert_works(MODULE_RNODE, "min-dbm=13", true);
}

/* Each packet ends in the words of a restart, at every length up to the most that an RNode takes.
 */
TEST(no_part_of_a_strangers_long_packet_is_read_as_a_reply)
{
    build(MODULE_RNODE, "");
    bring_up(NULL);
    attached[0] = false;
    for (size_t size = 250; size <= 508; size++) {
        uint8_t kiss[512] = {0xc0};
        memset(kiss + 2, 'x', size);
        memcpy(kiss + size, (uint8_t[]){0x55, 0xf8, 0xc0}, 3);
        int before = heard_count[1];
        uint64_t packets = emulator.nodes[0].packets;
        emulator_write(&emulator, 0, kiss, size + 3);
        for (int waited_ms = 0; waited_ms < 2500; waited_ms++, run_for(MILLISECOND_US))
            assert_int_equal(modems[1].state, MODEM_READY);
        assert_int_equal(emulator.nodes[0].packets - packets, size > 254 ? 2 : 1);
        assert_int_equal(heard_count[1] - before, size <= MODULE_MAX_FRAME);
    }
}

static int replies_to(const struct module_driver *driver, const char *head, size_t filler,
                      const char *tail)
{
    struct reply_parser parser = {0};
    struct module_reply reply;
    int replies = 0;
    for (const char *at = test_format("%s%*s%s", head, (int)filler, "", tail); *at; at++)
        replies += driver->parse(&parser, *at, &reply);
    return replies;
}

TEST(neither_what_overflows_nor_a_frame_with_no_start_is_a_reply)
{
    assert_int_equal(replies_to(&rnode_driver, "\xc0", 0, "\x55\xf8\xc0"), 1);
    assert_int_equal(replies_to(&rnode_driver, "", 0, "\x55\xf8\xc0"), 0);
    assert_int_equal(replies_to(&waveshare_driver, "", 0, "OK\r\n"), 1);
    for (size_t filler = 520; filler < 1100; filler++) {
        assert_int_equal(replies_to(&rnode_driver, "\xc0", filler, "\x55\xf8\xc0"), 0);
        assert_int_equal(replies_to(&waveshare_driver, "", filler, "OK\r\nOK\r\n"), 1);
        assert_int_equal(replies_to(&rylr_driver, "A", filler, "+READY\r\n+OK\r\n"), 1);
    }
}

/* Hands an RNode two packets at once, and gives the slots before the first and between the two. */
static void measure_waits(int64_t slots[2])
{
    static const uint8_t two[] = {0xc0, 0, 'a', 0xc0, 0xc0, 0, 'b', 0xc0};
    const struct channel_node *air = &emulator.channel.nodes[0];
    int64_t from_us = now_us + module_serial_us(1);
    emulator_advance(&emulator, now_us);
    emulator_write(&emulator, 0, two, sizeof two);
    for (int i = 0; i < 2; i++) {
        for (uint64_t before = emulator.nodes[0].packets; emulator.nodes[0].packets == before;)
            run_for(MILLISECOND_US);
        slots[i] = (air->start_us - from_us) / (24 * MILLISECOND_US);
        from_us = air->end_us;
    }
    run_for(air->end_us - now_us);
}

TEST(an_rnode_waits_longer_when_it_has_sent_much_and_before_each_packet_when_fast)
{
    static const struct {
        int own_percent, least, most;
    } windows[] = {{0, 2, 16}, {7, 2, 16}, {8, 17, 30}, {50, 32, 45}, {90, 47, 60}};
    for (int khz = 250; khz <= 500; khz *= 2) {
        struct radio radio = radio_on(&bands[0], NULL);
        radio.bandwidth_hz = khz * KHZ;
        build(MODULE_RNODE, "");
        attach(0, radio);
        await_free(0);
        assert_int_equal(radio_sends_back_to_back(&modems[0].radio), khz == 250);
        for (size_t i = 0; i < 10 * COUNT(windows); i++) {
            int percent = windows[i / 10].own_percent;
            struct load *load = &emulator.channel.nodes[0].load;
            *load = LOAD_OF_SENDER;
            load_add(load, now_us, percent * (150 * MILLISECOND_US));
            int64_t slots[2];
            measure_waits(slots);
            struct backoff model =
                radio_backoff(&modems[0].radio, (struct contention){.own_percent = percent});
            require(model.least == windows[i / 10].least && model.most == windows[i / 10].most);
            assert_in_range(slots[0], model.least, model.most);
            assert_int_equal(slots[1] == 0, khz == 250);
        }
    }
}

/* Gives an RNode all that it takes for a while, and leaves when it is drained, or else once a
 * frame could have crossed an idle channel. */
static uint64_t packets_left_for_the_next_program(int frames, bool drains)
{
    build(MODULE_RNODE, "");
    bring_up(NULL);
    for (int i = 0; i < frames; i++)
        send_awkward(0, 200);
    run_for(drains ? modems[0].drained_us - now_us : radio_latency_us(&modems[0].radio, 200));
    modem_stop(&modems[0]);
    run_for(5 * SECOND_US);
    uint64_t before = emulator.nodes[0].packets;
    attach(0, radio_on(&bands[0], NULL));
    run_for(10 * SECOND_US);
    return emulator.nodes[0].packets - before;
}

TEST(a_busy_rnode_is_drained_before_its_radio_goes_off)
{
    uint64_t left = 0;
    for (int frames = 1; frames <= 12; frames++) {
        left += packets_left_for_the_next_program(frames, false);
        assert_int_equal(packets_left_for_the_next_program(frames, true), 0);
    }
    require(left > 0);
}

TEST(a_silent_nameless_or_other_module_is_told_apart)
{
    build(MODULE_RNODE, "mute");
    assert_contains(trouble_with(radio_on(&bands[0], NULL)),
                    "no module answered; check the port with `karst ports`. Check the cable");
    build(MODULE_RYLR998, "nameless");
    assert_contains(trouble_with(radio_on(&bands[0], NULL)), "--module rylr998 or");
    for (int there = 0; there < MODULE_FIRST_NODE; there++) {
        for (int named = 0; named < MODULE_FIRST_NODE; named++) {
            if (named == there)
                continue;
            build(there, "");
            assert_contains(trouble_with(radio_on(&bands[0], &modules[named])),
                            test_format("say --module %s", modules[there].name));
        }
    }
}

TEST(a_waveshare_is_set_up_while_a_peer_transmits)
{
    int garbled = 0;
    for (int offset_ms = 0; offset_ms < 60; offset_ms++) {
        build(MODULE_WAVESHARE, "crosstalk dead-ms=0");
        bring_up(NULL);
        struct radio radio = radio_on(&bands[0], NULL);
        radio.power_dbm = 13;
        emulator.nodes[0].device.ram.registers[0] = 9; /* so that there are settings to write */
        struct radio_frame frame = awkward_frame(160);
        modem_send(&modems[1], now_us, &frame);
        run_for(offset_ms * MILLISECOND_US);
        attach(0, radio);
        await_free(0);
        garbled += modems[0].pass > 1;
        assert_int_equal(emulator.nodes[0].device.tuning.power_dbm, 13);
        assert_carries(1, 20);
    }
    require(garbled > 0);
}

TEST(a_waveshare_never_transmits_while_it_is_found)
{
    for (int stop_ms = 0; stop_ms < 1600; stop_ms += 13) {
        build(MODULE_WAVESHARE, stop_ms % 2 ? "dead-ms=3200 escape-echo=0" : "");
        attach(0, radio_on(&bands[0], NULL));
        run_for(stop_ms * MILLISECOND_US);
        attach(0, radio_on(&bands[0], NULL)); /* the program is killed and started again */
        await_free(0);
        assert_int_equal(emulator.nodes[0].packets, 0);
    }
}

TEST(a_module_that_restarts_is_set_up_again)
{
    for (int id = MODULE_RNODE; id < MODULE_FIRST_NODE; id++) {
        build(id, "");
        bring_up(NULL);
        emulator.nodes[1].device.firmware->factory(&emulator.nodes[1].device);
        emulator_plug(&emulator, 1);
        run_for(10 * MILLISECOND_US);
        await_free(1);
        assert_carries(0, 20);
    }
}

TEST(a_lost_packet_is_not_taken_for_an_answer)
{
    build(MODULE_RYLR998, "");
    bring_up(NULL);
    struct radio_frame brief = awkward_frame(1), lengthy = awkward_frame(200);
    modem_send(&modems[0], now_us, &brief);
    modem_send(&modems[1], now_us, &lengthy);
    run_for(200 * MILLISECOND_US);
    assert_int_equal(modem_free_us(&modems[1]), INT64_MAX);
}

TEST(drivers_and_emulators_come_through_noise)
{
    static const char *const words[] = {"+RCV=1,", "240,", "+ERR=", "OK\r\n", "AT+SEND=0,", "\xc0",
                                        "+SF=",    "9,9,", "\r\n",  "AT+SF=", "\xdb"};
    for (int id = 0; id < MODULE_FIRST_NODE; id++) {
        build(id, "");
        bring_up(&modules[id]);
        for (int i = 0; i < 8000; i++) {
            struct radio_frame noise = awkward_frame(karst_below(&dice, 250));
            const char *word = words[karst_below(&dice, COUNT(words))];
            emulated_write(&emulator.nodes[1].device, noise.bytes, noise.size);
            emulated_print(&emulator.nodes[1].device, "%s", word);
            run_for(MILLISECOND_US);
        }
        run_for(200 * MILLISECOND_US);
        await_free(1);
        assert_carries(0, 50);

        for (int i = 0; i < 2000; i++) {
            struct radio_frame noise = awkward_frame(karst_below(&dice, 250));
            const char *word = words[karst_below(&dice, COUNT(words))];
            emulator_write(&emulator, 1, (const uint8_t *)word, strlen(word));
            emulator_write(&emulator, 1, noise.bytes, noise.size);
            run_for(MILLISECOND_US);
        }
    }
}

TEST(armor_costs_one_byte_and_avoids_four)
{
    for (size_t size = 1; size <= MODULE_MAX_FRAME; size++) {
        struct radio_frame frame = awkward_frame(size), back;
        if (size % 3 < 2)
            memset(frame.bytes, size % 3 ? 0xff : 0, size);
        uint8_t bytes[MODULE_MAX_FRAME + 2] = {0};
        struct buffer digits = BUFFER(bytes);
        armor_put(&digits, frame.bytes, size);
        assert_int_equal(strcspn((char *)bytes, "\r\n+"), size + 1);
        require(armor_remove(bytes, digits.size, &back));
        assert_int_equal(back.size, size);
        assert_memory_equal(back.bytes, frame.bytes, size);
    }
    assert_false(armor_remove((const uint8_t *)"\xff\xff", 2, &last_heard[0]));
    assert_false(armor_remove((const uint8_t *)"\x01+", 2, &last_heard[0]));
}

/* Bytes as the sources give them, so that driver and emulator cannot be wrong together. */
TEST(the_bytes_are_those_of_the_sources)
{
    struct radio radio = radio_on(&bands[0], &modules[MODULE_RNODE]);
    struct setup_script script = {0};
    assert_ok(radio_settle(&radio, &test_error));
    rnode_driver.write_script(&radio, &script);
    assert_memory_equal(script.settings[5].set.bytes, "\xc0\x01\x33\xad\x5e\xdb\xdc\xc0", 8);

    static const struct {
        const struct module_driver *driver;
        const char *bytes;
        enum reply_kind kind;
        int64_t number;
    } cases[] = {
        {&waveshare_driver, "AT+SF?\r\n\r\n+SF=9\r\n\r\nOK\r\n", REPLY_VALUE, 9},
        {&waveshare_driver, "AT+SF=7\r\nOK\r\n", REPLY_OK, 0},
        {&rylr_driver, "+ERR=12\r\n+PARAMETER=9,7,1,12\r\n", REPLY_VALUE, 9070112},
        {&rylr_driver, "+RCV=7,7,\r\n+OK\r\n,-99,40\r\n+ERR=17\r\n", REPLY_BUSY, 17},
        {&rnode_driver, "\xc0\x01\x36\x89\xca\xdb\xdc\xc0", REPLY_VALUE, 915000000},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct reply_parser parser = {0};
        struct module_reply reply = {0};
        for (const char *at = cases[i].bytes; *at; at++)
            assert_int_equal(cases[i].driver->parse(&parser, *at, &reply), at[1] == '\0');
        assert_int_equal(reply.kind, cases[i].kind);
        assert_int_equal(reply.number, cases[i].number);
    }
}
