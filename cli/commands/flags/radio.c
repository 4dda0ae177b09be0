#include "cli/commands/flags/radio.h"

#include <string.h>

#include "core/number.h"

const struct flag radio_flags[] = {
    {"band", "NAME", "the rules to keep to: eu868, eu869, eu433, us915, au915, as923 or in865", 0},
    {"module", "NAME",
     "the kind of module: waveshare, rnode, rylr998, rylr896, meshtastic or meshcore", 0},
    {"sf", "N", "the spreading factor, from 7 (fastest, the default) to 12 (farthest)", 0},
    {"bw", "KHZ",
     "the bandwidth: 125, 250 or 500 (default: the band's narrowest); on a mesh node also 62.5", 0},
    {"freq", "MHZ", "the centre of the channel (default: the band's own)", 0},
    {"power", "DBM", "the power into the antenna (default: the most that is safely legal)", 0},
    {"antenna-dbi", "N", "the antenna's gain, which counts towards the power cap (default 2.15)",
     0},
    {"preset", "NAME", "a Meshtastic node's preset, such as LongFast or ShortFast", 0},
    {"cr", "N", "a mesh node's coding rate: 5 to 8, for 4/5 to 4/8", 0},
    {"firmware", "VERSION", "a mesh node's version, such as 2.8 or 1.14, on which airtime depends",
     0},
    {0},
};

/* A node that is simulated needs a band too, and Europe's meshes are in eu869. */
static enum karst_status read_names(struct radio *radio, const struct args *args,
                                    struct karst_error *error)
{
    const char *band = args_text(args, "band"), *module = args_text(args, "module");
    const char *preset = args_text(args, "preset");
    if (module && module_find(module, &radio->module, error) != KARST_OK)
        return KARST_REFUSED;
    if (!band && radio->band && radio->module->is_node)
        band = "eu869";
    if (band && band_find(band, &radio->band, error) != KARST_OK)
        return KARST_REFUSED;
    return preset ? mesh_preset_find(preset, &radio->preset, error) : KARST_OK;
}

static enum karst_status read_firmware(struct radio *radio, const char *typed,
                                       struct karst_error *error)
{
    if (typed && !(radio->firmware = scan_version(cursor_over(typed, strlen(typed)))))
        return fail(error, KARST_REFUSED, "--firmware: '%.40s' is not a version, such as 2.8",
                    typed);
    return KARST_OK;
}

enum karst_status radio_read_flags(struct radio *radio, const struct args *args,
                                   struct karst_error *error)
{
    if (read_names(radio, args, error) || read_firmware(radio, args_text(args, "firmware"), error))
        return KARST_REFUSED;

    /* The bounds only keep the arithmetic safe: radio_settle() knows what is allowed. */
    const struct {
        const char *name;
        int *value;
        int places, min, max;
        const char *wanted;
    } numbers[] = {
        {"sf", &radio->sf, 0, 0, 99, "a whole number from 7 to 12"},
        {"cr", &radio->coding, 0, 5, 8, "5, 6, 7 or 8, for a rate of 4/5 to 4/8"},
        {"bw", &radio->bandwidth_hz, 3, 0, 2000000, "a number of kHz: 125, 250 or 500"},
        {"freq", &radio->frequency_hz, 6, 0, 2000000000, "a number of MHz, such as 867 or 869.525"},
        {"power", &radio->power_dbm, 0, -99, 99, "a whole number of dBm, such as 14"},
        {"antenna-dbi", &radio->antenna_cdbi, 2, -2000, 4000,
         "a number of dBi from -20 to 40, such as 2.15 or 6"},
    };
    for (size_t i = 0; i < COUNT(numbers); i++) {
        const char *typed = args_text(args, numbers[i].name);
        int64_t number = *numbers[i].value;
        if (typed && number_decimal(typed, numbers[i].places, numbers[i].min, numbers[i].max,
                                    &number, NULL) != KARST_OK)
            return fail(error, KARST_REFUSED, "--%s: '%.40s' is not %s", numbers[i].name, typed,
                        numbers[i].wanted);
        *numbers[i].value = (int)number;
    }
    return KARST_OK;
}

const struct flag link_flags[] = {
    {"port", "DEV",
     "a LoRa module's serial port, from `karst ports`; or tcp:HOST[:PORT] for a mesh node", 0},
    {"channel", "NAME", "the Meshtastic channel to use, by name or index (default: a private one)",
     0},
    {"listen", "ADDR", "be reached at HOST:PORT, or at PORT from any machine", 0},
    {"connect", "ADDR", "reach a member at HOST:PORT; may be repeated", 0},
    {0},
};

static enum karst_status read_channel(struct radio *radio, const char *typed,
                                      struct karst_error *error)
{
    if (typed && strlen(typed) >= sizeof radio->channel)
        return fail(error, KARST_REFUSED, "--channel: a channel's name has at most %zu bytes",
                    sizeof radio->channel - 1);
    struct karst_text name = TEXT(radio->channel);
    karst_say(&name, "%s", typed ? typed : "");
    return KARST_OK;
}

enum karst_status link_read_flags(struct link_options *options, const struct args *args,
                                  struct karst_error *error)
{
    *options = (struct link_options){.port = args_text(args, "port"),
                                     .radio = radio_on(NULL, NULL),
                                     .listen = args_text(args, "listen")};
    const char *address;
    for (int place = 0; (address = args_each(args, "connect", &place));) {
        if (options->connect_count == LINK_MAX_CONNECTS)
            return fail(error, KARST_REFUSED, "give at most %d addresses", LINK_MAX_CONNECTS);
        options->connect[options->connect_count++] = address;
    }
    if (!options->port && !options->listen && options->connect_count == 0)
        return fail(error, KARST_REFUSED,
                    "say how to reach the others: --port DEV with --band NAME for a radio, or "
                    "--listen PORT or --connect HOST:PORT for TCP; `karst air` emulates radios");
    struct radio *radio = &options->radio;
    if (options->port && (radio_read_flags(radio, args, error) ||
                          read_channel(radio, args_text(args, "channel"), error)))
        return KARST_REFUSED;
    /* Only Meshtastic knows its region, and which module is there may not be known yet. */
    bool needs_band = radio->module && radio->module->id != MODULE_MESHTASTIC;
    return needs_band && !radio->band ? band_refuse_none(error) : KARST_OK;
}
