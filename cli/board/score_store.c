#include "cli/board/score_store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/base/store.h"
#include "core/setup.h"

/* Files are charged in whole blocks, so the quota bounds their number, and with it our memory. */
enum { BLOCK_SIZE = 4096 };

/* A game that was accepted. */
struct exhibit {
    const char *game;
    uint64_t seed;
    char digest[DIGEST_HEX_SIZE];
    char *path;
};

static const struct exhibit *exhibit_at(const struct hall *hall, size_t index)
{
    return (const struct exhibit *)(const void *)hall->exhibits.data + index;
}

static int64_t charge_for(const struct entry *entry)
{
    return (int64_t)((entry->copy.pending.size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE);
}

static bool lay_out(struct hall *hall)
{
    struct buffer all = {0};
    for (const struct karst_game *const *game = catalog_games(); *game; game++)
        for (const struct karst_preset *preset = setup_presets(*game);
             (*game)->score && preset->name; preset++)
            put_bytes(&all, &(struct ladder){.game = *game, .preset = preset->name},
                      sizeof(struct ladder));
    hall->ladders = (void *)all.data;
    hall->ladder_count = all.size / sizeof(struct ladder);
    return !all.failed;
}

static enum karst_status hang(struct hall *hall, const struct entry *entry, const char *path,
                              struct karst_error *error)
{
    const struct run *run = &entry->game.run;
    struct exhibit exhibit = {run->game->name, run->setup.seed, "", strdup(path)};
    memcpy(exhibit.digest, entry->digest, sizeof exhibit.digest);
    if (exhibit.path)
        put_bytes(&hall->exhibits, &exhibit, sizeof exhibit);
    if (!exhibit.path || hall->exhibits.failed) {
        free(exhibit.path);
        return fail_memory(error);
    }
    hall->quota_left -= charge_for(entry);
    hall->count++;

    pthread_mutex_lock(&hall->lock);
    for (size_t i = 0; i < hall->ladder_count; i++)
        if (ladder_takes(&hall->ladders[i], &run->setup))
            ladder_add(&hall->ladders[i], run, hall->count);
    pthread_mutex_unlock(&hall->lock);
    return KARST_OK;
}

static enum karst_status recall(struct hall *hall, const char *path, struct karst_error *error)
{
    uint64_t number = strtoull(strrchr(path, '/') + 1, NULL, 10);
    hall->last_number = number > hall->last_number ? number : hall->last_number;
    struct entry entry;
    struct karst_error why;
    enum karst_status status = KARST_OK;
    if (entry_read(&entry, path, &why) == KARST_OK)
        status = hang(hall, &entry, path, error);
    else
        notify("%s is left off the board: %s.", path, why.message);
    entry_close(&entry);
    return status;
}

static enum karst_status claim_folder(struct hall *hall, struct karst_error *error)
{
    if (make_folders(hall->folder, error) != KARST_OK)
        return KARST_SYSTEM;
    hall->folder_fd = open(hall->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (hall->folder_fd < 0 || access(hall->folder, W_OK) != 0)
        return fail(error, KARST_SYSTEM, "cannot keep a board in '%s': %s", hall->folder,
                    strerror(errno));
    if (flock(hall->folder_fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(error, KARST_REFUSED,
                    "another karst is serving %s; stop it, or choose another folder with --dir",
                    hall->folder);
    return KARST_OK;
}

enum karst_status hall_open(struct hall *hall, const char *folder, int64_t quota,
                            struct karst_error *error)
{
    *hall = (struct hall){.folder = folder, .folder_fd = -1, .quota_left = quota};
    pthread_mutex_init(&hall->lock, NULL);
    enum karst_status status = lay_out(hall) ? claim_folder(hall, error) : fail_memory(error);
    if (status != KARST_OK)
        return status;
    struct listing listing;
    status = listing_open(&listing, (char *[]){(char *)folder}, 1, error);
    for (size_t i = 0; i < listing.count && status == KARST_OK; i++)
        status = recall(hall, listing.files[i].path, error);
    listing_free(&listing);
    return status;
}

void hall_close(struct hall *hall)
{
    for (size_t i = 0; i < hall->count; i++)
        free(exhibit_at(hall, i)->path);
    buffer_free(&hall->exhibits);
    free(hall->ladders);
    if (hall->folder_fd >= 0)
        close(hall->folder_fd);
    pthread_mutex_destroy(&hall->lock);
}

/* Whatever the preset or rules version: a seed that was seen under one tells of the others. */
static bool seed_is_taken(const struct hall *hall, const struct karst_setup *setup)
{
    for (size_t i = 0; i < hall->count; i++) {
        const struct exhibit *exhibit = exhibit_at(hall, i);
        if (exhibit->seed == setup->seed && strcmp(exhibit->game, setup->game->name) == 0)
            return true;
    }
    return false;
}

enum admission hall_admit(struct hall *hall, const struct entry *entry, struct karst_error *error)
{
    if (seed_is_taken(hall, &entry->game.run.setup))
        return hall_find(hall, entry->digest) ? ADMISSION_KNOWN : ADMISSION_SEED_TAKEN;
    if (charge_for(entry) > hall->quota_left)
        return ADMISSION_FULL;
    struct path path;
    struct karst_text text = TEXT(path.text);
    karst_say(&text, "%s/%09" PRIu64 "-%s.karst", hall->folder, hall->last_number + 1,
              entry->digest);
    if (entry_save(entry, path.text, error) || hang(hall, entry, path.text, error))
        return ADMISSION_FAILED;
    hall->last_number++;
    return ADMISSION_NEW;
}

const char *hall_find(const struct hall *hall, const char *digest)
{
    for (size_t i = 0; i < hall->count; i++)
        if (strcmp(exhibit_at(hall, i)->digest, digest) == 0)
            return exhibit_at(hall, i)->path;
    return NULL;
}

int hall_place(const struct hall *hall, const struct run *run, int seat)
{
    uint8_t digest[DIGEST_SIZE];
    run_digest(run, digest);
    for (size_t i = 0; i < hall->ladder_count; i++) {
        const struct ladder *ladder = &hall->ladders[i];
        for (int row = 0; row < ladder->count; row++)
            if (ladder->rows[row].seat == seat &&
                memcmp(ladder->rows[row].digest, digest, DIGEST_SIZE) == 0)
                return row + 1;
    }
    return 0;
}
