#include "core/radio/node_report.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"

enum { REBROADCAST_KNOWN_ONLY = 3, REBROADCAST_CORE_PORTS_ONLY = 5, SHORTEST_PRIVATE_KEY = 16 };

/* One that does not fit, as at 2.4 GHz, is not known. */
static int32_t known_hz(int64_t hz)
{
    return hz > 0 && hz <= INT32_MAX ? (int32_t)hz : 0;
}

static const char *obstacle(const struct node_report *report)
{
    if (report->region == 0)
        return "the node has no region set, so it sends nothing; choose yours in its app, under "
               "LoRa";
    if (!report->may_send)
        return "the node has sending switched off; turn on Transmit Enabled in its app, under LoRa";
    if (report->rebroadcast_mode == REBROADCAST_CORE_PORTS_ONLY)
        return "the node drops karst's packets, since its rebroadcast mode is CORE_PORTNUMS_ONLY, "
               "as a router's is by default; choose another mode in its app, under Device";
    if (report->is_licensed)
        return "the node is set to a licensed operator, and amateur rules may forbid karst's "
               "encrypted frames; use a node that is not";
    return NULL;
}

/* ---- Channels -------------------------------------------------------------------------------- */

static const struct node_channel *primary_of(const struct node_report *report)
{
    for (int i = 0; i < MESH_CHANNELS; i++)
        if (report->channels[i].role == CHANNEL_PRIMARY)
            return &report->channels[i];
    return &report->channels[0];
}

static const char *name_of(const struct node_channel *channel, const struct radio *node)
{
    return channel->name[0] ? channel->name : node->preset ? node->preset->name : MESH_CUSTOM;
}

/* A key of one byte is known to all, and a secondary channel with none borrows the primary's. */
static bool is_private(const struct node_report *report, const struct node_channel *channel)
{
    return (channel->key_size ? channel : primary_of(report))->key_size >= SHORTEST_PRIVATE_KEY;
}

/* How good a channel is for a party; 0 if it will not do. `wanted` is a name, an index or empty.
 * Two channels can have one name, and then the one that was in use is kept. */
static int merit(const struct node_report *report, int index, const struct radio *node,
                 struct guess *wanted)
{
    const struct node_channel *channel = &report->channels[index];
    const char *name = name_of(channel, node), *typed = wanted->typed;
    if (channel->role == CHANNEL_DISABLED)
        return 0;
    if (!typed[0])
        return !is_private(report, channel) ? 1 : strcmp(name, "karst") == 0 ? 3 : 2;
    bool is_like = guess_offer(wanted, name) || (typed[0] == '0' + index && !typed[1]);
    return strcmp(name, typed) == 0 ? 2 + (index == node->channel_index) : is_like;
}

static enum karst_status choose_channel(const struct node_report *report, struct radio *node,
                                        struct karst_text *cautions, struct karst_error *error)
{
    struct guess wanted = {.typed = node->channel};
    int best = 0, chosen = 0;
    for (int i = 0; i < MESH_CHANNELS; i++) {
        int its = merit(report, i, node, &wanted);
        chosen = its > best ? i : chosen;
        best = (int)max64(best, its);
    }
    node->channel_index = chosen;
    if (best == 0)
        return node->channel[0] ? guess_refuse(&wanted, "channel", error)
                                : fail(error, KARST_REFUSED, "the node has no channel switched on");
    const struct node_channel *channel = &report->channels[node->channel_index];
    snprintf(node->channel, sizeof node->channel, "%s", name_of(channel, node));
    if (!is_private(report, channel))
        karst_say(cautions,
                  "Channel %s has a public key, so the nodes around you take in the party's "
                  "packets, though they cannot read them. Share a private channel with your "
                  "friends, and karst will use it.\n",
                  SAFE(node->channel));
    if (channel->has_uplink)
        karst_say(cautions, "Channel %s has uplink on, so its packets may go to the internet.\n",
                  SAFE(node->channel));
    return KARST_OK;
}

/* ---- The radio ------------------------------------------------------------------------------- */

static void read_modulation(const struct node_report *report, struct radio *node)
{
    node->sf = report->sf;
    node->bandwidth_hz = known_hz(report->bandwidth_hz);
    node->coding = report->coding;
    if (!report->uses_preset)
        return;
    node->preset = mesh_preset_numbered(report->preset, node->firmware);
    if (node->region->band.high_hz && !mesh_slot_count(node->region, node->preset->bandwidth_hz))
        node->preset = &mesh_presets[0];
    node->sf = node->preset->sf;
    node->bandwidth_hz = node->preset->bandwidth_hz;
    if (node->coding < 5 || node->coding > 8)
        node->coding = node->preset->coding;
}

enum karst_status meshtastic_radio(const struct node_report *report, struct radio *node,
                                   struct karst_text *cautions, struct karst_error *error)
{
    if (obstacle(report))
        return fail(error, KARST_REFUSED, "%s", obstacle(report));
    /* If it gives no version, the signature is counted. */
    node->firmware = report->firmware ? report->firmware : MESHTASTIC_SIGNS;
    node->region = mesh_region_numbered(report->region);
    node->power_dbm = report->power_dbm;
    read_modulation(report, node);
    int64_t hz = report->frequency_hz;
    if (hz == 0)
        hz = mesh_slot_hz(node->region, node->bandwidth_hz, report->slot,
                          name_of(primary_of(report), node));
    node->frequency_hz = hz ? known_hz(hz + report->offset_hz) : 0;
    if (report->rebroadcast_mode == REBROADCAST_KNOWN_ONLY)
        karst_say(cautions, "The node's rebroadcast mode is KNOWN_ONLY, so it drops a friend's "
                            "packets until that friend is in its list of nodes.\n");
    return choose_channel(report, node, cautions, error);
}

enum karst_status meshcore_radio(const struct node_report *report, struct radio *node,
                                 struct karst_text *cautions, struct karst_error *error)
{
    (void)cautions, (void)error;
    node->firmware = report->firmware;
    node->frequency_hz = known_hz(report->frequency_hz);
    node->bandwidth_hz = known_hz(report->bandwidth_hz);
    node->sf = report->sf;
    node->coding = report->coding;
    node->power_dbm = report->power_dbm;
    return KARST_OK;
}
