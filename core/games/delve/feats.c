/* A delver's achievements. */
#include "core/games/delve/state.h"

enum { GIANT, FAR_SHOT, ALMS, HEIRLOOM, LADEN, WHISKER, ALONE, TOGETHER, HALFWAY, BOTTOM };
enum { ALMS_HEALTH = 10, HALFWAY_ROOM = 5 };

const struct karst_feat delve_feats[] = {
    [GIANT] = {"Bigger They Come", "kill an ogre"},
    [FAR_SHOT] = {"Arm's Length", "kill a monster from four squares away"},
    [ALMS] = {"Money Well Spent", "mend ten health or more at one shrine"},
    [HEIRLOOM] = {"Heirloom", "bring home a named item"},
    [LADEN] = {"Bursting at the Seams", "bring home a full pack"},
    [WHISKER] = {"By a Whisker", "come home with one point of health"},
    [ALONE] = {"Left to Tell It", "be the only one of three or four to come home"},
    [TOGETHER] = {"All Present", "clear three rooms or more as a party of four, and lose nobody"},
    [HALFWAY] = {"Deep Enough", "come home from the fifth room or below"},
    [BOTTOM] = {"Rock Bottom", "clear the ninth room and come home"},
    {0},
};

static uint32_t earned_coming_home(const struct delve_view *seen, const struct delve_actor *player)
{
    int survivors = 0;
    for (int seat = 0; seat < seen->seats; seat++)
        survivors += seen->players[seat].hp > 0;
    bool named = false;
    for (int i = 0; i < player->held; i++)
        named |= player->pack[i].tier == DELVE_NAMED;
    int cleared = seen->room - (seen->outcome != DELVE_CLEARED);
    bool all_present = seats_count(seen->standing) == DELVE_MAX_PLAYERS;

    uint32_t feats = named << HEIRLOOM;
    feats |= (player->held == DELVE_PACK) << LADEN;
    feats |= (player->hp == 1) << WHISKER;
    feats |= (seen->seats >= 3 && survivors == 1) << ALONE;
    feats |= (all_present && cleared >= 3) << TOGETHER;
    feats |= (seen->room >= HALFWAY_ROOM) << HALFWAY;
    feats |= (cleared == DELVE_MAX_DEPTH) << BOTTOM;
    return player->gone ? 0 : feats;
}

uint32_t delve_earned(const void *state, const struct karst_event *event)
{
    const struct delve_view *seen = &((const struct delve *)state)->seen;
    const int32_t *args = event->args;
    int longest_reach = delve_kinds[DELVE_BOW].reach;
    switch (event->kind) {
    case DELVE_SLEW:
        return (args[1] == DELVE_OGRE) << GIANT | (args[5] == longest_reach) << FAR_SHOT;
    case DELVE_PRAYED:
        return (args[0] >= ALMS_HEALTH) << ALMS;
    case DELVE_HAULED:
        return earned_coming_home(seen, &seen->players[event->seat]);
    default:
        return 0;
    }
}
