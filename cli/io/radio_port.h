/* A module on a port, kept within its band's airtime and brought back after it is unplugged. */
#ifndef CLI_IO_RADIO_PORT_H
#define CLI_IO_RADIO_PORT_H

#include <poll.h>

#include "cli/io/airtime_file.h"
#include "cli/io/serial_port.h"
#include "core/radio/modem.h"

enum { STATION_QUEUE = 8 };

struct station {
    const char *path;
    struct link_listener listener;
    struct radio radio;
    struct port port;
    struct modem modem;
    struct ledger ledger;

    bool running;            /* it has been up; before that, any failure is final */
    bool up, ledger_failed;  /* as the listener was last told */
    struct karst_error told; /* the last reason that it was given for not coming back */
    int64_t retry_us;        /* while the port is closed */
    int64_t failed_opens;

    struct link_frame queue[STATION_QUEUE];
    int queued;
    int64_t send_us;  /* when the first of them may go */
    int64_t aired_us; /* when the last frame handed over should have left the antenna */
};

/* Begins to set the module up: serve it until it is `running`. Close it whatever happens. */
enum karst_status station_open(struct station *station, const char *path, const struct radio *radio,
                               struct link_listener listener, int64_t now_us,
                               struct karst_error *error);
void station_close(struct station *station);

/* Fills in one entry, and returns when it must be served in any case. */
int64_t station_watch(const struct station *station, struct pollfd *fd);
/* Fails only before it is `running`. */
enum karst_status station_serve(struct station *station, int64_t now_us, struct karst_error *error);

/* INT64_MAX for a frame that station_send() would not take. */
int64_t station_wait_us(struct station *station, int64_t now_us, size_t size);
bool station_send(struct station *station, int64_t now_us, const uint8_t *frame, size_t size);

#endif
