/* Spending the hour's airtime so that the radio slows down, but never falls silent.
 *
 * A frame may go only if what it leaves is enough to go on at FLOOR_PERCENT of the band's rate
 * until every earlier frame has left the hour. The rest of the allowance can be spent at once,
 * which is more than a room needs. New entries and messages must leave a little besides, so that it
 * is the start of a turn that waits, when nobody has to guess why, and not the repair of a lost
 * frame. A call must leave more again, so that a game does not begin in debt.
 *
 * Frames are let through at the price of a short one. The reserve covers the longest, and then one
 * more frame to announce a wait. */
#include "core/party/node.h"

enum {
    FLOOR_PERCENT = 80,
    REPAIR_FRAMES = 6, /* that a new frame leaves for repairs */
    CALL_FRAMES = 24,  /* that a call leaves for setting off */
    MODEST_FRAME = 100,
    CHAT_SHARE = 3,     /* chat takes one such part of the airtime that turns could use */
    SLOT_FRAME = 40,    /* a bulletin with some notes */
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

/* A minute; or longer, if a greeting a minute would take over a fifth of the allowance. */
int64_t pace_beacon_us(const struct radio *radio)
{
    int64_t minute_us = 60 * SECOND_US;
    if (!is_rationed(radio))
        return minute_us;
    return most(minute_us,
                5 * radio_airtime_us(radio, MIN_FRAME) * 1000 / radio->band->duty_permille);
}

/* Until a frame may go that is to leave `spare` short ones, if `spent_us` more had been spent. */
static int64_t wait_us(struct party *party, int spare, int64_t spent_us)
{
    struct duty *duty = party->config.duty;
    const struct link *link = &party->links[PARTY_RADIO];
    int64_t floor_us = (duty->allowance_us - link->reserve_us) / 100 * FLOOR_PERCENT;
    int64_t burst_us = duty->allowance_us - link->reserve_us - floor_us;
    int64_t need_us = link->reserve_us + least(spare * link->short_us, burst_us / 2) + spent_us;
    return least(duty_paced_wait_us(duty, party->now_us, need_us, floor_us), 2 * HOUR_US);
}

/* What repairs have taken is earned back over a few turns, rather than all before the next. */
static int64_t new_wait_us(struct party *party, int64_t spent_us)
{
    int64_t full_us = wait_us(party, REPAIR_FRAMES, spent_us),
            longest_us = party->beacon_us * 2 / 5;
    return full_us <= longest_us ? full_us : most(longest_us, wait_us(party, 0, spent_us));
}

static void review(struct party *party)
{
    int64_t *ready_us = party->links[PARTY_RADIO].ready_us;
    if (!is_rationed(party->config.radio))
        return;
    int64_t call_us = wait_us(party, CALL_FRAMES, 0);
    ready_us[URGENCY_CALL] = party->now_us + call_us;
    ready_us[URGENCY_POST] = party->now_us + (call_us ? wait_us(party, REPAIR_FRAMES, 0) : 0);
    ready_us[URGENCY_ENTRY] = party->now_us + (call_us ? new_wait_us(party, 0) : 0);
    ready_us[URGENCY_REPAIR] = party->now_us + (call_us ? wait_us(party, 0, 0) : 0);
}

void pace_open(struct party *party, struct link *link)
{
    const struct radio *radio = party->config.radio;
    link->max_frame = radio_max_frame(radio);
    while (link->max_frame > MIN_FRAME && radio_airtime_us(radio, link->max_frame) * LONGEST_SHARE >
                                              band_allowance_us(radio->band))
        link->max_frame--;
    /* A module that listens before it sends keeps clear of others by itself, however long it waits.
     */
    struct lora lora = radio_lora(radio);
    int64_t backoff_us = (MODULE_RANDOM_SLOTS - 1) * module_slot_us(radio->module, &lora);
    link->slot_us += radio_latency_us(radio, SLOT_FRAME) - backoff_us * 3 / 4;
    link->rationed = is_rationed(radio);
    link->short_us = radio_airtime_us(radio, SHORT_FRAME);
    link->reserve_us =
        radio_airtime_us(radio, link->max_frame) + radio_airtime_us(radio, MIN_FRAME);
    review(party);
}

uint32_t pace_quiet_s(struct party *party, size_t size, enum urgency next)
{
    if (!is_rationed(party->config.radio))
        return 0;
    int64_t spent_us = radio_airtime_us(party->config.radio, size);
    int64_t quiet_us = next == URGENCY_POST ? wait_us(party, REPAIR_FRAMES, spent_us)
                                            : new_wait_us(party, spent_us);
    return quiet_us < WORTH_ANNOUNCING_S * SECOND_US ? 0 : (uint32_t)(quiet_us / SECOND_US + 1);
}

size_t pace_post_size(const struct party *party, const struct link *link)
{
    bool short_of_air =
        party->phase == PARTY_PLAYING && link->ready_us[URGENCY_CALL] > party->now_us;
    return short_of_air ? (size_t)least(MODEST_FRAME, (int64_t)link->max_frame) : link->max_frame;
}

int64_t pace_yield_us(const struct party *party, int64_t airtime_us)
{
    return airtime_us ? CHAT_SHARE * airtime_us * 1000 / party->config.radio->band->duty_permille
                      : 0;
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
    review(party);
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
    return from_us +
           (rota->round_us - (from_us - rota->first_us) % rota->round_us) % rota->round_us;
}
