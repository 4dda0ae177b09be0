/* Reads a recording's records in order and checks each, holding one at a time. */
#ifndef RECORDER_READER_H
#define RECORDER_READER_H

#include <sys/types.h>

#include "recorder/format.h"

struct record {
    int type;
    uint64_t offset;
    const uint8_t *payload; /* until the next read; evidence comes unpacked */
    size_t size;
};

struct reader {
    uint64_t offset; /* the end of what has been found valid */
    uint64_t chain;  /* the checksum there */
    bool at_end;     /* the file ends cleanly at `offset` */
    bool has_sums;   /* it is of FORMAT_WITH_SUMS */

    /* Private. */
    bool is_file, is_pipe;
    int fd, read_errno;
    off_t position;       /* of the next read */
    struct cursor memory; /* the whole recording, if it is no file */
    struct cursor ahead;  /* the bytes from `offset` on that are at hand */
    struct buffer stored, unpacked;
};

/* A reader that is zeroed, or failed to open, may be closed. */
enum karst_status reader_open(struct reader *reader, const char *path, struct karst_error *error);
/* The bytes must outlive the reader. */
void reader_open_bytes(struct reader *reader, const void *bytes, size_t size);
/* Opens a second reader at the start of the same file, whatever has become of its name. Each may
 * be on a thread of its own. A pipe cannot be read twice. */
enum karst_status reader_open_again(struct reader *reader, const struct reader *first,
                                    struct karst_error *error);
void reader_close(struct reader *reader);

/* Where there is no whole record left this is KARST_UNFINISHED, and `at_end` tells a clean end from
 * a torn one. After KARST_DAMAGED, `offset` is that of the bad record. */
enum karst_status reader_next(struct reader *reader, struct record *record,
                              struct karst_error *error);
/* Goes back or on to a place where `offset` and `chain` were noted earlier. */
enum karst_status reader_jump(struct reader *reader, uint64_t offset, uint64_t chain,
                              struct karst_error *error);

#endif
