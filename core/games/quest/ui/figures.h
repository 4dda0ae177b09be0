/* How the things that move look in pixels. */
#ifndef CORE_GAMES_QUEST_UI_FIGURES_H
#define CORE_GAMES_QUEST_UI_FIGURES_H

#include "core/games/quest/kinds.h"
#include "core/karst_ui.h"

enum quest_stance { STANDS, WALKS, STRIKES, LIES_DEAD };

enum { STRIKE_TURNS = 6, DYING_TURNS = 10 };

struct quest_pose {
    uint32_t id; /* of the figure, and never 0 */
    int x, y;    /* the middle of the bottom edge of its tile, in pixels */
    enum quest_way facing;
    enum quest_stance stance;
    uint32_t turns; /* since it struck or died; otherwise any count that goes up with the turn */
    bool is_hurt;   /* just now, so it flashes */
};

struct quest_outfit {
    int weapon, armour;
    int32_t colour; /* its seat's, as an ink's */
    bool is_ablaze; /* from a fire potion */
};

/* Each gives the height in pixels of what it placed, for a name or a bubble to go above. */
int quest_place_hero(const struct karst_viewport *viewport, struct quest_pose pose,
                     struct quest_outfit outfit);
/* One that lies dead fades away within DYING_TURNS. */
int quest_place_monster(const struct karst_viewport *viewport, struct quest_pose pose,
                        enum quest_species species);
int quest_place_person(const struct karst_viewport *viewport, struct quest_pose pose,
                       enum quest_person person);

void quest_place_item(const struct karst_viewport *viewport, struct quest_pose pose,
                      enum quest_item item);
void quest_place_chest(const struct karst_viewport *viewport, struct quest_pose pose, bool is_open);
void quest_place_checkpoint(const struct karst_viewport *viewport, struct quest_pose pose,
                            bool is_lit);

/* 16 by 16. */
struct karst_sprite quest_item_icon(enum quest_item item);

#endif
