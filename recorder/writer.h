/* Appends records to a recording, which it keeps locked.
 *
 * Adding a record cannot fail: it waits in memory, and any trouble comes from the next flush or
 * commit. One that fails leaves the file as the last good one left it. */
#ifndef RECORDER_WRITER_H
#define RECORDER_WRITER_H

#include "recorder/format.h"
#include "recorder/state_sum.h"

/* A zeroed writer is closed. */
struct writer {
    char *path; /* NULL for a writer in memory */
    int fd;
    uint64_t size; /* of what has been flushed */
    uint64_t chain;
    bool torn;     /* the file has a tail beyond `size`, to be trimmed */
    bool too_long; /* a record was larger than RECORD_MAX_SIZE */
    bool has_sums; /* it is of FORMAT_WITH_SUMS */
    struct buffer pending;
    struct state_sum sum;
};

/* Puts a new file's name on the disk. A failure leaves its cause in errno. */
bool sync_folder_of(const char *path);

#define WRITER_EXISTS "%s exists already; choose another name"

/* Refuses a file that exists, unless `force`, and one that another writer holds. */
enum karst_status writer_create(struct writer *writer, const char *path, bool force,
                                struct karst_error *error);
/* Goes on after the last whole record of a file that is not damaged. */
enum karst_status writer_resume(struct writer *writer, const char *path, struct karst_error *error);
/* Whether some writer has this file open. */
bool writer_holds(const char *path);
/* A recording that never leaves `pending`. */
void writer_in_memory(struct writer *writer);
/* Drops whatever was not flushed. A new file that got nothing at all is removed. */
void writer_close(struct writer *writer);
/* Empties a new file again, so that closing it removes it. */
void writer_discard(struct writer *writer);

void writer_record(struct writer *writer, enum record_type type, const void *payload, size_t size);
/* The first record, from a run at turn 0. */
void writer_game(struct writer *writer, const struct run *run, struct note note);
/* A step that the run has just taken. */
void writer_step(struct writer *writer, const struct run *run, const struct step *step);
/* The run as it stands. A state that is too large for a record is left out. */
void writer_keyframe(struct writer *writer, const struct run *run);
void writer_end(struct writer *writer, const struct run *run, enum ending ending);
void writer_chat(struct writer *writer, int seat, const char *text);
void writer_signature(struct writer *writer, int seat, const uint8_t signature[SIGNATURE_SIZE]);
void writer_batch(struct writer *writer, const struct karst_setup *setup);
void writer_total(struct writer *writer, uint64_t games);

/* Hands what is pending to the system. */
enum karst_status writer_flush(struct writer *writer, struct karst_error *error);
/* The same, if there is enough of it: for loops that write a great deal. */
enum karst_status writer_spill(struct writer *writer, struct karst_error *error);
/* Flushes, and waits until it is on the disk. */
enum karst_status writer_commit(struct writer *writer, struct karst_error *error);

#endif
