/* An emulated REYAX RYLR998 or RYLR896. */
#include <string.h>

#include "sim/modules/emulated_module.h"

enum { SF, BW, CR, PREAMBLE, BAND, CRFOP, NETWORKID, ADDRESS, MODE };
enum { MAX_DATA = 240, OPEN_NETWORK = 18 };

enum answer {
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

static bool is_998(const struct board *board)
{
    return board->tuning.module->id == MODULE_RYLR998;
}

static void factory(struct board *board)
{
    static const int64_t new_998[] = {9, 7, 1, 12, 915000000, 22, OPEN_NETWORK, 0, 0};
    static const int64_t new_896[] = {12, 7, 1, 4, 915000000, 15, 0, 0, 0};
    memcpy(board->flash, is_998(board) ? new_998 : new_896, sizeof new_998);
}

static void apply(struct board *board)
{
    static const int32_t bandwidths_hz[] = {7800,  10400, 15600,  20800,  31250,
                                            41700, 62500, 125000, 250000, 500000};
    const int64_t *flash = board->flash;
    board->tuning.frequency_hz = (int32_t)flash[BAND];
    board->tuning.bandwidth_hz = bandwidths_hz[flash[BW]];
    board->tuning.sf = (int)flash[SF];
    board->tuning.power_dbm = (int)flash[CRFOP];
    board_modulate(board, 4 + (int)flash[CR], (int)flash[PREAMBLE]);
    board->header_bytes = 8;
    board->network = (int)flash[NETWORKID];
    board->address = (int)flash[ADDRESS];
    board->radio_on = flash[MODE] == 0;
}

static void boot(struct board *board)
{
    apply(board);
    board_print(board, "+READY\r\n");
}

static void answer(struct board *board, enum answer code)
{
    if (code == OK)
        board_print(board, "+OK\r\n");
    else if (code != SILENT)
        board_print(board, "+ERR=%d\r\n", code);
}

static bool within(int64_t value, int64_t min, int64_t max)
{
    return value >= min && value <= max;
}

static enum answer check_parameters(const struct board *board, const int64_t *list)
{
    if (!within(list[CR], 1, 4) || list[BW] > 9)
        return UNKNOWN_ERROR;
    if (!is_998(board))
        return within(list[SF], 7, 12) && within(list[PREAMBLE], 4, 7) ? OK : UNKNOWN_ERROR;
    if (list[BW] < 7 || !within(list[SF], 7, list[BW] + 2))
        return UNKNOWN_ERROR;
    bool open = board->flash[NETWORKID] == OPEN_NETWORK;
    return list[PREAMBLE] == 12 || (open && within(list[PREAMBLE], 4, 24)) ? OK : BAD_PREAMBLE;
}

static bool allowed(const struct board *board, int index, int64_t value)
{
    bool newer = is_998(board);
    switch (index) {
    case BAND:
        return newer ? within(value, 820000000, 960000000) : within(value, 862000000, 1020000000);
    case CRFOP:
        return value <= least(newer ? 22 : 15, board->quirks->of[QUIRK_MAX_DBM]);
    case NETWORKID:
        return newer ? within(value, 3, 15) || value == OPEN_NETWORK : value <= 16;
    case ADDRESS:
        return value <= 65535;
    default:
        return value <= (newer ? 2 : 1);
    }
}

static enum answer obey_setting(struct board *board, const char *name, int index, const char *rest)
{
    int count = index == SF ? 4 : 1;
    if (strcmp(rest, "?") == 0) {
        board_print(board, "+%s", name);
        for (int i = 0; i < count; i++)
            board_print(board, "%c%lld", i ? ',' : '=', (long long)board->flash[index + i]);
        board_print(board, "\r\n");
        return SILENT;
    }
    int64_t list[4] = {0};
    const char *end = rest[0] == '=' ? board_numbers(rest + 1, list, count) : NULL;
    if (!end || *end)
        return UNKNOWN_COMMAND;
    enum answer code = index == SF                      ? check_parameters(board, list)
                       : allowed(board, index, list[0]) ? OK
                                                        : UNKNOWN_ERROR;
    if (code == OK) {
        memcpy(board->flash + index, list, count * sizeof list[0]);
        apply(board);
    }
    return code;
}

/* Where the data of an AT+SEND begins, or NULL. `head` gets the address and the length. */
static const char *send_data(const char *line, int64_t head[2])
{
    const char *end = strncmp(line, "AT+SEND=", 8) == 0 ? board_numbers(line + 8, head, 2) : NULL;
    return end && *end == ',' ? end + 1 : NULL;
}

static enum answer obey_send(struct board *board, const int64_t head[2], const char *data,
                             size_t size)
{
    if (head[1] > MAX_DATA)
        return TOO_LONG;
    bool text = !memchr(data, '\0', size) && !memchr(data, '\r', size);
    if ((int64_t)size != head[1] || (!text && !board->quirks->of[QUIRK_BINARY_SAFE]))
        return is_998(board) ? WRONG_LENGTH : UNKNOWN_ERROR;
    if (board->now_us < board->ram.busy_until_us)
        return is_998(board) ? STILL_SENDING : TX_TIMEOUT;
    struct packet *packet =
        board->radio_on ? board_queue(board, (const uint8_t *)data, size) : NULL;
    if (!packet)
        return TX_TIMEOUT;
    packet->address = (int)(head[0] & 0xffff);
    board->ram.busy_until_us = INT64_MAX;
    return board->quirks->of[QUIRK_OK_EARLY] ? OK : SILENT;
}

static enum answer obey(struct board *board, const char *line, size_t size)
{
    static const char *const names[] = {
        [SF] = "PARAMETER",        [BAND] = "BAND",       [CRFOP] = "CRFOP",
        [NETWORKID] = "NETWORKID", [ADDRESS] = "ADDRESS", [MODE] = "MODE"};
    int64_t head[2];
    const char *data = send_data(line, head);
    if (data)
        return obey_send(board, head, data, size - (data - line));
    if (strncmp(line, "AT", 2) != 0)
        return NO_AT;
    if (strcmp(line, "AT+VER?") == 0) {
        const char *model = is_998(board) ? "RYLR998_REYAX_" : "RYLR89C_";
        board_print(board, "+VER=%sV1.2.4\r\n", board->quirks->of[QUIRK_NAMELESS] ? "" : model);
        return SILENT;
    }
    if (strcmp(line, "AT+RESET") == 0) {
        board_print(board, "+RESET\r\n");
        boot(board);
        return SILENT;
    }
    for (int i = 0; i < (int)COUNT(names) && line[2] == '+'; i++)
        if (names[i] && strncmp(line + 3, names[i], strlen(names[i])) == 0)
            return obey_setting(board, names[i], i, line + 3 + strlen(names[i]));
    return line[2] == '\0' ? OK : UNKNOWN_COMMAND;
}

static bool inside_data(const struct board *board, const char *line, size_t size)
{
    int64_t head[2];
    const char *data = board->quirks->of[QUIRK_BINARY_SAFE] ? send_data(line, head) : NULL;
    return data && head[1] <= MAX_DATA && line + size <= data + head[1];
}

static void read_host(struct board *board, const uint8_t *bytes, size_t size)
{
    char *line = (char *)board->ram.input;
    for (size_t i = 0; i < size; i++) {
        size_t length = board->ram.input_size;
        if (length + 1 < sizeof board->ram.input)
            line[length++] = (char)bytes[i];
        line[length] = '\0';
        board->ram.input_size = length;
        if (bytes[i] != '\n' || inside_data(board, line, length))
            continue;
        board->ram.input_size = 0;
        if (board->quirks->of[QUIRK_RYLR_ECHO])
            board_write(board, line, length);
        bool whole = length >= 2 && line[length - 2] == '\r';
        if (whole)
            line[length - 2] = '\0';
        answer(board, whole ? obey(board, line, length - 2) : NO_CRLF);
    }
}

static void sent(struct board *board)
{
    board->ram.busy_until_us = board->now_us + board->quirks->of[QUIRK_BUSY_MS] * MILLISECOND_US;
    answer(board, board->quirks->of[QUIRK_OK_EARLY] ? SILENT : OK);
}

static void heard(struct board *board, const struct packet *packet)
{
    if (packet->address != 0 && packet->address != board->address)
        return;
    board_print(board, "+RCV=%d,%zu,", packet->sender, packet->size);
    board_write(board, packet->bytes, packet->size);
    board_print(board, ",%d,%d\r\n", packet->rssi_dbm, packet->snr_db);
}

static void missed(struct board *board)
{
    answer(board, board->quirks->of[QUIRK_CRC_ERRORS] ? BAD_CRC : SILENT);
}

const struct firmware rylr_firmware = {.factory = factory,
                                       .boot = boot,
                                       .read = read_host,
                                       .heard = heard,
                                       .missed = missed,
                                       .sent = sent};
