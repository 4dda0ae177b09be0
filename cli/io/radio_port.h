/* A module on a serial port or the network, kept within its band's airtime and set up again after
 * it is unplugged. */
#ifndef CLI_IO_RADIO_PORT_H
#define CLI_IO_RADIO_PORT_H

#include "cli/io/airtime_file.h"
#include "cli/io/link_event.h"
#include "cli/io/module_line.h"
#include "cli/loop/loop.h"
#include "core/radio/modem.h"

enum { RADIO_PORT_QUEUE = 8 };

struct radio_port {
    struct loop *loop;
    struct loop_source source;
    struct link_listener listener;
    struct radio radio;
    struct module_line line;
    struct modem modem;
    struct airtime_file airtime;

    bool running; /* it has been up; before that, any failure is final */
    enum karst_status status;
    bool up, save_failed;     /* as the listener was last told */
    struct karst_error error; /* that failure, or the last reported reason for not coming back */
    int64_t retry_us;         /* while the port is closed */
    int64_t failed_opens;

    struct radio_frame queue[RADIO_PORT_QUEUE];
    int queued;
    int64_t send_us; /* when the first of them may go */
};

/* Turns the loop until the module is set up or Ctrl-C is pressed, which takes seconds at worst. The
 * module of `radio` may be NULL, for whichever is there. Close the port whatever happens. */
enum karst_status radio_port_open(struct radio_port *port, struct loop *loop, const char *path,
                                  const struct radio *radio, struct link_listener listener,
                                  struct karst_error *error);
/* Turns the loop for up to two seconds, so that the frames that are queued still go, and then until
 * the module has sent them. */
void radio_port_close(struct radio_port *port);

/* How long a frame would now wait; INT64_MAX if radio_port_send() would not take it. */
int64_t radio_port_wait_us(struct radio_port *port, size_t size);
/* Queues a frame until module and band allow it. It takes none that is larger than
 * radio_max_frame(), nor any while the module is down or the queue is full. */
bool radio_port_send(struct radio_port *port, const uint8_t *frame, size_t size);

#endif
