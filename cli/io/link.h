/* What carries a party's frames: a LoRa module on a serial port, TCP connections, or both.
 *
 * Both are sources on the loop, and report what happens to a listener, which may send. An unplugged
 * module and a broken connection come back by themselves. Frames may be lost, and what arrives may
 * be anything. */
#ifndef CLI_IO_LINK_H
#define CLI_IO_LINK_H

#include "cli/io/radio_port.h"
#include "cli/io/tcp.h"

enum { LINK_MAX_CONNECTS = 4 };

struct link_options {
    const char *port;   /* the module's, as module_line.h names it; or NULL */
    struct radio radio; /* not yet settled; its module may be NULL, for whichever is there */
    const char *listen; /* or NULL */
    const char *connect[LINK_MAX_CONNECTS];
    int connect_count;
};

/* A zeroed link is closed. */
struct link {
    unsigned paths; /* those that were asked for */
    struct radio_port port;
    struct tcp tcp;
};

/* Both of these may turn the loop: see radio_port.h. A failure says what to do about it. Close the
 * link whatever happens. */
enum karst_status link_open(struct link *link, struct loop *loop,
                            const struct link_options *options, struct link_listener listener,
                            struct karst_error *error);
void link_close(struct link *link);

/* Sends 1 to MODULE_MAX_FRAME bytes, and returns whether the path took them. */
bool link_send(struct link *link, enum link_path path, const uint8_t *frame, size_t size);
/* The paths that work now. TCP does while it has a peer. */
unsigned link_paths_up(const struct link *link);
/* The settled settings, or NULL without a radio. */
const struct radio *link_radio(const struct link *link);

#endif
