#include "core/radio/band.h"

#include "core/text.h"

/* In the US a transmitter that does not hop must be at least 500 kHz wide. The rules of eu433,
 * as923 and in865 differ by country or by source, and some readings are stricter than these. */
const struct band bands[BAND_COUNT] = {
    {"eu868", 865 * MHZ, 868 * MHZ, 867 * MHZ, 0, 14, ERP, 10, 0, true, "eu869"},
    {"eu869", 869400 * KHZ, 869650 * KHZ, 869525 * KHZ, 0, 27, ERP, 100, 0, true, NULL},
    {"eu433", 433050 * KHZ, 434790 * KHZ, 434 * MHZ, 0, 10, ERP, 100, 0, true, NULL},
    {"us915", 902 * MHZ, 928 * MHZ, 915 * MHZ, 500 * KHZ, 30, EIRP, 1000, 0, false, NULL},
    {"au915", 915 * MHZ, 928 * MHZ, 920 * MHZ, 0, 30, EIRP, 1000, 0, false, NULL},
    {"as923", 920500 * KHZ, 923500 * KHZ, 923200 * KHZ, 0, 16, EIRP, 10, 400, false, NULL},
    {"in865", 865 * MHZ, 868 * MHZ, 866 * MHZ, 0, 14, ERP, 10, 0, false, NULL},
};

enum karst_status band_find(const char *typed, const struct band **band, struct karst_error *error)
{
    struct guess guess = {.typed = typed};
    for (size_t i = 0; i < COUNT(bands); i++) {
        if (guess_offer(&guess, bands[i].name)) {
            *band = &bands[i];
            return KARST_OK;
        }
    }
    /* A near miss is another country's band, so nothing is suggested. */
    guess.nearest = NULL;
    return guess_refuse(&guess, "band", error);
}

enum karst_status band_refuse_none(struct karst_error *error)
{
    char names[128];
    struct karst_text list = TEXT(names);
    for (size_t i = 0; i < COUNT(bands); i++) {
        text_separate(&list, i, COUNT(bands), "or");
        karst_say(&list, "%s", bands[i].name);
    }
    return fail(error, KARST_REFUSED,
                "this radio needs --band, and there is no default, since you answer for what is "
                "legal where you are; choose %s",
                names);
}

bool band_holds(const struct band *band, int64_t centre_hz, int32_t bandwidth_hz)
{
    return centre_hz - bandwidth_hz / 2 >= band->low_hz &&
           centre_hz + bandwidth_hz / 2 <= band->high_hz;
}

int band_legal_dbm(const struct band *band, int antenna_cdbi)
{
    int cdbm = 100 * band->cap_dbm - antenna_cdbi + (band->cap_kind == ERP ? DIPOLE_CDBI : 0);
    return cdbm >= 0 ? cdbm / 100 : -((99 - cdbm) / 100);
}

void band_say(struct karst_text *text, const struct band *band)
{
    karst_say(text, "%s (%s to %s MHz)", band->name, DECIMAL(band->low_hz, MHZ),
              DECIMAL(band->high_hz, MHZ));
}

void band_say_cap(struct karst_text *text, const struct band *band, int antenna_cdbi)
{
    karst_say(text, "%s allows %d dBm %s, which is %d dBm into an antenna of %s dBi", band->name,
              band->cap_dbm, band->cap_kind == ERP ? "ERP" : "EIRP",
              band_legal_dbm(band, antenna_cdbi), DECIMAL(antenna_cdbi, 100));
}

const char *decimal_text(char *room, size_t size, int64_t value, int64_t unit)
{
    struct karst_text text = text_over(room, size);
    int64_t magnitude = value < 0 ? -value : value, rest = magnitude % unit;
    karst_say(&text, "%s%lld%s", value < 0 ? "-" : "", (long long)(magnitude / unit),
              rest ? "." : "");
    for (; rest; rest = rest * 10 % unit)
        karst_say(&text, "%d", (int)(rest * 10 / unit));
    return room;
}
