#include "tests/support/canvas.h"

static void free_canvas(void *canvas)
{
    canvas_free(canvas);
    free(canvas);
}

struct karst_canvas *test_canvas(struct karst_canvas options)
{
    struct karst_canvas *canvas = test_defer(free_canvas, calloc(1, sizeof *canvas));
    *canvas = options;
    return canvas;
}

const char *test_canvas_text(const struct karst_canvas *canvas, const char *row_end)
{
    char rows[1 << 16];
    struct karst_text text = TEXT(rows);
    for (int y = 0; y < canvas->height; y++) {
        canvas_row_text(canvas, y, &text);
        karst_say(&text, "%s", row_end);
    }
    return test_format("%s", rows);
}
