#include "cli/party/live.h"

#include "core/radio/pace.h"

enum { GRACE_FRAMES = 80 };

#define WIRE_GRACE_US (3 * SECOND_US)

bool live_check(struct live_party *live, enum karst_status status)
{
    if (live->status == KARST_OK)
        live->status = status;
    live->stopping |= live->status != KARST_OK;
    return live->status == KARST_OK;
}

bool live_commit(struct live_party *live)
{
    struct writer *writer = &live->recording.writer;
    if (live->status == KARST_OK && writer->pending.size > 0 && party_game(live->party))
        live_check(live, writer_commit(writer, &live->error));
    return live->status == KARST_OK;
}

bool live_reached(struct live_party *live, int64_t at_us)
{
    if (at_us > live->now_us)
        live->wake_us = min64(live->wake_us, at_us);
    return at_us <= live->now_us;
}

int64_t live_grace_us(const struct live_party *live)
{
    const struct radio *radio = link_radio(&live->link);
    return WIRE_GRACE_US + (radio ? GRACE_FRAMES * radio_latency_us(radio, 40) : 0);
}

int64_t live_turn_us(const struct live_party *live)
{
    return pace_of(link_radio(&live->link)).slow_us;
}

int64_t live_answer_us(const struct live_party *live)
{
    return live_grace_us(live) + 2 * live_turn_us(live);
}

bool live_is_meeting(const struct live_party *live)
{
    return live->contact_us && !live->has_met_others;
}

int live_others(const struct live_party *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    return party_peers(live->party, peers) - 1;
}

bool live_can_branch(const struct live_party *live)
{
    const struct party_game *game = party_game(live->party);
    return game && (game->ending == PARTY_DIVERGED || !run_over(game->run));
}

uint32_t live_branch_turn(const struct live_party *live)
{
    return (uint32_t)min64(party_game(live->party)->run->turn, live->game.last_agreed);
}

const char *phrase_link(struct karst_text text, const struct link *link)
{
    if (link->paths & LINK_RADIO)
        radio_describe(&text, link_radio(link));
    if (link->paths & LINK_TCP)
        karst_say(&text, link->paths & LINK_RADIO ? ", bridged to TCP" : "TCP");
    return text.data;
}
