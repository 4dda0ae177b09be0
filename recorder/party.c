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

void writer_party_news(struct writer *writer, const struct party *party,
                       const struct party_news *news)
{
    const struct party_game *game = party_game(party);
    if (!game || news->replayed)
        return;
    switch (news->kind) {
    case NEWS_BEGAN:
        writer_game(writer, game->run,
                    (struct note){game->seed_chosen ? NOTE_SEED_CHOSEN : 0, game->seat});
        break;
    case NEWS_STEP:
        writer_step(writer, game->run, news->step);
        break;
    case NEWS_STOPPED:
        record_ending(writer, game);
        break;
    case NEWS_CHAT:
        if (news->seat >= 0)
            writer_chat(writer, news->seat, news->text);
        break;
    case NEWS_SIGNATURE:
        writer_signature(writer, news->seat, news->bytes);
        break;
    case NEWS_HEARD:
        writer_record(writer, RECORD_HEARD, news->bytes, news->size);
        break;
    case NEWS_EVIDENCE:
        writer_record(writer, RECORD_EVIDENCE, news->bytes, news->size);
        break;
    case NEWS_NODE:
        writer_record(writer, RECORD_NODE, news->bytes, news->size);
        break;
    default:
        break;
    }
}
