/* A rate limit for each network address, in fixed memory. */
#ifndef CLI_BOARD_RATE_LIMIT_H
#define CLI_BOARD_RATE_LIMIT_H

#include <sys/socket.h>

#include "core/base.h"

enum { RATE_LIMIT_BUCKETS = 1 << 14 };

/* Addresses share buckets by a hash with a secret salt, so a client cannot aim at another's. An
 * IPv6 address counts by its first 64 bits, since one household has all the addresses under those.
 */
struct rate_limit {
    int64_t cost_us; /* of one request */
    uint64_t salt;
    int64_t paid_until_us[RATE_LIMIT_BUCKETS];
};

/* An address may use a minute's worth at once. */
void rate_limit_init(struct rate_limit *limit, int64_t per_minute);
/* Counts a request and gives 0, or gives the seconds until there may be one. `forwarded` is the
 * X-Forwarded-For of a proxy that we trust, whose last address then stands for `peer`; or NULL. */
int64_t rate_limit_take(struct rate_limit *limit, const struct sockaddr *peer,
                        const char *forwarded, int64_t now_us);

#endif
