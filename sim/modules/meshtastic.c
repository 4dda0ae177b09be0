/* An emulated Meshtastic node: its stream, its session and its packets. It takes no admin messages,
 * sends nothing of its own, retransmits nothing, and knows nothing of direct messages.
 *
 * On the air a packet is 16 bytes of head (to, from, id, hop limit, the channel's hash, and two
 * unused) and then a Data message. That is not encrypted here: the hash alone says who can read it.
 * Fields are given by the numbers that they have in the makers' .proto files. */
#include <string.h>

#include "sim/modules/meshtastic_node.h"

#define EVERYBODY UINT32_C(0xffffffff)
#define STEP_US (2 * MILLISECOND_US) /* between two frames of the handshake */
#define ALERT_US (2 * SECOND_US)     /* for which it watches its port after any input */
#define SESSION_US (900 * SECOND_US)
#define MINUTE_US (60 * SECOND_US)

enum { START1 = 0x94, START2 = 0xc3, MAX_MESSAGE = 512, MAX_PAYLOAD = 233, QUEUE = 16 };
enum { AT_TO = 0, AT_FROM = 4, AT_ID = 8, AT_HOPS = 12, AT_HASH = 13, HEAD = 16 };
enum { TEXT_PORT = 1, POSITION_PORT = 3, ROUTING_PORT = 5, PRIVATE_PORT = 256 };
enum { NO_SUCH_CHANNEL = 6, TOO_LARGE = 7, DUTY_CYCLE = 9, NO_ROOM = 32, DISABLED = 34 };
enum { OWN_HOPS = 3, HOST_IDS = 20, SIGNATURE = 64 };

/* ---- To the host ----------------------------------------------------------------------------- */

/* A name in UTF-8 can hold both of the bytes that start a frame. */
static void log_text(struct emulated_module *device)
{
    int level = device->quirks->of[QUIRK_LOG_TEXT];
    bool is_stopped = device->tuning.firmware >= 208 && device->ram.node.host_us;
    if (level == 0 || is_stopped || device->is_on_tcp)
        return;
    emulated_print(device, "\x1b[34mDEBUG\x1b[0m | ??:??:?? 7 [Router] -> %s",
                   level == 1 ? "done\r\n" : "\xc3\x94\xc3\xa9 \xe2\x80\x94");
}

static void tell_host(struct emulated_module *device, const struct buffer *from_radio)
{
    uint8_t head[] = {START1, START2, (uint8_t)(from_radio->size >> 8), (uint8_t)from_radio->size};
    log_text(device);
    emulated_write(device, head, sizeof head);
    emulated_write(device, from_radio->data, from_radio->size);
}

static void tell_part(struct emulated_module *device, unsigned field, const struct buffer *part)
{
    struct buffer *from_radio = MESSAGE();
    put_message(from_radio, field, part);
    tell_host(device, from_radio);
}

static bool in_session(const struct emulated_module *device)
{
    return device->ram.node.is_configured && device->now_us < device->ram.node.host_us + SESSION_US;
}

static void tell_queue_status(struct emulated_module *device, int result, uint32_t id)
{
    struct buffer *status = MESSAGE();
    put_unless_zero(status, 1, result);
    put_unless_zero(status, 2, QUEUE - device->ram.queued);
    put_unless_zero(status, 3, QUEUE);
    put_unless_zero(status, 4, id);
    tell_part(device, 11, status);
}

static struct buffer *put_data(struct buffer *data, unsigned port, const void *payload, size_t size)
{
    proto_put_varint(data, 1, port);
    proto_put_bytes(data, 2, payload, size);
    return data;
}

/* A packet that has not come over the air. */
static void tell_data(struct emulated_module *device, uint32_t from, const struct buffer *data)
{
    struct buffer *packet = MESSAGE();
    proto_put_fixed32(packet, 1, from);
    proto_put_fixed32(packet, 2, meshtastic_number(device));
    put_message(packet, 4, data);
    proto_put_fixed32(packet, 6, (uint32_t)karst_dice_bits(device->dice));
    tell_part(device, 2, packet);
}

static void tell_refusal(struct emulated_module *device, int reason, uint32_t id)
{
    static const char words[] = "The duty cycle is used up.";
    struct buffer *notification = MESSAGE(), *routing = MESSAGE(), *data = MESSAGE();
    proto_put_varint(notification, 1, id);
    proto_put_bytes(notification, 4, words, sizeof words - 1);
    if (reason == DUTY_CYCLE)
        tell_part(device, 16, notification);
    proto_put_varint(routing, 3, reason);
    proto_put_fixed32(put_data(data, ROUTING_PORT, routing->data, routing->size), 6, id);
    tell_data(device, meshtastic_number(device), data);
}

static void continue_handshake(struct emulated_module *device)
{
    struct node_ram *node = &device->ram.node;
    struct buffer *from_radio = MESSAGE();
    node->is_shaking_hands = meshtastic_handshake(device, node->step++, node->nonce, from_radio);
    node->is_configured = !node->is_shaking_hands;
    tell_host(device, from_radio);
    for (; node->is_configured && device->unread > 0; device->unread--)
        tell_data(device, 0x1000, put_data(MESSAGE(), TEXT_PORT, "see you at six", 14));
}

/* ---- Sending --------------------------------------------------------------------------------- */

/* From 2.8 the packet is signed, if there is room. False if it is too large even without. */
static bool make_packet(const struct emulated_module *device, struct lora_packet *packet,
                        uint32_t id, int hops, uint8_t hash, struct buffer *data)
{
    proto_put_varint(data, 9, 0);
    if (device->tuning.firmware >= 208 && HEAD + data->size + 2 + SIGNATURE <= PACKET_MAX)
        proto_put_bytes(data, 10, (uint8_t[SIGNATURE]){0}, SIGNATURE);
    struct buffer air = BUFFER(packet->bytes);
    put_fixed(&air, EVERYBODY, 4);
    put_fixed(&air, meshtastic_number(device), 4);
    put_fixed(&air, id, 4);
    put_bytes(&air, (uint8_t[]){(uint8_t)hops, hash, 0, 0}, 4);
    put_bytes(&air, data->data, data->size);
    packet->size = air.size;
    return !air.failed;
}

/* It counts the hour in minutes, and refuses only once that is already over the limit. */
static int64_t *minute_now(struct emulated_module *device)
{
    struct node_ram *node = &device->ram.node;
    for (; node->minute < device->now_us / MINUTE_US; node->minute++)
        node->minutes_us[(node->minute + 1) % COUNT(node->minutes_us)] = 0;
    return &node->minutes_us[node->minute % COUNT(node->minutes_us)];
}

static bool is_over_duty(struct emulated_module *device)
{
    int64_t sum_us = 0;
    minute_now(device);
    for (size_t i = 0; i < COUNT(device->ram.node.minutes_us); i++)
        sum_us += device->ram.node.minutes_us[i];
    return sum_us > meshtastic_allowance_us(device);
}

static int queue_packet(struct emulated_module *device, struct cursor packet, uint32_t id)
{
    struct cursor decoded = proto_bytes(packet, 4), payload = proto_bytes(decoded, 2);
    struct buffer *data = put_data(MESSAGE(), proto_value(decoded, 1), payload.at, payload.left);
    uint8_t hash = meshtastic_channel_hash(device, proto_value(packet, 3));
    uint32_t hops = proto_value(packet, 9);
    if (hops > 7 || (hops == 0 && proto_value(packet, 10)))
        hops = OWN_HOPS;
    struct lora_packet made;
    if (!hash)
        return NO_SUCH_CHANNEL;
    if (!make_packet(device, &made, id, (int)hops, hash, data))
        return TOO_LARGE;
    if (is_over_duty(device))
        return DUTY_CYCLE;
    if (!device->radio_on || device->quirks->of[QUIRK_TX_OFF])
        return DISABLED;
    if (!emulated_has_room(device, QUEUE))
        return NO_ROOM;
    emulated_queue(device, made.bytes, made.size);
    return 0;
}

static void send_for_host(struct emulated_module *device, struct cursor packet)
{
    struct node_ram *node = &device->ram.node;
    uint32_t id = proto_value(packet, 6);
    id = id ? id : (uint32_t)karst_dice_bits(device->dice);
    if (proto_bytes(proto_bytes(packet, 4), 2).left > MAX_PAYLOAD ||
        recent_has(&node->from_host, HOST_IDS, id))
        return;
    int result = queue_packet(device, packet, id);
    if (!in_session(device))
        return;
    tell_queue_status(device, result, id);
    if (result > 0 && result < NO_ROOM)
        tell_refusal(device, result, id);
}

/* Text and positions for the whole mesh, another program's use of the private port on both of the
 * channels, with what looks like a frame in it, and a packet under a key that nobody here has. */
static void chatter(struct emulated_module *device)
{
    static const char like_a_restart[] = "\x94\xc3\x00\x02\x40\x01";
    static const struct {
        unsigned port;
        int hops, channel;
    } kinds[] = {{TEXT_PORT, 3, 0},    {POSITION_PORT, 0, 0}, {PRIVATE_PORT, 0, 0},
                 {PRIVATE_PORT, 0, 1}, {PRIVATE_PORT, 0, 2},  {TEXT_PORT, 0, 7}};
    uint32_t pick = karst_below(device->dice, COUNT(kinds));
    uint8_t hash = meshtastic_channel_hash(device, kinds[pick].channel);
    struct lora_packet made;
    make_packet(device, &made, (uint32_t)karst_dice_bits(device->dice), kinds[pick].hops,
                hash ? hash : 0x77,
                put_data(MESSAGE(), kinds[pick].port, like_a_restart, sizeof like_a_restart - 1));
    emulated_queue(device, made.bytes, made.size);
}

/* The window doubles with each fifth of the last minute for which the channel was busy. */
static int64_t send_at(struct emulated_module *device, const struct carrier *carrier)
{
    int64_t slot_ms = (lora_symbol_us(&device->lora) * 25 / 10 + 7600) / 1000;
    uint32_t window = 1U << (3 + 5 * carrier->channel_percent / 100);
    return carrier->free_us + karst_below(device->dice, window) * slot_ms * MILLISECOND_US;
}

static void sent(struct emulated_module *device)
{
    *minute_now(device) += device->last_airtime_us;
}

/* ---- From the host --------------------------------------------------------------------------- */

static void execute(struct emulated_module *device, struct cursor to_radio)
{
    struct node_ram *node = &device->ram.node;
    struct proto_field field;
    if (!proto_is_whole(to_radio) || !proto_next(&to_radio, &field))
        return;
    node->is_configured = in_session(device);
    node->host_us = device->now_us;
    if (field.number == 1) {
        send_for_host(device, field.bytes);
    } else if (field.number == 3 || field.number == 4) {
        node->is_configured = false;
        node->is_shaking_hands = field.number == 3;
        node->nonce = (uint32_t)field.value;
        node->step = 0;
    } else if (field.number == 7 && proto_value(field.bytes, 1) == 1) {
        chatter(device);
    } else if (field.number == 7 && device->quirks->of[QUIRK_HEARTBEAT]) {
        tell_queue_status(device, 0, 0);
    }
}

/* A byte that breaks the start of a frame is not looked at again, and a frame has no timeout. */
static void take_byte(struct emulated_module *device, uint8_t byte)
{
    struct module_ram *ram = &device->ram;
    size_t at = ram->input_size++;
    ram->input[at] = byte;
    size_t length = at >= 3 ? (size_t)(ram->input[2] << 8 | ram->input[3]) : 0;
    if ((at == 0 && byte != START1) || (at == 1 && byte != START2) || length > MAX_MESSAGE) {
        ram->input_size = 0;
    } else if (at == 3 + length) {
        ram->input_size = 0;
        execute(device, cursor_over(ram->input + 4, length));
    }
}

static void timer(struct emulated_module *device)
{
    struct node_ram *node = &device->ram.node;
    for (size_t i = 0; i < node->unseen_size; i++)
        take_byte(device, node->unseen[i]);
    if (node->unseen_size > 0)
        node->alert_until_us = device->now_us + ALERT_US;
    node->unseen_size = 0;
    if (node->is_shaking_hands)
        continue_handshake(device);
    device->ram.timer_us = node->is_shaking_hands ? device->now_us + STEP_US : 0;
}

/* What comes waits until the node looks at its port. */
static void read_host(struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    struct node_ram *node = &device->ram.node;
    size = (size_t)min64((int64_t)size, (int64_t)(sizeof node->unseen - node->unseen_size));
    memcpy(node->unseen + node->unseen_size, bytes, size);
    node->unseen_size += size;
    int wait_ms = device->now_us < node->alert_until_us ? 5 : device->quirks->of[QUIRK_POLL_MS];
    if (!device->ram.timer_us)
        device->ram.timer_us = device->now_us + wait_ms * MILLISECOND_US + 1;
}

/* ---- From the air ---------------------------------------------------------------------------- */

/* A client that hears a packet again does not relay it after all. */
static void cancel_relay(struct emulated_module *device, const struct lora_packet *heard)
{
    for (int i = device->ram.queued; i-- > 0;)
        if (memcmp(device->ram.queue[i].bytes, heard->bytes, AT_HOPS) == 0)
            emulated_dequeue(device, i);
}

static void deliver(struct emulated_module *device, const struct lora_packet *heard)
{
    struct cursor data = cursor_over(heard->bytes + HEAD, heard->size - HEAD);
    int index = 0, mode = device->quirks->of[QUIRK_REBROADCAST];
    while (index < 8 && meshtastic_channel_hash(device, index) != heard->bytes[AT_HASH])
        index++;
    bool has_key = index < 8;
    if (has_key ? mode == 5 && proto_value(data, 1) >= PRIVATE_PORT
                : device->tuning.firmware >= 208)
        return;
    struct buffer *packet = MESSAGE();
    proto_put_fixed32(packet, 1, (uint32_t)load_fixed(heard->bytes + AT_FROM, 4));
    proto_put_fixed32(packet, 2, (uint32_t)load_fixed(heard->bytes + AT_TO, 4));
    put_unless_zero(packet, 3, has_key ? index : heard->bytes[AT_HASH]);
    proto_put_bytes(packet, has_key ? 4 : 5, data.at, data.left);
    proto_put_fixed32(packet, 6, (uint32_t)load_fixed(heard->bytes + AT_ID, 4));
    if (heard->snr_db)
        proto_put_fixed32(packet, 8, float_bits((float)heard->snr_db));
    put_unless_zero(packet, 9, heard->bytes[AT_HOPS]);
    put_unless_zero(packet, 12, heard->rssi_dbm);
    proto_put_varint(packet, 21, 1);
    tell_part(device, 2, packet);
}

static void received(struct emulated_module *device, const struct lora_packet *heard)
{
    if (load_fixed(heard->bytes + AT_FROM, 4) == meshtastic_number(device) ||
        recent_has(&device->ram.node.from_air, 100, load_fixed(heard->bytes + AT_FROM, 8))) {
        cancel_relay(device, heard);
        return;
    }
    if (in_session(device))
        deliver(device, heard);
    bool relays = heard->bytes[AT_HOPS] > 0 && device->quirks->of[QUIRK_REBROADCAST] != 4 &&
                  !device->quirks->of[QUIRK_TX_OFF] && device->ram.queued < QUEUE;
    if (relays)
        emulated_queue(device, heard->bytes, heard->size)->bytes[AT_HOPS]--;
}

/* ---- Starting -------------------------------------------------------------------------------- */

static void factory(struct emulated_module *device)
{
    meshtastic_choose_settings(device);
    device->unread = device->quirks->of[QUIRK_BACKLOG];
}

static void boot(struct emulated_module *device)
{
    const int *quirks = device->quirks->of;
    meshtastic_tune(device);
    device->radio_on = !quirks[QUIRK_NO_REGION];
    device->ram.node.minute = device->now_us / MINUTE_US;
    *minute_now(device) = quirks[QUIRK_SPENT_S] * SECOND_US;
    for (size_t i = 0; quirks[QUIRK_HALF_FRAME] && i < 4; i++)
        take_byte(device, (uint8_t[]){START1, START2, MAX_MESSAGE >> 8, 0}[i]);
    struct buffer *rebooted = MESSAGE();
    proto_put_varint(rebooted, 8, 1);
    if (quirks[QUIRK_BOOT_FRAME] && !device->is_on_tcp)
        tell_host(device, rebooted);
}

const struct firmware meshtastic_firmware = {.factory = factory,
                                             .boot = boot,
                                             .read = read_host,
                                             .received = received,
                                             .timer = timer,
                                             .sent = sent,
                                             .send_at = send_at,
                                             .chatter = chatter};
