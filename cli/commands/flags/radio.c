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
