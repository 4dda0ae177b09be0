/* The two states as the terminal would draw them, with nothing hidden. */
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

#include "cli/base/output.h"
#include "cli/report/diff/exhibits.h"
#include "cli/report/diff/names.h"
#include "cli/term/stage.h"

enum { PICTURE_WIDTH = 38, PICTURE_HEIGHT = 15, GAP = 2 };

/* False if the snapshot is not a state that our rules know. */
static bool draw_state(const struct karst_setup *setup, struct cursor snapshot, struct box box)
{
    const struct renderer *renderer = renderer_for(setup->game);
    void *memory = calloc(1, renderer->memory_size + 1);
    struct run run = {0};
    bool valid = memory && run_open(&run, setup, RUN_QUIET, NULL) == KARST_OK;
    if (valid) {
        run_start(&run);
        valid = run_restore(&run, snapshot.at, snapshot.left, NULL) == KARST_OK;
    }
    if (valid) {
        struct scene scene = {
            .setup = setup, .view = run_observe(&run, 0), .turn = run.turn, .seat = -1};
        if (renderer->begin)
            renderer->begin(memory, setup);
        renderer->draw(&(struct sight){memory, &scene, .draft = "", .state = run.state}, box);
    }
    run_close(&run);
    free(memory);
    return valid;
}

static bool is_blank(const struct cell *cell)
{
    return cell->glyph[0] == L' ';
}

/* Below the captions, what the other picture has otherwise stands out. */
static void print_row(const struct canvas *canvas, int y)
{
    const struct cell *row = &canvas->cells[y * canvas->width];
    int end = canvas->width;
    while (end > 0 && is_blank(&row[end - 1]))
        end--;
    enum style current = STYLE_PLAIN;
    for (int x = 0; x < end; x++) {
        const struct cell *twin = &row[(x + canvas->width / 2) % canvas->width];
        enum style look = row[x].ink.style & DIM ? STYLE_DIM : STYLE_PLAIN;
        if (y > 0 && wcscmp(row[x].glyph, twin->glyph) != 0)
            look = STYLE_RED;
        if (look != current)
            printf("%s%s", style(stdout, STYLE_PLAIN), look ? style(stdout, look) : "");
        current = look;
        printf("%ls", row[x].glyph);
    }
    if (end > 0)
        printf("%s\n", current ? style(stdout, STYLE_PLAIN) : "");
}

void exhibit_pictures(const struct diff *diff)
{
    if (!diff->known[0] || !diff->known[1] || !renderer_for(diff->run.game))
        return;
    bool played = diff->known[0]->after.left > 0 && diff->known[1]->after.left > 0;
    struct canvas canvas = {.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0};
    struct box rest = canvas_clear(&canvas, 2 * (GAP + PICTURE_WIDTH), 1 + PICTURE_HEIGHT);
    bool drawn = rest.width > 0;
    for (int side = 0; side < 2 && drawn; side++) {
        box_cut_left(&rest, GAP);
        struct box box = box_cut_left(&rest, PICTURE_WIDTH);
        pen_say(PEN(box_cut_top(&box, 1), 0, 0), FAINT, "%s", SAFE(WHO(diff, diff->sides[side])));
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
