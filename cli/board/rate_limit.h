/* Limits how often each address may ask, in fixed memory. */
#ifndef CLI_BOARD_RATE_LIMIT_H
#define CLI_BOARD_RATE_LIMIT_H

#include <sys/socket.h>

#include "core/base.h"

enum { PACE_BUCKETS = 1 << 14 };

/* Addresses share buckets by a hash with a secret salt, so none can pick another's to use up. An
 * IPv6 address counts by its first 64 bits, as one household has all the rest. */
struct pace {
    int64_t cost_us; /* of one request */
    uint64_t salt;
    int64_t paid_until_us[PACE_BUCKETS];
};

/* An address may use a minute's worth at once. */
void pace_begin(struct pace *pace, int64_t per_minute);
/* Counts a request and gives 0, or gives the seconds until there may be one. `forwarded` is the
 * X-Forwarded-For of a proxy that we trust, whose last address then stands for `peer`; or NULL. */
int64_t pace_take(struct pace *pace, const struct sockaddr *peer, const char *forwarded,
                  int64_t now_ms);

#endif
