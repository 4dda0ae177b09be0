#include "replay/net/net_recording.h"

#include <inttypes.h>
#include <string.h>

#include "core/net/entry.h"
#include "core/setup.h"

void net_recording_take(struct recording *recording, const struct net_record *record)
{
    struct writer *writer = &recording->writer;
    uint8_t bytes[2 + VARINT_MAX_BYTES];
    struct buffer payload = BUFFER(bytes);
    switch (record->kind) {
    case NET_RECORD_OPENED:
        recording->sync = KARST_SYNC_BUFFERED;
        recording->owner_ends = true;
        recording_attach(recording, record->session);
        break;
    case NET_RECORD_NOTE:
        writer_record(writer, RECORD_NET_NOTE, record->bytes, record->size);
        break;
    case NET_RECORD_CHAT:
        writer_chat(writer, record->seat, record->bytes);
        break;
    case NET_RECORD_SEAT:
        put_u8(&payload, (unsigned)record->seat);
        put_u8(&payload, (unsigned)record->player);
        put_varint(&payload, record->world);
        writer_record(writer, RECORD_SEAT, payload.data, payload.size);
        break;
    case NET_RECORD_EVIDENCE:
        writer_record(writer, RECORD_EVIDENCE, record->bytes, record->size);
        break;
    case NET_RECORD_FINISHED:
    case NET_RECORD_DIVERGED:
        writer_end(writer, record->session->run,
                   record->kind == NET_RECORD_FINISHED ? END_FINISHED : END_DIVERGED);
        break;
    case NET_RECORD_CLOSED:
        break;
    }
}

static enum karst_status load_entry(struct net *net, const struct log_entry *entry,
                                    struct karst_error *error)
{
    uint8_t bytes[ENTRY_MAX];
    struct buffer payload = BUFFER(bytes);
    entry_encode(entry, &payload);
    return net_load(net, payload.data, payload.size, error);
}

static enum karst_status load_record(struct net *net, struct playback *p)
{
    struct log_entry entry = {ENTRY_CHAT, .seat = p->seat};
    switch (p->record.type) {
    case RECORD_STEP:
        if (p->step.kind > STEP_LEAVE)
            return fail(&p->error, KARST_REFUSED,
                        "a game with hints or edits cannot go on in real time");
        entry = (struct log_entry){.step = p->step};
        if (load_entry(net, &entry, &p->error) == KARST_OK &&
            (!p->has_hash || p->hash == run_hash(net_loaded(net)->run)))
            return KARST_OK;
        return fail(&p->error, KARST_DIVERGED,
                    "turn %" PRIu32 " does not replay as it was recorded", p->run.turn);
    case RECORD_CHAT:
        /* A game that was played alone has no claims, and so its chat has no place in the log. */
        memcpy(entry.words, p->chat, sizeof entry.words);
        load_entry(net, &entry, NULL);
        return KARST_OK;
    case RECORD_NET_NOTE:
        return net_load(net, p->record.payload, p->record.size, &p->error);
    case RECORD_SEAT:
        net_load_seat(net, p->player, p->seat, p->world);
        return KARST_OK;
    case RECORD_END:
        return fail(&p->error, KARST_REFUSED, "that game is over");
    default:
        return KARST_OK;
    }
}

void net_recording_load(struct net *net, struct playback *p)
{
    if (!playback_game(p, 0))
        return;
    struct buffer setup = {0};
    setup_encode(&p->run.setup, &setup);
    enum karst_status status = p->is_batch ? fail(&p->error, KARST_REFUSED, "it is a simulation's")
                               : setup.failed ? fail_memory(&p->error)
                                              : net_load(net, setup.data, setup.size, &p->error);
    buffer_free(&setup);
    p->skips_rules = p->skips_digest = true;
    while (status == KARST_OK && playback_next(p))
        status = load_record(net, p);
    if (status != KARST_OK)
        p->status = status;
}
