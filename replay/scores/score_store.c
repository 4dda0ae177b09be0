#include "replay/scores/score_store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/setup.h"
#include "core/spelling.h"
#include "replay/scores/standings.h"

/* Files are charged in whole blocks, so the quota bounds their number, and with it our memory. */
enum { BLOCK_SIZE = 4096 };

/* A game that was accepted. */
struct stored_game {
    const char *game;
    uint64_t seed;
    char digest[DIGEST_HEX_SIZE];
    char *path;
};

static const struct stored_game *game_at(const struct score_store *store, size_t index)
{
    return (const struct stored_game *)(const void *)store->games.data + index;
}

static int64_t charge_for(const struct entry *entry)
{
    return (int64_t)((entry->copy.pending.size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE);
}

static enum karst_status index_game(struct score_store *store, const struct entry *entry,
                                    const char *path, struct karst_error *error)
{
    const struct run *run = &entry->game.run;
    struct stored_game *stored = (void *)buffer_reserve(&store->games, sizeof *stored);
    char *own_path = stored ? strdup(path) : NULL;
    if (!own_path)
        return fail_memory(error);
    *stored = (struct stored_game){run->game->name, run->setup.seed, "", own_path};
    memcpy(stored->digest, entry->digest, sizeof stored->digest);
    store->games.size += sizeof *stored;
    store->quota_left -= charge_for(entry);
    store->count++;

    struct summary summary = {0};
    summary_conclude(&summary, &entry->game);
    pthread_mutex_lock(&store->lock);
    leaderboards_add(store->leaderboards, store->leaderboard_count, &summary, store->count);
    pthread_mutex_unlock(&store->lock);
    return KARST_OK;
}

enum karst_status score_store_load(struct score_store *store, const char *path,
                                   struct karst_error *error)
{
    uint64_t number = strtoull(path_file_name(path), NULL, 10);
    store->last_number = number > store->last_number ? number : store->last_number;
    struct entry entry;
    enum karst_status status = entry_read(&entry, path, store->known_games, error)
                                   ? KARST_REFUSED
                                   : index_game(store, &entry, path, error);
    entry_close(&entry);
    return status;
}

static enum karst_status claim_folder(struct score_store *store, struct karst_error *error)
{
    store->folder_fd = open(store->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store->folder_fd < 0 || access(store->folder, W_OK) != 0)
        return fail(error, KARST_SYSTEM, "cannot keep a board in '%s': %s", store->folder,
                    strerror(errno));
    if (flock(store->folder_fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(error, KARST_REFUSED,
                    "another karst is serving %s; stop it, or choose another folder with --dir",
                    store->folder);
    return KARST_OK;
}

enum karst_status score_store_open(struct score_store *store, const char *folder, int64_t quota,
                                   const struct karst_game *const *games, struct karst_error *error)
{
    *store = (struct score_store){
        .known_games = games, .folder = folder, .folder_fd = -1, .quota_left = quota};
    pthread_mutex_init(&store->lock, NULL);
    store->leaderboards = leaderboards_create(games, false, &store->leaderboard_count);
    return store->leaderboards ? claim_folder(store, error) : fail_memory(error);
}

void score_store_close(struct score_store *store)
{
    for (size_t i = 0; i < store->count; i++)
        free(game_at(store, i)->path);
    buffer_free(&store->games);
    free(store->leaderboards);
    if (store->folder_fd >= 0)
        close(store->folder_fd);
    pthread_mutex_destroy(&store->lock);
}

/* The preset and rules version do not matter: a replay under one gives the seed away for all. */
static bool seed_is_taken(const struct score_store *store, const struct karst_setup *setup)
{
    for (size_t i = 0; i < store->count; i++) {
        const struct stored_game *stored = game_at(store, i);
        if (stored->seed == setup->seed && strcmp(stored->game, setup->game->name) == 0)
            return true;
    }
    return false;
}

/* The file of a game that is in may have been deleted or damaged since. */
static enum admission admit_again(const struct score_store *store, const struct entry *entry,
                                  const char *path, struct karst_error *error)
{
    struct entry stored;
    bool is_whole = entry_read(&stored, path, store->known_games, NULL) == KARST_OK &&
                    strcmp(stored.digest, entry->digest) == 0;
    entry_close(&stored);
    return is_whole || entry_save(entry, path, error) == KARST_OK ? ADMISSION_KNOWN
                                                                  : ADMISSION_FAILED;
}

static bool has_blank_name(const struct run *run)
{
    FOR_EACH_SEAT (seat, run->seated)
        if (spelling_is_blank(run->setup.players[seat].name))
            return true;
    return false;
}

enum admission score_store_add(struct score_store *store, const struct entry *entry,
                               struct karst_error *error)
{
    const char *known = score_store_find(store, entry->digest);
    if (known)
        return admit_again(store, entry, known, error);
    if (seed_is_taken(store, &entry->game.run.setup))
        return ADMISSION_SEED_TAKEN;
    if (has_blank_name(&entry->game.run))
        return ADMISSION_BLANK_NAME;
    if (charge_for(entry) > store->quota_left)
        return ADMISSION_FULL;
    char path[TEXT_MAX_LINE];
    struct karst_text text = TEXT(path);
    karst_say(&text, "%s/%09" PRIu64 "-%s.karst", store->folder, store->last_number + 1,
              entry->digest);
    if (entry_save(entry, path, error) || index_game(store, entry, path, error))
        return ADMISSION_FAILED;
    store->last_number++;
    return ADMISSION_NEW;
}

const char *score_store_find(const struct score_store *store, const char *digest)
{
    for (size_t i = 0; i < store->count; i++)
        if (strcmp(game_at(store, i)->digest, digest) == 0)
            return game_at(store, i)->path;
    return NULL;
}

/* From 1; or 0 if the seat has no row. */
static int place_of(const struct score_store *store, const struct run *run, int seat)
{
    uint8_t digest[DIGEST_SIZE];
    run_digest(run, digest);
    for (size_t i = 0; i < store->leaderboard_count; i++) {
        const struct leaderboard *leaderboard = &store->leaderboards[i];
        for (int row = 0; row < leaderboard->count; row++)
            if (leaderboard->rows[row].seat == seat &&
                memcmp(leaderboard->rows[row].digest, digest, DIGEST_SIZE) == 0)
                return row + 1;
    }
    return 0;
}

json_t *json_of_places(const struct score_store *store, const struct entry *entry)
{
    const struct run *run = &entry->game.run;
    struct standing standings[KARST_MAX_SEATS];
    json_t *places = json_array();
    for (int i = 0, count = standings_of(run, standings); i < count; i++) {
        int seat = standings[i].seat, place = place_of(store, run, seat);
        json_array_append_new(places, json_pack("{s:s, s:i, s:b, s:o}", "name",
                                                run->setup.players[seat].name, "seat", seat,
                                                "had_turn", scores_had_turn(run, seat), "place",
                                                place ? json_integer(place) : json_null()));
    }
    return json_pack("{s:s, s:s, s:o, s:s}", "game", run->game->name, "preset",
                     setup_preset_name(&run->setup), "places", places, "digest", entry->digest);
}
