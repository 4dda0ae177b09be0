#include "cli/board/rate_limit.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <string.h>

#include "core/bytes.h"

enum { SECOND_US = 1000000, MINUTE_US = 60 * SECOND_US, IPV4_SIZE = 4, IPV6_NETWORK_SIZE = 8 };

void rate_limit_init(struct rate_limit *limit, int64_t per_minute)
{
    memset(limit, 0, sizeof *limit);
    limit->cost_us = MINUTE_US / per_minute;
    randombytes_buf(&limit->salt, sizeof limit->salt);
}

static uint64_t hash_ipv6(const struct rate_limit *limit, const struct in6_addr *address)
{
    if (IN6_IS_ADDR_V4MAPPED(address))
        return short_hash(limit->salt, address->s6_addr + sizeof *address - IPV4_SIZE, IPV4_SIZE);
    return short_hash(limit->salt, address->s6_addr, IPV6_NETWORK_SIZE);
}

static uint64_t hash_address(const struct rate_limit *limit, const struct sockaddr *peer,
                             const char *forwarded)
{
    const char *last = forwarded ? forwarded : "";
    if (strchr(last, ','))
        last = strrchr(last, ',') + 1;
    last += strspn(last, " \t");

    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, last, &four) == 1)
        return short_hash(limit->salt, &four, IPV4_SIZE);
    if (inet_pton(AF_INET6, last, &six) == 1)
        return hash_ipv6(limit, &six);
    if (peer->sa_family == AF_INET6)
        return hash_ipv6(limit, &((const struct sockaddr_in6 *)(const void *)peer)->sin6_addr);
    return short_hash(limit->salt, &((const struct sockaddr_in *)(const void *)peer)->sin_addr,
                      IPV4_SIZE);
}

int64_t rate_limit_take(struct rate_limit *limit, const struct sockaddr *peer,
                        const char *forwarded, int64_t now_us)
{
    int64_t *paid_us =
        &limit->paid_until_us[hash_address(limit, peer, forwarded) % RATE_LIMIT_BUCKETS];
    int64_t owed_us = max64(*paid_us - now_us, 0) + limit->cost_us;
    if (owed_us > MINUTE_US)
        return (owed_us - MINUTE_US + SECOND_US - 1) / SECOND_US;
    *paid_us = now_us + owed_us;
    return 0;
}
