/* A member's copy of its world's log, and all that follows from it: the confirmed session, who has
 * each seat, and a check.
 *
 * The check is a running hash of every entry and of the states that they lead to. The host puts it
 * in the log once a second. So two logs that have the same bytes from a hash entry on are the same
 * throughout, and a member whose state has differed, even for a moment, cannot accept the next. */
#ifndef CORE_NET_LOG_H
#define CORE_NET_LOG_H

#include "core/net/config.h"
#include "core/net/entry.h"

/* Set the store, and leave the rest zeroed. It points into itself, so it must not be moved. */
struct net_log {
    struct net_store store;
    uint64_t epoch; /* counts net_log_clear(); within an epoch the log only grows */

    uint64_t end; /* 0 until it has a set-up */
    struct karst_session session;
    struct net_seat {
        uint64_t token, claimed_at; /* the second is the log's end just after the claim */
        uint32_t taken;             /* inputs, skips and lines of chat */
    } seats[KARST_MAX_SEATS];
    unsigned claimed;
    bool has_ended;

    uint64_t check;
    uint64_t hash_at; /* where the latest hash entry begins, or 0 */
    /* The game as it was when it was last known to be right. */
    struct run agreed;
    uint64_t agreed_at, agreed_check;
};

/* Makes the session from the first entry. Attach a recorder and listeners, and then start. */
enum karst_status net_log_open(struct net_log *log, const struct karst_game *game,
                               const uint8_t *payload, size_t size, struct karst_error *error);
enum karst_status net_log_start(struct net_log *log, const uint8_t *payload, size_t size,
                                struct karst_error *error);
void net_log_clear(struct net_log *log);

/* Takes in a later entry, which was decoded from the payload. One that does not fit this member's
 * game is KARST_REFUSED, and changes nothing. */
enum karst_status net_log_append(struct net_log *log, const struct log_entry *entry,
                                 const uint8_t *payload, size_t size, struct karst_error *error);
/* Takes the game as it stands to be right. */
void net_log_agree(struct net_log *log);
/* Plays the steps since then again, on `scratch`. Gives KARST_DIVERGED if they come out otherwise,
 * which shows that the fault is with this machine whatever the others say. */
enum karst_status net_log_check_itself(const struct net_log *log, struct run *scratch,
                                       struct karst_error *error);

enum karst_status net_log_read(const struct net_log *log, uint64_t offset, void *bytes, size_t size,
                               struct karst_error *error);
/* The seat that a token has claimed, or -1. */
int net_log_seat_of(const struct net_log *log, uint64_t token);

#endif
