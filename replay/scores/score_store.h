/* What a board stores: a folder of accepted recordings, and the leaderboards that they give.
 *
 * Nothing else is stored. Each game is a file NUMBER-DIGEST.karst, numbered in the order of
 * acceptance, which breaks ties; it is on the disk before the client is told, and
 * nothing here removes one, or rewrites one that is whole. Games that miss the leaderboards are
 * kept too, as they have used up their seeds.
 *
 * One thread may call these. Any other may read the leaderboards while it holds `lock`. */
#ifndef REPLAY_SCORES_SCORE_STORE_H
#define REPLAY_SCORES_SCORE_STORE_H

#include <pthread.h>

#include "replay/scores/entry.h"
#include "replay/scores/leaderboard.h"

struct score_store {
    pthread_mutex_t lock;
    struct leaderboard *leaderboards; /* one for each preset of each game that keeps a score */
    size_t leaderboard_count;

    const struct karst_game *const *known_games;
    const char *folder;
    int folder_fd; /* holds the lock that keeps a second server out */
    struct buffer games;
    size_t count;
    uint64_t last_number;
    int64_t quota_left; /* bytes */
};

enum admission {
    ADMISSION_NEW,
    ADMISSION_KNOWN,      /* this very game is in already */
    ADMISSION_SEED_TAKEN, /* another on its seed is */
    ADMISSION_BLANK_NAME,
    ADMISSION_FULL,
    ADMISSION_FAILED, /* `error` says why */
};

/* Claims a folder that exists. `folder` and `games` must outlive the store. Close it whatever
 * happens. */
enum karst_status score_store_open(struct score_store *store, const char *folder, int64_t quota,
                                   const struct karst_game *const *games,
                                   struct karst_error *error);
/* Call this for each of the folder's files, in order of name. It refuses one that does not count.
 */
enum karst_status score_store_load(struct score_store *store, const char *path,
                                   struct karst_error *error);
void score_store_close(struct score_store *store);

enum admission score_store_add(struct score_store *store, const struct entry *entry,
                               struct karst_error *error);
/* The file of the game with this digest, or NULL. */
const char *score_store_find(const struct score_store *store, const char *digest);
/* {"game", "preset", "places": [{"name", "seat", "had_turn", "place"}], "digest"}, for a game that
 * is in. */
json_t *json_of_places(const struct score_store *store, const struct entry *entry);

#endif
