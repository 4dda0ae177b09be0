#include "replay/net/udp.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "replay/net/address.h"

enum {
    HEAD_SIZE = 3,
    IPV4_SIZE = 4,
    IPV6_SIZE = 16,
    MAPPED_AT = IPV6_SIZE - IPV4_SIZE, /* where an IPv6 address has an IPv4 one */
    MOST_AT_ONCE = 256,                /* so that a flood cannot hold up a turn */
    RECEIVE_ROOM = 1 << 20,
};

struct karst_udp {
    int fd, family;
};

union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

static struct karst_address make_address(const void *port, const void *host, size_t size)
{
    struct karst_address address = {(uint8_t)(HEAD_SIZE + size), {size == IPV4_SIZE ? 4 : 6}};
    memcpy(address.bytes + 1, port, 2);
    memcpy(address.bytes + HEAD_SIZE, host, size);
    return address;
}

static struct karst_address from_socket(const struct sockaddr *any)
{
    union socket_address from;
    memcpy(&from, any, any->sa_family == AF_INET ? sizeof from.v4 : sizeof from.v6);
    if (any->sa_family == AF_INET)
        return make_address(&from.v4.sin_port, &from.v4.sin_addr, IPV4_SIZE);
    size_t skipped = IN6_IS_ADDR_V4MAPPED(&from.v6.sin6_addr) ? MAPPED_AT : 0;
    return make_address(&from.v6.sin6_port, from.v6.sin6_addr.s6_addr + skipped,
                        IPV6_SIZE - skipped);
}

/* Gives the size of the socket's address, or 0 if a socket of this family cannot reach it. */
static socklen_t to_socket(const struct karst_address *address, int family,
                           union socket_address *to)
{
    size_t size = address->size - (size_t)HEAD_SIZE;
    *to = (union socket_address){0};
    if (family == AF_INET && size == IPV4_SIZE) {
        to->v4.sin_family = AF_INET;
        memcpy(&to->v4.sin_port, address->bytes + 1, 2);
        memcpy(&to->v4.sin_addr, address->bytes + HEAD_SIZE, size);
        return sizeof to->v4;
    }
    if (family == AF_INET || (size != IPV4_SIZE && size != IPV6_SIZE))
        return 0;
    to->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6};
    memcpy(&to->v6.sin6_port, address->bytes + 1, 2);
    memset(to->v6.sin6_addr.s6_addr + MAPPED_AT - 2, 0xff, 2);
    memcpy(to->v6.sin6_addr.s6_addr + IPV6_SIZE - size, address->bytes + HEAD_SIZE, size);
    return sizeof to->v6;
}

/* IPv4 comes first, since a name such as localhost may have both and a host only that. */
static enum karst_status look_up(const char *text, struct address_defaults defaults,
                                 struct karst_address *found, struct karst_error *error)
{
    struct address address;
    struct addrinfo *list;
    if (address_parse(text, defaults, &address, error) != KARST_OK)
        return KARST_REFUSED;
    int failure = address_resolve(&address, &list);
    if (failure)
        return fail(error, KARST_REFUSED, "cannot find %s: %s; check its spelling", address.host,
                    gai_strerror(failure));
    const struct addrinfo *best = list;
    while (best->ai_family != AF_INET && best->ai_next)
        best = best->ai_next;
    best = best->ai_family == AF_INET ? best : list;
    *found = from_socket(best->ai_addr);
    freeaddrinfo(list);
    return KARST_OK;
}

enum karst_status karst_udp_address(const char *text, struct karst_address *address,
                                    struct karst_error *error)
{
    return look_up(text, (struct address_defaults){false, ADDRESS_LOOPBACK, KARST_UDP_PORT},
                   address, error);
}

void udp_say_address(struct karst_text *text, const struct karst_address *address)
{
    char host[INET6_ADDRSTRLEN] = "?";
    bool is_v4 = address->size == HEAD_SIZE + IPV4_SIZE;
    inet_ntop(is_v4 ? AF_INET : AF_INET6, address->bytes + HEAD_SIZE, host, sizeof host);
    karst_say(text, is_v4 ? "%s:%d" : "[%s]:%d", host, address->bytes[1] << 8 | address->bytes[2]);
}

int udp_local_networks(int port, struct karst_address addresses[KARST_MAX_CONTACTS])
{
    uint16_t its_port = htons((uint16_t)port);
    uint32_t loopback = htonl(INADDR_LOOPBACK);
    struct ifaddrs *list = NULL;
    int count = 0;
    getifaddrs(&list);
    for (const struct ifaddrs *each = list; each && count < KARST_MAX_CONTACTS - 1;
         each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET || !each->ifa_netmask ||
            (each->ifa_flags & (IFF_UP | IFF_BROADCAST)) != (IFF_UP | IFF_BROADCAST))
            continue;
        struct sockaddr_in own, mask;
        memcpy(&own, each->ifa_addr, sizeof own);
        memcpy(&mask, each->ifa_netmask, sizeof mask);
        uint32_t everybody = own.sin_addr.s_addr | ~mask.sin_addr.s_addr;
        addresses[count++] = make_address(&its_port, &everybody, IPV4_SIZE);
    }
    if (list)
        freeifaddrs(list);
    addresses[count] = make_address(&its_port, &loopback, IPV4_SIZE);
    return count + 1;
}

/* ---- The socket ------------------------------------------------------------------------------ */

/* False with errno set if it fails. */
static bool bind_to(struct karst_udp *udp, const struct karst_address *address, int family)
{
    union socket_address own;
    socklen_t size = to_socket(address, family, &own);
    udp->family = family;
    if ((udp->fd = socket(family, SOCK_DGRAM, 0)) < 0)
        return false;
    if (family == AF_INET6)
        setsockopt(udp->fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    setsockopt(udp->fd, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    setsockopt(udp->fd, SOL_SOCKET, SO_RCVBUF, &(int){RECEIVE_ROOM}, sizeof(int));
    if (fcntl(udp->fd, F_SETFD, FD_CLOEXEC) == 0 && fcntl(udp->fd, F_SETFL, O_NONBLOCK) == 0 &&
        bind(udp->fd, &own.any, size) == 0)
        return true;
    int failure = errno;
    close(udp->fd);
    errno = failure;
    return false;
}

/* Every interface means IPv6's as well, on a machine that has that. */
static bool bind_socket(struct karst_udp *udp, const struct karst_address *address)
{
    static const uint8_t zeros[IPV6_SIZE];
    if (address->size == HEAD_SIZE + IPV6_SIZE)
        return bind_to(udp, address, AF_INET6);
    struct karst_address everywhere = make_address(address->bytes + 1, zeros, IPV6_SIZE);
    return (memcmp(address->bytes + HEAD_SIZE, zeros, IPV4_SIZE) == 0 &&
            bind_to(udp, &everywhere, AF_INET6)) ||
           bind_to(udp, address, AF_INET);
}

enum karst_status karst_udp_open(const char *listen, struct karst_udp **udp,
                                 struct karst_error *error)
{
    struct karst_udp opened;
    struct karst_address address;
    *udp = NULL;
    if (look_up(listen ? listen : "0",
                (struct address_defaults){true, ADDRESS_EVERYWHERE, KARST_UDP_PORT}, &address,
                error) != KARST_OK)
        return KARST_REFUSED;
    if (!bind_socket(&opened, &address)) {
        int port = address.bytes[1] << 8 | address.bytes[2];
        if (errno == EADDRINUSE)
            return fail(error, KARST_REFUSED,
                        "UDP port %d is in use. If a world is there already, connect to it; "
                        "otherwise listen on another port",
                        port);
        return fail(error, KARST_SYSTEM, "cannot listen at %s: %s", listen ? listen : "any port",
                    strerror(errno));
    }
    if (!(*udp = malloc(sizeof **udp))) {
        close(opened.fd);
        return fail_memory(error);
    }
    **udp = opened;
    return KARST_OK;
}

void karst_udp_close(struct karst_udp *udp)
{
    if (udp)
        close(udp->fd);
    free(udp);
}

int karst_udp_descriptor(const struct karst_udp *udp)
{
    return udp->fd;
}

int udp_port(const struct karst_udp *udp)
{
    union socket_address own = {0};
    getsockname(udp->fd, &own.any, &(socklen_t){sizeof own});
    return ntohs(udp->family == AF_INET ? own.v4.sin_port : own.v6.sin6_port);
}

/* A datagram that cannot be sent is one more that was lost. */
void karst_udp_send(void *context, const struct karst_address *to, const void *bytes, size_t size)
{
    const struct karst_udp *udp = context;
    union socket_address address;
    socklen_t address_size = to_socket(to, udp->family, &address);
    if (address_size > 0)
        sendto(udp->fd, bytes, size, 0, &address.any, address_size);
}

void karst_udp_receive(struct karst_udp *udp, struct karst_net *net, int64_t now_us)
{
    for (int i = 0; i < MOST_AT_ONCE; i++) {
        uint8_t bytes[KARST_MAX_DATAGRAM + 1];
        union socket_address from = {0};
        ssize_t size =
            recvfrom(udp->fd, bytes, sizeof bytes, 0, &from.any, &(socklen_t){sizeof from});
        if (size < 0)
            return;
        struct karst_address address = from_socket(&from.any);
        karst_net_receive(net, &address, bytes, (size_t)size, now_us);
    }
}
