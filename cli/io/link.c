#include "cli/io/link.h"

#include <stdlib.h>

#include "cli/io/radio_port.h"
#include "cli/io/tcp.h"
#include "cli/system.h"

_Static_assert(1 + TCP_MAX_SOCKETS + TCP_MAX_PEERS <= LINK_MAX_FDS, "room for every descriptor");

struct link {
    unsigned paths;
    struct station station;
    struct tcp tcp;
};

const struct flag link_flags[] = {
    {"port", "DEV", "the serial port of a LoRa module; `karst ports` lists them", 0},
    {"listen", "ADDR", "take TCP connections at HOST:PORT, or at PORT from any machine", 0},
    {"connect", "ADDR", "keep a TCP connection to HOST:PORT; may be repeated", 0},
    {0},
};

int64_t link_now_us(void)
{
    return clock_ms() * MILLISECOND_US;
}

static int ms_until(int64_t wake_us)
{
    int64_t wait_us = least(most(wake_us - link_now_us(), 0), HOUR_US);
    return (int)((wait_us + MILLISECOND_US - 1) / MILLISECOND_US);
}

/* Waits for the station's next event, or until `limit_us`, and serves it. */
static enum karst_status attend(struct station *station, int64_t limit_us,
                                struct karst_error *error)
{
    struct pollfd fd;
    int64_t wake_us = station_watch(station, &fd);
    poll(&fd, 1, ms_until(least(wake_us, limit_us)));
    return station_serve(station, link_now_us(), error);
}

/* Settings are checked before the port is touched, if the module is named. */
static enum karst_status read_radio(struct radio *radio, const struct args *args,
                                    struct karst_error *error)
{
    *radio = radio_on(NULL, NULL);
    if (radio_read_flags(radio, args, error) != KARST_OK)
        return KARST_REFUSED;
    if (radio->band)
        return radio->module ? radio_settle(radio, error) : KARST_OK;
    char names[128];
    struct karst_text list = TEXT(names);
    for (size_t i = 0; i < COUNT(bands); i++) {
        text_separate(&list, i, COUNT(bands), "or");
        karst_say(&list, "%s", bands[i].name);
    }
    return fail(error, KARST_REFUSED,
                "a radio needs --band, and there is no default, since you answer for what is legal "
                "where you are; choose %s",
                names);
}

/* What could break the band's rules, and only the user can see. */
static void caution(const struct radio *radio, const struct args *args,
                    const struct link_listener *listener)
{
    if (radio->module->id == MODULE_WAVESHARE)
        news_say(listener, LINK_NOTICE, LINK_RADIO,
                 "%s needs the -%s model of this stick. Check its label: karst cannot tell.",
                 radio->band->name, radio->band->high_hz < 500000000 ? "LF" : "HF");
    struct radio as_sold = *radio;
    struct karst_error excess;
    as_sold.antenna_cdbi = radio->module->antenna_cdbi;
    if (!args_has(args, "antenna-dbi") && radio_settle(&as_sold, &excess) != KARST_OK)
        news_say(listener, LINK_NOTICE, LINK_RADIO,
                 "This is too much power for the antenna that the module is sold with: %s. If "
                 "yours is another, give its --antenna-dbi.",
                 excess.message);
}

static enum karst_status open_radio(struct link *link, const struct args *args,
                                    struct link_listener listener, struct karst_error *error)
{
    const char *path = args_text(args, "port");
    struct station *station = &link->station;
    struct radio radio;
    if (read_radio(&radio, args, error) != KARST_OK)
        return KARST_REFUSED;
    link->paths |= LINK_RADIO;
    enum karst_status status = station_open(station, path, &radio, listener, link_now_us(), error);
    if (status == KARST_OK)
        news_say(&listener, LINK_NOTICE, LINK_RADIO, "Setting up the module on %s...", path);
    while (status == KARST_OK && !station->running) {
        if (interrupted())
            return fail(error, KARST_REFUSED, "stopped before the module was set up");
        status = attend(station, link_now_us() + 100 * MILLISECOND_US, error);
    }
    if (status == KARST_OK)
        caution(&station->radio, args, &listener);
    return status;
}

static enum karst_status open_tcp(struct link *link, const struct args *args,
                                  struct karst_error *error)
{
    const char *address = args_text(args, "listen");
    enum karst_status status = address ? tcp_listen(&link->tcp, address, error) : KARST_OK;
    for (int place = 0; status == KARST_OK && (address = args_each(args, "connect", &place));)
        status = tcp_dial(&link->tcp, address, error);
    if (link->tcp.socket_count + link->tcp.dial_count > 0)
        link->paths |= LINK_TCP;
    return status;
}

enum karst_status link_open(struct link **link, const struct args *args,
                            struct link_listener listener, struct karst_error *error)
{
    struct link *made = calloc(1, sizeof *made);
    *link = NULL;
    if (!made)
        return fail_memory(error);
    tcp_init(&made->tcp, listener);
    enum karst_status status = open_tcp(made, args, error);
    if (status == KARST_OK && args_has(args, "port"))
        status = open_radio(made, args, listener, error);
    if (status == KARST_OK && !made->paths)
        status = fail(error, KARST_REFUSED,
                      "say how to reach the others: --port DEV with --band NAME for a radio, or "
                      "--listen PORT or --connect HOST:PORT for TCP; `karst air` emulates radios");
    if (status == KARST_OK)
        *link = made;
    else
        link_close(made);
    return status;
}

static void ignore(void *context, const struct link_news *news)
{
    (void)context;
    (void)news;
}

void link_close(struct link *link)
{
    if (!link)
        return;
    if (link->paths & LINK_RADIO) {
        /* A farewell that switches the radio off must not overtake the last frame. */
        struct station *station = &link->station;
        int64_t limit_us = link_now_us() + 2 * SECOND_US;
        station->listener.hear = ignore;
        while (station->up && link_now_us() < limit_us) {
            int64_t done_us = station->queued ? limit_us : station->aired_us;
            if (link_now_us() >= done_us || station->send_us > limit_us)
                break;
            attend(station, least(done_us, limit_us), NULL);
        }
        station_close(station);
    }
    tcp_close(&link->tcp);
    free(link);
}

int link_watch(const struct link *link, struct pollfd *fds, int *timeout_ms)
{
    int count = 0;
    int64_t wake_us = INT64_MAX;
    if (link->paths & LINK_RADIO)
        wake_us = station_watch(&link->station, &fds[count++]);
    count += tcp_watch(&link->tcp, fds + count, &wake_us);
    int wait_ms = ms_until(wake_us);
    if (*timeout_ms < 0 || wait_ms < *timeout_ms)
        *timeout_ms = wait_ms;
    return count;
}

void link_serve(struct link *link)
{
    if (link->paths & LINK_RADIO)
        station_serve(&link->station, link_now_us(), NULL);
    tcp_serve(&link->tcp, link_now_us());
}

unsigned link_send(struct link *link, unsigned paths, const uint8_t *frame, size_t size)
{
    unsigned taken = 0;
    if (size == 0 || size > MODULE_MAX_FRAME)
        return 0;
    if (paths & LINK_TCP && tcp_send(&link->tcp, link_now_us(), frame, size))
        taken |= LINK_TCP;
    if (paths & LINK_RADIO && station_send(&link->station, link_now_us(), frame, size))
        taken |= LINK_RADIO;
    return taken;
}

int64_t link_radio_wait_us(struct link *link, size_t size)
{
    return station_wait_us(&link->station, link_now_us(), size);
}

unsigned link_paths(const struct link *link)
{
    return link->paths;
}

unsigned link_paths_up(const struct link *link)
{
    return (link->station.up ? LINK_RADIO : 0) | (link_tcp_peers(link) > 0 ? LINK_TCP : 0);
}

int link_tcp_peers(const struct link *link)
{
    return tcp_peers_up(&link->tcp);
}

const struct radio *link_radio(const struct link *link)
{
    return link->paths & LINK_RADIO ? &link->station.radio : NULL;
}

struct duty *link_duty(struct link *link)
{
    return link->paths & LINK_RADIO ? &link->station.ledger.duty : NULL;
}
