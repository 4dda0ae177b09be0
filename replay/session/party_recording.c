#include "replay/session/party_recording.h"

static void attach(struct recording *recording, const struct party_game *game, enum karst_sync sync)
{
    recording->note = (struct note){game->seed_chosen ? NOTE_SEED_CHOSEN : 0, game->seat};
    recording->sync = sync;
    recording->owner_ends = true;
    recording_attach(recording, game->session);
}

static void record_ending(struct writer *writer, const struct party_game *game)
{
    if (game->ending == PARTY_FINISHED)
        writer_end(writer, game->run, END_FINISHED);
    else if (game->ending == PARTY_DIVERGED)
        writer_end(writer, game->run, END_DIVERGED);
    else if (game->ending != PARTY_UNCONFIRMED)
        writer_end(writer, game->run, END_ABANDONED);
}

void recording_party_event(struct recording *recording, const struct party *party,
                           const struct party_event *event)
{
    const struct party_game *game = party_game(party);
    struct writer *writer = &recording->writer;
    if (!game || event->replayed)
        return;
    switch (event->kind) {
    case PARTY_EVENT_OPENED:
        /* The header waits for the journal that follows it, without which it cannot be resumed. */
        attach(recording, game, KARST_SYNC_BUFFERED);
        break;
    case PARTY_EVENT_BEGAN:
    case PARTY_EVENT_RESUMED:
        attach(recording, game, KARST_SYNC_EACH_STEP);
        break;
    case PARTY_EVENT_STOPPED:
        record_ending(writer, game);
        break;
    case PARTY_EVENT_CHAT:
        if (event->seat >= 0)
            writer_chat(writer, event->seat, event->text);
        break;
    case PARTY_EVENT_SIGNATURE:
        writer_signature(writer, event->seat, event->bytes);
        break;
    case PARTY_EVENT_HEARD:
        writer_record(writer, RECORD_HEARD, event->bytes, event->size);
        break;
    case PARTY_EVENT_EVIDENCE:
        writer_record(writer, RECORD_EVIDENCE, event->bytes, event->size);
        break;
    case PARTY_EVENT_JOURNAL:
        writer_record(writer, RECORD_NODE, event->bytes, event->size);
        break;
    default:
        break;
    }
}
