/* The RNode: KISS frames, C0 command data C0, in which C0 is sent as DB DC and DB as DB DD. Numbers
 * are big-endian. A setter is answered with the value that then holds, and 0 or FF only asks.
 * A packet that it delivers may be a stranger's, of up to 508 bytes. */
#include <stdio.h>

#include "core/radio/driver.h"

enum { END = 0xc0, ESCAPE = 0xdb, ESCAPED_END = 0xdc, ESCAPED_ESCAPE = 0xdd };

enum kiss_command {
    DATA = 0x00,
    FREQUENCY = 0x01,
    BANDWIDTH = 0x02,
    POWER = 0x03,
    SF = 0x04,
    CODING = 0x05,
    RADIO_STATE = 0x06,
    DETECT = 0x08,
    SHORT_LIMIT = 0x0b,
    LONG_LIMIT = 0x0c,
    RAW_MODE = 0x0e,
    RSSI = 0x23,
    SNR = 0x24,
    PHY = 0x26,
    VERSION = 0x50,
    RESET = 0x55,
    FAULT = 0x90,
};

enum { DETECTED = 0x46, BOOTED = 0xf8, RSSI_OFFSET = 157, FAULT_SEND = 2, FAULT_MODEM = 6 };

static void put_kiss(struct buffer *out, enum kiss_command command, const uint8_t *data,
                     size_t size)
{
    put_u8(out, END);
    put_u8(out, command);
    for (size_t i = 0; i < size; i++) {
        if (data[i] == END || data[i] == ESCAPE) {
            put_u8(out, ESCAPE);
            put_u8(out, data[i] == END ? ESCAPED_END : ESCAPED_ESCAPE);
        } else {
            put_u8(out, data[i]);
        }
    }
    put_u8(out, END);
}

static void put_frame(struct buffer *out, const struct radio_frame *frame)
{
    put_kiss(out, DATA, frame->bytes, frame->size);
}

static struct module_command encode_command(enum kiss_command command, int64_t value, size_t size)
{
    uint8_t data[4];
    for (size_t i = 0; i < size; i++)
        data[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    struct module_command encoded;
    struct buffer out = BUFFER(encoded.bytes);
    put_kiss(&out, command, data, size);
    encoded.size = out.size;
    return encoded;
}

static struct module_setting *set_by(struct module_setting *setting, enum kiss_command command,
                                     size_t size)
{
    snprintf(setting->key, sizeof setting->key, "%d", command);
    setting->set = encode_command(command, setting->low, size);
    return setting;
}

static struct module_setting *check_by(struct module_setting *setting, enum kiss_command command,
                                       size_t size)
{
    setting->ask = encode_command(command, size == 1 ? 0xff : 0, size);
    return set_by(setting, command, size);
}

static void write_script(const struct radio *radio, struct setup_script *script)
{
    struct module_setting *firmware = script_add(script, "", 152, "firmware 1.52 or later");
    set_by(firmware, VERSION, 1)->set.size = 0;
    firmware->ask = encode_command(VERSION, 0, 1);
    firmware->high = INT64_MAX;

    /* With a saved configuration, new settings reach the radio only when it is switched on. Its own
     * airtime limits would hold frames back and send them after we have counted them. */
    set_by(script_add(script, "", 0, "the radio off"), RADIO_STATE, 1);
    set_by(script_add(script, "", 0, "no short-term limit"), SHORT_LIMIT, 2);
    set_by(script_add(script, "", 0, "no long-term limit"), LONG_LIMIT, 2);
    set_by(script_add(script, "", 0, "its usual header"), RAW_MODE, 1);

    int hz = radio->frequency_hz, width = radio->bandwidth_hz, dbm = radio->power_dbm;
    struct module_setting *frequency =
        check_by(script_add(script, "", hz, "a frequency of %d Hz", hz), FREQUENCY, 4);
    frequency->low -= 100; /* an SX127x tunes in steps of 61 Hz */
    frequency->high += 100;
    check_by(script_add(script, "", width, "a bandwidth of %d Hz", width), BANDWIDTH, 4);
    check_by(script_add(script, "", dbm, "a power of %d dBm", dbm), POWER, 1)->if_higher =
        "a board with an amplifier goes no lower (a Heltec V4 gives at least 11 or 13 dBm), so "
        "give that as --power if your band and antenna allow it";
    check_by(script_add(script, "", radio->sf, "SF%d", radio->sf), SF, 1);
    check_by(script_add(script, "", 5, "a coding rate of 4/5"), CODING, 1);
    check_by(script_add(script, "", 1, "switching its radio on"), RADIO_STATE, 1)->if_lower =
        "an RNode does that until it is provisioned, so run `rnodeconf --autoinstall`; if it has "
        "been, its model is for another band";
}

static bool read_value(enum kiss_command command, const uint8_t *data, size_t size,
                       struct module_reply *reply)
{
    if (size > 4)
        return false;
    snprintf(reply->key, sizeof reply->key, "%d", command);
    if (command == VERSION && size == 2) {
        reply->number = 100 * data[0] + min64(data[1], 99);
        snprintf(reply->text, sizeof reply->text, "%d.%02d", data[0], data[1]);
        return true;
    }
    for (size_t i = 0; i < size; i++)
        reply->number = reply->number << 8 | data[i];
    snprintf(reply->text, sizeof reply->text, "%lld", (long long)reply->number);
    return true;
}

/* A packet's signal comes just before it, and waits in `held`. */
static bool read_kiss(struct reply_parser *parser, enum kiss_command command, const uint8_t *data,
                      size_t size, struct module_reply *reply)
{
    struct radio_frame *next = &parser->held.frame;
    *reply = (struct module_reply){.kind = REPLY_VALUE};
    switch (command) {
    case RSSI:
        next->has_rssi = true;
        next->rssi_dbm = data[0] - RSSI_OFFSET;
        return false;
    case SNR:
        next->has_snr = true;
        next->snr_db = signed_byte(data[0]) / 4;
        return false;
    case DATA:
        *reply = (struct module_reply){.kind = REPLY_FRAME, .frame = *next};
        next->has_rssi = next->has_snr = false;
        struct buffer frame = BUFFER(reply->frame.bytes);
        put_bytes(&frame, data, size);
        reply->frame.size = frame.size;
        return !frame.failed;
    case DETECT:
        *reply = (struct module_reply){.kind = REPLY_IDENTITY, .module = &modules[MODULE_RNODE]};
        return size == 1 && data[0] == DETECTED;
    case PHY:
        *reply = (struct module_reply){.kind = REPLY_PREAMBLE, .number = data[4] << 8 | data[5]};
        return size == 12;
    case RESET:
        reply->kind = REPLY_RESTARTED;
        return size == 1 && data[0] == BOOTED;
    case FAULT:
        reply->kind = REPLY_RESTARTED;
        return size == 1 && (data[0] == FAULT_SEND || data[0] == FAULT_MODEM);
    default:
        return read_value(command, data, size, reply);
    }
}

static bool parse(struct reply_parser *parser, uint8_t byte, struct module_reply *reply)
{
    bool escaped = parser->escaped;
    parser->escaped = byte == ESCAPE;
    if (byte == END) {
        size_t size = parser_end(parser);
        bool is_whole = parser->in_frame && size >= 2;
        parser->in_frame = true;
        return is_whole && read_kiss(parser, parser->bytes[0], parser->bytes + 1, size - 1, reply);
    }
    if (escaped)
        parser_keep(parser, byte == ESCAPED_END ? END : ESCAPE);
    else if (byte != ESCAPE)
        parser_keep(parser, byte);
    return false;
}

const struct module_driver rnode_driver = {
    .write_script = write_script,
    .put_frame = put_frame,
    .parse = parse,
    .identify =
        MODULE_COMMAND("\xc0\x08\x73\xc0\r\n"), /* the line end is for a module of another family */
    .shutdown = MODULE_COMMAND("\xc0\x06\x00\xc0\xc0\x0a\xff\xc0"), /* radio off, host leaving */
};
