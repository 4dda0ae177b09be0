#include "replay/net/address.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>

#include "core/number.h"

enum karst_status address_parse(const char *typed, struct address_defaults defaults,
                                struct address *address, struct karst_error *error)
{
    const char *bracket = typed[0] == '[' ? strchr(typed, ']') : NULL;
    const char *colon = bracket ? bracket + 1 : strrchr(typed, ':');
    bool only_port =
        !colon && (defaults.port == ADDRESS_NO_PORT || !typed[strspn(typed, "0123456789")]);
    const char *host = typed + (bracket != NULL);
    const char *host_end = bracket     ? bracket
                           : colon     ? colon
                           : only_port ? host
                                       : strchr(host, '\0');
    const char *rest = only_port ? typed : colon ? colon : "";
    int length = (int)min64(host_end - host, ADDRESS_MAX_HOST), lowest = !defaults.listening;

    int64_t port = defaults.port;
    bool valid =
        !*rest ? port != ADDRESS_NO_PORT
               : (only_port || *rest == ':') &&
                     number_whole(rest + !only_port, lowest, UINT16_MAX, &port, NULL) == KARST_OK;
    if (!valid || length == ADDRESS_MAX_HOST)
        return fail(error, KARST_REFUSED, "'%.100s' is not an address; %s", typed,
                    defaults.port == ADDRESS_NO_PORT || !defaults.listening
                        ? "give HOST:PORT or just PORT, with a port from 1 to 65535"
                        : "write ADDR:PORT with a port of 0 to 65535, as in 127.0.0.1:8080, "
                          "[::1]:8080 or lan:8080");

    address->listening = defaults.listening;
    snprintf(address->port, sizeof address->port, "%d", (int)port);
    snprintf(address->host, sizeof address->host, "%.*s", length, host);
    if (length == 0)
        snprintf(address->host, sizeof address->host, "%s", defaults.host);
    else if (defaults.listening && strcasecmp(address->host, "lan") == 0)
        snprintf(address->host, sizeof address->host, ADDRESS_EVERYWHERE);
    return KARST_OK;
}

int address_resolve(const struct address *address, struct addrinfo **list)
{
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM,
                             .ai_flags = AI_NUMERICSERV | (address->listening ? AI_PASSIVE : 0)};
    return getaddrinfo(address->host[0] ? address->host : NULL, address->port, &hints, list);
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
