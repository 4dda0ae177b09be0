/* A member sends about one short frame a turn. So a turn lasts as long as the members' frames take
 * one after another, or as long as one member takes to earn a frame's airtime, whichever is more.
 * Two members often get two turns out of a frame, and four must repeat some of theirs. The tests
 * compare these sums with the simulator. */
#include "core/radio/pace.h"

#include "core/radio/follow.h"
#include "core/radio/settle.h"
#include "core/text.h"

enum { TURN_FRAME = 33, QUICK_PERCENT = 70, SLOW_PERCENT = 175, MOST_MEMBERS = 4 };
enum { FASTEST_SF = 7, SHORT_FAST = 6 /* the preset's number */, BRISK_TURN_S = 10 };

#define GOOD_TURN_US (12 * SECOND_US)

struct pace pace_of(const struct radio *radio)
{
    if (!radio)
        return (struct pace){0};
    int64_t airtime_us = radio_airtime_us(radio, TURN_FRAME);
    int64_t earning_us = airtime_us * 1000 / radio->duty_permille;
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

/* The same node at the fastest spreading factor. On Meshtastic that is ShortFast, and a node on a
 * public default moves to that preset's slot. The regions with margins have other presets. */
static bool speed_node_up(const struct radio *radio, struct radio *faster)
{
    *faster = *radio;
    faster->sf = FASTEST_SF;
    if (radio->region) {
        faster->preset = mesh_preset_numbered(SHORT_FAST, radio->firmware);
        faster->bandwidth_hz = faster->preset->bandwidth_hz;
        faster->coding = faster->preset->coding;
        int32_t usual_hz = mesh_usual_hz(radio->region, faster->preset);
        if (!usual_hz || radio->region->margin_hz)
            return false;
        faster->frequency_hz = radio->is_public ? usual_hz : radio->frequency_hz;
    }
    follow_limits(faster);
    return radio->sf > FASTEST_SF;
}

bool pace_find_better(const struct radio *radio, struct radio *better)
{
    if (radio->module->is_node)
        return (radio->is_public || !is_good(radio)) && speed_node_up(radio, better);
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

static void say_share(struct karst_text *text, const struct radio *radio)
{
    int64_t turn_ms = MOST_MEMBERS * radio_airtime_us(radio, TURN_FRAME) / MILLISECOND_US;
    karst_say(text,
              " This is a public default, whose air everybody in reach shares. A turn of %d "
              "players takes %s s of it, which at one every %d s would be %d%%. karst keeps each "
              "player to %s%% of any hour, and so the party to %s%%.",
              MOST_MEMBERS, DECIMAL((turn_ms + 50) / 100, 10), BRISK_TURN_S,
              (int)min64((turn_ms / BRISK_TURN_S + 5) / 10, 100), DECIMAL(radio->duty_permille, 10),
              DECIMAL((int64_t)MOST_MEMBERS * radio->duty_permille, 10));
}

static void say_better(struct karst_text *text, const struct radio *radio,
                       const struct radio *better)
{
    if (better->preset)
        karst_say(text, " If all set their nodes to %s", better->preset->name);
    else if (better->module->is_node)
        karst_say(text, " If all set their nodes to SF%d", better->sf);
    else if (better->band == radio->band)
        karst_say(text, " If all use --sf %d", better->sf);
    else
        karst_say(text, " If all use --band %s", better->band->name);
    karst_say(text, ", which %s, that is ",
              better->band == radio->band ? "does not reach as far" : "allows more airtime");
    say_range(text, pace_of(better));
    karst_say(text, ".");
}

void pace_describe(struct karst_text *text, const struct radio *radio)
{
    struct pace pace = pace_of(radio);
    if (pace.slow_us < 2 * SECOND_US) {
        karst_say(text, "At these settings the radio takes under 2 s a turn.");
    } else {
        karst_say(text, "At these settings expect a turn every ");
        say_range(text, pace);
        karst_say(text, ", with 2 to %d players.", MOST_MEMBERS);
    }
    if (radio->is_public)
        say_share(text, radio);
    struct radio better;
    if (pace_find_better(radio, &better))
        say_better(text, radio, &better);
}
