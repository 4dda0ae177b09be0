#include "core/radio/follow.h"

#include <stdlib.h>

#include "core/text.h"

enum {
    USEFUL_FRAME = 64,
    SLACK_HZ = 1 * KHZ, /* a node keeps its frequency in a float, and may report it this far off */
};

/* Whether the centre of either channel lies inside the other. */
static bool shares_air(const struct radio *radio, int32_t hz, int32_t bandwidth_hz)
{
    return hz && abs(radio->frequency_hz - hz) < max64(radio->bandwidth_hz, bandwidth_hz) / 2;
}

static bool is_on_usual_slot(const struct radio *radio, const struct mesh_preset *preset)
{
    return shares_air(radio, mesh_usual_hz(radio->region, preset), preset->bandwidth_hz);
}

/* Most Meshtastic nodes are on the default preset's slot, and any signal there takes their air. */
static bool is_public(const struct radio *radio)
{
    if (radio->region)
        return is_on_usual_slot(radio, &mesh_presets[0]) ||
               (radio->preset && is_on_usual_slot(radio, radio->preset));
    const struct meshcore_default *usual = meshcore_default_in(radio->band);
    return usual && shares_air(radio, usual->frequency_hz, radio->bandwidth_hz);
}

void follow_limits(struct radio *radio)
{
    radio->is_public = is_public(radio);
    int64_t permille = radio->band->duty_permille;
    permille = min64(permille, radio->region ? radio->region->band.duty_permille : 1000);
    radio->duty_permille = (int)min64(permille, radio->is_public ? PUBLIC_DUTY_PERMILLE : 1000);
    radio->dwell_ms = radio->band->dwell_ms;
    if (radio_max_frame(radio) < USEFUL_FRAME)
        radio->dwell_ms = 0;
}

/* ---- What was asked for ---------------------------------------------------------------------- */

enum karst_status follow_check_flags(const struct radio *asked, struct karst_error *error)
{
    const struct module *module = asked->module;
    if (module->id != MODULE_MESHTASTIC && (asked->preset || asked->channel[0]))
        return fail(error, KARST_REFUSED,
                    "--%s is for Meshtastic, and not for the %s; leave it out",
                    asked->preset ? "preset" : "channel", module->title);
    if (!module->is_node && asked->firmware != RADIO_UNSET)
        return fail(error, KARST_REFUSED,
                    "--firmware is for Meshtastic and MeshCore; leave it out");
    if (!module->is_node && asked->coding != RADIO_UNSET && asked->coding != 5)
        return fail(error, KARST_REFUSED,
                    "the %s is always set to a coding rate of 4/5; leave --cr out", module->title);
    return KARST_OK;
}

/* The first flag that the node contradicts, or NULL. */
static const char *contradicted(const struct radio *asked, const struct radio *node)
{
    const struct {
        const char *flag;
        int asked, found, slack;
    } numbers[] = {
        {"freq", asked->frequency_hz, node->frequency_hz, SLACK_HZ},
        {"bw", asked->bandwidth_hz, node->bandwidth_hz, 0},
        {"sf", asked->sf, node->sf, 0},
        {"cr", asked->coding, node->coding, 0},
        {"firmware", asked->firmware, node->firmware, 0},
        {"power", radio_is_complete(asked) ? RADIO_UNSET : asked->power_dbm, node->power_dbm, 0},
    };
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (numbers[i].asked != RADIO_UNSET &&
            abs(numbers[i].asked - numbers[i].found) > numbers[i].slack)
            return numbers[i].flag;
    return asked->preset && asked->preset != node->preset ? "preset" : NULL;
}

/* The band that a node's channel is in, or NULL. A Meshtastic node's region tells which country's
 * rules apply, so there only the band that is akin to it counts, or in Europe any of Europe's. */
static const struct band *band_of(const struct radio *node)
{
    const struct mesh_region *region = node->region;
    const struct band *akin = NULL;
    if (region && (!region->akin_to || band_find(region->akin_to, &akin, NULL) != KARST_OK))
        return NULL;
    if (region && band_holds(&region->band, node->frequency_hz, 0))
        return akin;
    for (const struct band *band = bands; band < bands + BAND_COUNT; band++) {
        bool counts = !akin || band == akin || (akin->is_european && band->is_european);
        if (counts && band_holds(band, node->frequency_hz, 0))
            return band;
    }
    return NULL;
}

/* A named band counts for a channel outside it only if the table has no better one. */
static enum karst_status choose_band(struct radio *node, const struct band *named,
                                     struct karst_error *error)
{
    const struct band *found = band_of(node);
    if (!named && !node->region) {
        band_refuse_none(error);
        error_prefix(error, "it is a %s on %s MHz", node->module->title,
                     DECIMAL(node->frequency_hz, MHZ));
        return KARST_REFUSED;
    }
    if (named && found && found != named && !band_holds(named, node->frequency_hz, 0))
        return fail(error, KARST_REFUSED,
                    "the node is on %s MHz, which is in %s and not in %s, and karst changes "
                    "nothing on a node; give --band %s",
                    DECIMAL(node->frequency_hz, MHZ), found->name, named->name, found->name);
    node->band = named ? named : found ? found : &node->region->band;
    return KARST_OK;
}

/* ---- Outside the table ----------------------------------------------------------------------- */

static void next_item(struct karst_text *list)
{
    karst_say(list, "%s", list->length ? "; " : "");
}

static void list_departures(struct karst_text *list, const struct radio *radio)
{
    const struct band *band = radio->band;
    if (radio->region && band == &radio->region->band) {
        karst_say(list, "it has no band for this region and frequency");
        return;
    }
    if (!band_holds(band, radio->frequency_hz, radio->bandwidth_hz)) {
        karst_say(list, "the channel does not lie wholly inside ");
        band_say(list, band);
    }
    if (radio->bandwidth_hz < band->min_bandwidth_hz) {
        next_item(list);
        karst_say(list, "%s wants a fixed channel to be %d kHz wide", band->name,
                  band->min_bandwidth_hz / KHZ);
    }
    if (radio->dwell_ms != band->dwell_ms) {
        next_item(list);
        karst_say(list, "%s allows %d ms a packet", band->name, band->dwell_ms);
    }
    if (radio->power_dbm > band_legal_dbm(band, radio->antenna_cdbi)) {
        next_item(list);
        band_say_cap(list, band, radio->antenna_cdbi);
    }
}

static void caution_of_departures(struct karst_text *cautions, const struct radio *radio)
{
    char departures[400];
    struct karst_text list = TEXT(departures);
    list_departures(&list, radio);
    if (list.length > 0)
        karst_say(cautions,
                  "The node's settings are outside karst's table: %s. They are yours to choose, "
                  "and karst follows them.\n",
                  departures);
}

enum karst_status follow_node(struct radio *radio, struct radio node, struct karst_text *cautions,
                              struct karst_error *error)
{
    if (node.sf < 5 || node.sf > 12 || node.coding < 5 || node.coding > 8 ||
        node.bandwidth_hz < 7 * KHZ || node.bandwidth_hz > 2 * MHZ || node.frequency_hz < 0)
        return fail(error, KARST_REFUSED,
                    "the %s reports radio settings that LoRa does not have; set them in its app",
                    node.module->title);
    if (follow_check_flags(radio, error) != KARST_OK)
        return KARST_REFUSED;
    bool is_again = radio_is_complete(radio);
    if (is_again)
        node.band = radio->band;
    else if (choose_band(&node, radio->band, error) != KARST_OK)
        return KARST_REFUSED;
    node.antenna_cdbi = radio->antenna_cdbi == RADIO_UNSET ? DIPOLE_CDBI : radio->antenna_cdbi;
    follow_limits(&node);

    char found[200];
    struct karst_text line = TEXT(found);
    radio_describe(&line, &node);
    karst_say(&line, ", firmware %d.%d", node.firmware / 100, node.firmware % 100);
    const char *flag = contradicted(radio, &node);
    if (is_again && (flag || node.duty_permille != radio->duty_permille))
        return fail(error, KARST_REFUSED,
                    "the node's settings have changed, to %s; set them back, or start karst again",
                    found);
    if (flag)
        return fail(error, KARST_REFUSED,
                    "--%s disagrees with the node, which is %s; karst changes nothing on a node, "
                    "so leave the flag out or set the node in its app",
                    flag, found);
    if (!is_again)
        caution_of_departures(cautions, &node);
    *radio = node;
    return KARST_OK;
}
