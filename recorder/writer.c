#include "recorder/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/setup.h"
#include "core/text.h"
#include "recorder/keyframe.h"
#include "recorder/pack.h"
#include "recorder/reader.h"

enum { SPILL_SIZE = 64 << 10 };

static enum karst_status fail_system(const char *path, struct karst_error *error)
{
    return fail(error, KARST_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static enum karst_status open_locked(struct writer *writer, const char *path, int flags,
                                     struct karst_error *error)
{
    *writer = (struct writer){0};
    if (strcmp(path, "-") == 0)
        return fail(error, KARST_REFUSED, "a recording needs a file, not standard output");
    int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666);
    if (fd < 0 && errno == EEXIST)
        return fail(error, KARST_REFUSED, WRITER_EXISTS, path);
    if (fd < 0)
        return fail_system(path, error);
    enum karst_status status = KARST_OK;
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        status = fail(error, KARST_REFUSED, "%s is being written by another karst", path);
    else if (!(writer->path = strdup(path)))
        status = fail_memory(error);
    if (status != KARST_OK)
        close(fd);
    writer->fd = fd;
    return status;
}

static void begin_file(struct writer *writer, unsigned version)
{
    writer->has_sums = version == FORMAT_WITH_SUMS;
    writer->pending.size = 0;
    put_bytes(&writer->pending, FORMAT_MAGIC, MAGIC_SIZE);
    put_fixed(&writer->pending, version, 2);
    put_fixed(&writer->pending, ~(uint64_t)version, 2);
    writer->chain = short_hash(0, writer->pending.data, writer->pending.size);
}

bool sync_folder_of(const char *path)
{
    char *copy = strdup(path);
    int folder = copy ? open(dirname(copy), O_RDONLY | O_CLOEXEC) : -1;
    /* EINVAL is how a file system says that its folders need no such thing. */
    bool synced = folder >= 0 && (fsync(folder) == 0 || errno == EINVAL);
    int cause = errno;
    if (folder >= 0)
        close(folder);
    free(copy);
    errno = cause;
    return synced;
}

enum karst_status writer_create(struct writer *writer, const char *path, bool force,
                                struct karst_error *error)
{
    enum karst_status status = open_locked(writer, path, O_CREAT | (force ? 0 : O_EXCL), error);
    if (status != KARST_OK)
        return status;
    sync_folder_of(path); /* a folder that can be written but not read still takes a game */
    writer->torn = force;
    begin_file(writer, FORMAT_VERSION);
    return KARST_OK;
}

enum karst_status writer_resume(struct writer *writer, const char *path, struct karst_error *error)
{
    enum karst_status status = open_locked(writer, path, 0, error);
    if (status != KARST_OK)
        return status;
    struct reader reader;
    struct record record;
    for (status = reader_open(&reader, path, error); status == KARST_OK;)
        status = reader_next(&reader, &record, error);
    writer->size = reader.offset;
    writer->chain = reader.chain;
    writer->torn = !reader.at_end;
    writer->has_sums = reader.has_sums;
    reader_close(&reader);
    if (status == KARST_UNFINISHED && writer->size > PREAMBLE_SIZE)
        return KARST_OK;
    if (status == KARST_UNFINISHED)
        status = fail(error, KARST_REFUSED, "it stops before its game begins");
    error_prefix(error, "%s", path);
    writer->size = PREAMBLE_SIZE; /* not new, so not ours to remove */
    writer_close(writer);
    return status;
}

bool writer_holds(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool held = fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (fd >= 0)
        close(fd);
    return held;
}

void writer_in_memory(struct writer *writer)
{
    *writer = (struct writer){0};
    begin_file(writer, FORMAT_VERSION);
}

void writer_close(struct writer *writer)
{
    if (writer->path) {
        struct stat file;
        if (writer->size == 0 && lstat(writer->path, &file) == 0 && S_ISREG(file.st_mode) &&
            file.st_size == 0)
            unlink(writer->path);
        close(writer->fd);
    }
    free(writer->path);
    buffer_free(&writer->pending);
    state_sum_close(&writer->sum);
    *writer = (struct writer){0};
}

/* A record is built in place: begin it, put its payload into `pending`, and seal it. */
static size_t begin_record(struct writer *writer)
{
    size_t start = writer->pending.size;
    put_u64(&writer->pending, 0);
    return start;
}

static void seal_record(struct writer *writer, size_t start, enum record_type type)
{
    struct buffer *out = &writer->pending;
    if (out->failed)
        return;
    uint64_t size = out->size - start - RECORD_HEAD_SIZE, head = type | size << 8;
    writer->too_long |= size > RECORD_MAX_SIZE;
    store_fixed(out->data + start, head | ~head << 32, RECORD_HEAD_SIZE);
    writer->chain = short_hash(writer->chain, out->data + start, out->size - start);
    put_u64(out, writer->chain);
}

/* False unless the payload of a step is one that can be stored short. */
static bool put_short_turn(struct writer *writer, const uint8_t *step, size_t size)
{
    if (!writer->has_sums || size < SHORT_IDLE_SIZE + SUM_SIZE || step[0] != STEP_TURN ||
        step[1] > seat_bit(0))
        return false;
    unsigned input_size = step[1] ? step[2] : 0;
    size_t omitted = step[1] ? SHORT_OMITTED_SIZE : SHORT_IDLE_SIZE;
    if (input_size > KARST_MAX_INPUT || (step[1] && input_size == 0) ||
        size != omitted + input_size + SUM_SIZE)
        return false;
    struct buffer *out = &writer->pending;
    size_t start = out->size;
    put_u8(out, SHORT_TURN + input_size);
    put_u8(out, UINT8_MAX - (SHORT_TURN + input_size));
    put_bytes(out, step + omitted, size - omitted);
    if (!out->failed)
        writer->chain = short_hash(writer->chain, out->data + start, out->size - start);
    put_fixed(out, writer->chain, SHORT_TAIL_SIZE);
    return true;
}

void writer_record(struct writer *writer, enum record_type type, const void *payload, size_t size)
{
    if (type == RECORD_STEP && put_short_turn(writer, payload, size))
        return;
    size_t start = begin_record(writer);
    if (type == RECORD_EVIDENCE)
        pack(payload, size, &writer->pending);
    else
        put_bytes(&writer->pending, payload, size);
    seal_record(writer, start, type);
}

/* A party needs no sums, since its members compare their hashes after every turn. */
void writer_game(struct writer *writer, const struct run *run, struct note note)
{
    bool is_first = writer->size == 0 && writer->pending.size == PREAMBLE_SIZE;
    if (is_first && run->game->hash_every > 1 && !run->setup.players[0].has_key)
        begin_file(writer, FORMAT_WITH_SUMS);
    size_t start = begin_record(writer);
    setup_encode(&run->setup, &writer->pending);
    put_u64(&writer->pending, run_hash(run));
    put_varint(&writer->pending, note.flags);
    put_signed(&writer->pending, note.seat);
    seal_record(writer, start, RECORD_GAME);
}

static void put_sum(struct writer *writer, const struct run *run, struct buffer *out)
{
    if (writer->sum.state || state_sum_open(&writer->sum, run))
        put_fixed(out, state_sum_of(&writer->sum, run), SUM_SIZE);
    else
        writer->pending.failed = true;
}

void writer_step(struct writer *writer, const struct run *run, const struct step *step)
{
    uint8_t bytes[STEP_ENCODED_MAX + SUM_SIZE + sizeof(uint64_t)];
    struct buffer payload = BUFFER(bytes);
    step_encode(step, &payload);
    if (writer->has_sums)
        put_sum(writer, run, &payload);
    uint32_t every = run->game->hash_every;
    if (step->kind != STEP_TURN || every == 0 || run->turn % every == 0)
        put_u64(&payload, run_hash(run));
    writer_record(writer, RECORD_STEP, payload.data, payload.size);
}

void writer_keyframe(struct writer *writer, const struct run *run)
{
    struct buffer payload = {0};
    keyframe_encode(run, &payload);
    if (!payload.failed && payload.size <= RECORD_MAX_SIZE)
        writer_record(writer, RECORD_KEYFRAME, payload.data, payload.size);
    buffer_free(&payload);
}

void writer_end(struct writer *writer, const struct run *run, enum ending ending)
{
    size_t start = begin_record(writer);
    put_u8(&writer->pending, ending);
    put_varint(&writer->pending, run->turn);
    put_u64(&writer->pending, run_hash(run));
    seal_record(writer, start, RECORD_END);
}

void writer_chat(struct writer *writer, int seat, const char *text)
{
    size_t start = begin_record(writer);
    put_u8(&writer->pending, (unsigned)seat);
    put_string(&writer->pending, text);
    seal_record(writer, start, RECORD_CHAT);
}

void writer_signature(struct writer *writer, int seat, const uint8_t signature[SIGNATURE_SIZE])
{
    size_t start = begin_record(writer);
    put_u8(&writer->pending, (unsigned)seat);
    put_bytes(&writer->pending, signature, SIGNATURE_SIZE);
    seal_record(writer, start, RECORD_SIGNATURE);
}

void writer_batch(struct writer *writer, const struct karst_setup *setup)
{
    size_t start = begin_record(writer);
    setup_encode(setup, &writer->pending);
    seal_record(writer, start, RECORD_BATCH);
}

void writer_total(struct writer *writer, uint64_t games)
{
    size_t start = begin_record(writer);
    put_varint(&writer->pending, games);
    seal_record(writer, start, RECORD_TOTAL);
}

/* EINVAL is how a device such as /dev/null says that it has no length and no disk. */
static bool trim(struct writer *writer)
{
    writer->torn = ftruncate(writer->fd, (off_t)writer->size) != 0 && errno != EINVAL;
    return !writer->torn;
}

void writer_discard(struct writer *writer)
{
    bool has_written = writer->size > 0;
    writer->size = writer->pending.size = 0;
    if (has_written)
        trim(writer);
}

enum karst_status writer_flush(struct writer *writer, struct karst_error *error)
{
    if (writer->too_long)
        return fail(error, KARST_REFUSED, "a record holds less than 16 MiB");
    if (writer->pending.failed)
        return fail_memory(error);
    if (!writer->path || writer->pending.size == 0)
        return KARST_OK;
    if (writer->torn && !trim(writer))
        return fail_system(writer->path, error);
    for (size_t done = 0; done < writer->pending.size;) {
        ssize_t wrote = write(writer->fd, writer->pending.data + done, writer->pending.size - done);
        if (wrote < 0 && errno != EINTR) {
            fail_system(writer->path, error);
            trim(writer);
            return KARST_SYSTEM;
        }
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    writer->size += writer->pending.size;
    writer->pending.size = 0;
    return KARST_OK;
}

enum karst_status writer_spill(struct writer *writer, struct karst_error *error)
{
    return writer->pending.size >= SPILL_SIZE ? writer_flush(writer, error) : KARST_OK;
}

enum karst_status writer_commit(struct writer *writer, struct karst_error *error)
{
    enum karst_status status = writer_flush(writer, error);
    if (status == KARST_OK && writer->path && fsync(writer->fd) != 0 && errno != EINVAL)
        return fail_system(writer->path, error);
    return status;
}
