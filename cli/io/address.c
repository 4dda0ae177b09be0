#include "cli/io/address.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "core/number.h"

enum karst_status address_resolve(const char *typed, bool listening, struct addrinfo **list,
                                  struct karst_error *error)
{
    const char *colon = strrchr(typed, ':'), *start = typed;
    size_t length = colon ? (size_t)(colon - typed) : 0;
    if (length >= 2 && typed[0] == '[' && colon[-1] == ']') {
        start++;
        length -= 2;
    }
    char host[256], service[8];
    int64_t port;
    if (length >= sizeof host ||
        number_whole(colon ? colon + 1 : typed, !listening, 65535, &port, NULL) != KARST_OK)
        return fail(error, KARST_REFUSED,
                    "'%.100s' is not an address; give HOST:PORT or just PORT, with a port from 1 "
                    "to 65535",
                    typed);
    snprintf(host, sizeof host, "%.*s", (int)length, start);
    snprintf(service, sizeof service, "%d", (int)port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM,
                             .ai_flags = AI_NUMERICSERV | (listening ? AI_PASSIVE : 0)};
    int cause = getaddrinfo(length ? host : NULL, service, &hints, list);
    if (cause != 0)
        return fail(error, KARST_SYSTEM, "cannot find the host '%s': %s", host,
                    gai_strerror(cause));
    return KARST_OK;
}

void address_name(int fd, bool peer, char name[ADDRESS_TEXT])
{
    struct sockaddr_storage storage;
    struct sockaddr *address = (struct sockaddr *)&storage;
    socklen_t size = sizeof storage;
    char host[80], port[8];
    if ((peer ? getpeername(fd, address, &size) : getsockname(fd, address, &size)) != 0 ||
        getnameinfo(address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        snprintf(name, ADDRESS_TEXT, "an unknown address");
    else if (strchr(host, ':'))
        snprintf(name, ADDRESS_TEXT, "[%s]:%s", host, port);
    else
        snprintf(name, ADDRESS_TEXT, "%s:%s", host, port);
}
