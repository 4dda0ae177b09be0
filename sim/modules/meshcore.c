/* An emulated MeshCore companion, in its USB or Wi-Fi build. It has no contacts and no channels,
 * takes no settings, and sends only raw data with an empty path. */
#include <stdio.h>
#include <string.h>

#include "core/bytes.h"
#include "sim/modules/emulated_module.h"

enum meshcore_command {
    APP_START = 1,
    NEXT_MESSAGE = 10,
    DEVICE_QUERY = 22,
    SEND_RAW_DATA = 25,
    GET_STATISTICS = 56,
};
enum { UNSUPPORTED = 1, TABLE_FULL = 3, BUFFERS = 16, REMEMBERED = 160, LARGEST_BODY = 176 };
enum { RAW_AND_DIRECT = 15 * 4 + 2, ADVERT_AND_FLOOD = 4 * 4 + 1 };

#define BODY() BUFFER((uint8_t[PACKET_MAX + 4]){0})

static size_t largest_body(const struct emulated_module *device)
{
    return device->tuning.firmware <= 115 ? 172 : LARGEST_BODY;
}

/* What does not fit a frame is lost without a word. */
static void tell_host(struct emulated_module *device, const struct buffer *body)
{
    if (body->size > largest_body(device))
        return;
    emulated_write(device, (uint8_t[]){'>', (uint8_t)body->size, 0}, 3);
    emulated_write(device, body->data, body->size);
}

static void put_padded(struct buffer *body, const char *text, size_t size)
{
    char padded[40] = "";
    snprintf(padded, sizeof padded, "%s", text);
    put_bytes(body, padded, size);
}

static int protocol_level(int firmware)
{
    return firmware >= 116 ? 13 : firmware >= 113 ? firmware - 104 : firmware >= 110 ? 8 : 7;
}

static void put_device_info(const struct emulated_module *device, struct buffer *answer)
{
    int firmware = device->tuning.firmware, level = protocol_level(firmware);
    char version[32];
    snprintf(version, sizeof version, "v%d.%d.0", firmware / 100, firmware % 100);
    put_bytes(answer, (uint8_t[]){13, (uint8_t)level, 350 / 2, 40}, 4);
    put_fixed(answer, EMULATED_PIN, 4);
    put_padded(answer, "14 Aug 2026", 12);
    put_padded(answer, "Emulated", 40);
    put_padded(answer, version, 20);
    put_fixed(answer, 0, (level >= 9) + (level >= 10));
}

static void put_self_info(const struct emulated_module *device, struct buffer *answer)
{
    const struct radio *tuning = &device->tuning;
    put_bytes(answer, (uint8_t[]){5, 1, (uint8_t)tuning->power_dbm, 22}, 4);
    put_bytes(answer, EMULATED_NODE_KEY, 32);
    put_fixed(answer, EMULATED_LATITUDE, 4);
    put_fixed(answer, 0, 8); /* its longitude and preferences */
    put_fixed(answer, tuning->frequency_hz / KHZ - device->quirks->of[QUIRK_KHZ_LOW], 4);
    put_fixed(answer, tuning->bandwidth_hz, 4);
    put_u8(answer, tuning->sf);
    put_u8(answer, tuning->coding);
    put_bytes(answer, "emulated", 8);
}

static void put_statistics(const struct emulated_module *device, struct buffer *answer)
{
    put_bytes(answer, (uint8_t[]){24, 0}, 2);
    put_fixed(answer, 4100, 2);
    put_fixed(answer, (device->now_us - device->ram.node.boot_us) / SECOND_US, 4);
    put_fixed(answer, 0, 2);
    put_u8(answer, device->ram.queued);
}

static void put_next_message(struct emulated_module *device, struct buffer *answer)
{
    put_u8(answer, device->unread > 0 ? 8 : 10);
    if (device->unread == 0)
        return;
    device->unread--;
    put_fixed(answer, 0, 7); /* its channel, path, type and time */
    put_bytes(answer, "see you at six", 14);
}

/* Whether it has had this content before, which it now has. */
static bool is_duplicate(struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    return recent_has(&device->ram.node.from_air, REMEMBERED, short_hash(0, bytes, size)) &&
           device->quirks->of[QUIRK_DUPLICATES];
}

static void queue_packet(struct emulated_module *device, unsigned type, const void *payload,
                         size_t size)
{
    struct buffer packet = BODY();
    put_u8(&packet, type);
    put_u8(&packet, 0);
    put_bytes(&packet, payload, size);
    is_duplicate(device, packet.data, packet.size);
    emulated_queue(device, packet.data, packet.size);
}

static void execute(struct emulated_module *device, const uint8_t *body, size_t size)
{
    struct buffer answer = BODY();
    bool is_raw = body[0] == SEND_RAW_DATA && size >= 2 + 4 && body[1] == 0;
    if (body[0] == DEVICE_QUERY && size >= 2) {
        put_device_info(device, &answer);
    } else if (body[0] == APP_START && size >= 8) {
        put_self_info(device, &answer);
    } else if (body[0] == GET_STATISTICS && size >= 2 && body[1] == 0 &&
               device->tuning.firmware >= 111) {
        put_statistics(device, &answer);
    } else if (body[0] == NEXT_MESSAGE) {
        put_next_message(device, &answer);
    } else if (is_raw && emulated_has_room(device, BUFFERS)) {
        queue_packet(device, RAW_AND_DIRECT, body + 2, size - 2);
        put_u8(&answer, 0);
    } else {
        put_bytes(&answer, (uint8_t[]){1, is_raw ? TABLE_FULL : UNSUPPORTED}, 2);
    }
    tell_host(device, &answer);
}

/* It reads all that a length announces, however long that takes, and keeps what fits. */
static void read_host(struct emulated_module *device, const uint8_t *bytes, size_t size)
{
    struct module_ram *ram = &device->ram;
    for (size_t i = 0; i < size; i++) {
        if (ram->input_size == 0 && bytes[i] != '<')
            continue;
        if (ram->input_size < sizeof ram->input)
            ram->input[ram->input_size] = bytes[i];
        size_t length = load_fixed(ram->input + 1, 2);
        if (++ram->input_size < 3 + length)
            continue;
        ram->input_size = 0;
        if (length > 0)
            execute(device, ram->input + 3, min64((int64_t)length, (int64_t)largest_body(device)));
    }
}

static struct buffer begin_push(struct buffer body, unsigned code, const struct lora_packet *heard)
{
    put_bytes(&body,
              (uint8_t[]){(uint8_t)code, (uint8_t)(4 * heard->snr_db), (uint8_t)heard->rssi_dbm},
              3);
    return body;
}

static void received(struct emulated_module *device, const struct lora_packet *heard)
{
    struct buffer log = begin_push(BODY(), 0x88, heard), raw = begin_push(BODY(), 0x84, heard);
    put_bytes(&log, heard->bytes, heard->size);
    if (device->quirks->of[QUIRK_RX_LOG])
        tell_host(device, &log);
    if (is_duplicate(device, heard->bytes, heard->size) || heard->bytes[0] != RAW_AND_DIRECT)
        return;
    put_u8(&raw, 0xff);
    put_bytes(&raw, heard->bytes + 2, heard->size - 2);
    tell_host(device, &raw);
}

/* An advert, or another program's raw data with what looks like a frame in it. */
static void chatter(struct emulated_module *device)
{
    uint8_t payload[] = "........>\x02\x00\x01\x03";
    store_fixed(payload, karst_dice_bits(device->dice), 8);
    queue_packet(device, payload[0] % 2 ? RAW_AND_DIRECT : ADVERT_AND_FLOOD, payload,
                 sizeof payload - 1);
}

/* It has no wait before a first try, and after 4 s of trying it sends regardless. */
static int64_t send_at(struct emulated_module *device, const struct carrier *carrier)
{
    int64_t now_us = device->now_us;
    if (now_us < device->ram.busy_until_us)
        return device->ram.busy_until_us;
    if (carrier->free_us == now_us || now_us > device->ram.queue[0].ready_us + 4 * SECOND_US)
        return now_us;
    return now_us + (1 + karst_below(device->dice, 3)) * (120 * MILLISECOND_US);
}

static void sent(struct emulated_module *device)
{
    if (device->tuning.firmware <= 114)
        device->ram.busy_until_us = device->now_us + device->last_airtime_us;
}

/* Its owner has set it as `tuning` says. */
static void factory(struct emulated_module *device)
{
    device->unread = device->quirks->of[QUIRK_BACKLOG];
}

static void boot(struct emulated_module *device)
{
    bool is_long = device->tuning.firmware >= 116 && device->tuning.sf <= 8;
    emulated_modulate(device, device->tuning.coding, is_long ? 32 : 16);
    device->radio_on = true;
    device->ram.node.boot_us = device->now_us;
}

const struct firmware meshcore_firmware = {.factory = factory,
                                           .boot = boot,
                                           .read = read_host,
                                           .received = received,
                                           .sent = sent,
                                           .send_at = send_at,
                                           .chatter = chatter};
