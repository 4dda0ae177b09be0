#include "replay/scores/entry.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <zstd.h>

#include "core/setup.h"
#include "recorder/pack.h"
#include "replay/scores/scores.h"

#define NO_LIMIT INT64_MAX

/* This is processor time used, not the time of day, so a busy server refuses no game that an idle
 * one would take. */
static int64_t thread_ms(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

/* False if the time ran out. */
static bool replay_into_copy(struct entry *entry, int64_t limit_ms)
{
    struct playback *game = &entry->game;
    int64_t began_ms = thread_ms();
    if (!playback_game(game, 0))
        return true;
    writer_in_memory(&entry->copy);
    writer_game(&entry->copy, &game->run, (struct note){game->note.flags, -1});

    uint8_t signatures[KARST_MAX_SEATS][SIGNATURE_SIZE];
    while (playback_next(game)) {
        if (limit_ms != NO_LIMIT && thread_ms() - began_ms > limit_ms)
            return false;
        if (game->record.type == RECORD_STEP)
            writer_step(&entry->copy, &game->run, &game->step);
        else if (game->record.type == RECORD_SIGNATURE)
            memcpy(signatures[game->seat], game->record.payload + 1, SIGNATURE_SIZE);
    }
    writer_end(&entry->copy, &game->run, game->ending);
    FOR_EACH_SEAT (seat, game->signers)
        writer_signature(&entry->copy, seat, signatures[seat]);
    return true;
}

static enum karst_status check_entry(struct entry *entry, int64_t limit_ms,
                                     struct karst_error *error)
{
    const struct playback *game = &entry->game;
    if (!replay_into_copy(entry, limit_ms))
        return fail(error, KARST_REFUSED, "it takes more than %" PRId64 " ms to replay", limit_ms);
    if (game->status == KARST_SYSTEM)
        return fail(error, KARST_SYSTEM, "it could not be checked (%s)", game->error.message);
    if (!status_is_sound(game->status))
        return fail(error, KARST_REFUSED, "it does not replay (%s)", game->error.message);
    const char *unranked = scores_unranked(game);
    if (unranked)
        return fail(error, KARST_REFUSED, "%s", unranked);
    if (!setup_preset_name(&game->run.setup))
        return fail(error, KARST_REFUSED, "its rules are custom, and a board ranks only presets");

    uint8_t digest[DIGEST_SIZE];
    run_digest(&game->run, digest);
    sodium_bin2hex(entry->digest, sizeof entry->digest, digest, sizeof digest);
    return writer_flush(&entry->copy, error);
}

enum karst_status entry_read(struct entry *entry, const char *path,
                             const struct karst_game *const *games, struct karst_error *error)
{
    *entry = (struct entry){0};
    playback_open(&entry->game, path, games, RUN_QUIET);
    return check_entry(entry, NO_LIMIT, error);
}

enum karst_status entry_receive(struct entry *entry, const struct buffer *upload,
                                const struct karst_game *const *games, int64_t limit_ms,
                                struct karst_error *error)
{
    *entry = (struct entry){0};
    struct cursor start = cursor_over(upload->data, upload->size);
    if (get_fixed(&start, sizeof(uint32_t)) == ZSTD_MAGICNUMBER) {
        if (!unpack(upload->data, upload->size, &entry->unpacked))
            return entry->unpacked.failed
                       ? fail_memory(error)
                       : fail(error, KARST_REFUSED,
                              "it does not unpack; send one whole zstd frame that states its size, "
                              "which is at most %d MiB",
                              RECORD_MAX_UNPACKED >> 20);
        upload = &entry->unpacked;
    }
    playback_open_bytes(&entry->game, upload->data, upload->size, games, RUN_QUIET);
    return check_entry(entry, limit_ms, error);
}

void entry_close(struct entry *entry)
{
    playback_close(&entry->game, NULL);
    writer_close(&entry->copy);
    buffer_free(&entry->unpacked);
}

static bool write_synced(const char *path, const struct buffer *bytes)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool synced = fwrite(bytes->data, 1, bytes->size, file) == bytes->size && fflush(file) == 0 &&
                  fsync(fileno(file)) == 0;
    return fclose(file) == 0 && synced;
}

enum karst_status entry_save(const struct entry *entry, const char *path, struct karst_error *error)
{
    char draft[TEXT_MAX_LINE];
    struct karst_text text = TEXT(draft);
    karst_say(&text, "%s.%ld.part", path, (long)getpid());
    if (write_synced(draft, &entry->copy.pending) && rename(draft, path) == 0 &&
        sync_folder_of(path))
        return KARST_OK;
    int cause = errno;
    unlink(draft);
    return fail(error, KARST_SYSTEM, "cannot write %s: %s", path, strerror(cause));
}
