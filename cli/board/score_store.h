/* The hall of fame behind a board: a folder of accepted recordings, and the ladders that they give.
 *
 * The folder is the only store. Each game is a file NUMBER-DIGEST.karst, numbered in the order of
 * acceptance, which breaks ties; it is on the disk before anybody hears that it was accepted, and
 * nothing here ever changes or removes one. Games that miss the ladders are kept too, as they have
 * used up their seeds.
 *
 * One thread may call these. Any other may read the ladders while it holds `lock`. */
#ifndef CLI_BOARD_SCORE_STORE_H
#define CLI_BOARD_SCORE_STORE_H

#include <pthread.h>

#include "cli/board/entry.h"
#include "replay/scores/scores.h"

struct hall {
    pthread_mutex_t lock;
    struct ladder *ladders; /* one for each preset of each game that keeps a score */
    size_t ladder_count;

    const char *folder;
    int folder_fd; /* holds the lock that keeps a second server out */
    struct buffer exhibits;
    size_t count;
    uint64_t last_number;
    int64_t quota_left; /* bytes */
};

enum admission {
    ADMISSION_NEW,
    ADMISSION_KNOWN,      /* this very game is in already */
    ADMISSION_SEED_TAKEN, /* another on its seed is */
    ADMISSION_FULL,
    ADMISSION_FAILED, /* `error` says why */
};

/* Replays what the folder holds, and warns of any file that does not count. `folder` must outlive
 * the hall. Close it whatever happens. */
enum karst_status hall_open(struct hall *hall, const char *folder, int64_t quota,
                            struct karst_error *error);
void hall_close(struct hall *hall);

enum admission hall_admit(struct hall *hall, const struct entry *entry, struct karst_error *error);
/* The file of the game with this digest, or NULL. */
const char *hall_find(const struct hall *hall, const char *digest);
/* A seat's place on its ladder, from 1; or 0 if it has none. */
int hall_place(const struct hall *hall, const struct run *run, int seat);

#endif
