#include "cli/commands/flags/radio.h"

#include "core/number.h"

const struct flag radio_flags[] = {
    {"band", "NAME", "the rules to keep to: eu868, eu869, eu433, us915, au915, as923 or in865", 0},
    {"module", "NAME", "the kind of module: waveshare, rnode, rylr998 or rylr896", 0},
    {"sf", "N", "the spreading factor, from 7 (fastest, the default) to 12 (farthest)", 0},
    {"bw", "KHZ", "the bandwidth: 125, 250 or 500 (default: the band's narrowest)", 0},
    {"freq", "MHZ", "the centre of the channel (default: the band's own)", 0},
    {"power", "DBM", "the power into the antenna (default: the most that is safely legal)", 0},
    {"antenna-dbi", "N", "the antenna's gain, which counts towards the power cap (default 2.15)",
     0},
    {0},
};

enum karst_status radio_read_flags(struct radio *radio, const struct args *args,
                                   struct karst_error *error)
{
    const char *band = args_text(args, "band"), *module = args_text(args, "module");
    if ((band && band_find(band, &radio->band, error)) ||
        (module && module_find(module, &radio->module, error)))
        return KARST_REFUSED;

    /* The bounds only keep the arithmetic safe: radio_settle() knows what is allowed. */
    const struct {
        const char *name;
        int *value;
        int places, min, max;
        const char *wanted;
    } numbers[] = {
        {"sf", &radio->sf, 0, 0, 99, "a whole number from 7 to 12"},
        {"bw", &radio->bandwidth_hz, 3, 0, 2000000, "a number of kHz: 125, 250 or 500"},
        {"freq", &radio->frequency_hz, 6, 0, 2000000000, "a number of MHz, such as 867 or 869.525"},
        {"power", &radio->power_dbm, 0, -99, 99, "a whole number of dBm, such as 14"},
        {"antenna-dbi", &radio->antenna_cdbi, 2, -2000, 4000, "a number of dBi, such as 2.15 or 6"},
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
    {"port", "DEV", "the serial port of a LoRa module; `karst ports` lists them", 0},
    {"listen", "ADDR", "be reached at HOST:PORT, or at PORT from any machine", 0},
    {"connect", "ADDR", "reach a member at HOST:PORT; may be repeated", 0},
    {0},
};

static enum karst_status refuse_no_band(struct karst_error *error)
{
    char names[128];
    struct karst_text list = TEXT(names);
    for (size_t i = 0; i < COUNT(bands); i++) {
        text_separate(&list, i, COUNT(bands), "or");
        karst_say(&list, "%s", bands[i].name);
    }
    return fail(error, KARST_REFUSED,
                "a radio needs --band, and there is no default, since you answer for what is legal "
                "where you are; choose %s",
                names);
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
    if (options->port && radio_read_flags(&options->radio, args, error) != KARST_OK)
        return KARST_REFUSED;
    return options->port && !options->radio.band ? refuse_no_band(error) : KARST_OK;
}
