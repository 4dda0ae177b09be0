#include "replay/scores/scores.h"

#include <string.h>

#include "core/setup.h"
#include "replay/scores/standings.h"

const char *scores_unranked(const struct playback *p)
{
    bool has_bot = false;
    FOR_EACH_SEAT (seat, p->run.seated)
        has_bot |= p->run.setup.players[seat].bot[0] != '\0';
    const struct {
        bool holds;
        const char *reason;
    } reasons[] = {
        {!p->run.game || (p->status != KARST_OK && p->status != KARST_UNFINISHED),
         "it does not replay"},
        {p->is_batch, "it is a simulation"},
        {!p->ended || p->ending != END_FINISHED, "it was not played to its end"},
        {p->run.game && !p->run.game->score, "its game keeps no score"},
        {p->note.flags & NOTE_IMPORTED, "it was imported"},
        {p->note.flags & NOTE_BRANCHED, "it was branched from another game"},
        {p->note.flags & NOTE_SEED_CHOSEN, "its seed was chosen"},
        {p->note.flags != 0, "a newer karst has marked it"},
        {p->kinds & (1U << STEP_EDIT | 1U << STEP_SHOW), "a wizard had a hand in it"},
        {p->kinds & 1U << STEP_HINT, "a hint was taken"},
        {has_bot, "a bot played in it"},
    };
    for (size_t i = 0; i < COUNT(reasons); i++)
        if (reasons[i].holds)
            return reasons[i].reason;
    return NULL;
}

uint32_t scores_earned(const struct run *run, int seat)
{
    uint32_t earned = 0;
    for (int i = 0; run->game->earned && i < run->events->count; i++)
        if (run->events->list[i].seat == seat)
            earned |= run->game->earned(run->state, &run->events->list[i]);
    return earned;
}

bool ladder_takes(const struct ladder *ladder, const struct karst_setup *setup)
{
    if (ladder->game != setup->game)
        return false;
    const char *preset = setup_preset_name(setup);
    return preset && ladder->preset ? strcmp(preset, ladder->preset) == 0
                                    : preset == ladder->preset;
}

static bool outranks(const struct ladder *ladder, const struct score *a, const struct score *b)
{
    int order = scores_compare(ladder->game, a->scores, b->scores);
    return order != 0 ? order < 0 : a->source < b->source;
}

void ladder_add(struct ladder *ladder, const struct run *run, uint64_t source)
{
    struct score row = {.seats = seats_count(run->seated),
                        .turns = run->turn,
                        .outcome = run_outcome(run),
                        .source = source};
    run_digest(run, row.digest);
    for (int i = 0; i < ladder->count; i++)
        if (memcmp(ladder->rows[i].digest, row.digest, DIGEST_SIZE) == 0)
            return;

    FOR_EACH_SEAT (seat, run->seated) {
        row.seat = seat;
        memcpy(row.name, run->setup.players[seat].name, sizeof row.name);
        run->game->score(run->state, seat, row.scores);
        int at = ladder->count;
        while (at > 0 && outranks(ladder, &row, &ladder->rows[at - 1]))
            at--;
        if (at == LADDER_ROWS)
            continue;
        ladder->count += ladder->count < LADDER_ROWS;
        memmove(ladder->rows + at + 1, ladder->rows + at,
                (size_t)(ladder->count - 1 - at) * sizeof row);
        ladder->rows[at] = row;
    }
}
