/* The hunter's chart, drawn: the classic cave as three rings, or any cave around the hunter. */
#ifndef CORE_GAMES_WUMPUS_UI_MAP_H
#define CORE_GAMES_WUMPUS_UI_MAP_H

#include "core/games/wumpus/chart.h"
#include "core/karst_ui.h"

enum { RINGS_LEAST_WIDTH = 43, RINGS_LEAST_HEIGHT = 12 };

/* The screen's memory. One cave ends and the next is dealt in the same turn, so the last is shown
 * until a key is pressed or another turn is played. */
struct hunt {
    struct chart chart, last;
    bool shows_last;
};

/* The chart of the cave that is being hunted, with all that it hides if the frame has the state. */
struct chart map_current_chart(const struct karst_frame *frame);

struct map {
    const struct chart *chart;
    /* Rooms picked out, in order from the hunter's: a move, or an arrow's flight. */
    int path[WUMPUS_MAX_RANGE];
    int path_length;
};

void rings_draw(const struct map *map, struct karst_box box);
void nearby_draw(const struct map *map, struct karst_box box);

/* A room's number, padded to so many digits, between two signs that say what it is to the hunter.
 */
void map_say_room(const struct map *map, int room, int digits, struct karst_pen *pen);
/* What it holds, as "W!", or may hold, as "PB?". At most four columns. */
void map_say_marks(const struct map *map, int room, struct karst_pen *pen);

struct hazard {
    unsigned sense;
    char letter;
    const char *name;
    enum karst_colour colour;
};

enum { HAZARDS = 3 };
extern const struct hazard map_hazards[HAZARDS];

#endif
