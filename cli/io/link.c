#include "cli/io/link.h"

#include <stdlib.h>

#include "cli/base/interrupt.h"
#include "cli/io/radio_port.h"
#include "cli/io/tcp.h"

_Static_assert(1 + TCP_MAX_SOCKETS + TCP_MAX_PEERS <= LINK_MAX_FDS, "room for every descriptor");

struct link {
    unsigned paths;
    struct radio_port port;
    struct tcp tcp;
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
static enum karst_status wait_for_port(struct radio_port *port, int64_t limit_us,
                                       struct karst_error *error)
{
    struct pollfd fd;
    int64_t wake_us = radio_port_watch(port, &fd);
    poll(&fd, 1, ms_until(least(wake_us, limit_us)));
    return radio_port_serve(port, link_now_us(), error);
}

/* Warns of what could break the band's rules and only the user can check. */
static void warn_of_band_rules(const struct radio *radio, bool has_antenna,
                               const struct link_listener *listener)
{
    if (radio->module->id == MODULE_WAVESHARE)
        link_emit(listener, LINK_NOTICE, LINK_RADIO,
                  "%s needs the -%s model of this stick. Check its label: karst cannot tell.",
                  radio->band->name, radio->band->high_hz < 500000000 ? "LF" : "HF");
    struct radio as_sold = *radio;
    struct karst_error excess;
    as_sold.antenna_cdbi = radio->module->antenna_cdbi;
    if (!has_antenna && radio_settle(&as_sold, &excess) != KARST_OK)
        link_emit(listener, LINK_NOTICE, LINK_RADIO,
                  "This is too much power for the antenna that the module is sold with: %s. If "
                  "yours is another, give its --antenna-dbi.",
                  excess.message);
}

static enum karst_status open_radio(struct link *link, const struct link_options *options,
                                    struct link_listener listener, struct karst_error *error)
{
    const char *path = options->port;
    struct radio_port *port = &link->port;
    /* If the module is named, the settings are checked before the port is touched. */
    struct radio radio = options->radio;
    if (radio.module && radio_settle(&radio, error) != KARST_OK)
        return KARST_REFUSED;
    link->paths |= LINK_RADIO;
    enum karst_status status = radio_port_open(port, path, &radio, listener, link_now_us(), error);
    if (status == KARST_OK)
        link_emit(&listener, LINK_NOTICE, LINK_RADIO, "Setting up the module on %s...", path);
    while (status == KARST_OK && !port->running) {
        if (interrupted())
            return fail(error, KARST_REFUSED, "stopped before the module was set up");
        status = wait_for_port(port, link_now_us() + 100 * MILLISECOND_US, error);
    }
    if (status == KARST_OK)
        warn_of_band_rules(&port->radio, options->radio.antenna_cdbi != RADIO_UNSET, &listener);
    return status;
}

enum karst_status link_open(struct link **link, const struct link_options *options,
                            struct link_listener listener, struct karst_error *error)
{
    struct link *made = calloc(1, sizeof *made);
    *link = NULL;
    if (!made)
        return fail_memory(error);
    tcp_init(&made->tcp, listener);
    made->paths = options->listen || options->connect_count > 0 ? LINK_TCP : 0;
    enum karst_status status =
        options->listen ? tcp_listen(&made->tcp, options->listen, error) : KARST_OK;
    for (int i = 0; i < options->connect_count && status == KARST_OK; i++)
        status = tcp_connect(&made->tcp, options->connect[i], error);
    if (status == KARST_OK && options->port)
        status = open_radio(made, options, listener, error);
    if (status == KARST_OK)
        *link = made;
    else
        link_close(made);
    return status;
}

static void ignore(void *context, const struct link_event *event)
{
    (void)context;
    (void)event;
}

void link_close(struct link *link)
{
    if (!link)
        return;
    if (link->paths & LINK_RADIO) {
        /* The command that switches the radio off must not overtake the last frame. */
        struct radio_port *port = &link->port;
        int64_t limit_us = link_now_us() + 2 * SECOND_US;
        port->listener.on_event = ignore;
        while (port->up && link_now_us() < limit_us) {
            int64_t done_us = port->queued ? limit_us : port->aired_us;
            if (link_now_us() >= done_us || port->send_us > limit_us)
                break;
            wait_for_port(port, least(done_us, limit_us), NULL);
        }
        radio_port_close(port);
    }
    tcp_close(&link->tcp);
    free(link);
}

int link_watch(const struct link *link, struct pollfd *fds, int *timeout_ms)
{
    int count = 0;
    int64_t wake_us = INT64_MAX;
    if (link->paths & LINK_RADIO)
        wake_us = radio_port_watch(&link->port, &fds[count++]);
    count += tcp_watch(&link->tcp, fds + count, &wake_us);
    int wait_ms = ms_until(wake_us);
    if (*timeout_ms < 0 || wait_ms < *timeout_ms)
        *timeout_ms = wait_ms;
    return count;
}

void link_serve(struct link *link)
{
    if (link->paths & LINK_RADIO)
        radio_port_serve(&link->port, link_now_us(), NULL);
    tcp_serve(&link->tcp, link_now_us());
}

unsigned link_send(struct link *link, unsigned paths, const uint8_t *frame, size_t size)
{
    unsigned taken = 0;
    if (size == 0 || size > MODULE_MAX_FRAME)
        return 0;
    if (paths & LINK_TCP && tcp_send(&link->tcp, link_now_us(), frame, size))
        taken |= LINK_TCP;
    if (paths & LINK_RADIO && radio_port_send(&link->port, link_now_us(), frame, size))
        taken |= LINK_RADIO;
    return taken;
}

int64_t link_radio_wait_us(struct link *link, size_t size)
{
    return radio_port_wait_us(&link->port, link_now_us(), size);
}

unsigned link_paths(const struct link *link)
{
    return link->paths;
}

unsigned link_paths_up(const struct link *link)
{
    return (link->port.up ? LINK_RADIO : 0) | (link_tcp_peers(link) > 0 ? LINK_TCP : 0);
}

int link_tcp_peers(const struct link *link)
{
    return tcp_peers_up(&link->tcp);
}

const struct radio *link_radio(const struct link *link)
{
    return link->paths & LINK_RADIO ? &link->port.radio : NULL;
}

struct duty *link_duty(struct link *link)
{
    return link->paths & LINK_RADIO ? &link->port.airtime.duty : NULL;
}
