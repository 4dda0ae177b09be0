/* The REYAX RYLR998 and RYLR896: AT commands in lines that end in CR LF. A packet arrives unasked,
 * as +RCV=sender,length,data,rssi,snr, even while a reply is awaited. Its data is read by its
 * length, since a stranger's may hold line ends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/radio/armor.h"
#include "core/radio/driver.h"

enum { MAX_DATA = 240, ERROR_BAD_CRC = 12, ERROR_STILL_SENDING = 17, ERROR_BAD_HEADER = 19 };

static void write_script(const struct radio *radio, struct script *script)
{
    int network = radio->module->id == MODULE_RYLR998 ? 18 : 0, khz = radio->bandwidth_hz / 1000;
    int hz = radio->frequency_hz, dbm = radio->power_dbm;
    setting_by_at(script_add(script, "MODE", 0, "staying awake"), NULL);
    setting_by_at(script_add(script, "NETWORKID", network, "network %d", network), NULL);
    setting_by_at(script_add(script, "BAND", hz, "a frequency of %d Hz", hz), NULL);
    setting_by_at(script_add(script, "CRFOP", dbm, "a power of %d dBm", dbm), NULL);

    int width = 7 + khz / 250, preamble = radio->module->preamble;
    int listed = ((radio->sf * 100 + width) * 100 + 1) * 100 + preamble;
    char list[48];
    snprintf(list, sizeof list, "%d,%d,1,%d", radio->sf, width, preamble);
    setting_by_at(script_add(script, "PARAMETER", listed, "SF%d at %d kHz", radio->sf, khz), list);
}

static void put_frame(struct buffer *out, const uint8_t *frame, size_t size)
{
    char head[40];
    put_bytes(out, head, snprintf(head, sizeof head, "AT+SEND=0,%zu,", size + 1));
    armor_put(out, frame, size);
    put_bytes(out, "\r\n", 2);
}

/* Where the data of a +RCV line begins, once its head is whole; otherwise 0. */
static size_t data_offset(const char *line, size_t *length)
{
    char digits[4];
    int offset = 0;
    if (sscanf(line, "+RCV=%*5[0-9],%3[0-9],%n", digits, &offset) != 1)
        return 0;
    *length = strtoul(digits, NULL, 10);
    return *length <= MAX_DATA ? offset : 0;
}

static bool read_packet(const char *line, size_t size, struct reply *reply)
{
    size_t length = 0, offset = data_offset(line, &length);
    char rssi[5], snr[5];
    *reply = (struct reply){.kind = REPLY_FRAME};
    if (!offset || offset + length >= size ||
        sscanf(line + offset + length, ",%4[0-9-],%4[0-9-]", rssi, snr) != 2 ||
        !armor_remove((const uint8_t *)line + offset, length, &reply->frame))
        return false;
    reply->frame.has_rssi = reply->frame.has_snr = true;
    reply->frame.rssi_dbm = (int)strtol(rssi, NULL, 10);
    reply->frame.snr_db = (int)strtol(snr, NULL, 10);
    return true;
}

static bool read_line(const char *line, size_t size, struct reply *reply)
{
    if (strncmp(line, "+RCV=", 5) == 0)
        return read_packet(line, size, reply);
    if (strncmp(line, "+VER=", 5) == 0) {
        *reply = (struct reply){.kind = REPLY_IDENTITY};
        if (strstr(line, "RYLR99"))
            reply->module = &modules[MODULE_RYLR998];
        else if (strstr(line, "RYLR89"))
            reply->module = &modules[MODULE_RYLR896];
        return true;
    }
    if (strcmp(line, "+OK\r") == 0 || strcmp(line, "+READY\r") == 0) {
        *reply = (struct reply){.kind = line[1] == 'O' ? REPLY_OK : REPLY_RESTARTED};
        return true;
    }
    if (!reply_from_at(line, reply))
        return false;
    if (strcmp(reply->key, "ERR") != 0)
        return true;
    reply->kind = reply->number == ERROR_STILL_SENDING ? REPLY_BUSY : REPLY_ERROR;
    /* These two are about something that it heard, and answer no command. */
    return reply->number != ERROR_BAD_CRC && reply->number != ERROR_BAD_HEADER;
}

static bool parse(struct parser *parser, uint8_t byte, struct reply *reply)
{
    const char *line = (const char *)parser->bytes;
    if (parser->counted > 0) {
        parser->counted--;
        parser_keep(parser, byte);
        return false;
    }
    if (byte == '\n') {
        size_t size = parser->size;
        parser->size = 0;
        return size > 0 && read_line(line, size, reply);
    }
    if (byte == '+' && line[0] != 'A')
        parser->size = 0; /* what came before a reply is noise, unless it is an echo's AT */
    parser_keep(parser, byte);
    size_t length = 0;
    if (byte == ',' && data_offset(line, &length) == parser->size)
        parser->counted = length;
    return false;
}

const struct driver rylr_driver = {
    .write_script = write_script,
    .put_frame = put_frame,
    .parse = parse,
    .identify = ORDER("AT+VER?\r\n"),
    .confirms_send = true,
};
