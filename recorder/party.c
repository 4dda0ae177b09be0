#include "recorder/party.h"

static void record_ending(struct writer *writer, const struct party_game *game)
{
    if (game->ending == PARTY_FINISHED)
        writer_end(writer, game->run, END_FINISHED);
    else if (game->ending == PARTY_DIVERGED)
        writer_end(writer, game->run, END_DIVERGED);
    else if (game->ending != PARTY_UNCONFIRMED)
        writer_end(writer, game->run, END_ABANDONED);
}

void writer_party_event(struct writer *writer, const struct party *party,
                        const struct party_event *event)
{
    const struct party_game *game = party_game(party);
    if (!game || event->replayed)
        return;
    switch (event->kind) {
    case PARTY_EVENT_BEGAN:
        writer_game(writer, game->run,
                    (struct note){game->seed_chosen ? NOTE_SEED_CHOSEN : 0, game->seat});
        break;
    case PARTY_EVENT_STEP:
        writer_step(writer, game->run, event->step);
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
