/* Who hears of what, and achievements. */
#include "core/games/quest/rules.h"
#include "core/games/quest/sight.h"

enum { POINTS_FOR_FEAT = 100 };

unsigned quest_witnesses(const struct quest *game, int seat)
{
    unsigned seats = 0;
    for (int other = 0; other < HEROES; other++)
        if (quest_is_in_sight(game->heroes[other].body.spot, game->heroes[seat].body.spot))
            seats |= (unsigned)game->heroes[other].is_here << other;
    return seats;
}

void quest_tally(uint32_t *count, int more)
{
    *count = *count + (uint32_t)more < MAX_TALLY ? *count + (uint32_t)more : MAX_TALLY;
}

void quest_award(const struct quest_turn *turn, int seat, enum quest_feat feat)
{
    struct quest_hero *hero = &turn->game->heroes[seat];
    if (hero->feats >> feat & 1)
        return;
    hero->feats |= UINT32_C(1) << feat;
    quest_tally(&hero->points, POINTS_FOR_FEAT);
    KARST_EMIT(turn->events, QUEST_EARNED, seat, KARST_EVERYONE, feat);
}
