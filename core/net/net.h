/* One member of a real-time world: all of net protocol 1, as a state machine with no I/O.
 * docs/net-protocol.md gives the guarantees and their reasons, and message.h the bytes.
 *
 * A world is a log: the bytes of its set-up, its steps and a few notes. The host appends to it, and
 * every other member copies it. Joining, catching up and a change of host are all that one copy.
 *
 * The functions are those of karst.h, less the I/O: the caller gives a place for the log, and is
 * told what to record. replay/net/ does both. */
#ifndef CORE_NET_NET_H
#define CORE_NET_NET_H

#include "core/net/config.h"

struct net;

enum karst_status net_open(struct net **opened, const struct net_config *config,
                           struct karst_error *error);
void net_close(struct net *net);
void net_leave(struct net *net);
/* Says goodbye and stops at once. */
void net_abort(struct net *net);

/* These bring back a recorded world, before the first update and after the players have been added.
 * The first takes the payload of each entry in turn, and records nothing but NET_RECORD_OPENED.
 * The second says which seat a player had just then, and in which world. The third is for a game
 * that was played alone, and gives a player that seat if it is idle. */
enum karst_status net_load(struct net *net, const uint8_t *payload, size_t size,
                           struct karst_error *error);
void net_load_seat(struct net *net, int player, int seat, uint32_t world);
void net_prefer_seat(struct net *net, int player, int seat);
/* The confirmed session, even while it is being loaded or copied; or NULL. */
struct karst_session *net_loaded(struct net *net);

void net_receive(struct net *net, const struct karst_address *from, const uint8_t *bytes,
                 size_t size, int64_t now_us);
enum karst_status net_update(struct net *net, int64_t now_us, int64_t *next_us,
                             struct karst_error *error);

enum karst_status net_add_player(struct net *net, const struct karst_player *who,
                                 const struct karst_input *character, int *player,
                                 struct karst_error *error);
void net_remove_player(struct net *net, int player);
int net_seat(const struct net *net, int player);
enum karst_status net_input(struct net *net, int player, const struct karst_input *input,
                            struct karst_error *error);
/* How many of a player's inputs the predicted game has yet to show. */
int net_inputs_unshown(const struct net *net, int player);
enum karst_status net_say(struct net *net, int player, const char *words,
                          struct karst_error *error);
enum karst_status net_pause(struct net *net, bool paused, struct karst_error *error);
enum karst_status net_move(struct net *net, uint32_t world, struct karst_error *error);

struct karst_session *net_confirmed(struct net *net);
struct karst_session *net_predicted(struct net *net);
struct karst_net_info net_info(const struct net *net);

#endif
