/* Collisions, capture and the preamble rule follow LoRaSim (Bor et al. 2016), and path loss the
 * example of ns-3's LoRaWAN module. Fades are a Gilbert-Elliott chain that steps with time and not
 * with packets, so that waiting one out is worth what it is on a real channel. */
#include "sim/network/channel.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { CAPTURE_DB = 6, NOISE_FIGURE_DB = 6, CLEAN_SYMBOLS = 5, MAX_SNR_DB = 12 };

static double path_loss_db(double metres)
{
    return 7.7 + 37.6 * log10(fmax(metres, 1));
}

void channel_init(struct channel *channel, int node_count, const struct radio *radio, uint64_t seed)
{
    assert(node_count <= CHANNEL_MAX_NODES);
    *channel = (struct channel){.capture = true,
                                .node_count = node_count,
                                .load = LOAD_OF_CHANNEL,
                                .dice = karst_dice_open(karst_dice_key(seed, DICE_RADIO), 0)};
    double loss_db = path_loss_db(200);
    for (int from = 0; from < node_count; from++) {
        channel_tune(channel, from, radio);
        channel->nodes[from].load = LOAD_OF_SENDER;
        for (int to = 0; to < node_count; to++)
            channel->path_loss_db[from][to] = loss_db;
    }
}

void channel_tune(struct channel *channel, int node, const struct radio *radio)
{
    struct channel_node *tuned = &channel->nodes[node];
    struct lora lora = radio_lora(radio);
    tuned->frequency_hz = radio->frequency_hz;
    tuned->bandwidth_hz = radio->bandwidth_hz;
    tuned->sf = radio->sf;
    tuned->power_dbm = radio->power_dbm;
    tuned->noise_dbm = -174 + 10 * log10(radio->bandwidth_hz) + NOISE_FIGURE_DB;
    tuned->sensitivity_dbm = tuned->noise_dbm - 7.5 - 2.5 * (radio->sf - 7);
    tuned->spare_preamble_us = (lora.preamble - CLEAN_SYMBOLS) * lora_symbol_us(&lora);
}

void channel_set_distance(struct channel *channel, int a, int b, double metres)
{
    channel->path_loss_db[a][b] = channel->path_loss_db[b][a] = path_loss_db(metres);
}

void channel_cut(struct channel *channel, int from, int to, bool cut)
{
    unsigned *set = &channel->nodes[from].cut;
    *set = cut ? *set | seat_bit(to) : *set & ~seat_bit(to);
}

static double power_at(const struct channel *channel, int from, int to)
{
    if (seats_have(channel->nodes[from].cut, to))
        return -HUGE_VAL;
    return channel->nodes[from].power_dbm - channel->path_loss_db[from][to];
}

/* Within 30 kHz at a bandwidth of 125 kHz, and so on. */
static bool share_channel(const struct channel_node *a, const struct channel_node *b)
{
    int64_t reach_hz = max64(a->bandwidth_hz, b->bandwidth_hz) * 6 / 25;
    return a->sf == b->sf && abs(a->frequency_hz - b->frequency_hz) <= reach_hz;
}

bool channel_reaches(const struct channel *channel, int from, int to)
{
    const struct channel_node *sender = &channel->nodes[from], *receiver = &channel->nodes[to];
    return from != to && share_channel(sender, receiver) &&
           sender->bandwidth_hz == receiver->bandwidth_hz &&
           power_at(channel, from, to) >= receiver->sensitivity_dbm;
}

static void overlap(struct channel *channel, int first, int second)
{
    struct channel_node *early = &channel->nodes[first], *late = &channel->nodes[second];
    early->deaf |= seat_bit(second);
    late->deaf |= seat_bit(first);
    if (!share_channel(early, late))
        return;
    if (channel->capture && early->end_us <= late->start_us + late->spare_preamble_us)
        return;
    double margin_db = channel->capture ? CAPTURE_DB : HUGE_VAL;
    for (int to = 0; to < channel->node_count; to++) {
        if (seats_have(early->cut | late->cut, to))
            continue;
        double lead_db = power_at(channel, first, to) - power_at(channel, second, to);
        if (lead_db < margin_db)
            early->collided |= seat_bit(to);
        if (-lead_db < margin_db)
            late->collided |= seat_bit(to);
    }
}

void channel_send(struct channel *channel, int from, int64_t now_us, int64_t airtime_us)
{
    assert(!seats_have(channel->sending, from));
    struct channel_node *sender = &channel->nodes[from];
    sender->start_us = now_us;
    sender->end_us = now_us + airtime_us;
    sender->deaf = sender->collided = 0;
    load_add(&sender->load, now_us, airtime_us);
    load_add(&channel->load, now_us, airtime_us);
    FOR_EACH_SEAT (other, channel->sending)
        if (channel->nodes[other].end_us > now_us)
            overlap(channel, other, from);
    channel->sending |= seat_bit(from);
}

static bool happens(struct channel *channel, double chance)
{
    return chance > 0 && (double)(karst_dice_bits(&channel->dice) >> 11) * 0x1p-53 < chance;
}

/* The chain is only looked at when a packet ends. Between two looks, its memory of the last state
 * decays towards the long-run share. */
static bool faded(struct channel *channel, int a, int b, int64_t now_us)
{
    double share = channel->fade_share;
    if (share <= 0 || channel->fade_us <= 0)
        return false;
    struct channel_fade *fade = &channel->fades[min64(a, b)][max64(a, b)];
    double memory_us = (double)channel->fade_us * (1 - share);
    double memory = fade->known_us ? exp((double)(fade->known_us - now_us) / memory_us) : 0;
    fade->faded = happens(channel, share + (fade->faded - share) * memory);
    fade->known_us = now_us;
    return fade->faded;
}

unsigned channel_finish(struct channel *channel, int from)
{
    assert(seats_have(channel->sending, from));
    channel->sending &= ~seat_bit(from);
    const struct channel_node *sender = &channel->nodes[from];
    unsigned heard = 0;
    for (int to = 0; to < channel->node_count; to++) {
        if (!channel_reaches(channel, from, to))
            continue;
        if (seats_have(sender->deaf, to))
            channel->counts.deaf++;
        else if (seats_have(sender->collided, to))
            channel->counts.collided++;
        else if (faded(channel, from, to, sender->end_us))
            channel->counts.faded++;
        else if (happens(channel, channel->loss))
            channel->counts.lost++;
        else
            heard |= seat_bit(to);
    }
    channel->counts.heard += seats_count(heard);
    return heard;
}

int64_t channel_free_at(const struct channel *channel, int node, int64_t now_us)
{
    int64_t free_us = now_us;
    FOR_EACH_SEAT (from, channel->sending)
        if (channel_reaches(channel, from, node))
            free_us = max64(free_us, channel->nodes[from].end_us);
    return free_us;
}

struct contention channel_contention(const struct channel *channel, int node, int64_t now_us)
{
    return (struct contention){.own_percent = load_percent(&channel->nodes[node].load, now_us),
                               .channel_percent = load_percent(&channel->load, now_us)};
}

int channel_rssi_dbm(const struct channel *channel, int from, int to)
{
    return (int)lround(channel->nodes[from].power_dbm - channel->path_loss_db[from][to]);
}

/* A LoRa chip's estimate levels off for strong signals. */
int channel_snr_db(const struct channel *channel, int from, int to)
{
    long snr_db = lround(channel_rssi_dbm(channel, from, to) - channel->nodes[to].noise_dbm);
    return (int)min64(snr_db, MAX_SNR_DB);
}
