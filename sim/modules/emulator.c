#include "sim/modules/emulator.h"

static const struct firmware *const firmwares[MODULE_COUNT] = {
    [MODULE_WAVESHARE] = &waveshare_firmware,
    [MODULE_RNODE] = &rnode_firmware,
    [MODULE_RYLR998] = &rylr_firmware,
    [MODULE_RYLR896] = &rylr_firmware,
};

void sky_init(struct sky *sky, int node_count, const struct radio *radio,
              const struct quirks *quirks, uint64_t seed, int64_t now_us)
{
    channel_init(&sky->channel, node_count, radio, seed);
    sky->quirks = *quirks;
    sky->dice = dice_open(dice_key(seed, DICE_RADIO), 1);
    sky->trace = NULL;
    for (int i = 0; i < node_count; i++) {
        sky->nodes[i] = (struct sky_node){.board = {.firmware = firmwares[radio->module->id],
                                                    .quirks = &sky->quirks,
                                                    .now_us = now_us,
                                                    .low_band = radio->frequency_hz < 500000000,
                                                    .tuning = *radio}};
        sky->nodes[i].board.firmware->factory(&sky->nodes[i].board);
        sky_plug(sky, i);
    }
}

void sky_unplug(struct sky *sky, int node)
{
    struct board *board = &sky->nodes[node].board;
    sky->nodes[node].plugged = sky->nodes[node].booting = board->radio_on = false;
    sky->nodes[node].backoff_us = 0;
    board->ram = (struct board_memory){0};
    board->output_size = 0;
}

void sky_plug(struct sky *sky, int node)
{
    struct board *board = &sky->nodes[node].board;
    sky_unplug(sky, node);
    sky->nodes[node].plugged = true;
    sky->nodes[node].booting = !sky->quirks.of[QUIRK_MUTE];
    board->ram.dead_until_us = board->now_us + sky->quirks.of[QUIRK_BOOT_MS] * MILLISECOND_US;
}

void sky_port_opened(struct sky *sky, int node)
{
    struct board *board = &sky->nodes[node].board;
    if (sky->quirks.of[QUIRK_BOOT_MS]) {
        sky_plug(sky, node);
        board_print(board, "\xe0\xc0\x1crst:0x1 (POWERON_RESET),boot:0x13\r\nload:0x3fff0030");
    }
    if (board->firmware == &waveshare_firmware)
        board->ram.to_lose = sky->quirks.of[QUIRK_WARM_UP];
}

static bool awake(const struct sky *sky, const struct sky_node *node)
{
    return node->plugged && !node->booting && !sky->quirks.of[QUIRK_MUTE] &&
           node->board.now_us >= node->board.ram.dead_until_us;
}

void sky_write(struct sky *sky, int node, const uint8_t *bytes, size_t size)
{
    struct board *board = &sky->nodes[node].board;
    if (awake(sky, &sky->nodes[node]))
        board->firmware->read(board, bytes, size);
}

static void retune(struct sky *sky)
{
    for (int i = 0; i < sky->channel.node_count; i++)
        if (!seats_have(sky->channel.sending, i))
            channel_tune(&sky->channel, i, &sky->nodes[i].board.tuning);
}

/* With carrier sense: a free channel, two slots and up to fourteen more, and still a free one. */
static bool may_send(struct sky *sky, int from)
{
    struct sky_node *node = &sky->nodes[from];
    int64_t now_us = node->board.now_us, slot_us = node->board.slot_us;
    int64_t free_us = channel_free_at(&sky->channel, from, now_us);
    if (slot_us == 0 || (node->backoff_us && free_us == now_us))
        return true;
    node->backoff_us = free_us + (2 + karst_below(&sky->dice, 15)) * slot_us;
    return false;
}

static void begin_packet(struct sky *sky, int from)
{
    struct sky_node *node = &sky->nodes[from];
    struct board *board = &node->board;
    retune(sky);
    if (!may_send(sky, from))
        return;
    node->on_air = board->ram.queue[0];
    node->on_air.sender = board->address;
    for (int i = 1; i < board->ram.queued; i++)
        board->ram.queue[i - 1] = board->ram.queue[i];
    if (--board->ram.queued == 0)
        node->backoff_us = 0; /* until then the queue goes out back to back */
    size_t size = node->on_air.size + board->header_bytes + sky->quirks.of[QUIRK_EXTRA_BYTES];
    int64_t airtime_us = lora_airtime_us(&board->lora, size);
    channel_send(&sky->channel, from, board->now_us, airtime_us);
    node->packets++;
    node->airtime_us += airtime_us;
}

static void end_packet(struct sky *sky, int from)
{
    struct sky_node *sender = &sky->nodes[from];
    const struct firmware *firmware = sender->board.firmware;
    struct packet *packet = &sender->on_air;
    retune(sky);
    unsigned reached = channel_finish(&sky->channel, from), heard = 0;
    bool warming_up = sender->board.ram.to_lose > 0;
    sender->board.ram.to_lose -= warming_up;
    for (int to = 0; to < sky->channel.node_count && awake(sky, sender) && !warming_up; to++) {
        struct board *board = &sky->nodes[to].board;
        if (to == from || !awake(sky, &sky->nodes[to]) || !board->radio_on ||
            board->network != sender->board.network)
            continue;
        packet->rssi_dbm = channel_rssi_dbm(&sky->channel, from, to);
        packet->snr_db = channel_snr_db(&sky->channel, from, to);
        heard |= reached & seat_bit(to);
        if (seats_have(reached, to))
            firmware->heard(board, packet);
        else if (firmware->missed)
            firmware->missed(board);
    }
    if (firmware->sent && awake(sky, sender))
        firmware->sent(&sender->board);
    if (sky->trace)
        sky->trace(sky, from, heard);
}

static void end_boot(struct sky *sky, int node)
{
    sky->nodes[node].booting = false;
    sky->nodes[node].board.firmware->boot(&sky->nodes[node].board);
}

static void ring_timer(struct sky *sky, int node)
{
    struct board *board = &sky->nodes[node].board;
    board->ram.timer_us = 0;
    board->firmware->timer(board);
}

struct event {
    int64_t at_us;
    void (*happen)(struct sky *sky, int node);
    int node;
};

static void consider(struct event *first, bool pending, struct event event)
{
    if (pending && event.at_us < first->at_us)
        *first = event;
}

static struct event next_event(const struct sky *sky)
{
    struct event first = {.at_us = INT64_MAX};
    for (int i = 0; i < sky->channel.node_count; i++) {
        const struct sky_node *node = &sky->nodes[i];
        const struct board_memory *ram = &node->board.ram;
        bool sending = seats_have(sky->channel.sending, i);
        consider(&first, sending, (struct event){sky->channel.nodes[i].end_us, end_packet, i});
        consider(&first, node->booting, (struct event){ram->dead_until_us, end_boot, i});
        consider(&first, ram->timer_us != 0, (struct event){ram->timer_us, ring_timer, i});
        consider(&first, !sending && ram->queued > 0 && node->board.radio_on,
                 (struct event){most(ram->queue[0].ready_us, node->backoff_us), begin_packet, i});
    }
    return first;
}

int64_t sky_advance(struct sky *sky, int64_t now_us)
{
    for (;;) {
        struct event event = next_event(sky);
        for (int i = 0; i < sky->channel.node_count; i++) {
            struct board *board = &sky->nodes[i].board;
            board->now_us = most(board->now_us, least(event.at_us, now_us));
        }
        if (!event.happen || event.at_us > now_us)
            return event.at_us;
        event.happen(sky, event.node);
    }
}
