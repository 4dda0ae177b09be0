#include "tests/support/modems.h"

struct emulator emulator;
struct modem modems[HOSTS];
struct radio_frame last_heard[HOSTS];
int heard_count[HOSTS];
bool attached[HOSTS];
int64_t now_us;
char notices[HOSTS][4096];
static struct karst_dice dice;

void build_on(struct radio radio, const char *quirks)
{
    struct quirks set = quirks_standard();
    assert_ok(radio_settle(&radio, &test_error));
    for (char *word = strtok(test_format("%s", quirks), " "); word; word = strtok(NULL, " "))
        assert_ok(quirks_set(&set, radio.module, word, &test_error));
    now_us = SECOND_US;
    emulator_init(&emulator, HOSTS, &radio, &set, 1, now_us);
    emulator_advance(&emulator, now_us);
    memset(attached, 0, sizeof attached);
}

void attach(int host, struct radio radio)
{
    attached[host] = true;
    notices[host][0] = '\0';
    emulator.nodes[host].device.output_size = 0;
    emulator_port_opened(&emulator, host);
    modem_start(&modems[host], &radio, now_us);
}

void run_for(int64_t span_us)
{
    for (int64_t end_us = now_us + span_us; now_us < end_us; now_us += MILLISECOND_US) {
        emulator_advance(&emulator, now_us);
        for (int host = 0; host < HOSTS; host++) {
            struct emulated_module *device = &emulator.nodes[host].device;
            struct modem *modem = &modems[host];
            for (size_t i = 0; attached[host] && i < device->output_size; i++)
                heard_count[host] +=
                    modem_take(modem, now_us, device->output[i], &last_heard[host]);
            device->output_size = 0;
            if (!attached[host])
                continue;
            heard_count[host] += modem_tick(modem, now_us, &last_heard[host]);
            karst_say(
                &(struct karst_text){notices[host], sizeof notices[host], strlen(notices[host])},
                "%s", modem->notices);
            modem->notices[0] = '\0';
            if (modem->out_size > 0)
                emulator_write(&emulator, host, modem->out, modem->out_size);
            modem_wrote(modem, modem->out_size);
        }
    }
}

void await_free(int host)
{
    for (int64_t start_us = now_us; modem_free_us(&modems[host]) > now_us;
         run_for(MILLISECOND_US)) {
        if (modems[host].state == MODEM_FAILED)
            fail_msg("%s", modems[host].error.message);
        require(now_us < start_us + 90 * SECOND_US);
    }
}

const char *trouble_with(struct radio radio)
{
    attach(0, radio);
    run_for(25 * SECOND_US);
    assert_int_equal(modems[0].state, MODEM_FAILED);
    assert_int_equal(emulator.nodes[0].packets, 0);
    assert_false(emulator.nodes[0].device.ram.commanding && modems[0].probe.answered);
    return modems[0].error.message;
}

struct radio_frame awkward_frame(size_t size)
{
    static const char awkward[] = "+++\r\n\0,\xc0\xdb\xdc\x11\x13\xff\x94\xc3<>";
    struct radio_frame frame = {.size = size};
    for (size_t i = 0; i < size; i++) {
        uint32_t pick = karst_below(&dice, 512);
        frame.bytes[i] = (uint8_t)(pick < 256 ? pick : (uint8_t)awkward[i % sizeof awkward]);
    }
    return frame;
}

void send_awkward(int host, size_t size)
{
    struct radio_frame frame = awkward_frame(size);
    await_free(host);
    modem_send(&modems[host], now_us, &frame);
}

void assert_carries(int from, size_t size)
{
    struct radio_frame frame = awkward_frame(size);
    int to = 1 - from, before = heard_count[to];
    await_free(from);
    modem_send(&modems[from], now_us, &frame);
    run_for(modems[from].drained_us - now_us + 300 * MILLISECOND_US);
    assert_int_equal(heard_count[to], before + 1);
    assert_int_equal(last_heard[to].size, size);
    assert_memory_equal(last_heard[to].bytes, frame.bytes, size);
}
