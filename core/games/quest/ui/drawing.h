/* One picture of Quest while it is being drawn, in pixels or in letters. */
#ifndef CORE_GAMES_QUEST_UI_DRAWING_H
#define CORE_GAMES_QUEST_UI_DRAWING_H

#include "core/games/quest/ui/art.h"
#include "core/games/quest/ui/figures.h"
#include "core/games/quest/ui/screen.h"

#define GOLD KARST_RGB(0xffc447)
#define BLOOD KARST_RGB(0xff6a55)
#define LEAF KARST_RGB(0x97e05a)
#define CHALK KARST_RGB(0xfffdf3)
#define SOOT KARST_RGB(0x1b1523)

enum { SHOWN_ACROSS = 43, SHOWN_DOWN = 29 }; /* tiles, at most */

struct quest_drawing {
    const struct karst_frame *frame;
    const struct quest_view *view;
    const struct quest_hero *hero;
    const struct quest_screen *screen;
    struct karst_box box;
    const struct karst_viewport *viewport; /* NULL if it is in letters */
    struct quest_spot corner;              /* in letters, the tile at the box's top left */
};

/* cast.c: the heroes, monsters and things, and the words over their heads. */
struct quest_pose quest_hero_pose(const struct quest_view *view, int seat);
int32_t quest_seat_colour(int seat);
void quest_draw_cast(const struct quest_drawing *drawing);

/* captions.c: each writes nothing if there is nothing to say. */
/* What has just happened to the player. */
void quest_say_headline(const struct quest_drawing *drawing, struct karst_text *text);
/* What a newcomer should try next, or else news of the others. */
void quest_say_advice(const struct quest_drawing *drawing, struct karst_text *text);

/* bar.c: health, gear, buttons and captions. In letters it takes the foot of the box. */
void quest_draw_pixel_bar(const struct quest_drawing *drawing);
void quest_draw_letter_bar(const struct quest_drawing *drawing, struct karst_box foot);

/* panels.c: the map or the achievements, if one is open. */
void quest_draw_panel(const struct quest_drawing *drawing);

/* sounds.c */
void quest_make_sounds(const struct quest_drawing *drawing);

static inline bool quest_is_shown(const struct quest_drawing *drawing, struct quest_spot spot)
{
    struct karst_rect shown =
        drawing->viewport
            ? drawing->viewport->shown
            : (struct karst_rect){drawing->corner.x * TILE, drawing->corner.y * TILE,
                                  drawing->box.width / 2 * TILE, drawing->box.height * TILE};
    return spot.x * TILE >= shown.x && spot.x * TILE < shown.x + shown.width &&
           spot.y * TILE >= shown.y && spot.y * TILE < shown.y + shown.height &&
           quest_zone_has(&drawing->view->sight.zone, spot);
}

/* A block of one colour. */
static inline struct karst_figure quest_block(struct karst_rect place, int32_t colour)
{
    return (struct karst_figure){
        quest_art_hud_dot,    KARST_FIXED,           place.x, place.y, .colour = colour,
        .width = place.width, .height = place.height};
}

#endif
