/* Pictures of everything in a room.
 *
 * A picture is a shape in a colour: an item's is its noun's shape in its adjective's colour. Every
 * shape is drawn twice, DELVE_SMALL and DELVE_LARGE pixels square. Colours are 0xRRGGBB, chosen
 * for a dark background. */
#ifndef CORE_GAMES_DELVE_ART_H
#define CORE_GAMES_DELVE_ART_H

#include "core/games/delve/delve.h"
#include "core/karst_ui.h"

enum { DELVE_SMALL = 4, DELVE_LARGE = 8 };

/* Shapes 1 to DELVE_NOUNS are the nouns', and 0 is bare floor. */
enum delve_shape {
    DELVE_SHAPE_FLOOR = 0,
    DELVE_SHAPE_RAT = DELVE_NOUNS + 1,
    DELVE_SHAPE_GOBLIN,
    DELVE_SHAPE_HOUND,
    DELVE_SHAPE_OGRE,
    DELVE_SHAPE_PLAYER,
    DELVE_SHAPE_WALL,
    DELVE_SHAPE_RUBBLE,
    DELVE_SHAPE_SHRINE,
    DELVE_SHAPE_COIN,
    DELVE_SHAPES,
};

struct delve_picture {
    int shape;
    int32_t colour;
};

extern const int32_t delve_adjective_colours[DELVE_ADJECTIVES];

struct delve_picture delve_item_picture(const struct delve_item *item);
struct delve_picture delve_player_picture(int seat);
struct delve_picture delve_monster_picture(int species);
/* `sight` is the floor, a wall, rubble, the shrine or coin. */
struct delve_picture delve_scenery_picture(enum delve_sight sight);
/* The picture of whatever delve_look() finds on a square. */
struct delve_picture delve_square_picture(const struct delve_view *view, int x, int y);

/* `size` is DELVE_SMALL or DELVE_LARGE. */
struct karst_sprite delve_sprite(int shape, int size);

#endif
