/* A module on a serial port, kept within its band's airtime and set up again after it is
 * unplugged. */
#ifndef CLI_IO_RADIO_PORT_H
#define CLI_IO_RADIO_PORT_H

#include <poll.h>

#include "cli/io/airtime_file.h"
#include "cli/io/link_event.h"
#include "cli/io/serial_port.h"
#include "core/radio/modem.h"

enum { RADIO_PORT_QUEUE = 8 };

struct radio_port {
    const char *path;
    struct link_listener listener;
    struct radio radio;
    struct serial_port serial;
    struct modem modem;
    struct airtime_file airtime;

    bool running;                 /* it has been up; before that, any failure is final */
    bool up, airtime_file_failed; /* as the listener was last told */
    struct karst_error reported;  /* the last reason that was reported for its not coming back */
    int64_t retry_us;             /* while the port is closed */
    int64_t failed_opens;

    struct radio_frame queue[RADIO_PORT_QUEUE];
    int queued;
    int64_t send_us;  /* when the first of them may go */
    int64_t aired_us; /* when the last frame handed over should have left the antenna */
};

/* Begins to set the module up: serve it until it is `running`. Close it whatever happens. */
enum karst_status radio_port_open(struct radio_port *port, const char *path,
                                  const struct radio *radio, struct link_listener listener,
                                  int64_t now_us, struct karst_error *error);
void radio_port_close(struct radio_port *port);

/* Fills in one entry, and returns when it must be served in any case. */
int64_t radio_port_watch(const struct radio_port *port, struct pollfd *fd);
/* Fails only before it is `running`. */
enum karst_status radio_port_serve(struct radio_port *port, int64_t now_us,
                                   struct karst_error *error);

/* INT64_MAX for a frame that radio_port_send() would not take. */
int64_t radio_port_wait_us(struct radio_port *port, int64_t now_us, size_t size);
bool radio_port_send(struct radio_port *port, int64_t now_us, const uint8_t *frame, size_t size);

#endif
