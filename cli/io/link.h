/* What carries a party's frames: a LoRa module on a serial port, TCP connections, or both.
 *
 * Once open, nothing here blocks. The caller's loop is
 *
 *     int count = link_watch(link, fds, &timeout_ms);
 *     poll(fds, count + its own, timeout_ms);
 *     link_serve(link);
 *
 * and whatever happened comes to its listener, which may call link_send(). An unplugged module and
 * a broken connection come back by themselves. Frames may be lost, and what arrives may be
 * anything. Times are on the clock of link_now_us(). */
#ifndef CLI_IO_LINK_H
#define CLI_IO_LINK_H

#include <poll.h>

#include "cli/io/link_event.h"
#include "core/radio/band.h"
#include "core/radio/duty.h"

enum { LINK_MAX_FDS = 24, LINK_MAX_CONNECTS = 4 };

struct link_options {
    const char *port;   /* the module's serial port, or NULL */
    struct radio radio; /* not yet settled; its module may be NULL, for whichever is there */
    const char *listen; /* or NULL */
    const char *connect[LINK_MAX_CONNECTS];
    int connect_count;
};

struct link;

/* Opens what the flags ask for. With --port it waits, for seconds at worst, until the module is set
 * up or Ctrl-C is pressed; the listener gets only LINK_NOTICE during that time. Each failure says
 * what to do about it. */
enum karst_status link_open(struct link **link, const struct link_options *options,
                            struct link_listener listener, struct karst_error *error);
/* Sends what it can within two seconds, and leaves the module as it should be left. */
void link_close(struct link *link);

/* Fills in at most LINK_MAX_FDS entries and returns how many. Lowers `timeout_ms` if it must be
 * served sooner; -1 is for ever. */
int link_watch(const struct link *link, struct pollfd *fds, int *timeout_ms);
/* Does one bounded round of work, so that no flood can starve the caller. */
void link_serve(struct link *link);

/* Sends 1..MODULE_MAX_FRAME bytes on those of `paths` that are up, and returns those that took it.
 * The radio keeps a few frames in order until module and band allow them. It takes none that is
 * larger than radio_max_frame(), nor any while it is down or that queue is full. */
unsigned link_send(struct link *link, unsigned paths, const uint8_t *frame, size_t size);
/* How long such a frame would now wait for the radio; INT64_MAX if it would not be taken. */
int64_t link_radio_wait_us(struct link *link, size_t size);

/* The paths that were asked for, and those that work now: TCP does while it has a peer. */
unsigned link_paths(const struct link *link);
unsigned link_paths_up(const struct link *link);
int link_tcp_peers(const struct link *link);

/* The settled settings; and the hour's airtime, with that of earlier runs. NULL without --port. */
const struct radio *link_radio(const struct link *link);
struct duty *link_duty(struct link *link);

int64_t link_now_us(void);

#endif
