/* An emulated RNode: an ESP32 board with firmware 1.86. It accepts airtime limits without keeping
 * to them, its carrier sense never widens, and it splits no payload over 254 bytes. */
#include <string.h>

#include "sim/modules/emulated_module.h"

enum { FEND = 0xc0, FESC = 0xdb, TFEND = 0xdc, TFESC = 0xdd, MAX_DATA = 254, QUERY = 0xff };

/* The first six after DATA are also the numbers of their registers. */
enum command {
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

static void tell(struct board *board, enum command command, const uint8_t *data, size_t size)
{
    board_write(board, (uint8_t[]){FEND, (uint8_t)command}, 2);
    for (size_t i = 0; i < size; i++) {
        if (data[i] == FEND)
            board_write(board, (uint8_t[]){FESC, TFEND}, 2);
        else if (data[i] == FESC)
            board_write(board, (uint8_t[]){FESC, TFESC}, 2);
        else
            board_write(board, &data[i], 1);
    }
    board_write(board, (uint8_t[]){FEND}, 1);
}

static void tell_number(struct board *board, enum command command, int64_t value, size_t size)
{
    uint8_t data[4];
    for (size_t i = size; i-- > 0; value >>= 8)
        data[i] = (uint8_t)value;
    tell(board, command, data, size);
}

static void apply(struct board *board)
{
    const int64_t *set = board->ram.registers;
    board->tuning.frequency_hz = (int32_t)set[FREQUENCY];
    board->tuning.bandwidth_hz = (int32_t)set[BANDWIDTH];
    board->tuning.sf = (int)set[SF];
    board->tuning.power_dbm = (int)set[POWER];
    board_modulate(board, (int)set[CODING], 18);
    int64_t symbol_us = lora_symbol_us(&board->lora);
    while (board->lora.preamble * symbol_us < 24 * MILLISECOND_US)
        board->lora.preamble++;
    if (board->quirks->of[QUIRK_PREAMBLE])
        board->lora.preamble = board->quirks->of[QUIRK_PREAMBLE];
    board->lora.low_rate = symbol_us >= 17 * MILLISECOND_US;
    board->slot_us = least(most(12 * symbol_us, 24 * MILLISECOND_US), 100 * MILLISECOND_US);
    board->header_bytes = 1;

    int64_t phy[] = {symbol_us,
                     SECOND_US / symbol_us,
                     board->lora.preamble,
                     board->lora.preamble * symbol_us / MILLISECOND_US,
                     board->slot_us / MILLISECOND_US,
                     2 * board->slot_us / MILLISECOND_US};
    uint8_t data[2 * COUNT(phy)];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(phy[i / 2] >> (i % 2 ? 0 : 8));
    tell(board, PHY, data, sizeof data);
}

static void switch_radio(struct board *board, bool on)
{
    int64_t *set = board->ram.registers;
    on = on && set[FREQUENCY] && set[BANDWIDTH] && set[SF] && set[POWER] != QUERY;
    if (on && !board->radio_on) {
        apply(board);
        tell_number(board, STATE, 1, 1);
    }
    set[STATE] = board->radio_on = on;
    if (!on)
        board->ram.queued = 0;
}

static void factory(struct board *board)
{
    static const int64_t saved[] = {0, 864100000, 250000, 5, 10, 6},
                         blank[] = {0, 0, 0, QUERY, 0, 5};
    memcpy(board->flash, board->quirks->of[QUIRK_TNC] ? saved : blank, sizeof saved);
}

static void boot(struct board *board)
{
    memcpy(board->ram.registers, board->flash, sizeof board->flash);
    board->radio_on = false;
    tell_number(board, RESET, 0xf8, 1);
    switch_radio(board, true);
    board->ram.timer_us = board->now_us + SECOND_US;
}

/* What the chip makes of a wish. */
static int64_t granted(const struct board *board, enum command command, int64_t wish)
{
    static const int32_t widths_hz[] = {7800,  10400, 15600,  20800,  31250,
                                        41700, 62500, 125000, 250000, 500000};
    bool older = board->quirks->of[QUIRK_SX127X];
    size_t width = 0;
    switch (command) {
    case FREQUENCY:
        wish = least(wish, 1020000000);
        return older ? ((wish << 19) / 32000000 * 32000000) >> 19 : wish;
    case BANDWIDTH:
        while (width + 1 < COUNT(widths_hz) && widths_hz[width] < wish)
            width++;
        return widths_hz[width];
    case POWER:
        return least(wish, least(older ? 17 : 22, board->quirks->of[QUIRK_MAX_DBM]));
    default:
        return least(most(wish, 5), command == SF ? 12 : 8);
    }
}

static void obey_setting(struct board *board, enum command command, const uint8_t *data,
                         size_t size)
{
    size_t width = command <= BANDWIDTH ? 4 : 1;
    if (size < width)
        return;
    int64_t wish = 0;
    for (size_t i = 0; i < width; i++)
        wish = wish << 8 | data[i];
    bool asking = wish == (width == 4 ? 0 : QUERY);
    if (!asking && command == STATE) {
        switch_radio(board, wish == 1);
    } else if (!asking) {
        board->ram.registers[command] = granted(board, command, wish);
        if (board->radio_on && !board->quirks->of[QUIRK_TNC])
            apply(board);
    }
    tell_number(board, command, board->ram.registers[command], width);
}

static void obey(struct board *board, enum command command, const uint8_t *data, size_t size)
{
    int version = board->quirks->of[QUIRK_FIRMWARE];
    if (command == DATA && board->radio_on && size <= MAX_DATA)
        board_queue(board, data, size);
    else if (command >= FREQUENCY && command <= STATE)
        obey_setting(board, command, data, size);
    else if (command == DETECT && data[0] == 0x73)
        tell_number(board, DETECT, 0x46, 1);
    else if (command == SHORT_LIMIT || command == LONG_LIMIT || command == RAW)
        tell(board, command, data, size);
    else if (command == HAS_ROOM)
        tell_number(board, command, board->ram.queued < BOARD_QUEUE, 1);
    else if (command == PLATFORM || command == MCU)
        tell_number(board, command, command == MCU ? 0x81 : 0x80, 1);
    else if (command == VERSION)
        tell_number(board, command, version / 100 << 8 | version % 100, 2);
    else if (command == RESET && data[0] == 0xf8)
        boot(board);
}

/* After a data frame it takes a fresh FEND to open the next. */
static void read_host(struct board *board, const uint8_t *bytes, size_t size)
{
    struct board_memory *ram = &board->ram;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = bytes[i];
        if (byte == FEND) {
            ram->in_frame = ram->input_size < 2 || ram->input[0] != DATA;
            if (ram->input_size >= 2)
                obey(board, ram->input[0], ram->input + 1, ram->input_size - 1);
            ram->input_size = 0;
        } else if (ram->in_frame && byte != FESC && ram->input_size < sizeof ram->input) {
            if (ram->escaped)
                byte = byte == TFEND ? FEND : byte == TFESC ? FESC : byte;
            ram->input[ram->input_size++] = byte;
        }
        ram->escaped = bytes[i] == FESC;
    }
}

static void heard(struct board *board, const struct packet *packet)
{
    tell_number(board, RSSI, packet->rssi_dbm + 157, 1);
    tell_number(board, SNR, (uint8_t)(4 * packet->snr_db), 1);
    tell(board, DATA, packet->bytes, packet->size);
}

/* The frames that come unasked. A host has to skip them, and their figures here mean nothing. */
static void chatter(struct board *board)
{
    if (board->radio_on) {
        tell(board, STATISTICS, (uint8_t[11]){[8] = 40, 40, 0xff}, 11);
        tell(board, BATTERY, (uint8_t[]){3, 100}, 2);
    }
    board->ram.timer_us = board->now_us + SECOND_US;
}

const struct firmware rnode_firmware = {.factory = factory,
                                        .boot = boot,
                                        .read = read_host,
                                        .heard = heard,
                                        .timer = chatter,
                                        .sent = chatter};
