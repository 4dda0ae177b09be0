/* struct karst_net: a member of a real-time world, with its log and its recording on the disk. This
 * is for the program, which has a set-up and a key already; karst.h has the rest. */
#ifndef REPLAY_NET_MEMBER_H
#define REPLAY_NET_MEMBER_H

#include "replay/net/net_recording.h"
#include "replay/net/spool.h"
#include "replay/net/syncer.h"

struct member_plan {
    struct karst_setup setup; /* settled. Its game and its file must last */
    struct karst_net_options options;
    uint8_t key[PARTY_KEY_SIZE];
    bool seed_chosen;

    /* Creates the recording's file, once there is a world; or is NULL, for no recording. */
    enum karst_status (*create)(void *context, struct writer *writer, struct karst_error *error);
    void *context;
    const char *resumed; /* a recording to go on with, or NULL */
};

struct karst_net {
    struct net *node;
    struct recording recording;
    char *kept_path; /* of the recording of the last world that it left, or NULL */

    /* Private. */
    struct member_plan plan;
    struct karst_game game; /* these two are for karst_net_open() */
    struct buffer file;
    char *path;
    bool must_load, is_loading, is_worth_keeping, is_device;
    struct spool spool;
    struct syncer syncer;
    int64_t synced_us;
    uint64_t synced_size;
    enum karst_status status;
    struct karst_error error;
};

enum karst_status member_create(const struct member_plan *plan, struct karst_net **net,
                                struct karst_error *error);
/* Loads the recording that is resumed. Add the players first. The first update does this too. */
enum karst_status member_load(struct karst_net *net, struct karst_error *error);

#endif
