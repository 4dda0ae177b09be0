#include "cli/base/summary_cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "core/builtin_list.h"

enum { CHECKSUM_SIZE = sizeof(uint64_t), TAIL_SIZE = sizeof(uint64_t), ENTRY_MAX_SIZE = 4096 };

/* Only a regular file is opened, since opening a pipe would disturb its writer. */
static bool stamp_file(const char *path, struct stat *file, struct buffer *stamp)
{
    int fd =
        stat(path, file) == 0 && S_ISREG(file->st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    uint8_t tail[TAIL_SIZE];
    bool has_tail = pread(fd, tail, sizeof tail, file->st_size - TAIL_SIZE) == TAIL_SIZE;
    close(fd);
    if (!has_tail)
        return false;
    put_u64(stamp, (uint64_t)file->st_dev);
    put_u64(stamp, (uint64_t)file->st_ino);
    put_u64(stamp, (uint64_t)file->st_size);
    put_u64(stamp, (uint64_t)file->st_mtim.tv_sec);
    put_u64(stamp, (uint64_t)file->st_mtim.tv_nsec);
    put_u64(stamp, (uint64_t)file->st_ctim.tv_sec);
    put_u64(stamp, (uint64_t)file->st_ctim.tv_nsec);
    put_bytes(stamp, tail, sizeof tail);
    return true;
}

/* The file that is running, even if it has been replaced. Where that cannot be told there is no
 * cache: on other systems, and when the program was started as an argument of ld.so. */
static bool stamp_program(struct buffer *stamp)
{
#ifdef __linux__
    return getauxval(AT_BASE) != 0 && stamp_file("/proc/self/exe", &(struct stat){0}, stamp);
#else
    (void)stamp;
    return false;
#endif
}

void cache_slot_find(struct cache_slot *slot, const char *recording)
{
    *slot = (struct cache_slot){.recording = recording};
    struct buffer stamp = BUFFER(slot->stamp);
    struct stat file;
    char real[PATH_MAX], name[32];
    time_t now = time(NULL);
    if (!stamp_file(recording, &file, &stamp) || file.st_ctim.tv_sec > now - CACHE_SETTLE_S ||
        !stamp_program(&stamp) || !realpath(recording, real))
        return;
    struct karst_text text = TEXT(name);
    karst_say(&text, "%016" PRIx64, short_hash(0, real, strlen(real)));
    slot->is_usable = store_path(HOME_CACHE, name, &slot->path, NULL) == KARST_OK;
}

/* Whatever else may have the entry's name is neither followed nor waited for. */
static int open_entry(const struct cache_slot *slot, int flags)
{
    return open(slot->path.text, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
}

bool cache_slot_read(const struct cache_slot *slot, const struct karst_game *const *games,
                     struct summary *summary)
{
    int fd = slot->is_usable ? open_entry(slot, O_RDONLY) : -1;
    if (fd < 0)
        return false;
    uint8_t bytes[ENTRY_MAX_SIZE];
    struct cursor in = cursor_over(bytes, (size_t)max64(0, read(fd, bytes, sizeof bytes)));
    close(fd);
    uint64_t checksum = get_u64(&in);
    if (checksum != short_hash(0, in.at, in.left))
        return false;
    const uint8_t *stamp = get_span(&in, sizeof slot->stamp);
    return stamp && memcmp(stamp, slot->stamp, sizeof slot->stamp) == 0 &&
           summary_decode(in, games, summary);
}

static bool is_repeatable(const struct cache_slot *slot, const struct summary *summary)
{
    if (summary->status == KARST_SYSTEM || !summary->setup.game ||
        !builtin_is_table(summary->setup.game))
        return false;
    struct cache_slot again;
    cache_slot_find(&again, slot->recording);
    return again.is_usable && memcmp(again.stamp, slot->stamp, sizeof slot->stamp) == 0;
}

void cache_slot_write(const struct cache_slot *slot, const struct summary *summary)
{
    struct path folder;
    if (!slot->is_usable || !is_repeatable(slot, summary) ||
        store_prepare(HOME_CACHE, NULL, &folder, NULL) != KARST_OK)
        return;
    uint8_t bytes[ENTRY_MAX_SIZE];
    struct buffer entry = BUFFER(bytes);
    put_u64(&entry, 0);
    put_bytes(&entry, slot->stamp, sizeof slot->stamp);
    summary_encode(summary, &entry);
    store_fixed(bytes, short_hash(0, bytes + CHECKSUM_SIZE, entry.size - CHECKSUM_SIZE),
                CHECKSUM_SIZE);
    int fd = entry.failed ? -1 : open_entry(slot, O_WRONLY | O_CREAT | O_TRUNC);
    if (fd < 0)
        return;
    if (write(fd, bytes, entry.size) != (ssize_t)entry.size)
        unlink(slot->path.text);
    close(fd);
}
