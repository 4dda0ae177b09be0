/* An emulated RNode: an ESP32 board with firmware 1.86. It accepts airtime limits without keeping
 * to them. */
#include <string.h>

#include "sim/modules/emulated_module.h"

enum { FEND = 0xc0, FESC = 0xdb, TFEND = 0xdc, TFESC = 0xdd, MAX_DATA = 254, QUERY = 0xff };

/* The first six after DATA are also the numbers of their registers. */
enum rnode_command {
    DATA,
    FREQUENCY,
    BANDWIDTH,
    POWER,
    SF,
    CODING,
    STATE,
    DETECT = 0x08,
    SHORT_LIMIT = 0x0b,
    LONG_LIMIT = 0x0c,
    RAW = 0x0e,
    HAS_ROOM = 0x0f,
    RSSI = 0x23,
    SNR = 0x24,
    STATISTICS = 0x25,
    PHY = 0x26,
    BATTERY = 0x27,
    PLATFORM = 0x48,
    MCU = 0x49,
    VERSION = 0x50,
    RESET = 0x55,
};

static void put_kiss(struct emulated_module *device, enum rnode_command command,
                     const uint8_t *data, size_t size)
{
    emulated_write(device, (uint8_t[]){FEND, (uint8_t)command}, 2);
    for (size_t i = 0; i < size; i++) {
        if (data[i] == FEND)
            emulated_write(device, (uint8_t[]){FESC, TFEND}, 2);
        else if (data[i] == FESC)
            emulated_write(device, (uint8_t[]){FESC, TFESC}, 2);
        else
            emulated_write(device, &data[i], 1);
    }
    emulated_write(device, (uint8_t[]){FEND}, 1);
}

static void put_kiss_number(struct emulated_module *device, enum rnode_command command,
                            int64_t value, size_t size)
{
    uint8_t data[4];
    for (size_t i = size; i-- > 0; value >>= 8)
        data[i] = (uint8_t)value;
    put_kiss(device, command, data, size);
}

static int64_t slot_us(const struct emulated_module *device)
{
    int64_t symbols_us = 12 * lora_symbol_us(&device->lora);
    return min64(max64(symbols_us, 24 * MILLISECOND_US), 100 * MILLISECOND_US);
}

/* After two slots it draws from one of four windows, by its own airtime in the last 15 s. */
static int64_t send_at(struct emulated_module *device, const struct carrier *carrier)
{
    int used = carrier->own_percent;
    int window = used <= 7 ? 0 : used < 39 ? 1 : used < 78 ? 2 : 3;
    int64_t slots = 2 + 15 * window + karst_below(device->dice, window ? 14 : 15);
    return carrier->free_us + slots * slot_us(device);
}

static void apply(struct emulated_module *device)
{
    const int64_t *set = device->ram.registers;
    device->tuning.frequency_hz = (int32_t)set[FREQUENCY];
    device->tuning.bandwidth_hz = (int32_t)set[BANDWIDTH];
    device->tuning.sf = (int)set[SF];
    device->tuning.power_dbm = (int)set[POWER];
    emulated_modulate(device, (int)set[CODING], 18);
    int64_t symbol_us = lora_symbol_us(&device->lora);
    while (device->lora.preamble * symbol_us < 24 * MILLISECOND_US)
        device->lora.preamble++;
    if (device->quirks->of[QUIRK_PREAMBLE])
        device->lora.preamble = device->quirks->of[QUIRK_PREAMBLE];
    device->lora.low_rate = symbol_us >= 17 * MILLISECOND_US;
    device->empties_queue = set[SF] * 4 * (set[BANDWIDTH] >> set[SF]) / set[CODING] <= 14000;
    device->header_bytes = 1;

    int64_t phy[] = {symbol_us,
                     SECOND_US / symbol_us,
                     device->lora.preamble,
                     device->lora.preamble * symbol_us / MILLISECOND_US,
                     slot_us(device) / MILLISECOND_US,
                     2 * slot_us(device) / MILLISECOND_US};
    uint8_t data[2 * COUNT(phy)];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(phy[i / 2] >> (i % 2 ? 0 : 8));
    put_kiss(device, PHY, data, sizeof data);
}

/* Its queue is kept while the radio is off. */
static void switch_radio(struct emulated_module *device, bool on)
{
    int64_t *set = device->ram.registers;
    on = on && set[FREQUENCY] && set[BANDWIDTH] && set[SF] && set[POWER] != QUERY &&
         !device->quirks->of[QUIRK_UNPROVISIONED];
    if (on && !device->radio_on) {
        apply(device);
        put_kiss_number(device, STATE, 1, 1);
    }
    set[STATE] = device->radio_on = on;
}

static void factory(struct emulated_module *device)
{
    static const int64_t saved[] = {0, 864100000, 250000, 5, 10, 6},
                         blank[] = {0, 0, 0, QUERY, 0, 5};
    memcpy(device->flash, device->quirks->of[QUIRK_TNC] ? saved : blank, sizeof saved);
}

static void boot(struct emulated_module *device)
{
    memcpy(device->ram.registers, device->flash, sizeof device->flash);
    device->radio_on = false;
    put_kiss_number(device, RESET, 0xf8, 1);
    switch_radio(device, true);
    device->ram.timer_us = device->now_us + SECOND_US;
}

/* The value that the chip takes when it is asked for another. */
static int64_t granted(const struct emulated_module *device, enum rnode_command command,
                       int64_t requested)
{
    static const int32_t widths_hz[] = {7800,  10400, 15600,  20800,  31250,
                                        41700, 62500, 125000, 250000, 500000};
    bool older = device->quirks->of[QUIRK_SX127X];
    size_t width = 0;
    switch (command) {
    case FREQUENCY:
        requested = min64(requested, 1020000000);
        return older ? ((requested << 19) / 32000000 * 32000000) >> 19 : requested;
    case BANDWIDTH:
        while (width + 1 < COUNT(widths_hz) && widths_hz[width] < requested)
            width++;
        return widths_hz[width];
    case POWER:
        requested = max64(requested, device->quirks->of[QUIRK_MIN_DBM]);
        return min64(requested, min64(older ? 17 : 22, device->quirks->of[QUIRK_MAX_DBM]));
    default:
        return min64(max64(requested, 5), command == SF ? 12 : 8);
    }
}

static void execute_setting(struct emulated_module *device, enum rnode_command command,
                            const uint8_t *data, size_t size)
{
    size_t width = command <= BANDWIDTH ? 4 : 1;
    if (size < width)
        return;
    int64_t requested = 0;
    for (size_t i = 0; i < width; i++)
        requested = requested << 8 | data[i];
    bool asking = requested == (width == 4 ? 0 : QUERY);
    if (!asking && command == STATE) {
        switch_radio(device, requested == 1);
    } else if (!asking) {
        device->ram.registers[command] = granted(device, command, requested);
        if (device->radio_on && !device->quirks->of[QUIRK_TNC])
            apply(device);
    }
    put_kiss_number(device, command, device->ram.registers[command], width);
}

/* What does not fit one packet goes as two. */
static void queue_data(struct emulated_module *device, const uint8_t *data, size_t size)
{
    if (size <= MAX_DATA) {
        emulated_queue(device, data, size);
    } else if (size - MAX_DATA <= MAX_DATA && device->ram.queued + 2 <= EMULATED_QUEUE) {
        emulated_queue(device, data, MAX_DATA)->part = PACKET_FIRST_HALF;
        emulated_queue(device, data + MAX_DATA, size - MAX_DATA)->part = PACKET_SECOND_HALF;
    }
}

static void execute(struct emulated_module *device, enum rnode_command command, const uint8_t *data,
                    size_t size)
{
    int version = device->quirks->of[QUIRK_FIRMWARE];
    if (command == DATA)
        queue_data(device, data, size);
    else if (command >= FREQUENCY && command <= STATE)
        execute_setting(device, command, data, size);
    else if (command == DETECT && data[0] == 0x73)
        put_kiss_number(device, DETECT, 0x46, 1);
    else if (command == SHORT_LIMIT || command == LONG_LIMIT || command == RAW)
        put_kiss(device, command, data, size);
    else if (command == HAS_ROOM)
        put_kiss_number(device, command, device->ram.queued < EMULATED_QUEUE, 1);
    else if (command == PLATFORM || command == MCU)
        put_kiss_number(device, command, command == MCU ? 0x81 : 0x80, 1);
    else if (command == VERSION)
        put_kiss_number(device, command, version / 100 << 8 | version % 100, 2);
    else if (command == RESET && data[0] == 0xf8)
        boot(device);
}

/* After a data frame it takes a fresh FEND to open the next. */
static void read_host(struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    struct module_ram *ram = &device->ram;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = bytes[i];
        if (byte == FEND) {
            ram->in_frame = ram->input_size < 2 || ram->input[0] != DATA;
            if (ram->input_size >= 2)
                execute(device, ram->input[0], ram->input + 1, ram->input_size - 1);
            ram->input_size = 0;
        } else if (ram->in_frame && byte != FESC && ram->input_size < sizeof ram->input) {
            if (ram->escaped)
                byte = byte == TFEND ? FEND : byte == TFESC ? FESC : byte;
            ram->input[ram->input_size++] = byte;
        }
        ram->escaped = bytes[i] == FESC;
    }
}

static void received(struct emulated_module *device, const struct lora_packet *packet)
{
    struct lora_packet *first = &device->ram.first_half;
    size_t before = packet->part == PACKET_SECOND_HALF ? first->size : 0;
    uint8_t data[2 * MAX_DATA];
    memcpy(data, first->bytes, before);
    memcpy(data + before, packet->bytes, packet->size);
    *first = packet->part == PACKET_FIRST_HALF ? *packet : (struct lora_packet){0};
    if (packet->part != PACKET_WHOLE && before == 0)
        return;
    put_kiss_number(device, RSSI, packet->rssi_dbm + 157, 1);
    put_kiss_number(device, SNR, (uint8_t)(4 * packet->snr_db), 1);
    put_kiss(device, DATA, data, before + packet->size);
}

/* The module sends these unasked. A host has to skip them, so their figures are arbitrary. */
static void send_statistics(struct emulated_module *device)
{
    if (device->radio_on) {
        put_kiss(device, STATISTICS, (uint8_t[11]){[8] = 40, 40, 0xff}, 11);
        put_kiss(device, BATTERY, (uint8_t[]){3, 100}, 2);
    }
    device->ram.timer_us = device->now_us + SECOND_US;
}

const struct firmware rnode_firmware = {.factory = factory,
                                        .boot = boot,
                                        .read = read_host,
                                        .received = received,
                                        .timer = send_statistics,
                                        .sent = send_statistics,
                                        .send_at = send_at};
