/* A stamp is a piece of land that is written as text. stamps.c says what the characters mean. */
#ifndef CORE_GAMES_QUEST_LAND_STAMPS_H
#define CORE_GAMES_QUEST_LAND_STAMPS_H

#include "core/games/quest/land/draft.h"

struct quest_stamp {
    const char *const *rows; /* all of one length, which is odd */
    int height;
    uint8_t floor; /* what is under a prop unless its row says otherwise, or VOID for the land's */
};

enum { MAX_ROLES = 16 };

/* Who or what the marks in a stamp are, in the order of reading: a person for each @, a chest for
 * each $ and &, a checkpoint for each !, a species for each m, and a link for each door. */
struct quest_roles {
    uint8_t of_mark[MAX_ROLES];
};

/* `top` is the middle of its first row. It is mirrored if the draft's road first bends west. */
void quest_press_stamp(struct quest_draft *draft, const struct quest_stamp *stamp,
                       struct quest_spot top, const struct quest_roles *roles);

extern const struct quest_stamp quest_village, quest_fortress, quest_waystation, quest_jetty,
    quest_wreck, quest_farm, quest_orchard, quest_clearing, quest_hermitage, quest_fairy_ring,
    quest_camp, quest_lych_gate, quest_churchyard, quest_grave_rows, quest_oasis, quest_ruins,
    quest_colonnade, quest_boneyard, quest_lime_works, quest_lava_isle, quest_stone_circle,
    quest_shrine, quest_cave_mouth, quest_first_porch, quest_second_porch, quest_cave_pool,
    quest_cave_hoard, quest_bakery, quest_map_room, quest_smithy, quest_inn, quest_home,
    quest_vault;

#endif
