#include "replay/session/rejoin.h"

bool rejoin_possible(const struct playback *p)
{
    if (!playback_is_sound(p) || !playback_is_party(p) || p->note.seat < 0)
        return false;
    return !p->ended || (p->ending == END_FINISHED && p->run.present & ~p->signers);
}

static enum karst_status restore(struct party *party, const struct playback *p,
                                 struct karst_error *error)
{
    const struct record *record = &p->record;
    if (record->type == RECORD_STEP)
        return party_restore_step(party, &p->step, error);
    if (record->type == RECORD_NODE)
        return party_restore_journal(party, record->payload, record->size, error);
    if (record->type == RECORD_CHAT)
        party_restore_chat(party, p->seat, p->chat);
    if (record->type == RECORD_SIGNATURE)
        party_restore_signature(party, p->seat, record->payload + 1);
    if (record->type == RECORD_END && p->ending != END_FINISHED && !party_restored_has_left(party))
        return fail(error, KARST_REFUSED, "this game %s at turn %u, so its party cannot go on",
                    p->ending == END_DIVERGED ? "diverged" : "was abandoned", p->run.turn);
    return KARST_OK;
}

enum karst_status rejoin(struct party *party, struct playback *p, struct karst_error *error)
{
    if (!playback_game(p, 0))
        return fail(error, p->status == KARST_OK ? KARST_REFUSED : p->status, "%s",
                    p->error.message);
    if (!playback_is_party(p) || p->is_batch)
        return fail(error, KARST_REFUSED, "this is not the recording of a party's game");
    enum karst_status status = party_restore_game(party, &p->run.setup, p->note.seat,
                                                  p->note.flags & NOTE_SEED_CHOSEN, error);
    while (status == KARST_OK && playback_next(p))
        status = restore(party, p, error);
    if (status == KARST_OK && !playback_is_sound(p))
        return fail(error, p->status, "%s", p->error.message);
    return status == KARST_OK ? party_restored(party, p->ended, error) : status;
}
