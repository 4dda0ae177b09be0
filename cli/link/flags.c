#include "cli/link/flags.h"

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

/* The bounds only keep the arithmetic safe: radio_settle() knows what is allowed. */
static enum karst_status read_number(const struct args *args, const char *name, int places,
                                     int64_t min, int64_t max, int *value,
                                     struct karst_error *error)
{
    const char *typed = args_text(args, name);
    int64_t number;
    if (!typed)
        return KARST_OK;
    if (number_decimal(typed, places, min, max, &number, error) != KARST_OK) {
        error_prefix(error, "--%s", name);
        return KARST_REFUSED;
    }
    *value = (int)number;
    return KARST_OK;
}

enum karst_status radio_read_flags(struct radio *radio, const struct args *args,
                                   struct karst_error *error)
{
    const char *band = args_text(args, "band"), *module = args_text(args, "module");
    bool refused = (band && band_find(band, &radio->band, error)) ||
                   (module && module_find(module, &radio->module, error)) ||
                   read_number(args, "sf", 0, 0, 99, &radio->sf, error) ||
                   read_number(args, "bw", 3, 0, 2000000, &radio->bandwidth_hz, error) ||
                   read_number(args, "freq", 6, 0, 2000000000, &radio->frequency_hz, error) ||
                   read_number(args, "power", 0, -99, 99, &radio->power_dbm, error) ||
                   read_number(args, "antenna-dbi", 2, -2000, 4000, &radio->antenna_cdbi, error);
    return refused ? KARST_REFUSED : KARST_OK;
}
