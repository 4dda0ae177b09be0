#include "cli/io/radio_port.h"

#include <errno.h>
#include <string.h>

#define REOPEN_US (250 * MILLISECOND_US)
#define RETRY_US (5 * SECOND_US)

enum karst_status station_open(struct station *station, const char *path, const struct radio *radio,
                               struct link_listener listener, int64_t now_us,
                               struct karst_error *error)
{
    *station = (struct station){
        .path = path, .listener = listener, .radio = *radio, .port.fd = -1, .ledger.fd = -1};
    modem_start(&station->modem, radio, now_us);
    enum karst_status status = port_open(&station->port, path, error);
    if (status != KARST_OK)
        return status;
    return ledger_open(&station->ledger, radio->band, station->port.identity, now_us, error);
}

/* False if the device has gone. */
static bool flush(struct station *station)
{
    struct modem *modem = &station->modem;
    if (modem->out_size == 0)
        return true;
    ssize_t size = port_write(&station->port, modem->out, modem->out_size);
    modem_wrote(modem, most(size, 0));
    return size >= 0;
}

void station_close(struct station *station)
{
    if (station->port.fd >= 0) {
        modem_stop(&station->modem);
        flush(station);
    }
    port_close(&station->port);
    ledger_close(&station->ledger);
}

int64_t station_watch(const struct station *station, struct pollfd *fd)
{
    const struct modem *modem = &station->modem;
    *fd = (struct pollfd){.fd = station->port.fd, .events = POLLIN};
    if (station->port.fd < 0)
        return station->retry_us;
    if (modem->out_size > 0)
        fd->events |= POLLOUT;
    int64_t send_us = station->queued ? most(station->send_us, modem_free_us(modem)) : INT64_MAX;
    return least(modem_wake_us(modem), send_us);
}

/* A frame is charged at the moment that the module gets it. */
static void send_next(struct station *station, int64_t now_us)
{
    if (station->queued == 0 || modem_free_us(&station->modem) > now_us)
        return;
    int64_t airtime_us = modem_airtime_us(&station->modem, station->queue[0].size);
    station->send_us =
        now_us + least(duty_wait_us(&station->ledger.duty, now_us, airtime_us), HOUR_US);
    if (station->send_us > now_us)
        return;
    int cause = ledger_spend(&station->ledger, now_us, airtime_us) ? 0 : errno;
    modem_send(&station->modem, now_us, &station->queue[0]);
    station->aired_us = now_us + radio_latency_us(&station->radio, station->queue[0].size);
    memmove(station->queue, station->queue + 1, --station->queued * sizeof station->queue[0]);
    flush(station);
    if (cause != 0 && !station->ledger_failed) {
        station->ledger_failed = true;
        news_say(&station->listener, LINK_NOTICE, LINK_RADIO,
                 "The hour's airtime cannot be saved (%s). It is still counted, but a restart "
                 "within the hour would forget it.",
                 strerror(cause));
    }
}

/* One round of reading and writing. False if the device has gone. */
static bool converse(struct station *station, int64_t now_us)
{
    uint8_t bytes[4096];
    struct link_frame frame;
    ssize_t size = port_read(&station->port, bytes, sizeof bytes);
    for (ssize_t i = 0; i < size; i++)
        if (modem_take(&station->modem, now_us, bytes[i], &frame) && station->up)
            news_frame(&station->listener, LINK_RADIO, &frame);
    if (modem_tick(&station->modem, now_us, &frame) && station->up)
        news_frame(&station->listener, LINK_RADIO, &frame);
    return size >= 0 && flush(station);
}

static void go_down(struct station *station, const char *how)
{
    if (!station->up)
        return;
    station->up = false;
    station->queued = 0;
    station->told.message[0] = '\0';
    news_say(&station->listener, LINK_DOWN, LINK_RADIO, "The module on %s %s.", station->path, how);
}

static void come_up(struct station *station)
{
    bool again = station->running;
    station->up = station->running = true;
    station->radio = station->modem.radio;
    if (again)
        news_say(&station->listener, LINK_UP, LINK_RADIO, "The module on %s is back.",
                 station->path);
}

static void tell_once(struct station *station, const struct karst_error *trouble)
{
    if (strcmp(station->told.message, trouble->message) == 0)
        return;
    station->told = *trouble;
    news_say(&station->listener, LINK_NOTICE, LINK_RADIO, "Still waiting for the module: %s.",
             trouble->message);
}

/* A new device node often lacks its permissions for a moment, so only a lasting failure is told. */
static void reopen(struct station *station, int64_t now_us)
{
    if (now_us < station->retry_us)
        return;
    station->retry_us = now_us + REOPEN_US;
    struct karst_error trouble;
    if (port_open(&station->port, station->path, &trouble) == KARST_OK) {
        station->failed_opens = 0;
        modem_start(&station->modem, &station->radio, now_us);
    } else if (++station->failed_opens % (RETRY_US / REOPEN_US) == 0) {
        tell_once(station, &trouble);
    }
}

enum karst_status station_serve(struct station *station, int64_t now_us, struct karst_error *error)
{
    const struct modem *modem = &station->modem;
    if (station->port.fd < 0) {
        reopen(station, now_us);
    } else if (!converse(station, now_us)) {
        port_close(&station->port);
        station->retry_us = now_us + REOPEN_US;
        if (!station->running)
            return fail(error, KARST_SYSTEM,
                        "%s went away while it was being set up; check the cable", station->path);
        go_down(station, "was unplugged. Put it back, and play goes on");
    } else if (modem->state == MODEM_FAILED) {
        port_close(&station->port);
        station->retry_us = now_us + RETRY_US;
        if (!station->running)
            return fail(error, KARST_REFUSED, "%s: %s", station->path, modem->trouble.message);
        tell_once(station, &modem->trouble);
    } else if (modem->state != MODEM_READY) {
        go_down(station, "restarted or stopped answering, and is being set up again");
    } else {
        if (!station->up)
            come_up(station);
        send_next(station, now_us);
    }
    return KARST_OK;
}

int64_t station_wait_us(struct station *station, int64_t now_us, size_t size)
{
    if (!station->up || station->queued == STATION_QUEUE || size > radio_max_frame(&station->radio))
        return INT64_MAX;
    int64_t ahead_us = 0;
    for (int i = 0; i < station->queued; i++)
        ahead_us += modem_airtime_us(&station->modem, station->queue[i].size);
    int64_t needed_us = ahead_us + modem_airtime_us(&station->modem, size);
    return most(most(station->modem.free_us - now_us, 0) + ahead_us,
                duty_wait_us(&station->ledger.duty, now_us, needed_us));
}

bool station_send(struct station *station, int64_t now_us, const uint8_t *frame, size_t size)
{
    if (station_wait_us(station, now_us, size) == INT64_MAX)
        return false;
    struct link_frame *last = &station->queue[station->queued++];
    memcpy(last->bytes, frame, size);
    last->size = size;
    send_next(station, now_us);
    return true;
}
