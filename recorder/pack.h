/* Compression: one zstd frame, which states its unpacked size. */
#ifndef RECORDER_PACK_H
#define RECORDER_PACK_H

#include "core/bytes.h"

/* Appends the frame to `out`, which fails if `size` is more than RECORD_MAX_UNPACKED. */
void pack(const void *bytes, size_t size, struct buffer *out);
/* Replaces what `out` holds. False if this is not such a frame, or is too large. */
bool unpack(const void *frame, size_t size, struct buffer *out);

#endif
