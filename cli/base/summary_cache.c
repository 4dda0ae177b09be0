#include "cli/base/summary_cache.h"

#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "core/builtin_list.h"

#define ENTRY_SUFFIX ".summary"

enum {
    CHECKSUM_SIZE = sizeof(uint64_t),
    TAIL_SIZE = sizeof(uint64_t),
    ENTRY_MAX_SIZE = sizeof(struct path) + 4096,
};

static_assert(sizeof(struct path) >= PATH_MAX, "realpath() needs this much room");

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
 * cache: on other systems, and when the program is static or was started as an argument of ld.so.
 */
static struct {
    bool is_known;
    uint8_t stamp[FILE_STAMP_SIZE];
} program;

static void find_program(void)
{
#ifdef __linux__
    struct buffer stamp = BUFFER(program.stamp);
    program.is_known =
        getauxval(AT_BASE) != 0 && stamp_file("/proc/self/exe", &(struct stat){0}, &stamp);
#endif
}

static bool stamp_program(struct buffer *stamp)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_program);
    put_bytes(stamp, program.stamp, sizeof program.stamp);
    return program.is_known;
}

void cache_slot_find(struct cache_slot *slot, const char *recording)
{
    *slot = (struct cache_slot){.recording = recording};
    struct buffer stamp = BUFFER(slot->stamp);
    struct stat file;
    char *real = slot->real.text, name[32];
    time_t now = time(NULL);
    if (!stamp_file(recording, &file, &stamp) || file.st_ctim.tv_sec > now - CACHE_SETTLE_S ||
        !stamp_program(&stamp) || !realpath(recording, real))
        return;
    struct karst_text text = TEXT(name);
    karst_say(&text, "%016" PRIx64 ENTRY_SUFFIX, short_hash(0, real, strlen(real)));
    slot->is_usable = store_path(HOME_CACHE, name, &slot->entry, NULL) == KARST_OK;
}

/* Whatever else may have the entry's name is neither followed nor waited for. */
static int open_entry(const struct path *entry, int flags)
{
    return open(entry->text, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
}

/* Gives the path of an entry's recording and leaves `rest` after it, or NULL if it is not whole. */
static const char *read_entry(const struct path *entry, uint8_t bytes[ENTRY_MAX_SIZE],
                              struct cursor *rest)
{
    int fd = open_entry(entry, O_RDONLY);
    if (fd < 0)
        return NULL;
    *rest = cursor_over(bytes, (size_t)max64(0, read(fd, bytes, ENTRY_MAX_SIZE)));
    close(fd);
    uint64_t checksum = get_u64(rest);
    if (rest->failed || checksum != short_hash(0, rest->at, rest->left))
        return NULL;
    return (const char *)get_span(rest, strnlen((const char *)rest->at, rest->left) + 1);
}

bool cache_slot_read(const struct cache_slot *slot, const struct karst_game *const *games,
                     struct summary *summary)
{
    uint8_t bytes[ENTRY_MAX_SIZE];
    struct cursor in;
    if (!slot->is_usable || !read_entry(&slot->entry, bytes, &in))
        return false;
    const uint8_t *stamp = get_span(&in, sizeof slot->stamp);
    return stamp && memcmp(stamp, slot->stamp, sizeof slot->stamp) == 0 &&
           summary_decode(in, games, summary);
}

/* Deletes each entry that is not whole, or whose recording is gone. */
static void delete_dead_entries(void)
{
    struct path path;
    DIR *folder = store_path(HOME_CACHE, NULL, &path, NULL) == KARST_OK ? opendir(path.text) : NULL;
    if (!folder)
        return;
    for (const struct dirent *each; (each = readdir(folder));) {
        const char *suffix = strrchr(each->d_name, '.');
        if (!suffix || strcmp(suffix, ENTRY_SUFFIX) != 0 ||
            store_path(HOME_CACHE, each->d_name, &path, NULL) != KARST_OK)
            continue;
        uint8_t bytes[ENTRY_MAX_SIZE];
        const char *recording = read_entry(&path, bytes, &(struct cursor){0});
        if (!recording || access(recording, F_OK) != 0)
            unlink(path.text);
    }
    closedir(folder);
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
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct path folder;
    if (!slot->is_usable || !is_repeatable(slot, summary) ||
        store_prepare(HOME_CACHE, NULL, &folder, NULL) != KARST_OK)
        return;
    pthread_once(&once, delete_dead_entries);
    uint8_t bytes[ENTRY_MAX_SIZE];
    struct buffer entry = BUFFER(bytes);
    put_u64(&entry, 0);
    put_bytes(&entry, slot->real.text, strlen(slot->real.text) + 1);
    put_bytes(&entry, slot->stamp, sizeof slot->stamp);
    summary_encode(summary, &entry);
    store_fixed(bytes, short_hash(0, bytes + CHECKSUM_SIZE, entry.size - CHECKSUM_SIZE),
                CHECKSUM_SIZE);
    int fd = entry.failed ? -1 : open_entry(&slot->entry, O_WRONLY | O_CREAT | O_TRUNC);
    if (fd < 0)
        return;
    if (write(fd, bytes, entry.size) != (ssize_t)entry.size)
        unlink(slot->entry.text);
    close(fd);
}
