#include "core/radio/settle.h"

#include "core/radio/follow.h"
#include "core/text.h"

enum { MIN_SF = 7, MAX_BANDWIDTH_HZ = 500 * KHZ };

/* A mesh node may be narrower than the band's table says, and is then told so. */
static bool settle_bandwidth(struct radio *radio, struct karst_text *why)
{
    const struct band *band = radio->band;
    bool is_node = radio->module->is_node;
    int32_t least = is_node ? 62500 : 125 * KHZ;
    int32_t nearest = is_node ? least : (int32_t)max64(least, band->min_bandwidth_hz);
    if (radio->bandwidth_hz == RADIO_UNSET)
        radio->bandwidth_hz = nearest;
    int32_t asked = radio->bandwidth_hz;
    int64_t widest = min64(MAX_BANDWIDTH_HZ, band->high_hz - band->low_hz);
    while (2 * nearest <= widest && asked > nearest + nearest / 2)
        nearest *= 2;
    if (nearest == asked)
        return true;
    if (asked != least && asked != 125 * KHZ && asked != 250 * KHZ && asked != 500 * KHZ)
        karst_say(why, "the bandwidth is %s125, 250 or 500 kHz", is_node ? "62.5, " : "");
    else if (asked < nearest)
        karst_say(why, "%d kHz is too narrow for a fixed channel in %s", asked / KHZ, band->name);
    else
        karst_say(why, "%d kHz is wider than all of %s", asked / KHZ, band->name);
    return karst_say(why, "; the nearest allowed is --bw %s", DECIMAL(nearest, KHZ));
}

/* The channel nearest to `hz` that the module can tune and the band holds whole; 0 if none. */
static int32_t nearest_channel(const struct radio *radio, int64_t hz)
{
    const struct module *module = radio->module;
    int64_t step = module->step_hz, half = radio->bandwidth_hz / 2;
    for (size_t i = 0; i < COUNT(module->tunes); i++) {
        int64_t low = max64(radio->band->low_hz + half, module->tunes[i].low_hz);
        int64_t high = min64(radio->band->high_hz - half, module->tunes[i].high_hz);
        int64_t first = (low + step - 1) / step, last = high / step;
        if (first <= last)
            return (int32_t)(step * min64(max64((hz + step / 2) / step, first), last));
    }
    return 0;
}

static bool settle_channel(struct radio *radio, struct karst_text *why)
{
    const struct band *band = radio->band;
    bool unset = radio->frequency_hz == RADIO_UNSET;
    int64_t asked = unset ? band->centre_hz : radio->frequency_hz;
    int32_t nearest = nearest_channel(radio, asked);
    if (!nearest) {
        karst_say(why, "the %s has no channel inside ", radio->module->title);
        band_say(why, band);
        return karst_say(why, "; it takes another band or another module");
    }
    if (unset || nearest == asked) {
        radio->frequency_hz = nearest;
        return true;
    }
    if (!band_holds(band, asked, radio->bandwidth_hz)) {
        karst_say(why, "a %s kHz channel at %s MHz does not lie wholly inside ",
                  DECIMAL(radio->bandwidth_hz, KHZ), DECIMAL(asked, MHZ));
        band_say(why, band);
    } else {
        karst_say(why, "the %s tunes whole MHz only", radio->module->title);
    }
    return karst_say(why, "; the nearest legal channel is --freq %s", DECIMAL(nearest, MHZ));
}

static bool settle_sf(struct radio *radio, struct karst_text *why)
{
    if (radio->sf == RADIO_UNSET)
        radio->sf = MIN_SF;
    int highest = radio->module->max_sf[radio->bandwidth_hz / (250 * KHZ)];
    if (radio->sf < MIN_SF || radio->sf > highest)
        return karst_say(why, "at %s kHz the %s takes SF%d to SF%d; the nearest is --sf %d",
                         DECIMAL(radio->bandwidth_hz, KHZ), radio->module->title, MIN_SF, highest,
                         radio->sf < MIN_SF ? MIN_SF : highest);
    struct radio faster = *radio;
    while (faster.sf > MIN_SF && radio_max_frame(&faster) == 0)
        faster.sf--;
    if (faster.sf == radio->sf)
        return true;
    return karst_say(why,
                     "%s allows %d ms a packet, and at SF%d none is so short; try --sf %d "
                     "or lower",
                     radio->band->name, radio->band->dwell_ms, radio->sf, faster.sf);
}

/* If the antenna is not given, the power is checked for a dipole. The default power is then also
 * legal with the antenna that the module comes with, if the module goes so low. */
static bool settle_power(struct radio *radio, struct karst_text *why)
{
    const struct band *band = radio->band;
    const struct module *module = radio->module;
    bool unknown = radio->antenna_cdbi == RADIO_UNSET;
    if (unknown)
        radio->antenna_cdbi = DIPOLE_CDBI;
    int legal = band_legal_dbm(band, radio->antenna_cdbi);
    if (radio->power_dbm == RADIO_UNSET) {
        int careful = unknown ? band_legal_dbm(band, module->antenna_cdbi) : legal;
        if (band->is_european && module->ce_dbm)
            careful = (int)min64(careful, module->ce_dbm);
        radio->power_dbm = (int)max64(min64(careful, module->sure_dbm), module->min_dbm);
    }
    int nearest =
        (int)max64(min64(radio->power_dbm, min64(legal, module->max_dbm)), module->min_dbm);
    if (nearest == radio->power_dbm && nearest <= legal)
        return true;
    if (radio->power_dbm > legal || nearest > legal)
        band_say_cap(why, band, radio->antenna_cdbi);
    else
        karst_say(why, "the %s gives %d to %d dBm", module->title, module->min_dbm,
                  module->max_dbm);
    if (nearest > legal)
        return karst_say(why, ", but the %s goes no lower than %d dBm; use an antenna of less gain",
                         module->title, module->min_dbm);
    return karst_say(why, "; the nearest allowed is --power %d", nearest);
}

static bool settle_plain(struct radio *radio, struct karst_text *why)
{
    radio->coding = 5;
    radio->duty_permille = radio->band->duty_permille;
    radio->dwell_ms = radio->band->dwell_ms;
    return settle_bandwidth(radio, why) && settle_channel(radio, why) && settle_sf(radio, why) &&
           settle_power(radio, why);
}

/* ---- Mesh nodes as their owners would have them ---------------------------------------------- */

static void default_to(int *setting, int value)
{
    if (*setting == RADIO_UNSET)
        *setting = value;
}

static bool suits(const struct radio *radio, const struct mesh_preset *preset)
{
    return (radio->sf == RADIO_UNSET || radio->sf == preset->sf) &&
           (radio->bandwidth_hz == RADIO_UNSET || radio->bandwidth_hz == preset->bandwidth_hz);
}

/* It has the first preset that suits what was asked for, and that preset's usual slot. */
static bool default_meshtastic(struct radio *radio, struct karst_text *why)
{
    default_to(&radio->firmware, MESHTASTIC_RELEASED);
    radio->region = mesh_region_in(radio->band);
    if (!radio->region)
        return karst_say(why, "Meshtastic's European region is at 869.5 MHz; give --band eu869");
    for (size_t i = 0; i < MESH_PRESET_COUNT && !radio->preset; i++)
        if (!mesh_presets[i].is_new && suits(radio, &mesh_presets[i]))
            radio->preset = &mesh_presets[i];
    const struct mesh_preset *preset = radio->preset ? radio->preset : &mesh_presets[0];
    if (radio->preset && !suits(radio, preset))
        return karst_say(why, "%s is SF%d at %s kHz; leave out --sf and --bw, or else --preset",
                         preset->name, preset->sf, DECIMAL(preset->bandwidth_hz, KHZ));
    if (preset->is_new && radio->firmware < MESHTASTIC_SIGNS)
        return karst_say(why, "%s needs --firmware 2.8", preset->name);
    default_to(&radio->sf, preset->sf);
    default_to(&radio->bandwidth_hz, preset->bandwidth_hz);
    default_to(&radio->coding, preset->coding);
    if (!mesh_slot_count(radio->region, radio->bandwidth_hz))
        return karst_say(why, "%s kHz is wider than all of %s; choose another preset or --bw",
                         DECIMAL(radio->bandwidth_hz, KHZ), radio->region->band.name);
    if (!settle_bandwidth(radio, why))
        return false;
    int32_t usual_hz = mesh_slot_hz(radio->region, radio->bandwidth_hz, 0,
                                    radio->preset ? preset->name : MESH_CUSTOM);
    default_to(&radio->frequency_hz, usual_hz);
    return radio->frequency_hz == usual_hz || settle_channel(radio, why);
}

static bool default_meshcore(struct radio *radio, struct karst_text *why)
{
    const struct meshcore_default *usual = meshcore_default_in(radio->band);
    default_to(&radio->firmware, MESHCORE_RELEASED);
    default_to(&radio->coding, 5);
    default_to(&radio->sf, usual ? usual->sf : 8);
    if (!settle_bandwidth(radio, why))
        return false;
    if (usual && band_holds(radio->band, usual->frequency_hz, radio->bandwidth_hz))
        default_to(&radio->frequency_hz, usual->frequency_hz);
    return settle_channel(radio, why);
}

static bool settle_node(struct radio *radio, struct karst_text *why)
{
    bool is_meshtastic = radio->module->id == MODULE_MESHTASTIC;
    radio->dwell_ms = 0;
    if (!(is_meshtastic ? default_meshtastic(radio, why) : default_meshcore(radio, why)) ||
        !settle_sf(radio, why) || !settle_power(radio, why))
        return false;
    follow_limits(radio);
    return true;
}

enum karst_status radio_settle(struct radio *radio, struct karst_error *error)
{
    struct karst_error reason;
    struct karst_text why = TEXT(reason.message);
    struct radio settled = *radio;
    if (!radio->band)
        return band_refuse_none(error);
    if (follow_check_flags(radio, error) != KARST_OK)
        return KARST_REFUSED;
    if (!(radio->module->is_node ? settle_node(&settled, &why) : settle_plain(&settled, &why)))
        return fail(error, KARST_REFUSED, "%s", reason.message);
    *radio = settled;
    return KARST_OK;
}
