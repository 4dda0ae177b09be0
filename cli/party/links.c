#include <string.h>

#include "cli/base/interrupt.h"
#include "cli/base/output.h"
#include "cli/board/upload.h"
#include "cli/party/live.h"

enum { GRACE_FRAMES = 80 };

#define WIRE_GRACE_US (3 * SECOND_US)
#define HURRIED_GOODBYE_US (2 * SECOND_US)
#define LONGEST_WARM_UP_US (5 * SECOND_US)

bool live_check(struct live *live, enum karst_status status)
{
    if (live->status == KARST_OK)
        live->status = status;
    live->stopping |= live->status != KARST_OK;
    return live->status == KARST_OK;
}

bool live_commit(struct live *live)
{
    if (live->status != KARST_OK || !party_game(live->party) ||
        live->recording.writer.pending.size == 0)
        return live->status == KARST_OK;
    return live_check(live, writer_commit(&live->recording.writer, &live->error));
}

bool live_reached(struct live *live, int64_t at_us)
{
    if (at_us > live->now_us)
        live->wake_us = least(live->wake_us, at_us);
    return at_us <= live->now_us;
}

int64_t live_grace_us(const struct live *live)
{
    const struct radio *radio = link_radio(live->link);
    return WIRE_GRACE_US + (radio ? GRACE_FRAMES * radio_latency_us(radio, 40) : 0);
}

int live_company(const struct live *live)
{
    struct party_peer peers[PARTY_MAX_PEERS];
    return party_peers(live->party, peers) - 1;
}

/* ---- The links ------------------------------------------------------------------------------- */

/* Setting a module up takes seconds, so that is told at once. Where we listen is kept for the
 * screen, which would hide it. */
static void hear_early(struct live *live, const struct link_event *news)
{
    struct karst_text text = {live->listening, sizeof live->listening, strlen(live->listening)};
    if (news->path == LINK_TCP)
        karst_say(&text, "%s\n", news->words);
    else
        notify("%s", news->words);
}

void live_hear_link(void *context, const struct link_event *news)
{
    struct live *live = context;
    const struct radio_frame *frame = news->frame;
    enum party_link which = news->path == LINK_RADIO ? PARTY_RADIO : PARTY_WIRE;
    if (!live->party) {
        if (live->opened_us == 0 && news->kind == LINK_NOTICE)
            hear_early(live, news);
    } else if (news->kind == LINK_FRAME) {
        party_receive(live->party, live->now_us, which, frame->bytes, frame->size,
                      frame->has_rssi ? frame->rssi_dbm : 0);
    } else {
        live_say(live, "%s", SAFE(news->words));
        live->wake_us = live->now_us;
    }
}

/* A module that has just been set up takes nothing for a while. Frames would only go stale in its
 * queue, so the protocol is not told of it until then. */
static void review_radio(struct live *live)
{
    bool ready = link_paths_up(live->link) & LINK_RADIO;
    if (ready && !live->radio_ready) {
        int64_t wait_us = link_radio_wait_us(live->link, 1);
        ready = wait_us > LONGEST_WARM_UP_US || live_reached(live, live->now_us + wait_us);
    }
    if (ready != live->radio_ready)
        party_set_link(live->party, live->now_us, PARTY_RADIO, ready);
    live->radio_ready = ready;
}

/* Each new connection is greeted. */
static void review_wire(struct live *live)
{
    int connections = link_tcp_peers(live->link);
    if (connections != live->connections)
        party_set_link(live->party, live->now_us, PARTY_WIRE, connections > 0);
    live->connections = connections;
}

/* Nothing leaves before what led to it is on the disk. */
static void send_frames(struct live *live)
{
    review_radio(live);
    review_wire(live);
    struct party_frame frame;
    while (party_poll(live->party, live->now_us, &frame) && live_commit(live))
        link_send(live->link, frame.link == PARTY_RADIO ? LINK_RADIO : LINK_TCP, frame.bytes,
                  frame.size);
    live_commit(live);
}

static int watch(const struct live *live, struct pollfd *fds, int *timeout_ms)
{
    int64_t wait_us = least(live->wake_us, party_wake_us(live->party)) - link_now_us();
    *timeout_ms = (int)((most(wait_us, 0) + MILLISECOND_US - 1) / MILLISECOND_US);
    return link_watch(live->link, fds, timeout_ms);
}

/* The panel counts seconds, so the loop comes round at least that often. */
static void serve_links(struct live *live)
{
    live->now_us = link_now_us();
    live->wake_us = live->now_us + SECOND_US;
    link_serve(live->link);
}

/* ---- The loop -------------------------------------------------------------------------------- */

static void watch_links(void *live, struct loop *loop)
{
    struct pollfd fds[LINK_MAX_FDS];
    int timeout_ms, count = watch(live, fds, &timeout_ms);
    for (int i = 0; i < count; i++)
        loop_watch(loop, fds[i].fd, fds[i].events);
    loop_wake_at(loop, loop_now_us(loop) + timeout_ms * MILLISECOND_US);
}

static void wait_on_screen(struct live *live)
{
    struct screen *screen = live->display.screen;
    struct answer answer;
    screen->wants_answer = live->takes_lines && live->holding == HOLDING_NOTHING;
    live->link_source = (struct loop_source){.prepare = watch_links, .context = live};
    loop_add(&live->loop, &live->link_source);
    loop_once(&live->loop);
    loop_remove(&live->loop, &live->link_source);
    screen->wants_answer = false;
    if (!screen_take(screen, &answer))
        return;
    live->held = answer;
    live->held_us = link_now_us();
    live->holding = answer.kind == ANSWER_QUIT ? HOLDING_END : HOLDING_LINE;
    live->stopping |= answer.kind == ANSWER_QUIT && (interrupted() || !live->scripted);
}

/* Stays a moment, so that our last input, line or signature is not lost with us, and so that the
 * others need not wait to learn that we have gone. A person is kept less long. */
static void say_goodbye(struct live *live)
{
    bool is_hurried = interrupted() || (!live->bot && !live->scripted);
    int64_t until_us = live->now_us + (is_hurried ? HURRIED_GOODBYE_US : live_grace_us(live));
    party_goodbye(live->party, live->now_us);
    for (send_frames(live); live->status == KARST_OK; send_frames(live)) {
        if (party_settled(live->party) || live_company(live) == 0 || !link_paths_up(live->link) ||
            live_reached(live, until_us))
            break;
        struct pollfd fds[LINK_MAX_FDS];
        int timeout_ms, count = watch(live, fds, &timeout_ms);
        poll(fds, (nfds_t)count, timeout_ms);
        serve_links(live);
    }
    int unheard = party_traffic(live->party).chat_queued;
    if (unheard > 0)
        live_say(live, "%d of your lines may not have been heard.", unheard);
}

static void conclude(struct live *live)
{
    const struct party_game *game = party_game(live->party);
    bool is_done = game && game->ending == PARTY_FINISHED && (live->game.ended || live->stopping);
    if (!is_done || live->game.concluded || !live_commit(live))
        return;
    live->game.concluded = true;
    if (live->display.screen->conclude)
        live->display.screen->conclude(live->display.screen, game->run);
    uploader_post(live->uploader, live->recording.writer.path);
}

enum karst_status live_run(struct live *live, struct karst_error *error)
{
    for (serve_links(live); !live->stopping; serve_links(live)) {
        orders_serve(live);
        pilot_serve(live);
        reminders_serve(live);
        send_frames(live);
        if (live->stopping)
            break;
        panel_show(live);
        conclude(live);
        wait_on_screen(live);
    }
    if (live->status == KARST_OK)
        say_goodbye(live);
    news_show_finding(live);
    conclude(live);
    if (live->status != KARST_OK)
        *error = live->error;
    return live->status;
}
