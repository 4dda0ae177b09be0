/* Canvases for tests to draw on and read back. */
#ifndef TESTS_SUPPORT_CANVAS_H
#define TESTS_SUPPORT_CANVAS_H

#include "core/canvas.h"
#include "tests/support/test.h"

/* A canvas with these options and no cells yet. It is freed when the test ends. */
struct karst_canvas *test_canvas(struct karst_canvas options);
/* Its rows, each with `row_end` in place of its trailing spaces. */
const char *test_canvas_text(const struct karst_canvas *canvas, const char *row_end);

#endif
