/* Recordings that are long enough to have keyframes, and ways to spoil them. */
#ifndef TESTS_SUPPORT_LONG_GAMES_H
#define TESTS_SUPPORT_LONG_GAMES_H

#include "recorder/format.h"
#include "tests/support/test.h"

/* Records that many turns of an hour's quarry. Two play, and every 1,000 turns seat 2 comes or
 * goes; whoever comes is named after the turn. */
void record_quarry(const char *path, uint32_t turns);

/* Changes a record's payload. If it returns false, the record is dropped. */
typedef bool record_editor(struct buffer *payload);

enum { EVERY_RECORD = -1 };

/* Copies a recording with good checksums, giving the editor record number `which` of a type,
 * counted from 0. The test fails if there is no such record. */
void edit_recording(const char *from, const char *to, enum record_type type, int which,
                    record_editor *edit);
bool drop_record(struct buffer *payload);
/* In a step this is a bit of its hash. */
bool flip_last_bit(struct buffer *payload);

struct records_found {
    int count;
    size_t bytes;
    uint64_t last_offset;
};

struct records_found find_records(const char *path, enum record_type type);

#endif
