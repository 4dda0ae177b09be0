/* TCP addresses as people type and read them: HOST:PORT, [IPV6]:PORT, or just PORT. */
#ifndef CLI_IO_ADDRESS_H
#define CLI_IO_ADDRESS_H

#include <netdb.h>

#include "core/text.h"

enum { ADDRESS_TEXT = 128 };

/* With no host it is every interface for listening, and this machine for connecting. The caller
 * frees the list with freeaddrinfo(). */
enum karst_status address_resolve(const char *typed, bool listening, struct addrinfo **list,
                                  struct karst_error *error);
/* The address of a socket's own end, or of its peer's. */
void address_name(int fd, bool peer, char name[ADDRESS_TEXT]);

#endif
