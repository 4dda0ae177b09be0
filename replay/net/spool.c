#include "replay/net/spool.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* What guests ask for in ordinary play lies within the bytes that are kept. */
enum { SPILL_AT = 64 << 10, KEPT = 16 << 10 };

static bool spill(struct spool *spool)
{
    if (!spool->file &&
        (!(spool->file = tmpfile()) || fcntl(fileno(spool->file), F_SETFD, FD_CLOEXEC)))
        return false;
    size_t size = spool->tail.size - KEPT;
    if (pwrite(fileno(spool->file), spool->tail.data, size, (off_t)spool->spilled) != (ssize_t)size)
        return false;
    memmove(spool->tail.data, spool->tail.data + size, KEPT);
    spool->tail.size = KEPT;
    spool->spilled += size;
    return true;
}

static bool append(void *context, const void *bytes, size_t size)
{
    struct spool *spool = context;
    put_bytes(&spool->tail, bytes, size);
    return !spool->tail.failed && (spool->tail.size < SPILL_AT || spill(spool));
}

static bool read_at(void *context, uint64_t offset, void *bytes, size_t size)
{
    const struct spool *spool = context;
    size_t early =
        (size_t)max64(0, min64((int64_t)size, (int64_t)spool->spilled - (int64_t)offset));
    if (early > 0 && pread(fileno(spool->file), bytes, early, (off_t)offset) != (ssize_t)early)
        return false;
    if (early < size)
        memcpy((uint8_t *)bytes + early, spool->tail.data + (offset + early - spool->spilled),
               size - early);
    return true;
}

static void clear(void *context)
{
    struct spool *spool = context;
    if (spool->file)
        fclose(spool->file);
    buffer_free(&spool->tail);
    *spool = (struct spool){0};
}

struct net_store spool_store(struct spool *spool)
{
    return (struct net_store){append, read_at, clear, spool};
}
