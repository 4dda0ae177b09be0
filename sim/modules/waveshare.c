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

static void factory(struct emulated_module *device)
{
    for (int i = 0; i < REGISTER_COUNT; i++)
        device->flash[i] = registers[i].factory;
    if (device->low_band)
        device->flash[TXCH] = device->flash[RXCH] = 23;
}

static void boot(struct emulated_module *device)
{
    const int64_t *flash = device->flash;
    memcpy(device->ram.registers, flash, sizeof device->flash);
    device->tuning.frequency_hz = (int32_t)((device->low_band ? 410 : 850) + flash[TXCH]) * 1000000;
    device->tuning.bandwidth_hz = 125000 << flash[BW];
    device->tuning.sf = (int)max64(flash[SF], 7);
    device->tuning.power_dbm = (int)flash[PWR];
    emulated_modulate(device, 4 + (int)flash[CR], 8);
    device->header_bytes = 4;
    device->network = (int)(flash[KEY] << 8 | flash[NETID]);
    device->address = (int)flash[ADDR];
    device->radio_on = flash[MODE] == STREAM_MODE;
}

static void show(struct emulated_module *device, int index)
{
    const char *blank = device->quirks->of[QUIRK_BLANK_LINES] ? "\r\n" : "";
    emulated_print(device, "%s+%s=%d\r\n%s", blank, registers[index].name,
                   (int)device->ram.registers[index], blank);
}

static bool execute_register(struct emulated_module *device, int index, const char *rest)
{
    if (strcmp(rest, "?") == 0 && index != KEY) {
        show(device, index);
        return true;
    }
    int64_t value = 0,
            max = index == PWR ? device->quirks->of[QUIRK_MAX_DBM] : registers[index].max;
    const char *end = rest[0] == '=' ? emulated_numbers(rest + 1, &value, 1) : NULL;
    if (!end || *end || value < registers[index].min || value > max)
        return false;
    if (device->ram.garbled && index != KEY)
        value = value == registers[index].min ? value + 1 : value - 1;
    device->ram.garbled = false;
    device->ram.registers[index] = value;
    return true;
}

static bool execute(struct emulated_module *device, const char *line)
{
    if (strcmp(line, "AT+VER") == 0) {
        emulated_print(device, "Ver1.2\r\n");
        return true;
    }
    if (strcmp(line, "AT+EXIT") == 0) {
        memcpy(device->flash, device->ram.registers, sizeof device->flash);
        boot(device);
        device->ram.commanding = false;
        device->ram.dead_until_us =
            device->now_us + device->quirks->of[QUIRK_DEAD_MS] * MILLISECOND_US;
        return true;
    }
    for (int i = 0; i < REGISTER_COUNT && strncmp(line, "AT+", 3) == 0; i++) {
        size_t length = strlen(registers[i].name);
        if (strncmp(line + 3, registers[i].name, length) == 0)
            return execute_register(device, i, line + 3 + length);
    }
    return strcmp(line, "AT") == 0;
}

static void read_command_byte(struct emulated_module *device, uint8_t byte)
{
    struct module_ram *ram = &device->ram;
    if (ram->input_size < sizeof ram->input)
        ram->input[ram->input_size++] = byte;
    if (byte != '\n')
        return;
    size_t size = ram->input_size;
    char *line = (char *)ram->input;
    bool whole = size >= 2 && line[size - 2] == '\r';
    ram->input_size = 0;
    if (size == ESCAPE_BYTES && memcmp(line, escape, size) == 0) {
        emulated_print(device, "%s", device->quirks->of[QUIRK_ESCAPE_ERROR] ? "ERROR\r\n" : "");
        return;
    }
    if (device->quirks->of[QUIRK_ECHO])
        emulated_write(device, line, size);
    if (whole)
        line[size - 2] = '\0';
    emulated_print(device, "%s\r\n", whole && execute(device, line) ? "OK" : "ERROR");
}

static bool holds_escape(const struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    if (size != ESCAPE_BYTES && !device->quirks->of[QUIRK_ESCAPE_ANYWHERE])
        return false;
    for (size_t at = 0; at + ESCAPE_BYTES <= size; at++)
        if (memcmp(bytes + at, escape, ESCAPE_BYTES) == 0)
            return true;
    return false;
}

static void read_data(struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    struct module_ram *ram = &device->ram;
    int64_t room = BUFFER_BYTES - (int64_t)ram->input_size;
    for (int i = 0; i < ram->queued; i++)
        room -= (int64_t)ram->queue[i].size;
    if ((int64_t)size > room && device->quirks->of[QUIRK_OVERFLOW_CLEARS]) {
        ram->input_size = ram->queued = 0;
        return;
    }
    size = min64((int64_t)size, room);
    memcpy(ram->input + ram->input_size, bytes, size);
    ram->input_size += size;
    ram->timer_us = device->now_us + device->quirks->of[QUIRK_GAP_MS] * MILLISECOND_US + 1;
}

/* A pseudo-terminal can run writes together that a wire would keep apart, so an escape is also
 * recognised at the head of a piece. */
static void read_host(struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    bool leads = size > ESCAPE_BYTES && holds_escape(device, bytes, ESCAPE_BYTES);
    if (!device->ram.commanding && (leads || holds_escape(device, bytes, size))) {
        device->ram.commanding = true;
        device->ram.input_size = device->ram.timer_us = 0;
        emulated_print(device, "%s", device->quirks->of[QUIRK_ESCAPE_ECHO] ? escape : "");
        at = leads ? ESCAPE_BYTES : size;
    }
    for (; at < size && device->ram.commanding; at++)
        read_command_byte(device, bytes[at]);
    if (at < size && device->ram.dead_until_us <= device->now_us)
        read_data(device, bytes + at, size - at);
}

/* When the host pauses, what it wrote becomes packets. */
static void timer(struct emulated_module *device)
{
    struct module_ram *ram = &device->ram;
    size_t at = 0;
    if (device->quirks->of[QUIRK_MERGE] && ram->queued > 0) {
        struct lora_packet *last = &ram->queue[ram->queued - 1];
        at = min64((int64_t)ram->input_size, MAX_PACKET - (int64_t)last->size);
        memcpy(last->bytes + last->size, ram->input, at);
        last->size += at;
    }
    for (; at < ram->input_size; at += MAX_PACKET) {
        size_t size = min64((int64_t)(ram->input_size - at), MAX_PACKET);
        struct lora_packet *packet = emulated_queue(device, ram->input + at, size);
        if (packet)
            packet->address = device->address;
    }
    ram->input_size = 0;
}

static void received(struct emulated_module *device, const struct lora_packet *packet)
{
    const int *quirk = device->quirks->of;
    bool addressed = packet->address == device->address || packet->address == EVERYONE ||
                     device->address == EVERYONE;
    if (!addressed || device->flash[RXCH] != device->flash[TXCH])
        return;
    if (device->ram.commanding && !quirk[QUIRK_CROSSTALK])
        return;
    device->ram.garbled = device->ram.commanding;
    emulated_write(device, packet->bytes, packet->size);
    uint8_t signal = (uint8_t)(quirk[QUIRK_RSSI_NEGATED] ? -packet->rssi_dbm : packet->rssi_dbm);
    if (quirk[QUIRK_RSSI_BYTE] + device->flash[RSSI] >= 2)
        emulated_write(device, &signal, 1);
}

const struct firmware waveshare_firmware = {
    .factory = factory, .boot = boot, .read = read_host, .received = received, .timer = timer};
