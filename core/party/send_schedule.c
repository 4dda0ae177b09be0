#include "core/party/send_schedule.h"

enum {
    FLOOR_PERCENT = 80,
    CONTACT_FLOOR_PERCENT = 50,
    REPAIR_FRAMES = 6,  /* that a new frame leaves for repairs */
    INVITE_FRAMES = 24, /* that an invite leaves for starting the game */
    MODEST_FRAME = 100, /* a greeting with a card, or a start */
    CHAT_SHARE = 3,     /* chat gets 1/N of the airtime that turns could use */
    SLOT_FRAME = 40,    /* a turn frame with some notes */
    SLOT_GROWTH = 8,    /* how much longer than the last turn frame the next may well be */
    SHORT_FRAME = 33,   /* a turn frame of one-byte inputs */
    LONGEST_SHARE = 24, /* the longest frame takes at most 1/N of the allowance */
    FEWEST_FRAMES = 10, /* that an hour must hold */
    WORTH_ANNOUNCING_S = 4,
    HOP_FRAMES = 4,
    ROUND_SLOTS = 20,
};

static bool is_duty_limited(const struct radio *radio)
{
    return radio && radio_allowance_us(radio) < HOUR_US;
}

enum karst_status party_check_radio(const struct radio *radio, struct karst_error *error)
{
    if (radio_max_frame(radio) < MIN_FRAME)
        return fail(error, KARST_REFUSED,
                    "a turn needs frames of %d bytes, and at SF%d only %zu fit the %d ms that %s "
                    "allows a packet; choose a lower --sf",
                    MIN_FRAME, radio->sf, radio_max_frame(radio), radio->dwell_ms,
                    radio->band->name);
    if (radio_airtime_us(radio, MIN_FRAME) * FEWEST_FRAMES > radio_allowance_us(radio))
        return fail(error, KARST_REFUSED, "at SF%d an hour of %s holds fewer than %d frames; %s",
                    radio->sf, radio->band->name, FEWEST_FRAMES,
                    radio->module->is_node ? "set the nodes to something faster"
                                           : "choose a lower --sf");
    return KARST_OK;
}

static int64_t earning_us(const struct radio *radio)
{
    return radio_airtime_us(radio, MIN_FRAME) * 1000 / radio->duty_permille;
}

/* The time from one short frame of a node's to its next: to earn the airtime, or for the others to
 * have their slots. */
static int64_t frame_interval_us(const struct radio *radio)
{
    return max64(earning_us(radio), ROUND_SLOTS * radio_latency_us(radio, SLOT_FRAME));
}

int64_t party_beacon_us(const struct radio *radio)
{
    return max64(60 * SECOND_US, radio ? 5 * frame_interval_us(radio) : 0);
}

int64_t schedule_hop_us(const struct radio *radio)
{
    if (!radio)
        return 0;
    return HOP_FRAMES *
           max64(earning_us(radio), RESEND_SLOTS * radio_latency_us(radio, SLOT_FRAME));
}

/* The wait for a frame that must leave room for `spare` short ones, after `spent_us` more is
 * spent. */
static int64_t wait_above_us(struct party *party, int floor_percent, int spare, int64_t spent_us)
{
    struct duty *duty = party->config.duty;
    const struct node_link *link = &party->links[PARTY_RADIO];
    int64_t floor_us = (duty->allowance_us - link->reserve_us) / 100 * floor_percent;
    int64_t burst_us = duty->allowance_us - link->reserve_us - floor_us;
    int64_t need_us = link->reserve_us + min64(spare * link->short_us, burst_us / 2) + spent_us;
    return min64(duty_paced_wait_us(duty, party->now_us, need_us, floor_us), 2 * HOUR_US);
}

static int64_t wait_us(struct party *party, int spare, int64_t spent_us)
{
    return wait_above_us(party, FLOOR_PERCENT, spare, spent_us);
}

/* Airtime that repairs used is recovered over a few turns, rather than all before the next. */
static int64_t new_wait_us(struct party *party, int64_t spent_us)
{
    int64_t full_us = wait_us(party, REPAIR_FRAMES, spent_us),
            longest_us = party->beacon_us * 2 / 5;
    return full_us <= longest_us ? full_us : max64(longest_us, wait_us(party, 0, spent_us));
}

static void review(struct party *party)
{
    int64_t *ready_us = party->links[PARTY_RADIO].ready_us;
    if (!is_duty_limited(party->config.radio))
        return;
    int64_t invite_us = wait_us(party, INVITE_FRAMES, 0);
    ready_us[PRIORITY_INVITE] = party->now_us + invite_us;
    ready_us[PRIORITY_GOSSIP] = party->now_us + (invite_us ? wait_us(party, REPAIR_FRAMES, 0) : 0);
    ready_us[PRIORITY_ENTRY] = party->now_us + (invite_us ? new_wait_us(party, 0) : 0);
    ready_us[PRIORITY_REPAIR] = party->now_us + (invite_us ? wait_us(party, 0, 0) : 0);
    ready_us[PRIORITY_CONTACT] =
        party->now_us + (invite_us ? wait_above_us(party, CONTACT_FLOOR_PERCENT, 0, 0) : 0);
}

/* A module with carrier sense avoids others, so a slot need not cover all of its backoff. */
static int64_t sending_us(const struct radio *radio, size_t size)
{
    struct backoff backoff = radio_backoff(radio, (struct contention){0});
    int64_t backoff_us = (backoff.most - backoff.least) * backoff.slot_us;
    return radio_latency_us(radio, size) - backoff_us * 3 / 4;
}

void schedule_open(struct party *party, struct node_link *link)
{
    const struct radio *radio = party->config.radio;
    link->max_frame = radio_max_frame(radio);
    while (link->max_frame > MIN_FRAME &&
           radio_airtime_us(radio, link->max_frame) * LONGEST_SHARE > radio_allowance_us(radio))
        link->max_frame--;
    link->slot_us += sending_us(radio, SLOT_FRAME);
    /* Greetings use at most a fifth of the allowance. Nodes of every release count on this gap. */
    link->keep_alive_us = max64(link->keep_alive_us, 5 * earning_us(radio));
    link->duty_limited = is_duty_limited(radio);
    link->short_us = radio_airtime_us(radio, SHORT_FRAME);
    link->reserve_us =
        radio_airtime_us(radio, link->max_frame) + radio_airtime_us(radio, MIN_FRAME);
    review(party);
}

uint32_t schedule_quiet_s(struct party *party, size_t size, enum priority next)
{
    if (!is_duty_limited(party->config.radio))
        return 0;
    int64_t spent_us = radio_airtime_us(party->config.radio, size);
    int64_t quiet_us = next == PRIORITY_GOSSIP ? wait_us(party, REPAIR_FRAMES, spent_us)
                       : next == PRIORITY_CONTACT
                           ? wait_above_us(party, CONTACT_FLOOR_PERCENT, 0, spent_us)
                           : new_wait_us(party, spent_us);
    return quiet_us < WORTH_ANNOUNCING_S * SECOND_US ? 0 : (uint32_t)(quiet_us / SECOND_US + 1);
}

size_t schedule_gossip_size(const struct party *party, const struct node_link *link,
                            bool turn_is_late)
{
    if (link->max_frame >= MODEST_FRAME) {
        bool short_of_air =
            party->phase == PARTY_PLAYING && link->ready_us[PRIORITY_INVITE] > party->now_us;
        return short_of_air || (turn_is_late && link->which == PARTY_RADIO) ? MODEST_FRAME
                                                                            : link->max_frame;
    }
    /* A frame that the reserve covers is mostly overhead, so use more while the hour allows. */
    const struct radio *radio = party->config.radio;
    size_t size = (size_t)min64(MODEST_FRAME, (int64_t)radio_max_frame(radio));
    bool has_room = duty_left_us(party->config.duty, party->now_us) >=
                    radio_airtime_us(radio, size) + radio_airtime_us(radio, MIN_FRAME);
    return has_room ? size : link->max_frame;
}

int64_t schedule_yield_us(const struct party *party, int64_t airtime_us)
{
    return airtime_us ? CHAT_SHARE * airtime_us * 1000 / party->config.radio->duty_permille : 0;
}

bool schedule_can_announce(struct party *party)
{
    return duty_left_us(party->config.duty, party->now_us) >=
           radio_airtime_us(party->config.radio, MIN_FRAME);
}

int64_t schedule_spend(struct party *party, size_t size)
{
    int64_t airtime_us = radio_airtime_us(party->config.radio, size);
    duty_spend(party->config.duty, party->now_us, airtime_us);
    review(party);
    return airtime_us;
}

struct send_slots schedule_turn_slots(const struct party *party, const struct node_link *link,
                                      int ahead, int count, int64_t end_us, size_t size)
{
    int64_t slot_us = link->which == PARTY_RADIO ? link->slot_us : 0;
    size = (size_t)min64((int64_t)size + SLOT_GROWTH, (int64_t)link->max_frame);
    if (link->which == PARTY_RADIO && size > SLOT_FRAME)
        slot_us = max64(slot_us, sending_us(party->config.radio, size));
    return (struct send_slots){end_us + ahead * slot_us, count * slot_us};
}

int64_t schedule_align_us(const struct send_slots *slots, int64_t from_us)
{
    if (from_us <= slots->first_us || from_us == PARTY_NEVER || slots->round_us == 0)
        return max64(from_us, slots->first_us);
    return from_us +
           (slots->round_us - (from_us - slots->first_us) % slots->round_us) % slots->round_us;
}

void schedule_gossip_slot(struct node_link *link, int ahead, int count, int64_t end_us)
{
    int64_t slot_us = link->which == PARTY_RADIO ? GOSSIP_SLOTS * link->slot_us : 0;
    link->gossip_slots = (struct send_slots){end_us + ahead * slot_us, count * slot_us};
}

void schedule_after_gossip(struct party *party, struct node_link *link, uint32_t sender,
                           int64_t end_us)
{
    int ahead = 0, count = 1;
    for (const struct known_node *peer = party->peers + 1; peer < party->peers + party->peer_count;
         peer++)
        if (node_recent(party, peer->heard_us)) {
            ahead += peer->id - sender - 1 < party->peers[0].id - sender - 1;
            count++;
        }
    schedule_gossip_slot(link, ahead, count, end_us);
}
