#include "recorder/pack.h"

#include <zstd.h>

#include "recorder/format.h"

void pack(const void *bytes, size_t size, struct buffer *out)
{
    out->failed |= size > RECORD_MAX_UNPACKED;
    uint8_t *room = buffer_reserve(out, ZSTD_compressBound(size));
    if (!room)
        return;
    size_t packed = ZSTD_compress(room, ZSTD_compressBound(size), bytes, size, ZSTD_CLEVEL_DEFAULT);
    out->failed = ZSTD_isError(packed);
    out->size += out->failed ? 0 : packed;
}

bool unpack(const void *frame, size_t size, struct buffer *out)
{
    out->size = 0;
    /* zstd's "unknown" and "error" are both larger than the limit. */
    unsigned long long stated = ZSTD_getFrameContentSize(frame, size);
    uint8_t *room = stated <= RECORD_MAX_UNPACKED ? buffer_reserve(out, (size_t)stated) : NULL;
    if (!room || ZSTD_decompress(room, (size_t)stated, frame, size) != stated)
        return false;
    out->size = (size_t)stated;
    return true;
}
