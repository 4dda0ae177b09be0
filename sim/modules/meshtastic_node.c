/* Fields are given by the numbers that they have in the makers' .proto files. */
#include "sim/modules/meshtastic_node.h"

#include <stdio.h>
#include <string.h>

enum { REGION, USE_PRESET, PRESET, BANDWIDTH_KHZ, SF, CODING, OVERRIDE_HZ, POWER };
enum { SKIP_NODE_LIST = 69420, FIRST_TO_SKIP = 204, CHANNELS = 8, CONFIGS = 10, MODULES = 16 };

/* Only the regions and presets that karst can ask an emulator for. Both go by their numbers. */
static const struct {
    int low_khz, high_khz, duty_percent;
} regions[] = {
    [1] = {902000, 928000, 100}, [2] = {433000, 434000, 10},  [3] = {869400, 869650, 10},
    [5] = {920500, 923500, 100}, [6] = {915000, 928000, 100}, [10] = {865000, 867000, 100}};

static const struct {
    const char *name;
    int sf, khz, coding;
} presets[] = {[0] = {"LongFast", 11, 250, 5},   [1] = {"LongSlow", 12, 125, 8},
               [3] = {"MediumSlow", 10, 250, 5}, [4] = {"MediumFast", 9, 250, 5},
               [5] = {"ShortSlow", 8, 250, 5},   [6] = {"ShortFast", 7, 250, 5},
               [7] = {"LongMod", 11, 125, 8},    [8] = {"ShortTurbo", 7, 500, 5},
               [9] = {"LongTurbo", 11, 500, 8},  [10] = {"LiteFast", 9, 125, 5},
               [11] = {"LiteSlow", 10, 125, 5},  [12] = {"NarrowFast", 7, 62, 6},
               [13] = {"NarrowSlow", 8, 62, 6},  [16] = {"MediumTurbo", 9, 500, 5}};

uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

void meshtastic_choose_settings(struct emulated_module *device)
{
    const struct radio *radio = &device->tuning;
    int64_t *flash = device->flash;
    flash[REGION] = radio->region->number;
    flash[USE_PRESET] = radio->preset != NULL;
    flash[PRESET] = radio->preset ? radio->preset->number : 0;
    flash[BANDWIDTH_KHZ] = radio->preset ? 0 : radio->bandwidth_hz / KHZ;
    flash[SF] = radio->preset ? 0 : radio->sf;
    flash[CODING] = radio->preset && radio->coding == radio->preset->coding ? 0 : radio->coding;
    bool is_usual =
        radio->preset && radio->frequency_hz == mesh_usual_hz(radio->region, radio->preset);
    flash[OVERRIDE_HZ] = is_usual ? 0 : radio->frequency_hz;
    flash[POWER] = radio->power_dbm;
}

/* The primary channel has no name of its own, so the preset's name is hashed. */
static int32_t slot_hz(const struct emulated_module *device, int32_t bandwidth_hz)
{
    const int64_t *flash = device->flash;
    int32_t low_hz = KHZ * regions[flash[REGION]].low_khz;
    uint32_t slots = (KHZ * regions[flash[REGION]].high_khz - low_hz) / bandwidth_hz, hash = 5381;
    for (const char *at = presets[flash[PRESET]].name; *at; at++)
        hash = (hash << 5) + hash + (uint8_t)*at;
    int chosen = device->quirks->of[QUIRK_SLOT];
    return low_hz + (int32_t)((chosen ? chosen - 1U : hash) % slots) * bandwidth_hz +
           bandwidth_hz / 2;
}

void meshtastic_tune(struct emulated_module *device)
{
    const int64_t *flash = device->flash;
    struct radio *tuning = &device->tuning;
    int64_t khz = flash[USE_PRESET] ? presets[flash[PRESET]].khz : flash[BANDWIDTH_KHZ];
    tuning->bandwidth_hz = khz == 62 ? 62500 : (int32_t)khz * KHZ;
    tuning->sf = flash[USE_PRESET] ? presets[flash[PRESET]].sf : (int)flash[SF];
    tuning->frequency_hz =
        flash[OVERRIDE_HZ] ? (int32_t)flash[OVERRIDE_HZ] : slot_hz(device, tuning->bandwidth_hz);
    emulated_modulate(device, flash[CODING] ? (int)flash[CODING] : presets[flash[PRESET]].coding,
                      16);
}

uint32_t meshtastic_number(const struct emulated_module *device)
{
    return 0xa1b2c3d4 + (uint32_t)device->index;
}

int64_t meshtastic_allowance_us(const struct emulated_module *device)
{
    return HOUR_US / 100 * regions[device->flash[REGION]].duty_percent;
}

/* ---- Channels -------------------------------------------------------------------------------- */

struct emulated_channel {
    const char *name, *key;
    uint8_t hash;
};

/* Every other node has one more channel, so that the private one is at different indexes. */
static const struct emulated_channel *channel_at(const struct emulated_module *device,
                                                 int64_t index)
{
    static const struct emulated_channel primary = {"", "\x01", 0x08},
                                         town = {"town", "\x02", 0x31},
                                         private = {"karst", EMULATED_CHANNEL_KEY, 0x5a};
    int private_index = 1 + device->index % 2;
    if (index < private_index)
        return index == 0 ? &primary : &town;
    return index == private_index && device->quirks->of[QUIRK_PRIVATE_CHANNEL] ? &private : NULL;
}

uint8_t meshtastic_channel_hash(const struct emulated_module *device, int64_t index)
{
    const struct emulated_channel *channel = channel_at(device, index);
    return channel ? channel->hash : 0;
}

/* ---- The handshake --------------------------------------------------------------------------- */

static void put_text(struct buffer *message, unsigned number, const char *text)
{
    if (text[0])
        proto_put_bytes(message, number, text, strlen(text));
}

static void put_channel(const struct emulated_module *device, int index, struct buffer *out)
{
    const struct emulated_channel *channel = channel_at(device, index);
    struct buffer *settings = MESSAGE();
    put_unless_zero(out, 1, index);
    if (!channel)
        return;
    put_text(settings, 2, channel->key);
    put_text(settings, 3, channel->name);
    put_unless_zero(settings, 5, device->quirks->of[QUIRK_UPLINK]);
    put_message(out, 2, settings);
    proto_put_varint(out, 3, index == 0 ? 1 : 2);
}

static void put_lora(const struct emulated_module *device, struct buffer *lora)
{
    const int64_t *flash = device->flash;
    const int *quirks = device->quirks->of;
    put_unless_zero(lora, 1, flash[USE_PRESET]);
    put_unless_zero(lora, 2, flash[PRESET]);
    put_unless_zero(lora, 3, flash[BANDWIDTH_KHZ]);
    put_unless_zero(lora, 4, flash[SF]);
    put_unless_zero(lora, 5, flash[CODING]);
    put_unless_zero(lora, 7, quirks[QUIRK_NO_REGION] ? 0 : flash[REGION]);
    put_unless_zero(lora, 8, 3);
    put_unless_zero(lora, 9, !quirks[QUIRK_TX_OFF]);
    put_unless_zero(lora, 10, flash[POWER]);
    put_unless_zero(lora, 11, quirks[QUIRK_SLOT]);
    if (flash[OVERRIDE_HZ])
        proto_put_fixed32(lora, 14, float_bits((float)((double)flash[OVERRIDE_HZ] / MHZ)));
}

static void put_config(const struct emulated_module *device, int index, struct buffer *out)
{
    enum { DEVICE = 1, NETWORK = 4, LORA = 6, BLUETOOTH, SECURITY, ROUTER = 2 };
    int kind = index + 1, mode = device->quirks->of[QUIRK_REBROADCAST];
    struct buffer *section = MESSAGE();
    if (kind == DEVICE) {
        put_unless_zero(section, 1, mode == 5 ? ROUTER : 0);
        put_unless_zero(section, 6, mode);
    } else if (kind == NETWORK) {
        put_text(section, 4, EMULATED_WIFI_PASSWORD);
    } else if (kind == LORA) {
        put_lora(device, section);
    } else if (kind == BLUETOOTH) {
        proto_put_varint(section, 3, EMULATED_PIN);
    } else if (kind == SECURITY) {
        put_text(section, 2, EMULATED_NODE_KEY);
    }
    put_message(out, kind, section);
}

static void put_node(uint32_t number, bool is_licensed, struct buffer *out)
{
    struct buffer *user = MESSAGE(), *position = MESSAGE();
    char id[16];
    snprintf(id, sizeof id, "!%08x", (unsigned)number);
    put_text(user, 1, id);
    put_text(user, 2, "Emulated node");
    put_unless_zero(user, 6, is_licensed);
    proto_put_fixed32(position, 1, EMULATED_LATITUDE);
    proto_put_varint(out, 1, number);
    put_message(out, 2, user);
    put_message(out, 3, position);
}

static void put_own_node(const struct emulated_module *device, int index, struct buffer *out)
{
    (void)index;
    put_node(meshtastic_number(device), device->quirks->of[QUIRK_LICENSED], out);
}

/* Some of the others are licensed, which says nothing of this node. */
static void put_other_node(const struct emulated_module *device, int index, struct buffer *out)
{
    (void)device;
    put_node(0x1000 + (uint32_t)index, index % 2, out);
}

static void put_my_info(const struct emulated_module *device, int index, struct buffer *out)
{
    (void)index;
    proto_put_varint(out, 1, meshtastic_number(device));
}

static void put_metadata(const struct emulated_module *device, int index, struct buffer *out)
{
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d.emulated", device->tuning.firmware / 100,
             device->tuning.firmware % 100, index);
    put_text(out, 1, version);
}

static void put_module_config(const struct emulated_module *device, int index, struct buffer *out)
{
    (void)device;
    if (index < 13)
        put_message(out, index + 1, MESSAGE());
}

bool meshtastic_handshake(const struct emulated_module *device, int step, uint32_t nonce,
                          struct buffer *from_radio)
{
    bool skips = nonce == SKIP_NODE_LIST && device->tuning.firmware >= FIRST_TO_SKIP;
    const struct {
        unsigned field;
        int count;
        void (*put)(const struct emulated_module *device, int index, struct buffer *out);
    } parts[] = {
        {3, 1, put_my_info},
        {17, 1, NULL},
        {4, 1, put_own_node},
        {13, 1, put_metadata},
        {19, device->tuning.firmware >= 208, NULL},
        {10, CHANNELS, put_channel},
        {5, CONFIGS, put_config},
        {9, MODULES, put_module_config},
        {4, skips ? 0 : device->quirks->of[QUIRK_NODE_LIST], put_other_node},
    };
    for (size_t i = 0; i < COUNT(parts); step -= parts[i++].count) {
        if (step >= parts[i].count)
            continue;
        struct buffer *part = MESSAGE();
        if (parts[i].put)
            parts[i].put(device, step, part);
        put_message(from_radio, parts[i].field, part);
        return true;
    }
    proto_put_varint(from_radio, 7, nonce);
    return false;
}
