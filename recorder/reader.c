#include "recorder/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "core/text.h"
#include "recorder/pack.h"

enum { READ_SIZE = 32 << 10 };

static enum karst_status fail_system(int cause, struct karst_error *error)
{
    return fail(error, KARST_SYSTEM, "cannot be read: %s", strerror(cause));
}

static enum karst_status open_on(struct reader *reader, int fd, struct karst_error *error)
{
    *reader = (struct reader){.is_file = fd >= 0, .fd = fd};
    if (fd < 0)
        return fail_system(errno, error);
    reader->is_pipe = lseek(fd, 0, SEEK_CUR) < 0;
    return KARST_OK;
}

enum karst_status reader_open(struct reader *reader, const char *path, struct karst_error *error)
{
    return open_on(reader, open(path, O_RDONLY | O_CLOEXEC), error);
}

enum karst_status reader_open_again(struct reader *reader, const struct reader *first,
                                    struct karst_error *error)
{
    *reader = (struct reader){.memory = first->memory, .ahead = first->memory};
    if (first->is_pipe)
        return fail_system(ESPIPE, error);
    return first->is_file ? open_on(reader, fcntl(first->fd, F_DUPFD_CLOEXEC, 0), error) : KARST_OK;
}

void reader_open_bytes(struct reader *reader, const void *bytes, size_t size)
{
    *reader = (struct reader){.memory = cursor_over(bytes, size)};
    reader->ahead = reader->memory;
}

void reader_close(struct reader *reader)
{
    if (reader->is_file)
        close(reader->fd);
    buffer_free(&reader->stored);
    buffer_free(&reader->unpacked);
    *reader = (struct reader){0};
}

static void read_more(struct reader *reader, size_t wanted)
{
    struct buffer *stored = &reader->stored;
    stored->size = reader->ahead.left;
    if (stored->size > 0)
        memmove(stored->data, reader->ahead.at, stored->size);
    reader->read_errno = buffer_reserve(stored, wanted + READ_SIZE) ? 0 : ENOMEM;
    while (stored->size < wanted && !reader->read_errno) {
        uint8_t *at = stored->data + stored->size;
        size_t room = wanted + READ_SIZE - stored->size;
        ssize_t got = reader->is_pipe ? read(reader->fd, at, room)
                                      : pread(reader->fd, at, room, reader->position);
        if (got == 0)
            break;
        if (got > 0) {
            stored->size += (size_t)got;
            reader->position += got;
        } else if (errno != EINTR) {
            reader->read_errno = errno;
        }
    }
    reader->ahead = cursor_over(stored->data, stored->size);
}

/* Brings so many bytes to hand, and returns how many of them there are. It may move `ahead`. */
static inline size_t look_ahead(struct reader *reader, size_t wanted)
{
    if (reader->ahead.left < wanted && reader->is_file)
        read_more(reader, wanted);
    return reader->ahead.left < wanted ? reader->ahead.left : wanted;
}

/* Steps over bytes that have passed their check. */
static enum karst_status advance(struct reader *reader, size_t size, uint64_t checksum)
{
    get_span(&reader->ahead, size);
    reader->offset += size;
    reader->chain = checksum;
    return KARST_OK;
}

static enum karst_status cut_short(const struct reader *reader, struct karst_error *error)
{
    if (reader->read_errno)
        return fail_system(reader->read_errno, error);
    return fail(error, KARST_UNFINISHED, "the recording stops at byte %" PRIu64, reader->offset);
}

static bool all_zero(const uint8_t *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* The bytes at the reader's offset are wrong. That is damage, unless it is zeros from there to the
 * end. */
static enum karst_status fail_check(struct reader *reader, const char *fault,
                                    struct karst_error *error)
{
    while (all_zero(reader->ahead.at, reader->ahead.left)) {
        reader->ahead.left = 0;
        if (look_ahead(reader, 1) == 0)
            return cut_short(reader, error);
    }
    return fail(error, KARST_DAMAGED, "byte %" PRIu64 ": %s", reader->offset, fault);
}

/* Whether bytes from `half` on, as far as there are any, are the first ones inverted. */
static inline bool mirrored(const uint8_t *bytes, size_t half, size_t size)
{
    if (size == 2 * half)
        return (load_fixed(bytes, half) ^ load_fixed(bytes + half, half)) ==
               (UINT64_C(1) << 8 * half) - 1;
    for (size_t i = half; i < size; i++)
        if ((bytes[i] ^ bytes[i - half]) != 0xff)
            return false;
    return true;
}

static enum karst_status read_preamble(struct reader *reader, struct karst_error *error)
{
    size_t got = look_ahead(reader, PREAMBLE_SIZE);
    const uint8_t *bytes = reader->ahead.at;
    if (got > 0 && memcmp(bytes, FORMAT_MAGIC, got < MAGIC_SIZE ? got : MAGIC_SIZE) != 0)
        return fail_check(reader, "this does not begin as a karst recording does", error);
    if (got > MAGIC_SIZE && !mirrored(bytes + MAGIC_SIZE, 2, got - MAGIC_SIZE))
        return fail_check(reader, "the format version fails its check", error);
    if (got < PREAMBLE_SIZE)
        return cut_short(reader, error);
    unsigned version = (unsigned)load_fixed(bytes + MAGIC_SIZE, 2);
    if (version != FORMAT_VERSION && version != FORMAT_WITH_SUMS)
        return fail(error, KARST_UNSUPPORTED,
                    "this is format version %u, and this karst reads format versions %d and %d",
                    version, FORMAT_VERSION, FORMAT_WITH_SUMS);
    reader->has_sums = version == FORMAT_WITH_SUMS;
    return advance(reader, PREAMBLE_SIZE, short_hash(0, bytes, PREAMBLE_SIZE));
}

static enum karst_status read_short_turn(struct reader *reader, struct record *record,
                                         struct karst_error *error)
{
    size_t input_size = reader->ahead.at[0] - SHORT_TURN;
    size_t checked = SHORT_HEAD_SIZE + input_size + SUM_SIZE;
    size_t got = look_ahead(reader, checked + SHORT_TAIL_SIZE);
    const uint8_t *bytes = reader->ahead.at;
    if (got > 1 && !mirrored(bytes, 1, SHORT_HEAD_SIZE))
        return fail_check(reader, "a record's type and size fail their check", error);
    if (got < checked + SHORT_TAIL_SIZE)
        return cut_short(reader, error);
    uint64_t checksum = short_hash(reader->chain, bytes, checked);
    if ((uint32_t)checksum != load_fixed(bytes + checked, SHORT_TAIL_SIZE))
        return fail_check(reader, "a record fails its checksum", error);

    struct buffer *step = &reader->unpacked;
    step->size = 0;
    put_bytes(step, (uint8_t[SHORT_OMITTED_SIZE]){STEP_TURN, input_size > 0, (uint8_t)input_size},
              input_size > 0 ? SHORT_OMITTED_SIZE : SHORT_IDLE_SIZE);
    put_bytes(step, bytes + SHORT_HEAD_SIZE, input_size + SUM_SIZE);
    if (step->failed)
        return fail_memory(error);
    *record = (struct record){RECORD_STEP, reader->offset, step->data, step->size};
    return advance(reader, got, checksum);
}

static enum karst_status read_full_record(struct reader *reader, struct record *record,
                                          struct karst_error *error)
{
    size_t got = look_ahead(reader, RECORD_HEAD_SIZE);
    if (!mirrored(reader->ahead.at, RECORD_HEAD_SIZE / 2, got))
        return fail_check(reader, "a record's type and size fail their check", error);
    if (got < RECORD_HEAD_SIZE)
        return cut_short(reader, error);

    size_t size = (size_t)load_fixed(reader->ahead.at + 1, 3), checked = RECORD_HEAD_SIZE + size;
    if (look_ahead(reader, checked + RECORD_TAIL_SIZE) < checked + RECORD_TAIL_SIZE)
        return cut_short(reader, error);
    const uint8_t *bytes = reader->ahead.at;
    uint64_t checksum = short_hash(reader->chain, bytes, checked);
    if (checksum != load_fixed(bytes + checked, RECORD_TAIL_SIZE))
        return fail_check(reader, "a record fails its checksum", error);

    *record = (struct record){bytes[0], reader->offset, bytes + RECORD_HEAD_SIZE, size};
    if (record->type == RECORD_EVIDENCE) {
        if (!unpack(record->payload, size, &reader->unpacked))
            return reader->unpacked.failed
                       ? fail_memory(error)
                       : fail_check(reader, "evidence cannot be unpacked", error);
        record->payload = reader->unpacked.data;
        record->size = reader->unpacked.size;
    }
    return advance(reader, checked + RECORD_TAIL_SIZE, checksum);
}

enum karst_status reader_next(struct reader *reader, struct record *record,
                              struct karst_error *error)
{
    enum karst_status status = reader->offset == 0 ? read_preamble(reader, error) : KARST_OK;
    if (status != KARST_OK)
        return status;
    reader->at_end = look_ahead(reader, 1) == 0;
    if (reader->at_end)
        return cut_short(reader, error);
    int first = reader->ahead.at[0];
    if (reader->has_sums && first >= SHORT_TURN && first <= SHORT_TURN + KARST_MAX_INPUT)
        return read_short_turn(reader, record, error);
    return read_full_record(reader, record, error);
}

enum karst_status reader_jump(struct reader *reader, uint64_t offset, uint64_t chain,
                              struct karst_error *error)
{
    if (reader->is_pipe)
        return fail_system(ESPIPE, error);
    reader->position = (off_t)offset;
    reader->ahead = reader->memory;
    if (!reader->is_file)
        get_span(&reader->ahead, (size_t)offset);
    reader->offset = offset;
    reader->chain = chain;
    reader->at_end = false;
    return KARST_OK;
}
