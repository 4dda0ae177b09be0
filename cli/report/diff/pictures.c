/* Draws the two states side by side, as the terminal would but with nothing hidden. */
#include <string.h>

#include "cli/base/catalog.h"
#include "cli/base/output.h"
#include "cli/report/diff/tables.h"
#include "replay/diff/names.h"
#include "replay/view/picture.h"

enum { PICTURE_WIDTH = 38, PICTURE_HEIGHT = 15, GAP = 2 };

/* False if the snapshot is not a state that our rules know. */
static bool draw_state(const struct karst_setup *setup, struct cursor snapshot,
                       struct karst_box box)
{
    struct picture picture;
    struct run run = {0};
    bool valid = picture_open(&picture, catalog_ui(setup->game), setup, NULL) == KARST_OK &&
                 run_open(&run, setup, RUN_QUIET, NULL) == KARST_OK;
    if (valid) {
        run_start(&run);
        valid = run_restore(&run, snapshot.at, snapshot.left, NULL) == KARST_OK;
    }
    if (valid) {
        picture_look(&picture, &run, 0);
        picture.frame.state = run.state;
        picture.ui->draw(&picture.frame, box);
    }
    run_close(&run);
    picture_close(&picture);
    return valid;
}

static bool is_blank(const struct canvas_cell *cell)
{
    return cell->glyph[0] == ' ';
}

/* Below the captions, a cell that differs from the other picture's is printed in red. */
static void print_row(const struct karst_canvas *canvas, int y)
{
    const struct canvas_cell *row = &canvas->cells[y * canvas->width];
    int end = canvas->width;
    while (end > 0 && is_blank(&row[end - 1]))
        end--;
    enum style current = STYLE_PLAIN;
    for (int x = 0; x < end; x++) {
        const struct canvas_cell *counterpart = &row[(x + canvas->width / 2) % canvas->width];
        enum style look = row[x].ink.style & KARST_DIM ? STYLE_DIM : STYLE_PLAIN;
        if (y > 0 && strcmp(row[x].glyph, counterpart->glyph) != 0)
            look = STYLE_RED;
        if (look != current)
            printf("%s%s", style(stdout, STYLE_PLAIN), look ? style(stdout, look) : "");
        current = look;
        printf("%s", row[x].glyph);
    }
    if (end > 0)
        printf("%s\n", current ? style(stdout, STYLE_PLAIN) : "");
}

void print_pictures(const struct diff *diff)
{
    if (!diff->known[0] || !diff->known[1] || !catalog_ui(diff->run.game))
        return;
    bool played = diff->known[0]->after.left > 0 && diff->known[1]->after.left > 0;
    struct karst_canvas canvas = {0};
    canvas_suit_locale(&canvas);
    struct karst_box rest = canvas_clear(&canvas, 2 * (GAP + PICTURE_WIDTH), 1 + PICTURE_HEIGHT);
    bool drawn = rest.width > 0;
    for (int side = 0; side < 2 && drawn; side++) {
        karst_cut_left(&rest, GAP);
        struct karst_box box = karst_cut_left(&rest, PICTURE_WIDTH);
        karst_write(KARST_PEN(karst_cut_top(&box, 1), 0, 0), KARST_FAINT, "%s",
                    SAFE(WHO(diff, diff->sides[side])));
        const struct evidence *known = diff->known[side];
        drawn = draw_state(&diff->run.setup, played ? known->after : known->before, box);
    }
    if (drawn)
        printf("\n%sThe game %s turn %s%s\n", style(stdout, STYLE_BOLD),
               played ? "after" : "before", GROUPED(diff->turn), style(stdout, STYLE_PLAIN));
    for (int y = 0; drawn && y < canvas.height; y++)
        print_row(&canvas, y);
    canvas_free(&canvas);
}
