#include "replay/diff/evidence.h"

#include <inttypes.h>
#include <string.h>

#include "core/text.h"

static bool take_heard(struct party_evidence *party, const struct record *record)
{
    struct cursor in = cursor_over(record->payload, record->size);
    struct heard heard;
    heard_decode(&in, &heard);
    if (cursor_done(&in) && party->heard_count < PARTY_EVIDENCE_MAX_HASHES)
        party->heard[party->heard_count++] = heard;
    return cursor_done(&in);
}

/* Members that exchange evidence each record all of it, so it can be in several files. */
static bool is_repeated(const struct party_evidence *party, const struct record *record)
{
    for (size_t i = 0; i < party->evidence_count; i++)
        if (party->bytes[i].size == record->size &&
            memcmp(party->bytes[i].data, record->payload, record->size) == 0)
            return true;
    return false;
}

static enum karst_status take_evidence(struct party_evidence *party, const struct record *record)
{
    if (party->evidence_count == PARTY_EVIDENCE_MAX_RECORDS || is_repeated(party, record) ||
        party->evidence_bytes + record->size > RECORD_MAX_UNPACKED)
        return KARST_OK;
    size_t index = party->evidence_count++;
    struct buffer *bytes = &party->bytes[index];
    put_bytes(bytes, record->payload, record->size);
    party->evidence_bytes += record->size;
    if (bytes->failed)
        return KARST_SYSTEM;
    return evidence_decode(bytes->data, bytes->size, &party->evidence[index]) ? KARST_OK
                                                                              : KARST_DAMAGED;
}

static enum karst_status take(struct party_evidence *party, const struct record *record,
                              struct karst_error *error)
{
    enum karst_status status = KARST_OK;
    if (record->type == RECORD_HEARD && !take_heard(party, record))
        status = KARST_DAMAGED;
    else if (record->type == RECORD_EVIDENCE)
        status = take_evidence(party, record);
    if (status == KARST_DAMAGED)
        error_say(error, "byte %" PRIu64 ": the evidence cannot be read", record->offset);
    return status == KARST_SYSTEM ? fail_memory(error) : status;
}

enum karst_status party_evidence_read(struct party_evidence *party, const char *path,
                                      struct karst_error *error)
{
    struct reader reader;
    struct record record;
    enum karst_status status = reader_open(&reader, path, error);
    while (status == KARST_OK && (status = reader_next(&reader, &record, error)) == KARST_OK)
        status = take(party, &record, error);
    reader_close(&reader);
    if (status == KARST_UNFINISHED) {
        error_say(error, "%s", "");
        return KARST_OK;
    }
    error_prefix(error, status == KARST_DAMAGED ? "%s is damaged" : "%s", path);
    return status;
}

void party_evidence_free(struct party_evidence *party)
{
    for (size_t i = 0; i < party->evidence_count; i++)
        buffer_free(&party->bytes[i]);
}

bool snapshot_values(struct cursor snapshot, int64_t *values, uint32_t count)
{
    get_varint(&snapshot, RUN_MAX_TURNS);
    get_varint(&snapshot, UINT32_MAX);
    get_span(&snapshot, 2);
    for (uint32_t i = 0; i < count; i++)
        values[i] = get_signed(&snapshot);
    return cursor_done(&snapshot);
}

const char *draw_site(char *room, size_t size, const struct draw *draw)
{
    struct karst_text text = text_over(room, size);
    karst_say(&text, "%s(%s:%d)", draw->function, draw->file, draw->line);
    return room;
}
