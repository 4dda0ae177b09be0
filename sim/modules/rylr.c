/* An emulated REYAX RYLR998 or RYLR896. */
#include <string.h>

#include "sim/modules/emulated_module.h"

enum { SF, BW, CR, PREAMBLE, BAND, CRFOP, NETWORKID, ADDRESS, MODE };
enum { MAX_DATA = 240, OPEN_NETWORK = 18 };

enum rylr_result {
    SILENT = -1,
    OK = 0,
    NO_CRLF = 1,
    NO_AT = 2,
    UNKNOWN_COMMAND = 4,
    WRONG_LENGTH = 5,
    TX_TIMEOUT = 10,
    BAD_CRC = 12,
    TOO_LONG = 13,
    UNKNOWN_ERROR = 15,
    STILL_SENDING = 17,
    BAD_PREAMBLE = 18,
};

static bool is_998(const struct emulated_module *device)
{
    return device->tuning.module->id == MODULE_RYLR998;
}

static void factory(struct emulated_module *device)
{
    static const int64_t new_998[] = {9, 7, 1, 12, 915000000, 22, OPEN_NETWORK, 0, 0};
    static const int64_t new_896[] = {12, 7, 1, 4, 915000000, 15, 0, 0, 0};
    memcpy(device->flash, is_998(device) ? new_998 : new_896, sizeof new_998);
}

static void apply(struct emulated_module *device)
{
    static const int32_t bandwidths_hz[] = {7800,  10400, 15600,  20800,  31250,
                                            41700, 62500, 125000, 250000, 500000};
    const int64_t *flash = device->flash;
    device->tuning.frequency_hz = (int32_t)flash[BAND];
    device->tuning.bandwidth_hz = bandwidths_hz[flash[BW]];
    device->tuning.sf = (int)flash[SF];
    device->tuning.power_dbm = (int)flash[CRFOP];
    emulated_modulate(device, 4 + (int)flash[CR], (int)flash[PREAMBLE]);
    device->header_bytes = 8;
    device->network = (int)flash[NETWORKID];
    device->address = (int)flash[ADDRESS];
    device->radio_on = flash[MODE] == 0;
}

static void boot(struct emulated_module *device)
{
    apply(device);
    emulated_print(device, "+READY\r\n");
}

static void reply(struct emulated_module *device, enum rylr_result code)
{
    if (code == OK)
        emulated_print(device, "+OK\r\n");
    else if (code != SILENT)
        emulated_print(device, "+ERR=%d\r\n", code);
}

static bool within(int64_t value, int64_t min, int64_t max)
{
    return value >= min && value <= max;
}

static enum rylr_result check_parameters(const struct emulated_module *device, const int64_t *list)
{
    if (!within(list[CR], 1, 4) || list[BW] > 9)
        return UNKNOWN_ERROR;
    if (!is_998(device))
        return within(list[SF], 7, 12) && within(list[PREAMBLE], 4, 7) ? OK : UNKNOWN_ERROR;
    if (list[BW] < 7 || !within(list[SF], 7, list[BW] + 2))
        return UNKNOWN_ERROR;
    bool open = device->flash[NETWORKID] == OPEN_NETWORK;
    return list[PREAMBLE] == 12 || (open && within(list[PREAMBLE], 4, 24)) ? OK : BAD_PREAMBLE;
}

static bool allowed(const struct emulated_module *device, int index, int64_t value)
{
    bool newer = is_998(device);
    switch (index) {
    case BAND:
        return newer ? within(value, 820000000, 960000000) : within(value, 862000000, 1020000000);
    case CRFOP:
        return value <= min64(newer ? 22 : 15, device->quirks->of[QUIRK_MAX_DBM]);
    case NETWORKID:
        return newer ? within(value, 3, 15) || value == OPEN_NETWORK : value <= 16;
    case ADDRESS:
        return value <= 65535;
    default:
        return value <= (newer ? 2 : 1);
    }
}

static enum rylr_result execute_setting(struct emulated_module *device, const char *name, int index,
                                        const char *rest)
{
    int count = index == SF ? 4 : 1;
    if (strcmp(rest, "?") == 0) {
        bool is_short = index == NETWORKID && device->quirks->of[QUIRK_SHORT_NETWORK];
        emulated_print(device, "+%s", is_short ? "NETWORK" : name);
        for (int i = 0; i < count; i++)
            emulated_print(device, "%c%lld", i ? ',' : '=', (long long)device->flash[index + i]);
        emulated_print(device, "\r\n");
        return SILENT;
    }
    int64_t list[4] = {0};
    const char *end = rest[0] == '=' ? emulated_numbers(rest + 1, list, count) : NULL;
    if (!end || *end)
        return UNKNOWN_COMMAND;
    enum rylr_result code = index == SF                       ? check_parameters(device, list)
                            : allowed(device, index, list[0]) ? OK
                                                              : UNKNOWN_ERROR;
    if (code == OK) {
        memcpy(device->flash + index, list, count * sizeof list[0]);
        apply(device);
    }
    return code;
}

/* Where the data of an AT+SEND begins, or NULL. `head` gets the address and the length. */
static const char *send_data(const char *line, int64_t head[2])
{
    const char *end =
        strncmp(line, "AT+SEND=", 8) == 0 ? emulated_numbers(line + 8, head, 2) : NULL;
    return end && *end == ',' ? end + 1 : NULL;
}

static enum rylr_result execute_send(struct emulated_module *device, const int64_t head[2],
                                     const char *data, size_t size)
{
    if (head[1] > MAX_DATA)
        return TOO_LONG;
    bool text = !memchr(data, '\0', size) && !memchr(data, '\r', size);
    if ((int64_t)size != head[1] || (!text && !device->quirks->of[QUIRK_BINARY_SAFE]))
        return is_998(device) ? WRONG_LENGTH : UNKNOWN_ERROR;
    if (device->now_us < device->ram.busy_until_us)
        return is_998(device) ? STILL_SENDING : TX_TIMEOUT;
    struct lora_packet *packet =
        device->radio_on ? emulated_queue(device, (const uint8_t *)data, size) : NULL;
    if (!packet)
        return TX_TIMEOUT;
    packet->address = (int)(head[0] & 0xffff);
    device->ram.busy_until_us = INT64_MAX;
    return device->quirks->of[QUIRK_OK_EARLY] ? OK : SILENT;
}

static enum rylr_result execute(struct emulated_module *device, const char *line, size_t size)
{
    static const char *const names[] = {
        [SF] = "PARAMETER",        [BAND] = "BAND",       [CRFOP] = "CRFOP",
        [NETWORKID] = "NETWORKID", [ADDRESS] = "ADDRESS", [MODE] = "MODE"};
    int64_t head[2];
    const char *data = send_data(line, head);
    if (data)
        return execute_send(device, head, data, size - (data - line));
    if (strncmp(line, "AT", 2) != 0)
        return NO_AT;
    if (strcmp(line, "AT+VER?") == 0) {
        const char *model = is_998(device) ? "RYLR998_REYAX_" : "RYLR89C_";
        emulated_print(device, "+VER=%sV1.2.4\r\n",
                       device->quirks->of[QUIRK_NAMELESS] ? "" : model);
        return SILENT;
    }
    int password = device->quirks->of[QUIRK_PASSWORD];
    if (strcmp(line, "AT+CPIN?") == 0 && password < 2) {
        emulated_print(device, "+CPIN=%s\r\n", password ? "eedcaa90" : "No Password!");
        return SILENT;
    }
    if (strcmp(line, "AT+RESET") == 0) {
        emulated_print(device, "+RESET\r\n");
        boot(device);
        return SILENT;
    }
    for (int i = 0; i < (int)COUNT(names) && line[2] == '+'; i++)
        if (names[i] && strncmp(line + 3, names[i], strlen(names[i])) == 0)
            return execute_setting(device, names[i], i, line + 3 + strlen(names[i]));
    return line[2] == '\0' ? OK : UNKNOWN_COMMAND;
}

static bool inside_data(const struct emulated_module *device, const char *line, size_t size)
{
    int64_t head[2];
    const char *data = device->quirks->of[QUIRK_BINARY_SAFE] ? send_data(line, head) : NULL;
    return data && head[1] <= MAX_DATA && line + size <= data + head[1];
}

static void read_host(struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    char *line = (char *)device->ram.input;
    for (size_t i = 0; i < size; i++) {
        size_t length = device->ram.input_size;
        if (length + 1 < sizeof device->ram.input)
            line[length++] = (char)bytes[i];
        line[length] = '\0';
        device->ram.input_size = length;
        if (bytes[i] != '\n' || inside_data(device, line, length))
            continue;
        device->ram.input_size = 0;
        if (device->quirks->of[QUIRK_RYLR_ECHO])
            emulated_write(device, line, length);
        bool whole = length >= 2 && line[length - 2] == '\r';
        if (whole)
            line[length - 2] = '\0';
        reply(device, whole ? execute(device, line, length - 2) : NO_CRLF);
    }
}

static void sent(struct emulated_module *device)
{
    device->ram.busy_until_us = device->now_us + device->quirks->of[QUIRK_BUSY_MS] * MILLISECOND_US;
    reply(device, device->quirks->of[QUIRK_OK_EARLY] ? SILENT : OK);
}

static void received(struct emulated_module *device, const struct lora_packet *packet)
{
    if (packet->address != 0 && packet->address != device->address)
        return;
    emulated_print(device, "+RCV=%d,%zu,", packet->sender, packet->size);
    emulated_write(device, packet->bytes, packet->size);
    emulated_print(device, ",%d,%d\r\n", packet->rssi_dbm, packet->snr_db);
}

static void missed(struct emulated_module *device)
{
    reply(device, device->quirks->of[QUIRK_CRC_ERRORS] ? BAD_CRC : SILENT);
}

const struct firmware rylr_firmware = {.factory = factory,
                                       .boot = boot,
                                       .read = read_host,
                                       .received = received,
                                       .missed = missed,
                                       .sent = sent};
