/* A MeshCore companion. A frame is '<' from the host or '>' from the node, a little-endian u16
 * length, and a body that begins with its code. Codes from 0x80 up come unasked.
 *
 * A frame of ours goes as raw data with an empty path, which reaches every companion in range and
 * is never repeated. Unlike channel data it needs no key, and need not be fetched with the command
 * that also takes the owner's messages. A node drops data that equals some that it has had, and the
 * counter in a sealed frame makes every one differ. */
#include "core/radio/driver.h"

enum { SEND_RAW = 25 };

enum meshcore_answer {
    SUCCESS = 0,
    FAILURE = 1,
    SELF_INFO = 5,
    DEVICE_INFO = 13,
    STATISTICS = 24,
    RAW_DATA = 0x84,
};

enum { FAILURE_NO_ROOM = 3, POLL_S = 5 };

static const struct framing to_node = {.start = "<"}, from_node = {.start = ">"};

static void put_frame(struct buffer *out, const struct radio_frame *frame)
{
    uint8_t room[FRAMING_MAX_BODY];
    struct buffer body = BUFFER(room);
    put_u8(&body, SEND_RAW);
    put_u8(&body, 0); /* the length of the path */
    put_bytes(&body, frame->bytes, frame->size);
    framing_put(out, &to_node, &body);
}

/* The first version that can have a level of the protocol, where that matters to airtime; or 0. */
static int version_at_level(int level)
{
    return level >= 13 ? MESHCORE_LONG_PREAMBLE : level >= 11 ? MESHCORE_LAST_TO_REST + 1 : 0;
}

/* The bytes that are skipped hold the Bluetooth PIN. Older firmware ends before the version, and
 * whoever builds it may put any text there. */
static bool read_device_info(struct node_report *report, struct cursor body,
                             struct module_reply *reply)
{
    *reply = (struct module_reply){.kind = REPLY_IDENTITY, .module = &modules[MODULE_MESHCORE]};
    bool has_level = body.left > 0;
    int least = version_at_level(get_u8(&body));
    report->firmware = (int)max64(least, get_span(&body, 58) ? scan_version(body) : 0);
    return has_level;
}

/* The bytes that are skipped hold the key and the position. */
static bool read_self_info(struct node_report *report, struct cursor body,
                           struct module_reply *reply)
{
    get_span(&body, 1);
    report->power_dbm = signed_byte(get_u8(&body));
    get_span(&body, 45);
    report->frequency_hz = (int64_t)get_fixed(&body, 4) * KHZ;
    report->bandwidth_hz = (int64_t)get_fixed(&body, 4);
    report->sf = get_u8(&body);
    report->coding = get_u8(&body);
    report->has_radio = !body.failed;
    *reply = (struct module_reply){.kind = REPLY_REPORT};
    return report->has_radio;
}

/* A node says nothing when it starts, so only its uptime shows that it has. */
static bool read_statistics(struct node_report *report, struct cursor body,
                            struct module_reply *reply)
{
    bool has_uptime = get_u8(&body) == 0 && get_span(&body, 2);
    int64_t uptime_s = (int64_t)get_fixed(&body, 4), least_s = report->next_uptime_s;
    if (!has_uptime || body.failed)
        return false;
    report->next_uptime_s = uptime_s + POLL_S / 2;
    *reply = (struct module_reply){.kind = REPLY_RESTARTED};
    return uptime_s < least_s;
}

static bool read_raw_data(struct cursor body, struct module_reply *reply)
{
    const uint8_t *signal = get_span(&body, 3);
    if (!signal || !reply_with_frame(reply, body))
        return false;
    reply->frame.has_rssi = reply->frame.has_snr = true;
    reply->frame.snr_db = signed_byte(signal[0]) / 4;
    reply->frame.rssi_dbm = signed_byte(signal[1]);
    return true;
}

static bool read_body(struct node_report *report, struct cursor body, struct module_reply *reply)
{
    switch (get_u8(&body)) {
    case SUCCESS:
        *reply = (struct module_reply){.kind = REPLY_OK};
        return !body.failed;
    case FAILURE:
        *reply = (struct module_reply){.kind = REPLY_ERROR, .number = get_u8(&body)};
        if (reply->number == FAILURE_NO_ROOM) {
            reply->kind = REPLY_BUSY;
            reply->trouble = NODE_QUEUE_IS_FULL;
        }
        return true;
    case SELF_INFO:
        return read_self_info(report, body, reply);
    case DEVICE_INFO:
        return read_device_info(report, body, reply);
    case STATISTICS:
        return read_statistics(report, body, reply);
    case RAW_DATA:
        return read_raw_data(body, reply);
    default:
        return false;
    }
}

static bool parse(struct reply_parser *parser, uint8_t byte, struct module_reply *reply)
{
    return framing_take(parser, &from_node, byte, read_body, reply);
}

const struct module_driver meshcore_driver = {
    .put_frame = put_frame,
    .parse = parse,
    .identify = MODULE_COMMAND("<\x02\x00\x16\x03\r\n"), /* the device query */
    .confirms_send = true,
    .query = MODULE_COMMAND("<\x0d\x00\x01\x03\0\0\0\0\0\0karst"), /* the app start */
    .read_report = meshcore_radio,
    .poll = MODULE_COMMAND("<\x02\x00\x38\x00"), /* the statistics that have its uptime */
    .poll_s = POLL_S,
};
