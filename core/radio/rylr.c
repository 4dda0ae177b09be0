/* The REYAX RYLR998 and RYLR896: AT commands in lines that end in CR LF. A packet arrives unasked,
 * as +RCV=sender,length,data,rssi,snr, even while a reply is awaited. Its data is read by its
 * length, since a stranger's may hold line ends. */
#include <stdio.h>
#include <string.h>

#include "core/radio/armor.h"
#include "core/radio/driver.h"

enum { MAX_DATA = 240, ERROR_BAD_CRC = 12, ERROR_STILL_SENDING = 17, ERROR_BAD_HEADER = 19 };

static void write_script(const struct radio *radio, struct setup_script *script)
{
    int network = radio->module->id == MODULE_RYLR998 ? 18 : 0, khz = radio->bandwidth_hz / 1000;
    int hz = radio->frequency_hz, dbm = radio->power_dbm;
    struct module_setting *password = script_add(script, "CPIN", 0, "going without a password");
    setting_by_at(password, NULL);
    password->set.size = 0; /* no command takes one away */
    password->is_optional = true;
    password->if_higher = "it hears only modules with the same one, so unplug it and put it back, "
                          "and if it still has it, send it AT+FACTORY";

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

static void put_frame(struct buffer *out, const struct radio_frame *frame)
{
    char head[40];
    put_bytes(out, head, snprintf(head, sizeof head, "AT+SEND=0,%zu,", frame->size + 1));
    armor_put(out, frame->bytes, frame->size);
    put_bytes(out, "\r\n", 2);
}

/* Where the data of a +RCV line begins, once its head is whole; otherwise 0. */
static size_t data_offset(const char *line, size_t *length)
{
    int64_t sender, size;
    const char *at = strncmp(line, "+RCV=", 5) == 0 ? scan_digits(line + 5, 5, &sender) : NULL;
    at = at && *at == ',' ? scan_digits(at + 1, 3, &size) : NULL;
    if (!at || *at != ',' || size > MAX_DATA)
        return 0;
    *length = (size_t)size;
    return (size_t)(at + 1 - line);
}

/* Reads a comma and a signed number, and returns what follows them. NULL gives NULL. */
static const char *scan_signal(const char *at, int *value)
{
    if (!at || *at != ',')
        return NULL;
    bool negative = at[1] == '-';
    int64_t size = 0;
    at = scan_digits(at + 1 + negative, 4, &size);
    *value = (int)(negative ? -size : size);
    return at;
}

static bool read_packet(const char *line, size_t size, struct module_reply *reply)
{
    size_t length = 0, offset = data_offset(line, &length);
    struct radio_frame *frame = &reply->frame;
    *reply = (struct module_reply){.kind = REPLY_FRAME};
    if (!offset || offset + length >= size ||
        !armor_remove((const uint8_t *)line + offset, length, frame))
        return false;
    frame->has_rssi = frame->has_snr = true;
    return scan_signal(scan_signal(line + offset + length, &frame->rssi_dbm), &frame->snr_db);
}

static bool read_line(const char *line, size_t size, struct module_reply *reply)
{
    if (strncmp(line, "+RCV=", 5) == 0)
        return read_packet(line, size, reply);
    if (strncmp(line, "+VER=", 5) == 0) {
        *reply = (struct module_reply){.kind = REPLY_IDENTITY};
        if (strstr(line, "RYLR99"))
            reply->module = &modules[MODULE_RYLR998];
        else if (strstr(line, "RYLR89"))
            reply->module = &modules[MODULE_RYLR896];
        return true;
    }
    if (strcmp(line, "+OK\r") == 0 || strcmp(line, "+READY\r") == 0) {
        *reply = (struct module_reply){.kind = line[1] == 'O' ? REPLY_OK : REPLY_RESTARTED};
        return true;
    }
    if (strncmp(line, "+CPIN=", 6) == 0) {
        /* The password itself goes no further. */
        bool has_one = !strstr(line, "No Password");
        *reply = (struct module_reply){REPLY_VALUE, "CPIN", "that it has one", .number = has_one};
        return true;
    }
    if (!reply_from_at(line, reply))
        return false;
    if (strcmp(reply->key, "NETWORK") == 0) /* as the guide has it; modules differ */
        snprintf(reply->key, sizeof reply->key, "NETWORKID");
    if (strcmp(reply->key, "ERR") != 0)
        return true;
    reply->kind = reply->number == ERROR_STILL_SENDING ? REPLY_BUSY : REPLY_ERROR;
    /* These two errors concern a packet that it received, and answer no command. */
    return reply->number != ERROR_BAD_CRC && reply->number != ERROR_BAD_HEADER;
}

static bool parse(struct reply_parser *parser, uint8_t byte, struct module_reply *reply)
{
    const char *line = (const char *)parser->bytes;
    if (parser->counted > 0) {
        parser->counted--;
        parser_keep(parser, byte);
        return false;
    }
    if (byte == '\n') {
        size_t size = parser_end(parser);
        return size > 0 && read_line(line, size, reply);
    }
    if (byte == '+' && line[0] != 'A')
        parser_end(parser); /* what came before a reply is noise, unless it is an echo's AT */
    parser_keep(parser, byte);
    size_t length = 0;
    if (byte == ',' && data_offset(line, &length) == parser->size)
        parser->counted = length;
    return false;
}

const struct module_driver rylr_driver = {
    .write_script = write_script,
    .put_frame = put_frame,
    .parse = parse,
    .identify = MODULE_COMMAND("AT+VER?\r\n"),
    .confirms_send = true,
};
