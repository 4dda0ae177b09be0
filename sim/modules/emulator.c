#include "sim/modules/emulator.h"

static const struct firmware *const firmwares[MODULE_COUNT] = {
    [MODULE_WAVESHARE] = &waveshare_firmware,   [MODULE_RNODE] = &rnode_firmware,
    [MODULE_RYLR998] = &rylr_firmware,          [MODULE_RYLR896] = &rylr_firmware,
    [MODULE_MESHTASTIC] = &meshtastic_firmware, [MODULE_MESHCORE] = &meshcore_firmware,
};

void emulator_init(struct emulator *emulator, int node_count, const struct radio *radio,
                   const struct quirks *quirks, uint64_t seed, int64_t now_us)
{
    emulator->hosted = node_count;
    emulator->chatter_us = now_us;
    node_count += quirks->of[QUIRK_STRANGERS_MS] > 0;
    channel_init(&emulator->channel, node_count, radio, seed);
    emulator->quirks = *quirks;
    emulator->dice = karst_dice_open(karst_dice_key(seed, DICE_RADIO), 1);
    emulator->trace = NULL;
    for (int i = 0; i < node_count; i++) {
        emulator->nodes[i] =
            (struct emulator_node){.device = {.firmware = firmwares[radio->module->id],
                                              .quirks = &emulator->quirks,
                                              .dice = &emulator->dice,
                                              .index = i,
                                              .now_us = now_us,
                                              .low_band = radio->frequency_hz < 500000000,
                                              .tuning = *radio}};
        emulator->nodes[i].device.firmware->factory(&emulator->nodes[i].device);
        emulator_plug(emulator, i);
    }
}

void emulator_unplug(struct emulator *emulator, int node)
{
    struct emulated_module *device = &emulator->nodes[node].device;
    emulator->nodes[node].plugged = emulator->nodes[node].booting = device->radio_on = false;
    emulator->nodes[node].backoff_us = 0;
    device->ram = (struct module_ram){0};
    device->output_size = 0;
}

void emulator_plug(struct emulator *emulator, int node)
{
    struct emulated_module *device = &emulator->nodes[node].device;
    emulator_unplug(emulator, node);
    emulator->nodes[node].plugged = true;
    emulator->nodes[node].booting = !emulator->quirks.of[QUIRK_MUTE];
    device->ram.dead_until_us =
        device->now_us + emulator->quirks.of[QUIRK_BOOT_MS] * MILLISECOND_US;
}

void emulator_port_opened(struct emulator *emulator, int node)
{
    struct emulated_module *device = &emulator->nodes[node].device;
    if (emulator->quirks.of[QUIRK_BOOT_MS]) {
        emulator_plug(emulator, node);
        emulated_print(device, "\xe0\xc0\x1crst:0x1 (POWERON_RESET),boot:0x13\r\nload:0x3fff0030");
    }
    if (device->firmware == &waveshare_firmware)
        device->ram.to_lose = emulator->quirks.of[QUIRK_WARM_UP];
}

static bool awake(const struct emulator *emulator, const struct emulator_node *node)
{
    return node->plugged && !node->booting && !emulator->quirks.of[QUIRK_MUTE] &&
           node->device.now_us >= node->device.ram.dead_until_us;
}

void emulator_write(struct emulator *emulator, int node, const uint8_t *bytes, size_t size)
{
    struct emulated_module *device = &emulator->nodes[node].device;
    if (awake(emulator, &emulator->nodes[node]))
        device->firmware->read(device, bytes, size);
}

static void retune(struct emulator *emulator)
{
    for (int i = 0; i < emulator->channel.node_count; i++)
        if (!seats_have(emulator->channel.sending, i))
            channel_tune(&emulator->channel, i, &emulator->nodes[i].device.tuning);
}

/* With carrier sense, the channel must be free when the firmware's wait ends. */
static bool may_send(struct emulator *emulator, int from)
{
    struct emulator_node *node = &emulator->nodes[from];
    struct emulated_module *device = &node->device;
    int64_t free_us = channel_free_at(&emulator->channel, from, device->now_us);
    if (!device->firmware->send_at || (node->backoff_us && free_us == device->now_us))
        return true;
    struct contention load = channel_contention(&emulator->channel, from, device->now_us);
    node->backoff_us = device->firmware->send_at(
        device, &(struct carrier){free_us, load.own_percent, load.channel_percent});
    return node->backoff_us == device->now_us;
}

static void begin_packet(struct emulator *emulator, int from)
{
    struct emulator_node *node = &emulator->nodes[from];
    struct emulated_module *device = &node->device;
    retune(emulator);
    if (!may_send(emulator, from))
        return;
    node->on_air = device->ram.queue[0];
    node->on_air.sender = device->address;
    emulated_dequeue(device, 0);
    bool goes_on = device->empties_queue || node->on_air.part == PACKET_FIRST_HALF;
    if (device->ram.queued == 0 || !goes_on)
        node->backoff_us = 0;
    size_t size = node->on_air.size + device->header_bytes + emulator->quirks.of[QUIRK_EXTRA_BYTES];
    int64_t airtime_us = lora_airtime_us(&device->lora, size);
    channel_send(&emulator->channel, from, device->now_us, airtime_us);
    node->packets++;
    node->airtime_us += airtime_us;
    device->last_airtime_us = airtime_us;
}

static void end_packet(struct emulator *emulator, int from)
{
    struct emulator_node *sender = &emulator->nodes[from];
    const struct firmware *firmware = sender->device.firmware;
    struct lora_packet *packet = &sender->on_air;
    retune(emulator);
    unsigned reached = channel_finish(&emulator->channel, from), received = 0;
    bool warming_up = sender->device.ram.to_lose > 0;
    sender->device.ram.to_lose -= warming_up;
    for (int to = 0; to < emulator->channel.node_count && awake(emulator, sender) && !warming_up;
         to++) {
        struct emulated_module *device = &emulator->nodes[to].device;
        if (to == from || !awake(emulator, &emulator->nodes[to]) || !device->radio_on ||
            device->network != sender->device.network)
            continue;
        packet->rssi_dbm = channel_rssi_dbm(&emulator->channel, from, to);
        packet->snr_db = channel_snr_db(&emulator->channel, from, to);
        received |= reached & seat_bit(to);
        if (seats_have(reached, to))
            firmware->received(device, packet);
        else if (firmware->missed)
            firmware->missed(device);
    }
    if (firmware->sent && awake(emulator, sender))
        firmware->sent(&sender->device);
    if (emulator->trace)
        emulator->trace(emulator, from, received);
}

static void end_boot(struct emulator *emulator, int node)
{
    emulator->nodes[node].booting = false;
    emulator->nodes[node].device.firmware->boot(&emulator->nodes[node].device);
}

static void fire_timer(struct emulator *emulator, int node)
{
    struct emulated_module *device = &emulator->nodes[node].device;
    device->ram.timer_us = 0;
    device->firmware->timer(device);
}

static void chatter(struct emulator *emulator, int node)
{
    struct emulated_module *device = &emulator->nodes[node].device;
    uint32_t gap_ms = karst_below(&emulator->dice, 2 * emulator->quirks.of[QUIRK_STRANGERS_MS]);
    emulator->chatter_us = device->now_us + (1 + gap_ms) * MILLISECOND_US;
    device->output_size = 0;
    if (awake(emulator, &emulator->nodes[node]))
        device->firmware->chatter(device);
}

struct emulator_event {
    int64_t at_us;
    void (*happen)(struct emulator *emulator, int node);
    int node;
};

static void consider(struct emulator_event *first, bool pending, struct emulator_event event)
{
    if (pending && event.at_us < first->at_us)
        *first = event;
}

static struct emulator_event next_event(const struct emulator *emulator)
{
    struct emulator_event first = {.at_us = INT64_MAX};
    for (int i = 0; i < emulator->channel.node_count; i++) {
        const struct emulator_node *node = &emulator->nodes[i];
        const struct module_ram *ram = &node->device.ram;
        bool sending = seats_have(emulator->channel.sending, i);
        consider(&first, sending,
                 (struct emulator_event){emulator->channel.nodes[i].end_us, end_packet, i});
        consider(&first, node->booting, (struct emulator_event){ram->dead_until_us, end_boot, i});
        consider(&first, ram->timer_us != 0, (struct emulator_event){ram->timer_us, fire_timer, i});
        consider(&first, i == emulator->hosted,
                 (struct emulator_event){emulator->chatter_us, chatter, i});
        consider(&first, !sending && ram->queued > 0 && node->device.radio_on,
                 (struct emulator_event){max64(ram->queue[0].ready_us, node->backoff_us),
                                         begin_packet, i});
    }
    return first;
}

int64_t emulator_advance(struct emulator *emulator, int64_t now_us)
{
    for (;;) {
        struct emulator_event event = next_event(emulator);
        for (int i = 0; i < emulator->channel.node_count; i++) {
            struct emulated_module *device = &emulator->nodes[i].device;
            device->now_us = max64(device->now_us, min64(event.at_us, now_us));
        }
        if (!event.happen || event.at_us > now_us)
            return event.at_us;
        event.happen(emulator, event.node);
    }
}
