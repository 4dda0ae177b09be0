/* A Meshtastic node. Both ways a frame is 94 C3, a big-endian u16 length and a protobuf message:
 * ToRadio from the host, and FromRadio from the node. Log text comes between frames.
 *
 * The host opens a session by asking for the configuration, which comes as many messages and ends
 * with the number that it was asked with. A frame of ours is a broadcast on the private port. It
 * leaves out the hop limit, so that nobody relays it, and asks for no acknowledgement. The node
 * answers with a queue status that has the packet's id. */
#include <string.h>

#include "core/radio/driver.h"
#include "core/radio/protobuf.h"

#define EVERYBODY UINT32_C(0xffffffff)

enum {
    PRIVATE_PORT = 256,
    WITHOUT_NODE_LIST = 69420, /* asking with this number spares us the list of other nodes */
};

/* The fields that are used, by message. */
enum { TO_RADIO_PACKET = 1 };
enum from_radio {
    FROM_PACKET = 2,
    FROM_MY_INFO = 3,
    FROM_NODE_INFO = 4,
    FROM_CONFIG = 5,
    FROM_LOG_RECORD = 6,
    FROM_COMPLETE = 7,
    FROM_REBOOTED = 8,
    FROM_CHANNEL = 10,
    FROM_QUEUE_STATUS = 11,
    FROM_METADATA = 13,
};
enum { PACKET_TO = 2, PACKET_CHANNEL, PACKET_DECODED, PACKET_ID = 6, PACKET_SNR = 8 };
enum { PACKET_RSSI = 12 };
enum { DATA_PORT = 1, DATA_PAYLOAD };
enum { STATUS_RESULT = 1, STATUS_ID = 4 };
enum { MY_INFO_NUMBER = 1, METADATA_VERSION = 1 };
enum { NODE_NUMBER = 1, NODE_USER, USER_IS_LICENSED = 6 };
enum { CONFIG_DEVICE = 1, CONFIG_LORA = 6, DEVICE_REBROADCAST_MODE = 6 };
enum { CHANNEL_INDEX = 1, CHANNEL_SETTINGS, CHANNEL_ROLE };
enum { SETTINGS_KEY = 2, SETTINGS_NAME, SETTINGS_UPLINK = 5 };
enum lora_field {
    LORA_USE_PRESET = 1,
    LORA_PRESET,
    LORA_BANDWIDTH,
    LORA_SF,
    LORA_CODING,
    LORA_OFFSET,
    LORA_REGION,
    LORA_TX_ENABLED = 9,
    LORA_POWER,
    LORA_SLOT,
    LORA_FREQUENCY = 14,
};

enum queue_result { QUEUED = 0, NO_CHANNEL = 6, OVER_DUTY = 9, QUEUE_FULL = 32, SENDING_OFF = 34 };

static const struct framing framing = {"\x94\xc3", .is_big_endian = true};

static void put_frame(struct buffer *out, const struct radio_frame *frame)
{
    uint8_t room[3][FRAMING_MAX_BODY];
    struct buffer data = BUFFER(room[0]), packet = BUFFER(room[1]), message = BUFFER(room[2]);
    proto_put_varint(&data, DATA_PORT, PRIVATE_PORT);
    proto_put_bytes(&data, DATA_PAYLOAD, frame->bytes, frame->size);
    proto_put_fixed32(&packet, PACKET_TO, EVERYBODY);
    if (frame->channel)
        proto_put_varint(&packet, PACKET_CHANNEL, frame->channel);
    proto_put_bytes(&packet, PACKET_DECODED, data.data, data.size);
    proto_put_fixed32(&packet, PACKET_ID, frame->id);
    proto_put_bytes(&message, TO_RADIO_PACKET, packet.data, packet.size);
    framing_put(out, &framing, &message);
}

/* ---- The configuration ----------------------------------------------------------------------- */

/* A float of MHz is good to some 60 Hz. */
static int64_t hz_of(uint32_t mhz_bits)
{
    return 100 * proto_float_times(mhz_bits, MHZ / 100);
}

static void read_lora(struct node_report *report, struct cursor lora)
{
    int64_t khz = proto_value(lora, LORA_BANDWIDTH);
    report->has_radio = true;
    report->uses_preset = proto_value(lora, LORA_USE_PRESET);
    report->preset = proto_value(lora, LORA_PRESET);
    report->bandwidth_hz = khz == 31 ? 31250 : khz == 62 ? 62500 : khz * KHZ;
    report->sf = (int32_t)proto_value(lora, LORA_SF);
    report->coding = (int32_t)proto_value(lora, LORA_CODING);
    report->offset_hz = hz_of(proto_value(lora, LORA_OFFSET));
    report->region = proto_value(lora, LORA_REGION);
    report->may_send = proto_value(lora, LORA_TX_ENABLED);
    report->power_dbm = signed_byte((uint8_t)proto_value(lora, LORA_POWER));
    report->slot = proto_value(lora, LORA_SLOT);
    report->frequency_hz = hz_of(proto_value(lora, LORA_FREQUENCY));
}

/* The other kinds are not read. They hold the private key, the Wi-Fi password and the PIN. */
static void read_config(struct node_report *report, struct cursor config)
{
    struct proto_field device = proto_find(config, CONFIG_DEVICE);
    struct proto_field lora = proto_find(config, CONFIG_LORA);
    if (device.number)
        report->rebroadcast_mode = proto_value(device.bytes, DEVICE_REBROADCAST_MODE);
    if (lora.number)
        read_lora(report, lora.bytes);
}

static void read_channel(struct node_report *report, struct cursor message)
{
    uint32_t index = proto_value(message, CHANNEL_INDEX), role = proto_value(message, CHANNEL_ROLE);
    struct cursor settings = proto_bytes(message, CHANNEL_SETTINGS);
    struct cursor name = proto_bytes(settings, SETTINGS_NAME);
    if (index >= MESH_CHANNELS || role > CHANNEL_SECONDARY || name.left >= MESH_NAME_SIZE)
        return;
    struct node_channel *channel = &report->channels[index];
    *channel = (struct node_channel){.role = (enum channel_role)role,
                                     .key_size = proto_bytes(settings, SETTINGS_KEY).left,
                                     .has_uplink = proto_value(settings, SETTINGS_UPLINK)};
    if (name.left > 0)
        memcpy(channel->name, name.at, name.left);
}

static void read_part(struct node_report *report, struct proto_field part)
{
    if (part.number == FROM_MY_INFO)
        *report = (struct node_report){.number = proto_value(part.bytes, MY_INFO_NUMBER)};
    else if (part.number == FROM_METADATA)
        report->firmware = scan_version(proto_bytes(part.bytes, METADATA_VERSION));
    else if (part.number == FROM_CONFIG)
        read_config(report, part.bytes);
    else if (part.number == FROM_CHANNEL)
        read_channel(report, part.bytes);
    else if (part.number == FROM_NODE_INFO &&
             proto_value(part.bytes, NODE_NUMBER) == report->number)
        report->is_licensed = proto_value(proto_bytes(part.bytes, NODE_USER), USER_IS_LICENSED);
}

/* ---- Packets --------------------------------------------------------------------------------- */

static bool read_packet(struct cursor packet, struct module_reply *reply)
{
    struct cursor data = proto_bytes(packet, PACKET_DECODED);
    uint32_t rssi = proto_value(packet, PACKET_RSSI), snr = proto_value(packet, PACKET_SNR);
    if (proto_value(data, DATA_PORT) != PRIVATE_PORT ||
        !reply_with_frame(reply, proto_bytes(data, DATA_PAYLOAD)))
        return false;
    struct radio_frame *frame = &reply->frame;
    frame->channel = (int32_t)proto_value(packet, PACKET_CHANNEL);
    frame->has_rssi = frame->has_snr = rssi != 0;
    frame->rssi_dbm = (int)min64(max64((int32_t)rssi, -255), 255);
    frame->snr_db = (int)proto_float_times(snr, 1);
    return true;
}

static const char *trouble_of(uint32_t result)
{
    switch (result) {
    case QUEUED:
        return NULL;
    case NO_CHANNEL:
        return "The node no longer has the party's channel, so nothing is sent.";
    case OVER_DUTY:
        return "The node refuses to send, since it has used up its region's duty cycle; its own "
               "traffic counts too. karst tries again every minute.";
    case QUEUE_FULL:
        return NODE_QUEUE_IS_FULL;
    case SENDING_OFF:
        return "The node refuses to send: sending has been switched off, or its region unset.";
    default:
        return "The node refused a frame. If that goes on, restart it.";
    }
}

/* The answer to a heartbeat is a status with no id. */
static void read_status(struct cursor status, struct module_reply *reply)
{
    uint32_t result = proto_value(status, STATUS_RESULT), id = proto_value(status, STATUS_ID);
    if (id == 0) {
        *reply =
            (struct module_reply){.kind = REPLY_IDENTITY, .module = &modules[MODULE_MESHTASTIC]};
        return;
    }
    enum reply_kind kind = result == QUEUED       ? REPLY_OK
                           : result == QUEUE_FULL ? REPLY_BUSY
                           : result == OVER_DUTY  ? REPLY_OVER_DUTY
                                                  : REPLY_ERROR;
    *reply = (struct module_reply){.kind = kind, .frame.id = id, .trouble = trouble_of(result)};
}

static bool read_message(struct node_report *report, struct cursor message,
                         struct module_reply *reply)
{
    struct proto_field field, part = {0};
    while (proto_next(&message, &field))
        part = field;
    if (message.failed || !proto_is_whole(part.bytes))
        return false;
    switch (part.number) {
    case FROM_PACKET:
        return read_packet(part.bytes, reply);
    case FROM_QUEUE_STATUS:
        read_status(part.bytes, reply);
        return true;
    case FROM_REBOOTED:
        *reply = (struct module_reply){.kind = REPLY_RESTARTED};
        return true;
    case FROM_COMPLETE:
        *reply = (struct module_reply){.kind = REPLY_REPORT};
        return part.value == WITHOUT_NODE_LIST && report->has_radio;
    default:
        read_part(report, part);
        *reply = (struct module_reply){.kind = REPLY_PROGRESS};
        return part.number > FROM_PACKET && part.number != FROM_LOG_RECORD;
    }
}

static bool parse(struct reply_parser *parser, uint8_t byte, struct module_reply *reply)
{
    return framing_take(parser, &framing, byte, read_message, reply);
}

/* These bytes wake the node, and four lots use up any frame that was left half written. */
#define WAKE_16 "\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3\xc3"
#define WAKE WAKE_16 WAKE_16 WAKE_16 WAKE_16 WAKE_16 WAKE_16 WAKE_16 WAKE_16
/* Its nonce is left out: with a nonce of 1 the node would transmit. */
#define HEARTBEAT "\x94\xc3\x00\x02\x3a\x00"

const struct module_driver meshtastic_driver = {
    .put_frame = put_frame,
    .parse = parse,
    .identify = MODULE_COMMAND(HEARTBEAT "\r\n"),
    .shutdown = MODULE_COMMAND("\x94\xc3\x00\x02\x20\x01"), /* so that its Bluetooth comes back */
    .confirms_send = true,
    .query = MODULE_COMMAND(WAKE "\x94\xc3\x00\x04\x18\xac\x9e\x04"),
    .query_warning =
        "A Meshtastic node gives its unread messages to whoever connects, so those "
        "that are waiting, and those that come during play, will not reach your phone.",
    .read_report = meshtastic_radio,
    .poll = MODULE_COMMAND(HEARTBEAT), /* a session ends after 15 silent minutes */
    .poll_s = 300,
};
