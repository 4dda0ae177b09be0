/* A line that is being typed. */
#ifndef REPLAY_TERM_EDITOR_H
#define REPLAY_TERM_EDITOR_H

#include "core/canvas.h"

struct editor {
    char text[TEXT_MAX_LINE];
    size_t cursor; /* in bytes */
};

void editor_set(struct editor *editor, const char *text);
/* Takes a character, or a key that edits or moves the cursor, and ignores any other. */
void editor_press(struct editor *editor, int key);
/* Draws as much as fits on the pen's row, with the cursor in sight. */
void editor_draw(const struct editor *editor, struct karst_pen *pen, struct karst_ink ink);

#endif
