#include "cli/io/radio_port.h"

#include <errno.h>
#include <string.h>

#define REOPEN_US (250 * MILLISECOND_US)
#define RETRY_US (5 * SECOND_US)

enum karst_status radio_port_open(struct radio_port *port, const char *path,
                                  const struct radio *radio, struct link_listener listener,
                                  int64_t now_us, struct karst_error *error)
{
    *port = (struct radio_port){
        .path = path, .listener = listener, .radio = *radio, .serial.fd = -1, .airtime.fd = -1};
    modem_start(&port->modem, radio, now_us);
    enum karst_status status = serial_open(&port->serial, path, error);
    if (status != KARST_OK)
        return status;
    return airtime_file_open(&port->airtime, radio->band, port->serial.identity, now_us, error);
}

/* False if the device has gone. */
static bool flush(struct radio_port *port)
{
    struct modem *modem = &port->modem;
    if (modem->out_size == 0)
        return true;
    ssize_t size = serial_write(&port->serial, modem->out, modem->out_size);
    modem_wrote(modem, most(size, 0));
    return size >= 0;
}

void radio_port_close(struct radio_port *port)
{
    if (port->serial.fd >= 0) {
        modem_stop(&port->modem);
        flush(port);
    }
    serial_close(&port->serial);
    airtime_file_close(&port->airtime);
}

int64_t radio_port_watch(const struct radio_port *port, struct pollfd *fd)
{
    const struct modem *modem = &port->modem;
    *fd = (struct pollfd){.fd = port->serial.fd, .events = POLLIN};
    if (port->serial.fd < 0)
        return port->retry_us;
    if (modem->out_size > 0)
        fd->events |= POLLOUT;
    int64_t send_us = port->queued ? most(port->send_us, modem_free_us(modem)) : INT64_MAX;
    return least(modem_wake_us(modem), send_us);
}

/* A frame is charged at the moment that the module gets it. */
static void send_next(struct radio_port *port, int64_t now_us)
{
    if (port->queued == 0 || modem_free_us(&port->modem) > now_us)
        return;
    int64_t airtime_us = modem_airtime_us(&port->modem, port->queue[0].size);
    port->send_us = now_us + least(duty_wait_us(&port->airtime.duty, now_us, airtime_us), HOUR_US);
    if (port->send_us > now_us)
        return;
    int cause = airtime_file_spend(&port->airtime, now_us, airtime_us) ? 0 : errno;
    modem_send(&port->modem, now_us, &port->queue[0]);
    port->aired_us = now_us + radio_latency_us(&port->radio, port->queue[0].size);
    memmove(port->queue, port->queue + 1, --port->queued * sizeof port->queue[0]);
    flush(port);
    if (cause != 0 && !port->airtime_file_failed) {
        port->airtime_file_failed = true;
        link_emit(&port->listener, LINK_NOTICE, LINK_RADIO,
                  "The hour's airtime cannot be saved (%s). It is still counted, but a restart "
                  "within the hour would forget it.",
                  strerror(cause));
    }
}

/* One round of reading and writing. False if the device has gone. */
static bool exchange(struct radio_port *port, int64_t now_us)
{
    uint8_t bytes[4096];
    struct radio_frame frame;
    ssize_t size = serial_read(&port->serial, bytes, sizeof bytes);
    for (ssize_t i = 0; i < size; i++)
        if (modem_take(&port->modem, now_us, bytes[i], &frame) && port->up)
            link_emit_frame(&port->listener, LINK_RADIO, &frame);
    if (modem_tick(&port->modem, now_us, &frame) && port->up)
        link_emit_frame(&port->listener, LINK_RADIO, &frame);
    return size >= 0 && flush(port);
}

static void go_down(struct radio_port *port, const char *how)
{
    if (!port->up)
        return;
    port->up = false;
    port->queued = 0;
    port->reported.message[0] = '\0';
    link_emit(&port->listener, LINK_DOWN, LINK_RADIO, "The module on %s %s.", port->path, how);
}

static void come_up(struct radio_port *port)
{
    bool again = port->running;
    port->up = port->running = true;
    port->radio = port->modem.radio;
    if (again)
        link_emit(&port->listener, LINK_UP, LINK_RADIO, "The module on %s is back.", port->path);
}

static void report_once(struct radio_port *port, const struct karst_error *trouble)
{
    if (strcmp(port->reported.message, trouble->message) == 0)
        return;
    port->reported = *trouble;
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
    if (serial_open(&port->serial, port->path, &trouble) == KARST_OK) {
        port->failed_opens = 0;
        modem_start(&port->modem, &port->radio, now_us);
    } else if (++port->failed_opens % (RETRY_US / REOPEN_US) == 0) {
        report_once(port, &trouble);
    }
}

enum karst_status radio_port_serve(struct radio_port *port, int64_t now_us,
                                   struct karst_error *error)
{
    const struct modem *modem = &port->modem;
    if (port->serial.fd < 0) {
        reopen(port, now_us);
    } else if (!exchange(port, now_us)) {
        serial_close(&port->serial);
        port->retry_us = now_us + REOPEN_US;
        if (!port->running)
            return fail(error, KARST_SYSTEM,
                        "%s went away while it was being set up; check the cable", port->path);
        go_down(port, "was unplugged. Put it back, and play goes on");
    } else if (modem->state == MODEM_FAILED) {
        serial_close(&port->serial);
        port->retry_us = now_us + RETRY_US;
        if (!port->running)
            return fail(error, KARST_REFUSED, "%s: %s", port->path, modem->error.message);
        report_once(port, &modem->error);
    } else if (modem->state != MODEM_READY) {
        go_down(port, "restarted or stopped answering, and is being set up again");
    } else {
        if (!port->up)
            come_up(port);
        send_next(port, now_us);
    }
    return KARST_OK;
}

int64_t radio_port_wait_us(struct radio_port *port, int64_t now_us, size_t size)
{
    if (!port->up || port->queued == RADIO_PORT_QUEUE || size > radio_max_frame(&port->radio))
        return INT64_MAX;
    int64_t ahead_us = 0;
    for (int i = 0; i < port->queued; i++)
        ahead_us += modem_airtime_us(&port->modem, port->queue[i].size);
    int64_t needed_us = ahead_us + modem_airtime_us(&port->modem, size);
    return most(most(port->modem.free_us - now_us, 0) + ahead_us,
                duty_wait_us(&port->airtime.duty, now_us, needed_us));
}

bool radio_port_send(struct radio_port *port, int64_t now_us, const uint8_t *frame, size_t size)
{
    if (radio_port_wait_us(port, now_us, size) == INT64_MAX)
        return false;
    struct radio_frame *last = &port->queue[port->queued++];
    memcpy(last->bytes, frame, size);
    last->size = size;
    send_next(port, now_us);
    return true;
}
