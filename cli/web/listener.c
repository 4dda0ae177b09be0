#include "cli/web/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

#include "replay/net/address.h"

static int open_socket(const struct addrinfo *at)
{
    int fd = socket(at->ai_family, at->ai_socktype, at->ai_protocol);
    if (fd < 0)
        return -1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0 &&
        bind(fd, at->ai_addr, at->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

/* Home networks mostly use 192.168/16, then 10/8. Containers' bridges favour 172.16/12, and the
 * tunnel of a VPN has no broadcast. */
static int likelihood(const struct ifaddrs *device, uint32_t address)
{
    if (!(device->ifa_flags & IFF_RUNNING) || device->ifa_flags & IFF_LOOPBACK)
        return 0;
    int by_range = address >> 16 == (192 << 8 | 168) ? 3 : address >> 24 == 10 ? 2 : 1;
    return by_range + (device->ifa_flags & IFF_BROADCAST ? 3 : 0);
}

/* This machine's likeliest address on the local network; loopback if it has none. */
static void find_lan_address(char host[ADDRESS_MAX_HOST])
{
    struct in_addr best = {htonl(INADDR_LOOPBACK)};
    struct ifaddrs *devices;
    if (getifaddrs(&devices) == 0) {
        int best_likelihood = 0;
        for (const struct ifaddrs *device = devices; device; device = device->ifa_next) {
            if (!device->ifa_addr || device->ifa_addr->sa_family != AF_INET)
                continue;
            struct sockaddr_in address;
            memcpy(&address, device->ifa_addr, sizeof address);
            int likely = likelihood(device, ntohl(address.sin_addr.s_addr));
            if (likely > best_likelihood) {
                best_likelihood = likely;
                best = address.sin_addr;
            }
        }
        freeifaddrs(devices);
    }
    inet_ntop(AF_INET, &best, host, ADDRESS_MAX_HOST);
}

static void describe(struct listener *listener)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[ADDRESS_MAX_HOST] = ADDRESS_LOOPBACK, port[8] = "0";
    if (getsockname(listener->fd, (struct sockaddr *)&bound, &size) == 0)
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    listener->is_local = strncmp(host, "127.", strlen("127.")) == 0 || strcmp(host, "::1") == 0;
    if (strcmp(host, ADDRESS_EVERYWHERE) == 0 || strcmp(host, "::") == 0)
        find_lan_address(host);
    struct karst_text url = TEXT(listener->url);
    karst_say(&url, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

enum karst_status listener_open(struct listener *listener, const char *where, int usual_port,
                                struct karst_error *error)
{
    struct address address;
    struct addrinfo *found;
    struct address_defaults defaults = {.listening = true, ADDRESS_LOOPBACK, usual_port};
    if (address_parse(where, defaults, &address, error) != KARST_OK)
        return KARST_REFUSED;
    int trouble = address_resolve(&address, &found);
    if (trouble != 0)
        return fail(error, KARST_REFUSED, "cannot listen on '%.64s': %s; try lan, or ADDR:PORT",
                    address.host, gai_strerror(trouble));
    listener->fd = -1;
    for (const struct addrinfo *at = found; at && listener->fd < 0; at = at->ai_next)
        listener->fd = open_socket(at);
    int cause = errno;
    freeaddrinfo(found);
    if (listener->fd < 0)
        return fail(error, KARST_SYSTEM, "cannot listen on %.64s, port %s: %s%s", address.host,
                    address.port, strerror(cause),
                    cause == EADDRINUSE ? "; stop whatever has it, or choose another port" : "");
    describe(listener);
    return KARST_OK;
}
