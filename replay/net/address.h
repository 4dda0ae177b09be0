/* Network addresses as people type and read them: HOST:PORT, [IPV6]:PORT, HOST or PORT. */
#ifndef REPLAY_NET_ADDRESS_H
#define REPLAY_NET_ADDRESS_H

#include <netdb.h>

#include "core/text.h"

#define ADDRESS_LOOPBACK "127.0.0.1"
#define ADDRESS_EVERYWHERE "0.0.0.0"

enum { ADDRESS_TEXT = 128, ADDRESS_MAX_HOST = 256, ADDRESS_NO_PORT = -1 };

/* What a flag means by the parts that are left out. */
struct address_defaults {
    bool listening;   /* then the host "lan" is every interface, and port 0 is any that is free */
    const char *host; /* with "", every interface for listening and this machine for connecting */
    int port;         /* ADDRESS_NO_PORT if one must be given */
};

struct address {
    bool listening;
    char host[ADDRESS_MAX_HOST], port[8];
};

enum karst_status address_parse(const char *typed, struct address_defaults defaults,
                                struct address *address, struct karst_error *error);
/* As getaddrinfo(), and so it may block while a name is looked up. */
int address_resolve(const struct address *address, struct addrinfo **list);
/* The address of a socket's own end, or of its peer's. */
void address_name(int fd, bool peer, char name[ADDRESS_TEXT]);

#endif
