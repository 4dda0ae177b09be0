#include "replay/scores/scores.h"

static bool has_bot(const struct run *run)
{
    FOR_EACH_SEAT (seat, run->seated)
        if (run->setup.players[seat].bot[0])
            return true;
    return false;
}

/* Until a game has been replayed, only its header is judged. */
static const char *find_reason(const struct playback *p, bool is_replayed)
{
    const struct {
        bool holds;
        const char *reason;
    } reasons[] = {
        {!p->run.game || !playback_is_sound(p), "it does not replay"},
        {p->is_batch, "it is a simulation"},
        {is_replayed && (!p->ended || p->ending != END_FINISHED), "it was not played to its end"},
        {p->run.game && !p->run.game->score, "its game keeps no score"},
        {p->note.flags & NOTE_IMPORTED, "it was imported"},
        {p->note.flags & NOTE_BRANCHED, "it was branched from another game"},
        {p->note.flags & NOTE_SEED_CHOSEN, "its seed was chosen"},
        {p->note.flags != 0, "a newer karst has marked it"},
        {p->run.setup.file, "a file was among its settings"},
        {p->kinds & (1U << STEP_EDIT | 1U << STEP_SHOW | KINDS_WIZARD_INPUT),
         "a wizard had a hand in it"},
        {p->kinds & 1U << STEP_HINT, "a hint was taken"},
        {has_bot(&p->run), "a bot played in it"},
    };
    for (size_t i = 0; i < COUNT(reasons); i++)
        if (reasons[i].holds)
            return reasons[i].reason;
    return NULL;
}

const char *scores_unranked(const struct playback *p)
{
    return find_reason(p, true);
}

const char *scores_ruled_out(const struct playback *p)
{
    return find_reason(p, false);
}

uint32_t scores_earned(const struct run *run, int seat)
{
    uint32_t earned = 0;
    for (int i = 0; run->game->earned && i < run->events->count; i++)
        if (run->events->list[i].seat == seat)
            earned |= run->game->earned(run->state, &run->events->list[i]);
    return earned;
}
