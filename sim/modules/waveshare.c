/* An emulated Waveshare USB-TO-LoRa with firmware 1.2. Of its three modes only stream mode passes
 * data, and listening before talk is accepted but does nothing. */
#include <string.h>

#include "sim/modules/emulated_module.h"

enum { SF, BW, CR, PWR, NETID, LBT, MODE, TXCH, RXCH, RSSI, ADDR, PORT, KEY, REGISTER_COUNT };
enum { MAX_PACKET = 240, BUFFER_BYTES = 960, EVERYONE = 65535, STREAM_MODE = 1 };

static const struct {
    const char *name;
    int min, max, factory;
} registers[REGISTER_COUNT] = {
    {"SF", 5, 12, 7},     {"BW", 0, 2, 0},   {"CR", 1, 4, 1},       {"PWR", 10, 22, 22},
    {"NETID", 0, 255, 0}, {"LBT", 0, 1, 0},  {"MODE", 1, 3, 1},     {"TXCH", 0, 80, 18},
    {"RXCH", 0, 80, 18},  {"RSSI", 0, 1, 0}, {"ADDR", 0, 65535, 0}, {"PORT", 0, 3, 1},
    {"KEY", 0, 65535, 0},
};

static const char escape[] = "+++\r\n";
enum { ESCAPE_BYTES = sizeof escape - 1 };

static void factory(struct board *board)
{
    for (int i = 0; i < REGISTER_COUNT; i++)
        board->flash[i] = registers[i].factory;
    if (board->low_band)
        board->flash[TXCH] = board->flash[RXCH] = 23;
}

static void boot(struct board *board)
{
    const int64_t *flash = board->flash;
    memcpy(board->ram.registers, flash, sizeof board->flash);
    board->tuning.frequency_hz = (int32_t)((board->low_band ? 410 : 850) + flash[TXCH]) * 1000000;
    board->tuning.bandwidth_hz = 125000 << flash[BW];
    board->tuning.sf = (int)most(flash[SF], 7);
    board->tuning.power_dbm = (int)flash[PWR];
    board_modulate(board, 4 + (int)flash[CR], 8);
    board->header_bytes = 4;
    board->network = (int)(flash[KEY] << 8 | flash[NETID]);
    board->address = (int)flash[ADDR];
    board->radio_on = flash[MODE] == STREAM_MODE;
}

static void show(struct board *board, int index)
{
    const char *blank = board->quirks->of[QUIRK_BLANK_LINES] ? "\r\n" : "";
    board_print(board, "%s+%s=%d\r\n%s", blank, registers[index].name,
                (int)board->ram.registers[index], blank);
}

static bool obey_register(struct board *board, int index, const char *rest)
{
    if (strcmp(rest, "?") == 0 && index != KEY) {
        show(board, index);
        return true;
    }
    int64_t value = 0, max = index == PWR ? board->quirks->of[QUIRK_MAX_DBM] : registers[index].max;
    const char *end = rest[0] == '=' ? board_numbers(rest + 1, &value, 1) : NULL;
    if (!end || *end || value < registers[index].min || value > max)
        return false;
    if (board->ram.garbled && index != KEY)
        value = value == registers[index].min ? value + 1 : value - 1;
    board->ram.garbled = false;
    board->ram.registers[index] = value;
    return true;
}

static bool obey(struct board *board, const char *line)
{
    if (strcmp(line, "AT+VER") == 0) {
        board_print(board, "Ver1.2\r\n");
        return true;
    }
    if (strcmp(line, "AT+EXIT") == 0) {
        memcpy(board->flash, board->ram.registers, sizeof board->flash);
        boot(board);
        board->ram.commanding = false;
        board->ram.dead_until_us =
            board->now_us + board->quirks->of[QUIRK_DEAD_MS] * MILLISECOND_US;
        return true;
    }
    for (int i = 0; i < REGISTER_COUNT && strncmp(line, "AT+", 3) == 0; i++) {
        size_t length = strlen(registers[i].name);
        if (strncmp(line + 3, registers[i].name, length) == 0)
            return obey_register(board, i, line + 3 + length);
    }
    return strcmp(line, "AT") == 0;
}

static void read_command_byte(struct board *board, uint8_t byte)
{
    struct board_memory *ram = &board->ram;
    if (ram->input_size < sizeof ram->input)
        ram->input[ram->input_size++] = byte;
    if (byte != '\n')
        return;
    size_t size = ram->input_size;
    char *line = (char *)ram->input;
    bool whole = size >= 2 && line[size - 2] == '\r';
    ram->input_size = 0;
    if (size == ESCAPE_BYTES && memcmp(line, escape, size) == 0) {
        board_print(board, "%s", board->quirks->of[QUIRK_ESCAPE_ERROR] ? "ERROR\r\n" : "");
        return;
    }
    if (board->quirks->of[QUIRK_ECHO])
        board_write(board, line, size);
    if (whole)
        line[size - 2] = '\0';
    board_print(board, "%s\r\n", whole && obey(board, line) ? "OK" : "ERROR");
}

static bool holds_escape(const struct board *board, const uint8_t *bytes, size_t size)
{
    if (size != ESCAPE_BYTES && !board->quirks->of[QUIRK_ESCAPE_ANYWHERE])
        return false;
    for (size_t at = 0; at + ESCAPE_BYTES <= size; at++)
        if (memcmp(bytes + at, escape, ESCAPE_BYTES) == 0)
            return true;
    return false;
}

static void read_data(struct board *board, const uint8_t *bytes, size_t size)
{
    struct board_memory *ram = &board->ram;
    int64_t room = BUFFER_BYTES - (int64_t)ram->input_size;
    for (int i = 0; i < ram->queued; i++)
        room -= (int64_t)ram->queue[i].size;
    if ((int64_t)size > room && board->quirks->of[QUIRK_OVERFLOW_CLEARS]) {
        ram->input_size = ram->queued = 0;
        return;
    }
    size = least((int64_t)size, room);
    memcpy(ram->input + ram->input_size, bytes, size);
    ram->input_size += size;
    ram->timer_us = board->now_us + board->quirks->of[QUIRK_GAP_MS] * MILLISECOND_US + 1;
}

/* A pseudo-terminal can run writes together that a wire would keep apart, so an escape is also
 * recognised at the head of a piece. */
static void read_host(struct board *board, const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    bool leads = size > ESCAPE_BYTES && holds_escape(board, bytes, ESCAPE_BYTES);
    if (!board->ram.commanding && (leads || holds_escape(board, bytes, size))) {
        board->ram.commanding = true;
        board->ram.input_size = board->ram.timer_us = 0;
        board_print(board, "%s", board->quirks->of[QUIRK_ESCAPE_ECHO] ? escape : "");
        at = leads ? ESCAPE_BYTES : size;
    }
    for (; at < size && board->ram.commanding; at++)
        read_command_byte(board, bytes[at]);
    if (at < size && board->ram.dead_until_us <= board->now_us)
        read_data(board, bytes + at, size - at);
}

/* The host has paused: what it wrote becomes packets. */
static void timer(struct board *board)
{
    struct board_memory *ram = &board->ram;
    size_t at = 0;
    if (board->quirks->of[QUIRK_MERGE] && ram->queued > 0) {
        struct packet *last = &ram->queue[ram->queued - 1];
        at = least((int64_t)ram->input_size, MAX_PACKET - (int64_t)last->size);
        memcpy(last->bytes + last->size, ram->input, at);
        last->size += at;
    }
    for (; at < ram->input_size; at += MAX_PACKET) {
        size_t size = least((int64_t)(ram->input_size - at), MAX_PACKET);
        struct packet *packet = board_queue(board, ram->input + at, size);
        if (packet)
            packet->address = board->address;
    }
    ram->input_size = 0;
}

static void heard(struct board *board, const struct packet *packet)
{
    const int *quirk = board->quirks->of;
    bool addressed = packet->address == board->address || packet->address == EVERYONE ||
                     board->address == EVERYONE;
    if (!addressed || board->flash[RXCH] != board->flash[TXCH])
        return;
    if (board->ram.commanding && !quirk[QUIRK_CROSSTALK])
        return;
    board->ram.garbled = board->ram.commanding;
    board_write(board, packet->bytes, packet->size);
    uint8_t signal = (uint8_t)(quirk[QUIRK_RSSI_NEGATED] ? -packet->rssi_dbm : packet->rssi_dbm);
    if (quirk[QUIRK_RSSI_BYTE] + board->flash[RSSI] >= 2)
        board_write(board, &signal, 1);
}

const struct firmware waveshare_firmware = {
    .factory = factory, .boot = boot, .read = read_host, .heard = heard, .timer = timer};
