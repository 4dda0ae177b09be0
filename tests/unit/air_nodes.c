/* The Meshtastic and MeshCore drivers against their emulators. */
#include "tests/support/modems.h"

#define EU869 (&bands[1])
#define MESHTASTIC (&modules[MODULE_MESHTASTIC])
#define MESHCORE (&modules[MODULE_MESHCORE])

static struct karst_dice dice;

static void build(const struct module *module, int firmware, const char *quirks)
{
    struct radio radio = radio_on(EU869, module);
    radio.sf = 7;
    radio.firmware = firmware ? firmware : RADIO_UNSET;
    build_on(radio, quirks);
}

static void bring_up(struct radio asked)
{
    for (int host = 0; host < HOSTS; host++)
        attach(host, asked);
    for (int host = 0; host < HOSTS; host++) {
        await_free(host);
        assert_int_equal(emulator.nodes[host].packets, 0);
    }
}

static void start(const struct module *module, const char *quirks)
{
    build(module, 0, quirks);
    bring_up(radio_on(EU869, module));
}

/* The driver has the node's settings, which are as they were, and counts the airtime it takes. */
static void assert_followed(struct radio asked)
{
    struct emulated_module before = emulator.nodes[0].device;
    bring_up(asked);
    const struct radio *radio = &modems[0].radio, *tuned = &emulator.nodes[0].device.tuning;
    assert_memory_equal(before.flash, emulator.nodes[0].device.flash, sizeof before.flash);
    assert_in_range(tuned->frequency_hz - radio->frequency_hz, 0, radio->region ? 0 : KHZ);
    require(radio->module == tuned->module && radio->firmware == tuned->firmware);
    size_t sizes[] = {4, 127, 128, radio_max_frame(radio)};
    int64_t counted_us = 0;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        assert_carries(0, sizes[i]);
        counted_us += modem_airtime_us(&modems[0], sizes[i]);
    }
    assert_carries(1, 40);
    assert_int_equal(emulator.nodes[0].airtime_us, counted_us);
    assert_int_equal(emulator.nodes[1].packets, 1); /* it has relayed and acknowledged nothing */
    assert_int_equal(last_heard[1].rssi_dbm, channel_rssi_dbm(&emulator.channel, 0, 1));
}

/* Every switch alone, and then seeded mixtures, on each of three firmwares. */
static void assert_works_across(const struct module *module, const int firmwares[3],
                                const char *const *quirks, size_t count)
{
    for (size_t round = 0; round < count + 12; round++) {
        const char *list = round < count ? quirks[round] : "";
        for (size_t i = 0; i < count && round >= count; i++)
            list = karst_below(&dice, 2) ? test_format("%s %s", list, quirks[i]) : list;
        build(module, firmwares[round % 3], list);
        assert_followed(radio_on(EU869, round % 2 ? module : NULL));
    }
}

TEST(meshtastic_works_across_its_switches)
{
    static const char *const quirks[] = {"log-text=0",   "log-text=2",        "poll-ms=0",
                                         "heartbeat=0",  "node-list=3000",    "boot-ms=3000",
                                         "backlog=32",   "private-channel=0", "rebroadcast=4",
                                         "boot-frame=0", "rebroadcast=2",     "half-frame"};
    assert_works_across(MESHTASTIC, (int[]){203, 207, 208}, quirks, COUNT(quirks));
}

TEST(meshcore_works_across_its_switches)
{
    static const char *const quirks[] = {"rx-log=0", "duplicates=0", "khz-low", "boot-ms=1900",
                                         "backlog=3"};
    assert_works_across(MESHCORE, (int[]){110, 115, 117}, quirks, COUNT(quirks));
}

TEST(every_preset_is_followed_in_every_band)
{
    int followed = 0;
    for (const struct band *band = bands; band < bands + BAND_COUNT; band++) {
        for (int i = 0; i <= MESH_PRESET_COUNT; i++) {
            struct radio radio = radio_on(band, MESHTASTIC);
            radio.firmware = MESHTASTIC_SIGNS;
            radio.preset = i < MESH_PRESET_COUNT ? &mesh_presets[i] : NULL;
            radio.bandwidth_hz = radio.preset ? RADIO_UNSET : 62500;
            if (radio_settle(&radio, NULL) != KARST_OK)
                continue;
            build_on(radio, i % 2 ? "slot=2" : "");
            attach(0, radio_on(NULL, MESHTASTIC));
            await_free(0);
            const struct emulated_module *node = &emulator.nodes[0].device;
            require(modems[0].radio.band == band && modems[0].radio.preset == radio.preset);
            assert_in_range(node->tuning.frequency_hz + 50 - modems[0].radio.frequency_hz, 0, 100);
            assert_int_equal(radio_airtime_us(&modems[0].radio, 32),
                             lora_airtime_us(&node->lora, 121));
            followed++;
        }
    }
    assert_int_equal(followed, 6 * 15 - 3); /* none in eu868, no Tiny, and no Turbo in eu869 */
}

TEST(detection_transmits_nothing_on_any_family_whichever_is_named)
{
    for (int there = 0; there < MODULE_COUNT; there++) {
        const struct band *band = &bands[3];
        for (int named = 0; named <= MODULE_COUNT; named++) {
            build_on(radio_on(band, &modules[there]), "");
            struct radio asked = radio_on(band, named < MODULE_COUNT ? &modules[named] : NULL);
            if (named < MODULE_COUNT && named != there) {
                assert_contains(trouble_with(asked),
                                test_format("--module %s", modules[there].name));
                continue;
            }
            bring_up(asked);
            require(modems[0].radio.module == &modules[there]);
        }
    }
    /* The check can fail: this heartbeat has the nonce that makes a node transmit. */
    build(MESHTASTIC, 0, "");
    emulator_write(&emulator, 0, (const uint8_t *)"\x94\xc3\x00\x04\x3a\x02\x08\x01", 8);
    run_for(SECOND_US);
    assert_int_equal(emulator.nodes[0].packets, 1);
}

TEST(each_trap_of_the_set_up_is_named)
{
    static const char *const traps[][2] = {{"no-region", "no region set"},
                                           {"tx-off", "sending switched off"},
                                           {"rebroadcast=5", "as a router's is by default"},
                                           {"licensed", "a licensed operator"},
                                           {"mute", "only by Bluetooth if Serial Console is off"}};
    for (size_t i = 0; i < COUNT(traps); i++) {
        build(MESHTASTIC, 0, traps[i][0]);
        assert_contains(trouble_with(radio_on(NULL, i % 2 ? MESHTASTIC : NULL)), traps[i][1]);
    }
    build(MESHCORE, 0, "mute");
    assert_contains(trouble_with(radio_on(EU869, MESHCORE)), "the Bluetooth build");
    assert_contains(trouble_with(radio_on(EU869, NULL)), "the Bluetooth build");
    assert_contains(modems[0].error.message, "under Security");
    build(MESHCORE, 0, "");
    assert_contains(trouble_with(radio_on(NULL, NULL)), "on 869.618 MHz: this radio needs --band");
    start(MESHTASTIC, "rebroadcast=3 uplink");
    assert_contains(modems[0].cautions, "KNOWN_ONLY");
    assert_contains(modems[0].cautions, "uplink");
}

TEST(a_flag_that_disagrees_is_refused_and_one_that_agrees_is_not)
{
    for (const struct module *module = MESHTASTIC; module <= MESHCORE; module++) {
        build(module, 0, "");
        struct radio same = emulator.nodes[0].device.tuning, asked;
        same.duty_permille = 0;
        bring_up(same);
        const struct {
            const char *flag;
            int *value, step;
        } changes[] = {{"freq", &asked.frequency_hz, 2 * KHZ},
                       {"bw", &asked.bandwidth_hz, 62500},
                       {"sf", &asked.sf, 1},
                       {"cr", &asked.coding, 1},
                       {"power", &asked.power_dbm, -1},
                       {"firmware", &asked.firmware, 1}};
        for (size_t i = 0; i < COUNT(changes); i++) {
            asked = same;
            *changes[i].value += changes[i].step;
            assert_contains(trouble_with(asked), test_format("--%s disagrees", changes[i].flag));
        }
        asked = same;
        asked.preset = &mesh_presets[0];
        assert_contains(trouble_with(asked),
                        module == MESHCORE ? "--preset is for Meshtastic" : "--preset disagrees");
        assert_contains(trouble_with(radio_on(&bands[0], module)), "give --band eu869");
    }
}

static struct radio on_channel(const char *name)
{
    struct radio radio = radio_on(EU869, NULL);
    snprintf(radio.channel, sizeof radio.channel, "%s", name);
    return radio;
}

TEST(a_private_channel_is_used_unless_another_is_named)
{
    start(MESHTASTIC, "");
    require(modems[0].radio.channel_index == 1 && modems[1].radio.channel_index == 2);
    assert_string_equal(modems[0].cautions, "");
    attach(1, on_channel("0"));
    await_free(1);
    assert_contains(modems[1].cautions, "Channel ShortFast has a public key");
    int before = heard_count[1];
    send_awkward(0, 20);
    run_for(SECOND_US);
    assert_int_equal(heard_count[1], before);
    attach(0, on_channel("shortfast"));
    assert_carries(0, 20);

    build(MESHTASTIC, 0, "");
    assert_contains(trouble_with(on_channel("karts")), "did you mean 'karst'");
    build(MESHCORE, 0, "");
    assert_contains(trouble_with(on_channel("karst")), "--channel is for Meshtastic");
    build_on(radio_on(EU869, &modules[MODULE_RNODE]), "");
    assert_contains(trouble_with(on_channel("karst")), "--channel is for Meshtastic");
}

TEST(the_owner_is_warned_in_time_to_keep_the_backlog)
{
    for (int variant = 0; variant < 4; variant++) {
        build(MESHTASTIC, 0, variant & 1 ? "backlog=4 heartbeat=0" : "backlog=4");
        struct radio asked = radio_on(NULL, variant & 2 ? MESHTASTIC : NULL);
        attach(0, asked);
        while (!strstr(notices[0], "will not reach your phone") && modems[0].state != MODEM_FAILED)
            run_for(MILLISECOND_US);
        run_for(4900 * MILLISECOND_US);
        modem_stop(&modems[0]);
        run_for(SECOND_US);
        assert_int_equal(emulator.nodes[0].device.unread, 4);
        attach(0, asked);
        await_free(0);
        assert_int_equal(emulator.nodes[0].device.unread, 0);
        modem_stop(&modems[0]);
        run_for(SECOND_US);
        assert_false(emulator.nodes[0].device.ram.node.is_configured);
    }
}

TEST(meshcores_waiting_messages_are_left_alone)
{
    start(MESHCORE, "backlog=3");
    assert_carries(0, 20);
    assert_carries(1, 20);
    run_for(60 * SECOND_US);
    assert_int_equal(emulator.nodes[0].device.unread, 3);
    emulator_write(&emulator, 0, (const uint8_t *)"<\x01\x00\x0a", 4);
    assert_int_equal(emulator.nodes[0].device.unread, 2);
}

static bool holds(const void *memory, size_t size, const void *part, size_t part_size)
{
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp((const char *)memory + at, part, part_size) == 0)
            return true;
    return false;
}

static int secrets_in(const void *memory, size_t size)
{
    uint8_t pin[VARINT_MAX_BYTES], fixed[2][4];
    store_fixed(fixed[0], EMULATED_PIN, 4);
    store_fixed(fixed[1], EMULATED_LATITUDE, 4);
    return holds(memory, size, EMULATED_CHANNEL_KEY, 10) +
           holds(memory, size, EMULATED_NODE_KEY, 10) +
           holds(memory, size, EMULATED_WIFI_PASSWORD, 10) + holds(memory, size, fixed[1], 4) +
           (holds(memory, size, fixed[0], 4) ||
            holds(memory, size, pin, store_varint(pin, EMULATED_PIN) - pin));
}

/* Whatever karst prints or records of a node comes from its modem, so none of it can hold one. */
TEST(no_secret_of_the_handshake_stays_in_the_modem)
{
    for (const struct module *module = MESHTASTIC; module <= MESHCORE; module++) {
        const struct module_driver *driver = driver_of(module);
        const struct emulated_module *node = &emulator.nodes[0].device;
        build(module, 0, "");
        emulator_write(&emulator, 0, driver->identify.bytes, driver->identify.size);
        emulator_write(&emulator, 0, driver->query.bytes, driver->query.size);
        emulator_advance(&emulator, now_us += SECOND_US);
        assert_int_equal(secrets_in(node->output, node->output_size), module == MESHCORE ? 3 : 5);
        bring_up(radio_on(EU869, NULL));
        assert_int_equal(secrets_in(modems, sizeof modems), 0);
    }
}

TEST(a_full_queue_is_named_once_and_the_frame_goes_when_there_is_room)
{
    for (const struct module *module = MESHTASTIC; module <= MESHCORE; module++) {
        start(module, "full-queue=5");
        int before = heard_count[1];
        send_awkward(0, 30);
        run_for(3 * SECOND_US);
        assert_int_equal(emulator.nodes[0].device.ram.node.refusals, 5);
        assert_int_equal(heard_count[1], before + 1);
        assert_contains(notices[0], "queue is full");
        assert_lacks(strstr(notices[0], "queue is full") + 1, "queue is full");
    }
}

TEST(a_refusal_for_duty_is_named_and_play_goes_on_after_it)
{
    start(MESHTASTIC, "spent-s=361");
    int refused = -1;
    for (; emulator.nodes[0].packets == 0 && refused < 100; refused++) {
        send_awkward(0, 30);
        run_for(SECOND_US);
    }
    assert_contains(notices[0], "used up its region's duty cycle");
    assert_in_range(refused, 58, 61); /* once a minute, until the hour has gone by */
    assert_carries(0, 30);
}

TEST(a_restart_is_noticed_with_or_without_a_word_from_the_node)
{
    static const char *const ways[] = {"", "boot-ms=4000", "boot-frame=0"};
    for (int i = 0; i < 5; i++) {
        start(i < 3 ? MESHTASTIC : MESHCORE, ways[i % 3]);
        run_for(20 * SECOND_US);
        emulator_plug(&emulator, 0);
        notices[0][0] = '\0';
        if (i == 2)
            send_awkward(0, 30);
        for (int waited_ms = 0; modems[0].state == MODEM_READY; run_for(MILLISECOND_US))
            require(++waited_ms < 10000);
        assert_carries(0, 30);
        assert_carries(1, 30);
        assert_string_equal(notices[0], "");
    }
}

TEST(a_node_that_comes_back_with_other_settings_is_not_played_on)
{
    start(MESHTASTIC, "");
    struct radio before = modems[0].radio;
    build_on(radio_on(EU869, MESHTASTIC), "");
    assert_contains(trouble_with(before), "settings have changed, to meshtastic, EU_868, LongFast");
}

TEST(a_quiet_session_lasts_and_strangers_do_not_disturb_it)
{
    for (const struct module *module = MESHTASTIC; module <= MESHCORE; module++) {
        build(module, 0, "strangers-ms=2000");
        for (int host = 0; host < HOSTS; host++)
            attach(host, radio_on(EU869, module));
        await_free(0);
        int before = heard_count[0];
        for (int64_t end_us = now_us + 1000 * SECOND_US; now_us < end_us; run_for(SECOND_US / 10))
            assert_int_equal(modems[0].state, MODEM_READY);
        int64_t heard = heard_count[0] - before, sent = (int64_t)emulator.nodes[HOSTS].packets;
        assert_in_range(heard, sent / 10, sent * 6 / 10); /* only those on our port and channel */
        emulator.chatter_us = INT64_MAX;
        run_for(5 * SECOND_US);
        assert_carries(1, 30);
    }
}
