#include "tests/support/long_games.h"

#include "core/session.h"
#include "recorder/reader.h"
#include "recorder/writer.h"
#include "tests/support/games.h"
#include "tests/support/quarry.h"

void record_quarry(const char *path, uint32_t turns)
{
    struct karst_session *session;
    struct karst_options options = {sizeof options, .settings = "seconds=3600", .seats = 2,
                                    .path = path};
    remove(path);
    assert_ok(karst_create(&quarry_game, &options, &session, &test_error));
    karst_set_sync(session, KARST_SYNC_BUFFERED);
    for (uint32_t turn = 1; turn <= turns; turn++) {
        assert_ok(karst_play(session, test_random_turn(session->run).inputs, &test_error));
        if (turn % 2000 == 1000)
            assert_ok(karst_join(session, 2, test_format("digger %u", turn), &test_error));
        if (turn % 2000 == 0)
            assert_ok(karst_leave(session, 2, &test_error));
    }
    karst_close(session);
}

void edit_recording(const char *from, const char *to, enum record_type type, int which,
                    record_editor *edit)
{
    struct reader reader;
    struct writer writer;
    struct record record;
    struct buffer payload = {0};
    int seen = 0, edited = 0;
    assert_ok(reader_open(&reader, from, &test_error));
    assert_ok(writer_create(&writer, to, true, &test_error));
    while (reader_next(&reader, &record, NULL) == KARST_OK) {
        payload.size = 0;
        put_bytes(&payload, record.payload, record.size);
        bool is_chosen = record.type == (int)type && (seen++ == which || which == EVERY_RECORD);
        edited += is_chosen;
        if (!is_chosen || edit(&payload))
            writer_record(&writer, (enum record_type)record.type, payload.data, payload.size);
    }
    assert_ok(writer_flush(&writer, &test_error));
    writer_close(&writer);
    reader_close(&reader);
    buffer_free(&payload);
    require(edited > 0);
}

bool drop_record(struct buffer *payload)
{
    (void)payload;
    return false;
}

bool flip_last_bit(struct buffer *payload)
{
    payload->data[payload->size - 1] ^= 1;
    return true;
}

struct records_found find_records(const char *path, enum record_type type)
{
    struct records_found found = {0};
    struct reader reader;
    struct record record;
    assert_ok(reader_open(&reader, path, &test_error));
    while (reader_next(&reader, &record, NULL) == KARST_OK)
        if (record.type == (int)type)
            found =
                (struct records_found){found.count + 1, found.bytes + record.size, record.offset};
    reader_close(&reader);
    return found;
}
