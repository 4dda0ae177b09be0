/* TCP sockets that never block, send at once and are closed on exec. */
#ifndef CLI_IO_SOCKETS_H
#define CLI_IO_SOCKETS_H

#include "replay/net/address.h"

/* A failure to find the host is explained. The caller frees the list with freeaddrinfo(). */
enum karst_status socket_resolve(const char *typed, struct address_defaults defaults,
                                 struct addrinfo **list, struct karst_error *error);

/* These three return a descriptor, or -1 with errno. */
int socket_listen(const struct addrinfo *address, int backlog);
int socket_accept(int listener);
/* The connection may still be on its way: the socket becomes writable when that is decided. */
int socket_connect(const struct addrinfo *address);

/* Then this is 0, or the errno that says why there is no connection. */
int socket_connect_result(int fd);

#endif
