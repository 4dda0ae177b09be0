#include "cli/io/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static void switch_on(int fd, int level, int option)
{
    setsockopt(fd, level, option, &(int){1}, sizeof(int));
}

static int prepared(int fd)
{
    if (fd >= 0) {
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        fcntl(fd, F_SETFL, O_NONBLOCK);
        switch_on(fd, IPPROTO_TCP, TCP_NODELAY);
    }
    return fd;
}

/* Closes it, and keeps errno. */
static int abandon(int fd)
{
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

enum karst_status socket_resolve(const char *typed, struct address_defaults defaults,
                                 struct addrinfo **list, struct karst_error *error)
{
    struct address address;
    if (address_parse(typed, defaults, &address, error) != KARST_OK)
        return KARST_REFUSED;
    int cause = address_resolve(&address, list);
    if (cause != 0)
        return fail(error, KARST_SYSTEM, "cannot find the host '%s': %s", address.host,
                    gai_strerror(cause));
    return KARST_OK;
}

int socket_listen(const struct addrinfo *address, int backlog)
{
    int fd = prepared(socket(address->ai_family, SOCK_STREAM, 0));
    if (fd < 0)
        return -1;
    switch_on(fd, SOL_SOCKET, SO_REUSEADDR);
    if (address->ai_family == AF_INET6)
        switch_on(fd, IPPROTO_IPV6, IPV6_V6ONLY);
    bool listens = bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, backlog) == 0;
    return listens ? fd : abandon(fd);
}

int socket_accept(int listener)
{
    return prepared(accept(listener, NULL, NULL));
}

int socket_connect(const struct addrinfo *address)
{
    int fd = prepared(socket(address->ai_family, SOCK_STREAM, 0));
    if (fd < 0 || connect(fd, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS)
        return fd;
    return abandon(fd);
}

int socket_connect_result(int fd)
{
    int cause = 0;
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    if (cause != 0)
        return cause;
    /* Connecting to a closed port of this machine can, by chance, connect a socket to itself. */
    char near[ADDRESS_TEXT], far[ADDRESS_TEXT];
    address_name(fd, false, near);
    address_name(fd, true, far);
    return strcmp(near, far) == 0 ? ECONNREFUSED : 0;
}
