/* A member's own players, and the queues in which what they do waits for the log. */
#ifndef CORE_NET_PLAYERS_H
#define CORE_NET_PLAYERS_H

#include "core/net/config.h"

enum { NET_MAX_QUEUED = 32 };

#define CHAT_EVERY_US NET_SECOND
#define ITEM_REFUSED UINT32_MAX

struct net_item {
    enum { NET_ITEM_INPUT, NET_ITEM_CHAT, NET_ITEM_QUIT } kind;
    uint32_t turn;           /* that an input is meant for; it may go into a later one */
    uint32_t predicted_turn; /* that shows it; 0 if none does yet, or ITEM_REFUSED */
    struct karst_input input;
    char words[TEXT_MAX_CHAT + 1];
};

/* The items numbered from `first` up to `end`. A seat's are numbered from its claim. */
struct net_queue {
    uint32_t first, end;
    struct net_item items[NET_MAX_QUEUED];
};

static inline struct net_item *queue_item(struct net_queue *queue, uint32_t number)
{
    return &queue->items[number % NET_MAX_QUEUED];
}

static inline struct net_item *queue_head(struct net_queue *queue)
{
    return queue->first < queue->end ? queue_item(queue, queue->first) : NULL;
}

/* Adds an item if it is the next and there is room. */
static inline void queue_offer(struct net_queue *queue, uint32_t number,
                               const struct net_item *item)
{
    if (number == queue->end && queue->end - queue->first < NET_MAX_QUEUED)
        *queue_item(queue, queue->end++) = *item;
}

/* Drops the items that the log has taken. */
static inline void queue_drop(struct net_queue *queue, uint32_t taken)
{
    queue->first = taken;
    queue->end = (uint32_t)max64(queue->end, taken);
}

struct net_player {
    struct karst_player who;
    uint64_t token;        /* 0 in an empty place */
    uint64_t former_token; /* which may still hold a seat that this player can take over; or 0 */
    unsigned former_seats; /* the one that it had, in a recording that has no claims */
    int seat;              /* or -1 */
    bool is_leaving, was_told_full;
    struct karst_input character; /* to be played first in a new seat, unless it is empty */
    int64_t chat_us;
    struct net_queue queue;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `player` is a name being declared. */
#define FOR_EACH_PLAYER(player, players)                                                     \
    for (__typeof__(&(players)[0]) player = (players); player < (players) + NET_MAX_PLAYERS; \
         player++)                                                                           \
        if (player->token)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool players_any(const struct net_player *players)
{
    FOR_EACH_PLAYER (player, players)
        return true;
    return false;
}

/* What the host, and so a prediction, does with an input when the run's next turn is closed. Its
 * player chose it having seen the turn that it is meant for, so if the rules refuse it there it
 * gets one more try. */
enum input_fate { INPUT_WAITS, INPUT_PLAYS, INPUT_SKIPPED };

static inline enum input_fate input_fate(const struct run *run, int seat,
                                         const struct net_item *item)
{
    if (item->turn > run->turn + 1)
        return INPUT_WAITS;
    if (run_check_ordinary(run, seat, &item->input, NULL) == KARST_OK)
        return INPUT_PLAYS;
    return item->turn > run->turn ? INPUT_WAITS : INPUT_SKIPPED;
}

#endif
