/* The Waveshare USB-TO-LoRa, in stream mode. Whatever is written goes on the air. Whatever is
 * received comes out with no delimiters, followed by one byte of signal strength. Commands and
 * their replies end in CR LF. A frame holds no CR and ends in LF, so one parser tells the two
 * apart, even when a peer's frame arrives in the middle of the set-up. */
#include <string.h>

#include "core/radio/armor.h"
#include "core/radio/driver.h"

static void write_script(const struct radio *radio, struct setup_script *script)
{
    int mhz = radio->frequency_hz / 1000000, khz = radio->bandwidth_hz / 1000;
    int channel = mhz - (mhz >= 850 ? 850 : 410);
    script_add(script, "KEY", 0, "no scrambling");
    script_add(script, "MODE", 1, "stream mode");
    script_add(script, "TXCH", channel, "sending on channel %d", channel);
    script_add(script, "RXCH", channel, "listening on channel %d", channel);
    script_add(script, "SF", radio->sf, "SF%d", radio->sf);
    script_add(script, "BW", khz / 250, "a bandwidth of %d kHz", khz);
    script_add(script, "CR", 1, "a coding rate of 4/5");
    script_add(script, "PWR", radio->power_dbm, "a power of %d dBm", radio->power_dbm);
    script_add(script, "NETID", 0, "network 0");
    script_add(script, "ADDR", 0, "address 0");
    script_add(script, "LBT", 0, "sending without delay");
    script_add(script, "RSSI", 1, "reporting signal strength");
    for (int i = 0; i < script->count; i++)
        setting_by_at(&script->settings[i], NULL);
    script->settings[0].ask.size = 0; /* the key cannot be read */
}

static uint8_t check_byte(const uint8_t *frame, size_t size)
{
    return (uint8_t)short_hash(0, frame, size);
}

static void put_frame(struct buffer *out, const struct radio_frame *frame)
{
    uint8_t checked[MODULE_MAX_FRAME];
    memcpy(checked, frame->bytes, frame->size);
    checked[frame->size] = check_byte(frame->bytes, frame->size);
    armor_put(out, checked, frame->size + 1);
    put_u8(out, '\n');
}

static bool read_frame(const uint8_t *line, size_t size, struct radio_frame *frame)
{
    if (!armor_remove(line, size, frame) || frame->size < 2)
        return false;
    frame->size--;
    return frame->bytes[frame->size] == check_byte(frame->bytes, frame->size);
}

static bool ends_with(const char *line, const char *end)
{
    size_t length = strlen(line), wanted = strlen(end);
    return length >= wanted && strcmp(line + length - wanted, end) == 0;
}

/* A line may begin with a stray byte. A value is held back until the OK that follows it. */
static bool read_words(struct reply_parser *parser, const char *line, struct module_reply *reply)
{
    const char *plus = strchr(line, '+'), *version = strstr(line, "Ver");
    bool answered = parser->holding;
    if (strstr(line, "AT+") || !line[0] || !line[1])
        return false; /* an echo, or blank */
    parser->holding = plus && reply_from_at(plus, &parser->held);
    if (ends_with(line, "OK\r"))
        *reply = answered ? parser->held : (struct module_reply){.kind = REPLY_OK};
    else if (ends_with(line, "ERROR\r"))
        *reply = (struct module_reply){.kind = REPLY_ERROR};
    else if (ends_with(line, "+++\r"))
        *reply = (struct module_reply){.kind = REPLY_ESCAPED};
    else if (version && version[3] >= '0' && version[3] <= '9' && version[4] == '.')
        *reply =
            (struct module_reply){.kind = REPLY_IDENTITY, .module = &modules[MODULE_WAVESHARE]};
    else
        return false;
    return true;
}

/* The byte after a frame is taken as its signal strength. In case the stick sent none, the byte
 * also stays at the head of the next line, and `escaped` says to try that line without it first. */
static bool parse(struct reply_parser *parser, uint8_t byte, struct module_reply *reply)
{
    if (parser->holding && parser->held.kind == REPLY_FRAME) {
        *reply = parser->held;
        reply->frame.has_rssi = true;
        reply->frame.rssi_dbm = byte > 127 ? byte - 256 : -byte; /* the scale is undocumented */
        parser->holding = false;
        parser->escaped = true;
        parser_keep(parser, byte);
        return true;
    }
    if (byte != '\n') {
        parser_keep(parser, byte);
        return false;
    }
    const uint8_t *line = parser->bytes;
    size_t size = parser_end(parser), skip = parser->escaped;
    parser->escaped = false;
    if (size == 0)
        return false;
    if (line[size - 1] == '\r')
        return read_words(parser, (const char *)line + (line[0] == '\0'), reply);
    struct radio_frame frame;
    if (read_frame(line + skip, size - skip, &frame) ||
        read_frame(line + !skip, size - !skip, &frame)) {
        parser->held = (struct module_reply){.kind = REPLY_FRAME, .frame = frame};
        parser->holding = true;
    }
    return false;
}

const struct module_driver waveshare_driver = {
    .write_script = write_script,
    .put_frame = put_frame,
    .parse = parse,
    .identify = MODULE_COMMAND("AT+VER\r\n"),
    .commit = MODULE_COMMAND("AT+EXIT\r\n"),
    .commit_ms = 3200, /* the longest that any owner reports */
};
