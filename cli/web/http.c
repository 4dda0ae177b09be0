#include "cli/web/http.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/io/address.h"
#include "core/number.h"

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
static int likelihood(const struct ifaddrs *card, uint32_t address)
{
    if (!(card->ifa_flags & IFF_RUNNING) || card->ifa_flags & IFF_LOOPBACK)
        return 0;
    int by_range = address >> 16 == (192 << 8 | 168) ? 3 : address >> 24 == 10 ? 2 : 1;
    return by_range + (card->ifa_flags & IFF_BROADCAST ? 3 : 0);
}

/* This machine's likeliest address on the local network; loopback if it has none. */
static void find_lan_address(char host[ADDRESS_MAX_HOST])
{
    struct in_addr best = {htonl(INADDR_LOOPBACK)};
    struct ifaddrs *cards;
    if (getifaddrs(&cards) == 0) {
        int best_likelihood = 0;
        for (const struct ifaddrs *card = cards; card; card = card->ifa_next) {
            if (!card->ifa_addr || card->ifa_addr->sa_family != AF_INET)
                continue;
            struct sockaddr_in address;
            memcpy(&address, card->ifa_addr, sizeof address);
            int likely = likelihood(card, ntohl(address.sin_addr.s_addr));
            if (likely > best_likelihood) {
                best_likelihood = likely;
                best = address.sin_addr;
            }
        }
        freeifaddrs(cards);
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

enum karst_status http_listen(struct listener *listener, const char *where, int usual_port,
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

struct MHD_Response *http_response(const char *type, const void *bytes, size_t size)
{
    /* A page carries the rest of its policy within it, so as to keep it once it is saved. */
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Content-Security-Policy", "frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    for (size_t i = 0; response && i < COUNT(headers); i++) {
        if (MHD_add_response_header(response, headers[i][0], headers[i][1]) != MHD_YES) {
            MHD_destroy_response(response);
            return NULL;
        }
    }
    return response;
}

enum MHD_Result http_send(struct MHD_Connection *connection, unsigned status, const char *type,
                          const void *bytes, size_t size)
{
    struct MHD_Response *response = http_response(type, bytes, size);
    if (!response)
        return MHD_NO;
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_out_of_memory(struct MHD_Connection *connection)
{
    return http_send_text(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "karst is out of memory.");
}

enum MHD_Result http_send_page(struct MHD_Connection *connection, unsigned status,
                               struct buffer *page)
{
    enum MHD_Result result =
        page->failed
            ? send_out_of_memory(connection)
            : http_send(connection, status, "text/html; charset=utf-8", page->data, page->size);
    buffer_free(page);
    return result;
}

enum MHD_Result http_send_json(struct MHD_Connection *connection, unsigned status, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    enum MHD_Result result =
        text ? http_send(connection, status, "application/json", text, strlen(text))
             : send_out_of_memory(connection);
    free(text);
    json_decref(value);
    return result;
}

enum MHD_Result http_send_text(struct MHD_Connection *connection, unsigned status,
                               const char *format, ...)
{
    char line[1024];
    struct karst_text text = TEXT(line);
    TEXT_SAY_REST(&text, format);
    karst_say(&text, "\n");
    return http_send(connection, status, "text/plain; charset=utf-8", line, text.length);
}

const char *http_header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

const char *http_query(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

int64_t http_query_number(struct MHD_Connection *connection, const char *name, int64_t otherwise)
{
    const char *typed = http_query(connection, name);
    int64_t number;
    return typed && number_whole(typed, 0, INT64_MAX, &number, NULL) == KARST_OK ? number
                                                                                 : otherwise;
}
