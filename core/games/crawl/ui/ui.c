/* Crawl's screen. */
#include "core/games/crawl/ui/ui.h"

#include "core/games/crawl/view.h"

static void draw(const struct karst_frame *frame, struct karst_box box)
{
    const struct crawl_view *view = frame->view;
    for (int square = 0; square < SQUARES; square++) {
        const struct crawl_seen_monster *monster = crawl_seen_at(view, square);
        int letter = square == view->hero.square ? '@'
                     : monster                   ? crawl_monster_kinds[monster->kind].letter
                     : view->items[square] ? crawl_classes[look_class(view->items[square])].letter
                                           : crawl_terrains[view->terrain[square]].letter;
        karst_write(KARST_PEN(box, square_x(square), square_y(square)), KARST_PLAIN, "%c", letter);
    }
}

const struct karst_ui crawl_ui = {
    .size = sizeof(struct karst_ui), .draw = draw, .width = MAP_WIDTH, .height = MAP_HEIGHT};
