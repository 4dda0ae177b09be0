#include "cli/io/radio_port.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

#include "cli/base/interrupt.h"
#include "core/radio/settle.h"

#define REOPEN_US (250 * MILLISECOND_US)
#define RETRY_US (5 * SECOND_US)
#define DRAIN_US (2 * SECOND_US)

/* False if the device has gone. */
static bool flush(struct radio_port *port)
{
    struct modem *modem = &port->modem;
    if (modem->out_size == 0)
        return true;
    ssize_t size = line_write(&port->line, modem->out, modem->out_size);
    modem_wrote(modem, max64(size, 0));
    return size >= 0;
}

static void prepare(void *context, struct loop *loop)
{
    const struct radio_port *port = context;
    const struct modem *modem = &port->modem;
    if (port->line.fd < 0) {
        loop_wake_at(loop, port->retry_us);
        return;
    }
    loop_watch(loop, port->line.fd, modem->out_size > 0 ? POLLIN | POLLOUT : POLLIN);
    loop_wake_at(loop, modem_wake_us(modem));
    if (port->queued > 0)
        loop_wake_at(loop, max64(port->send_us, modem_free_us(modem)));
}

/* A frame is charged at the moment that the module gets it. */
static void send_next(struct radio_port *port, int64_t now_us)
{
    if (port->queued == 0 || modem_free_us(&port->modem) > now_us)
        return;
    int64_t airtime_us = modem_airtime_us(&port->modem, port->queue[0].size);
    port->send_us = now_us + min64(duty_wait_us(&port->airtime.duty, now_us, airtime_us), HOUR_US);
    if (port->send_us > now_us)
        return;
    int cause = airtime_file_spend(&port->airtime, now_us, airtime_us) ? 0 : errno;
    modem_send(&port->modem, now_us, &port->queue[0]);
    memmove(port->queue, port->queue + 1, --port->queued * sizeof port->queue[0]);
    flush(port);
    if (cause != 0 && !port->save_failed) {
        port->save_failed = true;
        link_emit(&port->listener, LINK_NOTICE, LINK_RADIO,
                  "The hour's airtime cannot be saved (%s). It is still counted, but a restart "
                  "within the hour would forget it.",
                  strerror(cause));
    }
}

/* Gives the listener each of the lines, and empties them. */
static void pass_on(struct radio_port *port, enum link_event_kind kind, char *lines)
{
    char *rest = NULL;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        link_emit(&port->listener, kind, LINK_RADIO, "%s", line);
    lines[0] = '\0';
}

/* One round of reading and writing. False if the device has gone. */
static bool exchange(struct radio_port *port, int64_t now_us)
{
    uint8_t bytes[4096];
    struct radio_frame frame;
    ssize_t size =
        line_read(&port->line, loop_ready(port->loop, port->line.fd), bytes, sizeof bytes);
    for (ssize_t i = 0; i < size; i++)
        if (modem_take(&port->modem, now_us, bytes[i], &frame) && port->up)
            link_emit_frame(&port->listener, LINK_RADIO, &frame);
    sodium_memzero(bytes, max64(size, 0)); /* a node's handshake holds its secrets */
    if (modem_tick(&port->modem, now_us, &frame) && port->up)
        link_emit_frame(&port->listener, LINK_RADIO, &frame);
    pass_on(port, LINK_NOTICE, port->modem.notices);
    return size >= 0 && flush(port);
}

static void go_down(struct radio_port *port, const char *how)
{
    if (!port->up)
        return;
    port->up = false;
    port->queued = 0;
    port->error.message[0] = '\0';
    link_emit(&port->listener, LINK_DOWN, LINK_RADIO, "The module on %s %s.", port->line.name, how);
}

/* Only now is a mesh node's band known, and so the hour's allowance. */
static void come_up(struct radio_port *port, int64_t now_us)
{
    port->radio = port->modem.radio;
    if (port->running) {
        port->up = true;
        link_emit(&port->listener, LINK_UP, LINK_RADIO, "The module on %s is back.",
                  port->line.name);
        return;
    }
    port->status =
        airtime_file_open(&port->airtime, &port->radio, port->line.identity, now_us, &port->error);
    port->up = port->running = port->status == KARST_OK;
    pass_on(port, LINK_CAUTION, port->modem.cautions);
}

static void report_once(struct radio_port *port, const struct karst_error *trouble)
{
    if (strcmp(port->error.message, trouble->message) == 0)
        return;
    port->error = *trouble;
    link_emit(&port->listener, LINK_NOTICE, LINK_RADIO, "Still waiting for the module: %s.",
              trouble->message);
}

/* A new device node often lacks its permissions for a moment, so only a lasting failure is
 * reported. */
static void reopen(struct radio_port *port, int64_t now_us)
{
    if (now_us < port->retry_us)
        return;
    port->retry_us = now_us + REOPEN_US;
    struct karst_error trouble;
    if (line_open(&port->line, &trouble) == KARST_OK) {
        port->failed_opens = 0;
        modem_start(&port->modem, &port->radio, now_us);
    } else if (++port->failed_opens % (RETRY_US / REOPEN_US) == 0) {
        report_once(port, &trouble);
    }
}

static void serve(void *context, struct loop *loop)
{
    struct radio_port *port = context;
    const struct modem *modem = &port->modem;
    int64_t now_us = loop_now_us(loop);
    if (port->line.fd < 0) {
        reopen(port, now_us);
    } else if (!exchange(port, now_us)) {
        line_close(&port->line);
        port->retry_us = now_us + REOPEN_US;
        if (!port->running)
            port->status =
                fail(&port->error, KARST_SYSTEM, "%s went away while it was being set up; check %s",
                     port->line.name,
                     port->line.address ? "that no app is connected to it" : "the cable");
        go_down(port, port->line.address
                          ? "restarted, left the network or was taken over by an app. "
                            "Calling it again"
                          : "was unplugged. Put it back, and play goes on");
    } else if (modem->state == MODEM_FAILED) {
        line_close(&port->line);
        port->retry_us = now_us + RETRY_US;
        if (port->running)
            report_once(port, &modem->error);
        else
            port->status =
                fail(&port->error, KARST_REFUSED, "%s: %s", port->line.name, modem->error.message);
    } else if (modem->state != MODEM_READY) {
        go_down(port, "restarted or stopped answering, and is being set up again");
    } else {
        if (!port->up)
            come_up(port, now_us);
        send_next(port, now_us);
    }
}

enum karst_status radio_port_open(struct radio_port *port, struct loop *loop, const char *path,
                                  const struct radio *radio, struct link_listener listener,
                                  struct karst_error *error)
{
    const struct module *named = radio->module;
    const struct module *on_tcp = named && named->tcp_port ? named : &modules[MODULE_MESHTASTIC];
    *port = (struct radio_port){loop,   {prepare, serve, .context = port},  listener,
                                *radio, line_named(path, on_tcp->tcp_port), .airtime.fd = -1};
    /* If the module is named, settings that karst chooses are checked before the port is touched.
     */
    enum karst_status status =
        named && !named->is_node ? radio_settle(&port->radio, error) : KARST_OK;
    if (status == KARST_OK)
        status = line_open(&port->line, error);
    if (status != KARST_OK)
        return status;

    link_emit(&listener, LINK_NOTICE, LINK_RADIO, "Setting up the module on %s...", path);
    modem_start(&port->modem, &port->radio, loop_now_us(loop));
    loop_add(loop, &port->source);
    while (!port->running && port->status == KARST_OK && !interrupted())
        loop_once(loop);
    if (port->status != KARST_OK)
        return fail(error, port->status, "%s", port->error.message);
    return port->running ? KARST_OK
                         : fail(error, KARST_REFUSED, "stopped before the module was set up");
}

/* The command that switches the radio off must not overtake the last frame: an RNode would keep
 * that, and send it when the next program switches it on. */
void radio_port_close(struct radio_port *port)
{
    const struct modem *modem = &port->modem;
    int64_t limit_us = max64(loop_now_us(port->loop), modem->drained_us) + DRAIN_US;
    port->listener.on_event = NULL;
    while (port->up && port->queued > 0 && max64(port->send_us, modem->free_us) <= limit_us &&
           loop_now_us(port->loop) < limit_us)
        loop_once_until(port->loop, limit_us);
    port->queued = 0;
    while (port->up && loop_now_us(port->loop) < modem->drained_us)
        loop_once_until(port->loop, modem->drained_us);
    loop_remove(port->loop, &port->source);
    if (port->line.fd >= 0) {
        modem_stop(&port->modem);
        flush(port);
    }
    line_free(&port->line);
    airtime_file_close(&port->airtime);
}

int64_t radio_port_wait_us(struct radio_port *port, size_t size)
{
    int64_t now_us = loop_now_us(port->loop);
    if (!port->up || port->queued == RADIO_PORT_QUEUE || size > radio_max_frame(&port->radio))
        return INT64_MAX;
    int64_t ahead_us = 0;
    for (int i = 0; i < port->queued; i++)
        ahead_us += modem_airtime_us(&port->modem, port->queue[i].size);
    int64_t needed_us = ahead_us + modem_airtime_us(&port->modem, size);
    return max64(max64(port->modem.free_us - now_us, 0) + ahead_us,
                 duty_wait_us(&port->airtime.duty, now_us, needed_us));
}

bool radio_port_send(struct radio_port *port, const uint8_t *frame, size_t size)
{
    if (radio_port_wait_us(port, size) == INT64_MAX)
        return false;
    struct radio_frame *last = &port->queue[port->queued++];
    memcpy(last->bytes, frame, size);
    last->size = size;
    send_next(port, loop_now_us(port->loop));
    return true;
}
