/* A member sends about one short frame a turn. So a turn lasts as long as the members' frames take
 * one after another, or as long as one member takes to earn a frame's airtime, whichever is more.
 * Two members often get two turns out of a frame, and four must repeat some of theirs. The tests
 * compare these sums with the simulator. */
#include "core/radio/pace.h"

#include "core/text.h"

enum { TURN_FRAME = 33, QUICK_PERCENT = 70, SLOW_PERCENT = 175, MOST_MEMBERS = 4 };

#define GOOD_TURN_US (12 * SECOND_US)

struct pace pace_of(const struct radio *radio)
{
    if (!radio)
        return (struct pace){0};
    int64_t airtime_us = radio_airtime_us(radio, TURN_FRAME);
    int64_t earning_us = airtime_us * 1000 / radio->band->duty_permille;
    return (struct pace){
        .quick_us = earning_us * QUICK_PERCENT / 100,
        .slow_us = max64(earning_us * SLOW_PERCENT / 100,
                         MOST_MEMBERS * radio_latency_us(radio, TURN_FRAME)),
    };
}

static bool is_good(const struct radio *radio)
{
    return pace_of(radio).quick_us <= GOOD_TURN_US;
}

/* The same module, antenna and modulation in the band's roomier neighbour, if they can go there. */
static bool move_band(const struct radio *radio, struct radio *moved)
{
    *moved = *radio;
    moved->frequency_hz = RADIO_UNSET;
    return radio->band->roomier &&
           band_find(radio->band->roomier, &moved->band, NULL) == KARST_OK &&
           radio_settle(moved, NULL) == KARST_OK;
}

bool pace_find_better(const struct radio *radio, struct radio *better)
{
    if (is_good(radio))
        return false;
    if (move_band(radio, better))
        return true;
    *better = *radio;
    for (struct radio next = *radio; !is_good(better); *better = next) {
        next.sf--;
        if (radio_settle(&next, NULL) != KARST_OK)
            break;
    }
    return better->sf < radio->sf;
}

static void say_range(struct karst_text *text, struct pace pace)
{
    text_duration(text, max64(pace.quick_us, SECOND_US) / MILLISECOND_US);
    karst_say(text, " to ");
    text_duration(text, pace.slow_us / MILLISECOND_US);
}

void pace_describe(struct karst_text *text, const struct radio *radio)
{
    struct pace pace = pace_of(radio);
    if (pace.slow_us < 2 * SECOND_US) {
        karst_say(text, "At these settings the radio takes under 2 s a turn.");
        return;
    }
    karst_say(text, "At these settings expect a turn every ");
    say_range(text, pace);
    karst_say(text, ", with 2 to %d players.", MOST_MEMBERS);

    struct radio better;
    if (!pace_find_better(radio, &better))
        return;
    if (better.band != radio->band)
        karst_say(text, " If all use --band %s, which allows more airtime, that is ",
                  better.band->name);
    else
        karst_say(text, " If all use --sf %d, which does not reach as far, that is ", better.sf);
    say_range(text, pace_of(&better));
    karst_say(text, ".");
}
