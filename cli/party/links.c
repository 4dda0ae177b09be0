#include "cli/party/links.h"

#include <string.h>

#define LONGEST_WARM_UP_US (5 * SECOND_US)

/* Setting a module up takes seconds, so that is reported at once. Cautions, and what TCP reports,
 * are kept for the screen, which would hide them. */
static void report_early(struct live_party *live, const struct link_event *event)
{
    struct karst_text text = {live->early_notices, sizeof live->early_notices,
                              strlen(live->early_notices)};
    if (event->path == LINK_TCP || event->kind == LINK_CAUTION)
        karst_say(&text, "%s\n", SAFE(event->words));
    else
        notify("%s", event->words);
}

static size_t find_route(const struct live_party *live, const char *name)
{
    size_t at = 0;
    while (at < COUNT(live->routes) && strcmp(live->routes[at].name, name) != 0)
        at++;
    return at;
}

/* Somebody who is heard by radio has no connection to lose. */
static void note_route(struct live_party *live, const char *name, const char *address)
{
    size_t at = (size_t)min64((int64_t)find_route(live, name), COUNT(live->routes) - 1);
    struct live_route *routes = live->routes;
    memmove(routes + 1, routes, at * sizeof *routes);
    struct karst_text own_name = TEXT(routes->name), own_address = TEXT(routes->address);
    karst_say(&own_name, "%s", name);
    karst_say(&own_address, "%s", address ? address : "radio");
}

bool links_have_lost(const struct live_party *live, const char *name)
{
    size_t at = find_route(live, name);
    return at < COUNT(live->routes) && !live->routes[at].address[0];
}

/* A lost connection is named by those who were heard on it, if any were. */
static void report_loss(struct live_party *live, const struct link_event *event)
{
    const char *lost[COUNT(live->routes)], *at = strstr(event->words, event->address);
    size_t count = 0;
    for (struct live_route *route = live->routes; route < live->routes + COUNT(live->routes);
         route++) {
        if (strcmp(route->address, event->address) == 0) {
            route->address[0] = '\0';
            lost[count++] = route->name;
        }
    }
    char words[TEXT_MAX_LINE];
    struct karst_text text = TEXT(words);
    karst_say(&text, "%.*s%s", (int)(at - event->words), event->words, count ? "" : event->address);
    for (size_t i = 0; i < count; i++) {
        text_separate(&text, i, count, "and");
        karst_say(&text, "%s", lost[i]);
    }
    live_say(live, "%s%s", SAFE(words), SAFE(at + strlen(event->address)));
}

void links_on_event(void *context, const struct link_event *event)
{
    struct live_party *live = context;
    const struct radio_frame *frame = event->frame;
    enum party_link which = event->path == LINK_RADIO ? PARTY_RADIO : PARTY_WIRE;
    live->now_us = loop_now_us(live->loop);
    if (!live->display.screen) {
        if (event->kind != LINK_FRAME)
            report_early(live, event);
    } else if (event->kind == LINK_FRAME) {
        bool is_ours = party_receive(live->party, live->now_us, which, frame->bytes, frame->size,
                                     frame->has_rssi ? frame->rssi_dbm : 0);
        if (is_ours && !live->contact_us)
            live->contact_us = live->wake_us = live->now_us;
        if (is_ours && party_sender(live->party))
            note_route(live, party_sender(live->party)->name, event->address);
    } else {
        if (event->address)
            report_loss(live, event);
        else
            live_say(live, "%s", SAFE(event->words));
        /* Each new connection is greeted at once, and a module once it can send. */
        if (event->kind != LINK_NOTICE)
            party_set_link(live->party, live->now_us, which,
                           which == PARTY_WIRE && link_paths_up(&live->link) & LINK_TCP);
        live->radio_ready &= event->kind == LINK_NOTICE || which == PARTY_WIRE;
    }
}

/* A module that has just been set up takes nothing for a while. Frames would only go stale in its
 * queue, so the protocol's link stays down until then. */
static void await_radio(struct live_party *live)
{
    int64_t wait_us = radio_port_wait_us(&live->link.port, 1);
    live->radio_ready = wait_us > LONGEST_WARM_UP_US || live_reached(live, live->now_us + wait_us);
    if (live->radio_ready)
        party_set_link(live->party, live->now_us, PARTY_RADIO, true);
}

void links_send(struct live_party *live)
{
    if (!live->radio_ready && link_paths_up(&live->link) & LINK_RADIO)
        await_radio(live);
    struct party_frame frame;
    while (party_poll(live->party, live->now_us, &frame) && live_commit(live))
        link_send(&live->link, frame.link == PARTY_RADIO ? LINK_RADIO : LINK_TCP, frame.bytes,
                  frame.size);
    live_commit(live);
}
