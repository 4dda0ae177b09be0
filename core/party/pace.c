/* Spending the hour's airtime so that the radio slows down, but never falls silent.
 *
 * A frame may go only if what it leaves is enough to go on at FLOOR_PERCENT of the band's rate
 * until every earlier frame has left the hour. The rest of the allowance can be spent at once,
 * which is more than a room needs. New entries and messages must leave a little besides, so that it
 * is the start of a turn that waits, when nobody has to guess why, and not the repair of a lost
 * frame.
 *
 * Frames are let through at the price of a short one. The reserve covers the longest, and then one
 * more frame to announce a wait. */
#include "core/party/node.h"

enum {
    FLOOR_PERCENT = 80,
    REPAIR_FRAMES = 2,  /* that a new frame leaves for repairs */
    SHORT_FRAME = 33,   /* a bulletin of one-byte inputs */
    LONGEST_SHARE = 24, /* no frame need take more than one such part of the allowance */
    FEWEST_FRAMES = 10, /* that an hour must hold */
    WORTH_ANNOUNCING_S = 4,
};

static bool is_rationed(const struct radio *radio)
{
    return radio && band_allowance_us(radio->band) < HOUR_US;
}

enum karst_status party_check_radio(const struct radio *radio, struct karst_error *error)
{
    if (radio_max_frame(radio) < MIN_FRAME)
        return fail(error, KARST_REFUSED,
                    "a turn needs frames of %d bytes, and at SF%d only %zu fit the %d ms that %s "
                    "allows a packet; choose a lower --sf",
                    MIN_FRAME, radio->sf, radio_max_frame(radio), radio->band->dwell_ms,
                    radio->band->name);
    if (radio_airtime_us(radio, MIN_FRAME) * FEWEST_FRAMES > band_allowance_us(radio->band))
        return fail(error, KARST_REFUSED,
                    "at SF%d an hour of %s holds fewer than %d frames; choose a lower --sf",
                    radio->sf, radio->band->name, FEWEST_FRAMES);
    return KARST_OK;
}

size_t pace_max_frame(const struct radio *radio)
{
    size_t size = radio_max_frame(radio);
    while (size > MIN_FRAME &&
           radio_airtime_us(radio, size) * LONGEST_SHARE > band_allowance_us(radio->band))
        size--;
    return size;
}

/* A minute; or longer, if a greeting a minute would take over a fifth of the allowance. */
int64_t pace_beacon_us(const struct radio *radio)
{
    int64_t minute_us = 60 * SECOND_US;
    if (!is_rationed(radio))
        return minute_us;
    return most(minute_us,
                5 * radio_airtime_us(radio, MIN_FRAME) * 1000 / radio->band->duty_permille);
}

static int64_t wait_us(struct party *party, enum urgency urgency, int64_t spent_us)
{
    const struct radio *radio = party->config.radio;
    struct duty *duty = party->config.duty;
    int64_t short_us = radio_airtime_us(radio, SHORT_FRAME);
    int64_t reserve_us = radio_airtime_us(radio, party->links[PARTY_RADIO].max_frame) +
                         radio_airtime_us(radio, MIN_FRAME);
    int64_t need_us = reserve_us + (urgency == URGENCY_NEW ? REPAIR_FRAMES * short_us : 0);
    int64_t floor_us =
        (duty->allowance_us - reserve_us - REPAIR_FRAMES * short_us) / 100 * FLOOR_PERCENT;
    return least(duty_paced_wait_us(duty, party->now_us, need_us + spent_us, floor_us),
                 2 * HOUR_US);
}

void pace_review(struct party *party)
{
    struct link *link = &party->links[PARTY_RADIO];
    if (!is_rationed(party->config.radio))
        return;
    int64_t new_us = wait_us(party, URGENCY_NEW, 0);
    link->ready_us[URGENCY_NEW] = party->now_us + new_us;
    link->ready_us[URGENCY_REPAIR] =
        party->now_us + (new_us ? wait_us(party, URGENCY_REPAIR, 0) : 0);
}

uint32_t pace_quiet_s(struct party *party, size_t size)
{
    if (!is_rationed(party->config.radio))
        return 0;
    int64_t quiet_us = wait_us(party, URGENCY_NEW, radio_airtime_us(party->config.radio, size));
    return quiet_us < WORTH_ANNOUNCING_S * SECOND_US ? 0 : (uint32_t)(quiet_us / SECOND_US + 1);
}

bool pace_can_announce(struct party *party)
{
    return duty_left_us(party->config.duty, party->now_us) >=
           radio_airtime_us(party->config.radio, MIN_FRAME);
}

int64_t pace_spend(struct party *party, size_t size)
{
    int64_t airtime_us = radio_airtime_us(party->config.radio, size);
    duty_spend(party->config.duty, party->now_us, airtime_us);
    pace_review(party);
    return airtime_us;
}

struct rota pace_rota(const struct link *link, int ahead, int slots, int64_t end_us)
{
    int64_t slot_us = link->which == PARTY_RADIO ? link->slot_us : 0;
    return (struct rota){end_us + ahead * slot_us, slots * slot_us};
}

int64_t pace_align_us(const struct rota *rota, int64_t from_us)
{
    if (from_us <= rota->first_us || from_us == PARTY_NEVER || rota->round_us == 0)
        return most(from_us, rota->first_us);
    return from_us + (rota->round_us - (from_us - rota->first_us) % rota->round_us) % rota->round_us;
}
