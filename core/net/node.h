/* What the files of core/net share: the member's state, and telling its user and its peers.
 *
 *     seeking ──> following ──> seeking       when the host is silent, or gives way
 *        └──────> hosting ────> following     when a host with a lower id is met
 *                    └────────> seeking       when it finds that it has been frozen
 *
 * A member's id is always above its host's: see guest.c. So when two worlds meet and the lower id's
 * stands, a guest that was cut off for a while never takes the others with it. */
#ifndef CORE_NET_NODE_H
#define CORE_NET_NODE_H

#include "core/net/copy.h"
#include "core/net/history.h"
#include "core/net/peers.h"
#include "core/net/prediction.h"

#define SILENCE_LIMIT_US (3 * NET_SECOND) /* after which a host, a guest or a seat is given up */
#define DOUBT_AFTER_US NET_SECOND         /* a guest then begins to ask after the others */
#define LOOK_FOR_US (1500 * NET_MS)
#define ANNOUNCE_EVERY_US (2 * NET_SECOND)
#define LEAVE_WITHIN_US NET_SECOND
#define POLL_EVERY_US (100 * NET_MS)
#define FRESH_US (700 * NET_MS) /* how long a status is believed */

struct net {
    struct net_config config;
    struct karst_address contacts[KARST_MAX_CONTACTS];
    struct net_peers peers;
    struct net_log log;
    struct net_history history;
    struct net_prediction prediction;
    struct net_player players[NET_MAX_PLAYERS];

    enum net_role role;
    uint64_t id;
    uint32_t world;
    bool has_started, is_founder;
    bool is_caught_up; /* it has reached the end of this world's log, at some time */
    bool was_seated;   /* a player of its has had a seat in this world */
    bool is_survivor;  /* it will follow only a host whose log goes on from its own */
    bool has_lost_host, was_turned_away;
    int recorded_seat;
    uint64_t last_stranger;

    int64_t now_us, wake_us;
    int64_t role_since_us, polled_us, stranger_us;
    int64_t full_since_us, leaving_since_us; /* or NET_NEVER */

    /* The world's clock is ours plus this. A guest adds the time that an input takes to reach the
     * host. Turn N closes when it reads N / tick_hz seconds. */
    int64_t clock_offset_us;

    /* The host that it follows, or while seeking the peer whose longer log it copies; or NULL. */
    struct net_peer *source;
    struct log_copy copy;

    struct net_following {
        int64_t heard_us, sent_us;
        int64_t asking_since_us; /* when it began to ask after the other members */
        int64_t round_trip_us;
        int64_t mean_lag_us, lag_spread_us;
        bool has_clock, has_news, dissents;
        uint8_t roster;
    } guest;

    struct net_hosting {
        struct host_seat {
            struct net_queue queue;
            int64_t heard_us, chat_us;
        } seats[KARST_MAX_SEATS];
        uint8_t roster; /* changes whenever the guests do */
        bool is_paused, has_news;
        bool has_finished;         /* it is leaving, and closes no more turns */
        int64_t disputed_since_us; /* or NET_NEVER */
    } host;

    enum karst_status status; /* why it has stopped */
    struct karst_error error;
};

static inline const struct karst_game *net_game(const struct net *net)
{
    return net->config.setup.game;
}

/* What the world's clock reads when a turn closes. */
static inline int64_t net_turn_us(const struct net *net, int64_t turn)
{
    return (turn * NET_SECOND + net_game(net)->tick_hz - 1) / net_game(net)->tick_hz;
}

static inline void net_wake_at(struct net *net, int64_t at_us)
{
    net->wake_us = min64(net->wake_us, at_us);
}

/* Whether something that was last done at `*last_us` is due again. If so it is taken as done.
 * Either way the member is woken for the next time. */
bool net_is_due(struct net *net, int64_t *last_us, int64_t every_us);

/* The player in a seat, if that is one of ours; or NULL. */
struct net_player *net_player_in(struct net *net, int seat);
void net_tell(struct net *net, struct karst_net_event event, const char *format, ...)
    KARST_PRINTF(3, 4);
void net_tell_game_event(struct net *net, const struct karst_event *event, bool is_predicted,
                         bool is_repeat);
/* Has the caller record something. False if the member has failed. */
bool net_record(struct net *net, struct net_record record);

/* Whether a peer plays our game and its status is recent, and also shows that it hears us. */
bool peer_is_fresh(const struct net *net, const struct net_peer *peer);
bool peer_is_in_touch(const struct net *net, const struct net_peer *peer);
int net_member_count(const struct net *net);
/* The seats that a host has free, or soon will as their players are silent. */
int net_room(const struct net *net);

void net_send_status(struct net *net, struct net_peer *peer, bool wants_reply);
/* Greets the contacts, and asks every peer for its status. A host passes over its guests. */
void net_poll_peers(struct net *net);

/* Changes role, and forgets the source. */
void net_take_role(struct net *net, enum net_role role);
/* Stops for good, and tells the peers. With a failure `net->error` has been written. */
void net_stop(struct net *net, enum karst_status status);

#endif
