#include "core/radio/mesh_plan.h"

#include <string.h>

#include "core/text.h"

/* The common ones come first, since a spreading factor alone chooses the first that has it. */
const struct mesh_preset mesh_presets[MESH_PRESET_COUNT] = {
    {"LongFast", 0, 11, 250 * KHZ, 5, false},  {"MediumSlow", 3, 10, 250 * KHZ, 5, false},
    {"MediumFast", 4, 9, 250 * KHZ, 5, false}, {"ShortSlow", 5, 8, 250 * KHZ, 5, false},
    {"ShortFast", 6, 7, 250 * KHZ, 5, false},  {"ShortTurbo", 8, 7, 500 * KHZ, 5, false},
    {"LongTurbo", 9, 11, 500 * KHZ, 8, false}, {"LongMod", 7, 11, 125 * KHZ, 8, false},
    {"LongSlow", 1, 12, 125 * KHZ, 8, false},  {"LiteFast", 10, 9, 125 * KHZ, 5, true},
    {"LiteSlow", 11, 10, 125 * KHZ, 5, true},  {"NarrowFast", 12, 7, 62500, 6, true},
    {"NarrowSlow", 13, 8, 62500, 6, true},     {"TinyFast", 14, 7, 15625, 5, true},
    {"TinySlow", 15, 8, 15625, 6, true},       {"MediumTurbo", 16, 9, 500 * KHZ, 5, true},
};

enum karst_status mesh_preset_find(const char *typed, const struct mesh_preset **preset,
                                   struct karst_error *error)
{
    /* The apps write LONG_FAST and "Long Fast". */
    char joined[64] = "";
    for (size_t size = 0; *typed && size + 1 < sizeof joined; typed++)
        if (!strchr(" _-", *typed))
            joined[size++] = *typed;
    struct guess guess = {.typed = joined};
    for (size_t i = 0; i < COUNT(mesh_presets); i++) {
        if (guess_offer(&guess, mesh_presets[i].name)) {
            *preset = &mesh_presets[i];
            return KARST_OK;
        }
    }
    return guess_refuse(&guess, "preset", error);
}

const struct mesh_preset *mesh_preset_numbered(int64_t number, int firmware)
{
    for (size_t i = 0; i < COUNT(mesh_presets); i++)
        if (mesh_presets[i].number == number &&
            (!mesh_presets[i].is_new || firmware >= MESHTASTIC_SIGNS))
            return &mesh_presets[i];
    return &mesh_presets[0];
}

#define RANGE(its_name, low_khz, high_khz, permille) \
    .band = {its_name, KHZ * (low_khz), KHZ * (high_khz), .duty_permille = (permille)}

static const struct mesh_region regions[] = {
    {1, RANGE("US", 902000, 928000, 1000), "us915"},
    {2, RANGE("EU_433", 433000, 434000, 100), "eu433"},
    {3, RANGE("EU_868", 869400, 869650, 100), "eu869"},
    {4, RANGE("CN", 470000, 510000, 1000)},
    {5, RANGE("JP", 920500, 923500, 1000), "as923"},
    {6, RANGE("ANZ", 915000, 928000, 1000), "au915"},
    {7, RANGE("KR", 920000, 923000, 1000)},
    {8, RANGE("TW", 920000, 925000, 1000)},
    {9, RANGE("RU", 868700, 869200, 1000)},
    {10, RANGE("IN", 865000, 867000, 1000), "in865"},
    {11, RANGE("NZ_865", 864000, 868000, 1000)},
    {12, RANGE("TH", 920000, 925000, 100)},
    {14, RANGE("UA_433", 433000, 434700, 100)},
    {15, RANGE("UA_868", 868000, 868600, 10)},
    {16, RANGE("MY_433", 433000, 435000, 1000)},
    {17, RANGE("MY_919", 919000, 924000, 1000)},
    {18, RANGE("SG_923", 917000, 925000, 1000)},
    {19, RANGE("PH_433", 433000, 434700, 1000)},
    {20, RANGE("PH_868", 868000, 869400, 1000)},
    {21, RANGE("PH_915", 915000, 918000, 1000)},
    {22, RANGE("ANZ_433", 433050, 434790, 1000)},
    {23, RANGE("KZ_433", 433075, 434775, 1000)},
    {24, RANGE("KZ_863", 863000, 868000, 1000)},
    {25, RANGE("NP_865", 865000, 868000, 1000)},
    {26, RANGE("BR_902", 902000, 907500, 1000)},
    {29, RANGE("EU_866", 865600, 867600, 25), "eu868", 400 * KHZ, 37500},
    {32, RANGE("EU_N_868", 869400, 869650, 100), "eu869", 0, 10400, 1},
};

const struct mesh_region *mesh_region_numbered(int64_t number)
{
    static const struct mesh_region unknown = {-1, RANGE("unknown-region", 0, 0, 10)};
    for (size_t i = 0; i < COUNT(regions); i++)
        if (regions[i].number == number)
            return &regions[i];
    return &unknown;
}

/* The regions with margins are new in 2.8, and take presets of their own. */
const struct mesh_region *mesh_region_in(const struct band *band)
{
    for (size_t i = 0; i < COUNT(regions); i++)
        if (regions[i].akin_to && strcmp(regions[i].akin_to, band->name) == 0 &&
            regions[i].margin_hz == 0)
            return &regions[i];
    return NULL;
}

static int32_t slot_width_hz(const struct mesh_region *region, int32_t bandwidth_hz)
{
    return region->gap_hz + 2 * region->margin_hz + bandwidth_hz;
}

int mesh_slot_count(const struct mesh_region *region, int32_t bandwidth_hz)
{
    int32_t span_hz = region->band.high_hz - region->band.low_hz + region->gap_hz;
    return bandwidth_hz > 0 ? span_hz / slot_width_hz(region, bandwidth_hz) : 0;
}

int32_t mesh_slot_hz(const struct mesh_region *region, int32_t bandwidth_hz, int64_t slot,
                     const char *name)
{
    int count = mesh_slot_count(region, bandwidth_hz);
    if (count == 0)
        return 0;
    uint32_t hash = 5381;
    for (; *name; name++)
        hash = hash * 33 + (uint8_t)*name;
    slot = slot ? slot : region->usual_slot;
    int32_t index = (int32_t)((slot ? slot - 1 : hash) % count);
    return region->band.low_hz + region->margin_hz + bandwidth_hz / 2 +
           index * slot_width_hz(region, bandwidth_hz);
}

int32_t mesh_usual_hz(const struct mesh_region *region, const struct mesh_preset *preset)
{
    return mesh_slot_hz(region, preset->bandwidth_hz, 0, preset->name);
}

const struct meshcore_default *meshcore_default_in(const struct band *band)
{
    static const struct meshcore_default defaults[] = {{"eu869", 869618 * KHZ, 8},
                                                       {"us915", 910525 * KHZ, 7}};
    for (size_t i = 0; i < COUNT(defaults); i++)
        if (strcmp(defaults[i].band, band->name) == 0)
            return &defaults[i];
    return NULL;
}
