#include "recorder/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "core/text.h"
#include "recorder/pack.h"

static enum karst_status fail_system(struct karst_error *error)
{
    return fail(error, KARST_SYSTEM, "cannot be read: %s", strerror(errno));
}

enum karst_status reader_open(struct reader *reader, const char *path, struct karst_error *error)
{
    *reader = (struct reader){.file = fopen(path, "rbe")};
    return reader->file ? KARST_OK : fail_system(error);
}

enum karst_status reader_open_bytes(struct reader *reader, const void *bytes, size_t size,
                                    struct karst_error *error)
{
    /* Not every fmemopen() takes a size of 0, and one zero reads the same as nothing. */
    static const uint8_t zero;
    *reader = (struct reader){.file = fmemopen((void *)(size ? bytes : &zero), size + !size, "rb")};
    return reader->file ? KARST_OK : fail_system(error);
}

void reader_close(struct reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    buffer_free(&reader->stored);
    buffer_free(&reader->unpacked);
    *reader = (struct reader){0};
}

static enum karst_status cut_short(const struct reader *reader, struct karst_error *error)
{
    if (ferror(reader->file))
        return fail_system(error);
    return fail(error, KARST_UNFINISHED, "the recording stops at byte %" PRIu64, reader->offset);
}

static bool all_zero(const uint8_t *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* `bytes`, read at the reader's offset, are wrong. That is damage, unless it is zeros from there
 * to the end. */
static enum karst_status fail_check(struct reader *reader, const uint8_t *bytes, size_t size,
                                    const char *fault, struct karst_error *error)
{
    uint8_t chunk[4096];
    for (; all_zero(bytes, size); bytes = chunk)
        if ((size = fread(chunk, 1, sizeof chunk, reader->file)) == 0)
            return cut_short(reader, error);
    return fail(error, KARST_DAMAGED, "byte %" PRIu64 ": %s", reader->offset, fault);
}

/* Whether bytes from `half` on, as far as there are any, are the first ones inverted. */
static bool mirrored(const uint8_t *bytes, size_t half, size_t size)
{
    for (size_t i = half; i < size; i++)
        if ((bytes[i] ^ bytes[i - half]) != 0xff)
            return false;
    return true;
}

static enum karst_status read_preamble(struct reader *reader, struct karst_error *error)
{
    uint8_t bytes[PREAMBLE_SIZE];
    size_t got = fread(bytes, 1, sizeof bytes, reader->file);
    if (memcmp(bytes, FORMAT_MAGIC, got < MAGIC_SIZE ? got : MAGIC_SIZE) != 0)
        return fail_check(reader, bytes, got, "this does not begin as a karst recording does",
                          error);
    if (got > MAGIC_SIZE && !mirrored(bytes + MAGIC_SIZE, 2, got - MAGIC_SIZE))
        return fail_check(reader, bytes, got, "the format version fails its check", error);
    if (got < sizeof bytes)
        return cut_short(reader, error);
    unsigned version = (unsigned)load_fixed(bytes + MAGIC_SIZE, 2);
    if (version != FORMAT_VERSION && version != FORMAT_WITH_SUMS)
        return fail(error, KARST_UNSUPPORTED,
                    "this is format version %u, and this karst reads format versions %d and %d",
                    version, FORMAT_VERSION, FORMAT_WITH_SUMS);
    reader->has_sums = version == FORMAT_WITH_SUMS;
    reader->offset = sizeof bytes;
    reader->chain = short_hash(0, bytes, sizeof bytes);
    return KARST_OK;
}

/* Its first byte has been read. */
static enum karst_status read_short_turn(struct reader *reader, uint8_t first,
                                         struct record *record, struct karst_error *error)
{
    uint8_t bytes[SHORT_HEAD_SIZE + KARST_MAX_INPUT + SUM_SIZE + SHORT_TAIL_SIZE] = {first};
    size_t input_size = first - SHORT_TURN, checked = SHORT_HEAD_SIZE + input_size + SUM_SIZE;
    size_t got = 1 + fread(bytes + 1, 1, checked + SHORT_TAIL_SIZE - 1, reader->file);
    if (got > 1 && !mirrored(bytes, 1, SHORT_HEAD_SIZE))
        return fail_check(reader, bytes, got, "a record's type and size fail their check", error);
    if (got < checked + SHORT_TAIL_SIZE)
        return cut_short(reader, error);
    uint64_t checksum = short_hash(reader->chain, bytes, checked);
    if ((uint32_t)checksum != load_fixed(bytes + checked, SHORT_TAIL_SIZE))
        return fail_check(reader, bytes, got, "a record fails its checksum", error);

    struct buffer *step = &reader->unpacked;
    step->size = 0;
    put_bytes(step, (uint8_t[SHORT_OMITTED_SIZE]){STEP_TURN, input_size > 0, (uint8_t)input_size},
              input_size > 0 ? SHORT_OMITTED_SIZE : SHORT_IDLE_SIZE);
    put_bytes(step, bytes + SHORT_HEAD_SIZE, input_size + SUM_SIZE);
    if (step->failed)
        return fail_memory(error);
    *record = (struct record){RECORD_STEP, reader->offset, step->data, step->size};
    reader->offset += got;
    reader->chain = checksum;
    return KARST_OK;
}

enum karst_status reader_next(struct reader *reader, struct record *record,
                              struct karst_error *error)
{
    enum karst_status status = reader->offset == 0 ? read_preamble(reader, error) : KARST_OK;
    if (status != KARST_OK)
        return status;

    uint8_t head[RECORD_HEAD_SIZE];
    size_t got = fread(head, 1, reader->has_sums ? 1 : sizeof head, reader->file);
    reader->at_end = got == 0;
    if (reader->has_sums && got == 1) {
        if (head[0] >= SHORT_TURN && head[0] <= SHORT_TURN + KARST_MAX_INPUT)
            return read_short_turn(reader, head[0], record, error);
        got += fread(head + 1, 1, sizeof head - 1, reader->file);
    }
    if (!mirrored(head, sizeof head / 2, got))
        return fail_check(reader, head, got, "a record's type and size fail their check", error);
    if (got < sizeof head)
        return cut_short(reader, error);

    size_t size = (size_t)load_fixed(head + 1, 3), rest = size + RECORD_TAIL_SIZE;
    uint8_t *bytes = buffer_reserve(&reader->stored, sizeof head + rest);
    if (!bytes)
        return fail_memory(error);
    memcpy(bytes, head, sizeof head);
    if (fread(bytes + sizeof head, 1, rest, reader->file) < rest)
        return cut_short(reader, error);
    uint64_t checksum = short_hash(reader->chain, bytes, sizeof head + size);
    if (checksum != load_fixed(bytes + sizeof head + size, RECORD_TAIL_SIZE))
        return fail_check(reader, head, got, "a record fails its checksum", error);

    *record = (struct record){head[0], reader->offset, bytes + sizeof head, size};
    if (record->type == RECORD_EVIDENCE) {
        if (!unpack(record->payload, size, &reader->unpacked))
            return fail_check(reader, head, got, "evidence cannot be unpacked", error);
        record->payload = reader->unpacked.data;
        record->size = reader->unpacked.size;
    }
    reader->offset += sizeof head + rest;
    reader->chain = checksum;
    return KARST_OK;
}

enum karst_status reader_jump(struct reader *reader, uint64_t offset, uint64_t chain,
                              struct karst_error *error)
{
    if (fseeko(reader->file, (off_t)offset, SEEK_SET) != 0)
        return fail_system(error);
    reader->offset = offset;
    reader->chain = chain;
    reader->at_end = false;
    return KARST_OK;
}
