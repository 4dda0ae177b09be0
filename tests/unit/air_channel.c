#include <math.h>

#include "core/radio/settle.h"
#include "sim/network/channel.h"
#include "tests/support/test.h"

enum { PACKET_US = 80000 };
static struct channel channel;

static struct radio start(int nodes)
{
    struct radio radio = radio_on(&bands[0], &modules[MODULE_WAVESHARE]);
    radio.power_dbm = 14;
    assert_ok(radio_settle(&radio, &test_error));
    channel_init(&channel, nodes, &radio, 7);
    return radio;
}

static unsigned alone(int from, int64_t now_us)
{
    channel_send(&channel, from, now_us, PACKET_US);
    return channel_finish(&channel, from);
}

/* Nodes 0 and 1 send, `apart_us` apart. Those who heard 0 are the high hex digit. */
static unsigned both(int64_t apart_us)
{
    channel_send(&channel, 0, 0, PACKET_US);
    channel_send(&channel, 1, apart_us, PACKET_US);
    unsigned first = channel_finish(&channel, 0);
    return first << 4 | channel_finish(&channel, 1);
}

/* Packets come as a Poisson stream, each from any idle node, to node 0. */
static double aloha_delivery(double load)
{
    enum { PACKETS = 100000 };
    start(CHANNEL_MAX_NODES);
    channel.capture = false;
    struct karst_dice dice = karst_dice_open(3, 0);
    int64_t now_us = 0;
    int delivered = 0;
    for (int i = 0; i < PACKETS; i++) {
        now_us +=
            (int64_t)(-log((karst_below(&dice, 1 << 30) + 1.0) / (1 << 30)) * PACKET_US / load);
        FOR_EACH_SEAT (node, channel.sending)
            if (channel.nodes[node].end_us <= now_us)
                delivered += seats_have(channel_finish(&channel, node), 0);
        channel_send(&channel, seats_first(~channel.sending & ~1U), now_us, PACKET_US);
    }
    return (double)delivered / PACKETS;
}

TEST(delivery_is_that_of_pure_aloha)
{
    static const double loads[] = {0.05, 0.1, 0.25, 0.5, 1};
    for (size_t i = 0; i < COUNT(loads); i++) {
        double delivery = aloha_delivery(loads[i]);
        print_message("G = %.2f: %.4f against %.4f\n", loads[i], delivery, exp(-2 * loads[i]));
        assert_near(delivery, exp(-2 * loads[i]), 0.01);
    }
}

TEST(overlaps_are_decided_at_each_receiver)
{
    start(4);
    assert_int_equal(both(PACKET_US), 0xed);
    assert_int_equal(both(PACKET_US / 2), 0x00);
    assert_int_equal(both(PACKET_US - 3000), 0xcc); /* a spare preamble, but half duplex */
    assert_int_equal(both(PACKET_US - 3100), 0x00);
    channel.path_loss_db[0][2] -= 6.1;
    channel.path_loss_db[1][3] -= 5.9;
    assert_int_equal(both(1000), 0x40);
    channel_cut(&channel, 0, 3, true);
    assert_int_equal(both(1000), 0x48);
}

TEST(range_tuning_and_one_way_links)
{
    struct radio radio = start(4);
    channel_set_distance(&channel, 0, 1, 2900);
    channel_set_distance(&channel, 0, 2, 3100);
    channel_cut(&channel, 3, 0, true);
    assert_int_equal(alone(0, 0), 0xa);
    assert_int_equal(alone(3, 0), 0x6);
    assert_int_equal(channel_rssi_dbm(&channel, 0, 1), -124);
    assert_int_equal(channel_snr_db(&channel, 0, 1), -7);
    radio.sf = 8;
    channel_tune(&channel, 3, &radio);
    channel_send(&channel, 0, 0, PACKET_US);
    assert_int_equal(channel_free_at(&channel, 1, 5), PACKET_US);
    assert_int_equal(channel_free_at(&channel, 2, 5), 5);
    assert_int_equal(channel_finish(&channel, 0), 0x2);
}

TEST(loss_and_fades_have_their_share_and_length)
{
    enum { PACKETS = 200000 };
    start(2);
    channel.loss = 0.3;
    for (int64_t i = 0; i < PACKETS; i++)
        alone(0, i * PACKET_US);
    assert_near((double)channel.counts.lost / PACKETS, 0.3, 0.005);

    start(2);
    channel.fade_share = 0.2;
    channel.fade_us = 20 * PACKET_US;
    int fades = 0;
    for (int64_t i = 0, heard = 1; i < PACKETS; i++) {
        bool hears = alone(0, i * PACKET_US);
        fades += heard && !hears;
        heard = hears;
    }
    assert_near((double)channel.counts.faded / PACKETS, 0.2, 0.02);
    assert_near((double)channel.counts.faded / fades, 20, 2);
}
