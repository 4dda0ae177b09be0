/* A party's frames over TCP.
 *
 * Each end first sends the 13 bytes "karst link 1\n". After that come frames, each a byte of
 * length and that many bytes. A length of 0 is sent after five idle seconds, and a peer that is
 * silent for thirty is dropped. Frames are already encrypted.
 *
 * A listener relays each incoming connection's frames to its other incoming connections, so that
 * all hear one another as on the air. Nothing from an outgoing connection is relayed, so frames
 * cannot loop. A peer that does not read loses frames, and delays nobody. */
#ifndef CLI_IO_TCP_H
#define CLI_IO_TCP_H

#include "cli/io/link_event.h"
#include "cli/loop/loop.h"
#include "replay/net/address.h"

enum { TCP_MAX_PEERS = 20, TCP_MAX_SOCKETS = 2 };

struct tcp_peer {
    int fd; /* -1 if there is no connection */
    enum { PEER_CONNECTING, PEER_GREETING, PEER_UP } state;
    char name[ADDRESS_TEXT];
    int64_t heard_us, sent_us;
    size_t in_size, out_size;
    uint8_t in[2048], out[8192];

    /* These are for an outgoing connection. `addresses` is NULL for an incoming one. */
    struct addrinfo *addresses, *next_address;
    int64_t connect_us, pause_us;
    bool reported; /* a failure, since it was last up */
};

struct tcp {
    struct loop *loop;
    struct loop_source source;
    struct link_listener listener;
    int sockets[TCP_MAX_SOCKETS], socket_count; /* listening, for IPv4 and IPv6 */
    int outgoing_count;                         /* the first so many peers are outgoing */
    struct tcp_peer peers[TCP_MAX_PEERS];
};

/* Listening and connecting look names up, which may block, so do them before a screen is up. */
void tcp_open(struct tcp *tcp, struct loop *loop, struct link_listener listener);
enum karst_status tcp_listen(struct tcp *tcp, const char *address, struct karst_error *error);
/* Keeps trying this address for as long as there is no connection to it. */
enum karst_status tcp_connect(struct tcp *tcp, const char *address, struct karst_error *error);
void tcp_close(struct tcp *tcp);

/* Whether any peer took it. */
bool tcp_send(struct tcp *tcp, const uint8_t *frame, size_t size);
int tcp_peers_up(const struct tcp *tcp);

#endif
