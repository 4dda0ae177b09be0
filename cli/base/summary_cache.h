/* Keeps the summaries of recordings in $XDG_CACHE_HOME/karst, so that each is replayed only once.
 *
 * A recording's entry is the file HASH.summary, where HASH is the short_hash() of its real path:
 *
 *     u64    short_hash() of the rest
 *     bytes  that path, and a NUL
 *     stamp  of the recording, and of the program that replayed it
 *     summary_encode()
 *
 * A file's stamp is its device, inode, size, mtime, ctime, and last eight bytes, which in a
 * recording hold a checksum of all of it. An entry is used only if both stamps and its own checksum
 * hold. So it needs no lock and no sync: one that is torn, or that two processes wrote at once, is
 * a miss. Nothing here fails or prints.
 *
 * Before a process first writes an entry, it deletes those whose recordings are gone. So the cache
 * does not grow without bound, and a run that only reads it pays nothing for that. */
#ifndef CLI_BASE_SUMMARY_CACHE_H
#define CLI_BASE_SUMMARY_CACHE_H

#include "cli/base/store.h"
#include "replay/scores/summary.h"

/* A file that changed within this long is not cached. Some file systems keep times to 2 s, so it
 * could change again and keep its stamp. */
enum { CACHE_SETTLE_S = 3 };

enum { FILE_STAMP_SIZE = 8 * sizeof(uint64_t) };

/* Where a recording's entry goes, and what it must be stamped with. */
struct cache_slot {
    const char *recording;
    bool is_usable;
    struct path real; /* the recording's path, with no links in it */
    struct path entry;
    uint8_t stamp[2 * FILE_STAMP_SIZE];
};

/* Call this before the recording is opened. `recording` must outlive the slot. */
void cache_slot_find(struct cache_slot *slot, const char *recording);
bool cache_slot_read(const struct cache_slot *slot, const struct karst_game *const *games,
                     struct summary *summary);
/* Does not keep a summary that another replay might not give again: that of a file which could not
 * be read or has changed meanwhile, and that of a loaded game, whose code has no stamp. */
void cache_slot_write(const struct cache_slot *slot, const struct summary *summary);

#endif
